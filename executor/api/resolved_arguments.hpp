// What a caller passed, as planning takes it.
#pragma once

#include "plan/signature.hpp"

#include <cleat/detail/device_memory.hpp>

namespace cleat::detail {

/// Structs are taken apart, and views of buffers become device arrays. A value that lies in a
/// buffer is read back if the call waits anyway, or cannot do without knowing it. A call that needs
/// none of this allocates nothing.
class resolved_arguments {
public:
    resolved_arguments(const signature& callee, std::span<const argument> given);
    resolved_arguments(const resolved_arguments&) = delete;
    resolved_arguments& operator=(const resolved_arguments&) = delete;

    std::span<const argument> all() const { return all_; }

private:
    argument& change(std::size_t position);
    void resolve_view(const signature& callee, std::size_t position);
    void read_value(const signature& callee, std::size_t position);

    std::vector<argument> changed_;
    std::span<const argument> all_;
    std::forward_list<device_memory> memories_;
    std::forward_list<std::string> values_;
};

} // namespace cleat::detail
