// Loads, stores and atomics. An access that is linear in the lane gets a fast path for when all
// lanes are active and away from the edges; all else goes lane by lane, and only for active lanes.
#include "analysis/polynomial.hpp"
#include "vectorize/widener.hpp"

namespace cleat::vectorize {
namespace {

using namespace ir;

/// The number of the lowest lane in a uint of bits_of.
expr lowest_lane(const expr& bits) {
    const expr lowest = binary(op::bit_and, bits, unary(op::negate, bits));
    return convert(int_type(), binary(op::subtract, integer(uint_type(), 31),
                                      builtin("clz", uint_type(), {lowest})));
}

type in_memory(type of) { return is_bool(of) ? byte_type() : of; }

expr pointer_at(const expr& base, const expr& offset, type of) {
    return convert(pointer_to(of), is_number(base, 0) ? offset : pointer_add(base, offset));
}

std::optional<std::int64_t> elements_apart(const linear& offset, type of) {
    if (offset.stride->kind != op::integer || offset.stride->number % of->size != 0)
        return std::nullopt;
    return offset.stride->number / of->size;
}

bool is_in_own_object(const stmt& s) {
    return any_node(s.operands[0], [](const expr& e) { return e->kind == op::address; });
}

// The prelude's masked accesses move 32-bit words of global memory.
bool can_mask(const stmt& s, type of) { return of->size >= 4 && !is_in_own_object(s); }

expr lane_offset(const linear& offset, std::int64_t lane) {
    return binary(op::add, offset.first, binary(op::multiply, offset.stride, lane));
}

} // namespace

widener::by_lane widener::lanes_of(const expr& vector, bool is_unrolled) {
    if (is_unrolled)
        return [all = hold(vector)](const expr& lane) { return swizzle(all, {lane->number}); };
    const expr items = place_of(new_temporary(array_of(vector->of->element, work_.lanes), "lanes"));
    emit(declare(where_, items->named));
    emit(effect(where_, nullptr, "vstore" + std::to_string(work_.lanes),
                {vector, zero(int_type()), address(element(items, long_value(0)))}));
    return [items](const expr& lane) { return element(items, lane); };
}

// The 64-bit arithmetic at the top of an offset is cheaper done for each lane than on vectors.
widener::by_lane widener::offsets_of(const expr& offset, bool is_unrolled, const expr& stand_in) {
    const shape is = shapes_.of(offset);
    if (is == shape::uniform)
        return [value = is_literal(offset) ? offset : hold(offset)](const expr&) { return value; };
    if (is == shape::formula && !stand_in)
        return [this, formula = expand(offset)](const expr& lane) {
            return rewrite(formula,
                           [&](const expr& e) { return e->named == work_.lane ? lane : e; });
        };
    const bool is_peeled =
        offset->of->size == 8 && is_integer(offset->of) &&
        (offset->kind == op::add || offset->kind == op::subtract || offset->kind == op::multiply ||
         (offset->kind == op::convert && is_integer(offset->operands[0]->of)));
    if (!is_peeled && !stand_in) return lanes_of(vector(offset), is_unrolled);
    if (!is_peeled) {
        const expr all = hold(vector(offset));
        return lanes_of(blend(mask(), all, splat(lanes_of(all, false)(stand_in))), is_unrolled);
    }
    std::vector<by_lane> parts;
    parts.reserve(offset->operands.size());
    for (const expr& operand : offset->operands)
        parts.push_back(offsets_of(operand, is_unrolled, stand_in));
    return [offset, parts](const expr& lane) {
        std::vector<expr> operands;
        operands.reserve(parts.size());
        for (const by_lane& part : parts) operands.push_back(part(lane));
        return rebuild(offset, std::move(operands));
    };
}

void widener::for_active_lanes(const std::function<block(const expr&)>& body) {
    const variable lane = new_temporary(int_type(), "lane");
    block pass = body(place_of(lane));
    if (!mask())
        return append(*block_, rare_loop(made_.code, where_, lane, integer(int_type(), work_.lanes),
                                         std::move(pass)));
    // Over the bits of the mask, since a test of each lane would be mispredicted.
    const expr left = hold(bits_of(mask()), "lanes_left");
    const int label = made_.code.new_label();
    pass.insert(pass.begin(), {branch(where_, binary(op::equal, left, 0),
                                      {labelled(action::exit, where_, label)}),
                               assign(where_, place_of(lane), lowest_lane(left))});
    emit(
        ir::loop(where_, label, std::move(pass),
                 {assign(where_, left, binary(op::bit_and, left, binary(op::subtract, left, 1)))}));
}

std::optional<linear> widener::linear_offset(const stmt& s, expr& holds) {
    if (shapes_.of(s.operands[1]) == shape::varying) return std::nullopt;
    linearizer lines(work_);
    std::optional<linear> offset = lines.of(expand(s.operands[1]));
    if (!offset) return std::nullopt;
    holds = boolean(true);
    for (const expr& condition : lines.assumed) holds = binary(op::logical_and, holds, condition);
    const auto tests = static_cast<double>(lines.assumed.size());
    charge(tests, tests + (mask() ? 4 : 0));

    visit_nodes(offset->stride, [&](const expr& e) {
        if (e->named) made_.stride_factors.push_back(e->named.get());
    });
    if (const auto terms = analysis::to_polynomial(offset->first);
        terms && row_ && !is_literal(offset->stride))
        made_.runs_down_columns = made_.runs_down_columns || terms->contains({row_.get()});
    return offset;
}

expr widener::gather(const expr& base, const by_lane& offset, type of) const {
    std::vector<expr> items;
    items.reserve(work_.lanes);
    for (int lane = 0; lane < work_.lanes; ++lane)
        items.push_back(deref(pointer_at(base, offset(integer(int_type(), lane)), of)));
    return compose(vector_type(of), std::move(items));
}

expr widener::load_run(const expr& start, type of) {
    emit(effect(where_, place_of(new_temporary(vector_type(of), "run")),
                "vload" + std::to_string(work_.lanes),
                {zero(int_type()), convert(pointer_to(of), start)}));
    return block_->back().target;
}

void widener::store_run(const expr& start, const expr& value) {
    emit(effect(where_, nullptr, "vstore" + std::to_string(work_.lanes),
                {value, zero(int_type()), convert(pointer_to(value->of->element), start)}));
}

expr widener::load_linear(const expr& base, const linear& offset, type of) {
    const linear known{hold(offset.first),
                       is_literal(offset.stride) ? offset.stride : hold(offset.stride)};
    const auto step = elements_apart(known, of);
    if (step == 0) return splat(deref(pointer_at(base, known.first, of)));
    constexpr std::int64_t widest_shuffle = 4;
    if (!step || std::abs(*step) > widest_shuffle) {
        charge(0, 1.5 * work_.lanes);
        return gather(base, [&](const expr& lane) { return lane_offset(known, lane->number); }, of);
    }
    const expr lowest = lane_offset(known, *step < 0 ? work_.lanes - 1 : 0);
    expr items = load_fields(pointer_at(base, lowest, byte_type()), of, std::abs(*step), 1)[0];
    if (*step > 0) return items;
    return pick({items}, [&](std::int64_t lane) { return work_.lanes - 1 - lane; });
}

// Whether the lanes reach the same element of their own copies of a private array, which idle lanes
// have too.
bool widener::is_own_run(const stmt& s, type of) const {
    const expr& offset = s.operands[1];
    const expr own = binary(op::multiply, convert(long_type(), place_of(work_.lane)), of->size);
    const bool is_run =
        same(offset, own) || (offset->kind == op::add && same(offset->operands[1], own) &&
                              shapes_.of(offset->operands[0]) == shape::uniform);
    return is_run && is_in_own_object(s);
}

expr widener::load_each(const stmt& s, type of, bool is_unrolled) {
    const expr stand_in =
        is_unrolled && mask() ? hold(lowest_lane(hold(bits_of(mask()))), "active_lane") : nullptr;
    const by_lane offset = offsets_of(s.operands[1], is_unrolled, stand_in);
    if (is_unrolled) return gather(s.operands[0], offset, of);
    const auto item = [&](const expr& lane) {
        return deref(pointer_at(s.operands[0], offset(lane), of));
    };
    const expr items = lanes_of(zero(vector_type(of)), false)(long_value(0));
    for_active_lanes([&](const expr& lane) -> block {
        return {assign(where_, element(items->operands[0], lane), item(lane))};
    });
    return load_run(address(items), of);
}

void widener::load(const stmt& s) {
    const type of = in_memory(s.target->of);
    charge(1, 0);
    if (shapes_.of(s.operands[1]) == shape::uniform) {
        charge(0, 1);
        const expr item = deref(pointer_at(s.operands[0], s.operands[1], s.target->of));
        return shapes_.of(s.target) == shape::uniform ? emit(assign(where_, s.target, item))
                                                      : assignment(s, splat(item));
    }

    expr loaded = place_of(new_temporary(vector_type(of), s.target->named->name));
    if (repeats_first_pass(s)) {
        const expr is_first = place_of(new_temporary(bool_type(), "is_first_pass"));
        before_loop_->push_back(assign(where_, loaded, zero(loaded->of)));
        before_loop_->push_back(assign(where_, is_first, boolean(true)));
        emit(branch(where_, is_first, in_block([&] {
                        load_lanes(s, loaded);
                        emit(assign(where_, is_first, boolean(false)));
                    })));
    } else {
        emit(declare(where_, loaded->named));
        load_lanes(s, loaded);
    }
    if (is_bool(s.target->of))
        loaded = convert(vector_type(bool_type()), binary(op::not_equal, loaded, 0));
    assignment(s, loaded);
}

// Drivers cannot take a masked load out of a loop, and each pass would wait for the last one's
// mask.
bool widener::repeats_first_pass(const stmt& load) const {
    if (!loop_ || !shapes_.diverges(*loop_)) return false;
    // That mask only ever loses lanes.
    const auto whole_loop = std::ranges::find(regions_, loop_->label, &region::label);
    const analysis::variable_set changing = analysis::assigned_in(*loop_);
    return mask() == whole_loop->mask &&
           !any_node(load.operands[1],
                     [&](const expr& e) { return changing.contains(e->named.get()); }) &&
           !any_statement(*loop_,
                          [](const stmt& s) { return s.kind == action::effect && !is_load(s); });
}

void widener::load_lanes(const stmt& s, const expr& loaded) {
    const type of = loaded->of->element;
    const auto set = [&](const expr& value) { emit(assign(where_, loaded, value)); };
    expr holds;
    if (const auto offset = linear_offset(s, holds)) {
        const bool is_masked = mask() && !is_own_run(s, of);
        const bool is_masked_run = is_masked && elements_apart(*offset, of) == 1 && can_mask(s, of);
        block fast = in_block([&] {
            if (const row_walk* walk = walk_of(s, *offset))
                return set(load_along_rows(s, *walk, *offset));
            set(is_masked_run
                    ? load_where_active(pointer_at(s.operands[0], offset->first, byte_type()), of)
                    : load_linear(s.operands[0], *offset, of));
        });
        if (is_masked && !is_masked_run) {
            // Under a mask that the data decide, the slow path is the usual one.
            charge(0, 1.5 * work_.lanes);
            holds = binary(op::logical_and, all_of(mask()), holds);
        }
        if (is_number(holds, 1))
            append(*block_, std::move(fast));
        else
            emit(branch(where_, holds, std::move(fast),
                        in_block([&] { set(load_each(s, of, false)); })));
    } else if (const auto elements = small_array_of(s, of)) {
        set(load_by_blending(*elements, of));
    } else if (mask() && is_in_own_object(s)) {
        // One of the kernel's own objects, whose start an idle lane can safely read.
        charge(1, 2.0 * work_.lanes);
        const by_lane safe =
            lanes_of(binary(op::bit_and, vector(convert(int_type(), s.operands[1])), mask()), true);
        set(gather(s.operands[0], safe, of));
    } else {
        charge(1, (mask() ? 3.0 : 2.0) * work_.lanes);
        set(load_each(s, of, true));
    }
}

void widener::store_linear(const expr& base, const linear& offset, const expr& value) {
    const type of = value->of->element;
    if (elements_apart(offset, of) == 1) {
        charge(0, std::max(1.0, static_cast<double>(value->of->size) / 32));
        return store_run(pointer_at(base, offset.first, of), value);
    }
    charge(0, 2.0 * work_.lanes);
    const linear known{hold(offset.first),
                       is_literal(offset.stride) ? offset.stride : hold(offset.stride)};
    for (int lane = 0; lane < work_.lanes; ++lane)
        emit(assign(where_, deref(pointer_at(base, lane_offset(known, lane), of)),
                    swizzle(value, {lane})));
}

void widener::store(const stmt& s) {
    const expr& base = s.operands[0];
    const expr& stored = s.operands[2];
    const type of = in_memory(stored->of);
    charge(1, 0);
    if (shapes_.of(s.operands[1]) == shape::uniform && shapes_.of(stored) == shape::uniform)
        return emit(assign(where_, deref(pointer_at(base, s.operands[1], stored->of)), stored));

    const expr value = hold(vector(convert(of, stored)), "stored");
    const auto store_each = [&] {
        const by_lane offset = offsets_of(s.operands[1], false);
        const by_lane item = lanes_of(value, false);
        for_active_lanes([&](const expr& lane) -> block {
            return {assign(where_, deref(pointer_at(base, offset(lane), of)), item(lane))};
        });
    };
    expr holds;
    const auto offset = linear_offset(s, holds);
    if (!offset) {
        if (const auto elements = small_array_of(s, of)) return store_by_blending(*elements, value);
        charge(1, 3.0 * work_.lanes);
        return store_each();
    }
    if (const row_walk* walk = is_number(holds, 1) ? walk_of(s, *offset) : nullptr)
        return store_along_rows(s, *walk, *offset, value);
    block fast = in_block([&] {
        const expr start = pointer_at(base, offset->first, byte_type());
        if (mask() && is_own_run(s, of))
            return store_linear(base, *offset, hold(blend(mask(), value, load_run(start, of))));
        if (mask() && elements_apart(*offset, of) == 1 && can_mask(s, of))
            return store_where_active(start, value);
        store_linear(base, *offset, value);
        if (!mask()) return;
        charge(0, 1.5 * work_.lanes);
        holds = binary(op::logical_and, all_of(mask()), holds);
    });
    if (is_number(holds, 1))
        append(*block_, std::move(fast));
    else
        emit(branch(where_, holds, std::move(fast), in_block(store_each)));
}

void widener::atomic(const stmt& s) {
    const type of = s.operands[2]->of;
    charge(20, 24.0 * work_.lanes);
    const by_lane offset = offsets_of(s.operands[1], false);
    std::vector<by_lane> values;
    for (std::size_t k = 2; k < s.operands.size(); ++k)
        values.push_back(lanes_of(vector(s.operands[k]), false));
    const by_lane results = lanes_of(zero(vector_type(of)), false);
    for_active_lanes([&](const expr& lane) -> block {
        std::vector operands{pointer_at(s.operands[0], offset(lane), of)};
        for (const by_lane& value : values) operands.push_back(value(lane));
        return {effect(where_, results(lane), s.text, std::move(operands))};
    });
    if (!s.target) return;
    assignment(s, load_run(address(results(long_value(0))), of));
}

} // namespace cleat::vectorize
