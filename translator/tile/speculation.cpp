#include "tile/speculation.hpp"

#include "ir/walk.hpp"

#include <cmath>

namespace cleat::tiling {
namespace {

using namespace ir;

// All that lies below `least` and still converts gives what `least` does.
expr within_range(const expr& e) {
    const expr& given = e->operands[0];
    const long double end = std::ldexp(1.0L, static_cast<int>(e->of->size * 8) - e->of->is_signed);
    const expr least = real(given->of, e->of->is_signed ? -end : 0);
    const auto limited = [&](const expr& x) {
        return select(both(binary(op::greater, x, least), binary(op::less, x, real(x->of, end))), x,
                      least);
    };
    const bool is_limited = given->kind == op::select && same(given, limited(given->operands[1]));
    return is_limited ? e : convert(e->of, limited(given));
}

expr defined_node(const expr& e) {
    if (!may_overflow(e)) return truncates(e) ? within_range(e) : e;
    return e->kind == op::negate ? wrapping(op::subtract, zero(e->of), e->operands[0])
                                 : wrapping(e->kind, e->operands[0], e->operands[1]);
}

} // namespace

bool truncates(const expr& e) {
    return e->kind == op::convert && is_floating(e->operands[0]->of) && is_integer(e->of);
}

bool may_overflow(const expr& e) {
    return (e->kind == op::add || e->kind == op::subtract || e->kind == op::multiply ||
            e->kind == op::negate) &&
           is_integer(e->of) && e->of->is_signed && e->of->size >= 4;
}

bool is_lazy(const expr& e) {
    return e->kind == op::select || e->kind == op::logical_and || e->kind == op::logical_or;
}

expr always_defined(const expr& e) { return rewrite(e, defined_node); }

expr defined_but_for_longs(const expr& e) {
    return rewrite(e, [](const expr& part) {
        return may_overflow(part) && part->of->size == 8 ? part : defined_node(part);
    });
}

block always_defined(block body) {
    rewrite_nodes(body, defined_node);
    return body;
}

} // namespace cleat::tiling
