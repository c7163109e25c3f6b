#include "plan/type_match.hpp"

#include <cleat/half.hpp>

#include <bit>
#include <cmath>
#include <cstring>

namespace cleat::detail {
namespace {

template <class T>
std::uint64_t bytes_of(T value) {
    std::uint64_t bytes = 0;
    std::memcpy(&bytes, &value, sizeof value);
    return bytes;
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
    try {
        const metadata::number stored = convert_to(type, value);
        if (!stored.is_real) {
            const bool is_exact =
                value.is_real ? stored.as_real() == value.real : stored.integer == value.integer;
            return is_exact ? std::optional<std::uint64_t>(stored.integer) : std::nullopt;
        }
        if (std::isinf(stored.real) && !std::isinf(value.as_real())) return std::nullopt;
        if (type.size == 2) return bytes_of(half(stored.real));
        return type.size == 4 ? bytes_of(static_cast<float>(stored.real)) : bytes_of(stored.real);
    } catch (const metadata::formula_error&) {
        return std::nullopt;
    }
}

} // namespace cleat::detail
