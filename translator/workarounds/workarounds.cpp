#include "workarounds/workarounds.hpp"

#include "analysis/features.hpp"
#include "analysis/usage.hpp"
#include "workarounds/null_pointers.hpp"

namespace cleat::passes {
namespace {

using namespace ir;

template <class Test>
bool reaches(function& root, const Test& test) {
    return std::ranges::any_of(callees_first(root),
                               [&](const function* code) { return any_node(code->body, test); });
}

bool converts(const expr& e, bool (&from)(type), bool (&to)(type)) {
    return e->kind == op::convert && from(e->operands[0]->of) && to(e->of);
}

bool is_float(type of) { return is_floating(of) && of->size == 4; }

// PoCL 7.1 cannot link a kernel that asks about a dimension known only at run time. This is a sum,
// since LLVM turns a choice among the three calls back into one.
expr name_each_dimension(const expr& e) {
    if (!e->called || !e->called->asks_about_launch() || e->operands.size() != 1 ||
        is_literal(e->operands[0]))
        return e;
    const expr& wanted = e->operands[0];
    const bool is_size = e->called->kind == builtin_kind::launch_size;
    expr result = is_size ? convert(e->of, binary(op::greater, wanted, 2)) : integer(e->of, 0);
    for (const int dimension : {0, 1, 2})
        result = binary(op::add, result,
                        binary(op::multiply, convert(e->of, binary(op::equal, wanted, dimension)),
                               rebuild(e, {integer(wanted->of, dimension)})));
    return result;
}

// Intel's CPU runtime 2026.2 computes (int)(float)n, where n steps evenly from one work-item to the
// next, by adding floats, which is wrong past 2^24. It does not see through convert_float. The two
// casts can meet wherever neither is tied to arithmetic.
bool is_arithmetic(const expr& e) {
    return is_binary(e->kind) || e->kind == op::mul_add || e->kind == op::builtin;
}

bool may_cast_back(const expr& e) {
    return converts(e, is_float, is_integer) && !is_arithmetic(e->operands[0]);
}

expr hide_float_casts(const expr& e, bool is_operand = false) {
    expr inner = map_operands(
        e, [&](const expr& operand) { return hide_float_casts(operand, is_arithmetic(e)); });
    if (is_operand || !converts(inner, is_integer, is_float)) return inner;
    return builtin(fn::convert_float, inner->of, inner->operands);
}

// Mesa 22.3 and 25.0 abort on an access through a literal null pointer, which inlining leaves on
// paths that never run.
bool is_at_null(const expr& place) {
    if (!is_place(place) || root_of(place)->kind != op::deref) return false;
    expr pointer = root_of(place)->operands[0];
    while (is_pointer(pointer->of) &&
           (pointer->kind == op::advance || pointer->kind == op::convert))
        pointer = pointer->operands[0];
    return is_pointer(pointer->of) && is_literal(pointer);
}

expr without_null_loads(const expr& e) {
    if (e->kind == op::address)
        return map_operands(
            e, [](const expr& place) { return map_place_operands(place, without_null_loads); });
    if (!is_place(e)) return map_operands(e, without_null_loads);
    const expr place = map_place_operands(e, without_null_loads);
    return is_at_null(place) ? zero(e->of) : place;
}

void remove_null_accesses(function& code) {
    visit_statements(code.body, [](stmt& s) {
        for (expr& operand : s.operands) operand = without_null_loads(operand);
        if (s.target) s.target = map_place_operands(s.target, without_null_loads);
    });
    erase_statements(
        code.body, [](const stmt& s) { return s.kind == action::assign && is_at_null(s.target); });
}

// Intel's CPU runtime 2026.2 splits a loop's floating-point sum among the lanes of a vector. Such a
// sum is in something that a pass reads and then writes, which may happen in a callee.
bool may_carry_floats(const stmt& loop) {
    const auto has_floats = [](const expr& e) {
        return !is_vector(e->of) &&
               (analysis::involves_floating(e->of, 4) || analysis::involves_floating(e->of, 8));
    };
    analysis::variable_set read;
    return any_statement(loop, [&](const stmt& s) {
        visit_loads(s, [&](const expr& place) { read.insert(variable_of(place)); });
        return (s.callee && std::ranges::any_of(s.operands, has_floats)) ||
               (s.kind != action::declare && s.target && has_floats(s.target) &&
                read.contains(variable_of(s.target)));
    });
}

void keep_sums_in_order(stmt& s) {
    if (s.kind == action::loop && s.vectorizing == loop_vectorizing::allowed && may_carry_floats(s))
        s.vectorizing = loop_vectorizing::only_in_order;
}

} // namespace

void avoid_driver_faults(function& root) {
    const bool casts_back = reaches(root, may_cast_back);
    for (function* code : callees_first(root)) {
        rewrite_nodes(code->body, name_each_dimension);
        remove_null_accesses(*code);
        visit_statements(code->body, keep_sums_in_order);
        set_nulls_in_unions(*code);
        start_pointers_as_null(*code);
        if (!casts_back) continue;
        visit_statements(code->body, [](stmt& s) {
            visit_expressions(s, [](expr& e) { e = hide_float_casts(e); });
        });
    }
}

// Only Intel's CPU runtime defines this macro. It vectorises across work-items whatever the cost,
// and takes a tile's vectors apart to do so, unless a kernel has a type hint. Version 2026.2 also
// loses stores through a tagged pointer: its vectoriser those to private memory, and its other
// passes those to local memory.
void add_attributes(entry& entry, bool declines_vectorizing) {
    const bool untags = reaches(*entry.code, [](const expr& e) {
        return converts(e, is_integer, is_pointer) && e->of->where != space::global;
    });
    if (untags || declines_vectorizing)
        entry.attributes = {"#ifdef cl_intel_vec_len_hint",
                            untags ? "__attribute__((optnone, noinline))"
                                   : "__attribute__((vec_type_hint(float8)))",
                            "#endif"};
    // PoCL 3.1 gives each group its own copy of a local variable only where the kernel itself names
    // it, and LLVM moves that name into a helper that it does not inline. Nor is a specialised
    // value a constant in such a helper.
    entry.inlines_helpers =
        !entry.description.specializations.empty() || reaches(*entry.code, [](const expr& e) {
            return e->named && e->named->kept == storage::group;
        });
}

} // namespace cleat::passes
