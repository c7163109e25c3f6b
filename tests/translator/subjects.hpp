// The passes and analyses that the files in ir/ test, each by the name of its file.
#pragma once

#include "analysis/kernel_inputs.hpp"
#include "ir/validate.hpp"
#include "tile/tile.hpp"

#include <sstream>

namespace cleat::test {

/// One case. Its last function is the one under test, and is also taken as a kernel's item: `i`,
/// `j` and `local` are indices, a pointer is an array, `x_extent0` and `x_extent1` are the extents
/// of `x`, and any other parameter is a value.
struct ir_case {
    explicit ir_case(std::string_view text);

    ir::kernel& kernel() { return program.kernels[0]; }
    analysis::kernel_inputs inputs() { return {kernel(), *code}; }
    /// The function as a tile's lane. Its parameters `first` and `lane` are the tile's own.
    tiling::tile tile();

    ir::program program;
    ir::function* code;
    /// What the subject found, which comes before the code that it left.
    std::ostringstream findings;
};

struct subject {
    ir::contract terms;
    std::function<void(ir_case&)> run;
    bool changes_code = true;
};

std::vector<subject> pass_subjects();
std::vector<subject> analysis_subjects();
std::vector<subject> gpu_subjects();
std::vector<subject> sharing_subjects();

/// An expression as ir::print writes it, without the types of its variables.
std::string text_of(const ir::expr& e);
std::string text_of(const metadata::expression& formula);

} // namespace cleat::test
