// cleat bench: where the time of one launch goes, for each variant of the kernel.
#include "commands.hpp"
#include "console.hpp"
#include "crashes.hpp"
#include "execute.hpp"
#include "json_text.hpp"

#include <algorithm>
#include <chrono>

namespace cleat::cli {
namespace {

template <class Action>
double seconds_taken(Action action) {
    const auto start = std::chrono::steady_clock::now();
    action();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// One way to run the kernel, and its times.
struct trial {
    detail::tuning choice;
    kernel target;
    /// From loading to the end of the first launch, less the kernel: some drivers compile only
    /// then.
    double build_seconds = 0;
    bool build_cached = false;
    std::vector<double> runs;

    double median() const {
        std::vector<double> sorted = runs;
        std::ranges::sort(sorted);
        return sorted[sorted.size() / 2];
    }
};

/// In work-items and array order.
std::vector<cleat::shape> groups_to_try(int rank) {
    if (rank == 1) return {{1}, {8}, {64}, {256}, {1024}};
    if (rank == 2)
        return {{1, 1}, {1, 8}, {1, 64}, {1, 256}, {4, 4}, {16, 16}, {8, 32}, {8, 1}, {64, 1}};
    return {{1, 1, 1}, {1, 1, 8}, {1, 1, 64}, {1, 8, 8}, {1, 8, 32}, {4, 4, 4}, {1, 16, 1}};
}

class benchmark {
public:
    /// `work` is never changed: every launch starts from the arguments that the user gave.
    benchmark(session& source, const job& work)
        : device_(source.device()), work_(work), step_(work.stages[0]),
          kernel_(source.loaded().kernel(step_.kernel->name)), pristine_(device_, work),
          scratch_(device_, work) {
        // Only a launch on host arrays is split, so its time includes the transfers.
        if (detail::members_of(device_).size() > 1) {
            on_host_ = duplicate(work);
            arguments_ = host_arguments(on_host_.stages[0]);
        } else {
            original_ = pristine_.arguments_for(step_);
            arguments_ = scratch_.arguments_for(step_);
        }
    }

    /// The first is what `cleat run` would use.
    std::vector<trial> variants(bool all) {
        std::vector<trial> trials = {*start({})};
        for (int index = 0; all && index < std::ssize(step_.kernel->variants); ++index)
            if (step_.kernel->variants[index].name != "checked") add(trials, {index});
        return trials;
    }

    void add_groups(std::vector<trial>& trials) {
        std::set<int> indices;
        for (const trial& each : trials) indices.insert(each.choice.variant);
        for (const int index : indices)
            for (const cleat::shape& group : groups_to_try(step_.kernel->range_rank))
                add(trials, {index, group});
    }

    /// In turns, so that a drift in the machine's speed falls on all alike.
    void measure(std::vector<trial>& trials) {
        const double budget = 0.2 * static_cast<double>(trials.size());
        double spent = 0;
        for (int round = 0; round < 200 && (round < 3 || spent < budget); ++round)
            for (trial& each : trials)
                spent += seconds_taken([&] { each.runs.push_back(launch(each.target)); });
    }

    /// What one call on host arrays moves.
    detail::statistics transfers() const {
        const job copy = duplicate(work_);
        const std::vector<detail::argument> arguments = host_arguments(copy.stages[0]);
        const std::vector<executor> members = detail::members_of(device_);
        detail::statistics moved;
        for (const executor& member : members) {
            const detail::statistics before = detail::statistics_of(member);
            moved.bytes_uploaded -= before.bytes_uploaded;
            moved.bytes_downloaded -= before.bytes_downloaded;
            detail::set_profiling(member, true);
        }
        detail::submit(kernel_, step_.overrides, arguments.data(), arguments.size(),
                       detail::completion::wait);
        for (const executor& member : members) {
            const detail::statistics after = detail::statistics_of(member);
            detail::set_profiling(member, false);
            moved.bytes_uploaded += after.bytes_uploaded;
            moved.bytes_downloaded += after.bytes_downloaded;
            moved.upload_seconds += after.upload_seconds;
            moved.download_seconds += after.download_seconds;
        }
        return moved;
    }

    const kernel& target() const { return kernel_; }

private:
    double launch(const kernel& target) {
        for (std::size_t k = 0; k < arguments_.size(); ++k) {
            if (step_.kernel->parameters[k].mode != metadata::access_mode::inout) continue;
            if (arguments_[k].memory)
                arguments_[k].memory->copy_from(*original_[k].memory);
            else if (!on_host_.stages.empty())
                std::ranges::copy(step_.arguments[k].bytes(),
                                  on_host_.stages[0].arguments[k].data.get());
        }
        return detail::submit(target, step_.overrides, arguments_.data(), arguments_.size(),
                              detail::completion::event)
            .seconds();
    }

    /// Nothing if these arguments cannot be run that way.
    std::optional<trial> start(const detail::tuning& wish) {
        trial result{.target = wish.variant < 0 ? kernel_ : detail::tuned(kernel_, wish)};
        const std::uint64_t builds = detail::statistics_of(device_).source_builds;
        result.build_seconds = seconds_taken(
            [&] { result.choice = detail::plan_of(result.target, step_.overrides, arguments_); });
        if (result.choice.variant < 0)
            throw data_error("the range is empty, so there is nothing to time");
        if (wish.variant >= 0 && result.choice.variant != wish.variant) return std::nullopt;
        double kernel_seconds = 0;
        result.build_seconds += seconds_taken([&] { kernel_seconds = launch(result.target); });
        result.build_seconds -= kernel_seconds;
        result.build_cached = detail::statistics_of(device_).source_builds == builds;
        return result;
    }

    void add(std::vector<trial>& trials, const detail::tuning& wish) {
        const auto tried = [&](const detail::tuning& choice) {
            return std::ranges::any_of(trials, [&](const trial& each) {
                return each.choice.variant == choice.variant && each.choice.group == choice.group;
            });
        };
        try {
            if (auto next = start(wish); next && !tried(next->choice))
                trials.push_back(std::move(*next));
        } catch (const argument_error&) {
            if (wish.group.rank() == 0) throw; // Otherwise the group is too large for the device.
        }
    }

    executor device_;
    const job& work_;
    const stage& step_;
    kernel kernel_;
    device_arrays pristine_;
    device_arrays scratch_;
    job on_host_;
    std::vector<detail::argument> original_;
    std::vector<detail::argument> arguments_;
};

struct findings {
    std::string device;
    const metadata::kernel* kernel = nullptr;
    std::optional<double> translate_seconds;
    detail::statistics moved;
    /// The least that the kernel can move: each array once, or twice if it is `inout`.
    std::int64_t bytes = 0;
    std::vector<trial> trials;
    /// The trial that --tune stored.
    std::optional<std::size_t> stored;

    double rate(const trial& each) const { return gigabytes_per_second(bytes, each.median()); }
    static double gigabytes_per_second(std::uint64_t bytes, double seconds) {
        return seconds > 0 ? static_cast<double>(bytes) / seconds / 1e9 : 0;
    }
};

std::string time_text(double seconds) {
    return seconds >= 1      ? rounded(seconds) + " s"
           : seconds >= 1e-3 ? rounded(seconds * 1e3) + " ms"
                             : rounded(seconds * 1e6) + " us";
}

std::string transfer_text(std::uint64_t bytes, double seconds) {
    if (bytes == 0) return "nothing is copied";
    return time_text(seconds) + " for " + size_text(bytes) + ", " +
           rounded(findings::gigabytes_per_second(bytes, seconds)) + " GB/s";
}

void print_report(const findings& found) {
    std::vector<std::vector<std::string>> rows;
    if (found.translate_seconds) rows.push_back({"translate", time_text(*found.translate_seconds)});
    rows.push_back(
        {"upload", transfer_text(found.moved.bytes_uploaded, found.moved.upload_seconds)});
    rows.push_back(
        {"download", transfer_text(found.moved.bytes_downloaded, found.moved.download_seconds)});
    print(emphasized(found.kernel->name) + " on " + found.device + "\n" + aligned(rows, "  ") +
          "\n");

    rows = {{"variant", "lanes", "group", "build", "kernel", "GB/s", "runs"}};
    for (std::size_t k = 0; k < found.trials.size(); ++k) {
        const trial& each = found.trials[k];
        const metadata::variant& variant = found.kernel->variants[each.choice.variant];
        rows.push_back({variant.name, std::to_string(variant.lanes), to_string(each.choice.group),
                        time_text(each.build_seconds) + (each.build_cached ? " (cached)" : ""),
                        time_text(each.median()), rounded(found.rate(each)),
                        std::to_string(each.runs.size()),
                        found.stored == k         ? "<- stored as the default"
                        : k == 0 && !found.stored ? "<- the default"
                                                  : ""});
    }
    print(aligned(rows, "  "));
}

void print_json_report(const findings& found) {
    std::vector<json> variants;
    for (std::size_t k = 0; k < found.trials.size(); ++k) {
        const trial& each = found.trials[k];
        const metadata::variant& variant = found.kernel->variants[each.choice.variant];
        variants.push_back(
            json::object({{"variant", variant.name},
                          {"lanes", variant.lanes},
                          {"group", shape(each.choice.group.begin(), each.choice.group.end())},
                          {"default", k == found.stored.value_or(0)},
                          {"build_seconds", each.build_seconds},
                          {"build_cached", each.build_cached},
                          {"kernel_seconds", each.median()},
                          {"gigabytes_per_second", found.rate(each)},
                          {"runs", each.runs.size()}}));
    }
    print(json::object({{"kernel", found.kernel->name},
                        {"device", found.device},
                        {"translate_seconds", found.translate_seconds.value_or(0)},
                        {"upload_bytes", found.moved.bytes_uploaded},
                        {"upload_seconds", found.moved.upload_seconds},
                        {"download_bytes", found.moved.bytes_downloaded},
                        {"download_seconds", found.moved.download_seconds},
                        {"kernel_bytes", found.bytes},
                        {"tuned", found.stored.has_value()},
                        {"variants", variants}})
              .text +
          "\n");
}

/// Stores the fastest trial, or the present default unless the gain is more than noise.
std::size_t store_winner(const kernel& target, const std::vector<trial>& trials) {
    auto winner = std::ranges::min_element(trials, {}, &trial::median);
    if (winner->median() > 0.97 * trials[0].median()) winner = trials.begin();
    if (!detail::store_tuning(target, winner->choice))
        throw error(
            "the tuning cannot be stored, since the cache cannot be written; see cleat cache");
    return winner - trials.begin();
}

findings run_benchmark(const options& given) {
    session source(given);
    job loaded = outline_job(source.description(), given);
    if (given.tune && (given.checked || !given.variant.empty() || !given.launches[0].group.empty()))
        throw usage_error(
            "--tune chooses the variant and the group; drop --checked, --variant and --group");
    if (given.tune && detail::members_of(source.device()).size() > 1)
        throw usage_error("--tune works on one device at a time; name one with --device");
    load_arguments(loaded, source.description(), given);
    const job work = loaded.shared.empty() ? std::move(loaded) : duplicate(loaded);
    const stage& step = work.stages[0];

    findings found{.device = source.device_names()};
    if (detail::kind_of_file(given.file) == detail::file_kind::cpp) {
        detail::translate_options afresh = translator_options(given);
        afresh.use_cache = false;
        found.translate_seconds = seconds_taken([&] { detail::translate(given.file, afresh); });
    }
    for (std::size_t k = 0; k < step.arguments.size(); ++k)
        if (const metadata::parameter& parameter = step.kernel->parameters[k];
            parameter.kind == metadata::parameter_kind::array)
            found.bytes += std::ssize(step.arguments[k].bytes()) *
                           (parameter.mode == metadata::access_mode::inout ? 2 : 1);

    const output_diversion diversion(given.json);
    const progress shown(given.tune ? "tuning" : "timing", 1);
    benchmark bench(source, work);
    blame_crashes_on(step.kernel->name, source.device());
    found.trials = bench.variants(given.variant.empty() && !given.checked);
    // Any other style gives its groups a meaning.
    if (given.tune && step.kernel->style == metadata::kernel_style::indexed)
        bench.add_groups(found.trials);
    bench.measure(found.trials);
    found.moved = bench.transfers();
    if (given.tune) found.stored = store_winner(bench.target(), found.trials);
    found.kernel = &detail::description(found.trials[0].target);
    return found;
}

} // namespace

int bench_command(const options& given) {
    const findings found = run_benchmark(given);
    if (given.json)
        print_json_report(found);
    else
        print_report(found);
    return 0;
}

} // namespace cleat::cli
