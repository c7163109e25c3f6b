#include "analysis/coverage.hpp"

#include "analysis/polynomial.hpp"

#include <set>

namespace cleat::analysis {
namespace {

using namespace ir;
using role = launch_input::role;

/// A place as array[index], and the offset within that element.
struct subscript {
    const variable_node* array = nullptr;
    expr index;
    std::int64_t offset = 0;
};

std::optional<subscript> as_subscript(definitions& known, const expr& place) {
    if (root_of(place)->kind != op::deref) return std::nullopt;
    const expr pointer = known.resolve(address(place));
    if (!pointer) return std::nullopt;
    const expr resolved = deref(pointer);
    const auto offset = offset_in_root(resolved);
    if (!offset || root_of(resolved)->kind != op::deref) return std::nullopt;
    const expr& start = root_of(resolved)->operands[0];
    if (start->kind != op::advance || !start->operands[0]->named) return std::nullopt;
    return subscript{start->operands[0]->named.get(), start->operands[1], *offset};
}

class coverage_prover {
public:
    coverage_prover(const kernel_inputs& flat, const points_to& facts, std::size_t parameter)
        : flat_(flat), facts_(facts), parameter_(parameter), known_(flat.item),
          array_(flat.find(role::data, parameter).get()) {}

    bool run() {
        const metadata::parameter& described = flat_.kernel.description.parameters[parameter_];
        const auto all = leaves(flat_.kernel.sources[parameter_].of, 256);
        if (!all || described.strided || described.rank != flat_.kernel.description.range_rank)
            return false;
        expr position = place_of(flat_.index(0));
        for (int axis = 1; axis < described.rank; ++axis)
            position = binary(op::add,
                              binary(op::multiply, position,
                                     place_of(flat_.find(role::extent, parameter_, axis))),
                              place_of(flat_.index(axis)));
        own_position_ = to_polynomial(position);

        const state falling = visit(flat_.item.body, bytes());
        const state at_end = meet(falling, at_exit_[0]);
        return !reads_old_values_ && at_end && std::ranges::all_of(*all, [&](const field& leaf) {
            return has(*at_end, leaf.offset, leaf.of->size);
        });
    }

private:
    /// The bytes of the item's own element written so far; nothing where control cannot be.
    using bytes = std::set<std::int64_t>;
    using state = std::optional<bytes>;

    static bool has(const bytes& written, std::int64_t offset, std::int64_t size) {
        return std::distance(written.lower_bound(offset), written.lower_bound(offset + size)) ==
               size;
    }

    static state meet(const state& a, const state& b) {
        if (!a || !b) return a ? a : b;
        bytes both;
        std::ranges::set_intersection(*a, *b, std::inserter(both, both.end()));
        return both;
    }

    std::optional<std::int64_t> offset_in_own_element(const expr& place) {
        const auto found = as_subscript(known_, place);
        if (!found || found->array != array_ || to_polynomial(found->index) != own_position_)
            return std::nullopt;
        return found->offset;
    }

    bool may_reach_array(const targets& set) const {
        return std::ranges::any_of(
            set, [&](const target& t) { return facts_.parameter_for(t.object) == array_; });
    }

    // A guard such as `index < extent` holds for every item that has an element.
    std::optional<bool> known_outcome(const expr& condition) {
        if (condition->kind == op::logical_and || condition->kind == op::logical_or) {
            const auto left = known_outcome(condition->operands[0]);
            return left && left == known_outcome(condition->operands[1]) ? left : std::nullopt;
        }
        if (condition->kind != op::less && condition->kind != op::greater_equal)
            return std::nullopt;
        const auto left = to_polynomial(known_.resolve(condition->operands[0]));
        const auto right = to_polynomial(known_.resolve(condition->operands[1]));
        for (int axis = 0;
             axis < flat_.kernel.description.range_rank && condition->operands[0]->of->size == 8;
             ++axis) {
            const variable extent = flat_.find(role::extent, parameter_, axis);
            if (extent && left == to_polynomial(place_of(flat_.index(axis))) &&
                right == to_polynomial(place_of(extent)))
                return condition->kind == op::less;
        }
        return std::nullopt;
    }

    void note_reads(const stmt& s, const bytes& written) {
        visit_loads(s, [&](const expr& place) {
            if (!may_reach_array(facts_.locate(place))) return;
            const auto offset = offset_in_own_element(place);
            if (!offset || !has(written, *offset, place->of->size)) reads_old_values_ = true;
        });
        if (s.kind == action::effect && may_reach_array(facts_.of(s.operands[0])))
            reads_old_values_ = true;
        if (s.kind == action::call) reads_old_values_ = true;
    }

    state visit(const stmt& s, bytes written) {
        note_reads(s, written);
        switch (s.kind) {
        case action::assign:
            if (const auto offset = offset_in_own_element(s.target))
                for (std::int64_t k = 0; k < s.target->of->size; ++k) written.insert(*offset + k);
            return written;
        case action::branch: return meet(visit(s.blocks[0], written), visit(s.blocks[1], written));
        case action::choice: {
            state falling;
            for (const block& inner : s.blocks) falling = visit(inner, written);
            if (std::ranges::none_of(s.cases, &case_labels::is_default)) falling = written;
            return meet(falling, at_exit_[s.label]);
        }
        case action::loop:
            for (const block& inner : s.blocks) visit(inner, written);
            return at_exit_[s.label];
        case action::scope: {
            const state falling = visit(s.blocks[0], written);
            return meet(falling, at_exit_[s.label]);
        }
        case action::exit:
        case action::leave:
            at_exit_[s.label] = meet(at_exit_[s.label], written);
            return std::nullopt;
        case action::next:
        case action::trap: return std::nullopt;
        default: return written;
        }
    }

    state visit(const block& body, state now) {
        for (const stmt& s : body) {
            if (!now) break;
            if (s.kind != action::branch || !known_outcome(s.operands[0])) {
                now = visit(s, std::move(*now));
                continue;
            }
            // Items past the end take the other arm: they have nothing to write, but must not read.
            const std::size_t taken = *known_outcome(s.operands[0]) ? 0 : 1;
            const auto exits = at_exit_;
            visit(s.blocks[1 - taken], bytes());
            at_exit_ = exits;
            now = visit(s.blocks[taken], std::move(now));
        }
        return now;
    }

    const kernel_inputs& flat_;
    const points_to& facts_;
    std::size_t parameter_;
    definitions known_;
    const variable_node* array_;
    std::optional<polynomial> own_position_;
    /// By label; a return has label 0.
    std::map<int, state> at_exit_;
    bool reads_old_values_ = false;
};

struct subscript_finder {
    const kernel_inputs& flat;
    definitions known{flat.item};
    std::vector<certain_subscript> found;

    std::optional<int> range_axis(expr index) const {
        while (index && index->kind == op::convert &&
               keeps_index(index->of, index->operands[0]->of))
            index = index->operands[0];
        if (!index) return std::nullopt;
        const launch_input* input = flat.meaning(index->named.get());
        if (input && input->what == role::global_index) return input->axis;
        if (index->kind == op::builtin && index->text == "get_global_id" &&
            is_number(index->operands[0], 0))
            return 0;
        return std::nullopt;
    }

    void add(const variable_node* named, role what, const expr& index, const location& where) {
        const launch_input* input = flat.meaning(named);
        const auto axis = range_axis(index);
        if (!input || input->what != what || !axis) return;
        const metadata::parameter& described = flat.kernel.description.parameters[input->parameter];
        if (described.kind != metadata::parameter_kind::array ||
            (what == role::data && !described.pointer))
            return;
        const bool is_known = std::ranges::any_of(found, [&](const certain_subscript& other) {
            return other.parameter == input->parameter && other.array_axis == input->axis &&
                   other.range_axis == *axis;
        });
        if (!is_known) found.push_back({input->parameter, input->axis, *axis, where});
    }

    void add_pointer_access(const expr& place, const location& where) {
        if (const auto access = as_subscript(known, place))
            add(access->array, role::data, access->index, where);
    }

    // Loads under && or ?: are not certain.
    void add_loads(const expr& e, const location& where) {
        if (is_place(e)) add_pointer_access(e, where);
        if (e->kind == op::address) return;
        const bool is_lazy =
            e->kind == op::select || e->kind == op::logical_and || e->kind == op::logical_or;
        for (std::size_t k = 0; k < (is_lazy ? 1 : e->operands.size()); ++k)
            add_loads(e->operands[k], where);
    }

    void run() {
        for (const stmt& s : flat.item.body) {
            visit_expressions(s, [&](const expr& e) { add_loads(e, s.where); });
            if (s.kind == action::check)
                if (const expr extent = known.resolve(s.operands[2]))
                    add(extent->named.get(), role::extent, known.resolve(s.operands[1]), s.where);
            if (contains(s, action::leave)) return;
        }
    }
};

} // namespace

bool is_covered(const kernel_inputs& flat, const points_to& facts, std::size_t parameter) {
    return flat.index(0) && coverage_prover(flat, facts, parameter).run();
}

std::vector<certain_subscript> certain_subscripts(const kernel_inputs& flat) {
    subscript_finder finder{flat};
    finder.run();
    return std::move(finder.found);
}

} // namespace cleat::analysis
