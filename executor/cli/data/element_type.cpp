#include "cli/data/element_type.hpp"

#include <cctype>
#include <ranges>

namespace cleat::cli {
namespace {

using type_table = std::map<std::string, metadata::type>;

std::int64_t bits_taken(const element_type& type) {
    return type.scalar.bit_width ? type.scalar.bit_width : type.size * 8;
}

/// Adds a field to a record. The fields of an anonymous struct or union become the record's own.
void add_field(element_type& record, member field, bool alias) {
    if (!field.name.empty()) {
        (alias ? record.aliases : record.members).push_back(std::move(field));
        return;
    }
    for (std::vector<member>* group : {&field.type.members, &field.type.aliases}) {
        for (member& inner : *group) {
            inner.offset += field.offset;
            add_field(record, std::move(inner), alias || group == &field.type.aliases);
        }
    }
}

element_type resolve_record(const type_table& types, const metadata::type& described, int depth) {
    std::vector<member> fields;
    for (const metadata::field& field : described.fields) {
        element_type type = resolve_type(types, field.type, depth);
        type.scalar.bit_offset = field.bit_offset;
        type.scalar.bit_width = field.bit_width;
        if (field.offset < 0 || field.offset > described.size || field.bit_width > 64 ||
            field.offset * 8 + field.bit_offset + bits_taken(type) > described.size * 8)
            throw data_error("the metadata puts field " + quote(field.name) + " outside its type");
        fields.push_back({field.name, field.offset, std::move(type)});
    }
    const auto widest = std::ranges::max_element(
        fields, {}, [](const member& field) { return bits_taken(field.type); });
    element_type record{.form = type_form::record};
    for (auto field = fields.begin(); field != fields.end(); ++field)
        add_field(record, std::move(*field),
                  described.kind == metadata::type_kind::overlay && field != widest);
    return record;
}

void collect_leaves(const element_type& type, const std::string& path, std::int64_t offset,
                    bool with_aliases, std::vector<leaf>& leaves) {
    if (type.form == type_form::scalar) leaves.push_back({path, offset, type.scalar});
    if (leaf_count(type) == 0) return;
    for (std::int64_t k = 0; k < part_count(type); ++k) {
        const std::string step = type.form == type_form::array
                                     ? "[" + std::to_string(k) + "]"
                                     : (path.empty() ? "" : ".") + type.members[k].name;
        collect_leaves(part_type(type, k), path + step, offset + part_offset(type, k), with_aliases,
                       leaves);
    }
    if (!with_aliases) return;
    for (const member& alias : type.aliases)
        collect_leaves(alias.type, path + (path.empty() ? "" : ".") + alias.name,
                       offset + alias.offset, true, leaves);
}

std::string loosely(std::string_view name) {
    std::string result = lowercase(name);
    std::erase_if(result, [](unsigned char c) { return c < 0x80 && !std::isalnum(c); });
    return result;
}

} // namespace

element_type scalar_element(const scalar_type& scalar) {
    return {.name = name_of(scalar), .size = scalar.size, .scalar = scalar};
}

element_type complex_of(const element_type& part) {
    return {.form = type_form::complex,
            .name = "complex<" + part.name + ">",
            .size = 2 * part.size,
            .members = {{"real", 0, part}, {"imag", part.size, part}}};
}

element_type array_of(element_type item, std::int64_t count) {
    element_type type{.form = type_form::array,
                      .name = item.name + "[" + std::to_string(count) + "]",
                      .count = count};
    if (count < 0 || __builtin_mul_overflow(item.size, count, &type.size) || type.size > INT32_MAX)
        throw data_error("an element of type " + quote(type.name) + " is too large");
    type.members.push_back({"", 0, std::move(item)});
    return type;
}

element_type resolve_type(const type_table& types, const std::string& name, int depth) {
    if (const auto scalar = scalar_named(name)) return scalar_element(*scalar);
    const auto found = types.find(name);
    if (found == types.end() || ++depth > 256)
        throw data_error("the layout of type " + quote(name) + " is not known");
    const metadata::type& described = found->second;
    element_type type;
    switch (described.kind) {
    case metadata::type_kind::enumeration:
        type = resolve_type(types, described.element, depth);
        type.scalar.enumerators = described.enumerators;
        break;
    case metadata::type_kind::complex:
        type = complex_of(resolve_type(types, described.element, depth));
        break;
    case metadata::type_kind::array:
        type = array_of(resolve_type(types, described.element, depth), described.count);
        break;
    default: type = resolve_record(types, described, depth);
    }
    type.name = name;
    type.size = std::max(type.size, described.size); // An OpenCL float3 takes up four floats.
    return type;
}

std::int64_t part_count(const element_type& type) {
    return type.form == type_form::array ? type.count : std::ssize(type.members);
}

const element_type& part_type(const element_type& type, std::int64_t position) {
    return type.members[type.form == type_form::array ? 0 : position].type;
}

std::int64_t part_offset(const element_type& type, std::int64_t position) {
    return type.form == type_form::array ? position * type.members[0].type.size
                                         : type.members[position].offset;
}

std::vector<leaf> leaves_of(const element_type& type, bool with_aliases) {
    std::vector<leaf> leaves;
    collect_leaves(type, "", 0, with_aliases, leaves);
    return leaves;
}

std::int64_t leaf_count(const element_type& type) {
    std::int64_t count = type.form == type_form::scalar;
    for (const member& part : type.members) count += leaf_count(part.type);
    return type.form == type_form::array ? count * type.count : count;
}

bool has_named_fields(const element_type& type) {
    return type.form == type_form::record ||
           (type.form == type_form::array && has_named_fields(type.members[0].type));
}

std::optional<std::size_t> find_name(const std::vector<std::string>& names, std::string_view path) {
    if (std::ranges::count(names, path) == 1) return std::ranges::find(names, path) - names.begin();
    const std::string loose_path = loosely(path);
    const auto distance = [&](std::string_view name) {
        if (name == path) return 0;
        if (loosely(name) == loose_path) return 1;
        return loosely(name.substr(0, name.find_last_of("(["))) == loose_path ? 2 : 3;
    };
    std::vector<int> distances(names.size());
    std::ranges::transform(names, distances.begin(), distance);
    const auto best = std::ranges::min_element(distances);
    if (best == distances.end() || *best == 3) return std::nullopt;
    if (std::ranges::count(distances, *best) > 1) throw data_error(quote(path) + " is named twice");
    return best - distances.begin();
}

std::vector<std::size_t> match_names(const std::vector<std::string>& names,
                                     const std::vector<leaf>& leaves, std::string_view noun) {
    std::vector<std::size_t> positions;
    const bool in_order = std::ranges::equal(names, leaves, {}, {}, &leaf::path);
    for (const leaf& wanted : leaves) {
        const auto position = in_order ? positions.size() : find_name(names, wanted.path);
        if (!position || std::ranges::count(positions, *position) > 0)
            throw data_error("no " + std::string(noun) + " is named " + quote(wanted.path) +
                             "; there are " + join(texts_of(names | std::views::take(20), quote)));
        positions.push_back(*position);
    }
    return positions;
}

} // namespace cleat::cli
