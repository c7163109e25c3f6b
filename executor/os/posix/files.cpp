#include "os/output_file.hpp"
#include "os/process.hpp"
#include "os/system_files.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace cleat::os {

namespace fs = std::filesystem;

descriptor open_to_read(const fs::path& path) {
    return descriptor(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
}

descriptor open_to_append(const fs::path& path) {
    return descriptor(::open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
}

descriptor create_file(const fs::path& path, unsigned permissions) {
    return descriptor(::open(path.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, permissions));
}

descriptor duplicate(int number) {
    return descriptor(::fcntl(number, F_DUPFD_CLOEXEC, STDERR_FILENO + 1));
}

bool replace_file(const fs::path& old, const fs::path& with) {
    return ::rename(with.c_str(), old.c_str()) == 0;
}

void copy_permissions(const fs::path& from, const descriptor& to) {
    if (struct stat old{}; ::stat(from.c_str(), &old) == 0) {
        [[maybe_unused]] const int owned = ::fchown(to.get(), old.st_uid, old.st_gid);
        ::fchmod(to.get(), old.st_mode & 0777);
    }
}

// As /dev/stderr does, which is a link into that folder.
bool names_open_stream(const fs::path& path) {
    std::error_code ignored;
    return fs::equivalent(path.parent_path(), "/dev/fd", ignored) ||
           (is_symlink(path) && names_open_stream(path.parent_path() / read_symlink(path)));
}

output_kind kind_of_output(const fs::path& path) {
    struct stat old{};
    if (::stat(path.c_str(), &old) != 0)
        return errno == ENOENT ? output_kind::file : output_kind::unwritable;
    if (::access(path.c_str(), W_OK) != 0) return output_kind::unwritable;
    return S_ISREG(old.st_mode) && !names_open_stream(path) ? output_kind::file
                                                            : output_kind::stream;
}

fs::path past_links(fs::path path) {
    while (is_symlink(path)) path = path.parent_path() / read_symlink(path);
    return path;
}

bool is_standard_input(const fs::path& path) {
    struct stat named{};
    struct stat input{};
    return ::stat(path.c_str(), &named) == 0 && ::fstat(STDIN_FILENO, &input) == 0 &&
           named.st_dev == input.st_dev && named.st_ino == input.st_ino;
}

void check_readable(const fs::path& path) {
    if (::access(path.c_str(), R_OK) != 0) fail_to("read", path);
}

bool is_own_file(const fs::path& path) {
    struct stat status = {};
    return ::stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode) &&
           status.st_uid == ::geteuid();
}

bool is_unchanged_since(const fs::path& path, std::chrono::system_clock::time_point start) {
    using namespace std::chrono;
    struct stat status = {};
    if (::stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return false;
#ifdef __APPLE__
    const timespec changed = status.st_ctimespec;
#else
    const timespec changed = status.st_ctim;
#endif
    return sys_seconds(seconds(changed.tv_sec)) + nanoseconds(changed.tv_nsec) < start;
}

bool create_private_directory(const fs::path& folder) {
    return ::mkdir(folder.c_str(), S_IRWXU) == 0;
}

fs::path temporary_folder() {
    std::error_code unusable;
    const fs::path folder = fs::temp_directory_path(unusable);
    return unusable ? "/tmp" : folder;
}

std::optional<fs::path> users_temporary_folder(const std::string& prefix) {
    const fs::path folder = temporary_folder() / (prefix + "-" + std::to_string(::geteuid()));
    create_private_directory(folder);
    // Anyone could have made it.
    struct stat status = {};
    const bool is_ours = ::lstat(folder.c_str(), &status) == 0 && status.st_uid == ::geteuid() &&
                         status.st_mode == (S_IFDIR | S_IRWXU | (status.st_mode & S_ISGID));
    return is_ours ? std::optional(folder) : std::nullopt;
}

fs::path users_cache_folder() {
    if (const fs::path base = environment("XDG_CACHE_HOME"); base.is_absolute()) return base;
    const fs::path home = environment("HOME");
    return home.empty() ? home : home / ".cache";
}

} // namespace cleat::os
