// Reads what the translator writes.
#pragma once

#include "metadata/module.hpp"

#include <stdexcept>

namespace cleat::metadata {

/// The version of a module that has structs of arrays, or an argument of the role `output` or a
/// later one. Hosts that were written for format_version would misread it, so they must refuse it.
inline constexpr int extended_format_version = 2;

/// The message starts with the JSON path at fault, as in "$.kernels[0].name: missing".
struct format_error : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Ignores unknown keys and skips unknown variants. In the result, every name and index refers to
/// something that exists, every offset is in bounds and no type contains itself.
module from_json(std::string_view text);

/// The files that decided a translation, from cleat-translate --inputs.
struct input_list {
    std::vector<std::string> read;
    std::vector<std::string> missing;
    /// What it took from the build's compilation database.
    std::vector<std::string> flags;
};

input_list inputs_from_json(std::string_view text);

} // namespace cleat::metadata
