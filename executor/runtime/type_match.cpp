#include "runtime/type_match.hpp"

#include <cleat/half.hpp>

#include <bit>
#include <cmath>
#include <cstring>

namespace cleat::detail {
namespace {

using metadata::scalar_kind;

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
    const float stored = size == 2 ? static_cast<float>(half(wide)) : single;
    if (std::isinf(stored) && !std::isinf(wide)) return std::nullopt;
    return size == 2 ? bytes_of(half(wide)) : bytes_of(single);
}

} // namespace

const metadata::scalar_type* scalar_named(std::string_view name) {
    return metadata::find_scalar(scalar_name(name));
}

const element_type& describe_type(const metadata::module& owner, const std::string& name,
                                  std::forward_list<element_type>& storage) {
    const auto found = owner.types.find(name);
    const bool is_array =
        found != owner.types.end() && found->second.kind == metadata::type_kind::array;
    storage.push_front(
        {.name = name,
         .size = static_cast<std::size_t>(size_of(owner, name)),
         .alignment = static_cast<std::size_t>(alignment_of(owner, name)),
         .is_scalar = found == owner.types.end(),
         .element = is_array ? &describe_type(owner, found->second.element, storage) : nullptr});
    return storage.front();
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
