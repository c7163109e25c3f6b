#include "ir/expr.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace cleat::ir {

const char* token_of(op kind) {
    constexpr std::array tokens{"-", "~", "!",  "+",  "-", "*",  "/", "%",  "<<", ">>", "&",
                                "|", "^", "==", "!=", "<", "<=", ">", ">=", "&&", "||"};
    return tokens.at(static_cast<std::size_t>(kind) - static_cast<std::size_t>(op::negate));
}

bool same(const expr& a, const expr& b) {
    if (a == b) return true;
    return a->kind == b->kind && a->weight == b->weight && a->of == b->of &&
           a->number == b->number && a->named == b->named && a->callee == b->callee &&
           a->real == b->real && std::signbit(a->real) == std::signbit(b->real) &&
           a->called == b->called && a->text == b->text &&
           std::ranges::equal(a->operands, b->operands, same);
}

const expr& root_of(const expr& place) {
    const bool is_part = place->kind == op::member || place->kind == op::element;
    // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): as long-lived as any part.
    return is_part ? root_of(place->operands[0]) : place;
}

std::optional<std::int64_t> offset_in_root(const expr& place) {
    if (place->kind != op::member && place->kind != op::element) return 0;
    const auto outer = offset_in_root(place->operands[0]);
    if (!outer) return std::nullopt;
    if (place->kind == op::member) return *outer + place->number;
    const expr& index = place->operands[1];
    if (index->kind != op::integer) return std::nullopt;
    return *outer + index->number * place->of->size;
}

} // namespace cleat::ir
