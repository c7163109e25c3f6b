// The one uniformity analysis: which values differ among the lanes of a tile or the work-items of
// a group, and where those can part ways.
#pragma once

#include "analysis/kernel_inputs.hpp"
#include "analysis/usage.hpp"

#include <map>

namespace cleat::analysis {

enum class shape : std::uint8_t {
    /// The same in every active lane.
    uniform,
    /// An integer that is a known function of the lane, and linear in it except near a clamp, a
    /// guard or a wrap; or a test of such integers.
    formula,
    varying,
};

class uniformity {
public:
    using sources = std::unordered_map<const ir::variable_node*, shape>;

    /// Besides `differing`, the results of calls and atomics and the work-item's indices vary. With
    /// `pointers` it follows values through private memory. Lanes are taken not to race, so they
    /// all see the same at one address of any other memory.
    uniformity(const ir::function& code, const sources& differing,
               const points_to* pointers = nullptr);

    shape of(const ir::expr& e) const;
    bool is_uniform(const ir::expr& e) const { return of(e) == shape::uniform; }

    /// A branch with lanes in both arms, or a loop or scope that lanes exit at different times.
    bool diverges(const ir::stmt& s) const { return parts_at_.contains(&s); }
    /// A loop in which only some lanes skip to the step.
    bool body_diverges(const ir::stmt& loop) const {
        return parts_at_.contains(loop.blocks.data());
    }
    /// The innermost statement around `s` that diverges, or whose body does; or null.
    const ir::stmt* masked_by(const ir::stmt& s) const { return statements_.at(&s).masked_by; }
    /// All lanes run it together, equally often. A trap does not count as a way apart.
    bool is_in_step(const ir::stmt& s) const { return statements_.at(&s).is_in_step; }
    /// An exit or next that only some of its target's lanes take.
    bool is_partial_jump(const ir::stmt& s) const { return statements_.at(&s).is_partial_jump; }
    /// Lanes that skip this assignment may later read their old value.
    bool keeps_other_lanes(const ir::stmt& s) const { return statements_.at(&s).keeps_other_lanes; }
    /// The variable varies, and one pass of the loop can hand its value to the next.
    bool is_carried_by(const ir::stmt& loop, const ir::variable_node* named) const;

private:
    /// Statements are numbered in order, and this is a run of those numbers.
    struct span {
        int first = 0;
        int last = 0;
    };
    /// The function, a compound statement, or a loop's body alone.
    struct region {
        const void* identity;
        const ir::stmt* owner;
        span numbers;
        bool is_loop_body = false;

        bool is_loop() const { return owner && owner->kind == ir::action::loop; }
    };
    struct statement_facts {
        span numbers;
        const ir::stmt* masked_by = nullptr;
        bool is_in_step = true;
        bool is_partial_jump = false;
        bool keeps_other_lanes = false;
    };
    struct variable_facts {
        shape is = shape::uniform;
        int assignments = 0;
        span reads{-1, -1};
        /// The number of the first statement of its home block.
        int home_start = 0;
    };

    void number_statements(const ir::block& body, int& next);
    void visit(const ir::block& body);
    void visit_assignment(const ir::stmt& s);
    void visit_effects(const ir::stmt& s);
    void visit_jump(const ir::stmt& s);
    void raise(const ir::variable_node* named, shape to);
    void mark_varying(const targets& objects);
    void part(const void* identity, int from);
    bool outlives(const variable_facts& facts, std::size_t depth) const;

    const points_to* pointers_;
    usage uses_;
    std::unordered_map<const ir::variable_node*, variable_facts> variables_;
    std::unordered_map<const ir::stmt*, statement_facts> statements_;
    std::unordered_map<const ir::block*, span> blocks_;
    std::vector<region> around_;
    /// For each region that diverges, the number after which its lanes may be apart.
    std::map<const void*, int> parts_at_;
    bool changed_ = false;
};

/// Whether all the work-items of a group certainly pass the same barriers in the same order. `flat`
/// is a copy of the kernel's item with its calls inlined; a barrier in any that is left counts
/// against it.
bool barriers_are_uniform(const ir::kernel& kernel, ir::function& flat);

} // namespace cleat::analysis
