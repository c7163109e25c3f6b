#include "simd/access_writer.hpp"

#include "ir/updates.hpp"
#include "simd/gathers.hpp"
#include "simd/vector_moves.hpp"

#include <bit>

namespace cleat::simd {
namespace {

using namespace ir;

expr bytes_at(const stmt& access, const expr& offset) {
    return address(place_at(access, offset, byte_type()));
}

} // namespace

expr place_at(const stmt& access, const expr& offset, type of) {
    const expr& base = access.operands[0];
    return deref(convert(pointer_to(of), is_number(base, 0) ? offset : pointer_add(base, offset)));
}

access_writer::by_lane access_writer::lanes_of(const expr& vector, bool is_unrolled) {
    if (is_unrolled)
        return [all = out_.hold(vector)](const expr& lane) { return swizzle(all, {lane->number}); };
    const expr items = place_of(new_temporary(array_of(vector->of->element, out_.lanes), "lanes"));
    out_.emit(declare(out_.where, items->named));
    store_run(out_, address(element(items, long_value(0))), vector);
    return [items](const expr& lane) { return element(items, lane); };
}

access_writer::by_lane access_writer::offsets_of(const expr& offset, bool is_unrolled,
                                                 const expr& stand_in) {
    const shape is = out_.plan.shapes.of(offset);
    if (is == shape::uniform)
        return [value = is_literal(offset) ? offset : out_.hold(offset)](const expr&) {
            return value;
        };
    if (is == shape::formula && !stand_in)
        return [this, formula = out_.plan.expand(offset)](const expr& lane) {
            return substitute(formula, out_.plan.work.lane, lane);
        };
    if (!is_done_for_each_lane(offset)) {
        if (!stand_in) return lanes_of(out_.value(offset), is_unrolled);
        const expr all = out_.hold(out_.value(offset));
        return lanes_of(out_.blend(out_.mask, all, out_.splat(lanes_of(all, false)(stand_in))),
                        is_unrolled);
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

access_writer::by_lane access_writer::offsets_of(const tiling::linear& offset) {
    const expr first = out_.hold(offset.first);
    const expr stride = is_literal(offset.stride) ? offset.stride : out_.hold(offset.stride);
    return [=](const expr& lane) {
        return binary(op::add, first, binary(op::multiply, stride, lane->number));
    };
}

void access_writer::for_active_lanes(const std::function<stmt(const expr&)>& body) {
    const location& where = out_.where;
    const expr lane = place_of(new_temporary(int_type(), "lane"));
    if (!out_.mask)
        return out_.emit(tiling::rare_loop(out_.code, where, lane->named,
                                           integer(int_type(), out_.lanes), {body(lane)}));
    // Over the bits of the mask, since a test of each lane would be mispredicted.
    const expr left = out_.hold(out_.bits_of(out_.mask), "lanes_left");
    const int label = out_.code.new_label();
    out_.emit(
        loop(where, label,
             {exit_if(where, binary(op::equal, left, 0), label),
              assign(where, lane, lowest_lane(left)), body(lane)},
             {assign(where, left, binary(op::bit_and, left, binary(op::subtract, left, 1)))}));
}

void access_writer::as_planned_or_each_lane(const access_plan& access,
                                            const std::function<void()>& as_planned,
                                            const std::function<void()>& each_lane) {
    const expr holds = both(access.needs_all_lanes ? out_.all_of(out_.mask) : boolean(true),
                            tiling::all_of(access.offset.assumed));
    if (is_number(holds, 1)) return as_planned();
    block fast = out_.in_block(as_planned);
    out_.emit(branch(out_.where, holds, std::move(fast), out_.in_block(each_lane)));
}

// Blending lets a short private array stay in registers.
std::vector<access_writer::candidate> access_writer::candidates_of(const stmt& s) {
    const type run = out_.vector_type(element_of(s));
    expr index = binary(op::shift_right,
                        out_.value(convert(int_type(), low_bits(s.operands[1]->operands[0]))),
                        std::countr_zero<std::uint64_t>(run->size));
    if (out_.mask) index = binary(op::bit_or, index, unary(op::bit_not, out_.mask));
    index = out_.hold(convert(out_.vector_type(integer_type(run->element->size, true)), index),
                      "index");
    std::vector<candidate> made;
    made.reserve(out_.plan[s].elements);
    for (std::int64_t k = 0; k < out_.plan[s].elements; ++k)
        made.push_back(
            {pointer_add(s.operands[0], long_value(k * run->size)), binary(op::equal, index, k)});
    return made;
}

expr access_writer::load_each(const stmt& s, const by_lane& offset) const {
    std::vector<expr> items;
    items.reserve(out_.lanes);
    for (int lane = 0; lane < out_.lanes; ++lane)
        items.push_back(place_at(s, offset(integer(int_type(), lane)), element_of(s)));
    return compose(out_.vector_type(element_of(s)), std::move(items));
}

expr access_writer::load_as_planned(const stmt& s, const access_plan& access) {
    const type of = element_of(s);
    const expr& mask = out_.mask;
    switch (access.kind) {
    case access_kind::broadcast: return out_.splat(place_at(s, access.offset.first, of));
    case access_kind::run: {
        const bool is_reversed = *access.apart < 0;
        const expr lowest = offsets_of(access.offset)(long_value(is_reversed ? out_.lanes - 1 : 0));
        expr items = load_fields(out_, bytes_at(s, lowest), of, std::abs(*access.apart), 1)[0];
        std::vector<std::int64_t> backwards(out_.lanes);
        std::iota(backwards.rbegin(), backwards.rend(), 0);
        return is_reversed ? swizzle(items, backwards) : items;
    }
    case access_kind::masked_run:
        return load_where_active(out_, bytes_at(s, access.offset.first), of);
    case access_kind::strided: return load_each(s, offsets_of(access.offset));
    case access_kind::row_walk: return rows_.load(s, access);
    case access_kind::small_array: {
        expr chosen;
        for (const auto& [start, is_chosen] : candidates_of(s)) {
            const expr run = load_run(out_, start, of);
            chosen = chosen ? out_.blend(is_chosen, run, chosen) : run;
        }
        return chosen;
    }
    case access_kind::gather: return gather(out_, s);
    default:
        return load_each(s, offsets_of(s.operands[1], true,
                                       mask ? out_.hold(lowest_lane(out_.hold(out_.bits_of(mask))),
                                                        "active_lane")
                                            : nullptr));
    }
}

void access_writer::load(const stmt& s, const expr& loaded) {
    const type of = element_of(s);
    as_planned_or_each_lane(
        out_.plan[s], [&] { out_.set(loaded, load_as_planned(s, out_.plan[s])); },
        [&] {
            const by_lane offset = offsets_of(s.operands[1], false);
            const by_lane items = lanes_of(zero(loaded->of), false);
            for_active_lanes([&](const expr& lane) {
                return assign(out_.where, items(lane), place_at(s, offset(lane), of));
            });
            out_.set(loaded, load_run(out_, address(items(long_value(0))), of));
        });
}

std::vector<expr> access_writer::load_record(const stmt& head) {
    const access_plan& access = out_.plan[head];
    if (access.kind == access_kind::gathered_record)
        return gather_fields(out_, head, access.fields.back() + 1);
    const expr start = bytes_at(head, out_.hold(access.offset.first));
    // The shuffles fill the processor's window, so it would not reach the next tile's loads.
    constexpr std::int64_t line = 64;
    constexpr std::int64_t ahead = 2048;
    for (std::int64_t at = 0; at + line <= access.offset.stride->number * out_.lanes; at += line)
        out_.emit(effect(out_.where, nullptr, fn::prefetch, {start, long_value(ahead + at)}));
    return load_fields(out_, start, integer_type(element_of(head)->size, false), *access.apart,
                       access.fields.back() + 1);
}

void access_writer::store_each(const stmt& s, const expr& value) {
    const by_lane offset = offsets_of(s.operands[1], false);
    const by_lane item = lanes_of(value, false);
    for_active_lanes([&](const expr& lane) {
        return assign(out_.where, place_at(s, offset(lane), element_of(s)), item(lane));
    });
}

void access_writer::store_as_planned(const stmt& s, const access_plan& access, const expr& value) {
    const type of = element_of(s);
    const expr start = access.offset.first ? bytes_at(s, access.offset.first) : nullptr;
    switch (access.kind) {
    case access_kind::run: return store_run(out_, start, value);
    case access_kind::own_run:
        return store_run(out_, start, out_.blend(out_.mask, value, load_run(out_, start, of)));
    case access_kind::masked_run: return store_where_active(out_, start, value);
    case access_kind::strided: {
        const by_lane offset = offsets_of(access.offset);
        for (int lane = 0; lane < out_.lanes; ++lane)
            out_.set(place_at(s, offset(long_value(lane)), of), swizzle(value, {lane}));
        return;
    }
    case access_kind::row_walk: return rows_.store(s, access, value);
    case access_kind::small_array:
        for (const auto& [run, is_chosen] : candidates_of(s))
            store_run(out_, run, out_.blend(is_chosen, value, load_run(out_, run, of)));
        return;
    default: return store_each(s, value);
    }
}

void access_writer::store(const stmt& s) {
    const expr value = out_.hold(out_.value(convert(element_of(s), s.operands[2])), "stored");
    as_planned_or_each_lane(
        out_.plan[s], [&] { store_as_planned(s, out_.plan[s], value); },
        [&] { store_each(s, value); });
}

void access_writer::store_record(std::span<const stmt> stores) {
    const expr start = bytes_at(stores[0], out_.hold(out_.plan[stores[0]].offset.first));
    const type bits = out_.vector_type(integer_type(element_of(stores[0])->size, false));
    std::vector<expr> fields;
    for (const stmt& s : stores)
        fields.push_back(out_.hold(reinterpret(bits, out_.value(s.operands[2]))));
    store_fields(out_, start, std::move(fields));
}

void access_writer::update_together(const stmt& s, const access_plan& access) {
    const type of = element_of(s);
    const atomic_op update = s.called->update;
    expr value = out_.hold(out_.value(s.operands[2]));
    if (access.kind == access_kind::run) {
        const expr start = bytes_at(s, out_.hold(access.offset.first));
        return store_run(out_, start,
                         combined(update, out_.hold(load_run(out_, start, of)), value));
    }
    if (out_.mask)
        value = out_.hold(out_.blend(out_.mask, value, out_.splat(identity_of(update, of))));
    for (std::int64_t half = out_.lanes / 2; half > 0; half /= 2) {
        std::vector<std::int64_t> low(half);
        std::vector<std::int64_t> high(half);
        std::iota(low.begin(), low.end(), 0);
        std::iota(high.begin(), high.end(), half);
        value = out_.hold(combined(update, swizzle(value, low), swizzle(value, high)));
    }
    out_.emit(
        effect(out_.where, nullptr, s.called, {address(place_at(s, s.operands[1], of)), value}));
}

expr access_writer::atomic(const stmt& s) {
    if (out_.plan[s].kind != access_kind::each_lane) {
        update_together(s, out_.plan[s]);
        return nullptr;
    }
    const type of = element_of(s);
    const by_lane offset = offsets_of(s.operands[1], false);
    std::vector<by_lane> values;
    for (std::size_t k = 2; k < s.operands.size(); ++k)
        values.push_back(lanes_of(out_.value(s.operands[k]), false));
    const by_lane results = s.target ? lanes_of(zero(out_.vector_type(of)), false) : nullptr;
    for_active_lanes([&](const expr& lane) {
        std::vector operands{address(place_at(s, offset(lane), of))};
        for (const by_lane& value : values) operands.push_back(value(lane));
        return effect(out_.where, s.target ? results(lane) : nullptr, s.called,
                      std::move(operands));
    });
    return s.target ? load_run(out_, address(results(long_value(0))), of) : nullptr;
}

} // namespace cleat::simd
