// What a module's kernels are called in its generated class.
#pragma once

#include "metadata/module.hpp"

namespace cleat::embed {

/// Keeps letters and digits, and puts one underscore for each run of anything else.
std::string to_identifier(std::string_view text);

struct launcher_name {
    /// The data member: scale_float for ns::scale<float>, or ns_scale_float if that would clash.
    std::string member;
    /// For an instance of a template, the member template that reaches it too: scale.
    std::string family;
    std::vector<std::string> template_arguments;
};

/// One for each kernel. No name is `class_name`.
std::vector<launcher_name> name_launchers(const metadata::module& description,
                                          const std::string& class_name);

} // namespace cleat::embed
