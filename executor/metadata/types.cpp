#include "metadata/types.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <cinttypes>
#include <cstdio>

namespace cleat::metadata {

const scalar_type* find_scalar(std::string_view name) {
    using enum scalar_kind;
    static constexpr std::array<scalar_type, 12> scalars{{
        {"bool", boolean, 1},
        {"char", signed_integer, 1},
        {"uchar", unsigned_integer, 1},
        {"short", signed_integer, 2},
        {"ushort", unsigned_integer, 2},
        {"int", signed_integer, 4},
        {"uint", unsigned_integer, 4},
        {"long", signed_integer, 8},
        {"ulong", unsigned_integer, 8},
        {"half", floating, 2},
        {"float", floating, 4},
        {"double", floating, 8},
    }};
    for (const scalar_type& scalar : scalars)
        if (scalar.name == name) return &scalar;
    return nullptr;
}

std::int64_t size_of(const module& description, const std::string& type) {
    const scalar_type* scalar = find_scalar(type);
    return scalar ? scalar->size : description.types.at(type).size;
}

std::int64_t alignment_of(const module& description, const std::string& type) {
    const scalar_type* scalar = find_scalar(type);
    return scalar ? scalar->size : description.types.at(type).alignment;
}

int find_parameter(const kernel& owner, std::string_view name) {
    for (std::size_t at = 0; at < owner.parameters.size(); ++at)
        if (owner.parameters[at].name == name) return static_cast<int>(at);
    return -1;
}

const array_struct* find_struct(const kernel& owner, std::string_view name) {
    const auto found = std::ranges::find(owner.structs, name, &array_struct::name);
    return found == owner.structs.end() ? nullptr : &*found;
}

variant standard_variant(std::string_view name) {
    const std::array<variant, variant_names.size()> all{{
        {.name = "portable"},
        {.name = "checked", .checks = true},
        {.name = "constant", .uses_constant_memory = true, .priority = 1},
        {.name = "vector", .index_bits = 32, .device_class = device_kind::cpu, .priority = 2},
        {.name = "gpu", .index_bits = 32, .device_class = device_kind::gpu, .priority = 2},
        {.name = "sub_group", .priority = 2},
    }};
    return all.at(std::ranges::find(all, name, &variant::name) - all.begin());
}

std::string digest(std::string_view text) {
    const XXH128_hash_t hash = XXH3_128bits(text.data(), text.size());
    std::array<char, 33> hex{};
    std::snprintf(hex.data(), hex.size(), "%016" PRIx64 "%016" PRIx64, hash.high64, hash.low64);
    return hex.data();
}

} // namespace cleat::metadata
