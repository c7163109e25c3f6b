// From the element type that a file has to the one that a kernel wants.
#include "cli/data/request.hpp"

#include <cmath>
#include <cstring>
#include <span>
#include <utility>

namespace cleat::cli {
namespace {

struct transfer {
    leaf from;
    leaf to;
};

/// A tight loop for the commonest conversions: NumPy's defaults and pixels, to float or double.
/// False for any other, and if a finite number became infinite.
template <class To>
bool cast_quickly(const array& source, const array& result) {
    const auto cast_from = [&](const char* name, auto value) {
        if (!source.type.scalar.stored_like(*scalar_named(name))) return false;
        const char* from = source.data.get();
        bool overflows = false;
        for (To& cast : std::span(reinterpret_cast<To*>(result.data.get()), result.count())) {
            std::memcpy(&value, std::exchange(from, from + sizeof value), sizeof value);
            cast = static_cast<To>(value);
            overflows |= std::isinf(cast) && !std::isinf(value);
        }
        return !overflows;
    };
    return cast_from("double", double{}) || cast_from("float", float{}) ||
           cast_from("long", std::int64_t{}) || cast_from("uchar", std::uint8_t{}) ||
           cast_from("ushort", std::uint16_t{});
}

/// Moves each element's numbers as `transfers` say.
array apply(const std::vector<transfer>& transfers, const array& source, const element_type& type) {
    const shape& extents = source.extents;
    const bool same_layout =
        source.type.size == type.size && std::ssize(transfers) == leaf_count(type) &&
        std::ranges::all_of(transfers, [](const transfer& t) {
            return t.from.offset == t.to.offset && t.from.type.stored_like(t.to.type);
        });
    // An alignment divides the size, and OpenCL's largest is 128.
    const std::int64_t alignment = std::clamp<std::int64_t>(type.size & -type.size, 1, 128);
    const bool is_aligned = reinterpret_cast<std::uintptr_t>(source.data.get()) % alignment == 0;
    if (same_layout)
        return {type, extents, is_aligned ? source.data : copy_of(source.bytes()).data};

    array result = zeros(type, extents);
    if (source.type.form == type_form::scalar && type.form == type_form::scalar &&
        type.scalar.is_real() &&
        (type.size == 4 ? cast_quickly<float>(source, result)
                        : type.size == 8 && cast_quickly<double>(source, result)))
        return result;

    const std::int64_t count = transfers.empty() ? 0 : result.count();
    for (std::int64_t k = 0; k < count; ++k) {
        for (const transfer& t : transfers) {
            try {
                store(t.to.type, source.get(k, t.from), result.element(k) + t.to.offset);
            } catch (const data_error& problem) {
                throw data_error("element " + position_text(extents, k) +
                                 (t.to.path.empty() ? "" : ", " + t.to.path) + ": " +
                                 problem.what());
            }
        }
    }
    return result;
}

/// Fills the first `count` numbers of `type`.
std::vector<transfer> transfers_between(const element_type& source, const element_type& type,
                                        std::int64_t count) {
    const std::vector<leaf> from = leaves_of(source);
    const std::vector<leaf> to = leaves_of(type);
    const bool by_name = has_named_fields(source) && has_named_fields(type);
    if (!by_name && std::ssize(from) != count)
        throw data_error("holds " + source.name + " of " + counted(std::ssize(from), "number") +
                         " each, but " + type.name + " has " + std::to_string(count));
    std::vector<std::size_t> named;
    if (by_name) named = match_names(texts_of(from, &leaf::path), to, "field");
    std::vector<transfer> transfers(count);
    for (std::int64_t k = 0; k < count; ++k) transfers[k] = {from[by_name ? named[k] : k], to[k]};
    return transfers;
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
    std::int64_t filled = leaf_count(request.type);
    if (source.type.form == type_form::scalar) {
        const grouping groups = group_numbers(source.extents, request);
        filled = groups.numbers_each;
        source.extents = groups.extents;
        if (filled != 1) source.type = array_of(source.type, filled);
    } else if (source.type.form != type_form::array) {
        take_in_axes(source, request.type);
    }
    const std::vector<transfer> transfers = transfers_between(source.type, request.type, filled);
    if (const std::int64_t unused = leaf_count(source.type) - filled; unused > 0)
        request.note("left out " + counted(unused, "number") + " of each record, which " +
                     request.type.name + " has no field for");
    return apply(transfers, source, request.type);
}

void convert_back(const array& data, array records, const read_request& request) {
    const array before = convert(records, request);
    take_in_axes(records, data.type);
    const std::int64_t count = data.count();
    for (const transfer& t : transfers_between(records.type, data.type, leaf_count(data.type)))
        in_context("field " + quote(t.from.path), [&] {
            for (std::int64_t k = 0; k < count; ++k)
                if (!is_same(data.get(k, t.to), before.get(k, t.to)))
                    store(t.from.type, data.get(k, t.to), records.element(k) + t.from.offset);
        });
}

} // namespace cleat::cli
