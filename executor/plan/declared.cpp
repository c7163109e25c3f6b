#include "plan/declared.hpp"

#include "metadata/types.hpp"

#include <algorithm>

namespace cleat::detail {
namespace {

/// The list that a field belongs to, with the structs round it added where they are new.
std::vector<declared_part>& siblings_of(const metadata::kernel& kernel, const auto& field,
                                        std::vector<declared_part>& all) {
    if (!field.object_offset) return all;
    if (field.holder.empty()) return kernel.object_size ? all[0].fields : all;
    const metadata::array_struct& holder = *find_struct(kernel, field.holder);
    std::vector<declared_part>& outer = siblings_of(kernel, holder, all);
    if (outer.empty() || !outer.back().record || outer.back().record->name != holder.name)
        outer.push_back({holder});
    return outer.back().fields;
}

} // namespace

std::vector<declared_part> declared_parts(const metadata::kernel& kernel) {
    std::vector<declared_part> all;
    if (kernel.object_size)
        all.push_back({metadata::array_struct{.type = kernel.name, .size = *kernel.object_size}});
    for (std::size_t at = 0; at < kernel.parameters.size(); ++at)
        siblings_of(kernel, kernel.parameters[at], all).push_back({.parameter = at});
    return all;
}

std::int64_t host_size(const metadata::module& owner, const metadata::parameter& parameter) {
    constexpr std::int64_t word = sizeof(void*);
    if (parameter.kind == metadata::parameter_kind::value) return size_of(owner, parameter.type);
    if (parameter.container == metadata::container_kind::vector) return 3 * word;
    if (parameter.pointer || parameter.fixed_extent) return word;
    return word + word * parameter.rank * (parameter.strided ? 2 : 1);
}

bool has_written_vector(const metadata::kernel& kernel, const declared_part& part) {
    return std::ranges::any_of(part.fields, [&](const declared_part& field) {
        if (field.record) return !field.record->by_reference && has_written_vector(kernel, field);
        const metadata::parameter& array = kernel.parameters[field.parameter];
        return array.container == metadata::container_kind::vector && !array.by_reference &&
               array.mode != metadata::access_mode::in;
    });
}

} // namespace cleat::detail
