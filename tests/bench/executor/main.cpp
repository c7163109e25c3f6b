// What the executor adds to bare OpenCL calls. Each figure is a median over rounds in which the two
// sides take turns.
#include "api/control.hpp"
#include "device/opencl.hpp"
#include "kernels.cleat.hpp"
#include "os/files.hpp"
#include "os/process.hpp"
#include "plan/signature.hpp"

#include <cleat/for_each.hpp>
#include <cleat/interop.hpp>

#include <sys/resource.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <numeric>

namespace {
thread_local long allocations = 0;
}

[[gnu::noinline]] void* operator new(std::size_t size) {
    ++allocations;
    if (void* memory = std::malloc(size)) return memory;
    throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }

namespace {

using cleat::detail::check;

template <class Action>
double seconds_for(const Action& action) {
    const auto start = std::chrono::steady_clock::now();
    action();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

/// Each action makes `calls` calls. The first round warms up.
template <class Ours, class Bare>
void compare(const char* name, int rounds, int calls, const Ours& ours, const Bare& bare) {
    ours();
    bare();
    std::vector<double> our_times, bare_times, ratios;
    for (int round = 0; round < rounds; ++round) {
        our_times.push_back(seconds_for(ours) / calls);
        bare_times.push_back(seconds_for(bare) / calls);
        ratios.push_back(our_times.back() / bare_times.back());
    }
    std::printf("%-46s cleat %10.2f us   bare %10.2f us   ratio %.3f\n", name,
                1e6 * median(our_times), 1e6 * median(bare_times), median(ratios));
}

/// Hand-written saxpy, in a queue of its own.
struct bare_saxpy {
    explicit bare_saxpy(const cleat::executor& ex, cl_command_queue_properties properties = 0)
        : context(native_context(ex), true),
          queue(context, cl::Device(native_device(ex), true), properties) {
        const cl::Program program(
            context,
            "kernel void saxpy(float a, global const float* x, global float* y) {"
            "    size_t i = get_global_id(0); y[i] += a * x[i]; }",
            true);
        kernel = cl::Kernel(program, "saxpy");
    }

    void allocate(std::size_t count) {
        size = count;
        x = cl::Buffer(context, CL_MEM_READ_WRITE, bytes());
        y = cl::Buffer(context, CL_MEM_READ_WRITE, bytes());
        check(kernel.setArg(0, 2.0F) | kernel.setArg(1, x) | kernel.setArg(2, y), "clSetKernelArg");
    }

    void enqueue() const {
        check(clEnqueueNDRangeKernel(queue(), kernel(), 1, nullptr, &size, nullptr, 0, nullptr,
                                     nullptr),
              "clEnqueueNDRangeKernel");
    }

    /// New buffers, and every array copied both ways.
    void run_naively(std::vector<float>& host_x, std::vector<float>& host_y) {
        allocate(host_x.size());
        check(queue.enqueueWriteBuffer(x, CL_FALSE, 0, bytes(), host_x.data()), "write");
        check(queue.enqueueWriteBuffer(y, CL_FALSE, 0, bytes(), host_y.data()), "write");
        enqueue();
        check(queue.enqueueReadBuffer(x, CL_FALSE, 0, bytes(), host_x.data()), "read");
        check(queue.enqueueReadBuffer(y, CL_TRUE, 0, bytes(), host_y.data()), "read");
    }

    std::size_t bytes() const { return size * sizeof(float); }

    cl::Context context;
    cl::CommandQueue queue;
    cl::Kernel kernel;
    cl::Buffer x, y;
    std::size_t size = 0;
};

/// The very launch that cleat makes for saxpy, with its arguments set beforehand.
class bare_twin {
public:
    bare_twin(const cleat::kernel& saxpy, const bare_saxpy& host,
              std::span<const cleat::detail::argument> arguments)
        : queue_(host.queue) {
        using cleat::metadata::argument_role;
        namespace embedded = cleat::detail::embedded::kernels_module;
        const auto files = cleat::detail::parse_module(embedded::json, embedded::source, "kernels");
        const cleat::metadata::kernel& source = cleat::detail::description(saxpy);
        const cleat::detail::tuning choice = cleat::detail::plan_of(saxpy, {}, arguments);
        const cleat::metadata::variant& variant = source.variants[choice.variant];
        cleat::detail::bound_call call;
        cleat::detail::signature(*files.description, source).bind({}, arguments, call);
        const auto evaluate = [&](const auto& value) {
            return cleat::metadata::formula(value, source).evaluate_integer(call);
        };

        const cl::Program program(host.context, files.source);
        check(program.build(variant.build_options.c_str()), "clBuildProgram");
        kernel_ = cl::Kernel(program, variant.entry.c_str());
        cl_uint position = 0;
        for (const cleat::metadata::argument& each : variant.arguments) {
            const cl_int status =
                each.role == argument_role::value ? kernel_.setArg(position, 2.0F)
                : each.role == argument_role::integer
                    ? kernel_.setArg(position, evaluate(each.value))
                    : kernel_.setArg(position, each.parameter == "x" ? host.x : host.y);
            check(status, "clSetKernelArg");
            ++position;
        }
        group_ = static_cast<std::size_t>(choice.group[0]);
        size_ = (evaluate(variant.geometry.items[0]) + group_ - 1) / group_ * group_;
    }

    void enqueue() const {
        check(clEnqueueNDRangeKernel(queue_(), kernel_(), 1, nullptr, &size_, &group_, 0, nullptr,
                                     nullptr),
              "clEnqueueNDRangeKernel");
    }

private:
    cl::CommandQueue queue_;
    cl::Kernel kernel_;
    std::size_t size_ = 0;
    std::size_t group_ = 0;
};

void small_calls(const cleat::executor& ex, const kernels_module& m) {
    constexpr int calls = 500;
    constexpr int rounds = 101;
    std::vector<float> x(1024, 1), y(x);
    bare_saxpy bare(ex);
    bare.run_naively(x, y);
    compare(
        "call on 1K host arrays / enqueue and wait", rounds, calls,
        [&] {
            for (int call = 0; call < calls; ++call) m.saxpy(2.0F, x, y);
        },
        [&] {
            for (int call = 0; call < calls; ++call) {
                bare.enqueue();
                bare.queue.finish();
            }
        });

    cleat::buffer<float> dx(ex, x), dy(ex, y);
    const auto queue_ours = [&] {
        for (int call = 0; call < calls; ++call) m.saxpy(2.0F, dx, dy);
        ex.finish();
    };
    const auto compare_queued = [&](const char* name, const auto& launcher,
                                    const cl::CommandQueue& queue) {
        // The driver's threads fall into slow and fast spells, which take many rounds to even out.
        compare(name, 6 * rounds + 1, calls, queue_ours, [&] {
            for (int call = 0; call < calls; ++call) launcher.enqueue();
            queue.finish();
        });
    };
    const float a = 2;
    const std::array arguments{cleat::detail::describe(a), cleat::detail::describe(dx),
                               cleat::detail::describe(dy)};
    bare_saxpy profiled(ex, CL_QUEUE_PROFILING_ENABLE);
    profiled.run_naively(x, y);
    compare_queued("queued launch / enqueue of the same entry", bare_twin(m.saxpy, bare, arguments),
                   bare.queue);
    compare_queued("queued launch / the same, with profiling",
                   bare_twin(m.saxpy, profiled, arguments), profiled.queue);
    compare_queued("queued launch / enqueue of hand-written saxpy", bare, bare.queue);
    compare(
        "queued for_each / typed launcher", 6 * rounds + 1, calls,
        [&] {
            for (int call = 0; call < calls; ++call)
                cleat::for_each(ex, dy.size(),
                                [scale = 2.0F, u = dx.view(), v = dy.view()](cleat::index<1> i) {
                                    v[i] += scale * u[i];
                                });
            ex.finish();
        },
        queue_ours);
    const long before = allocations;
    queue_ours();
    std::printf("  calls of operator new in %d queued launches: %ld\n", calls,
                allocations - before);
}

long peak_mebibytes() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss / 1024;
}

void large_call(const cleat::executor& ex, const kernels_module& m) {
    std::vector<float> x(32 << 20, 1), y(x);
    const long before = peak_mebibytes();
    m.saxpy(2.0F, x, y);
    const long growth = peak_mebibytes() - before;
    bare_saxpy bare(ex);
    compare(
        "call on 32M host arrays / copying both ways", 7, 1, [&] { m.saxpy(2.0F, x, y); },
        [&] { bare.run_naively(x, y); });
    std::printf("  peak memory grew by %ld MiB in the first call, on arrays of 256 MiB\n", growth);
}

void heat_equation(const cleat::executor& ex, const kernels_module& m) {
    std::vector<float> rod(4096);
    rod[rod.size() / 2] = 1000;
    cleat::buffer<float> now(ex, rod), next(ex, rod.size());
    m.diffuse.run_async(now, next).wait();
    const auto bytes_moved = [&] {
        const cleat::detail::statistics totals = cleat::detail::statistics_of(ex);
        return static_cast<long>(totals.bytes_uploaded + totals.bytes_downloaded);
    };
    const long before = bytes_moved();
    const double seconds = seconds_for([&] {
        for (int step = 0; step < 10'000; ++step) {
            m.diffuse(now, next);
            std::swap(now, next);
        }
        ex.finish();
    });
    const long moved = bytes_moved() - before;
    now.read(rod);
    std::printf("10,000 heat steps on 4,096 points: %.0f ms, %ld bytes moved; total heat %.2f of "
                "1000, peak %.2f\n",
                1e3 * seconds, moved, std::accumulate(rod.begin(), rod.end(), 0.0),
                std::ranges::max(rod));
}

void header_cost() {
    if (!std::filesystem::exists(COMPILER) || !std::filesystem::exists(SOURCE_DIR)) {
        std::puts("compiling executor.hpp: left out, since the compiler or the source is not here");
        return;
    }
    const cleat::os::temporary_directory folder;
    const auto compiling = [&](const std::string& name, const std::string& header) {
        const std::string file = folder.path() / name;
        cleat::os::write_file_atomically(file, "#include <" + header + ">\n");
        return [file] {
            const std::string root = SOURCE_DIR;
            const auto result = cleat::os::run_process(
                {COMPILER, "-std=c++20", "-c", file, "-o", file + ".o",
                 "-I" + root + "/executor/include", "-I" + root + "/kernels/include"});
            if (!result.succeeded()) throw cleat::error(result.errors);
        };
    };
    compare("compiling executor.hpp / opencl.hpp", 7, 1,
            compiling("ours.cpp", "cleat/executor.hpp"), compiling("bare.cpp", "CL/opencl.hpp"));

    const auto building = [&](std::vector<std::string> command, const char* level) {
        const std::string root = SOURCE_DIR;
        command.insert(command.end(),
                       {"-std=c++20", level, "-c",
                        root + "/executor/examples/conjugate_gradients/lambdas.cpp", "-o",
                        folder.path() / "lambdas.o", "-I" + root + "/executor/include",
                        "-I" + root + "/kernels/include"});
        return [command] {
            const auto result = cleat::os::run_process(command);
            if (!result.succeeded()) throw cleat::error(result.errors);
        };
    };
    for (const char* level : {"-O0", "-O2"})
        compare(("offloading a solver / plainly, at " + std::string(level)).c_str(), 3, 1,
                building({TRANSLATOR, "--offload", COMPILER}, level), building({COMPILER}, level));
}

} // namespace

int main() {
    const cleat::executor ex;
    const kernels_module m(ex);
    std::printf("%s, %s\n", ex.device().name.c_str(), ex.device().driver_version.c_str());
    small_calls(ex, m);
    heat_equation(ex, m);
    large_call(ex, m);
    header_cost();
}
