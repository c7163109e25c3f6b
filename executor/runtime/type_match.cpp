#include "runtime/type_match.hpp"

#include "runtime/text.hpp"

#include <cleat/half.hpp>

#include <bit>
#include <cmath>
#include <cstring>
#include <utility>

namespace cleat::detail {
namespace {

using metadata::scalar_kind;

bool is_identifier_letter(char letter) {
    const auto code = static_cast<unsigned char>(letter);
    const int folded = code | 0x20;
    return (folded >= 'a' && folded <= 'z') || (code >= '0' && code <= '9') || code == '_' ||
           code == '$' || code >= 0x80;
}

/// Where the last component's template arguments start.
std::size_t arguments_start(std::string_view name) {
    if (!name.ends_with('>')) return name.size();
    int depth = 0;
    for (std::size_t at = name.size(); at-- > 0;) {
        depth += int(name[at] == '>') - int(name[at] == '<');
        if (depth == 0) return at;
    }
    return name.size();
}

/// Consumes text up to the end of its next arithmetic type, and gives the set of that type's
/// keywords: the same for "unsigned long" and "long unsigned int". Empty at the end.
unsigned next_arithmetic_type(std::string_view& text) {
    static constexpr std::array<std::string_view, 8> keywords{"int",  "unsigned", "short",  "long",
                                                              "char", "float",    "double", "bool"};
    unsigned found = 0;
    while (!text.empty() && (found == 0 || text[0] == ' ' || is_identifier_letter(text[0]))) {
        const std::string_view word(text.begin(),
                                    std::ranges::find_if_not(text, is_identifier_letter));
        const auto* keyword = std::ranges::find(keywords, word);
        if (keyword != keywords.end()) found |= 1U | 1U << (keyword - keywords.begin());
        text.remove_prefix(std::max<std::size_t>(word.size(), 1));
    }
    return found;
}

bool same_name(std::string_view a, std::string_view b) {
    if (a == b) return true;
    if (unqualified(a) != unqualified(b)) return false;
    a.remove_prefix(arguments_start(a));
    b.remove_prefix(arguments_start(b));
    // One compiler may leave out default arguments that the other prints.
    while (true) {
        const unsigned first = next_arithmetic_type(a);
        const unsigned second = next_arithmetic_type(b);
        if (first == 0 || second == 0) return true;
        if (first != second) return false;
    }
}

template <class T>
std::uint64_t bytes_of(T value) {
    std::uint64_t bytes = 0;
    std::memcpy(&bytes, &value, sizeof value);
    return bytes;
}

std::optional<std::uint64_t> convert_to_real(const metadata::number& value, int size) {
    const double wide = value.as_real();
    if (size == 8) return bytes_of(wide);
    const float single =
        value.is_real ? static_cast<float>(wide) : static_cast<float>(value.integer);
    const float stored = size == 2 ? static_cast<float>(half(single)) : single;
    if (std::isinf(stored) && !std::isinf(wide)) return std::nullopt;
    return size == 2 ? bytes_of(half(single)) : bytes_of(single);
}

} // namespace

std::string_view unqualified(std::string_view name) {
    name = name.substr(0, arguments_start(name));
    const auto before = std::find_if_not(name.rbegin(), name.rend(), is_identifier_letter);
    return {before.base(), name.end()};
}

const metadata::scalar_type* scalar_named(std::string_view name) {
    const bool is_half = name == "cleat::half" || name == "_Float16" || name == "__fp16";
    return metadata::find_scalar(is_half ? "half" : name);
}

bool same_type(const metadata::module& owner, const std::string& name, const element_type& given) {
    if (const metadata::scalar_type* scalar = scalar_named(name))
        return scalar == scalar_named(given.name) && std::cmp_equal(scalar->size, given.size);
    const metadata::type& wanted = owner.types.at(name);
    if (given.is_scalar || std::cmp_not_equal(wanted.size, given.size) ||
        std::cmp_not_equal(wanted.alignment, given.alignment))
        return false;
    if (wanted.kind == metadata::type_kind::array && given.element)
        return same_type(owner, wanted.element, *given.element);
    if (wanted.kind == metadata::type_kind::complex && contains(given.name, "omplex") &&
        contains(given.name, wanted.element))
        return true;
    return same_name(name, given.name);
}

std::optional<std::uint64_t> convert_number(const metadata::number& value,
                                            const metadata::scalar_type& type) {
    static_assert(std::endian::native == std::endian::little, "modules are little-endian");
    if (type.kind == scalar_kind::floating) return convert_to_real(value, type.size);
    metadata::wide_integer whole = value.integer;
    if (value.is_real) {
        if (!(std::abs(value.real) < 0x1p64) || std::trunc(value.real) != value.real)
            return std::nullopt;
        whole = static_cast<metadata::wide_integer>(value.real);
    }
    const int bits = type.kind == scalar_kind::boolean ? 1 : 8 * type.size;
    const metadata::wide_integer values = metadata::wide_integer{1} << bits;
    const metadata::wide_integer lowest =
        type.kind == scalar_kind::signed_integer ? -values / 2 : 0;
    if (whole < lowest || whole >= lowest + values) return std::nullopt;
    return static_cast<std::uint64_t>(whole);
}

} // namespace cleat::detail
