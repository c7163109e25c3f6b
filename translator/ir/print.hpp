#pragma once

#include "ir/stmt.hpp"

namespace cleat::ir {

/// The IR as text, for --dump-ir and for tests. Variables that share a name are numbered, and
/// temporaries start with %.
std::string print(const function& code);

} // namespace cleat::ir
