// One translation: Clang parses, then lowering, the passes and the emitter run on its AST.
#pragma once

#include "command/options.hpp"
#include "emit/module_writer.hpp"
#include "offload/source_editor.hpp"

#include <optional>
#include <set>

namespace cleat::frontend {

struct translation {
    /// Empty if the source was refused, which has then been reported.
    std::optional<emit::module_text> module;
    /// With --offload, what to compile in the source's place. Empty if it has no such lambdas.
    std::vector<offload::copied_file> sources;
    /// Absolute paths: what was read, and what would have been read had it existed.
    std::set<std::string> read;
    std::set<std::string> missing;
    /// What was taken from the build's compilation database.
    std::vector<std::string> build_flags;
};

/// Only the build's flags, and the files that decided them.
translation read_build_flags(const options& given);

/// `name` is the module's, without an extension. `include_folder` holds cleat/kernel.hpp.
translation translate(const options& given, const std::string& name,
                      const std::string& include_folder);

} // namespace cleat::frontend
