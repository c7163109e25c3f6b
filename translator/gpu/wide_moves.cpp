#include "gpu/wide_moves.hpp"

namespace cleat::gpu {

using namespace ir;

type carrier_for(type scalar, std::int64_t bytes) {
    const type part = scalar->size == 1 ? uint_type() : scalar;
    return bytes == part->size ? part : vector_of(part, bytes / part->size);
}

expr unpack(const expr& carrier, std::int64_t position, type of) {
    const type part = scalar_of(carrier->of);
    const std::int64_t in_part = part->size / of->size;
    const expr whole = is_vector(carrier->of) ? swizzle(carrier, {position / in_part}) : carrier;
    if (in_part == 1) return reinterpret(of, whole);
    return convert(of, binary(op::shift_right, whole, position % in_part * 8));
}

expr pack(type carrier, const std::vector<expr>& scalars) {
    const type part = scalar_of(carrier);
    const std::int64_t in_part = part->size / scalars[0]->of->size;
    std::vector<expr> parts;
    for (std::int64_t k = 0; k < std::ssize(scalars); ++k) {
        const expr bits = in_part == 1 ? reinterpret(part, scalars[k])
                                       : convert(part, convert(byte_type(), scalars[k]));
        if (k % in_part == 0)
            parts.push_back(bits);
        else
            parts.back() =
                binary(op::bit_or, parts.back(), binary(op::shift_left, bits, k % in_part * 8));
    }
    return is_vector(carrier) ? compose(carrier, std::move(parts)) : parts[0];
}

} // namespace cleat::gpu
