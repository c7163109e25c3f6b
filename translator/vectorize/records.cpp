// A record is what one lane touches of an array at fixed distances from one address: the fields of
// a struct, the channels of a pixel, or a single element.
#include "vectorize/affine.hpp"
#include "vectorize/tile.hpp"

#include "analysis/polynomial.hpp"
#include "vectorize/ownership.hpp"

#include <ranges>
#include <set>

namespace cleat::vectorize {
namespace {

using namespace ir;

struct slot {
    /// Holds the slot's value from the record's loads to its stores.
    expr value;
    bool is_loaded = false;
    bool is_stored = false;
};

struct record {
    expr base;
    const variable_node* array;
    /// Of lane 0, with no constant.
    affine start;
    std::int64_t stride;
    /// By distance from the start.
    std::map<std::int64_t, slot> slots = {};
    /// The top-level statements that first and last touch it.
    std::size_t first = 0;
    std::size_t last = 0;

    bool is_written() const {
        return std::ranges::any_of(slots, [](const auto& each) { return each.second.is_stored; });
    }
};

const variable_node* array_of_base(const expr& base) {
    return (base->kind == op::convert ? base->operands[0] : base)->named.get();
}

/// The distances of a record that every path through a block reaches.
class certain_slots {
public:
    using set = std::set<std::int64_t>;
    using distance_of = std::function<std::optional<std::int64_t>(const stmt&)>;

    explicit certain_slots(distance_of distance) : distance_(std::move(distance)) {}

    set of(const block& body) { return visit(body, set()).value_or(set()); }

private:
    /// Nothing where control cannot be.
    using state = std::optional<set>;

    static void meet(state& into, const state& other) {
        if (!into) into = other;
        if (other) std::erase_if(*into, [&](std::int64_t each) { return !other->contains(each); });
    }

    state visit(const block& body, state now) {
        for (auto s = body.begin(); s != body.end() && now; ++s) {
            if (const auto distance = distance_(*s)) now->insert(*distance);
            if (s->kind == action::exit) meet(exits_[s->label], now);
            if (s->kind == action::exit || s->kind == action::next) return std::nullopt;
            if (s->blocks.empty()) continue;
            state after = visit(s->blocks[0], now);
            if (s->kind == action::loop) {
                visit(s->blocks[1], now);
                meet(after, now);
            } else {
                meet(after,
                     s->kind == action::branch ? visit(s->blocks[1], now) : exits_[s->label]);
            }
            now = std::move(after);
        }
        return now;
    }

    distance_of distance_;
    std::map<int, state> exits_;
};

class record_promoter {
public:
    record_promoter(tile& work, const analysis::kernel_inputs& inputs, int lane_axis)
        : work_(work), inputs_(inputs), lane_axis_(lane_axis), known_(work.code) {
        known_.keep(work.lane);
    }

    std::vector<passes::formula> run() {
        block& body = work_.code.body;
        for (std::size_t k = 0; k < body.size(); ++k)
            any_statement(body[k], [&](const stmt& s) {
                if (s.kind == action::effect) note(s, k);
                return false;
            });
        if (reaches_anywhere_) return {};

        bool needs_separate_arrays = false;
        std::vector<block> before(body.size());
        std::vector<block> after(body.size());
        for (std::size_t number = 0; number < records_.size(); ++number) {
            const record& each = records_[number];
            if (!promote(number, before[each.first], after[each.last])) continue;
            // An old value that is stored again could undo a store through another array.
            if (each.is_written() && has_other_results(each.array)) needs_separate_arrays = true;
            for (std::size_t k = each.first; k <= each.last; ++k)
                for (const auto& [array, is_written] : touched_[k])
                    if (array != each.array && (is_written || each.is_written()))
                        needs_separate_arrays = true;
        }
        block made;
        for (std::size_t k = 0; k < body.size(); ++k) {
            append(made, std::move(before[k]));
            made.push_back(std::move(body[k]));
            append(made, std::move(after[k]));
        }
        body = std::move(made);
        if (needs_separate_arrays) needs_.push_back({.op = "separate"});
        return std::move(needs_);
    }

private:
    struct access {
        std::size_t record;
        std::int64_t distance;
    };

    bool has_other_results(const variable_node* array) const {
        return std::ranges::any_of(written_,
                                   [&](const variable_node* other) { return other != array; });
    }

    void note(const stmt& s, std::size_t position) {
        const expr& base = s.operands[0];
        reaches_anywhere_ = reaches_anywhere_ || is_literal(base);
        const variable_node* array = array_of_base(base);
        if (!array) return;
        touched_[position].emplace_back(array, !is_load(s));
        if (!is_load(s)) written_.insert(array);

        affine_reader reader({work_.lane});
        const expr offset = known_.resolve(s.operands[1]);
        std::optional<affine> start = offset ? reader.read(offset) : std::nullopt;
        const std::int64_t stride = start ? start->factor_of(work_.lane) : 0;
        if (!start || stride <= 0 || !std::ranges::all_of(reader.conditions, is_the_index()) ||
            (!is_load(s) && !is_store(s)) || is_bool(accessed_type(s))) {
            irregular_.insert(array);
            return;
        }
        const std::int64_t distance = std::exchange(start->constant, 0);
        *start = *start - affine{{{place_of(work_.lane), stride}}};
        auto found = std::ranges::find_if(records_, [&](const record& each) {
            return each.array == array && each.stride == stride &&
                   (each.start - *start).terms.empty() &&
                   std::max(distance, each.slots.rbegin()->first) -
                           std::min(distance, each.slots.begin()->first) <
                       stride;
        });
        if (found == records_.end())
            found = records_.insert(found, {base, array, *start, stride, {}, position});
        found->last = position;
        slot& touched = found->slots[distance];
        if (!touched.value) touched.value = place_of(new_temporary(accessed_type(s), "field"));
        if (touched.value->of != accessed_type(s)) mixed_.insert(array);
        (is_load(s) ? touched.is_loaded : touched.is_stored) = true;
        accesses_[&s] = {static_cast<std::size_t>(found - records_.begin()), distance};
    }

    /// The launch's guard keeps the index itself within every type that a condition can name.
    std::function<bool(const affine_reader::must_fit&)> is_the_index() const {
        return [index = affine{{{place_of(work_.first), 1}, {place_of(work_.lane), 1}}}](
                   const affine_reader::must_fit& each) {
            const affine rest = each.value - index;
            return each.in->size >= 4 && rest.terms.empty() && rest.constant == 0;
        };
    }

    /// Whether the slot lies in the same element of the array as one that is certain to be there.
    static bool is_beside(const record& subject, std::int64_t distance,
                          const certain_slots::set& certain) {
        const type element = subject.array->of->element;
        const std::int64_t size = std::max<std::int64_t>(element->size, 1);
        const auto is_whole = [&](const affine::term& each) { return each.factor % size == 0; };
        return subject.stride % size == 0 && std::ranges::all_of(subject.start.terms, is_whole) &&
               std::ranges::any_of(certain, [&](std::int64_t other) {
                   return std::min(other, distance) >= 0 && other / size == distance / size;
               });
    }

    bool has_slots_apart(const record& subject) const {
        std::int64_t end = subject.slots.begin()->first;
        for (const auto& [distance, each] : subject.slots)
            if (distance < std::exchange(end, distance + each.value->of->size)) return false;
        return end - subject.slots.begin()->first <= subject.stride &&
               !mixed_.contains(subject.array);
    }

    certain_slots::set certain(std::size_t number, bool stores_only) const {
        return certain_slots([&](const stmt& s) -> std::optional<std::int64_t> {
                   const auto found = accesses_.find(&s);
                   if (found == accesses_.end() || found->second.record != number ||
                       (stores_only && !is_store(s)))
                       return std::nullopt;
                   return found->second.distance;
               })
            .of(work_.code.body);
    }

    bool pays(std::size_t number) const {
        const record& subject = records_[number];
        if (subject.slots.size() > 1) return true;
        // One element, stored under a mask.
        return std::ranges::any_of(work_.code.body, [&](const stmt& outer) {
            return !outer.blocks.empty() && any_statement(outer, [&](const stmt& s) {
                return is_store(s) && accesses_.contains(&s) && accesses_.at(&s).record == number;
            });
        });
    }

    bool promote(std::size_t number, block& before, block& after) {
        const record& subject = records_[number];
        const bool is_alone = !irregular_.contains(subject.array) &&
                              std::ranges::count(records_, subject.array, &record::array) == 1;
        if (!has_slots_apart(subject) || (written_.contains(subject.array) && !is_alone) ||
            !pays(number))
            return false;
        const certain_slots::set reached = certain(number, false);
        const certain_slots::set stored = certain(number, true);
        const auto if_own =
            conditions_for_own_records(subject.start, subject.stride, inputs_, lane_axis_);
        // Storing an old value again would undo another's store, unless it is a field of a struct
        // that this item writes anyway, and that no other item has.
        const auto may_store = [&](std::int64_t distance) {
            return stored.contains(distance) || (if_own && is_beside(subject, distance, stored));
        };
        for (const auto& [distance, each] : subject.slots) {
            if (!reached.contains(distance) && !is_beside(subject, distance, reached)) return false;
            if (each.is_stored && !may_store(distance)) return false;
        }

        const location& where = work_.code.body[subject.first].where;
        const expr start = place_of(new_temporary(long_type(), "record"));
        before.push_back(
            assign(where, start, subject.start.evaluate([](const expr& atom) { return atom; })));
        const expr own_start = binary(
            op::add, start,
            binary(op::multiply, convert(long_type(), place_of(work_.lane)), subject.stride));
        // With the slots that were only read, the stores can cover whole vectors.
        std::int64_t bytes = 0;
        for (const auto& [distance, each] : subject.slots) bytes += each.value->of->size;
        const bool stores_all = std::ranges::all_of(subject.slots | std::views::keys, may_store) &&
                                bytes == subject.stride &&
                                can_interleave(std::ssize(subject.slots));
        const auto stores_old_value = [&](const auto& each) {
            return (each.second.is_stored || stores_all) && !stored.contains(each.first);
        };
        if (if_own && std::ranges::any_of(subject.slots, stores_old_value))
            needs_.insert(needs_.end(), if_own->begin(), if_own->end());
        block loads;
        for (const auto& [distance, each] : subject.slots) {
            const expr offset = binary(op::add, own_start, distance);
            if (each.is_loaded || !stored.contains(distance))
                loads.push_back(effect(where, each.value, "load", {subject.base, offset}));
            else
                before.push_back(declare(where, each.value->named));
            if (each.is_stored || stores_all)
                after.push_back(effect(work_.code.body[subject.last].where, nullptr, "store",
                                       {subject.base, offset, each.value}));
        }
        append(before, std::move(loads));
        visit_statements(work_.code.body, [&](stmt& s) {
            const auto found = accesses_.find(&s);
            if (found == accesses_.end() || found->second.record != number) return;
            const expr& value = subject.slots.at(found->second.distance).value;
            s = is_load(s) ? assign(s.where, s.target, value)
                           : assign(s.where, value, s.operands[2]);
        });
        return true;
    }

    tile& work_;
    const analysis::kernel_inputs& inputs_;
    int lane_axis_;
    std::vector<passes::formula> needs_;
    analysis::definitions known_;
    std::vector<record> records_;
    std::unordered_map<const stmt*, access> accesses_;
    /// By top-level statement: the arrays that it touches, and whether to write.
    std::map<std::size_t, std::vector<std::pair<const variable_node*, bool>>> touched_;
    analysis::variable_set written_;
    /// With an access that belongs to no record.
    analysis::variable_set irregular_;
    /// With a slot that is reached as two types.
    analysis::variable_set mixed_;
    bool reaches_anywhere_ = false;
};

} // namespace

std::vector<passes::formula> promote_records(tile& work, const analysis::kernel_inputs& inputs,
                                             int lane_axis) {
    return record_promoter(work, inputs, lane_axis).run();
}

} // namespace cleat::vectorize
