// The algorithms beside CUB and cuBLAS, and calls of saxpy beside CUDA's copies and launches.
#include "session.hpp"

#include <cleat/algorithms.hpp>
#include <cleat/interop.hpp>
#include <cleat/pinned_array.hpp>

#include <algorithm>
#include <chrono>

namespace bench {
namespace {

using cleat::buffer;
using std::int64_t;
using action = std::function<void()>;

void check(cl_int status) {
    if (status != CL_SUCCESS) throw cleat::error("OpenCL gave " + std::to_string(status));
}

template <class T>
std::span<T> elements_of(operand& array) {
    return {reinterpret_cast<T*>(array.bytes.data()), array.bytes.size() / sizeof(T)};
}

/// `like`, with other elements.
operand holding(operand like, const auto& elements) {
    std::memcpy(like.bytes.data(), elements.data(), like.bytes.size());
    return like;
}

/// An algorithm is several commands. So it is timed as CUDA's events would time it, between two
/// tiny commands in its queue.
class device_clock {
public:
    explicit device_clock(const cleat::executor& other)
        : device(with_profiling(other)), mark_(device, 1) {}

    /// `before` keeps the device busy while the timed run is queued.
    double seconds(const action& before, const action& run) const {
        return median_of_runs([&] {
            before();
            const event start = mark();
            run();
            const event end = mark();
            device.finish();
            return 1e-9 * static_cast<double>(time_of(end, CL_PROFILING_COMMAND_START) -
                                              time_of(start, CL_PROFILING_COMMAND_END));
        });
    }

    cleat::executor device;

private:
    using event = std::shared_ptr<_cl_event>;

    static cleat::executor with_profiling(const cleat::executor& other) {
        cl_int status = CL_SUCCESS;
        const std::shared_ptr<_cl_command_queue> queue(
            clCreateCommandQueue(native_context(other), native_device(other),
                                 CL_QUEUE_PROFILING_ENABLE, &status),
            clReleaseCommandQueue);
        check(status);
        return cleat::adopt(queue.get());
    }

    event mark() const {
        const int zero = 0;
        cl_event made = nullptr;
        check(clEnqueueFillBuffer(native_queue(device), native_memory(mark_), &zero, sizeof zero, 0,
                                  sizeof zero, 0, nullptr, &made));
        return {made, clReleaseEvent};
    }

    static cl_ulong time_of(const event& command, cl_profiling_info which) {
        cl_ulong nanoseconds = 0;
        check(clGetEventProfilingInfo(command.get(), which, sizeof nanoseconds, &nanoseconds,
                                      nullptr));
        return nanoseconds;
    }

    buffer<int> mark_;
};

/// From an array of In to an array of Out.
template <class In, class Out>
struct algorithm {
    std::string name;
    int64_t result_length;
    /// The right result, from the host.
    std::function<void(std::span<In>, std::span<Out>)> on_host;
    std::function<void(const buffer<In>&, buffer<Out>&)> run;
    /// It works on a copy of the input.
    bool is_in_place = false;
};

template <class In, class Out>
void time_algorithm(session& bench, const device_clock& clock, const algorithm<In, Out>& subject) {
    bench.attempt(subject.name, [&] {
        const int64_t n = bench.size.length;
        // Such reals fall into the same bin however that is rounded.
        const auto next = [] {
            return std::is_integral_v<In> ? random_bits() : 0x1p-16 * (random_bits() >> 16);
        };
        workload work{subject.name, n, {input<In>(n, next), result<Out>(subject.result_length)}};
        operand right = work.operands[1];
        subject.on_host(elements_of<In>(work.operands[0]), elements_of<Out>(right));
        const double peer = bench.time_peer(subject.name, "CUB", work, {operand(), right});

        const buffer<In> x(clock.device, elements_of<In>(work.operands[0]));
        buffer<Out> y(clock.device, subject.result_length);
        const action run = [&] { subject.run(x, y); };
        action before = run;
        if constexpr (std::is_same_v<In, Out>)
            if (subject.is_in_place) before = [&] { y.copy_from(x); };
        before();
        run();
        require_close("cleat", holding(right, y.read()), right);
        print_time("cleat", clock.seconds(before, run), peer);
    });
}

void time_reduce(session& bench, const device_clock& clock) {
    const int64_t n = bench.size.length;
    workload work{"reduce", n, {reals(n, 0, 1), result<float>(1)}};
    const std::span<const float> given = elements_of<float>(work.operands[0]);
    const auto exact = static_cast<float>(std::accumulate(given.begin(), given.end(), 0.0));
    const operand right = holding(work.operands[1], std::array{exact});
    const double peer = bench.time_peer("reduce", "CUB", work, {operand(), right});

    const buffer<float> x(clock.device, given);
    require_close("cleat", holding(right, std::array{cleat::reduce(x)}), right);
    const action run = [&] { cleat::reduce(x); };
    print_time("cleat", clock.seconds(run, run), peer);
}

void time_matmul(session& bench, const device_clock& clock) {
    const int64_t n = bench.size.matrix_side;
    workload work{.file = "matmul",
                  .range = {n, n},
                  .operands = {reals({n, n}), reals({n, n}), result<float>({n, n})},
                  .more_sizes = {n}};
    const auto matrix = [&](const cleat::executor& device, int at) {
        return buffer<float>(device, elements_of<float>(work.operands[at])).reshaped<2>({n, n});
    };
    // The host would take minutes.
    buffer<float, 2> plain = matrix(bench.device, 2);
    bench.load("matmul", {.variant = "portable"})(matrix(bench.device, 0), matrix(bench.device, 1),
                                                  plain);
    const operand right = holding(work.operands[2], plain.read());
    const double peer =
        bench.time_peer("cuBLAS matmul", "cuBLAS", work, {operand(), operand(), right});

    const buffer<float, 2> a = matrix(clock.device, 0);
    const buffer<float, 2> b = matrix(clock.device, 1);
    buffer<float, 2> c = matrix(clock.device, 2);
    const action run = [&] { cleat::matmul(a, b, c); };
    run();
    require_close("cleat", holding(right, c.read()), right);
    print_time("cleat", clock.seconds(run, run), peer);
}

/// A caller waits for these, so they are timed by the host's clock. `way` is the peer's name.
void time_saxpy(session& bench, const std::string& way, int64_t n) {
    constexpr float a = 0.5F;
    workload work{"saxpy", n, {value(a), reals(n), updated(reals(n))}};
    std::span<float> x = elements_of<float>(work.operands[1]);
    std::span<float> y = elements_of<float>(work.operands[2]);
    operand right = work.operands[2];
    std::ranges::transform(x, y, elements_of<float>(right).begin(),
                           [](float p, float q) { return a * p + q; });
    const double peer = bench.time_peer(way, "CUDA", work, {operand(), operand(), right});

    std::vector<cleat::pinned_array<float>> pinned;
    std::vector<buffer<float>> on_device;
    for (std::span<float>* each : {&x, &y}) {
        if (way == "pinned arrays") {
            const std::span copy(pinned.emplace_back(bench.device, n).data(), n);
            std::ranges::copy(*each, copy.begin());
            *each = copy;
        } else if (way != "host arrays") {
            on_device.emplace_back(bench.device, *each);
        }
    }
    const cleat::kernel saxpy = bench.load("saxpy");
    const bool waits = way == "launch and wait";
    const action run = [&] {
        on_device.empty() ? saxpy(a, x, y) : saxpy(a, on_device[0], on_device[1]);
        if (waits) bench.device.finish();
    };
    run();
    require_close("cleat",
                  on_device.empty() ? holding(right, y) : holding(right, on_device[1].read()),
                  right);
    const int calls = n > 4096 ? 1 : calls_in_a_run;
    const double seconds = median_of_runs([&] {
        const auto start = std::chrono::steady_clock::now();
        for (int call = 0; call < calls; ++call) run();
        bench.device.finish();
        return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() /
               calls;
    });
    print_time("cleat", seconds, peer);
}

} // namespace

void time_algorithms(session& bench) {
    const device_clock clock(bench.device);
    const int64_t n = bench.size.length;
    bench.attempt("reduce", [&] { time_reduce(bench, clock); });
    time_algorithm<unsigned, unsigned>(
        bench, clock,
        {"inclusive_scan", n,
         [](auto x, auto y) { std::partial_sum(x.begin(), x.end(), y.begin()); },
         [](const auto& x, auto& y) { cleat::inclusive_scan(x, y); }});
    time_algorithm<float, float>(
        bench, clock,
        {"copy_if", n,
         [](auto x, auto y) {
             std::ranges::copy_if(x, y.begin(), [](float each) { return each < 0.5F; });
         },
         [](const auto& x, auto& y) { cleat::copy_if(x, y, cleat::less_than(0.5F)); }});
    time_algorithm<float, unsigned>(
        bench, clock,
        {"histogram", 256,
         [](auto x, auto counts) {
             for (const float each : x) ++counts[static_cast<int>(256 * each)];
         },
         [](const auto& x, auto& counts) { cleat::histogram(x, counts, 0.0F, 1.0F); }});
    time_algorithm<unsigned, unsigned>(bench, clock,
                                       {"sort", n,
                                        [](auto x, auto y) {
                                            std::ranges::copy(x, y.begin());
                                            std::ranges::sort(y);
                                        },
                                        [](const auto&, auto& y) { cleat::sort(y); }, true});
    bench.attempt("cleat::matmul", [&] { time_matmul(bench, clock); });
}

void time_transfers(session& bench) {
    constexpr int64_t few = 1024;
    bench.attempt("large_call", [&] { time_saxpy(bench, "host arrays", bench.size.length); });
    bench.attempt("pinned_call", [&] { time_saxpy(bench, "pinned arrays", bench.size.length); });
    bench.attempt("small_call", [&] { time_saxpy(bench, "host arrays", few); });
    bench.attempt("queued_launch", [&] { time_saxpy(bench, "queued launch", few); });
    bench.attempt("launch_and_wait", [&] { time_saxpy(bench, "launch and wait", few); });
}

} // namespace bench
