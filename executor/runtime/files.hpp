// Whole files. Failures are cleat::error, naming the file and the cause.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace cleat::detail {

std::string read_file(const std::filesystem::path& path);
std::optional<std::string> try_read_file(const std::filesystem::path& path);

/// Writes beside `path` and renames, so that readers see the old file or the new, never a part.
/// The umask applies to `permissions`.
void write_file_atomically(const std::filesystem::path& path, std::string_view contents,
                           unsigned permissions = 0666);

/// A new private folder, removed with its contents on destruction.
class temporary_directory {
public:
    temporary_directory();
    temporary_directory(const temporary_directory&) = delete;
    temporary_directory& operator=(const temporary_directory&) = delete;
    ~temporary_directory();

    const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
};

} // namespace cleat::detail
