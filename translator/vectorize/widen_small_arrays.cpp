// A short private array whose index differs from lane to lane is read and written by blending each
// of its elements in turn. It can then stay in registers.
#include "vectorize/widener.hpp"

#include <bit>

namespace cleat::vectorize {

using namespace ir;

namespace {

/// The low 32 bits of an offset, with no 64-bit sums or products.
expr low_bits(const expr& e) {
    if (e->of->size == 8 && (e->kind == op::add || e->kind == op::multiply))
        return binary(e->kind, low_bits(e->operands[0]), low_bits(e->operands[1]));
    const bool widens =
        e->kind == op::convert && e->of->size == 8 && is_integer(e->operands[0]->of);
    return convert(uint_type(), widens ? e->operands[0] : e);
}

} // namespace

std::optional<widener::small_array> widener::small_array_of(const stmt& s, type of) {
    const expr& base = s.operands[0];
    const expr& offset = s.operands[1];
    const expr& pointer = base->kind == op::convert ? base->operands[0] : base;
    if (pointer->kind != op::address) return std::nullopt;
    const expr& copies = root_of(pointer->operands[0]);
    // Only where the lanes' copies are interleaved is an offset this sum.
    const expr own = binary(op::multiply, convert(long_type(), place_of(work_.lane)), of->size);
    if (!copies->named || copies->named->kept != storage::automatic || offset->kind != op::add ||
        !same(offset->operands[1], own) || shapes_.of(offset->operands[0]) != shape::varying)
        return std::nullopt;

    const std::int64_t run_bytes = vector_type(of)->size;
    const std::int64_t count = copies->of->size / run_bytes;
    const std::int64_t registers = count * std::max<std::int64_t>(run_bytes / 32, 1);
    constexpr std::int64_t most_registers = 32;
    if (registers > most_registers) return std::nullopt;
    charge(1, static_cast<double>(registers));

    expr index = binary(op::shift_right, vector(convert(int_type(), low_bits(offset->operands[0]))),
                        std::countr_zero<std::uint64_t>(run_bytes));
    if (mask()) index = binary(op::bit_or, index, unary(op::bit_not, mask()));
    index = hold(convert(vector_type(integer_type(of->size, true)), index), "index");
    small_array made;
    for (std::int64_t k = 0; k < count; ++k)
        made.push_back({pointer_add(base, long_value(k * run_bytes)), binary(op::equal, index, k)});
    return made;
}

expr widener::load_by_blending(const small_array& elements, type of) {
    expr chosen = load_run(elements[0].start, of);
    for (std::size_t k = 1; k < elements.size(); ++k)
        chosen = blend(elements[k].is_chosen, load_run(elements[k].start, of), chosen);
    return chosen;
}

void widener::store_by_blending(const small_array& elements, const expr& value) {
    for (const auto& [start, is_chosen] : elements)
        store_run(start, blend(is_chosen, value, load_run(start, value->of->element)));
}

} // namespace cleat::vectorize
