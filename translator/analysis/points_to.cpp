#include "analysis/points_to.hpp"

namespace cleat::analysis {
namespace {

using namespace ir;

bool add(targets& to, const target& more) {
    // A choice between two fields of a struct of arrays must not take in its other arrays.
    constexpr std::size_t most_apart = 256;
    if (more.object && more.object->is_rebuilt && to.size() < most_apart) {
        const bool is_new = std::ranges::none_of(to, [&](const target& known) {
            return known.object == more.object && known.at == more.at;
        });
        if (is_new) to.push_back(more);
        return is_new;
    }
    for (target& known : to) {
        if (known.object != more.object || known.code != more.code) continue;
        const offsets joined = known.at.join(more.at);
        return std::exchange(known.at, joined) != joined;
    }
    to.push_back(more);
    return true;
}

bool add(targets& to, const targets& more) {
    bool grew = false;
    for (const target& each : more) grew = add(to, each) || grew;
    return grew;
}

targets moved(targets set, const offsets& by) {
    for (target& each : set)
        if (each.object) each.at = each.at + by;
    return set;
}

/// The bounds of the outermost array in `whole` that holds all those offsets.
std::optional<offsets> array_around(type whole, std::int64_t start, const offsets& at) {
    if (at.low < start || at.high >= start + whole->size) return std::nullopt;
    if (is_array(whole)) return offsets{0, 1, start, start + whole->size - 1};
    for (const field& part : whole->fields)
        if (const auto found = array_around(part.of, start + part.offset, at)) return found;
    return std::nullopt;
}

/// A pointer that walks an array in a struct of arrays stays within that, unless it is to bytes.
targets advanced(targets set, type element) {
    for (target& each : set) {
        if (!each.object) continue;
        const auto array = each.object->is_rebuilt && element->size > 1
                               ? array_around(each.object->of, 0, each.at)
                               : std::nullopt;
        each.at = each.at + offsets::multiples_of(element->size);
        if (array) each.at = each.at.within(array->low, array->high);
    }
    return set;
}

// By C++'s aliasing rules, only these can carry a pointer or its bytes.
bool can_carry(type of) {
    return is_pointer(of) || is_aggregate(of) ||
           (is_integer(of) && (of->size == 1 || of->size == 8));
}

} // namespace

points_to::points_to(function& root, const array_parameters& arrays, tracing traced)
    : tracing_(traced),
      tracer_(traced == tracing::nothing ? nullptr : new_variable("traced", void_type())) {
    for (const variable& parameter : root.parameters) {
        const auto found = arrays.find(parameter.get());
        if (found == arrays.end()) continue;
        const variable& object =
            array_objects_.emplace_back(new_variable(parameter->name, void_type()));
        arrays_[object.get()] = {parameter.get(), found->second};
        memory_[parameter.get()] = {{{}, 8, {{.object = object.get()}}}};
    }
    if (traced == tracing::host_data) {
        const contents anywhere{{offsets::multiples_of(1), 1, {{.object = tracer_.get()}}}};
        memory_[tracer_.get()] = anywhere;
        for (const variable& object : array_objects_) memory_[object.get()] = anywhere;
        for (const variable& parameter : root.parameters)
            memory_.emplace(parameter.get(), anywhere);
    }
    for (const function* code : callees_first(root)) {
        results_[code] = new_variable("result", code->result);
        visit_nodes(code->body, [&](const expr& e) {
            learn_constant(e->named.get());
            has_address_as_number_ |=
                e->kind == op::convert && is_integer(e->of) && is_pointer(e->operands[0]->of);
        });
    }
    do {
        changed_ = false;
        visited_.clear();
        visit(root);
    } while (changed_);
}

void points_to::learn_constant(const variable_node* named) {
    if (!named || named->contents.empty() || !constants_.insert(named).second) return;
    for (const auto& [offset, scalar] : named->contents) {
        if (is_literal(scalar)) continue;
        store({{.object = named, .at = offsets::exactly(offset)}}, evaluate(scalar));
        visit_nodes(scalar, [&](const expr& e) { learn_constant(e->named.get()); });
    }
}

void points_to::visit(function& code) {
    if (visited_.insert(&code).second)
        visit_statements(code.body, [&](const stmt& s) { visit(s, code); });
}

void points_to::visit(const stmt& s, const function& owner) {
    if (s.kind == action::assign) {
        const contents value = evaluate(s.operands[0]);
        if (!value.empty()) store(locate(s.target), value);
    } else if (s.kind == action::leave && !s.operands.empty()) {
        store({{.object = results_.at(&owner).get()}}, evaluate(s.operands[0]));
    } else if (s.callee) {
        for (std::size_t k = 0; k < s.operands.size(); ++k)
            store({{.object = s.callee->parameters[k].get()}}, evaluate(s.operands[k]));
        visit(*s.callee);
        if (s.target)
            store(locate(s.target), load({{.object = results_.at(s.callee).get()}}, s.target->of));
    }
}

targets points_to::locate(const expr& place) const {
    switch (place->kind) {
    case op::variable: return {{.object = place->named.get()}};
    case op::deref: {
        targets objects = of(place->operands[0]);
        std::erase_if(objects, [](const target& t) { return !t.object; });
        return objects;
    }
    case op::member: return moved(locate(place->operands[0]), offsets::exactly(place->number));
    case op::element: {
        const expr& index = place->operands[1];
        // A pointer past the end belongs to this array, and not to what follows it.
        return moved(locate(place->operands[0]),
                     index->kind == op::integer && index->number != place->operands[0]->of->count
                         ? offsets::exactly(index->number * place->of->size)
                         : offsets::elements(place->of->size, place->operands[0]->of->count));
    }
    default: return {};
    }
}

targets points_to::of(const expr& value) const {
    targets all;
    for (const slot& part : evaluate(value)) add(all, part.held);
    return all;
}

bool points_to::is_traced(const expr& value) const {
    return std::ranges::count(of(value), tracer_.get(), &target::object) > 0;
}

void points_to::trace_heap_address(const expr& value, targets& held) const {
    const auto is_small_mask = [](const expr& e) {
        return e->kind == op::integer && e->number >= 0 && e->number <= UINT32_MAX;
    };
    const bool keeps_address =
        is_integer(value->of) && value->of->size == 8 &&
        (value->kind == op::convert || value->kind == op::reinterpret || value->kind == op::add ||
         value->kind == op::bit_or || value->kind == op::bit_xor ||
         (value->kind == op::subtract && !is_traced(value->operands[1])) ||
         (value->kind == op::bit_and && std::ranges::none_of(value->operands, is_small_mask)));
    if (!keeps_address)
        std::erase_if(held, [&](const target& each) { return each.object == tracer_.get(); });
    else if (is_pointer(value->operands[0]->of) && std::ranges::any_of(held, is_on_heap))
        add(held, {.object = tracer_.get()});
}

targets points_to::result_of(const function& code) const {
    return of(place_of(results_.at(&code)));
}

points_to::contents points_to::evaluate(const expr& value) const {
    if (!can_carry(value->of) && !has_address_as_number_) return {};
    if (is_place(value)) return load(locate(value), value->of);
    if (value->called == fn::in_scratch) return evaluate(value->operands[1]);
    if (value->called == fn::low_bits) return {};
    targets held;
    switch (value->kind) {
    case op::integer:
        if (is_pointer(value->of)) held = {{}};
        break;
    case op::zero:
        if (holds_pointers(value->of)) held = {{}};
        break;
    case op::function_address: held = {{.code = value->callee}}; break;
    case op::address: {
        held = locate(value->operands[0]);
        const expr& root = root_of(value->operands[0]);
        if (root->kind == op::deref && may_be_null(of(root->operands[0]))) held.emplace_back();
        break;
    }
    case op::advance: held = advanced(of(value->operands[0]), value->of->element); break;
    case op::convert: held = of(value->operands[0]); break;
    case op::select: {
        contents both = evaluate(value->operands[1]);
        std::ranges::move(evaluate(value->operands[2]), std::back_inserter(both));
        return both;
    }
    case op::reinterpret:
    case op::negate:
    case op::bit_not:
    case op::builtin:
    case op::add:
    case op::subtract:
    case op::bit_and:
    case op::bit_or:
    case op::bit_xor:
    case op::shift_left:
    case op::shift_right:
    case op::multiply:
    case op::divide:
        for (const expr& operand : value->operands)
            add(held, moved(of(operand), offsets::multiples_of(1)));
        break;
    default: break;
    }
    if (tracing_ == tracing::heap_addresses && !held.empty()) trace_heap_address(value, held);
    if (held.empty()) return {};
    return {{{}, value->of->size, std::move(held)}};
}

points_to::contents points_to::load(const targets& from, type of) const {
    contents value;
    for (const target& source : from) {
        const auto known = memory_.find(source.object);
        if (known == memory_.end()) continue;
        for (const slot& part : known->second) {
            const offsets at = (part.at + -source.at).within(1 - part.size, of->size - 1);
            if (at.empty()) continue;
            const bool fits = at.low >= 0 && at.high + part.size <= of->size;
            if (fits && is_aggregate(of))
                value.push_back({at, part.size, part.held});
            else
                value.push_back({{}, of->size, part.held});
        }
    }
    return value;
}

void points_to::store(const targets& to, const contents& value) {
    for (const target& destination : to) {
        const std::int64_t size =
            is_void(destination.object->of) ? offsets::far : destination.object->of->size;
        for (const slot& part : value) {
            const offsets at = (destination.at + part.at).within(0, size - 1);
            if (at.empty()) continue;
            contents& held = memory_[destination.object];
            auto known = std::ranges::find_if(
                held, [&](const slot& s) { return s.at == at && s.size == part.size; });
            if (known == held.end()) known = held.insert(held.end(), {at, part.size, {}});
            changed_ = add(known->held, part.held) || changed_;
        }
    }
}

space_set points_to::spaces(const targets& set) const {
    space_set found = 0;
    for (const target& each : set) {
        if (!each.object) continue;
        if (const auto array = arrays_.find(each.object); array != arrays_.end())
            found |= only(array->second.where);
        else if (each.object->kept >= storage::heap)
            found |= only(space::global);
        else if (each.object->kept == storage::constant)
            found |= only(space::constant);
        else
            found |=
                only(each.object->kept == storage::group ? space::local : space::private_memory);
    }
    return found;
}

const variable_node* points_to::parameter_for(const variable_node* object) const {
    const auto found = arrays_.find(object);
    return found == arrays_.end() ? nullptr : found->second.parameter;
}

} // namespace cleat::analysis
