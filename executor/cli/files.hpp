// Users' data files: read without a copy where that pays, and replaced only when whole.
#pragma once

#include "formats/format.hpp"
#include "signals.hpp"

#include <filesystem>

namespace cleat::cli {

/// "data.npy", "-" for a standard stream, or either after a format's name, as in "csv:-".
struct file_spec {
    std::string path;
    /// Null if neither a prefix nor the extension says.
    const format* kind = nullptr;

    bool is_standard_stream() const { return path == "-"; }
};

file_spec parse_file_spec(const std::string& text);

/// Whether the path names a descriptor that is open already, and so is appended to.
bool is_stream(const std::string& path);

/// The bytes may be changed, and the file never is. `mostly_read` allows mapping it.
blob read_input(const file_spec& file, bool mostly_read);

/// A file that takes its name only at commit(). Until then it has none, where the file system can
/// do that, so even a kill leaves nothing behind. A pipe or a device is written directly.
class output_file {
public:
    /// Throws data_error if `path` could not be written.
    explicit output_file(const std::string& path);
    output_file(const output_file&) = delete;
    output_file& operator=(const output_file&) = delete;
    ~output_file();

    /// Where the file will lie; nothing for a pipe or a device.
    std::optional<std::filesystem::path> folder() const;

    void write(std::string_view bytes);
    void commit();

private:
    static void check(bool succeeded);
    void name_temporary();
    void open_named_temporary();
    void discard();

    /// Where symbolic links lead.
    std::filesystem::path target_;
    std::filesystem::path temporary_;
    std::optional<interrupt_shield> shield_;
    int descriptor_ = -1;
    bool direct_ = false;
};

} // namespace cleat::cli
