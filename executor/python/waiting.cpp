#include "python/waiting.hpp"

#include "api/interruption.hpp"
#include "drivers/host_process.hpp"
#include "os/process.hpp"

#include <chrono>
#include <future>
#include <thread>

namespace cleat::python {
namespace {

using namespace std::chrono_literals;

struct abandoned_work {
    std::function<bool()> is_over;
    nb::object in_use;
};

/// Never destroyed, since the device may use those arrays to the end. The GIL guards it.
std::vector<abandoned_work>& abandoned() {
    static auto& all = *new std::vector<abandoned_work>;
    return all;
}

bool gets_signals() {
    static thread_local const bool is_main = os::is_main_thread();
    return is_main;
}

/// If a handler raises, its exception stays set.
bool handler_raised() {
    const nb::gil_scoped_acquire locked;
    return PyErr_CheckSignals() != 0;
}

/// Python ends a daemon thread that asks for the GIL during shutdown by unwinding its stack, which
/// nanobind's handlers turn into an abort. Such a thread sleeps instead.
void take_lock_back(PyThreadState* state) {
    try {
        PyEval_RestoreThread(state);
    } catch (...) {
        while (true) std::this_thread::sleep_for(1h);
    }
}

void without_lock(const auto& work) {
    std::exception_ptr failure;
    PyThreadState* state = PyEval_SaveThread();
    try {
        work();
    } catch (const std::exception&) {
        failure = std::current_exception();
    }
    take_lock_back(state);
    if (failure) std::rethrow_exception(failure);
}

} // namespace

void device::settle() {
    if (!std::exchange(is_busy, false)) return;
    try {
        run_unlocked([this] { detail::wait_for_queued(runner); });
    } catch (const nb::python_error&) {
        is_busy = true;
        throw;
    }
}

void run_unlocked(const std::function<void()>& work, nb::handle in_use) {
    has_abandoned_work();
    try {
        const detail::interruptible waits(gets_signals() ? handler_raised : nullptr);
        without_lock(work);
    } catch (const detail::interrupted& stopped) {
        abandoned().push_back(
            {[running = stopped.running] { return running.done(); }, nb::borrow(in_use)});
        throw nb::python_error();
    }
}

void run_aside(std::function<void()> work, nb::handle in_use) {
    std::packaged_task<void()> task(std::move(work));
    const std::shared_future<void> done = task.get_future();
    std::thread(std::move(task)).detach();
    for (bool is_over = false; !is_over;) {
        without_lock([&] { is_over = done.wait_for(20ms) == std::future_status::ready; });
        // A terminal's Ctrl-C also ends the translator, whose failure must not be what is reported.
        if (PyErr_CheckSignals() == 0) continue;
        abandoned().push_back({[done] { return done.wait_for(0s) == std::future_status::ready; },
                               nb::borrow(in_use)});
        throw nb::python_error();
    }
    done.get();
}

bool has_abandoned_work() {
    if (abandoned().empty() || detail::is_forked_from_driver()) return false;
    // Releasing an object can run any Python code, so the list is put in order first.
    std::vector<abandoned_work> all = std::exchange(abandoned(), {});
    for (abandoned_work& each : all)
        if (!each.is_over()) abandoned().push_back(std::move(each));
    return !abandoned().empty();
}

} // namespace cleat::python
