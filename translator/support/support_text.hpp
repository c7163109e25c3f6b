// The files of this folder, as text.
#pragma once

namespace cleat {

extern const char* const support_text;
extern const char* const real_support_text;
extern const char* const prelude_text;

} // namespace cleat
