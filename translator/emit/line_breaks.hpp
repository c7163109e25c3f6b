#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cleat::emit {

constexpr std::size_t page_width = 100;

/// A statement as indented lines that fit the page where they can. It breaks after a comma or
/// before an operator, the loosest-binding one first, and never inside a string.
std::vector<std::string> break_line(std::string_view text, std::size_t indent);

} // namespace cleat::emit
