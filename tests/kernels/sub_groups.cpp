// Kernels that use sub-groups.
#include <cleat/kernel.hpp>

namespace sub_groups {

/// x -> scale * x + shift, and a count. Composing is associative, but not commutative.
struct affine {
    unsigned scale = 1;
    unsigned shift = 0;
    unsigned steps = 0;
};

inline affine then(affine first, affine second) {
    return {first.scale * second.scale, first.shift * second.scale + second.shift,
            first.steps + second.steps};
}

constexpr int facts = 12;

template <int... Sizes>
[[cleat::kernel]]
void exchange(cleat::grouped<Sizes...> at, cleat::view<const int> in, cleat::view<int, 2> out) {
    const cleat::sub_group sub(at);
    const std::int64_t item = at.group[0] * at.group_size() + at.flat_local();
    const int value = in[item];
    const int found[facts] = {
        sub.size() * 1000000 + sub.rank() * 10000 + sub.index() * 100 + sub.count(),
        sub.broadcast(value),
        sub.broadcast(static_cast<signed char>(value), 3),
        sub.shuffle(value, value),
        sub.shuffle_up(value, 3),
        static_cast<int>(sub.shuffle_down(std::int64_t{value} << 20, 5) >> 20),
        sub.shuffle_xor(value, 9),
        static_cast<int>(sub.ballot(value < 0)),
        sub.any(item == 33),
        sub.all(item != 33),
        sub.reduce(value >> 8),
        sub.exclusive_scan(value >> 8)};
    for (int k = 0; k < facts; ++k) out(item, k) = found[k];
}

template <int Size>
[[cleat::kernel]]
void combine(cleat::grouped<Size> at, cleat::view<const affine> in, cleat::view<affine, 2> out,
             cleat::view<float, 2> sums) {
    const cleat::sub_group sub(at);
    const auto compose = [](affine a, affine b) { return then(a, b); };
    out(at.global, 0) = sub.reduce(in[at.global], compose);
    out(at.global, 1) = sub.inclusive_scan(in[at.global], compose);
    out(at.global, 2) = sub.exclusive_scan(in[at.global], {3, 5, 7}, compose);
    sums(at.global, 0) = sub.reduce(sums(at.global, 0));
    sums(at.global, 1) = sub.inclusive_scan(sums(at.global, 1));
}

template void exchange<64>(cleat::grouped<64>, cleat::view<const int>, cleat::view<int, 2>);
template void exchange<8, 8>(cleat::grouped<8, 8>, cleat::view<const int>, cleat::view<int, 2>);
template void exchange<3, 15>(cleat::grouped<3, 15>, cleat::view<const int>, cleat::view<int, 2>);
template void combine<64>(cleat::grouped<64>, cleat::view<const affine>, cleat::view<affine, 2>,
                          cleat::view<float, 2>);
template void combine<43>(cleat::grouped<43>, cleat::view<const affine>, cleat::view<affine, 2>,
                          cleat::view<float, 2>);

/// Only the first sub-group makes the second call.
[[cleat::kernel]]
void two_levels(cleat::grouped<96> at, cleat::view<const int> in, cleat::view<int> totals) {
    [[cleat::local]] static int parts[3];
    const cleat::sub_group sub(at);
    const int part = sub.reduce(in[at.global] >> 8);
    if (sub.rank() == 0) parts[sub.index()] = part;
    at.barrier();
    if (sub.index() != 0) return;
    const int total = sub.reduce(sub.rank() < sub.count() ? parts[sub.rank()] : 0);
    if (sub.rank() == 0) totals[at.group] = total;
}

/// Each row is a sub-group, which takes as many rounds as its data need, and then meets the group.
[[cleat::kernel]]
void uneven_rounds(cleat::grouped<3, 32> at, cleat::view<unsigned, 2> values) {
    [[cleat::local]] static unsigned ends[3][32];
    const cleat::sub_group sub(at);
    const auto [y, x] = at.local;
    unsigned value = values[at.global] >> (24 + 2 * y);
    unsigned mixed = 0;
    for (; sub.any(value != 0); value /= 2) mixed = 3 * mixed + sub.shuffle_xor(value, 1);
    ends[y][x] = mixed;
    if (y == 1) {
        sub.barrier();
        mixed += ends[y][31 - x];
    }
    at.barrier();
    values[at.global] = mixed + ends[(y + 1) % 3][x];
}

constexpr int missed_line = __LINE__ + 4;
[[cleat::kernel]]
void some_stay_away(cleat::grouped<64> at, cleat::view<int> v) {
    const cleat::sub_group sub(at);
    if (v[at.global] >= 0) v[at.global] = sub.reduce(v[at.global]);
    at.barrier();
}

constexpr int assert_line = __LINE__ + 5;
[[cleat::kernel]]
void may_fail(cleat::grouped<64> at, cleat::view<int> v) {
    const cleat::sub_group sub(at);
    if (sub.index() == 0) return;
    assert(v[at.global] >= 0);
    v[at.global] = sub.reduce(v[at.global]);
}

} // namespace sub_groups
