// Where each lane walks a row of its own, 16 bytes of every row move at a time, and shuffles turn
// them into a vector for each pass. A buffer holds those vectors, so a later loop over the same
// short rows does not load them again.
#include "vectorize/widener.hpp"

#include <bit>

namespace cleat::vectorize {
namespace {

using namespace ir;

expr as_ulong(const expr& value) { return convert(ulong_type(), value); }

} // namespace

const row_walk* widener::walk_of(const stmt& s, const linear& offset) {
    // They take room on the stack.
    constexpr std::size_t most_buffers = 6;
    const auto found = walks_.find(&s);
    const bool is_near = offset.stride->kind == op::integer &&
                         std::abs(offset.stride->number) <= 4 * accessed_type(s)->size;
    if (found == walks_.end() || is_near || mask() ||
        (!row_buffers_.contains(found->second.buffer) && row_buffers_.size() == most_buffers))
        return nullptr;
    made_.needs_separate_arrays |= found->second.needs_separate_arrays;
    made_.buffers_rows = true;
    return &found->second;
}

const widener::row_buffer& widener::buffer_of(const row_walk& walk, type of) {
    const auto [found, is_new] = row_buffers_.try_emplace(walk.buffer);
    row_buffer& made = found->second;
    if (!is_new) return made;
    // A longer one pays only if its rows can be read again, and must fit the first-level cache.
    const std::int64_t bytes = walk.is_written ? 4 << 10 : 16 << 10;
    const type passes = array_of(vector_type(of), bytes / vector_type(of)->size);
    made = {place_of(new_variable("passes", passes)), place_of(new_variable("held", long_type())),
            place_of(new_variable("held_first", long_type())),
            place_of(new_variable("held_stride", long_type()))};
    prologue_.push_back(declare(where_, made.passes->named));
    for (const expr& each : {made.count, made.first, made.stride})
        prologue_.push_back(assign(where_, each, long_value(0)));
    return made;
}

void widener::move_rows(const char* helper, const row_buffer& buffer, const expr& base) {
    const expr columns = address(element(buffer.passes, long_value(0)));
    emit(effect(where_, nullptr, helper,
                {convert(pointer_to(uint_type()), columns), integer(int_type(), work_.lanes),
                 integer(int_type(), columns->of->element->element->size),
                 pointer_add(base, buffer.first), buffer.stride, buffer.count}));
}

expr widener::load_along_rows(const stmt& s, const row_walk& walk, const linear& offset) {
    const type of = accessed_type(s);
    const row_buffer& buffer = buffer_of(walk, of);
    charge(0, 0.6 * work_.lanes);
    const expr first = hold(offset.first);
    const expr stride = hold(offset.stride);
    const expr pass =
        hold(binary(op::shift_right, as_ulong(binary(op::subtract, first, buffer.first)),
                    std::countr_zero<std::uint64_t>(of->size)),
             "pass");
    const expr is_missing =
        binary(op::logical_or, binary(op::greater_equal, pass, as_ulong(buffer.count)),
               binary(op::not_equal, stride, buffer.stride));
    emit(branch(where_, is_missing, in_block([&] {
                    const expr room = integer(ulong_type(), buffer.passes->of->count - 1);
                    const expr later = builtin("min", ulong_type(), {walk.later_passes, room});
                    emit(assign(where_, buffer.count,
                                binary(op::add, convert(long_type(), later), 1)));
                    emit(assign(where_, buffer.first, first));
                    emit(assign(where_, buffer.stride, stride));
                    move_rows("cleat_load_rows", buffer, s.operands[0]);
                    emit(assign(where_, pass, zero(ulong_type())));
                })));
    if (walk.is_written)
        emit(branch(where_, binary(op::equal, walk.later_passes, 0),
                    {assign(where_, buffer.count, long_value(0))}));
    return element(buffer.passes, pass);
}

void widener::store_along_rows(const stmt& s, const row_walk& walk, const linear& offset,
                               const expr& value) {
    const type of = accessed_type(s);
    const row_buffer& buffer = buffer_of(walk, of);
    charge(0, 0.8 * work_.lanes);
    const expr full = binary(op::equal, buffer.count, buffer.passes->of->count);
    block empty_it = in_block([&] {
        const expr behind = binary(op::multiply, binary(op::subtract, buffer.count, 1), of->size);
        emit(assign(where_, buffer.first, binary(op::subtract, offset.first, behind)));
        emit(assign(where_, buffer.stride, offset.stride));
        move_rows("cleat_store_rows", buffer, s.operands[0]);
        emit(assign(where_, buffer.count, long_value(0)));
    });
    emit(assign(where_, element(buffer.passes, buffer.count), value));
    emit(assign(where_, buffer.count, binary(op::add, buffer.count, 1)));
    emit(branch(where_, binary(op::logical_or, full, binary(op::equal, walk.later_passes, 0)),
                std::move(empty_it)));
}

} // namespace cleat::vectorize
