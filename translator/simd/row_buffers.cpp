#include "simd/row_buffers.hpp"

#include <bit>

namespace cleat::simd {
namespace {

using namespace ir;

expr as_ulong(const expr& value) { return convert(ulong_type(), value); }

} // namespace

const row_buffers::row_buffer& row_buffers::buffer_of(const tiling::row_walk& walk, type of) {
    const auto [found, is_new] = buffers_.try_emplace(walk.buffer);
    row_buffer& made = found->second;
    if (!is_new) return made;
    // A longer one pays only if its rows can be read again, and must fit the first-level cache.
    const std::int64_t bytes = walk.is_written ? 4 << 10 : 16 << 10;
    const std::int64_t capacity = bytes / out_.vector_type(of)->size;
    // The helpers move whole blocks.
    constexpr std::int64_t block_bytes = 64;
    const type passes = array_of(out_.vector_type(of), capacity + block_bytes / of->size);
    made = {place_of(new_variable("passes", passes)), place_of(new_variable("held", long_type())),
            place_of(new_variable("held_first", long_type())),
            place_of(new_variable("held_stride", long_type())), capacity};
    out_.code.body.push_back(declare(out_.where, made.passes->named));
    for (const expr& each : {made.count, made.first, made.stride})
        out_.code.body.push_back(assign(out_.where, each, long_value(0)));
    return made;
}

void row_buffers::move_rows(builtin_id helper, const row_buffer& buffer, const expr& base,
                            const expr& from) {
    const expr columns = address(element(buffer.passes, from));
    out_.emit(effect(out_.where, nullptr, helper,
                     {word(std::to_string(out_.lanes)),
                      word(std::to_string(columns->of->element->element->size)),
                      convert(pointer_to(byte_type()), columns), pointer_add(base, buffer.first),
                      buffer.stride, buffer.count}));
}

expr row_buffers::load(const stmt& s, const access_plan& access) {
    const type of = element_of(s);
    const row_buffer& buffer = buffer_of(access.walk, of);
    const expr first = out_.hold(access.offset.first);
    const expr stride = out_.hold(access.offset.stride);
    const expr pass =
        out_.hold(binary(op::shift_right, as_ulong(binary(op::subtract, first, buffer.first)),
                         std::countr_zero<std::uint64_t>(of->size)),
                  "pass");
    const expr is_missing =
        binary(op::logical_or, binary(op::greater_equal, pass, as_ulong(buffer.count)),
               binary(op::not_equal, stride, buffer.stride));
    out_.emit(branch(out_.where, is_missing, out_.in_block([&] {
        const expr room = integer(ulong_type(), buffer.capacity - 1);
        const expr later =
            out_.hold(builtin(fn::min, ulong_type(), {access.walk.elements_ahead, room}));
        out_.set(pass, access.walk.is_backward ? later : zero(ulong_type()));
        out_.set(buffer.count, binary(op::add, convert(long_type(), later), 1));
        out_.set(buffer.first, binary(op::subtract, first,
                                      binary(op::multiply, convert(long_type(), pass), of->size)));
        out_.set(buffer.stride, stride);
        move_rows(fn::load_rows, buffer, s.operands[0], long_value(0));
    })));
    if (access.walk.is_written)
        out_.emit(branch(out_.where, binary(op::equal, access.walk.elements_ahead, 0),
                         {assign(out_.where, buffer.count, long_value(0))}));
    return element(buffer.passes, pass);
}

void row_buffers::store(const stmt& s, const access_plan& access, const expr& value) {
    const type of = element_of(s);
    const row_buffer& buffer = buffer_of(access.walk, of);
    const expr full = binary(op::equal, buffer.count, buffer.capacity);
    // A backward walk fills the buffer from its end, so that the order is always that of the row.
    const bool is_backward = access.walk.is_backward;
    const expr unused = binary(op::subtract, long_value(buffer.capacity), buffer.count);
    block empty_it = out_.in_block([&] {
        const expr behind = binary(op::multiply, binary(op::subtract, buffer.count, 1), of->size);
        out_.set(buffer.first,
                 binary(op::subtract, access.offset.first, is_backward ? long_value(0) : behind));
        out_.set(buffer.stride, access.offset.stride);
        move_rows(fn::store_rows, buffer, s.operands[0], is_backward ? unused : long_value(0));
        out_.set(buffer.count, long_value(0));
    });
    out_.set(element(buffer.passes, is_backward ? binary(op::subtract, unused, 1) : buffer.count),
             value);
    out_.set(buffer.count, binary(op::add, buffer.count, 1));
    out_.emit(branch(out_.where,
                     binary(op::logical_or, full, binary(op::equal, access.walk.elements_ahead, 0)),
                     std::move(empty_it)));
}

} // namespace cleat::simd
