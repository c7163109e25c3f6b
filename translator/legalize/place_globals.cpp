#include "legalize/place_globals.hpp"

#include "ir/layout.hpp"
#include "ir/walk.hpp"

#include <cmath>
#include <cstring>

namespace cleat::passes {
namespace {

using namespace ir;
using replacements = std::unordered_map<const variable_node*, expr>;

void add_global(const variable& named, std::vector<variable>& found) {
    if (!named || named->kept == storage::automatic || named->kept >= storage::heap ||
        std::ranges::count(found, named) > 0)
        return;
    found.push_back(named);
    for (const auto& [offset, scalar] : named->contents)
        if (!is_literal(scalar))
            visit_nodes(scalar, [&](const expr& e) { add_global(e->named, found); });
}

std::vector<variable> globals_under(function& root) {
    std::vector<variable> found;
    for (const function* code : callees_first(root))
        visit_nodes(code->body, [&](const expr& e) { add_global(e->named, found); });
    return found;
}

void replace(function& code, const replacements& places) {
    rewrite_nodes(code.body, [&](const expr& e) {
        const auto found = places.find(e->named.get());
        return found == places.end() ? e : found->second;
    });
}

// A pointer to the first element reads better than a pointer to an array.
expr handle_of(const expr& place) {
    return address(is_array(place->of) ? element(place, long_value(0)) : place);
}

// OpenCL C has no constant expression for a NaN with the host's bits.
bool holds_nan(const variable_node& constant) {
    return std::ranges::any_of(constant.contents,
                               [](const auto& part) { return std::isnan(part.second->real); });
}

expr as_table(entry& entry, const variable& constant, std::vector<std::string>& tables) {
    std::string bytes(static_cast<std::size_t>(constant->of->size), '\0');
    for (const auto& [offset, scalar] : constant->contents) {
        const std::uint64_t bits = bits_of(scalar);
        std::memcpy(bytes.data() + offset, &bits,
                    std::min<std::size_t>(scalar->of->size, sizeof bits));
    }
    auto known = std::ranges::find(tables, bytes);
    if (known == tables.end()) known = tables.insert(known, std::move(bytes));
    entry.description.arguments.push_back({.role = metadata::argument_role::table,
                                           .table = static_cast<int>(known - tables.begin())});
    const variable& buffer = entry.code->parameters.emplace_back(
        new_variable(constant->name, handle_of(place_of(constant))->of));
    return member(deref(place_of(buffer)), 0, constant->of);
}

// A device need have only eight slots for constants, which arguments share.
void merge_constants(entry& entry, const std::vector<variable>& constants) {
    constexpr std::int64_t slots = 8, most_apart = 6;
    metadata::variant& described = entry.description;
    const std::int64_t arguments = std::ranges::count(
        described.arguments, metadata::argument_role::constant, &metadata::argument::role);
    const bool stay_apart =
        std::ssize(constants) <= std::clamp<std::int64_t>(slots - arguments, 1, most_apart);
    described.constant_variables = stay_apart ? std::ssize(constants) : 1;
    for (const variable& each : constants)
        described.constant_bytes =
            aligned(described.constant_bytes, each->of->alignment) + each->of->size;
    if (stay_apart) return;
    function& root = *entry.code;
    type_node* record = new_record(root.name + "_constants");
    const variable merged = new_variable(root.name + "_tables", record);
    merged->kept = storage::constant;
    for (const variable& each : constants) {
        const std::int64_t offset = append_field(*record, each->name, each->of);
        for (const auto& [at, scalar] : each->contents) merged->contents[offset + at] = scalar;
    }
    replacements places;
    for (std::size_t k = 0; k < constants.size(); ++k)
        places[constants[k].get()] = member(place_of(merged), record->fields[k]);
    for (function* code : callees_first(root)) replace(*code, places);
}

void pass_down(function& root, const std::vector<variable>& globals, const replacements& in_root) {
    std::unordered_map<const function*, std::vector<variable>> needs;
    for (function* code : callees_first(root)) {
        visit_statements(code->body, [&](stmt& s) {
            if (s.callee)
                for (const variable& needed : needs[s.callee])
                    s.operands.push_back(handle_of(place_of(needed)));
        });
        replacements places;
        visit_nodes(code->body, [&](const expr& e) {
            if (in_root.contains(e->named.get())) places[e->named.get()] = nullptr;
        });
        for (const variable& each : globals) {
            if (code == &root || !places.contains(each.get())) continue;
            needs[code].push_back(each);
            code->parameters.push_back(new_variable(each->name, handle_of(place_of(each))->of));
            places[each.get()] = member(deref(place_of(code->parameters.back())), 0, each->of);
        }
        replace(*code, code == &root ? in_root : places);
    }
}

} // namespace

std::int64_t place_globals(entry& entry, std::vector<std::string>& tables) {
    function& root = *entry.code;
    std::vector<variable> globals = globals_under(root);
    std::ranges::stable_sort(globals, {}, [](const variable& named) {
        return named->kept == storage::constant ? named->of->size : 0;
    });

    // Half of the 64 KB that every device has; [[cleat::constant]] arrays get the rest.
    std::int64_t constant_room = 32 << 10;
    std::int64_t local_bytes = 0;
    std::vector<variable> constants;
    replacements in_root;
    block filling;
    for (const variable& each : globals) {
        const bool is_plain = std::ranges::all_of(
            each->contents, [](const auto& part) { return is_literal(part.second); });
        if (each->kept == storage::group) {
            local_bytes += each->of->size;
            in_root[each.get()] = place_of(each);
        } else if (each->kept == storage::item || holds_pointers(each->of) ||
                   std::ranges::any_of(each->contents, [](const auto& part) {
                       return is_pointer(part.second->of);
                   })) {
            const expr copy = in_root[each.get()] = place_of(new_variable(each->name, each->of));
            if (each->kept == storage::constant)
                filling.push_back(assign(root.where, copy, zero(copy->of)));
            for (const auto& [offset, scalar] : each->contents)
                filling.push_back(assign(root.where, member(copy, offset, scalar->of), scalar));
        } else if ((each->of->size > constant_room || holds_nan(*each)) && is_plain) {
            in_root[each.get()] = as_table(entry, each, tables);
        } else {
            constant_room -= each->of->size;
            constants.push_back(each);
        }
    }
    root.body.insert(root.body.begin(), filling.begin(), filling.end());
    pass_down(root, globals, in_root);
    merge_constants(entry, constants);
    return local_bytes;
}

} // namespace cleat::passes
