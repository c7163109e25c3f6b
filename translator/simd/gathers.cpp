#include "simd/gathers.hpp"

#include "simd/vector_moves.hpp"

#include <bit>

namespace cleat::simd {
namespace {

using namespace ir;

expr offsets_of(vector_writer& out, const stmt& load) {
    const expr offsets = out.value(low_bits(load.operands[1]));
    return out.hold(reinterpret(out.vector_type(int_type()), offsets), "offsets");
}

expr active_lanes(const vector_writer& out) {
    return out.mask ? out.mask : integer(out.vector_type(bool_type()), -1);
}

} // namespace

expr lowest_lane(const expr& bits) {
    const expr lowest = binary(op::bit_and, bits, unary(op::negate, bits));
    return convert(int_type(), binary(op::subtract, integer(uint_type(), 31),
                                      builtin(fn::clz, uint_type(), {lowest})));
}

expr gather(vector_writer& out, const stmt& load) {
    const expr& table_bytes = out.plan[load].table_bytes;
    std::vector operands{load.operands[0], offsets_of(out, load), active_lanes(out)};
    if (table_bytes) operands.push_back(table_bytes);
    return load_through(out, table_bytes ? fn::named("cleat_look_up") : fn::named("cleat_gather"),
                        element_of(load), std::move(operands));
}

std::vector<expr> gather_fields(vector_writer& out, const stmt& first, std::int64_t count) {
    const type of = integer_type(element_of(first)->size, false);
    expr offsets = offsets_of(out, first);
    if (out.mask) {
        // Idle lanes read what an active one does.
        const expr all = place_of(new_temporary(array_of(int_type(), out.lanes), "lanes"));
        out.emit(declare(out.where, all->named));
        store_run(out, address(element(all, long_value(0))), offsets);
        const expr stand_in = element(all, lowest_lane(out.hold(out.bits_of(out.mask))));
        offsets = out.hold(out.blend(out.mask, offsets, out.splat(stand_in)), "offsets");
    }
    std::vector<expr> records;
    for (std::int64_t lane = 0; lane < out.lanes; ++lane) {
        const expr start =
            convert(pointer_to(of),
                    pointer_add(first.operands[0], convert(long_type(), swizzle(offsets, {lane}))));
        expr record = place_of(new_temporary(vector_of(of, count == 3 ? 2 : count), "record"));
        out.emit(effect(out.where, record, fn::load_vector, {start}));
        if (count == 3)
            record = compose(vector_of(of, 4),
                             {record, deref(pointer_add(start, long_value(2))), zero(of)});
        records.push_back(record);
    }
    return transpose_records(out, records);
}

} // namespace cleat::simd
