#include "cli/data/array.hpp"

namespace cleat::cli {

std::int64_t element_count(const shape& extents) { return byte_count(extents, 1); }

std::int64_t byte_count(const shape& extents, std::int64_t element_size) {
    // An empty axis does not excuse the others: strides are products of them.
    std::int64_t product = element_size;
    for (const std::int64_t extent : extents)
        if (__builtin_mul_overflow(product, std::max<std::int64_t>(extent, 1), &product))
            throw data_error("shape " + shape_text(extents) +
                             " is too large: it overflows 64 bits");
    return std::ranges::count(extents, 0) > 0 ? 0 : product;
}

std::string shape_text(const shape& extents) {
    const auto sizes = texts_of(extents, [](std::int64_t size) { return std::to_string(size); });
    return extents.empty() ? "()" : join(sizes, "x");
}

shape parse_shape(std::string_view text, bool may_be_negative) {
    shape extents;
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t end = std::min(text.find_first_of("xX,", start), text.size());
        const std::string_view part = trimmed(text.substr(start, end - start));
        if (part.find_first_of(may_be_negative ? "0123456789-" : "0123456789") != 0 ||
            !store_text({scalar_kind::signed_integer}, part,
                        reinterpret_cast<char*>(&extents.emplace_back())) ||
            extents.size() > max_rank)
            throw data_error(quote(text) + " is not a shape, such as 100 or 4x5");
        start = end + 1;
    }
    return extents;
}

std::string position_text(const shape& extents, std::int64_t flat) {
    std::vector<std::string> indices(extents.size());
    for (std::size_t axis = extents.size(); axis-- > 0; flat /= extents[axis])
        indices[axis] = std::to_string(flat % extents[axis]);
    return "[" + join(indices) + "]";
}

array zeros(const element_type& type, const shape& extents) {
    return {type, extents, allocate(byte_count(extents, type.size)).data};
}

array gathered(const array& source, const shape& extents, const shape& strides,
               std::int64_t origin) {
    array result = zeros(source.type, extents);
    const std::int64_t count = result.count();
    shape at(extents.size());
    for (std::int64_t to = 0, from = origin; to < count; ++to) {
        std::copy_n(source.element(from), source.type.size, result.element(to));
        for (std::size_t axis = at.size(); axis-- > 0;) {
            from += strides[axis];
            if (++at[axis] < extents[axis]) break;
            from -= strides[axis] * at[axis];
            at[axis] = 0;
        }
    }
    return result;
}

array reshaped(array source, const shape& extents) {
    const std::int64_t count = element_count(extents);
    if (count == source.count()) {
        source.extents = extents;
        return source;
    }
    if (!source.extents.empty())
        throw data_error("has " + counted(source.count(), "element") + ", but shape " +
                         shape_text(extents) + " has " + std::to_string(count));
    array filled = zeros(source.type, extents);
    for (std::int64_t k = 0; k < count; ++k) std::ranges::copy(source.bytes(), filled.element(k));
    return filled;
}

} // namespace cleat::cli
