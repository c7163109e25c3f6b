// Text in other encodings than UTF-8.
#pragma once

#include <optional>
#include <string>

namespace cleat::os {

/// Between encodings as iconv names them. Nothing if `bytes` are not text in the first.
std::optional<std::string> recode(std::string_view bytes, const std::string& from,
                                  const std::string& to);

} // namespace cleat::os
