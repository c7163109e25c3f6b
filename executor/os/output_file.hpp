// A file that a user has named as a command's output.
#pragma once

#include "os/console.hpp"

namespace cleat::os {

/// Whether the path names a descriptor that is open already, and so is appended to.
bool names_open_stream(const std::filesystem::path& path);

/// Replaces what the path or its symbolic link leads to, but only at commit(), and keeps that
/// file's owner and permissions. A pipe or a device is written directly.
class output_file {
public:
    /// Throws at once if `path` could not be written.
    explicit output_file(const std::filesystem::path& path);

    /// Where the file will lie; nothing for a pipe or a device.
    std::optional<std::filesystem::path> folder() const;

    void write(std::string_view bytes);
    void commit();

private:
    const descriptor& opened();

    std::filesystem::path target_;
    descriptor direct_;
    std::optional<interrupt_shield> shield_;
    std::optional<partial_file> partial_;
};

} // namespace cleat::os
