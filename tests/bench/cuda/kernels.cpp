// Each kernel's portable entry and GPU variants, beside its twin in CUDA.
#include "session.hpp"

#include "api/control.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <map>

namespace bench {
namespace {

using cleat::shape;
using cleat::detail::device_memory;
using cleat::detail::tuning;
using std::int64_t;

struct particle {
    float position[3], velocity[3], mass;
    int bounces;
};

workload particles_of(int64_t n) {
    operand cloud = updated(reals<particle>(n, -0.1, 1));
    for (particle& each : std::span(reinterpret_cast<particle*>(cloud.bytes.data()), n)) {
        each.mass += 1;
        each.bounces = 0;
    }
    return {.file = "particles",
            .range = n,
            .operands = {value(1e-4F), value(std::array{0.0F, -9.8F, 0.0F, 0.8F}), cloud},
            .chaotic_share = 1e-6};
}

std::vector<std::pair<std::string, std::function<workload()>>> workloads_of(const sizes& size) {
    const int64_t n = size.length;
    const shape image{size.image_side, size.image_side};
    const shape colours{size.image_side, size.image_side, 3};
    const shape matrix{size.matrix_side, size.matrix_side};
    const int64_t bodies = size.bodies;
    const int64_t rows = n / 128;
    const int64_t points = n / 16;
    // clang-format off
    return {
        {"saxpy", [=]() -> workload { return {"saxpy", n, {value(0.5F), reals(n), updated(reals(n))}}; }},
        {"stencil", [=]() -> workload { return {"stencil", image, {reals(image), result<float>(image)}}; }},
        {"convolve", [=]() -> workload {
            return {"convolve", image, {reals(image), reals({5, 5}), result<float>(image)}}; }},
        {"transpose", [=]() -> workload {
            return {"transpose", image, {reals(image), result<float>(image)}}; }},
        {"matmul", [=]() -> workload {
            return {.file = "matmul", .range = matrix,
                    .operands = {reals(matrix), reals(matrix), result<float>(matrix)},
                    .more_sizes = {matrix[0]}}; }},
        {"nbody", [=]() -> workload {
            return {"nbody", bodies,
                    {reals<std::array<float, 4>>(bodies, 0, 1), result<float>({bodies, 3})}}; }},
        {"black_scholes", [=]() -> workload {
            return {"black_scholes", n,
                    {value(0.02F), value(0.3F), reals(n, 5, 30), reals(n, 1, 100), reals(n, 0.25, 10),
                     result<float>(n), result<float>(n)}}; }},
        {"escape_counts", [=]() -> workload {
            return {.file = "escape_counts", .range = image,
                    .operands = {value(256), result<int>(image)}, .chaotic_share = 0.01}; }},
        {"sobel", [=]() -> workload {
            return {"sobel", image, {bytes(image), result<std::uint8_t>(image)}}; }},
        {"blur", [=]() -> workload {
            return {.file = "blur", .range = image,
                    .operands = {bytes(colours), result<std::uint8_t>(colours)},
                    .more_sizes = {3}}; }},
        {"hash", [=]() -> workload {
            return {"hash", n, {value(7U), input<unsigned>(n, random_bits), result<unsigned>(n)}}; }},
        {"particles", [=] { return particles_of(n / 4); }},
        {"matvec", [=]() -> workload {
            return {.file = "matvec", .range = rows,
                    .operands = {reals({rows, 512}), reals(512), result<float>(rows)},
                    .more_sizes = {512}}; }},
        {"nearest_centre", [=]() -> workload {
            return {.file = "nearest_centre", .range = points,
                    .operands = {reals<double, double>({points, 8}), reals<double, double>({32, 8}),
                                 result<int>(points)},
                    .more_sizes = {32, 8}}; }},
    };
    // clang-format on
}

/// A workload's arrays on the device.
class trial {
public:
    trial(const cleat::executor& device, const workload& work)
        : work_(work), memory_(work.operands.size()), fresh_(work.operands.size()) {
        for (std::size_t at = 0; at < memory_.size(); ++at) {
            const operand& each = work.operands[at];
            if (each.extents.rank() == 0) {
                arguments_.push_back({.object = each.bytes.data()});
                continue;
            }
            memory_[at] = {device, each.bytes.size(), each.bytes.data()};
            if (each.is_result) fresh_[at] = {device, each.bytes.size(), each.bytes.data()};
            arguments_.push_back({.kind = cleat::detail::argument_kind::device_array,
                                  .writable = each.is_result,
                                  .memory = &memory_[at],
                                  .extents = each.extents});
        }
    }

    cleat::event launch(const cleat::kernel& kernel) const {
        return submit(kernel, {.range = work_.range}, arguments_.data(), arguments_.size(),
                      cleat::detail::completion::event);
    }

    tuning plan(const cleat::kernel& kernel) const {
        return cleat::detail::plan_of(kernel, {.range = work_.range}, arguments_);
    }

    /// Of one launch on fresh data. The operands that are not results are left empty.
    std::vector<operand> results(const cleat::kernel& kernel) {
        std::vector<operand> all(memory_.size());
        for (std::size_t at = 0; at < all.size(); ++at)
            if (work_.operands[at].is_result) memory_[at].copy_from(fresh_[at]);
        launch(kernel).wait();
        for (std::size_t at = 0; at < all.size(); ++at) {
            if (!work_.operands[at].is_result) continue;
            all[at] = work_.operands[at];
            memory_[at].read(all[at].bytes.data());
            if (all[at].bytes == work_.operands[at].bytes)
                throw cleat::error("nothing was written");
        }
        return all;
    }

    double seconds(const cleat::kernel& kernel) const {
        return median_of_runs([&] {
            launch(kernel);
            return launch(kernel).seconds();
        });
    }

private:
    const workload& work_;
    std::vector<device_memory> memory_;
    std::vector<device_memory> fresh_;
    std::vector<cleat::detail::argument> arguments_;
};

/// Such as "gpu.1, group 8x32", with the numbers that count.py gives the variants.
std::string name_of(const cleat::metadata::kernel& kernel, const tuning& choice) {
    std::string name = kernel.variants.at(choice.variant).name;
    if (name == "gpu")
        name += "." +
                std::to_string(std::ranges::count(std::span(kernel.variants).first(choice.variant),
                                                  name, &cleat::metadata::variant::name));
    for (int axis = 0; axis < choice.group.rank(); ++axis)
        name += (axis == 0 ? ", group " : "x") + std::to_string(choice.group[axis]);
    return name;
}

std::vector<tuning> candidates_of(const cleat::metadata::kernel& kernel) {
    std::vector<tuning> all;
    for (int at = 0; at < std::ssize(kernel.variants); ++at) {
        const cleat::metadata::variant& variant = kernel.variants[at];
        if (variant.name != "gpu") continue;
        if (variant.geometry.groups.empty()) all.push_back({.variant = at});
        for (const std::vector<int64_t>& group : variant.geometry.groups)
            all.push_back({.variant = at, .group = cleat::detail::in_array_order(variant, group)});
    }
    return all;
}

/// The speed-ups over plain CUDA, by the heading of their mean.
std::map<std::string, double> time_kernel(session& bench, const workload& work) {
    trial data(bench.device, work);
    const cleat::kernel portable = bench.load(work.file, {.variant = "portable"});
    const cleat::metadata::kernel& source = cleat::detail::description(portable);
    const std::vector<operand> right = data.results(portable);
    const double plain = bench.time_peer(source.name, "plain CUDA", work, right);
    if (work.file == "matmul" || work.file == "matvec")
        bench.time_peer("cuBLAS " + work.file, "cuBLAS", work, right);

    const auto time = [&](const std::string& role, const cleat::kernel& kernel) {
        const std::string label = role + name_of(source, data.plan(kernel));
        if (!std::ranges::equal(data.results(kernel), right, {}, &operand::bytes,
                                &operand::bytes)) {
            std::printf("FAILED %s: %s differs from the portable entry\n", work.file.c_str(),
                        label.c_str());
            ++bench.failures;
        }
        const double seconds = data.seconds(kernel);
        print_time(label, seconds, plain);
        return plain / seconds;
    };
    std::map<std::string, double> speed_ups{{"portable", time("", portable)}};
    const cleat::kernel first = bench.load(work.file, {.variant = "gpu", .tune = false});
    for (const tuning& wish : candidates_of(source)) {
        const cleat::kernel candidate = cleat::detail::tuned(first, wish);
        const tuning got = data.plan(candidate);
        if (got.variant == wish.variant && (wish.group.rank() == 0 || got.group == wish.group))
            speed_ups["best"] = std::max(speed_ups["best"], time("", candidate));
        else
            std::printf("  %s does not suit this launch\n", name_of(source, wish).c_str());
    }
    speed_ups["first choice"] = time("first choice: ", first);

    const cleat::kernel measured = bench.load(work.file, {.variant = "gpu"});
    const auto end = std::chrono::steady_clock::now() + bench.size.time_to_choose;
    while (std::chrono::steady_clock::now() < end) data.launch(measured).wait();
    cleat::detail::stop_measuring(measured);
    speed_ups["measured choice"] = time("measured choice: ", measured);
    return std::isnan(plain) ? std::map<std::string, double>() : speed_ups;
}

} // namespace

void time_kernels(session& bench) {
    std::map<std::string, std::vector<double>> speed_ups;
    for (const auto& [name, make] : workloads_of(bench.size))
        bench.attempt(name, [&] {
            for (const auto& [heading, each] : time_kernel(bench, make()))
                speed_ups[heading].push_back(each);
        });
    for (const auto& [heading, all] : speed_ups) {
        const double product = std::reduce(all.begin(), all.end(), 1.0, std::multiplies());
        std::printf("%s, over plain CUDA in %zu kernels: geometric mean %.2fx, least %.2fx\n",
                    heading.c_str(), all.size(),
                    std::pow(product, 1 / static_cast<double>(all.size())), std::ranges::min(all));
    }
}

} // namespace bench
