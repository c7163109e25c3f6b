// Users' data files: naming them, reading them, and which of them an output may replace.
#pragma once

#include "cli/formats/format.hpp"
#include "cli/job/session.hpp"

namespace cleat::cli {

/// "data.npy", "-" for a standard stream, or either after a format's name, as in "csv:-".
struct file_spec {
    std::string path;
    /// Null if neither a prefix nor the extension says.
    const format* kind = nullptr;

    bool is_standard_stream() const { return path == "-"; }
};

file_spec parse_file_spec(const std::string& text);

/// The bytes may be changed, and the file never is. `mostly_read` allows mapping it.
blob read_input(const file_spec& file, bool mostly_read);

/// Also for two paths at which there is no file yet.
bool is_same_file(const std::string& first, const std::string& second);

/// Throws usage_error if the output would replace source, a module, another array's input, or JSON
/// that is no earlier result. Returns the array's own argument if that names the same file, which
/// makes the output an update.
std::optional<file_spec> check_replacing(const assignment& output, const read_request& request,
                                         const session& source);

} // namespace cleat::cli
