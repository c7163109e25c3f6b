// NumPy's .npy files: a Python dictionary that gives the dtype, the order and the shape, then data.
#include "cli/formats/format.hpp"
#include "cli/formats/literal.hpp"

namespace cleat::cli {
namespace {

constexpr std::string_view magic = "\x93NUMPY";
constexpr std::size_t max_npy_header = 1 << 20;
/// In the order of scalar_kind.
constexpr std::string_view kind_codes = "biuf";
constexpr std::int64_t max_numbers_per_record = 1 << 20;

struct npy_header {
    element_type type;
    shape extents;
    bool fortran_order = false;
    /// The records have fields of text or dates, which `type` leaves out.
    bool has_other_fields = false;
    /// From the start of the file.
    std::size_t data_offset = 0;
};

[[noreturn]] void damaged(const std::string& detail) {
    throw data_error("has a damaged .npy header: " + detail);
}

std::int64_t to_natural(std::string_view text) {
    if (text.ends_with('L')) text.remove_suffix(1); // Python 2 wrote long integers so.
    const std::int64_t value = detail::parse_integer<std::int64_t>(text).value_or(-1);
    if (value < 0) damaged(quote(text) + " is not a size");
    return value;
}

shape to_shape(const literal& value) {
    if (value.is_word()) return {to_natural(value.text)};
    if (value.items.size() > max_rank) damaged("the shape has too many axes");
    shape extents;
    for (const literal& item : value.items) extents.push_back(to_natural(item.text));
    return extents;
}

/// A dtype such as "<f4". Text, dates and padding become records that hold no number.
element_type to_simple_type(std::string_view code) {
    const std::string_view whole = code;
    const bool swapped = code.starts_with('>');
    if (code.find_first_of("<>|=") == 0) code.remove_prefix(1);
    if (code.starts_with('O'))
        throw data_error("holds Python objects (dtype=object), which are never loaded; save an "
                         "array of numbers");
    if (code.size() < 2) damaged(quote(whole) + " is not a dtype");
    const char letter = code[0];
    const std::int64_t size = to_natural(code.substr(1, code.find('[') - 1));
    if (size > INT32_MAX / 4) damaged("dtype " + quote(whole) + " is too large");
    if (std::string_view("VSUMm").find(letter) != std::string_view::npos)
        return {.form = type_form::record,
                .name = quote(whole),
                .size = letter == 'U' ? size * 4 : size};

    const bool complex = letter == 'c' && size % 2 == 0;
    const std::size_t kind = kind_codes.find(complex ? 'f' : letter);
    if (kind == std::string_view::npos) damaged(quote(whole) + " is not a dtype");
    scalar_type scalar{.kind = static_cast<scalar_kind>(kind),
                       .size = static_cast<int>(complex ? size / 2 : size)};
    const bool long_double = scalar.is_real() && scalar.size == sizeof(long double);
    if (!long_double && !scalar_named(name_of(scalar))) damaged(quote(whole) + " is not a dtype");
    scalar.swapped = swapped && scalar.size > 1;
    return complex ? complex_of(scalar_element(scalar)) : scalar_element(scalar);
}

element_type to_type(const literal& descr, bool& has_other_fields) {
    if (descr.is_word()) return to_simple_type(descr.text);
    if (descr.is_object()) damaged("'descr' is not a dtype");
    element_type record{.form = type_form::record, .name = "records"};
    for (const literal& field : descr.items) {
        if (field.items.size() != 2 && field.items.size() != 3) damaged("a field is malformed");
        const literal& name = field.items[0]; // Or a title and a name.
        element_type type = to_type(field.items[1], has_other_fields);
        const bool is_padding = name.text.empty() && name.items.empty();
        has_other_fields |= field.items[1].is_word() && leaf_count(type) == 0 && !is_padding;
        if (field.items.size() == 3) {
            const shape extents = to_shape(field.items[2]);
            for (auto extent = extents.rbegin(); extent != extents.rend(); ++extent)
                type = array_of(std::move(type), *extent);
        }
        const std::int64_t offset = record.size;
        record.size += type.size;
        if (record.size > INT32_MAX) damaged("a record is too large");
        if (leaf_count(type) > 0)
            record.members.push_back(
                {name.items.empty() ? name.text : name.items.back().text, offset, std::move(type)});
    }
    if (leaf_count(record) > max_numbers_per_record)
        damaged("a record has more than " + counted(max_numbers_per_record, "number"));
    return record;
}

const literal& entry(const literal& dictionary, const std::string& key) {
    if (const literal* value = dictionary.find(key)) return *value;
    damaged("it has no " + quote(key));
}

std::string python_tuple(const shape& extents) {
    const auto items =
        texts_of(extents, [](std::int64_t extent) { return std::to_string(extent); });
    return "(" + join(items) + (items.size() == 1 ? ",)" : ")");
}

std::string dtype_code(char letter, std::int64_t size) {
    return std::string{'\'', size == 1 || letter == 'V' ? '|' : '<', letter} +
           std::to_string(size) + "'";
}

/// The dtype of `type`. NumPy has no array types: their lengths are added to `extents`.
std::string to_descr(const element_type& type, shape& extents) {
    if (type.form == type_form::scalar)
        return dtype_code(kind_codes[static_cast<int>(type.scalar.kind)], type.size);
    if (type.form == type_form::array) {
        extents.push_back(type.count);
        return to_descr(type.members[0].type, extents);
    }
    if (type.form == type_form::complex && type.size >= 8 && type.members[0].type.scalar.is_real())
        return dtype_code('c', type.size);

    std::vector<std::string> fields;
    std::int64_t end = 0;
    const auto pad_to = [&](std::int64_t offset) {
        if (offset > end) fields.push_back("('', " + dtype_code('V', offset - end) + ")");
    };
    for (const member& field : type.members) {
        pad_to(field.offset);
        shape lengths;
        const std::string descr = to_descr(field.type, lengths);
        fields.push_back("(" + json_string(field.name) + ", " + descr +
                         (lengths.empty() ? "" : ", " + python_tuple(lengths)) + ")");
        end = field.offset + field.type.size;
    }
    pad_to(type.size);
    return "[" + join(fields) + "]";
}

npy_header parse_npy_header(std::string_view file) {
    if (file.size() < 12) damaged("it ends too early");
    const auto byte = [file](std::size_t at) { return static_cast<unsigned char>(file[at]); };
    const int version = byte(magic.size());
    if (version < 1 || version > 3)
        throw data_error("is a .npy file of version " + std::to_string(version) +
                         "; versions 1 to 3 can be read");
    const std::size_t start = version == 1 ? 10 : 12;
    std::size_t length = 0;
    for (std::size_t at = start; at-- > 8;) length = length << 8 | byte(at);
    if (length > max_npy_header)
        damaged("it claims " + counted(std::int64_t(length), "byte") + ", and the limit is " +
                std::to_string(max_npy_header));
    if (length > file.size() - start) damaged("it ends too early");

    const literal dictionary = in_context("has a damaged .npy header", [&] {
        return parse_literal(decode(copy_of(file.substr(start, length))).text.view());
    });
    const std::string& order = entry(dictionary, "fortran_order").text;
    if (order != "True" && order != "False") damaged("'fortran_order' is neither True nor False");
    npy_header header{.extents = to_shape(entry(dictionary, "shape")),
                      .fortran_order = order == "True",
                      .data_offset = start + length};
    header.type = to_type(entry(dictionary, "descr"), header.has_other_fields);
    if (leaf_count(header.type) == 0)
        throw data_error("holds no numbers: its dtype is " + header.type.name);
    return header;
}

/// Everything before the data. The type must have no bit-field, and its fields must be in order.
std::string make_npy_header(const element_type& type, shape extents) {
    const std::string descr = to_descr(type, extents);
    std::string text = "{'descr': " + descr +
                       ", 'fortran_order': False, 'shape': " + python_tuple(extents) + ", }";
    const bool ascii = std::ranges::none_of(text, [](char c) { return c & 0x80; });
    const char version = !ascii ? 3 : text.size() > 65000 ? 2 : 1;
    const std::size_t start = version == 1 ? 10 : 12;
    text.append(63 - (start + text.size()) % 64, ' ') += '\n';

    std::string prefix = std::string(magic) + version + '\0';
    for (std::size_t length = text.size(); prefix.size() < start; length >>= 8)
        prefix += static_cast<char>(length);
    return prefix + text;
}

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

array read_npy(const blob& file, const read_request& request) {
    const npy_header header = parse_npy_header(file.view());
    array stored = stored_array(file, header);
    if (const std::size_t rest = file.size - header.data_offset - stored.bytes().size(); rest > 0)
        request.note("left out " + counted(std::int64_t(rest), "byte") + " after the array's end");
    return convert(std::move(stored), request);
}

void write_npy(const array& data, const destination& out) {
    const array stored = numpy_can_describe(data.type) ? data : convert(data, {packed(data.type)});
    out.write(make_npy_header(stored.type, stored.extents));
    out.write(stored.bytes());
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

} // namespace

const format npy_format = {{"npy"}, magic, read_npy, write_npy, nullptr, prepare_npy_update};

} // namespace cleat::cli
