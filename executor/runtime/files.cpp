#include "runtime/files.hpp"

#include "runtime/descriptor.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <atomic>
#include <cstdlib>

namespace cleat::detail {
namespace {

bool write_all(const descriptor& file, std::string_view contents) {
    while (!contents.empty()) {
        const ssize_t count = ::write(file.get(), contents.data(), contents.size());
        if (count < 0 && errno != EINTR) return false;
        if (count > 0) contents.remove_prefix(static_cast<std::size_t>(count));
    }
    return true;
}

} // namespace

std::string read_file(const std::filesystem::path& path) {
    const descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
    struct stat status = {};
    if (!file || ::fstat(file.get(), &status) != 0) fail_to("read", path.native());
    // One byte more than the size, so that the end is seen without growing. Pipes report no size.
    std::string contents(static_cast<std::size_t>(status.st_size) + 1, '\0');
    for (std::size_t used = 0;;) {
        if (used == contents.size()) contents.resize(2 * used + 4096);
        const ssize_t count = ::read(file.get(), contents.data() + used, contents.size() - used);
        if (count < 0 && errno != EINTR) fail_to("read", path.native());
        if (count > 0) used += static_cast<std::size_t>(count);
        if (count == 0) {
            contents.resize(used);
            return contents;
        }
    }
}

std::optional<std::string> try_read_file(const std::filesystem::path& path) {
    try {
        return read_file(path);
    } catch (const error&) {
        return std::nullopt;
    }
}

void write_file_atomically(const std::filesystem::path& path, std::string_view contents,
                           unsigned permissions) {
    static std::atomic<unsigned> serial;
    std::string partial;
    descriptor file;
    while (!file) {
        partial =
            path.native() + ".part" + std::to_string(::getpid()) + "-" + std::to_string(serial++);
        const int number =
            ::open(partial.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, permissions);
        if (number < 0 && errno != EEXIST) fail_to("write", path.native());
        file = descriptor(number);
    }
    if (!write_all(file, contents) || !file.close() ||
        ::rename(partial.c_str(), path.c_str()) != 0) {
        const int cause = errno;
        ::unlink(partial.c_str());
        fail_to("write", path.native(), cause);
    }
}

temporary_directory::temporary_directory() {
    std::error_code unusable;
    std::filesystem::path parent = std::filesystem::temp_directory_path(unusable);
    if (unusable) parent = "/tmp";
    std::string name = parent / "cleat-XXXXXX";
    if (!::mkdtemp(name.data())) fail_to("create a folder in", parent.native());
    path_ = name;
}

temporary_directory::~temporary_directory() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

} // namespace cleat::detail
