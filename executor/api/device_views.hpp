// From the views that buffer::view() gives back to the memory that they stand for.
#pragma once

#include <cleat/detail/device_address.hpp>
#include <cleat/detail/device_memory.hpp>

#include <optional>

namespace cleat::detail {

/// From that address to the end of its allocation. Nothing if it lies in none.
std::optional<device_memory> memory_from(const void* address);

inline constexpr const char* stray_view_message =
    "the view's buffer has been destroyed, or the view starts outside it";

} // namespace cleat::detail
