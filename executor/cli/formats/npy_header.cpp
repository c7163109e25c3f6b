#include "formats/npy_header.hpp"

#include "formats/text.hpp"

#include <algorithm>
#include <bit>
#include <charconv>

namespace cleat::cli {
namespace {

constexpr std::string_view magic = "\x93NUMPY";
constexpr char native_order = std::endian::native == std::endian::little ? '<' : '>';
/// In the order of scalar_kind.
constexpr std::string_view kind_codes = "biuf";
constexpr std::int64_t max_numbers_per_record = 1 << 20;

[[noreturn]] void damaged(const std::string& detail) {
    throw data_error("has a damaged .npy header: " + detail);
}

/// A Python literal. A dictionary's items are its keys and values in turn.
struct literal {
    /// The opening bracket, a quote for a string, or 0 for a number or a name.
    char opener = 0;
    std::string text;
    std::vector<literal> items;

    bool is_string() const { return opener == '\'' || opener == '"'; }
};

class literal_parser {
public:
    explicit literal_parser(std::string_view text) : rest_(text) {}

    literal parse(std::size_t depth = 0) {
        if (depth > max_rank) damaged("it is nested too deeply");
        const char first = peek();
        if (first == '\'' || first == '"') return parse_string();
        if (const auto bracket = std::string_view("([{").find(first); bracket != std::string::npos)
            return parse_items(")]}"[bracket], depth);
        const std::string_view word = rest_.substr(0, rest_.find_first_of(",:)]} \n"));
        if (word.empty()) damaged("a value is missing before " + quote(rest_));
        rest_.remove_prefix(word.size());
        return {.text = std::string(word)};
    }

private:
    char peek() {
        rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
        if (rest_.empty()) damaged("it ends too early");
        return rest_[0];
    }

    char take() {
        if (rest_.empty()) damaged("it ends too early");
        const char c = rest_[0];
        rest_.remove_prefix(1);
        return c;
    }

    literal parse_string() {
        literal result{.opener = take()};
        for (char c = take(); c != result.opener; c = take()) result.text += c == '\\' ? take() : c;
        return result;
    }

    literal parse_items(char closer, std::size_t depth) {
        literal result{.opener = take()};
        while (peek() != closer) {
            result.items.push_back(parse(depth + 1));
            const bool after_key = closer == '}' && result.items.size() % 2 == 1;
            if (peek() == (after_key ? ':' : ','))
                take();
            else if (peek() != closer)
                damaged("a separator is missing before " + quote(rest_));
        }
        take();
        return result;
    }

    std::string_view rest_;
};

std::int64_t to_natural(std::string_view text) {
    if (text.ends_with('L')) text.remove_suffix(1); // Python 2 wrote long integers so.
    std::int64_t value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size() || value < 0)
        damaged(quote(text) + " is not a size");
    return value;
}

shape to_shape(const literal& value) {
    if (value.opener != '(') return {to_natural(value.text)};
    if (value.items.size() > max_rank) damaged("the shape has too many axes");
    shape extents;
    for (const literal& item : value.items) extents.push_back(to_natural(item.text));
    return extents;
}

/// A dtype such as "<f4". Text, dates and padding become records that hold no number.
element_type to_simple_type(std::string_view code) {
    const std::string_view whole = code;
    const bool swapped = code.starts_with(native_order == '<' ? '>' : '<');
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
    const bool long_double =
        scalar.kind == scalar_kind::floating && scalar.size == sizeof(long double);
    if (!long_double && !scalar_named(name_of(scalar))) damaged(quote(whole) + " is not a dtype");
    scalar.swapped = swapped && scalar.size > 1;
    return complex ? complex_of(scalar_element(scalar)) : scalar_element(scalar);
}

element_type to_type(const literal& descr, bool& has_other_fields) {
    if (descr.is_string()) return to_simple_type(descr.text);
    if (descr.opener != '[') damaged("'descr' is not a dtype");
    element_type record{.form = type_form::record, .name = "records"};
    for (const literal& field : descr.items) {
        if (field.items.size() != 2 && field.items.size() != 3) damaged("a field is malformed");
        const literal& name = field.items[0]; // Or a title and a name.
        element_type type = to_type(field.items[1], has_other_fields);
        const bool is_padding = name.text.empty() && name.items.empty();
        has_other_fields |= field.items[1].is_string() && leaf_count(type) == 0 && !is_padding;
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
    if (dictionary.opener == '{')
        for (std::size_t k = 0; k + 1 < dictionary.items.size(); k += 2)
            if (dictionary.items[k].text == key) return dictionary.items[k + 1];
    damaged("it has no " + quote(key));
}

std::string python_tuple(const shape& extents) {
    std::vector<std::string> items;
    for (const std::int64_t extent : extents) items.push_back(std::to_string(extent));
    return "(" + joined(items) + (items.size() == 1 ? ",)" : ")");
}

std::string python_string(std::string_view text) {
    std::string result = "'";
    for (const char c : text) {
        if (c == '\'' || c == '\\') result += '\\';
        result += c;
    }
    return result + "'";
}

std::string dtype_code(char letter, std::int64_t size) {
    return std::string{'\'', size == 1 || letter == 'V' ? '|' : native_order, letter} +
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
    if (type.form == type_form::complex && type.size >= 8 &&
        type.members[0].type.scalar.kind == scalar_kind::floating)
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
        fields.push_back("(" + python_string(field.name) + ", " + descr +
                         (lengths.empty() ? "" : ", " + python_tuple(lengths)) + ")");
        end = field.offset + field.type.size;
    }
    pad_to(type.size);
    return "[" + joined(fields) + "]";
}

} // namespace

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

    std::string converted;
    const literal dictionary =
        literal_parser(as_utf8(file.substr(start, length), converted)).parse();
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

} // namespace cleat::cli
