// What the work-items of a group compute together. All of them must make the same call.
//
// Values are combined in the order of flat_local(), so an operator must be associative but need
// not be commutative. The order is the same on every device and on the host.
#pragma once

#include <cleat/atomic.hpp>
#include <cleat/detail/attributes.hpp>
#include <cleat/grouped.hpp>

namespace cleat {
namespace detail {

struct plus {
    template <class T>
    constexpr T operator()(const T& a, const T& b) const {
        return static_cast<T>(a + b);
    }
};

/// Room for a T in local memory, where no constructor may run.
template <class T, bool = std::is_trivially_default_constructible_v<T>>
struct slot {
    T value;

    T get() const { return value; }
    void set(const T& given) { value = given; }
};
template <class T>
struct alignas(T) slot<T, false> {
    unsigned char bytes[sizeof(T)];

    T get() const { return __builtin_bit_cast(T, *this); }
    void set(const T& given) { *this = __builtin_bit_cast(slot, given); }
};

/// A scan of up to Capacity values in three barriers: each of a few work-items scans one run of
/// neighbours, then one work-item scans the ends of the runs.
template <class T, int Capacity>
struct scan_window {
    static_assert(std::is_trivially_copyable_v<T>, "a group shares only trivially copyable types");

    // Odd, so that the runs start in different banks of a GPU's local memory.
    static constexpr int run = 15;

    [[cleat::local]] static inline slot<T> slots[Capacity];

    /// Scans the `count` values that the group has just put in `slots`.
    template <class Op>
    static void scan(int item, int count, Op op) {
        builtin::barrier();
        const int end = cleat::min(item * run + run, count);
        for (int k = item * run + 1; k < end; ++k)
            slots[k].set(op(slots[k - 1].get(), slots[k].get()));
        builtin::barrier();
        if (item == 0)
            for (int k = 2 * run - 1; k < count; k += run)
                slots[k].set(op(slots[k - run].get(), slots[k].get()));
        builtin::barrier();
    }

    /// After scan: the values up to and including `last`, combined.
    template <class Op>
    static T prefix(int last, Op op) {
        if (last < run || last % run == run - 1) return slots[last].get();
        return op(slots[last - last % run - 1].get(), slots[last].get());
    }
};

/// The values of work-items 0 to `last`, combined.
template <int... Sizes, class T, class Op>
T group_prefix(const grouped<Sizes...>& at, const T& value, std::int64_t last, Op op) {
    constexpr int fixed_size = (... * Sizes);
    const int item = static_cast<int>(at.flat_local());
    if constexpr (fixed_size != dynamic) {
        using window = scan_window<T, fixed_size>;
        window::slots[item].set(value);
        window::scan(item, fixed_size, op);
        const T result = window::prefix(static_cast<int>(last), op);
        builtin::barrier();
        return result;
    } else {
        // Local memory is sized before the group is, so a large group takes turns.
        constexpr int capacity = 256;
        using window = scan_window<T, capacity>;
        const int size = static_cast<int>(at.group_size());
        T result = value;
        T before = value;
        for (int first = 0; first < size; first += capacity) {
            const int count = cleat::min(size - first, capacity);
            if (item == first && first > 0)
                window::slots[0].set(op(before, value));
            else if (item >= first && item < first + count)
                window::slots[item - first].set(value);
            window::scan(item, count, op);
            if (last >= first && last < first + count)
                result = window::prefix(static_cast<int>(last - first), op);
            before = window::prefix(count - 1, op);
            builtin::barrier();
        }
        return result;
    }
}

/// The value of the work-item `from`, which the whole group must agree on.
template <int... Sizes, class T>
T value_of_item(const grouped<Sizes...>& at, const T& value, int from) {
    [[cleat::local]] static slot<T> shared;
    if (at.flat_local() == from) shared.set(value);
    at.barrier();
    const T result = shared.get();
    at.barrier();
    return result;
}

} // namespace detail

/// Every work-item gets the whole group's values, combined.
template <int... Sizes, class T, class Op = detail::plus>
T group_reduce(const grouped<Sizes...>& at, T value, Op op = {}) {
    return detail::group_prefix(at, value, at.group_size() - 1, op);
}

/// The values of the work-items up to and including this one, combined.
template <int... Sizes, class T, class Op = detail::plus>
T group_inclusive_scan(const grouped<Sizes...>& at, T value, Op op = {}) {
    return detail::group_prefix(at, value, at.flat_local(), op);
}

/// `initial` and the values of the work-items before this one, combined.
template <int... Sizes, class T, class Op = detail::plus>
T group_exclusive_scan(const grouped<Sizes...>& at, T value, std::type_identity_t<T> initial = {},
                       Op op = {}) {
    const T before = detail::group_prefix(at, value, cleat::max(at.flat_local() - 1, 0), op);
    if (at.flat_local() == 0) return initial;
    return op(initial, before);
}

/// Every work-item gets the value of the first.
template <int... Sizes, class T>
T group_broadcast(const grouped<Sizes...>& at, T value) {
    return detail::value_of_item(at, value, 0);
}

/// Every work-item gets the value of the one whose flat_local() is its own `from`.
template <int... Sizes, class T>
T group_broadcast(const grouped<Sizes...>& at, T value, std::int64_t from) {
    [[cleat::local]] static int first_from;
    [[cleat::local]] static int any_differs;
    if (at.flat_local() == 0) {
        first_from = static_cast<int>(from);
        any_differs = 0;
    }
    at.barrier();
    if (from != first_from) cleat::atomic_store(any_differs, 1);
    at.barrier();
    // Where the items ask for different places, each place has its turn. That takes longer, but no
    // more local memory.
    const int first = any_differs != 0 ? 0 : first_from;
    const int last = any_differs != 0 ? static_cast<int>(at.group_size()) - 1 : first;
    detail::slot<T> result{};
    int source = first;
    do {
        const T offered = detail::value_of_item(at, value, source);
        if (source == from) result.set(offered);
    } while (source++ < last);
    return result.get();
}

} // namespace cleat
