// The files that the user's compiler builds in place of one with lambdas: a copy with those lambdas
// wrapped, and after it the module and the code that hands each kernel its captures.
#pragma once

#include "emit/module_writer.hpp"
#include "offload/calls.hpp"
#include "offload/source_editor.hpp"

namespace cleat::offload {

/// They are to lie in `folder`, and the first is the one to compile. Those that are no copies have
/// no `original`. `program` has been through the pipeline. Throws lower::refusal.
std::vector<copied_file> write_sources(const std::vector<call>& calls, const ir::program& program,
                                       const emit::module_text& module, source_editor& editor,
                                       const std::filesystem::path& folder);

} // namespace cleat::offload
