// A kernel whose items may wait for each other is not vectorised, since lanes move together.
#include <cleat/kernel.hpp>

#include <cmath>

using cleat::view;
using at1 = cleat::index<1>;

float costly(float value, int rounds) {
    for (int k = 0; k < rounds; ++k) value = value * 0.5f + std::sqrt(value + float(k));
    return value;
}

[[cleat::kernel]] void spins(at1 i, int rounds, view<const float> x, view<int> state) {
    const float value = costly(x[i], rounds);
#line 100
    while (cleat::atomic_exchange(state[0], 1) != 0) {
    }
    cleat::atomic_add(state[1], int(value));
    cleat::atomic_store(state[0], 0);
}
// metadata: spins {"not_vectorized_at": {"line": 100}}

bool try_lock(int& lock) {
    int unlocked = 0;
    if (!cleat::atomic_compare_exchange(lock, unlocked, 1)) return false;
    return true;
}

[[cleat::kernel]] void tries(at1 i, int rounds, view<const float> x, view<int> state) {
    const float value = costly(x[i], rounds);
    bool holds_it = false;
#line 200
    while (!holds_it) holds_it = try_lock(state[0]);
    cleat::atomic_add(state[1], int(value));
    cleat::atomic_store(state[0], 0);
}
// metadata: tries {"not_vectorized_at": {"line": 200}}

// A lock in a system header retries as cleat's own sum of floats does, but is still a lock.
# 398 "library_lock.hpp" 3
inline void lock(int& word) {
    int unlocked = 0;
    while (!cleat::atomic_compare_exchange(word, unlocked, 1)) unlocked = 0;
}
# 300 "waiting.cpp"
[[cleat::kernel]] void locks(at1 i, int rounds, view<const float> x, view<int> state) {
    const float value = costly(x[i], rounds);
    lock(state[0]);
    state[1] += value > 0;
    cleat::atomic_store(state[0], 0);
}
// run: locks rounds=2 x=ones:100 state=[0,0] => {"state": [0, 100]}

// Neither a counter in a loop nor a sum of floats waits.
[[cleat::kernel]] void appends(at1 i, int rounds, view<const float> x, int& count, view<float> kept,
                               float& total) {
    for (int k = 0; k < rounds; ++k) {
        const float value = costly(x[i], k);
        if (value > 99) kept[cleat::atomic_add(count, 1)] = value;
    }
    cleat::atomic_add(total, costly(x[i], rounds));
}
// metadata: appends {"not_vectorized": null}
