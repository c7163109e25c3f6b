// Kernels with atomics on 8 and 16 bits.
#include <cleat/kernel.hpp>

#include <atomic>

namespace narrow {

/// Odd, so that the last word is not full.
constexpr int cells = 11;

/// Each cell ends the same whatever the order of the work-items. Sums wrap round many times, and
/// half of the values have their top bit set.
template <class T>
void update(T* cell, int item) {
    const auto value = static_cast<T>(item * 0x2F59 + 7);
    cleat::atomic_add(cell[0], value);
    cleat::atomic_sub(cell[1], value);
    cleat::atomic_min(cell[2], value);
    cleat::atomic_max(cell[3], value);
    cleat::atomic_add(cell[4], cleat::atomic_exchange(cell[5], static_cast<T>(-7)));
    cleat::atomic_update(cell[6], [value](T old) { return old * (value | 1U); });
    cleat::atomic_xor(cell[7], value);
    cleat::atomic_or(cell[8], static_cast<T>(value & 0x8181));
    cleat::atomic_and(cell[9], static_cast<T>(value | 0x7D7D));
    std::atomic_ref<T>(cell[10]).fetch_add(3, std::memory_order_relaxed);
}

template <class T>
[[cleat::kernel]]
void everywhere(cleat::grouped<16> at, [[cleat::local]] cleat::view<T> passed,
                cleat::view<T> shared, cleat::view<T, 3> per_group) {
    [[cleat::local]] static T own[cells];
    if (at.local < cells) cleat::atomic_store(own[at.local], passed[at.local] = 50);
    at.barrier();
    update(own, static_cast<int>(at.global));
    update(passed.data(), static_cast<int>(at.global) + 100);
    update(shared.data(), static_cast<int>(at.global));
    at.barrier();
    if (at.local >= cells) return;
    per_group(at.group, 0, at.local) = cleat::atomic_load(own[at.local]);
    per_group(at.group, 1, at.local) = passed[at.local];
}
#define EVERYWHERE(T)                                                                              \
    template void everywhere<T>(cleat::grouped<16>, cleat::view<T>, cleat::view<T>,                \
                                cleat::view<T, 3>)
EVERYWHERE(signed char);
EVERYWHERE(unsigned char);
EVERYWHERE(short);
EVERYWHERE(unsigned short);

[[cleat::kernel]]
void count(cleat::index<1> i, cleat::view<const int> places, cleat::view<unsigned char> counts) {
    cleat::atomic_add(counts[places[i]], 1);
}

/// Each work-item has its own elements, so it knows what each operation must return.
[[cleat::kernel]]
void old_values(cleat::index<1> i, cleat::view<signed char> bytes, cleat::view<bool> flags,
                cleat::view<int, 2> out) {
    signed char own = -100;
    out(i, 0) = cleat::atomic_sub(i % 2 == 0 ? own : bytes[i], 100);
    out(i, 1) = own + cleat::atomic_max(bytes[i], -3);
    auto expected = static_cast<signed char>(i % 2 - 3);
    out(i, 2) = cleat::atomic_compare_exchange(bytes[i], expected, -128);
    out(i, 5) = expected;
    out(i, 3) = std::atomic_ref<bool>(flags[i]).exchange(i % 3 == 0, std::memory_order_relaxed);
    bool is_set = false;
    out(i, 4) = cleat::atomic_compare_exchange(flags[i], is_set, true) + 2 * is_set;
}

/// Even groups update the first of two bytes atomically, while odd ones keep storing to the second.
[[cleat::kernel]]
void beside_stores(cleat::grouped<1> at, int rounds, cleat::view<unsigned char, 2> pairs) {
    unsigned char* pair = &pairs(at.group / 2, 0);
    volatile unsigned char& plain = pair[1];
    for (int round = 0; round < rounds; ++round) {
        if (at.group % 2 == 0)
            cleat::atomic_add(pair[0], 1);
        else
            plain = static_cast<unsigned char>(plain + 1);
    }
}

} // namespace narrow
