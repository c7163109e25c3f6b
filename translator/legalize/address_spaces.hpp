// OpenCL C 1.2 has no generic pointers, so each one is given its address space.
#pragma once

#include "analysis/points_to.hpp"
#include "ir/validate.hpp"

#include <map>

namespace cleat::passes {

/// Inlines the functions in which one pointer reaches several spaces, which usually separates them.
void inline_mixed_pointers(ir::function& root, const analysis::array_parameters& arrays);

/// The versions of pointer-holding structs made so far, by the original and the types of its
/// fields.
using record_versions = std::map<std::pair<ir::type, std::vector<ir::type>>, ir::type>;

/// Afterwards no pointer's space is unknown. One that may reach several spaces, or whose own
/// address is taken, is a ulong with a tag (see support/prelude.cl), and accesses through it test
/// the tag. Needs place_globals.
void assign_address_spaces(ir::function& root, const analysis::array_parameters& arrays,
                           record_versions& versions, ir::function_pool& pool);
inline constexpr ir::contract assign_address_spaces_contract{
    "assign_address_spaces",
    ir::form::direct_calls | ir::form::no_failures | ir::form::no_array_assignments,
    ir::form::address_spaces};

} // namespace cleat::passes
