// Host arrays that a GPU copies at the full speed of its bus.
#pragma once

#include <cleat/executor.hpp>

namespace cleat {

namespace detail {
/// Zeros, or null if the size is 0.
CLEAT_EXPORT std::shared_ptr<void> allocate_pinned(const executor& owner, std::size_t size);
} // namespace detail

/// A view that owns its elements, which start as zeros. Copies share them. It is a host array like
/// any other, but the executor's copies of it, or of a part of it, need no staging.
template <class T, int Rank = 1>
class pinned_array : public mapping<T, Rank> {
    static_assert(std::is_trivially_copyable_v<T> && !std::is_const_v<T>,
                  "a pinned array's elements must be trivially copyable and not const");

public:
    pinned_array(const executor& owner, const detail::ranked_shape<Rank>& extents)
        : mapping<T, Rank>(detail::allocate_pinned(owner, detail::byte_size(extents, sizeof(T))),
                           extents) {}
};

} // namespace cleat
