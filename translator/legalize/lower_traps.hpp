// Traps and bounds checks as ordinary code.
#pragma once

#include "analysis/points_to.hpp"
#include "ir/validate.hpp"
#include "metadata/module.hpp"

namespace cleat::passes {

/// Removes the statements that only the translator and the checked variant need.
void remove_requirements(ir::function& code);
void remove_checks(ir::function& code);

/// A work-item that fails notes why and returns from every function. Where the kernel has
/// barriers, the whole group then leaves together at its next one. If `barriers_may_differ`, a
/// barrier that only some work-items reach is such a failure too.
///
/// Returns the variable with the note, {site + 1, index, extent}, which the entry must clear
/// first and report last; null if nothing can fail.
ir::variable lower_traps(ir::function& item, const analysis::array_parameters& arrays,
                         std::vector<metadata::failure_site>& sites,
                         bool barriers_may_differ = false);
inline constexpr ir::contract lower_traps_contract{
    "lower_traps", ir::form::structured | ir::form::direct_calls, ir::form::no_failures};

} // namespace cleat::passes
