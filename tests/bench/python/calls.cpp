// The calls that bench.py times from Python, made from C++ in the same process.
#include <cleat/executor.hpp>

#include <chrono>

/// The seconds that one call of saxpy takes. Queued calls share one wait at the end.
extern "C" CLEAT_EXPORT double time_calls(const char* file, int count, bool is_queued) {
    constexpr std::size_t size = 1024;
    static const cleat::executor device;
    static const cleat::kernel saxpy = device.load(file).kernel("saxpy");
    static std::vector<float> x(size), y(size);
    static cleat::buffer<float> device_x(device, x), device_y(device, y);

    const auto start = std::chrono::steady_clock::now();
    for (int done = 0; done < count; ++done)
        is_queued ? saxpy(2.0f, device_x, device_y) : saxpy(2.0f, x, y);
    device.finish();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() / count;
}
