// cleat bench: where the time of one launch goes, for each variant of the kernel.
#include "cli/commands/commands.hpp"
#include "cli/job/execute.hpp"
#include "os/console.hpp"

#include <nlohmann/json.hpp>

#include <chrono>

namespace cleat::cli {
namespace {

double seconds_taken(auto action) {
    const auto start = std::chrono::steady_clock::now();
    action();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

double gigabytes_per_second(double bytes, double seconds) {
    return seconds > 0 ? bytes / seconds / 1e9 : 0;
}

/// One way to run the kernel, and its times.
struct trial {
    kernel target;
    detail::tuning choice;
    /// From loading to the end of the first launch, less the kernel: some drivers compile only
    /// then.
    double build_seconds = 0;
    bool build_cached = false;
    std::multiset<double> runs;

    double median() const { return *std::next(runs.begin(), std::ssize(runs) / 2); }
};

/// In work-items and array order.
std::vector<cleat::shape> groups_to_try(const metadata::variant& variant, int rank) {
    std::vector<cleat::shape> listed;
    listed.reserve(variant.geometry.groups.size());
    for (const std::vector<std::int64_t>& group : variant.geometry.groups)
        listed.push_back(detail::in_array_order(variant, group));
    if (!listed.empty()) return listed;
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
          kernel_(source.suspect(*step_.kernel)) {
        detail::stop_measuring(kernel_);
        // Only a launch on host arrays is split, so its time includes the transfers.
        if (detail::members_of(device_).size() > 1) on_host_ = duplicate(work);
        arguments_ = on_host_ ? host_arguments(on_host_->stages[0])
                              : device_arguments(device_, work, step_, copies_);
    }

    /// Adds a trial, unless it has been tried or these arguments cannot be run that way.
    void add(const detail::tuning& wish) try {
        trial next{wish.variant < 0 ? kernel_ : detail::tuned(kernel_, wish)};
        const std::uint64_t builds = detail::statistics_of(device_).source_builds;
        next.build_seconds = seconds_taken(
            [&] { next.choice = detail::plan_of(next.target, step_.overrides, arguments_); });
        if (next.choice.variant < 0)
            throw data_error("the range is empty, so there is nothing to time");
        const auto is_the_same = [&](const trial& each) {
            return each.choice.variant == next.choice.variant &&
                   each.choice.group == next.choice.group;
        };
        if (wish.variant >= 0 && next.choice.variant != wish.variant) return;
        if (std::ranges::any_of(trials, is_the_same)) return;
        double kernel_seconds = 0;
        next.build_seconds += seconds_taken([&] { kernel_seconds = launch(next.target); });
        next.build_seconds -= kernel_seconds;
        next.build_cached = detail::statistics_of(device_).source_builds == builds;
        trials.push_back(std::move(next));
    } catch (const argument_error&) {
        if (wish.group.rank() == 0) throw; // Otherwise the group is too large for the device.
    }

    /// In turns, so that a drift in the machine's speed falls on all alike.
    void measure() {
        const double budget = 0.2 * static_cast<double>(trials.size());
        double spent = 0;
        for (int round = 0; round < 200 && (round < 3 || spent < budget); ++round)
            for (trial& each : trials)
                spent += seconds_taken([&] { each.runs.insert(launch(each.target)); });
    }

    /// What one call on host arrays moves.
    detail::statistics transfers() const {
        const job copy = duplicate(work_);
        const std::vector<detail::argument> arguments = host_arguments(copy.stages[0]);
        detail::statistics moved;
        for (const executor& member : detail::members_of(device_)) {
            const detail::statistics before = detail::statistics_of(member);
            moved.bytes_uploaded -= before.bytes_uploaded;
            moved.bytes_downloaded -= before.bytes_downloaded;
            detail::set_profiling(member, true);
        }
        detail::submit(kernel_, step_.overrides, arguments.data(), arguments.size(),
                       detail::completion::wait);
        for (const executor& member : detail::members_of(device_)) {
            const detail::statistics after = detail::statistics_of(member);
            detail::set_profiling(member, false);
            moved.bytes_uploaded += after.bytes_uploaded;
            moved.bytes_downloaded += after.bytes_downloaded;
            moved.upload_seconds += after.upload_seconds;
            moved.download_seconds += after.download_seconds;
        }
        return moved;
    }

    /// Stores the fastest trial, or the present default unless the gain is more than noise.
    const trial& store_winner() const {
        const trial& fastest = *std::ranges::min_element(trials, {}, &trial::median);
        const trial& winner = fastest.median() < 0.97 * trials[0].median() ? fastest : trials[0];
        if (detail::store_tuning(kernel_, winner.choice)) return winner;
        throw error(
            "the tuning cannot be stored, since the cache cannot be written; see cleat cache");
    }

    const device_info& device() const { return device_.device(); }

    std::vector<trial> trials;

private:
    double launch(const kernel& target) {
        for (std::size_t k = 0; k < arguments_.size(); ++k) {
            if (step_.parameter(k).mode != metadata::access_mode::inout) continue;
            const std::string_view given = step_.arguments[k].bytes();
            if (arguments_[k].memory) arguments_[k].memory->write(given.data());
            if (on_host_) std::ranges::copy(given, on_host_->stages[0].arguments[k].data.get());
        }
        return detail::submit(target, step_.overrides, arguments_.data(), arguments_.size(),
                              detail::completion::event)
            .seconds();
    }

    executor device_;
    const job& work_;
    const stage& step_;
    kernel kernel_;
    device_copies copies_;
    std::optional<job> on_host_;
    std::vector<detail::argument> arguments_;
};

bool is_worth_timing(const metadata::variant& variant, const device_info& device,
                     const options& given) {
    if (given.checked || variant.checks) return false;
    if (!given.variant.empty() && given.variant != "auto") return variant.name == given.variant;
    return variant.device_class != metadata::device_kind::gpu || device.type != device_type::cpu;
}

/// The first trial is what `cleat run` would use.
void run_trials(benchmark& bench, const metadata::kernel& kernel, const options& given) {
    const progress shown(given.tune ? "tuning" : "timing", 1);
    bench.add({});
    for (int index = 0; index < std::ssize(kernel.variants); ++index)
        if (is_worth_timing(kernel.variants[index], bench.device(), given)) bench.add({index});
    // Any other style gives its groups a meaning.
    if (given.tune && kernel.style == metadata::kernel_style::indexed)
        for (const trial& plain : std::vector(bench.trials))
            for (const cleat::shape& group :
                 groups_to_try(kernel.variants[plain.choice.variant], kernel.range_rank))
                bench.add({plain.choice.variant, group});
    bench.measure();
}

/// The least that the kernel can move: each array once, or twice if it is `inout`.
std::int64_t bytes_touched(const stage& step) {
    std::int64_t bytes = 0;
    for (std::size_t k = 0; k < step.arguments.size(); ++k)
        if (step.parameter(k).kind == metadata::parameter_kind::array &&
            !step.parameter(k).untouched)
            bytes += std::ssize(step.arguments[k].bytes()) *
                     (step.parameter(k).mode == metadata::access_mode::inout ? 2 : 1);
    return bytes;
}

json run_benchmark(session& source, const job& work) {
    const options& given = source.given;
    const stage& step = work.stages[0];
    double translate_seconds = 0;
    if (detail::kind_of_file(given.file) == detail::file_kind::cpp) {
        detail::translate_options afresh = translator_options(given);
        afresh.use_cache = false;
        translate_seconds = seconds_taken([&] { detail::translate(given.file, afresh); });
    }
    const os::output_diversion diversion(given.json);
    benchmark bench(source, work);
    run_trials(bench, *step.kernel, given);
    const detail::statistics moved = bench.transfers();
    const trial& chosen = given.tune ? bench.store_winner() : bench.trials[0];

    json variants;
    for (const trial& each : bench.trials) {
        const metadata::variant& variant =
            detail::description(each.target).variants[each.choice.variant];
        variants.push_back(
            {{"variant", variant.name},
             {"entry", variant.entry},
             {"lanes", variant.lanes},
             {"group", shape(each.choice.group.begin(), each.choice.group.end())},
             {"default", &each == &chosen},
             {"build_seconds", each.build_seconds},
             {"build_cached", each.build_cached},
             {"kernel_seconds", each.median()},
             {"gigabytes_per_second", gigabytes_per_second(bytes_touched(step), each.median())},
             {"runs", each.runs.size()}});
    }
    return {{"kernel", step.kernel->name},
            {"device", source.device_names()},
            {"translate_seconds", translate_seconds},
            {"upload_bytes", moved.bytes_uploaded},
            {"upload_seconds", moved.upload_seconds},
            {"download_bytes", moved.bytes_downloaded},
            {"download_seconds", moved.download_seconds},
            {"kernel_bytes", bytes_touched(step)},
            {"tuned", given.tune},
            {"variants", variants}};
}

std::string time_text(double seconds) {
    return seconds >= 1      ? rounded(seconds) + " s"
           : seconds >= 1e-3 ? rounded(seconds * 1e3) + " ms"
                             : rounded(seconds * 1e6) + " us";
}

void print_for_people(const json& report) {
    text_rows rows;
    if (report["translate_seconds"] > 0)
        rows.push_back({"translate", time_text(report["translate_seconds"])});
    for (const std::string way : {"upload", "download"}) {
        const json& bytes = report[way + "_bytes"];
        const double seconds = report[way + "_seconds"];
        rows.push_back({way, bytes == 0
                                 ? "nothing is copied"
                                 : time_text(seconds) + " for " + size_text(bytes) + ", " +
                                       rounded(gigabytes_per_second(bytes, seconds)) + " GB/s"});
    }
    print(emphasized(report["kernel"]) + " on " + std::string(report["device"]) + "\n" +
          aligned(rows, "  ") + "\n");

    const char* chosen = report["tuned"] ? "<- stored as the default" : "<- the default";
    rows = {{"variant", "entry", "lanes", "group", "build", "kernel", "GB/s", "runs"}};
    for (const json& each : report["variants"])
        rows.push_back(
            {each["variant"], each["entry"], each["lanes"].dump(),
             each["group"].empty() ? "" : shape_text(each["group"]),
             time_text(each["build_seconds"]) + (each["build_cached"] ? " (cached)" : ""),
             time_text(each["kernel_seconds"]), rounded(each["gigabytes_per_second"]),
             each["runs"].dump(), each["default"] ? chosen : ""});
    print(aligned(rows, "  "));
}

} // namespace

int bench_command(const options& given) {
    session source(given);
    job work = outline_job(source);
    if (given.tune &&
        (given.checked || !given.variant.empty() || work.stages[0].overrides.group.rank() > 0))
        throw usage_error(
            "--tune chooses the variant and the group; drop --checked, --variant and --group");
    if (given.tune && detail::members_of(source.device()).size() > 1)
        throw usage_error("--tune works on one device at a time; name one with --device");
    load_arguments(work);
    const json report = run_benchmark(source, work.shared.empty() ? work : duplicate(work));
    given.json ? print_report(report) : print_for_people(report);
    return 0;
}

} // namespace cleat::cli
