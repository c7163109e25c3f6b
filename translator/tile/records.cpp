// A record is what one lane touches of an array at fixed distances from one address: the fields of
// a struct, the channels of a pixel, or a single element.
#include "analysis/dataflow.hpp"
#include "analysis/integers/definitions.hpp"
#include "analysis/integers/reader.hpp"
#include "tile/tile.hpp"

#include <ranges>
#include <set>

namespace cleat::tiling {
namespace {

using namespace ir;
using analysis::symbolic;
using passes::formula;
using passes::operation;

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
    symbolic start;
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

using distances = std::set<std::int64_t>;

/// Finds the distances of a record that every path reaches.
class certain_slots : public analysis::forward_walk<distances> {
public:
    using distance_of = std::function<std::optional<std::int64_t>(const stmt&)>;
    explicit certain_slots(distance_of distance) : distance_(std::move(distance)) {}

private:
    void transfer(const stmt& s, distances& reached) override {
        if (const auto distance = distance_(s)) reached.insert(*distance);
    }
    void join(distances& into, distances other) override {
        std::erase_if(into, [&](std::int64_t each) { return !other.contains(each); });
    }

    distance_of distance_;
};

class record_promoter {
public:
    record_promoter(tile& work, const analysis::kernel_inputs& inputs, int lane_axis)
        : work_(work), inputs_(inputs), lane_axis_(lane_axis), known_(work.code),
          reader_({work.lane.get()}) {
        known_.keep(work.lane);
    }

    std::vector<formula> run() {
        block& body = work_.code.body;
        for (std::size_t k = 0; k < body.size(); ++k)
            any_statement(body[k], [&](const stmt& s) {
                if (has_effects(s)) note(s, k);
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
        const variable_node* array = array_of_access(s);
        if (!array) return;
        touched_[position].emplace_back(array, s.kind != action::load);
        if (s.kind != action::load) written_.insert(array);

        reader_.conditions.clear();
        const expr offset = known_.resolve(s.operands[1]);
        const symbolic whole = offset ? reader_.modular(offset) : nullptr;
        const std::int64_t stride =
            whole ? analysis::as_constant(reader_.along(whole, work_.lane).factor).value_or(0) : 0;
        if (stride <= 0 || !only_needs_index() || s.kind == action::atomic ||
            is_bool(accessed_type(s))) {
            irregular_.insert(array);
            return;
        }
        const std::int64_t distance = whole->contains({}) ? whole->at({}) : 0;
        const symbolic start = reader_.symbols.subtract(reader_.along(whole, work_.lane).rest,
                                                        reader_.symbols.constant(distance));
        auto found = std::ranges::find_if(records_, [&](const record& each) {
            return each.array == array && each.stride == stride && each.start == start &&
                   std::max(distance, each.slots.rbegin()->first) -
                           std::min(distance, each.slots.begin()->first) <
                       stride;
        });
        if (found == records_.end())
            found = records_.insert(found, {base, array, start, stride, {}, position});
        found->last = position;
        slot& touched = found->slots[distance];
        if (!touched.value) touched.value = place_of(new_temporary(accessed_type(s), "field"));
        if (touched.value->of != accessed_type(s)) mixed_.insert(array);
        (s.kind == action::load ? touched.is_loaded : touched.is_stored) = true;
        accesses_[&s] = {static_cast<std::size_t>(found - records_.begin()), distance};
    }

    /// The launch's guard keeps the index itself within every type that a condition can name.
    bool only_needs_index() {
        const symbolic index =
            reader_.modular(binary(op::add, place_of(work_.first), place_of(work_.lane)));
        return std::ranges::all_of(reader_.conditions, [&](const auto& each) {
            return each.in->size >= 4 && each.value == index;
        });
    }

    /// What a launch must meet for no two items to share a record. Nothing if they are likely to.
    std::optional<std::vector<formula>> conditions_for_own(const record& subject) {
        const auto spans = [](const formula& pitch, const formula& inner_pitch, int inner_axis) {
            return operation(
                ">=",
                {pitch, operation("*", {inner_pitch, passes::of_launch("range", inner_axis)})});
        };
        auto [per_column, rest] = reader_.along(subject.start, inputs_.index(lane_axis_));
        if (analysis::as_constant(per_column) != subject.stride) return std::nullopt;
        std::vector<formula> pitches;
        std::vector<formula> conditions;
        for (int axis = 0; axis < lane_axis_; ++axis) {
            const auto row = reader_.along(rest, inputs_.index(axis));
            const auto pitch = passes::to_formula(reader_.symbols.to_expr(row.factor), inputs_);
            if (!pitch || analysis::as_constant(row.factor)) return std::nullopt;
            conditions.push_back(
                spans(pitches.emplace_back(*pitch), passes::number(subject.stride), lane_axis_));
            rest = row.rest;
        }
        // No formula names an index, so this shows that the rest is the same for every item.
        if (!passes::to_formula(reader_.symbols.to_expr(rest), inputs_)) return std::nullopt;
        if (lane_axis_ == 2)
            conditions.push_back(operation(
                "||", {spans(pitches[0], pitches[1], 1), spans(pitches[1], pitches[0], 0)}));
        return conditions;
    }

    /// Whether the slot lies in the same element of the array as one that is certain to be there.
    static bool is_beside(const record& subject, std::int64_t distance, const distances& certain) {
        const type element = subject.array->of->element;
        const std::int64_t size = std::max<std::int64_t>(element->size, 1);
        const auto is_whole = [&](const auto& term) { return term.second % size == 0; };
        return subject.stride % size == 0 && std::ranges::all_of(*subject.start, is_whole) &&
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

    distances certain(std::size_t number, bool stores_only) const {
        return certain_slots([&](const stmt& s) -> std::optional<std::int64_t> {
                   const auto found = accesses_.find(&s);
                   if (found == accesses_.end() || found->second.record != number ||
                       (stores_only && s.kind != action::store))
                       return std::nullopt;
                   return found->second.distance;
               })
            .run(work_.code.body, {})
            .value_or(distances());
    }

    bool pays(std::size_t number) const {
        const record& subject = records_[number];
        if (subject.slots.size() > 1) return true;
        // One element, stored under a mask.
        return std::ranges::any_of(work_.code.body, [&](const stmt& outer) {
            return !outer.blocks.empty() && any_statement(outer, [&](const stmt& s) {
                return s.kind == action::store && accesses_.contains(&s) &&
                       accesses_.at(&s).record == number;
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
        const distances reached = certain(number, false);
        const distances stored = certain(number, true);
        const auto if_own = conditions_for_own(subject);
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
        before.push_back(assign(where, start, reader_.symbols.to_expr(subject.start)));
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
                loads.push_back({.kind = action::load,
                                 .where = where,
                                 .target = each.value,
                                 .operands = {subject.base, offset}});
            else
                before.push_back(declare(where, each.value->named));
            if (each.is_stored || stores_all)
                after.push_back({.kind = action::store,
                                 .where = work_.code.body[subject.last].where,
                                 .operands = {subject.base, offset, each.value}});
        }
        append(before, std::move(loads));
        visit_statements(work_.code.body, [&](stmt& s) {
            const auto found = accesses_.find(&s);
            if (found == accesses_.end() || found->second.record != number) return;
            const expr& value = subject.slots.at(found->second.distance).value;
            s = s.kind == action::load ? assign(s.where, s.target, value)
                                       : assign(s.where, value, s.operands[2]);
        });
        return true;
    }

    tile& work_;
    const analysis::kernel_inputs& inputs_;
    int lane_axis_;
    std::vector<formula> needs_;
    analysis::definitions known_;
    analysis::integer_reader reader_;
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

std::vector<formula> promote_records(tile& work, const analysis::kernel_inputs& inputs,
                                     int lane_axis) {
    return record_promoter(work, inputs, lane_axis).run();
}

} // namespace cleat::tiling
