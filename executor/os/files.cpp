#include "os/files.hpp"

#include <cleat/error.hpp>

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <random>

namespace cleat::os {
namespace {

namespace fs = std::filesystem;

fs::path temporary_folder() {
    std::error_code unusable;
    const fs::path folder = fs::temp_directory_path(unusable);
    return unusable ? "/tmp" : folder;
}

fs::path name_beside(const fs::path& file) {
    std::random_device random;
    return file.parent_path() /
           (".cleat-" + std::to_string(random()) + "-" + std::to_string(random()));
}

std::string link_to(const descriptor& file) {
    return "/proc/self/fd/" + std::to_string(file.get());
}

} // namespace

void fail_to(const char* action, const std::string& name, int code) {
    throw error(std::string("cannot ") + action + " '" + name +
                "': " + std::generic_category().message(code));
}

std::optional<std::string> descriptor::read_all() const {
    std::string contents;
    std::array<char, 16384> block{};
    while (const ssize_t count = ::read(number_, block.data(), block.size())) {
        if (count < 0 && errno != EINTR) return std::nullopt;
        if (count > 0) contents.append(block.data(), static_cast<std::size_t>(count));
    }
    return contents;
}

bool descriptor::write_all(std::string_view bytes) const {
    while (!bytes.empty()) {
        const ssize_t count = ::write(number_, bytes.data(), bytes.size());
        if (count < 0 && errno != EINTR) return false;
        if (count > 0) bytes.remove_prefix(static_cast<std::size_t>(count));
    }
    return true;
}

bool descriptor::close() { return number_ < 0 || ::close(std::exchange(number_, -1)) == 0; }

std::optional<std::string> try_read_file(const fs::path& path) {
    const descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
    return file ? file.read_all() : std::nullopt;
}

std::string read_file(const fs::path& path) {
    std::optional<std::string> contents = try_read_file(path);
    if (!contents) fail_to("read", path.native());
    return std::move(*contents);
}

void check_readable(const fs::path& path) {
    if (::access(path.c_str(), R_OK) != 0) fail_to("read", path.native());
}

partial_file::partial_file(fs::path path, unsigned permissions)
    : path_(std::move(path)), file_(::open(absolute(path_).parent_path().c_str(),
                                           O_TMPFILE | O_WRONLY | O_CLOEXEC, permissions)) {
    if (file_ && ::access(link_to(file_).c_str(), F_OK) == 0) return;
    name_ = name_beside(path_);
    file_ = descriptor(::open(name_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, permissions));
    if (!file_) fail_to("write", path_);
}

partial_file::~partial_file() {
    if (has_name()) ::unlink(name_.c_str());
}

void partial_file::commit() {
    const bool is_linked =
        has_name() || ::linkat(AT_FDCWD, link_to(file_).c_str(), AT_FDCWD,
                               (name_ = name_beside(path_)).c_str(), AT_SYMLINK_FOLLOW) == 0;
    if (!is_linked || !file_.close() || ::rename(name_.c_str(), path_.c_str()) != 0)
        fail_to("write", path_);
    name_.clear();
}

void write_file_atomically(const fs::path& path, std::string_view contents, unsigned permissions) {
    partial_file partial(path, permissions);
    if (!partial.file().write_all(contents)) fail_to("write", path);
    partial.commit();
}

bool is_own_file(const fs::path& path) {
    struct stat status = {};
    return ::stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode) &&
           status.st_uid == ::geteuid();
}

bool is_unchanged_since(const fs::path& path, std::chrono::system_clock::time_point start) {
    using namespace std::chrono;
    struct stat status = {};
    return ::stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode) &&
           sys_seconds(seconds(status.st_ctim.tv_sec)) + nanoseconds(status.st_ctim.tv_nsec) <
               start;
}

void create_private_directories(const fs::path& folder) {
    if (::mkdir(folder.c_str(), S_IRWXU) == 0 || errno != ENOENT || !folder.has_parent_path())
        return;
    create_private_directories(folder.parent_path());
    ::mkdir(folder.c_str(), S_IRWXU);
}

std::optional<fs::path> users_temporary_folder(const std::string& prefix) {
    const fs::path folder = temporary_folder() / (prefix + "-" + std::to_string(::geteuid()));
    ::mkdir(folder.c_str(), S_IRWXU);
    // Anyone could have made it.
    struct stat status = {};
    const bool is_ours = ::lstat(folder.c_str(), &status) == 0 && status.st_uid == ::geteuid() &&
                         status.st_mode == (S_IFDIR | S_IRWXU | (status.st_mode & S_ISGID));
    return is_ours ? std::optional(folder) : std::nullopt;
}

temporary_directory::temporary_directory() : temporary_directory(temporary_folder()) {}

temporary_directory::temporary_directory(const fs::path& parent) {
    std::string name = parent / "cleat-XXXXXX";
    if (!::mkdtemp(name.data())) fail_to("create a folder in", parent.native());
    path_ = name;
}

temporary_directory::~temporary_directory() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

std::pair<std::shared_ptr<void>, std::size_t> map_shared_memory(const std::string& name,
                                                                bool writable) {
    const descriptor object(::shm_open(name.c_str(), writable ? O_RDWR : O_RDONLY, 0));
    struct stat status = {};
    if (!object || ::fstat(object.get(), &status) != 0)
        fail_to(writable ? "write to shared memory" : "read shared memory", name);
    const auto size = static_cast<std::size_t>(status.st_size);
    if (size == 0) return {};
    void* data =
        ::mmap(nullptr, size, PROT_READ | (writable ? PROT_WRITE : 0), MAP_SHARED, object.get(), 0);
    if (data == MAP_FAILED) fail_to("map shared memory", name);
    return {{data, [size](void* start) { ::munmap(start, size); }}, size};
}

} // namespace cleat::os
