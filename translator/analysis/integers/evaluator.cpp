#include "analysis/integers/evaluator.hpp"

namespace cleat::analysis {
namespace {

using namespace ir;
using role = launch_input::role;

bool is_whole_number(type of) { return is_integer(of) || is_bool(of); }
bool is_tracked(type of) { return is_whole_number(of) || is_pointer(of); }

/// Signed arithmetic that overflows is undefined, so it may be taken as exact.
bool can_wrap(type of) { return !of->is_signed || of->size < 4; }

} // namespace

evaluator::evaluator(const kernel_inputs& flat, const points_to& pointers, load_listener on_load)
    : flat_(flat), pointers_(pointers), on_load_(std::move(on_load)) {
    usage uses(flat.item);
    visit_statements(flat.item.body, [&](const stmt& s) {
        for (const expr& operand : s.operands)
            if (has_effects(s) || s.kind == action::call)
                for (const target& each : pointers.of(operand)) changed_.insert(each.object);
        if (!s.target) return;
        for (const target& each : pointers.locate(s.target)) changed_.insert(each.object);
        const variable_node* named = s.target->named.get();
        if (uses.is_register(named) && is_tracked(named->of) &&
            slots_.try_emplace(named, slots_.size()).second)
            slot_types_.push_back(named->of);
    });
    const bool has_calls = contains(flat.item.body, action::call);
    now.variables.resize(slots_.size());
    for (const variable& parameter : flat.item.parameters) {
        if (const auto at = slot(parameter.get()))
            now.variables[*at] = launch_input_at(place_of(parameter));
        if (has_calls && !uses.is_register(parameter.get())) changed_.insert(parameter.get());
    }
}

std::optional<std::size_t> evaluator::slot(const variable_node* named) const {
    const auto found = slots_.find(named);
    return found == slots_.end() ? std::nullopt : std::optional(found->second);
}

symbolic evaluator::value(const expr& e) {
    symbolic found = compute(e);
    if (!is_tracked(e->of)) return nullptr;
    for (const auto& [subscript, within] : now.subscripts)
        if (subscript->weight == e->weight && same(subscript, e)) found = within;
    return found ? found : symbols.unknown(e->of);
}

symbolic evaluator::condition(const expr& e) {
    const symbolic found = value(e);
    return symbols.is_zero(symbols.is_zero(is_whole_number(e->of) ? found : symbols.unknown()));
}

symbolic evaluator::value_if(symbolic condition, const expr& e) {
    now.path.push_back(condition);
    const symbolic found = value(e);
    now.path.pop_back();
    return found;
}

// Addresses wrap, so p[size_t(-1)] is p[-1] on every device, whatever C++ says.
symbolic evaluator::step_from(symbolic start, const expr& count, type element) {
    const symbolic steps = value(count);
    return symbols.add(start, count->of == ulong_type() ? wrap(long_type(), steps) : steps,
                       element->size);
}

symbolic evaluator::position(const expr& place) {
    switch (place->kind) {
    case op::variable: return elsewhere_;
    case op::deref: return value(place->operands[0]);
    case op::member: {
        const symbolic whole = position(place->operands[0]);
        return symbols.add(whole, symbols.constant(place->number));
    }
    case op::element: {
        const symbolic first = position(place->operands[0]);
        return step_from(first, place->operands[1], place->of);
    }
    default: value(place); return elsewhere_;
    }
}

symbolic evaluator::compute(const expr& e) {
    if (is_place(e)) return load(e);
    const std::vector<expr>& operands = e->operands;
    switch (e->kind) {
    case op::integer:
        if (is_pointer(e->of)) return elsewhere_;
        return is_integer(e->of) ? wrap(e->of, symbols.constant(e->number))
                                 : symbols.constant(e->number);
    case op::address: return position(operands[0]);
    case op::advance: {
        const symbolic start = value(operands[0]);
        return step_from(start, operands[1], e->of->element);
    }
    case op::distance: {
        const symbolic last = value(operands[0]);
        const symbolic bytes = symbols.subtract(last, value(operands[1]));
        const std::int64_t size = operands[0]->of->element->size;
        return size > 0 && in_one_array(operands[0], operands[1])
                   ? symbols.divide_exactly(bytes, size)
                   : nullptr;
    }
    case op::convert:
    case op::reinterpret: return convert(e);
    case op::builtin: return builtin(e);
    default: break;
    }
    const bool is_decided = !operands.empty() && is_bool(operands[0]->of);
    if (is_decided && e->kind == op::logical_not) return symbols.is_zero(value(operands[0]));
    if (is_decided && e->kind == op::select) {
        const symbolic test = condition(operands[0]);
        const symbolic if_true = value_if(test, operands[1]);
        const symbolic if_false = value_if(symbols.is_zero(test), operands[2]);
        return is_tracked(e->of) ? choose(e->of, test, if_true, if_false) : nullptr;
    }
    if (is_decided && (e->kind == op::logical_and || e->kind == op::logical_or)) {
        const symbolic first = condition(operands[0]);
        now.path.push_back(e->kind == op::logical_and ? first : symbols.is_zero(first));
        const symbolic second = condition(operands[1]);
        now.path.pop_back();
        return e->kind == op::logical_and ? symbols.both(first, second)
                                          : symbols.one_of(first, second);
    }
    if (is_comparison(e->kind)) return compare(e);
    if (e->kind >= op::negate && e->kind <= op::bit_xor && e->kind != op::logical_not &&
        is_integer(e->of))
        return arithmetic(e);
    for (const expr& operand : operands) value(operand);
    return nullptr;
}

symbolic evaluator::load(const expr& place) {
    if (const auto at = slot(place->named.get())) return now.variables[*at];
    const symbolic where = position(place);
    const variable_node* named = variable_of(place);
    if (root_of(place)->kind == op::deref) on_load_(place, where);
    if (!named || !is_tracked(place->of) || changed_.contains(named)) return nullptr;
    return named->kept == storage::constant ? table_entry(place) : launch_input_at(place);
}

symbolic evaluator::launch_input_at(const expr& place) {
    const variable_node* named = variable_of(place);
    const launch_input* input = flat_.meaning(named);
    const auto offset = offset_in_root(place);
    if (!input || !offset || *offset < 0 || *offset + place->of->size > named->of->size)
        return nullptr;
    if (input->what == role::value) {
        if (!is_whole_number(place->of)) return nullptr;
        return symbols.input(
            {.op = "value",
             .parameter = flat_.kernel.description.parameters[input->parameter].name,
             .type = describe(place->of),
             .integer = *offset});
    }
    if (place->kind != op::variable) return nullptr;
    if (input->what == role::data) return symbols.constant(0);
    if (input->what == role::global_index)
        return symbols.input({.op = "index", .integer = input->axis});
    return symbols.input({.op = input->what == role::extent ? "extent" : "stride",
                          .parameter = flat_.kernel.description.parameters[input->parameter].name,
                          .integer = input->axis});
}

/// A stencil may keep its offsets in a table.
symbolic evaluator::table_entry(const expr& place) {
    const variable_node& table = *variable_of(place);
    const auto parts = leaves(table.of, 256);
    if (!is_integer(place->of) || !parts ||
        !std::ranges::all_of(*parts, [&](const field& part) { return part.of == place->of; }))
        return nullptr;
    std::int64_t least = 0;
    std::int64_t most = 0;
    for (const auto& [offset, scalar] : table.contents) {
        if (scalar->kind != op::integer || scalar->of != place->of ||
            (scalar->number < 0 && !place->of->is_signed))
            return nullptr;
        least = std::min(least, scalar->number);
        most = std::max(most, scalar->number);
    }
    return symbols.unknown_between(least, most);
}

symbolic evaluator::wrap(type to, symbolic value) {
    const symbolic bits = unwrap(to, value);
    if (const auto known = as_constant(bits);
        known && (to->size < 8 || to->is_signed || *known >= 0))
        return symbols.constant(integer(to, *known)->number);
    return symbols.apply(symbol::convert, {bits}, to);
}

// Looking through a conversion keeps `i + size_t(-1)` small. It would lose a limit on the result.
symbolic evaluator::unwrap(type of, symbolic value) {
    const atom_meaning* wrapped = symbols.made_by(value, symbol::convert);
    if (!wrapped || wrapped->of->size < of->size ||
        path_facts(symbols, now.path).limits(*atoms_in(value).begin()))
        return value;
    return wrapped->operands[0];
}

symbolic evaluator::choose(type of, symbolic condition, symbolic if_true, symbolic if_false) {
    const auto is_elsewhere = [&](symbolic pointer) {
        return is_pointer(of) && pointer->contains(elsewhere_->begin()->first);
    };
    if (is_elsewhere(if_true)) return if_false;
    if (is_elsewhere(if_false)) return if_true;
    // This is what is left of an && or || whose second operand needed statements.
    if (is_bool(of) && as_constant(if_true) && !as_constant(if_false))
        return choose(of, symbols.is_zero(condition), if_false, if_true);
    if (is_bool(of) && as_constant(if_false) == 0) return symbols.both(condition, if_true);
    if (is_bool(of) && as_constant(if_false) == 1)
        return symbols.one_of(symbols.is_zero(condition), if_true);
    return symbols.choose(condition, if_true, if_false);
}

symbolic evaluator::convert(const expr& e) {
    const type to = e->of;
    const type from = e->operands[0]->of;
    if (is_bool(to) && e->kind == op::convert) return condition(e->operands[0]);
    const symbolic given = value(e->operands[0]);
    if (is_pointer(to) && is_pointer(from)) return given;
    if (!is_integer(to) || !is_whole_number(from)) return nullptr;
    const bool keeps_value =
        is_bool(from) || (to->size > from->size && (to->is_signed || !from->is_signed));
    return keeps_value ? given : wrap(to, given);
}

bool evaluator::in_one_array(const expr& first, const expr& second) const {
    const targets one = pointers_.of(first);
    const targets other = pointers_.of(second);
    return one.size() == 1 && other.size() == 1 && one[0].object == other[0].object &&
           pointers_.parameter_for(one[0].object);
}

symbolic evaluator::compare(const expr& e) {
    const symbolic left = value(e->operands[0]);
    const symbolic right = value(e->operands[1]);
    if (!left || !right ||
        (is_pointer(e->operands[0]->of) && !in_one_array(e->operands[0], e->operands[1])))
        return nullptr;
    const bool is_reversed = e->kind == op::less_equal || e->kind == op::greater;
    const symbolic gap =
        is_reversed ? symbols.subtract(right, left) : symbols.subtract(left, right);
    const symbolic holds = e->kind == op::equal || e->kind == op::not_equal
                               ? symbols.is_zero(gap)
                               : symbols.is_not_negative(gap);
    const bool is_negated =
        e->kind == op::not_equal || e->kind == op::less || e->kind == op::greater;
    return is_negated ? symbols.is_zero(holds) : holds;
}

symbolic evaluator::arithmetic(const expr& e) {
    const type of = e->of;
    const symbolic left = value(e->operands[0]);
    const symbolic right = is_binary(e->kind) ? value(e->operands[1]) : symbols.constant(0);
    if (!left || !right) return nullptr;
    const auto bits = [&](symbolic x) { return can_wrap(of) ? unwrap(of, x) : x; };
    symbolic exact = nullptr;
    switch (e->kind) {
    case op::negate: exact = symbols.subtract(right, bits(left)); break;
    case op::bit_not: exact = symbols.subtract(symbols.constant(-1), bits(left)); break;
    case op::add: exact = rejoin_division(symbols.add(bits(left), bits(right))); break;
    case op::subtract: exact = symbols.subtract(bits(left), bits(right)); break;
    case op::multiply: exact = symbols.multiply(bits(left), bits(right)); break;
    case op::shift_left:
    case op::shift_right: {
        // A device takes a count modulo the width, so only a count known to be less will do.
        const auto count = as_constant(right);
        if (!count || *count < 0 || *count >= std::min<std::int64_t>(8 * of->size, 63))
            return nullptr;
        if (e->kind == op::shift_right) return symbols.apply(symbol::shift_right, {left, right});
        return wrap(
            of, symbols.multiply(unwrap(of, left), symbols.constant(std::int64_t{1} << *count)));
    }
    case op::divide: return symbols.apply(symbol::divide, {left, right});
    case op::remainder: return symbols.apply(symbol::remainder, {left, right});
    case op::bit_and: return symbols.apply(symbol::bit_and, {left, right});
    case op::bit_or: return symbols.apply(symbol::bit_or, {left, right});
    default: return symbols.apply(symbol::bit_xor, {left, right});
    }
    return can_wrap(of) ? wrap(of, exact) : exact;
}

/// Turns (i / w) * w + i % w back into i, also where the two parts were kept in narrower types.
symbolic evaluator::rejoin_division(symbolic sum) {
    const auto inside = [&](symbolic part) {
        const atom_meaning* narrowed = symbols.made_by(part, symbol::convert);
        return narrowed ? narrowed->operands[0] : part;
    };
    const auto survives = [&](symbolic part) {
        if (inside(part) == part) return symbols.constant(1);
        const std::int64_t size = symbols.made_by(part, symbol::convert)->of->size;
        const symbolic most = symbols.constant(INT64_MAX >> (64 - 8 * size));
        return symbols.both(symbols.is_not_negative(inside(part)),
                            symbols.is_not_negative(symbols.subtract(most, inside(part))));
    };
    const std::set<atom> parts = atoms_in(sum);
    for (const atom first : parts) {
        const symbolic remainder = symbols.of(first);
        const atom_meaning* division = symbols.made_by(inside(remainder), symbol::remainder);
        if (!division) continue;
        for (const atom second : parts) {
            const symbolic quotient = symbols.of(second);
            const atom_meaning* other = symbols.made_by(inside(quotient), symbol::divide);
            if (!other || other->operands != division->operands) continue;
            const auto [factor, rest] = symbols.factor_out(sum, first);
            const symbolic equal = symbols.subtract(
                division->operands[0], symbols.multiply(quotient, division->operands[1]));
            const symbolic joined = symbols.add(rest, symbols.multiply(factor, equal));
            if (atoms_in(joined).contains(second)) continue;
            const symbolic holds = survives(remainder);
            return symbols.choose(symbols.both(holds, survives(quotient)), joined, sum);
        }
    }
    return sum;
}

symbolic evaluator::builtin(const expr& e) {
    std::vector<symbolic> arguments;
    arguments.reserve(e->operands.size());
    for (const expr& operand : e->operands) arguments.push_back(value(operand));
    if (!is_integer(e->of) ||
        !std::ranges::all_of(e->operands, [](const expr& each) { return is_integer(each->of); }))
        return nullptr;
    if (e->called == fn::min || e->called == fn::max)
        return symbols.apply(e->called == fn::min ? symbol::min : symbol::max,
                             std::move(arguments));
    if (e->called == fn::clamp)
        return symbols.apply(
            symbol::min, {symbols.apply(symbol::max, {arguments[0], arguments[1]}), arguments[2]});
    if (e->called != fn::abs) return nullptr;
    return symbols.apply(symbol::max,
                         {arguments[0], symbols.subtract(symbols.constant(0), arguments[0])});
}

} // namespace cleat::analysis
