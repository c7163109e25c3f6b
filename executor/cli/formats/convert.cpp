#include "formats/convert.hpp"

#include "formats/text.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace cleat::cli {
namespace {

struct transfer {
    leaf from;
    leaf to;
};

bool is_aligned(const char* data, std::int64_t element_size) {
    // An alignment divides the size, and OpenCL's largest is 128.
    const std::int64_t alignment = std::min<std::int64_t>(element_size & -element_size, 128);
    return reinterpret_cast<std::uintptr_t>(data) % alignment == 0;
}

/// False if a finite number became infinite.
template <class From, class To>
bool cast_all(const char* from, char* to, std::int64_t count) {
    bool overflow = false;
    for (std::int64_t k = 0; k < count; ++k) {
        From value;
        std::memcpy(&value, from + k * sizeof(From), sizeof(From));
        const auto cast = static_cast<To>(value);
        if constexpr (std::is_same_v<From, double>)
            overflow |= std::isinf(cast) && !std::isinf(value);
        std::memcpy(to + k * sizeof(To), &cast, sizeof(To));
    }
    return !overflow;
}

/// A tight loop for the commonest conversions: NumPy's defaults and pixels, to float or double.
template <class To>
bool cast_quickly(const array& source, const array& result) {
    const auto from = [&](const char* name, auto example) {
        return source.type.scalar.stored_like(*scalar_named(name)) &&
               cast_all<decltype(example), To>(source.data.get(), result.data.get(),
                                               result.count());
    };
    return from("double", double{}) || from("float", float{}) || from("long", std::int64_t{}) ||
           from("uchar", std::uint8_t{}) || from("ushort", std::uint16_t{});
}

/// Moves each element's numbers as `transfers` say. Source elements are `stride` bytes apart.
array apply(const std::vector<transfer>& transfers, const array& source, std::int64_t stride,
            const element_type& type, const shape& extents) {
    const bool same_layout =
        stride == type.size && std::ssize(transfers) == leaf_count(type) &&
        std::ranges::all_of(transfers, [](const transfer& t) {
            return t.from.offset == t.to.offset && t.from.type.stored_like(t.to.type);
        });
    if (same_layout)
        return {type, extents,
                is_aligned(source.data.get(), type.size) ? source.data
                                                         : copy_of(source.bytes()).data};

    array result = zeros(type, extents);
    if (source.type.form == type_form::scalar && type.form == type_form::scalar &&
        type.scalar.kind == scalar_kind::floating &&
        (type.size == 4 ? cast_quickly<float>(source, result)
                        : type.size == 8 && cast_quickly<double>(source, result)))
        return result;

    const std::int64_t count = transfers.empty() ? 0 : result.count();
    for (std::int64_t k = 0; k < count; ++k) {
        const char* from = source.data.get() + k * stride;
        for (const transfer& t : transfers) {
            try {
                store(t.to.type, load(t.from.type, from + t.from.offset),
                      result.element(k) + t.to.offset);
            } catch (const data_error& problem) {
                throw data_error("element " + position_text(extents, k) +
                                 (t.to.path.empty() ? "" : ", " + t.to.path) + ": " +
                                 problem.what());
            }
        }
    }
    return result;
}

std::vector<transfer> paired(const std::vector<leaf>& from, const std::vector<leaf>& to) {
    std::vector<transfer> transfers;
    transfers.reserve(from.size());
    for (std::size_t k = 0; k < from.size(); ++k) transfers.push_back({from[k], to[k]});
    return transfers;
}

std::vector<transfer> transfers_between(const element_type& source, const element_type& type) {
    std::vector<leaf> from = leaves_of(source);
    const std::vector<leaf> to = leaves_of(type);
    if (has_named_fields(source) && has_named_fields(type)) {
        std::vector<std::string> names;
        names.reserve(from.size());
        for (const leaf& field : from) names.push_back(field.path);
        std::vector<leaf> matched;
        for (const std::size_t position : match_names(names, to, "field"))
            matched.push_back(from[position]);
        from = std::move(matched);
    }
    if (from.size() != to.size())
        throw data_error("holds " + source.name + " of " + counted(std::ssize(from), "number") +
                         " each, but " + type.name + " has " + std::to_string(to.size()));
    return paired(from, to);
}

/// Moves the last axes of `source` into its type, for a type that is an array of structs or of
/// complex numbers.
void take_in_axes(array& source, const element_type& type) {
    if (type.form != type_form::array) return;
    take_in_axes(source, type.members[0].type);
    if (source.extents.empty() || source.extents.back() != type.count) return;
    source.type = array_of(std::move(source.type), type.count);
    source.extents.pop_back();
}

} // namespace

grouping group_numbers(const shape& numbers, const read_request& request) {
    const std::int64_t leaves = leaf_count(request.type);
    const bool spare_axis = std::ssize(numbers) > request.rank;
    if (request.type.form == type_form::scalar) return {numbers};
    if (request.extents && byte_count(*request.extents, leaves) == element_count(numbers))
        return {*request.extents, leaves};
    shape lengths;
    for (const auto* part = &request.type; part->form == type_form::array;
         part = &part_type(*part, 0))
        lengths.push_back(part->count);
    if (std::ssize(numbers) >= request.rank + std::ssize(lengths) && !lengths.empty() &&
        element_count(lengths) == leaves &&
        std::equal(lengths.rbegin(), lengths.rend(), numbers.rbegin()))
        return {shape(numbers.begin(), numbers.end() - std::ssize(lengths)), leaves};
    if (request.type.form == type_form::complex && !(spare_axis && numbers.back() == 2))
        return {numbers};
    if (leaves == 1 && !(spare_axis && numbers.back() == 1)) return {numbers};

    shape outer = numbers;
    for (std::int64_t taken = 1; !outer.empty() && taken <= leaves && taken > 0;) {
        taken *= outer.back();
        outer.pop_back();
        if (taken == leaves) return {outer, leaves};
    }
    if (numbers == shape{0}) return {numbers, leaves};
    throw data_error("has shape " + shape_text(numbers) + ", but " + request.type.name + " has " +
                     counted(leaves, "number") + ", so the last axis must be " +
                     std::to_string(leaves) + " long");
}

array convert(array source, const read_request& request) {
    if (source.type.form == type_form::scalar) {
        const grouping groups = group_numbers(source.extents, request);
        const auto from = leaves_of(array_of(source.type, groups.numbers_each));
        return apply(paired(from, leaves_of(request.type)), source,
                     groups.numbers_each * source.type.size, request.type, groups.extents);
    }
    take_in_axes(source, request.type);
    const std::vector<transfer> transfers = transfers_between(source.type, request.type);
    if (const std::int64_t unused = leaf_count(source.type) - std::ssize(transfers); unused > 0)
        request.note("left out " + counted(unused, "number") + " of each record, which " +
                     request.type.name + " has no field for");
    return apply(transfers, source, source.type.size, request.type, source.extents);
}

void convert_back(const array& data, array records, const read_request& request) {
    const array before = convert(records, request);
    take_in_axes(records, data.type);
    const std::int64_t count = data.count();
    for (const transfer& t : transfers_between(records.type, data.type)) {
        const leaf& field = t.from;
        const leaf& own = t.to;
        in_context("field " + quote(field.path), [&] {
            for (std::int64_t k = 0; k < count; ++k) {
                const number value = load(own.type, data.element(k) + own.offset);
                if (!is_same(value, load(own.type, before.element(k) + own.offset)))
                    store(field.type, value, records.element(k) + field.offset);
            }
        });
    }
}

array convert_by_position(const array& source, const element_type& type) {
    return apply(paired(leaves_of(source.type), leaves_of(type)), source, source.type.size, type,
                 source.extents);
}

} // namespace cleat::cli
