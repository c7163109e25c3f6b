#pragma once

#include "ir/stmt.hpp"

namespace cleat::ir {

/// The IR as text, for --dump-ir and for tests. Variables that share a name are numbered.
std::string print(const function& code);

} // namespace cleat::ir
