#include "legalize/address_spaces.hpp"

#include "analysis/usage.hpp"
#include "ir/scratch.hpp"
#include "legalize/pointer_fields.hpp"
#include "simplify/inline_calls.hpp"
#include "simplify/simplify.hpp"

#include <bit>

namespace cleat::passes {
namespace {

using namespace ir;
using analysis::space_set;

expr tag_bits(space where) { return integer(ulong_type(), static_cast<std::int64_t>(where) << 61); }

expr untag(const expr& bits, type pointer) {
    return convert(pointer, binary(op::bit_xor, bits, tag_bits(pointer->where)));
}

// The pointer analysis cannot tell: it misses a null that is made from zero bytes or an integer.
bool is_never_null(const expr& pointer) {
    if (pointer->kind == op::address) return variable_of(pointer->operands[0]) != nullptr;
    if (pointer->kind == op::advance) return is_never_null(pointer->operands[0]);
    return pointer->named && pointer->named->is_reference;
}

// For reaching a pointer as an integer, which the drivers' aliasing rules forbid otherwise.
type pointer_bits_type() {
    static const type made = [] {
        type_node* record = new_record("pointer_bits");
        record->size = record->alignment = 8;
        record->fields = {{"bits", ulong_type(), 0}};
        record->may_alias = true;
        return record;
    }();
    return made;
}

// Runs `in(space)` for the space that the tag names.
template <class Make>
block for_each_space(const location& where, const expr& bits, space_set set, const Make& in) {
    const auto first = static_cast<space>(std::countr_zero(set));
    const space_set rest = set & ~analysis::only(first);
    if (rest == 0) return in(first);
    const expr is_first = binary(op::equal, builtin(fn::space_of, uint_type(), {bits}),
                                 static_cast<std::int64_t>(first));
    return {branch(where, is_first, in(first), for_each_space(where, bits, rest, in))};
}

// No other work-item can see private memory, and OpenCL has no atomics for it.
block private_atomic(const stmt& s) {
    const expr object = deref(s.operands[0]);
    const expr old = place_of(new_temporary(object->of, "old"));
    const expr updated = s.called->update == atomic_op::cmpxchg
                             ? select(binary(op::equal, old, s.operands[1]), s.operands[2], old)
                             : atomic_result(s.called->update, old, s.operands[1]);
    block made{assign(s.where, old, object), assign(s.where, object, updated)};
    if (s.target) made.push_back(assign(s.where, s.target, old));
    return made;
}

class space_assigner {
public:
    space_assigner(function& root, const analysis::array_parameters& arrays,
                   record_versions& versions, function_pool& pool)
        : facts_(root, arrays), fields_(root, facts_), versions_(versions), pool_(pool) {}

    void run(function& root) {
        for (function* code : callees_first(root)) {
            analysis::usage uses(*code);
            uses_ = &uses;
            const type result = held_as(code->result, facts_.result_of(*code));
            expand_statements(code->body, [&](stmt& s, block& out) {
                convert_statement(std::move(s), result, out);
            });
            for (variable& parameter : code->parameters) parameter = renamed(parameter);
            code->result = result;
        }
    }

private:
    space_set spaces(const expr& pointer) const { return facts_.spaces(facts_.of(pointer)); }

    // A type as it lies in memory.
    type stored(type of) {
        if (is_pointer(of)) return ulong_type();
        if (!holds_pointers(of)) return of;
        if (is_array(of)) return array_of(stored(of->element), of->count);
        if (const auto known = stored_.find(of); known != stored_.end()) return known->second;
        std::vector<type> parts;
        parts.reserve(of->fields.size());
        for (const field& part : of->fields)
            parts.push_back(is_pointer(part.of)
                                ? pointer_in(part.of, fields_.space_of({of, part.offset}))
                                : stored(part.of));
        type& version = versions_[{of, parts}];
        if (!version) {
            type_node* made = new_record("");
            *made = *of;
            for (std::size_t k = 0; k < parts.size(); ++k) made->fields[k].of = parts[k];
            version = made;
        }
        return stored_[of] = version;
    }

    type pointer_in(type pointer, std::optional<space> where) {
        return where ? pointer_to(stored(pointer->element), *where) : ulong_type();
    }

    type held_as(type of, const analysis::targets& set) {
        return is_pointer(of) ? pointer_in(of, single_space(facts_.spaces(set))) : stored(of);
    }

    const variable& renamed(const variable& old) {
        variable& made = renamed_[old];
        if (made) return made;
        const bool is_plain_pointer = is_pointer(old->of) && uses_->is_register(old.get());
        const type of =
            is_plain_pointer ? held_as(old->of, facts_.of(place_of(old))) : stored(old->of);
        if (of == old->of) return made = old;
        made = new_variable(old->name, of);
        *made = *old;
        made->of = of;
        return made;
    }

    type type_of_place(const expr& place) {
        const auto named = is_pointer(place->of) ? field_named_by(place) : std::nullopt;
        return named ? pointer_in(place->of, fields_.space_of(*named)) : stored(place->of);
    }

    bool is_mixed(const expr& place) const {
        return root_of(place)->kind == op::deref &&
               !single_space(spaces(root_of(place)->operands[0]));
    }

    // Needs a place that is not mixed.
    expr convert_place(const expr& place) {
        switch (place->kind) {
        case op::variable: return place_of(renamed(place->named));
        case op::deref: {
            const expr& pointer = place->operands[0];
            return deref(coerce(pointer, held_as(pointer->of, facts_.of(pointer)), false));
        }
        case op::member:
            return member(convert_place(place->operands[0]), place->number, type_of_place(place));
        case op::element:
            return element(convert_place(place->operands[0]), value(place->operands[1]));
        default: return value(place);
        }
    }

    static expr plus_elements(const expr& bits, const expr& count, type element) {
        return binary(op::add, bits,
                      binary(op::multiply, convert(ulong_type(), count), element->size));
    }

    expr tagged_address(const expr& place) {
        if (place->kind == op::deref) return coerce(place->operands[0], ulong_type());
        const expr outer = tagged_address(place->operands[0]);
        return place->kind == op::member
                   ? binary(op::add, outer, place->number)
                   : plus_elements(outer, value(place->operands[1]), place->of);
    }

    // A function that loads or stores through a tagged pointer.
    function* accessor(const expr& place, bool stores) {
        const type of = type_of_place(place);
        space_set set = spaces(root_of(place)->operands[0]);
        if (stores) set &= ~analysis::only(space::constant);
        const expr bits = place_of(new_variable("pointer", ulong_type()));
        const expr stored_value = place_of(new_variable("value", of));
        function made{.name = (stores ? "store_" : "load_") + describe(of),
                      .parameters = {bits->named},
                      .result = stores ? void_type() : of};
        if (stores) made.parameters.push_back(stored_value->named);
        // A pointer to a pointer cannot be written in the result, so that goes as an integer.
        const type in_memory = is_pointer(of) ? ulong_type() : of;
        made.body = for_each_space(nullptr, bits, set, [&](space where) -> block {
            const type holder = is_pointer(of) ? pointer_bits_type() : of;
            const expr object = member(deref(untag(bits, pointer_to(holder, where))), 0, in_memory);
            return {stores ? assign(nullptr, object, convert(in_memory, stored_value))
                           : leave(nullptr, convert(of, object))};
        });
        return pool_.add(std::move(made));
    }

    expr coerce(const expr& e, type wanted, bool may_be_null = true) {
        expr converted = value(e);
        if (converted->of == wanted || !is_pointer(e->of)) return converted;
        // Two spaces can meet only where the pointer is null.
        if (is_number(converted, 0) || (is_pointer(wanted) && is_pointer(converted->of)))
            return zero(wanted);
        const space where = is_pointer(wanted) ? wanted->where : converted->of->where;
        expr result = is_pointer(wanted)
                          ? untag(converted, wanted)
                          : binary(op::bit_xor, convert(wanted, converted), tag_bits(where));
        if (where == space::global || !may_be_null || is_never_null(e)) return result;
        return select(convert(bool_type(), converted), result, zero(wanted));
    }

    // In a single space if it reaches only one, though it be made from an integer.
    expr in_own_form(const expr& e) {
        return is_pointer(e->of) ? coerce(e, held_as(e->of, facts_.of(e))) : value(e);
    }

    // The form that two pointers can be compared or subtracted in.
    type common_form(const expr& a, const expr& b) {
        return pointer_in(a->of, single_space(spaces(a) | spaces(b)));
    }

    expr pointer_value(const expr& e) {
        if (e->kind == op::integer) return integer(ulong_type(), e->number);
        if (e->kind == op::select) {
            const type of = held_as(e->of, facts_.of(e));
            return select(value(e->operands[0]), coerce(e->operands[1], of),
                          coerce(e->operands[2], of));
        }
        const expr& first = e->operands[0];
        if (e->called == fn::in_scratch)
            return convert(pointer_in(e->of, space::global),
                           coerce(first, pointer_to(byte_type(), space::global)));
        if (e->kind == op::address) {
            if (is_mixed(first)) return tagged_address(first);
            const space where =
                single_space(facts_.spaces(facts_.locate(first))).value_or(space::global);
            return address(member(convert_place(first), 0, stored(first->of)), where);
        }
        if (!is_pointer(first->of)) return convert(ulong_type(), value(first));
        const expr start = in_own_form(first);
        if (e->kind == op::convert)
            return is_pointer(start->of) ? convert(pointer_in(e->of, start->of->where), start)
                                         : start;
        const expr count = value(e->operands[1]);
        // Drivers take a step from the null pointer as undefined, and the vectoriser counts from
        // it.
        if (is_pointer(start->of) && !is_number(start, 0)) return pointer_add(start, count);
        return plus_elements(convert(ulong_type(), start), count, e->of->element);
    }

    expr value(const expr& e) {
        if (is_place(e)) {
            if (!is_mixed(e)) return convert_place(e);
            return make({.kind = op::call,
                         .of = type_of_place(e),
                         .operands = {tagged_address(e)},
                         .callee = accessor(e, false)});
        }
        if (is_pointer(e->of)) return pointer_value(e);
        if (e->kind == op::zero) return zero(stored(e->of));
        if (e->operands.empty() || !is_pointer(e->operands[0]->of) || e->kind == op::builtin)
            return map_operands(e, [&](const expr& operand) { return in_own_form(operand); });

        if (e->kind == op::convert) return convert(e->of, coerce(e->operands[0], ulong_type()));
        const type form = common_form(e->operands[0], e->operands[1]);
        const expr left = coerce(e->operands[0], form);
        const expr right = coerce(e->operands[1], form);
        if (e->kind != op::distance) return binary(e->kind, left, right);
        if (is_pointer(form)) return pointer_difference(left, right);
        return binary(op::divide, convert(long_type(), binary(op::subtract, left, right)),
                      e->operands[0]->of->element->size);
    }

    void convert_atomic(stmt s, block& out) {
        const expr pointer = s.operands[0];
        const space_set set = std::max(spaces(pointer) & ~analysis::only(space::constant),
                                       analysis::only(space::global));
        for (std::size_t k = 1; k < s.operands.size(); ++k) s.operands[k] = value(s.operands[k]);
        const bool is_tagged = !single_space(spaces(pointer));
        const expr bits = coerce(pointer, ulong_type(), false);
        append(out, for_each_space(s.where, bits, set, [&](space where) {
                   const type form = pointer_in(pointer->of, where);
                   s.operands[0] = is_tagged ? untag(bits, form) : coerce(pointer, form, false);
                   return where == space::private_memory ? private_atomic(s) : block{s};
               }));
    }

    void convert_statement(stmt s, type result, block& out) {
        if (s.kind == action::assign && is_mixed(s.target))
            return out.push_back(
                call(s.where, nullptr, accessor(s.target, true),
                     {tagged_address(s.target), coerce(s.operands[0], type_of_place(s.target))}));
        const expr old_target = s.target;
        if (s.target) s.target = convert_place(s.target);
        if (s.kind == action::atomic) return convert_atomic(std::move(s), out);

        for (std::size_t k = 0; k < s.operands.size(); ++k) {
            expr& operand = s.operands[k];
            if (s.kind == action::assign)
                operand = coerce(operand, s.target->of);
            else if (s.kind == action::leave)
                operand = coerce(operand, result);
            else if (s.callee)
                operand = coerce(operand, s.callee->parameters[k]->of);
            else
                operand = in_own_form(operand);
        }
        if (!s.callee || !s.target || s.target->of == s.callee->result)
            return out.push_back(std::move(s));
        // The result has one space, and its variable several.
        const expr returned = place_of(new_temporary(s.callee->result, "result"));
        const variable stand_in = std::exchange(renamed_[old_target->named], returned->named);
        const expr converted = coerce(old_target, s.target->of);
        renamed_[old_target->named] = stand_in;
        out.push_back(call(s.where, returned, s.callee, std::move(s.operands)));
        out.push_back(assign(s.where, s.target, converted));
    }

    const analysis::points_to facts_;
    const pointer_fields fields_;
    record_versions& versions_;
    function_pool& pool_;
    analysis::usage* uses_ = nullptr;
    std::unordered_map<type, type> stored_;
    std::unordered_map<variable, variable> renamed_;
};

bool handles_tagged_pointer(const function& code, const analysis::points_to& facts,
                            const pointer_fields& fields) {
    return any_node(code.body, [&](const expr& e) {
        if (!is_pointer(e->of)) return false;
        const auto named = field_named_by(e);
        return !single_space(facts.spaces(facts.of(e))) || e->kind == op::deref ||
               (named && !fields.space_of(*named));
    });
}

} // namespace

void inline_mixed_pointers(function& root, const analysis::array_parameters& arrays) {
    constexpr int most_rounds = 4;
    // Pointers on the heap are tagged whatever is inlined, so there it would only add code.
    const bool has_heap = std::ranges::any_of(callees_first(root), [](const function* code) {
        return any_node(code->body, is_heap_operation);
    });
    const int heaviest = has_heap ? 60 : 600;
    for (int round = 0; round < most_rounds; ++round) {
        const analysis::points_to facts(root, arrays);
        const pointer_fields fields(root, facts);
        const std::vector<function*> functions = callees_first(root);
        std::unordered_set<const function*> mixed;
        for (const function* code : functions)
            if (weight_of(code->body) <= heaviest && handles_tagged_pointer(*code, facts, fields))
                mixed.insert(code);
        bool changed = false;
        for (function* code : functions) {
            // The entry calls its item twice, and inlining that would separate nothing.
            if (code == &root || !inline_calls(*code, [&](const function& callee) {
                    return mixed.contains(&callee);
                }))
                continue;
            simplify(*code);
            if (weight_of(code->body) > heaviest) mixed.erase(code);
            changed = true;
        }
        if (!changed) return;
    }
}

void assign_address_spaces(function& root, const analysis::array_parameters& arrays,
                           record_versions& versions, function_pool& pool) {
    space_assigner(root, arrays, versions, pool).run(root);
}

} // namespace cleat::passes
