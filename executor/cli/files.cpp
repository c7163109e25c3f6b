#include "files.hpp"

#include "formats/text.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstring>
#include <random>
#include <utility>

namespace cleat::cli {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse_input() {
    throw data_error(std::string("cannot be read: ") + std::strerror(errno));
}

/// Reads to the end. `expected` is a guess at the size.
blob read_all(int descriptor, std::size_t expected) {
    blob bytes = allocate(expected + 1);
    std::size_t size = 0;
    for (ssize_t got = 1; got != 0; size += std::max<ssize_t>(got, 0)) {
        if (size == bytes.size) {
            const blob full = std::exchange(bytes, allocate(2 * size + (1 << 16)));
            std::memcpy(bytes.data.get(), full.data.get(), size);
        }
        got = read(descriptor, bytes.data.get() + size, bytes.size - size);
        if (got < 0 && errno != EINTR) refuse_input();
    }
    bytes.size = size;
    return bytes;
}

fs::path follow_links(fs::path path) {
    std::error_code error;
    for (int hops = 0; hops < 40 && fs::is_symlink(path, error); ++hops)
        path = path.parent_path() / fs::read_symlink(path, error);
    return path;
}

fs::path folder_of(const fs::path& file) {
    return file.has_parent_path() ? file.parent_path() : ".";
}

std::string link_to(int descriptor) { return "/proc/self/fd/" + std::to_string(descriptor); }

} // namespace

file_spec parse_file_spec(const std::string& text) {
    const std::size_t colon = text.find(':');
    if (const format* named = colon == text.npos ? nullptr : format_named(text.substr(0, colon)))
        return {text.substr(colon + 1), named};
    const std::size_t dot = text.rfind('.');
    return {text, dot == text.npos ? nullptr : format_named(text.substr(dot + 1))};
}

bool is_stream(const std::string& path) {
    return path.starts_with("/dev/fd/") || path == "/dev/stdout";
}

blob read_input(const file_spec& file, bool mostly_read) {
    if (file.is_standard_stream()) return read_all(STDIN_FILENO, 0);
    const int descriptor = open(file.path.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) refuse_input();
    const std::unique_ptr<const int, void (*)(const int*)> closer(
        &descriptor, [](const int* open) { close(*open); });
    struct stat status{};
    if (fstat(descriptor, &status) != 0) refuse_input();
    const std::size_t size = S_ISREG(status.st_mode) ? status.st_size : 0;
    // Writing to a private mapping copies it a page at a time, which is slower than one read.
    void* pages = mostly_read && size >= 1 << 20 ? mmap(nullptr, size, PROT_READ | PROT_WRITE,
                                                        MAP_PRIVATE | MAP_NORESERVE, descriptor, 0)
                                                 : MAP_FAILED;
    if (pages == MAP_FAILED) return read_all(descriptor, size);
    return {{static_cast<char*>(pages), [size](char* start) { munmap(start, size); }}, size};
}

output_file::output_file(const std::string& path) : target_(follow_links(path)) {
    struct stat old{};
    const bool exists = stat(path.c_str(), &old) == 0;
    check(exists || errno == ENOENT);
    direct_ = exists && (!S_ISREG(old.st_mode) || is_stream(path));
    if (direct_) {
        descriptor_ = open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
        check(descriptor_ >= 0);
        return;
    }
    check(!exists || access(path.c_str(), W_OK) == 0);
    descriptor_ = open(folder_of(target_).c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
    if (descriptor_ >= 0 && access(link_to(descriptor_).c_str(), F_OK) == 0) return;
    // Only a trial: the named file is made again when there is something to write.
    discard();
    open_named_temporary();
    discard();
}

output_file::~output_file() { discard(); }

std::optional<fs::path> output_file::folder() const {
    return direct_ ? std::nullopt : std::optional(folder_of(target_));
}

void output_file::write(std::string_view bytes) {
    if (descriptor_ < 0) open_named_temporary();
    while (!bytes.empty()) {
        const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
        check(written >= 0 || errno == EINTR);
        bytes.remove_prefix(std::max<ssize_t>(written, 0));
    }
}

void output_file::commit() {
    if (direct_) return;
    if (descriptor_ < 0) open_named_temporary();
    if (struct stat old{}; stat(target_.c_str(), &old) == 0) {
        // Not every user and file system may keep these, and the data matters more.
        [[maybe_unused]] const int owned = fchown(descriptor_, old.st_uid, old.st_gid);
        fchmod(descriptor_, old.st_mode & 0777);
    }
    if (temporary_.empty()) {
        name_temporary();
        check(linkat(AT_FDCWD, link_to(descriptor_).c_str(), AT_FDCWD, temporary_.c_str(),
                     AT_SYMLINK_FOLLOW) == 0);
    }
    check(close(std::exchange(descriptor_, -1)) == 0);
    check(rename(temporary_.c_str(), target_.c_str()) == 0);
    temporary_.clear();
    shield_.reset();
}

void output_file::check(bool succeeded) {
    if (!succeeded) throw data_error(std::string("cannot be written: ") + std::strerror(errno));
}

void output_file::name_temporary() {
    shield_.emplace();
    temporary_ = target_.parent_path() / (".cleat-" + std::to_string(std::random_device()()));
}

void output_file::open_named_temporary() {
    name_temporary();
    descriptor_ = open(temporary_.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666);
    check(descriptor_ >= 0);
}

void output_file::discard() {
    if (descriptor_ >= 0) close(std::exchange(descriptor_, -1));
    if (!temporary_.empty()) unlink(temporary_.c_str());
    temporary_.clear();
    shield_.reset();
}

} // namespace cleat::cli
