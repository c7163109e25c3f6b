#include "session.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <filesystem>

#include <dlfcn.h>

namespace bench {
namespace {

template <class T>
std::span<const T> elements_of(const operand& array) {
    return {reinterpret_cast<const T*>(array.bytes.data()), array.bytes.size() / sizeof(T)};
}

template <class T, class Differs>
double share_that_differs(const operand& got, const operand& right, Differs differs) {
    const std::span<const T> a = elements_of<T>(got);
    const std::span<const T> b = elements_of<T>(right);
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0, std::plus(), differs) /
           static_cast<double>(a.size());
}

double share_wrong(const operand& got, const operand& right) {
    if (right.compared_as != unit::real)
        return share_that_differs<std::byte>(got, right, std::not_equal_to());
    // A sum's error follows the size of its terms, even where they cancel.
    double typical = 0;
    const std::span<const float> all = elements_of<float>(right);
    for (const float each : all) typical += std::abs(each) / static_cast<double>(all.size());
    return share_that_differs<float>(got, right, [&](float a, float b) {
        return !(std::abs(a - b) <= 1e-3 * (std::abs(b) + typical));
    });
}

} // namespace

void session::load_peers(const std::string& library) {
    void* const loaded = dlopen(library.c_str(), RTLD_NOW);
    if (!loaded) throw cleat::error(dlerror());
    const char* why_not = nullptr;
    const auto find_device = reinterpret_cast<decltype(&peer_device)>(dlsym(loaded, "peer_device"));
    if (const char* name = find_device(&why_not)) {
        std::printf("CUDA runs on %s\n", name);
        run_peer_ = reinterpret_cast<decltype(&run_peer)>(dlsym(loaded, "run_peer"));
    } else {
        std::printf("SKIPPED the comparison with CUDA: %s\n", why_not);
    }
}

void session::attempt(const std::string& name, const std::function<void()>& measure) {
    if (!wanted.empty() && !wanted.contains(name)) return;
    ++attempts;
    std::printf("%s\n", name.c_str());
    try {
        measure();
    } catch (const cleat::error& failure) {
        std::printf("FAILED %s: %s\n", name.c_str(), failure.what());
        ++failures;
    }
    std::fflush(stdout);
}

cleat::kernel session::load(const std::string& file, const cleat::load_options& options) const {
    // Relative to this executable, so that the build folder can move to another machine.
    const auto programs = std::filesystem::read_symlink("/proc/self/exe").parent_path();
    const cleat::program program =
        device.load(programs / "../tests/bench/kernels/modules" / (file + ".json"), options);
    return program.kernel(program.kernel_names().at(0));
}

double session::time_peer(const std::string& name, const std::string& label, workload work,
                          const std::vector<operand>& right) const {
    if (!run_peer_) return NAN;
    for (const std::int64_t extent : work.range)
        work.operands.push_back(value(static_cast<int>(extent)));
    for (const std::int64_t extent : work.more_sizes)
        work.operands.push_back(value(static_cast<int>(extent)));
    std::vector<peer_operand> operands;
    operands.reserve(work.operands.size());
    for (operand& each : work.operands)
        operands.push_back(
            {each.bytes.data(), each.bytes.size(), each.extents.rank() != 0, each.is_result});
    const int last = work.range.rank() - 1;
    peer_task task{.name = name.c_str(),
                   .operands = operands.data(),
                   .operand_count = static_cast<int>(operands.size()),
                   .rows = last == 0 ? 1 : static_cast<int>(work.range[0]),
                   .columns = static_cast<int>(work.range[last]),
                   .seconds = NAN};
    if (const char* failure = run_peer_(&task)) throw cleat::error(label + ": " + failure);
    for (std::size_t at = 0; at < right.size(); ++at)
        if (right[at].is_result)
            require_close(label, work.operands[at], right[at], work.chaotic_share);
    print_time(label, task.seconds, NAN);
    return task.seconds;
}

double median_of_runs(const std::function<double()>& seconds_of_a_run) {
    std::array<double, timed_runs> times{};
    std::ranges::generate(times, seconds_of_a_run);
    std::ranges::sort(times);
    return times[timed_runs / 2];
}

void require_close(const std::string& who, const operand& got, const operand& right,
                   double chaotic_share) {
    if (const double wrong = share_wrong(got, right); wrong > chaotic_share)
        throw cleat::error(who + " has " + std::to_string(100 * wrong) + "% of its results wrong");
}

void print_time(const std::string& label, double seconds, double peer_seconds) {
    std::printf("  %-44s %12.1f us", label.c_str(), 1e6 * seconds);
    if (!std::isnan(peer_seconds)) std::printf(" %8.2fx", peer_seconds / seconds);
    std::puts("");
}

} // namespace bench
