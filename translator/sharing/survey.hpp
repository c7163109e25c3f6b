// Finds the elements that several work-items of an indexed kernel update, and the races.
#pragma once

#include "analysis/integers/definitions.hpp"
#include "sharing/own_operations.hpp"
#include "sharing/sites.hpp"
#include "sharing/update_forms.hpp"

namespace cleat::sharing {

/// A store or an atomic operation that combines an element with a value.
struct update {
    const site* where = nullptr;
    operation by;
    /// Of a store: the statements that load the old value, and what they can give instead for the
    /// store's value to be only what is combined with it.
    std::vector<const ir::stmt*> loads;
    ir::expr neutral;
    /// The old value goes elsewhere too, as in `slot = counts[cell]++`.
    bool needs_old_value = false;
    /// It is one whose result depends on the order, such as an integer's `+= 0.5`.
    bool is_ordered = false;
    /// It goes into, or decides on, a write of anything but a constant.
    bool decides_results = false;
    /// The loads and what follows them are to be done again until nobody has got in between.
    bool is_repeated = false;
    /// The user made it atomic.
    bool is_atomic = false;
    /// Its element's address in terms of the kernel's inputs, if it is the same for all items.
    ir::expr fixed_address;

    const ir::stmt& statement() const { return *where->made_by; }
};

/// A group of accesses in which work-items may meet.
struct shared_group {
    const site_group* sites = nullptr;
    std::vector<update> updates;
    /// Nothing else touches these elements, and each of them is updated by one operation.
    bool is_pure = false;
};

/// Why the work-items must run one after another.
struct order_needed {
    ir::location where;
    std::string reason;
};

class survey {
public:
    /// `flat` has the marks of cleat::reduce_into. Adds to the kernel's requirements, or throws
    /// ir::problem, where work-items certainly race.
    survey(ir::kernel& subject, const ir::function& flat, ir::function_pool& pool);

    /// A quick test, without which a survey finds nothing.
    static bool is_needed(const ir::kernel& kernel, ir::function& flat);

    /// Whether every access to the array is in a pure group.
    bool is_only_updated(std::size_t parameter) const;

    const ir::kernel& kernel;
    own_operations operations;
    /// The kernel, with scalar accesses to its written arrays, each load in a statement of its own.
    ir::function code;
    site_map sites;
    std::vector<shared_group> shared;
    std::optional<order_needed> in_order;

private:
    std::optional<update> as_update(const site_group& group, const site& write);
    std::optional<update> as_stored_update(const site_group& group, const site& write);
    enum class race : std::uint8_t { none, possible, certain };
    race race_of(const site_group& group, const std::vector<update>& updates, const site& write,
                 std::span<const site* const> readers);
    void note_race(const site_group& group, const site& write, race found);
    bool stores_constant(const ir::stmt& s) const;
    void keep_old_values(const site_group& group, std::vector<update>& updates);
    bool may_meet(const update& each);
    void examine(const site_group& group);

    std::vector<metadata::requirement>& requirements_;
    const value_graph values_;
    analysis::usage variables_;
    analysis::definitions definitions_;
    std::unordered_map<const ir::stmt*, const value_use*> uses_;
    /// The kernel orders its own accesses, perhaps with a lock.
    bool has_fences_ = false;
    bool is_for_one_point_ = false;
};

} // namespace cleat::sharing
