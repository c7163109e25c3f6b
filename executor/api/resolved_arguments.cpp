#include "api/resolved_arguments.hpp"

#include "api/device_views.hpp"

#include <algorithm>

namespace cleat::detail {

resolved_arguments::resolved_arguments(const signature& callee, std::span<const argument> given)
    : all_(callee.flatten(given, changed_)) {
    const std::vector<metadata::parameter>& parameters = callee.kernel().parameters;
    bool waits = false;
    bool has_value_in_buffer = false;
    for (std::size_t at = 0; at < parameters.size(); ++at) {
        if (parameters[at].untouched) continue;
        if (all_[at].kind == argument_kind::host_array && is_device_address(all_[at].data))
            resolve_view(callee, at);
        const bool is_on_device = all_[at].kind == argument_kind::device_array;
        waits |= parameters[at].kind == metadata::parameter_kind::array && !is_on_device;
        has_value_in_buffer |=
            parameters[at].kind == metadata::parameter_kind::value && is_on_device;
    }
    for (std::size_t at = 0; has_value_in_buffer && at < parameters.size(); ++at)
        if (parameters[at].kind == metadata::parameter_kind::value &&
            all_[at].kind == argument_kind::device_array &&
            (waits || callee.type_of(at).must_be_known) && callee.holds_value(at, all_[at]))
            read_value(callee, at);
}

argument& resolved_arguments::change(std::size_t position) {
    if (changed_.empty()) changed_.assign(all_.begin(), all_.end());
    all_ = changed_;
    return changed_[position];
}

void resolved_arguments::resolve_view(const signature& callee, std::size_t position) {
    argument& array = change(position);
    std::optional<device_memory> memory = memory_from(array.data);
    if (!memory && std::ranges::count(array.extents, 0) == 0)
        callee.refuse(position, stray_view_message);
    array.kind = argument_kind::device_array;
    array.memory = &memories_.emplace_front(std::move(memory).value_or(device_memory()));
    array.data = array.object = nullptr;
    array.object_type = nullptr;
}

void resolved_arguments::read_value(const signature& callee, std::size_t position) {
    const auto size = static_cast<std::size_t>(callee.type_of(position).size);
    const device_memory& memory = *all_[position].memory;
    if (memory.size() < size) callee.refuse(position, stray_view_message);
    std::string& bytes = values_.emplace_front(size, '\0');
    memory.part(0, size).read(bytes.data());
    change(position) = {.object = bytes.data()};
}

} // namespace cleat::detail
