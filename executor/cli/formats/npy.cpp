// NumPy's .npy files.
#include "formats/convert.hpp"
#include "formats/npy_header.hpp"
#include "formats/text.hpp"

#include <array>
#include <cstring>

namespace cleat::cli {
namespace {

array from_fortran_order(const array& source) {
    array result = zeros(source.type, source.extents);
    const std::int64_t count = result.count();
    const std::size_t rank = source.extents.size();
    std::array<std::int64_t, max_rank> strides{1};
    for (std::size_t axis = 1; axis < rank; ++axis)
        strides[axis] = strides[axis - 1] * source.extents[axis - 1];

    std::array<std::int64_t, max_rank> at{};
    for (std::int64_t to = 0, from = 0; to < count; ++to) {
        std::memcpy(result.element(to), source.element(from), source.type.size);
        for (std::size_t axis = rank; axis-- > 0;) {
            from += strides[axis];
            if (++at[axis] < source.extents[axis]) break;
            from -= strides[axis] * at[axis];
            at[axis] = 0;
        }
    }
    return result;
}

/// Whether a dtype can give this very layout.
bool numpy_can_describe(const element_type& type) {
    std::int64_t end = 0;
    for (const member& part : type.members) {
        if (part.offset < end || !numpy_can_describe(part.type)) return false;
        end = part.offset + part.type.size;
    }
    if (type.form == type_form::array) return end * type.count == type.size;
    return type.scalar.bit_width == 0;
}

/// The same numbers with no padding, and bit-fields as whole integers.
element_type packed(element_type type) {
    type.scalar.bit_offset = type.scalar.bit_width = 0;
    if (type.form == type_form::scalar) return type;
    type.size = 0;
    for (member& part : type.members) {
        part.type = packed(std::move(part.type));
        part.offset = type.size;
        type.size += part.type.size;
    }
    if (type.form == type_form::array) type.size *= type.count;
    return type;
}

} // namespace

array read_npy(const blob& file, const read_request& request) {
    npy_header header = parse_npy_header(file.view());
    const std::int64_t needed = byte_count(header.extents, header.type.size);
    const auto present = static_cast<std::int64_t>(file.size - header.data_offset);
    if (needed > present)
        throw data_error("is truncated: shape " + shape_text(header.extents) + " needs " +
                         counted(needed, "byte") + " of data, and the file has " +
                         std::to_string(present));
    if (needed < present)
        request.note("left out " + counted(present - needed, "byte") + " after the array's end");
    array stored{std::move(header.type), std::move(header.extents),
                 std::shared_ptr<char>(file.data, file.data.get() + header.data_offset)};
    if (header.fortran_order && stored.extents.size() > 1) stored = from_fortran_order(stored);
    return convert(std::move(stored), request);
}

void write_npy(const array& data, const destination& out) {
    const array stored =
        numpy_can_describe(data.type) ? data : convert_by_position(data, packed(data.type));
    out.write(make_npy_header(stored.type, stored.extents));
    out.write(stored.bytes());
}

} // namespace cleat::cli
