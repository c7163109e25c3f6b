// Arrays in host memory, whose element type is known only at run time.
#pragma once

#include "cli/data/element_type.hpp"

namespace cleat::cli {

/// Unlike cleat::shape, as long as a file makes it.
using shape = std::vector<std::int64_t>;

/// NumPy's own limit, which also bounds the nesting of JSON lists.
inline constexpr std::size_t max_rank = 64;

/// Throws data_error if it overflows.
std::int64_t element_count(const shape& extents);
std::int64_t byte_count(const shape& extents, std::int64_t element_size);

/// "4x5".
std::string shape_text(const shape& extents);
/// Reads "4x5" or "4,5". Each extent may be written as any whole number, such as 1e6.
shape parse_shape(std::string_view text, bool may_be_negative = false);
/// "[1, 2]": where the element that is `flat` from the start lies.
std::string position_text(const shape& extents, std::int64_t flat);

/// Row-major. Copies share their elements.
struct array {
    element_type type;
    shape extents;
    std::shared_ptr<char> data;

    std::int64_t count() const { return element_count(extents); }
    char* element(std::int64_t flat) const { return data.get() + flat * type.size; }
    std::string_view bytes() const { return {data.get(), element(count())}; }

    number get(std::int64_t flat, const leaf& field) const {
        return load(field.type, element(flat) + field.offset);
    }
};

array zeros(const element_type& type, const shape& extents);

/// The elements at `origin` plus each index times its stride, counted in elements of `source`.
array gathered(const array& source, const shape& extents, const shape& strides,
               std::int64_t origin = 0);

/// The same elements in another shape. A single element is repeated to fill it.
array reshaped(array source, const shape& extents);

/// For people, in aligned columns as NumPy has them. An array of over 1000 elements shows three at
/// each end of each axis.
std::string array_text(const array& data, std::size_t line_width = 80);

} // namespace cleat::cli
