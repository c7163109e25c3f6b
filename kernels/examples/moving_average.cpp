// A class as a kernel: its fields are the parameters, and its methods share a window of the
// signal in local memory. Each output is the mean of the nine samples around it.
//
//   cleat run moving_average.cpp signal=[0,0,0,0,9,0,0,0,0,0,0,18]
#include <cleat/kernel.hpp>

struct moving_average {
    static constexpr int group_size = 64;
    static constexpr int radius = 4;

    [[cleat::in]] cleat::view<const float> signal;
    [[cleat::out]] cleat::view<float> mean;

    [[cleat::local]] static inline float window[radius + group_size + radius];

    [[cleat::kernel]]
    void operator()(cleat::grouped<group_size> at) const {
        cleat::require(mean.extent(0) == signal.extent(0));
        load_window(at);
        if (at.global < mean.size()) mean[at.global] = window_mean(at.local);
    }

    /// The group's samples and `radius` more on each side. Past an end, that end repeats.
    void load_window(cleat::grouped<group_size> at) const {
        const std::int64_t first = at.global - at.local - radius;
        for (std::int64_t k = at.local; k < group_size + 2 * radius; k += group_size)
            window[k] = signal[cleat::clamp(first + k, 0, signal.size() - 1)];
        at.barrier();
    }

    static float window_mean(std::int64_t first) {
        float sum = 0;
        for (int k = 0; k <= 2 * radius; ++k) sum += window[first + k];
        return sum / (2 * radius + 1);
    }
};
