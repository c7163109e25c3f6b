// The ways to run an indexed kernel whose work-items update the same elements. In each, the item
// is ordinary code again, which any variant can be made from.
#pragma once

#include "analysis/offsets.hpp"
#include "describe/formulas.hpp"
#include "ir/validate.hpp"
#include "sharing/operation.hpp"

namespace cleat::sharing {

/// Updates of one element that is the same for all items. They go to partial results instead.
struct reduction {
    std::string name;
    operation by;
    /// In terms of form::inputs.
    ir::expr address;
    /// Each scalar of a partial result, and the work-item's array that has it for each lane.
    std::vector<std::pair<ir::field, ir::variable>> lanes;

    static constexpr int most_lanes = 16;

    ir::block load(const ir::location& where, const ir::expr& partial, const ir::expr& lane) const;
    ir::block store(const ir::location& where, const ir::expr& lane, const ir::expr& partial) const;
};

/// An array that is only updated. The item is given a copy that starts as the identity.
struct private_copy {
    /// The scalars that are updated, by their offsets in an element.
    struct part {
        analysis::offsets at;
        operation by;
    };
    std::size_t parameter = 0;
    std::vector<part> parts;
};

struct form {
    /// The call tree, and the same inlined.
    ir::function* item = nullptr;
    ir::function* flat = nullptr;
    /// What a launch must meet.
    std::vector<passes::formula> needs;
    /// Of the forms that suit a launch, the one with the highest is best. The first has 0.
    int preference = 0;
    bool suits_cpus = true;
    bool suits_gpus = true;
    /// Tiles would be worth the time to make and build them.
    bool wants_tiles = true;

    bool runs_in_order = false;
    /// Of an indexed kernel with a heap or a stack: a few workers take turns with all the points.
    bool uses_scratch = false;
    std::vector<reduction> reductions;
    std::vector<private_copy> copies;
    /// A guess at how many of their elements an item updates.
    std::int64_t updates_per_item = 0;
    std::vector<ir::variable> inputs;

    /// Whether each work-item takes many points, as add_workers has it.
    bool has_workers() const {
        return runs_in_order || uses_scratch || !reductions.empty() || !copies.empty();
    }
};

/// The first form suits every launch. Removes the marks of cleat::reduce_into from `item` and
/// `flat`, and describes what is shared. Throws ir::problem where work-items certainly race.
std::vector<form> find_forms(ir::kernel& kernel, ir::function& item, ir::function& flat,
                             ir::function_pool& pool);
inline constexpr ir::contract find_forms_contract{"find_forms",
                                                  ir::form::structured | ir::form::direct_calls};

} // namespace cleat::sharing
