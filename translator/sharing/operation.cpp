#include "sharing/operation.hpp"

#include "ir/layout.hpp"

#include <map>

namespace cleat::sharing {
namespace {

using namespace ir;

expr value_in(const expr& partial) { return member(partial, partial->of->fields[0]); }
expr flag_in(const expr& partial) { return member(partial, partial->of->fields[1]); }
expr is_set(const expr& partial) { return convert(bool_type(), flag_in(partial)); }

type word_for(type of) { return integer_type(of->size, false); }

builtin_id device_atomic(atomic_op update, type of) {
    if (is_floating(of) && update == atomic_op::add)
        return of->size == 4 ? fn::add_float : fn::add_double;
    const auto found = std::ranges::find_if(builtin_table, [&](const builtin_function& each) {
        return each.update == update && !each.is_exclusive &&
               each.extension.empty() == (of->size < 8);
    });
    return is_integer(of) && found != builtin_table.end() ? &*found : nullptr;
}

} // namespace

type partial_type(const operation& by) {
    if (!by.own) return by.of;
    static std::map<type, type> made;
    type& known = made[by.of];
    if (known) return known;
    type_node* record = new_record("partial");
    append_field(*record, "value", by.of);
    append_field(*record, "is_set", int_type());
    return known = record;
}

void expand_real_extremes(function& code) {
    expand_statements(code.body, [&](stmt& s, block& out) {
        if (!s.called || s.called->update < atomic_op::least || s.called->is_exclusive)
            return out.push_back(std::move(s));
        const expr value = place_of(new_temporary(s.operands[1]->of, "operand"));
        const expr old = place_of(new_temporary(value->of, "old"));
        out.push_back(assign(s.where, value, s.operands[1]));
        append(out, update_writer{code, {}, s.where}.until_undisturbed(
                        deref(s.operands[0]), old, {}, combined(s.called->update, old, value)));
        if (s.target) out.push_back(assign(s.where, s.target, old));
    });
}

block update_writer::plainly(const operation& by, const expr& place, const expr& value) const {
    if (!by.own) return {assign(where, place, combined(by.kind, place, value))};
    std::vector<expr> arguments = inputs;
    arguments.push_back(address(place));
    arguments.push_back(value);
    return {call(where, nullptr, by.own, std::move(arguments))};
}

block update_writer::until_undisturbed(const expr& place, const expr& old, block attempt,
                                       const expr& result) const {
    const type word = word_for(place->of);
    const expr bits = place_of(new_temporary(pointer_to(word), "element"));
    const expr expected = place_of(new_temporary(word, "expected"));
    const expr found = place_of(new_temporary(word, "found"));
    const auto as = [](type of, const expr& e) {
        if (is_aggregate(of) || is_aggregate(e->of)) return member(e, 0, of);
        return is_bool(of) || is_bool(e->of) ? convert(of, e) : reinterpret(of, e);
    };
    const int label = code.new_label();
    attempt.insert(attempt.begin(), assign(where, old, as(old->of, expected)));
    append(attempt, {effect(where, found, device_atomic(atomic_op::cmpxchg, word),
                            {bits, expected, as(word, result)}),
                     exit_if(where, binary(op::equal, found, expected), label),
                     assign(where, expected, found)});
    block made{assign(where, bits, convert(bits->of, address(place))),
               effect(where, expected, device_atomic(atomic_op::add, word), {bits, zero(word)}),
               loop(where, label, std::move(attempt))};
    made.back().is_lock_free = true;
    return made;
}

block update_writer::atomically(const operation& by, const expr& place, const expr& value) const {
    if (const builtin_id native = by.own ? nullptr : device_atomic(by.kind, by.of))
        return {effect(where, nullptr, native, {address(place), value})};
    const expr operand = place_of(new_temporary(by.of, "operand"));
    const expr updated = place_of(new_temporary(by.of, "updated"));
    block made{assign(where, operand, value)};
    append(made, until_undisturbed(place, updated, plainly(by, updated, operand), updated));
    return made;
}

block update_writer::clear(const operation& by, const expr& partial) const {
    return {assign(where, partial, by.own ? zero(partial->of) : identity_of(by.kind, by.of))};
}

block update_writer::add(const operation& by, const expr& partial, const expr& value) const {
    if (!by.own) return plainly(by, partial, value);
    return {branch(where, is_set(partial), plainly(by, value_in(partial), value),
                   {assign(where, value_in(partial), value),
                    assign(where, flag_in(partial), integer(int_type(), 1))})};
}

block update_writer::merge(const operation& by, const expr& into, const expr& from) const {
    if (!by.own) return plainly(by, into, from);
    return {branch(where, is_set(from), add(by, into, value_in(from)))};
}

stmt update_writer::deliver(const operation& by, const expr& place, const expr& partial,
                            bool is_atomic) const {
    if (by.own) return branch(where, is_set(partial), plainly(by, place, value_in(partial)));
    const type word = word_for(by.of);
    return branch(where,
                  binary(op::not_equal, reinterpret(word, partial),
                         reinterpret(word, identity_of(by.kind, by.of))),
                  is_atomic ? atomically(by, place, partial) : plainly(by, place, partial));
}

} // namespace cleat::sharing
