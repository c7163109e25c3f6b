// The addresses that buffer::view() gives. They lie in the half of the address space that belongs
// to the operating system, so no object has one, and following one on the host faults at once.
#pragma once

#include <cstdint>

namespace cleat::detail {

inline constexpr std::uintptr_t first_device_address = 0xFF80'0000'0000'0000;
inline constexpr std::uintptr_t device_address_end = 0xFFF0'0000'0000'0000;

inline bool is_device_address(const void* pointer) {
    const auto address = reinterpret_cast<std::uintptr_t>(pointer);
    return address >= first_device_address && address < device_address_end;
}

} // namespace cleat::detail
