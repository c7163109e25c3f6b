// Loads, stores and atomics. An access that is linear in the lane gets a fast path for when all
// lanes are active and away from the edges; all else goes lane by lane, and only for active lanes.
#include "analysis/polynomial.hpp"
#include "vectorize/widener.hpp"

namespace cleat::vectorize {
namespace {

using namespace ir;

// Up to this many elements apart, loading everything between and shuffling beats a gather.
constexpr std::int64_t widest_shuffle = 4;

type in_memory(type of) { return is_bool(of) ? byte_type() : of; }

expr pointer_at(const expr& base, const expr& offset, type of) {
    return convert(pointer_to(of), is_number(base, 0) ? offset : pointer_add(base, offset));
}

std::optional<std::int64_t> elements_apart(const linear& offset, type of) {
    if (offset.stride->kind != op::integer || offset.stride->number % of->size != 0)
        return std::nullopt;
    return offset.stride->number / of->size;
}

expr lane_offset(const linear& offset, std::int64_t lane) {
    return binary(op::add, offset.first, binary(op::multiply, offset.stride, lane));
}

} // namespace

widener::by_lane widener::lanes_of(const expr& vector, bool is_unrolled) {
    if (is_unrolled)
        return [all = hold(vector)](const expr& lane) { return component(all, lane->number); };
    const expr items = place_of(new_temporary(array_of(vector->of->element, work_.lanes), "lanes"));
    emit(declare(where_, items->named));
    emit(effect(where_, nullptr, "vstore" + std::to_string(work_.lanes),
                {vector, zero(int_type()), address(element(items, long_value(0)))}));
    return [items](const expr& lane) { return element(items, lane); };
}

// The 64-bit arithmetic at the top of an offset is cheaper done for each lane than on vectors.
widener::by_lane widener::offsets_of(const expr& offset, bool is_unrolled) {
    const shape is = shapes_.of(offset);
    if (is == shape::uniform)
        return [value = is_literal(offset) ? offset : hold(offset)](const expr&) { return value; };
    if (is == shape::formula)
        return [this, formula = expand(offset)](const expr& lane) {
            return rewrite(formula,
                           [&](const expr& e) { return e->named == work_.lane ? lane : e; });
        };
    const bool is_peeled =
        offset->of->size == 8 && is_integer(offset->of) &&
        (offset->kind == op::add || offset->kind == op::subtract || offset->kind == op::multiply ||
         (offset->kind == op::convert && is_integer(offset->operands[0]->of)));
    if (!is_peeled) return lanes_of(vector(offset), is_unrolled);
    std::vector<by_lane> parts;
    parts.reserve(offset->operands.size());
    for (const expr& operand : offset->operands) parts.push_back(offsets_of(operand, is_unrolled));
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
    if (mask())
        pass = {branch(where_, convert(bool_type(), lanes_of(mask(), false)(place_of(lane))),
                       std::move(pass))};
    append(*block_,
           rare_loop(made_.code, where_, lane, integer(int_type(), work_.lanes), std::move(pass)));
}

std::optional<linear> widener::linear_offset(const stmt& s, expr& holds) {
    if (shapes_.of(s.operands[1]) == shape::varying) return std::nullopt;
    linearizer lines(work_);
    std::optional<linear> offset = lines.of(expand(s.operands[1]));
    if (!offset) return std::nullopt;
    holds = mask() ? all_of(mask()) : boolean(true);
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

expr widener::load_linear(const expr& base, const linear& offset, type of) {
    const linear known{hold(offset.first),
                       is_literal(offset.stride) ? offset.stride : hold(offset.stride)};
    const std::int64_t lanes = work_.lanes;
    const auto load_run = [&](std::int64_t first) {
        const expr start = pointer_at(base, binary(op::add, known.first, first * of->size), of);
        emit(effect(where_, place_of(new_temporary(vector_type(of), "run")),
                    "vload" + std::to_string(lanes), {zero(int_type()), start}));
        return block_->back().target;
    };
    const double run_cost = std::max(1.0, static_cast<double>(of->size * lanes) / 32);
    const auto step = elements_apart(known, of);
    std::vector<expr> items;
    if (step == 0) return splat(deref(pointer_at(base, known.first, of)));
    if (!step || std::abs(*step) > widest_shuffle) {
        charge(0, 2.0 * work_.lanes);
        return gather(base, [&](const expr& lane) { return lane_offset(known, lane->number); }, of);
    }
    charge(0, run_cost * static_cast<double>(2 * std::abs(*step) - 1));
    if (step == 1) return load_run(0);

    // The last run is moved back, so that nothing past the last lane's element is read.
    const std::int64_t lowest = std::min<std::int64_t>(0, *step * (lanes - 1));
    const std::int64_t last_start = lowest + std::abs(*step) * (lanes - 1) - (lanes - 1);
    std::map<std::int64_t, expr> runs;
    for (std::int64_t lane = 0; lane < lanes; ++lane) {
        const std::int64_t start =
            std::min(lowest + (lane * *step - lowest) / lanes * lanes, last_start);
        if (!runs.contains(start)) runs[start] = load_run(start);
        items.push_back(component(runs[start], lane * *step - start));
    }
    return compose(vector_type(of), std::move(items));
}

expr widener::load_each(const stmt& s, type of, bool is_unrolled) {
    const by_lane offset = offsets_of(s.operands[1], is_unrolled);
    if (is_unrolled) return gather(s.operands[0], offset, of);
    const auto item = [&](const expr& lane) {
        return deref(pointer_at(s.operands[0], offset(lane), of));
    };
    const expr items = lanes_of(zero(vector_type(of)), false)(long_value(0));
    for_active_lanes([&](const expr& lane) -> block {
        return {assign(where_, element(items->operands[0], lane), item(lane))};
    });
    emit(effect(where_, place_of(new_temporary(vector_type(of), "gathered")),
                "vload" + std::to_string(work_.lanes), {zero(int_type()), address(items)}));
    return block_->back().target;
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

    expr holds;
    expr loaded = place_of(new_temporary(vector_type(of), s.target->named->name));
    const auto set = [&](const expr& value) { emit(assign(where_, loaded, value)); };
    emit(declare(where_, loaded->named));
    if (const auto offset = linear_offset(s, holds)) {
        block fast = in_block([&] { set(load_linear(s.operands[0], *offset, of)); });
        // Under a mask that the data decide, the slow path is the usual one.
        if (mask()) charge(0, 1.5 * work_.lanes);
        if (is_number(holds, 1))
            append(*block_, std::move(fast));
        else
            emit(branch(where_, holds, std::move(fast),
                        in_block([&] { set(load_each(s, of, false)); })));
    } else if (mask() &&
               any_node(s.operands[0], [](const expr& e) { return e->kind == op::address; })) {
        // One of the kernel's own objects, whose start an idle lane can safely read.
        charge(1, 2.0 * work_.lanes);
        const by_lane safe =
            lanes_of(binary(op::bit_and, vector(convert(int_type(), s.operands[1])), mask()), true);
        set(gather(s.operands[0], safe, of));
    } else {
        charge(1, (mask() ? 4.0 : 2.0) * work_.lanes);
        set(load_each(s, of, !mask()));
    }
    if (is_bool(s.target->of))
        loaded = convert(vector_type(bool_type()), binary(op::not_equal, loaded, 0));
    assignment(s, loaded);
}

void widener::store_linear(const expr& base, const linear& offset, const expr& value) {
    const type of = value->of->element;
    if (elements_apart(offset, of) == 1) {
        charge(0, std::max(1.0, static_cast<double>(value->of->size) / 32));
        return emit(effect(where_, nullptr, "vstore" + std::to_string(work_.lanes),
                           {value, zero(int_type()), pointer_at(base, offset.first, of)}));
    }
    charge(0, 3.0 * work_.lanes);
    const linear known{hold(offset.first),
                       is_literal(offset.stride) ? offset.stride : hold(offset.stride)};
    for (int lane = 0; lane < work_.lanes; ++lane)
        emit(assign(where_, deref(pointer_at(base, lane_offset(known, lane), of)),
                    component(value, lane)));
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
        charge(1, 3.0 * work_.lanes);
        return store_each();
    }
    block fast = in_block([&] { store_linear(base, *offset, value); });
    if (mask()) charge(0, 1.5 * work_.lanes);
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
    const expr old = place_of(new_temporary(vector_type(of), "old"));
    emit(effect(where_, old, "vload" + std::to_string(work_.lanes),
                {zero(int_type()), address(results(long_value(0)))}));
    assignment(s, old);
}

} // namespace cleat::vectorize
