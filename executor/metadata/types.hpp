// Questions about a module's types, and the names that its enumerations have in JSON.
#pragma once

#include "metadata/module.hpp"

#include <array>

namespace cleat::metadata {

inline constexpr int max_rank = 8;

enum class scalar_kind { boolean, signed_integer, unsigned_integer, floating };

struct scalar_type {
    std::string_view name;
    scalar_kind kind;
    int size;
};

/// Null for any name but a scalar's.
const scalar_type* find_scalar(std::string_view name);

/// Of a scalar or a key of module::types.
std::int64_t size_of(const module& description, const std::string& type);
std::int64_t alignment_of(const module& description, const std::string& type);

/// The position of a kernel's parameter, or -1.
int find_parameter(const kernel& owner, std::string_view name);

/// Null if the kernel has none of that name.
const array_struct* find_struct(const kernel& owner, std::string_view name);

/// "saxpy.cpp:7".
inline std::string to_string(const location& where) {
    return where.file + ":" + std::to_string(where.line);
}

inline constexpr std::array type_kind_names{"struct", "union", "array", "complex", "enum"};
inline constexpr std::array parameter_kind_names{"value", "array", "local"};
inline constexpr std::array access_mode_names{"in", "out", "inout"};
inline constexpr std::array container_kind_names{"none", "span", "vector"};
inline constexpr std::array kernel_style_names{"indexed", "grouped", "plain"};
inline constexpr std::array argument_role_names{
    "value",   "integer", "buffer",  "constant", "local", "packed", "table",
    "failure", "output",  "scratch", "pass",     "wave",  "items"};
inline constexpr std::array sharing_kind_names{"none", "reduction", "scatter"};
inline constexpr std::array device_kind_names{"any", "cpu", "gpu"};
inline constexpr std::array variant_names{"portable", "checked", "constant",
                                          "vector",   "gpu",     "sub_group"};

inline constexpr int sub_group_size = 32;
/// Features that no driver lists. A host finds them by itself: sub-groups of that size along a
/// group's rows, and NVIDIA's warps, which also run on from one row to the next.
inline constexpr const char* sub_groups_feature = "cleat_sub_groups";
inline constexpr const char* warps_feature = "cleat_warps";
/// Of a grouped kernel's variant in which one work-item does whole groups. It asks nothing of a
/// device, and keeps away the hosts that would launch it in the kernel's own group.
inline constexpr const char* whole_groups_feature = "cleat_whole_groups";

/// The record that goes with one of variant_names.
variant standard_variant(std::string_view name);

inline const char* name_of(type_kind kind) { return type_kind_names.at(std::size_t(kind)); }
inline const char* name_of(access_mode mode) { return access_mode_names.at(std::size_t(mode)); }
inline const char* name_of(kernel_style style) { return kernel_style_names.at(std::size_t(style)); }
inline const char* name_of(argument_role role) { return argument_role_names.at(std::size_t(role)); }
inline const char* name_of(parameter_kind kind) {
    return parameter_kind_names.at(std::size_t(kind));
}

} // namespace cleat::metadata
