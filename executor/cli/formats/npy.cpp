// NumPy's .npy files.
#include "formats/convert.hpp"
#include "formats/npy_header.hpp"
#include "formats/text.hpp"

#include <algorithm>

namespace cleat::cli {
namespace {

/// Fortran order is C order with the axes reversed.
array with_axes_reversed(const array& source) {
    const shape extents(source.extents.rbegin(), source.extents.rend());
    shape strides(extents.size(), 1);
    for (std::size_t axis = 1; axis < extents.size(); ++axis)
        strides[axis] = strides[axis - 1] * extents[axis - 1];
    return gathered(source, extents, strides);
}

/// In C order, with the file's own element type.
array stored_array(const blob& file, const npy_header& header) {
    const std::int64_t needed = byte_count(header.extents, header.type.size);
    const auto present = static_cast<std::int64_t>(file.size - header.data_offset);
    if (needed > present)
        throw data_error("is truncated: shape " + shape_text(header.extents) + " needs " +
                         counted(needed, "byte") + " of data, and the file has " +
                         std::to_string(present));
    array stored{header.type, header.extents,
                 std::shared_ptr<char>(file.data, file.data.get() + header.data_offset)};
    if (!header.fortran_order || stored.extents.size() < 2) return stored;
    std::ranges::reverse(stored.extents);
    return with_axes_reversed(stored);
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
    const npy_header header = parse_npy_header(file.view());
    array stored = stored_array(file, header);
    if (const std::size_t rest = file.size - header.data_offset - stored.bytes().size(); rest > 0)
        request.note("left out " + counted(std::int64_t(rest), "byte") + " after the array's end");
    return convert(std::move(stored), request);
}

updater prepare_npy_update(const blob& file, const read_request& request, const array& data) {
    const npy_header header = parse_npy_header(file.view());
    const std::string_view rest =
        file.view().substr(header.data_offset + byte_count(header.extents, header.type.size));
    if (!header.has_other_fields && leaf_count(header.type) <= leaf_count(data.type)) {
        return [file, rest, data](const destination& out) {
            write_npy(data, out);
            out.write(rest);
        };
    }
    const array stored = stored_array(file, header);
    if (convert(stored, request).count() != data.count())
        throw data_error("has other fields, and not as many records as the result");
    return [=](const destination& out) {
        const array records{stored.type, stored.extents, copy_of(stored.bytes()).data};
        convert_back(data, records, request);
        out.write(file.view().substr(0, header.data_offset));
        out.write((header.fortran_order ? with_axes_reversed(records) : records).bytes());
        out.write(rest);
    };
}

void write_npy(const array& data, const destination& out) {
    const array stored =
        numpy_can_describe(data.type) ? data : convert_by_position(data, packed(data.type));
    out.write(make_npy_header(stored.type, stored.extents));
    out.write(stored.bytes());
}

} // namespace cleat::cli
