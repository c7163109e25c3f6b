#include "os/output_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace cleat::os {

namespace fs = std::filesystem;

bool names_open_stream(const fs::path& path) {
    return path.parent_path() == "/dev/fd" || path == "/dev/stdout";
}

output_file::output_file(const fs::path& path) : target_(path) {
    struct stat old{};
    const bool exists = ::stat(path.c_str(), &old) == 0;
    if (exists ? ::access(path.c_str(), W_OK) != 0 : errno != ENOENT) fail_to("write", path);
    if (exists && (!S_ISREG(old.st_mode) || names_open_stream(path))) {
        direct_ = descriptor(::open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
        if (!direct_) fail_to("write", path);
        return;
    }
    while (is_symlink(target_)) target_ = target_.parent_path() / read_symlink(target_);
    // A partial file that has a name could be left behind, so it is made again when it is needed.
    if (partial_.emplace(target_).has_name()) partial_.reset();
}

std::optional<fs::path> output_file::folder() const {
    return direct_ ? std::nullopt : std::optional(absolute(target_).parent_path());
}

const descriptor& output_file::opened() {
    if (direct_) return direct_;
    if (!partial_) {
        shield_.emplace();
        partial_.emplace(target_);
    }
    return partial_->file();
}

void output_file::write(std::string_view bytes) {
    if (!opened().write_all(bytes)) fail_to("write", target_);
}

void output_file::commit() {
    if (direct_) return;
    const int file = opened().get();
    if (struct stat old{}; ::stat(target_.c_str(), &old) == 0) {
        // Not every user and file system may keep these, and the data matters more.
        [[maybe_unused]] const int owned = ::fchown(file, old.st_uid, old.st_gid);
        ::fchmod(file, old.st_mode & 0777);
    }
    partial_->commit();
    shield_.reset();
}

} // namespace cleat::os
