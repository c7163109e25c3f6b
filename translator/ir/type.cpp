#include "ir/type.hpp"

#include <algorithm>
#include <array>
#include <deque>
#include <map>
#include <tuple>

namespace cleat::ir {
namespace {

type intern(const type_node& node) {
    using key = std::tuple<type_kind, std::int64_t, bool, type, std::int64_t, space>;
    static auto& known = *new std::map<key, type_node>;
    const key identity{node.kind, node.size, node.is_signed, node.element, node.count, node.where};
    return &known.try_emplace(identity, node).first->second;
}

bool append_path(type whole, std::int64_t offset, type part, std::vector<path_step>& path) {
    if (offset == 0 && whole == part) return true;
    if (offset < 0 || offset + part->size > whole->size) return false;
    const auto enter = [&](std::int64_t index, type inner, std::int64_t start) {
        path.push_back({whole, index});
        if (append_path(inner, offset - start, part, path)) return true;
        path.pop_back();
        return false;
    };
    if (is_array(whole) && whole->element->size > 0) {
        const std::int64_t index = offset / whole->element->size;
        return enter(index, whole->element, index * whole->element->size);
    }
    std::int64_t index = 0;
    for (const field& member : whole->fields)
        if (enter(index++, member.of, member.offset)) return true;
    return false;
}

bool append_leaves(const field& part, std::size_t most, std::vector<field>& found);

// A union splits where its members agree: any two of their scalars coincide or are apart.
bool append_union_leaves(const field& part, std::size_t most, std::vector<field>& found) {
    std::vector<field> all;
    for (const field& member : part.of->fields)
        if (!append_leaves({part.name, member.of, part.offset}, most, all)) return false;
    std::ranges::stable_sort(all, {}, &field::offset);
    const field* last = nullptr;
    for (const field& leaf : all) {
        if (last && leaf.offset < last->offset + last->of->size) {
            if (leaf.offset != last->offset || leaf.of->size != last->of->size) return false;
            if (leaf.of != last->of && (is_bool(leaf.of) || is_bool(last->of))) return false;
            if (is_pointer(leaf.of) != is_pointer(last->of)) return false;
            continue;
        }
        found.push_back(leaf);
        last = &leaf;
    }
    return found.size() <= most;
}

bool append_leaves(const field& part, std::size_t most, std::vector<field>& found) {
    const type of = part.of;
    if (of->is_union) return append_union_leaves(part, most, found);
    if (is_array(of)) {
        if (static_cast<std::size_t>(of->count) > most) return false;
        for (std::int64_t k = 0; k < of->count; ++k) {
            const field item{part.name + std::to_string(k), of->element,
                             part.offset + k * of->element->size};
            if (!append_leaves(item, most, found)) return false;
        }
        return true;
    }
    if (is_record(of)) {
        return std::ranges::all_of(of->fields, [&](const field& member) {
            const std::string name = of->fields.size() == 1 ? "" : "_" + member.name;
            return append_leaves({part.name + name, member.of, part.offset + member.offset}, most,
                                 found);
        });
    }
    found.push_back(part);
    return found.size() <= most;
}

} // namespace

type void_type() {
    static const type none = intern({});
    return none;
}

type bool_type() {
    static const type boolean = intern({.kind = type_kind::boolean, .size = 1});
    return boolean;
}

type integer_type(std::int64_t bytes, bool is_signed) {
    static std::array<std::array<type, 2>, 9> known{};
    type& slot = known.at(bytes)[is_signed ? 1 : 0];
    if (!slot)
        slot = intern({.kind = type_kind::integer,
                       .size = bytes,
                       .alignment = bytes,
                       .is_signed = is_signed});
    return slot;
}

type floating_type(std::int64_t bytes) {
    return intern({.kind = type_kind::floating, .size = bytes, .alignment = bytes});
}

type pointer_to(type element, space where) {
    return intern({.kind = type_kind::pointer,
                   .size = 8,
                   .alignment = 8,
                   .element = element,
                   .where = where});
}

type array_of(type element, std::int64_t count) {
    return intern({.kind = type_kind::array,
                   .size = element->size * count,
                   .alignment = element->alignment,
                   .element = element,
                   .count = count});
}

type vector_of(type element, std::int64_t lanes) {
    const std::int64_t size = element->size * lanes;
    return intern({.kind = type_kind::vector,
                   .size = size,
                   .alignment = size,
                   .element = element,
                   .count = lanes});
}

type_node* new_record(std::string name) {
    static auto& records = *new std::deque<type_node>;
    return &records.emplace_back(type_node{.kind = type_kind::record, .name = std::move(name)});
}

bool holds_pointers(type of) {
    if (is_array(of)) return holds_pointers(of->element);
    return is_pointer(of) ||
           std::ranges::any_of(of->fields, [](const field& f) { return holds_pointers(f.of); });
}

std::optional<std::vector<path_step>> find_path(type whole, std::int64_t offset, type part) {
    std::vector<path_step> path;
    if (!append_path(whole, offset, part, path)) return std::nullopt;
    return path;
}

std::optional<std::vector<field>> leaves(type of, std::size_t most) {
    std::vector<field> found;
    if (!append_leaves({"", of, 0}, most, found)) return std::nullopt;
    return found;
}

std::string describe(type of) {
    switch (of->kind) {
    case type_kind::none: return "void";
    case type_kind::boolean: return "bool";
    case type_kind::integer: {
        const std::string sign = of->is_signed ? "" : "u";
        if (of->size <= 2) return sign + (of->size == 1 ? "char" : "short");
        return sign + (of->size == 4 ? "int" : "long");
    }
    case type_kind::floating:
        if (of->size == 4) return "float";
        return of->size == 8 ? "double" : "long double";
    case type_kind::pointer: {
        constexpr std::array spaces{" global", " private", " constant", " local", ""};
        return describe(of->element) + spaces.at(static_cast<std::size_t>(of->where)) + "*";
    }
    case type_kind::array: return describe(of->element) + "[" + std::to_string(of->count) + "]";
    case type_kind::record: return of->name;
    case type_kind::vector: return describe(of->element) + std::to_string(of->count);
    }
    return {};
}

} // namespace cleat::ir
