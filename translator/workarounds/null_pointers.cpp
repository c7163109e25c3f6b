#include "workarounds/null_pointers.hpp"

#include "analysis/scopes.hpp"
#include "analysis/usage.hpp"

#include <span>

namespace cleat::passes {
namespace {

using namespace ir;

enum class which { all, missed_by_zeroing, private_and_local };

/// Appends the stores of null to some of the pointers in `place`.
void store_nulls(function& code, const location& where, const expr& place, which wanted,
                 block& out) {
    const type of = place->of;
    if (is_pointer(of)) {
        const bool is_short = of->where == space::private_memory || of->where == space::local;
        if (wanted == which::all || (wanted == which::private_and_local && is_short))
            out.push_back(assign(where, place, zero(of)));
    } else if (is_array(of) && holds_pointers(of)) {
        const variable index = new_temporary(int_type(), "k");
        block body;
        store_nulls(code, where, element(place, place_of(index)), wanted, body);
        if (!body.empty())
            append(out, counted_loop(code, where, index, integer(int_type(), of->count),
                                     std::move(body)));
    } else if (is_record(of) && holds_pointers(of)) {
        if (of->is_union && wanted == which::missed_by_zeroing) wanted = which::private_and_local;
        for (const field& part : of->fields)
            store_nulls(code, where, member(place, part), wanted, out);
    }
}

bool holds_local_pointers(type of) {
    if (is_pointer(of)) return of->where == space::local;
    return is_array(of) ? holds_local_pointers(of->element)
                        : std::ranges::any_of(of->fields, holds_local_pointers, &field::of);
}

/// Whether the assignments with which a variable starts give this part of it a value.
bool is_set_at_once(const analysis::home& home, const stmt& store) {
    for (const stmt& s : std::span(*home.block).subspan(home.first)) {
        if (s.kind != action::assign) break;
        if (store.target && s.target->kind != op::variable && same(s.target, store.target))
            return true;
    }
    return false;
}

bool needs_start(const analysis::home& home) {
    // Anything larger stays in memory.
    constexpr std::int64_t most_bytes = 512;
    const variable& named = home.named;
    const stmt& first = (*home.block)[home.first];
    // Clang's back end for NVIDIA aborts on a local null in a struct's constant initialiser. A
    // store before it makes that an assignment.
    if (first.target && first.target->named == named)
        return first.kind == action::assign && holds_local_pointers(named->of) &&
               (first.operands[0]->kind == op::zero || first.operands[0]->kind == op::compose);
    if (!holds_pointers(named->of) || named->of->size > most_bytes) return false;
    if (is_aggregate(named->of)) return true;
    const auto sets_in_loop = [&](const stmt& s) {
        return s.kind == action::loop && analysis::assigned_in(s).contains(named.get());
    };
    return any_statement(*home.block, sets_in_loop);
}

} // namespace

void set_nulls_in_unions(function& code) {
    block start;
    std::unordered_map<type, expr> zeroed;
    rewrite_nodes(code.body, [&](const expr& e) {
        if (e->kind != op::zero || !holds_pointers(e->of)) return e;
        const auto [known, is_new] = zeroed.try_emplace(e->of, e);
        if (!is_new) return known->second;
        const expr model = place_of(new_temporary(e->of, "zeroed"));
        block stores;
        store_nulls(code, code.where, model, which::missed_by_zeroing, stores);
        if (stores.empty()) return e;
        start.push_back(assign(code.where, model, e));
        append(start, std::move(stores));
        return known->second = model;
    });
    code.body.insert(code.body.begin(), start.begin(), start.end());
}

void start_pointers_as_null(function& code) {
    std::unordered_map<const stmt*, block> before;
    for (const analysis::home& home : analysis::find_homes(code)) {
        const stmt& first = (*home.block)[home.first];
        if (!needs_start(home)) continue;
        block stores;
        store_nulls(code, first.where, place_of(home.named), which::all, stores);
        std::erase_if(stores, [&](const stmt& store) { return is_set_at_once(home, store); });
        append(before[&first], std::move(stores));
    }
    if (before.empty()) return;
    expand_statements(code.body, [&](stmt& s, block& out) {
        if (auto stores = before.extract(&s)) append(out, std::move(stores.mapped()));
        out.push_back(std::move(s));
    });
}

} // namespace cleat::passes
