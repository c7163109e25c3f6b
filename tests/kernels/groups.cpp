// Kernels that use groups, local memory and atomics, and kernels that fail.
#include <cleat/kernel.hpp>

#include <array>
#include <atomic>
#include <stdexcept>

namespace groups {

/// x -> scale * x + shift. Composing is associative, but not commutative.
struct affine {
    unsigned scale = 1;
    unsigned shift = 0;
};

inline affine then(affine first, affine second) {
    return {first.scale * second.scale, first.shift * second.scale + second.shift};
}

template <class Group>
void combine(const Group& at, cleat::view<const affine> in, cleat::view<affine, 2> out) {
    const auto compose = [](affine a, affine b) { return then(a, b); };
    const std::int64_t item = at.group[0] * at.group_size() + at.flat_local();
    out(item, 0) = cleat::group_reduce(at, in[item], compose);
    out(item, 1) = cleat::group_inclusive_scan(at, in[item], compose);
    out(item, 2) = cleat::group_exclusive_scan(at, in[item], affine{3, 5}, compose);
    out(item, 3) = cleat::group_broadcast(at, in[item], at.group_size() / 2);
    out(item, 4).shift = cleat::group_exclusive_scan(at, in[item].shift);
}

[[cleat::kernel]]
void fixed_collectives(cleat::grouped<4, 12> at, cleat::view<const affine> in,
                       cleat::view<affine, 2> out) {
    combine(at, in, out);
}

[[cleat::kernel]]
void dynamic_collectives(cleat::grouped<cleat::dynamic> at, cleat::view<const affine> in,
                         cleat::view<affine, 2> out) {
    combine(at, in, out);
}

[[cleat::kernel]]
void places(cleat::grouped<2, cleat::dynamic, 4> at, cleat::view<std::int64_t, 5> out) {
    const auto [z, y, x] = at.global;
    for (int axis = 0; axis < 3; ++axis) {
        const std::int64_t facts[] = {at.local[axis], at.group[axis], at.group_size(axis),
                                      at.group_count(axis)};
        for (int fact = 0; fact < 4; ++fact) out(z, y, x, axis, fact) = facts[fact];
    }
}

constexpr int atomic_cells = 10;

/// Each cell ends the same whatever the order of the work-items.
template <class T>
void update(T* cells, int value) {
    cleat::atomic_add(cells[0], value);
    cleat::atomic_sub(cells[1], value);
    cleat::atomic_min(cells[2], value);
    cleat::atomic_max(cells[3], value);
    cleat::atomic_add(cells[4], cleat::atomic_exchange(cells[5], 7));
    cleat::atomic_update(cells[6], [value](T old) { return old + T(value % 3); });
    std::atomic_ref<T>(cells[7]).fetch_add(2, std::memory_order_relaxed);
    if constexpr (std::is_integral_v<T>) {
        cleat::atomic_xor(cells[8], value);
        if (value % 2 == 0)
            cleat::atomic_or(cells[9], value << 8);
        else
            cleat::atomic_and(cells[9], ~(value & 0xff));
    }
}

template <class T>
[[cleat::kernel]]
void atomics(cleat::grouped<16> at, cleat::view<T> shared, cleat::view<T, 2> per_group) {
    [[cleat::local]] static T cells[atomic_cells];
    const int value = static_cast<int>(at.global * 37 % 101);
    if (at.local < atomic_cells) cleat::atomic_store(cells[at.local], 50);
    at.barrier();
    update(cells, value);
    update(shared.data(), value);
    at.barrier();
    if (at.local < atomic_cells)
        per_group(at.group, at.local) = cleat::atomic_load(cells[at.local]);
}
#define ATOMICS_OF(T)                                                                              \
    template void atomics<T>(cleat::grouped<16>, cleat::view<T>, cleat::view<T, 2>)
ATOMICS_OF(int);
ATOMICS_OF(unsigned);
ATOMICS_OF(long);
ATOMICS_OF(unsigned long);
ATOMICS_OF(float);
ATOMICS_OF(double);

/// Each work-item has its own cells, so it also knows what each addition must return.
template <class T>
[[cleat::kernel]]
void add_reals(cleat::index<1> i, cleat::view<const T> values, cleat::view<T, 2> cells) {
    T own = cells(i, 0);
    cells(i, 4) = cleat::atomic_add(cells(i, 0), values[i]);
    cells(i, 5) = std::atomic_ref<T>(cells(i, 1)).fetch_sub(values[i], std::memory_order_relaxed);
    cells(i, 6) = std::atomic_ref<T>(cells(i, 2)) += values[i];
    cleat::atomic_sub(i % 2 == 0 ? own : cells(i, 3), values[i]);
    cells(i, 7) = own;
}
template void add_reals<float>(cleat::index<1>, cleat::view<const float>, cleat::view<float, 2>);
template void add_reals<double>(cleat::index<1>, cleat::view<const double>, cleat::view<double, 2>);

/// Later work-items pass more fences, which sequential consistency puts around each addition.
[[cleat::kernel]]
void count_unevenly(cleat::grouped<64> at, cleat::view<int> counts) {
    for (int turn = 0; turn < at.local; ++turn) ++std::atomic_ref<int>(counts[turn]);
}

/// Reverses each group's elements and counts, as OpenCL C would say it.
[[cleat::kernel]]
void ported(int* values, [[cleat::local]] cleat::view<int> scratch, int* counters) {
    using namespace cleat::opencl;
    scratch[static_cast<int>(get_local_id(0))] = values[get_global_id(0)];
    mem_fence(CLK_LOCAL_MEM_FENCE);
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    values[get_global_id(0)] = scratch[static_cast<int>(get_local_size(0) - 1 - get_local_id(0))];
    atomic_inc(&counters[0]);
    atomic_dec(&counters[1]);
    if (atomic_cmpxchg(&counters[2], 0, 1) == 0) atomic_add(&counters[3], 10);
    atomic_xchg(&counters[4], 9);
}

[[cleat::kernel]]
void two_local_views(cleat::grouped<cleat::dynamic, cleat::dynamic> at,
                     [[cleat::local]] cleat::view<short, 2> tile,
                     [[cleat::local]] cleat::view<affine> column,
                     [[cleat::constant]] cleat::view<const short> weights,
                     cleat::view<int, 2> out) {
    const auto [y, x] = at.local;
    tile[at.local] = static_cast<short>(weights[x] * (at.global[0] + 1));
    if (x == 0) column[y] = {2, static_cast<unsigned>(y)};
    at.barrier();
    const std::int64_t other = tile.extent(0) - 1 - y;
    out[at.global] = tile(other, tile.extent(1) - 1 - x) + static_cast<int>(column[other].shift);
}

inline int from_next_item(const cleat::grouped<32>& at, int value) {
    [[cleat::local]] static int exchange[32];
    exchange[at.local] = value;
    at.barrier();
    const int received = exchange[(at.local + 1) % 32];
    at.barrier();
    return received;
}

[[cleat::kernel]]
void local_in_helper(cleat::grouped<32> at, cleat::view<int> v) {
    v[at.global] = from_next_item(at, from_next_item(at, v[at.global]));
}

constexpr int assert_before_barrier_line = __LINE__ + 3;
[[cleat::kernel]]
void assert_before_barrier(cleat::grouped<32> at, cleat::view<int> v) {
    if (at.global % 8 == 0) assert(v[at.global] >= 0);
    v[at.global] = from_next_item(at, v[at.global]);
}

constexpr int assert_in_loop_line = __LINE__ + 5;
[[cleat::kernel]]
void assert_in_loop(cleat::grouped<32> at, int rounds, cleat::view<int> v) {
    int value = v[at.global];
    for (int round = 0; round < rounds; ++round) {
        assert(value + round != 1003);
        value = from_next_item(at, value);
    }
    v[at.global] = value;
}

constexpr int throw_line = __LINE__ + 2;
inline int checked_root(int value) {
    if (value < 0) throw std::domain_error("no real root");
    return std::array{0, 1, 1, 1, 2}.at(static_cast<std::size_t>(value));
}

[[cleat::kernel]]
void roots(cleat::index<2> at, cleat::view<int, 2> v) {
    v[at] = checked_root(v[at]);
}

constexpr int gather_line = __LINE__ + 4;
[[cleat::kernel]]
void gather(cleat::index<1> i, cleat::view<const int> columns, cleat::view<const int, 2> table,
            cleat::view<int> out) {
    out[i] = table(0, columns[i]);
}

} // namespace groups
