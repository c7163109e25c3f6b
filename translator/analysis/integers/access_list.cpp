#include "analysis/integers/access_list.hpp"

namespace cleat::analysis {
namespace {

using metadata::access_mode;
using metadata::array_access;
using metadata::expression;

/// An expression as a part that is not constant, or null, plus a constant from a range.
struct shifted {
    const expression* part = nullptr;
    std::int64_t least = 0;
    std::int64_t most = 0;
};

shifted as_shifted(const expression& e) {
    if (e.op == "integer") return {nullptr, e.integer, e.integer};
    if (e.op == "either") return {nullptr, e.operands[0].integer, e.operands[1].integer};
    if (e.op != "+") return {&e};
    const shifted added = as_shifted(e.operands[1]);
    return added.part ? shifted{&e} : shifted{e.operands.data(), added.least, added.most};
}

/// One set that holds both, if they differ only in constants that are added, as a stencil's do.
std::optional<expression> unite(const expression& a, const expression& b) {
    if (a == b) return a;
    const shifted first = as_shifted(a);
    const shifted second = as_shifted(b);
    if (!first.part || !second.part || first.part->op != second.part->op ||
        first.part->type != second.part->type ||
        (first.part->operands.empty() && *first.part != *second.part))
        return std::nullopt;
    expression united = *first.part;
    for (std::size_t k = 0; k < united.operands.size(); ++k) {
        std::optional<expression> part = unite(united.operands[k], second.part->operands[k]);
        if (!part) return std::nullopt;
        united.operands[k] = std::move(*part);
    }
    const std::int64_t least = std::min(first.least, second.least);
    const std::int64_t most = std::max(first.most, second.most);
    if (least == 0 && most == 0) return united;
    return expression{.op = "+", .operands = {std::move(united), between(least, most)}};
}

/// Whether a part of the range is likely to need only a part of the array.
bool moves_with_index(const metadata::parameter& array, symbol_table& symbols,
                      const path_facts& facts, symbolic position) {
    for (const atom part : atoms_in(position)) {
        const atom_meaning& meaning = symbols[part];
        if (meaning.what == symbol::unknown && !facts.limits(part) &&
            (!meaning.of || meaning.of->size >= 4))
            return false;
    }
    if (array.rank > 1 && !array.strided) {
        const symbolic width =
            symbols.input({.op = "extent", .parameter = array.name, .integer = 1});
        const symbolic row = symbols.factor_out(position, *atoms_in(width).begin()).factor;
        if (age_of(row) > 0 && !symbols.follows_index(row)) return false;
    }
    return symbols.follows_index(position);
}

/// Readers refuse what is nested past all reason.
bool is_shallow(const expression& e, int room = 100) {
    return room > 0 && std::ranges::all_of(e.operands, [&](const expression& operand) {
               return is_shallow(operand, room - 1);
           });
}

bool includes(const array_access& wide, const array_access& narrow) {
    return wide.parameter == narrow.parameter && (wide.writes || !narrow.writes) &&
           (!wide.position || (wide.position == narrow.position && wide.size >= narrow.size &&
                               (!wide.condition || wide.condition == narrow.condition)));
}

} // namespace

std::vector<const metadata::parameter*> access_list::arrays_among(const targets& objects) const {
    std::vector<const metadata::parameter*> arrays;
    for (const target& each : objects)
        if (const ir::launch_input* input = flat_.meaning(pointers_.parameter_for(each.object)))
            arrays.push_back(&flat_.kernel.description.parameters[input->parameter]);
    std::ranges::sort(arrays);
    return arrays;
}

void access_list::add(const memory_access& made, symbol_table& symbols, symbolic position,
                      std::span<const symbolic> path) {
    for (const metadata::parameter* array : arrays_among(made.objects)) {
        array_access added{.parameter = array->name,
                           .writes = made.writes && array->mode != access_mode::in,
                           .size = made.size,
                           .where = to_metadata(made.where)};
        path_facts facts(symbols, path);
        const bool moves = moves_with_index(*array, symbols, facts, position);
        if (moves) followed_.insert(array->name);
        // A fixed place may still be the business of a few rows alone, as a border is.
        symbolic only_where = symbols.constant(1);
        for (const symbolic condition : path)
            if (!moves && symbols.follows_index(condition))
                only_where = symbols.both(only_where, condition);
        if (symbols.follows_index(only_where) && facts.is_bounded(position))
            added.condition = path_facts(symbols, {}).describe(only_where);
        if (moves || added.condition) added.position = facts.describe(position);
        insert(*array, std::move(added));
    }
}

void access_list::add_anywhere(const memory_access& made) {
    for (const metadata::parameter* array : arrays_among(made.objects))
        insert(*array, {.parameter = array->name,
                        .writes = made.writes && array->mode != access_mode::in,
                        .where = to_metadata(made.where)});
}

void access_list::insert(const metadata::parameter& array, array_access added) {
    if (!added.position || !is_shallow(*added.position) ||
        (added.condition && !is_shallow(*added.condition)))
        added = {.parameter = array.name, .writes = added.writes, .where = added.where};
    for (array_access& known : accesses_) {
        if (includes(known, added)) return;
        // A halo that is a little too wide costs nothing, but a write's would forbid the split.
        if (array.mode != access_mode::in || known.parameter != added.parameter ||
            !known.position || !added.position || known.condition != added.condition)
            continue;
        if (std::optional<expression> united = unite(*known.position, *added.position)) {
            known.position = std::move(united);
            known.size = std::max(known.size, added.size);
            return;
        }
    }
    std::erase_if(accesses_, [&](const array_access& known) { return includes(added, known); });
    accesses_.push_back(std::move(added));
}

std::vector<array_access> access_list::take() && {
    for (array_access& each : std::exchange(accesses_, {})) {
        const auto& parameters = flat_.kernel.description.parameters;
        const metadata::parameter& array =
            *std::ranges::find(parameters, each.parameter, &metadata::parameter::name);
        if (array.mode == access_mode::in && !followed_.contains(array.name))
            each = {.parameter = array.name, .where = each.where};
        insert(array, std::move(each));
    }
    return std::move(accesses_);
}

} // namespace cleat::analysis
