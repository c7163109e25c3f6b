#include "analysis/integers/coverage.hpp"

#include "analysis/dataflow.hpp"
#include "analysis/integers/definitions.hpp"
#include "analysis/integers/reader.hpp"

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

struct own_element {
    /// The bytes of it that the item has written.
    std::set<std::int64_t> written;
    /// A guard has found that the item has none, so it need write nothing and may read nothing.
    bool is_past_end = false;
};

class coverage_prover : forward_walk<own_element> {
public:
    coverage_prover(const kernel_inputs& flat, const points_to& facts, std::size_t parameter)
        : flat_(flat), facts_(facts), parameter_(parameter), known_(flat.item),
          array_(flat.find(role::data, parameter).get()) {
        for (int axis = 0; axis < flat.kernel.description.range_rank; ++axis)
            indices_.moving.insert(flat.index(axis).get());
    }

    bool prove() {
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
        own_position_ = indices_.index(position);

        const flow at_end = run(flat_.item.body, {});
        return !reads_old_values_ && at_end && std::ranges::all_of(*all, [&](const field& leaf) {
            return has(at_end->written, leaf.offset, leaf.of->size);
        });
    }

private:
    static bool has(const std::set<std::int64_t>& written, std::int64_t offset, std::int64_t size) {
        return std::distance(written.lower_bound(offset), written.lower_bound(offset + size)) ==
               size;
    }

    void join(own_element& into, own_element other) override {
        if (into.is_past_end)
            into = std::move(other);
        else if (!other.is_past_end)
            std::erase_if(into.written,
                          [&](std::int64_t byte) { return !other.written.contains(byte); });
    }

    std::optional<std::int64_t> offset_in_own_element(const expr& place) {
        const auto found = as_subscript(known_, place);
        if (!found || found->array != array_ || indices_.index(found->index) != own_position_)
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
        const auto left = indices_.index(known_.resolve(condition->operands[0]));
        const auto right = indices_.index(known_.resolve(condition->operands[1]));
        for (int axis = 0;
             axis < flat_.kernel.description.range_rank && condition->operands[0]->of->size == 8;
             ++axis) {
            const variable extent = flat_.find(role::extent, parameter_, axis);
            if (extent && left == indices_.index(place_of(flat_.index(axis))) &&
                right == indices_.index(place_of(extent)))
                return condition->kind == op::less;
        }
        return std::nullopt;
    }

    void transfer(const stmt& s, own_element& own) override {
        visit_loads(s, [&](const expr& place) {
            if (!may_reach_array(facts_.locate(place))) return;
            const auto offset = offset_in_own_element(place);
            if (!offset || !has(own.written, *offset, place->of->size)) reads_old_values_ = true;
        });
        if (s.kind == action::call ||
            (s.kind == action::atomic && may_reach_array(facts_.of(s.operands[0]))))
            reads_old_values_ = true;
        if (const auto offset =
                s.kind == action::assign ? offset_in_own_element(s.target) : std::nullopt)
            for (std::int64_t k = 0; k < s.target->of->size; ++k) own.written.insert(*offset + k);
    }

    own_element split(const stmt& s, own_element& rest) override {
        const auto outcome = s.kind == action::branch ? known_outcome(s.operands[0]) : std::nullopt;
        if (!outcome) return rest;
        const own_element past_end{.is_past_end = true};
        return *outcome ? std::exchange(rest, past_end) : past_end;
    }

    const kernel_inputs& flat_;
    const points_to& facts_;
    std::size_t parameter_;
    definitions known_;
    const variable_node* array_;
    integer_reader indices_;
    symbolic own_position_ = nullptr;
    bool reads_old_values_ = false;
};

struct subscript_finder {
    const kernel_inputs& flat;
    definitions known{flat.item};
    integer_reader indices = integer_reader();
    std::vector<certain_subscript> found;

    std::optional<int> range_axis(const expr& subscript) {
        const symbolic value = indices.index(subscript);
        const atom_meaning* alone =
            value ? indices.symbols.made_by(value, symbol::expression) : nullptr;
        if (!alone) return std::nullopt;
        expr index = alone->source;
        if (index->kind == op::convert && index->of == int_type()) index = index->operands[0];
        const launch_input* input = flat.meaning(index->named.get());
        if (input && input->what == role::global_index) return input->axis;
        if (index->called == fn::global_id && is_number(index->operands[0], 0)) return 0;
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
    return flat.index(0) && coverage_prover(flat, facts, parameter).prove();
}

std::vector<certain_subscript> certain_subscripts(const kernel_inputs& flat) {
    subscript_finder finder{flat};
    finder.run();
    return std::move(finder.found);
}

} // namespace cleat::analysis
