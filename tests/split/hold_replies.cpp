// Preloaded into clients of PoCL-Remote 6.0, to close a race in that driver.
//
// Its sending thread writes a time stamp into a command after sending it. By then the reply may
// have come, and the command's memory be someone's stack. So the thread that polls for replies
// waits here until every sender has come back to its queue, which a sender shows by locking a
// mutex.
#include <chrono>
#include <shared_mutex>

#include <dlfcn.h>
#include <poll.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

namespace {

std::shared_timed_mutex senders;
thread_local bool is_sending = false;

template <class Function>
Function* original(const char* name) {
    return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

void start_sending(int descriptor) {
    struct stat status{};
    if (is_sending || fstat(descriptor, &status) != 0 || !S_ISSOCK(status.st_mode)) return;
    senders.lock_shared();
    is_sending = true;
}

} // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" {

ssize_t write(int descriptor, const void* bytes, size_t size) {
    start_sending(descriptor);
    return original<decltype(write)>("write")(descriptor, bytes, size);
}

ssize_t writev(int descriptor, const iovec* parts, int count) {
    start_sending(descriptor);
    return original<decltype(writev)>("writev")(descriptor, parts, count);
}

int pthread_mutex_lock(pthread_mutex_t* mutex) noexcept {
    static auto* const lock = original<int(pthread_mutex_t*)>("pthread_mutex_lock");
    if (is_sending) senders.unlock_shared();
    is_sending = false;
    return lock(mutex);
}

int poll(pollfd* watched, nfds_t count, int timeout) {
    const int ready = original<int(pollfd*, nfds_t, int)>("poll")(watched, count, timeout);
    // A sender whose socket is full may itself be waiting for this reply to be read.
    if (!is_sending && senders.try_lock_for(std::chrono::seconds(5))) senders.unlock();
    return ready;
}

} // extern "C"
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
