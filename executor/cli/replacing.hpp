// Which of the files that exist an -o may replace.
#pragma once

#include "files.hpp"
#include "session.hpp"

namespace cleat::cli {

/// Also for two paths at which there is no file yet.
bool is_same_file(const std::string& first, const std::string& second);

/// Throws usage_error if the output would replace source, a module, another array's input, or JSON
/// that is no earlier result. Returns the array's own argument if that names the same file, which
/// makes the output an update.
std::optional<file_spec> check_replacing(const assignment& output, const read_request& request,
                                         const session& source, const options& given);

} // namespace cleat::cli
