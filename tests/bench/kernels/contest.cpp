#include "contest.hpp"

#include "twin.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <numeric>
#include <sstream>

#include <dlfcn.h>

namespace bench {
namespace {

using cleat::detail::device_memory;
using bytes = std::vector<std::byte>;

/// Relative to this executable, so that the build folder can move to another machine.
std::filesystem::path data_file(const std::string& name) {
    return std::filesystem::read_symlink("/proc/self/exe").parent_path() /
           "../tests/bench/kernels" / name;
}

std::string twin_source(const std::string& name) {
    const std::ifstream file(data_file("twins/" + name + ".cl"));
    if (!file) throw cleat::error("there is no twin for " + name);
    return (std::ostringstream() << file.rdbuf()).str();
}

struct form {
    std::string name;
    /// Returns when the work is done.
    std::function<void()> run;
    enum { on_device, on_host, nowhere } results = on_device;
    std::vector<double> times = {};
};

double time_of(const form& subject) {
    using clock = std::chrono::steady_clock;
    const auto start = clock::now();
    subject.run();
    return std::chrono::duration<double>(clock::now() - start).count();
}

template <class T, class Differs>
double share_that_differs(const bytes& got, const bytes& wanted, Differs differs) {
    std::size_t count = 0;
    for (std::size_t at = 0; at < got.size(); at += sizeof(T)) {
        T a;
        T b;
        std::memcpy(&a, &got[at], sizeof a);
        std::memcpy(&b, &wanted[at], sizeof b);
        count += differs(a, b);
    }
    return static_cast<double>(count * sizeof(T)) / static_cast<double>(got.size());
}

double share_wrong(const bytes& got, const bytes& wanted, unit compared_as, const workload& work) {
    if (compared_as == unit::integer)
        return share_that_differs<int>(got, wanted, std::not_equal_to());
    if (compared_as == unit::byte)
        return share_that_differs<std::uint8_t>(got, wanted, [&](int a, int b) {
            return std::abs(a - b) > (work.chaotic_share > 0 ? 1 : 0);
        });
    if (compared_as == unit::wide_real)
        return share_that_differs<double>(got, wanted, [](double a, double b) {
            return !(std::abs(a - b) <= 1e-9 * std::max(1.0, std::abs(b)));
        });
    return share_that_differs<float>(got, wanted, [&](float a, float b) {
        return !(std::abs(a - b) <= work.tolerance * std::max(1.0F, std::abs(b)));
    });
}

class contest {
public:
    contest(cleat::executor device, workload work)
        : device_(std::move(device)), work_(std::move(work)) {
        for (operand& each : work_.operands) {
            const bool is_array = each.extents.rank() != 0;
            memory_.push_back(is_array
                                  ? device_memory(device_, each.bytes.size(), each.bytes.data())
                                  : device_memory());
            host_results_.push_back(each.is_result ? each.bytes : bytes());
            addresses_.push_back(each.is_result ? host_results_.back().data() : each.bytes.data());
        }
    }

    template <class Index>
    form twin_form(const std::string& index_name) const {
        // Left to choose, a driver takes groups of one at a prime size. No author would leave it.
        const bool padded = !work_.plain_style && work_.range[0] % 64 != 0;
        cleat::shape group = work_.group;
        if (padded) group = work_.range.rank() == 1 ? cleat::shape(256) : cleat::shape(4, 64);

        twin kernel(device_, twin_source(work_.file), "-DINDEX=" + index_name, padded);
        for (std::size_t at = 0; at < memory_.size(); ++at) {
            const bytes& value = work_.operands[at].bytes;
            if (memory_[at].size() != 0)
                kernel.add_memory(memory_[at]);
            else
                kernel.add_bytes(value.data(), value.size());
        }
        std::vector<Index> sizes(work_.range.begin(), work_.range.end());
        sizes.insert(sizes.end(), work_.more_sizes.begin(), work_.more_sizes.end());
        for (const Index& size : sizes) kernel.add_bytes(&size, sizeof size);
        return {"twin", [=, this] {
                    kernel.enqueue(work_.range, group);
                    device_.finish();
                }};
    }

    form cleat_form(const std::string& name, const cleat::load_options& options) const {
        using cleat::detail::argument_kind;
        const cleat::program program =
            device_.load(data_file("modules/" + work_.file + ".json"), options);
        std::vector<cleat::detail::argument> arguments;
        for (std::size_t at = 0; at < memory_.size(); ++at) {
            const operand& each = work_.operands[at];
            if (memory_[at].size() == 0)
                arguments.push_back({.object = each.bytes.data()});
            else
                arguments.push_back({.kind = argument_kind::device_array,
                                     .writable = each.is_result,
                                     .memory = &memory_[at],
                                     .extents = each.extents});
        }
        return {name, [=, this,
                       kernel = program.kernel(work_.kernel.empty() ? program.kernel_names().at(0)
                                                                    : work_.kernel)] {
                    submit(kernel, {.range = work_.range}, arguments.data(), arguments.size(),
                           cleat::detail::completion::wait);
                }};
    }

    form host_form() const {
        return {"compiled", [this] { work_.on_host(addresses_); }, form::on_host};
    }

    /// Counts as many bytes as saxpy does: two reads and a write for each element.
    form triad_form() const {
        const std::size_t size = work_.range[0] * sizeof(float);
        const std::vector<device_memory> arrays{{device_, size}, {device_, size}, {device_, size}};
        twin kernel(device_, twin_source("triad"), "", false);
        for (const device_memory& array : arrays) kernel.add_memory(array);
        return {"reference",
                [this, kernel, arrays] {
                    kernel.enqueue(work_.range[0] / 4, {});
                    device_.finish();
                },
                form::nowhere};
    }

    /// Nothing to run where OpenBLAS is not installed.
    form blas_form() const {
        using sgemm_type = void(int, int, int, int, int, int, float, const void*, int, const void*,
                                int, float, void*, int);
        static void* const library = dlopen("libopenblas.so.0", RTLD_NOW);
        if (!library) return {};
        return {"reference",
                [this, sgemm = reinterpret_cast<sgemm_type*>(dlsym(library, "cblas_sgemm"))] {
                    constexpr int row_major = 101;
                    constexpr int as_it_is = 111;
                    const int n = static_cast<int>(work_.range[0]);
                    sgemm(row_major, as_it_is, as_it_is, n, n, n, 1, addresses_[0], n,
                          addresses_[1], n, 0, addresses_[2], n);
                },
                form::on_host};
    }

    /// Runs a form once on fresh data, which also builds it. The first one sets what is right.
    /// Returns how long the run took.
    double check(const form& subject) {
        for (std::size_t at = 0; at < memory_.size(); ++at) {
            const operand& each = work_.operands[at];
            if (!each.is_result) continue;
            if (subject.results == form::on_host)
                std::ranges::copy(each.bytes, host_results_[at].begin());
            else
                memory_[at].write(each.bytes.data());
        }
        const double seconds = time_of(subject);
        for (std::size_t at = 0; at < memory_.size() && subject.results != form::nowhere; ++at) {
            const operand& each = work_.operands[at];
            if (!each.is_result) continue;
            if (subject.results == form::on_device) memory_[at].read(host_results_[at].data());
            if (host_results_[at] == each.bytes)
                throw cleat::error(subject.name + " wrote nothing");
            const bytes& wanted = right_results_.try_emplace(at, host_results_[at]).first->second;
            const double wrong = share_wrong(host_results_[at], wanted, each.compared_as, work_);
            if (wrong > work_.chaotic_share)
                throw cleat::error(subject.name + " has " + std::to_string(100 * wrong) +
                                   "% of its results unlike the host's");
        }
        return seconds;
    }

    const workload& work() const { return work_; }

private:
    cleat::executor device_;
    workload work_;
    std::vector<device_memory> memory_;
    std::vector<bytes> host_results_;
    std::vector<void*> addresses_;
    std::map<std::size_t, bytes> right_results_;
};

/// One run of each form in every round, so that the machine's drift falls on all alike.
void time_in_turn(std::vector<form>& forms, double seconds_each) {
    for (bool any_ran = true; any_ran;) {
        any_ran = false;
        for (form& each : forms) {
            if (!each.times.empty() &&
                std::reduce(each.times.begin(), each.times.end()) >= seconds_each)
                continue;
            each.times.push_back(time_of(each));
            any_ran = true;
        }
    }
}

} // namespace

std::map<std::string, double> run_contest(const cleat::executor& device, const entry& subject,
                                          const contest_rules& rules) {
    contest state(device, subject.make());
    const auto wanted = [&](const char* name) { return rules.forms.contains(name); };

    std::vector<form> forms;
    if (subject.beside == reference::blas && wanted("reference"))
        forms.push_back(state.blas_form());
    std::erase_if(forms, [](const form& each) { return !each.run; });
    if (wanted("twin") && state.work().has_twin)
        forms.insert(forms.end(),
                     {state.twin_form<cl_int>("int"), state.twin_form<cl_long>("long")});
    if (subject.beside == reference::bandwidth && wanted("reference"))
        forms.push_back(state.triad_form());
    if (state.work().is_parallel && wanted("compiled")) forms.push_back(state.host_form());
    if (wanted("portable")) forms.push_back(state.cleat_form("portable", {.variant = "portable"}));
    if (wanted("cleat")) forms.push_back(state.cleat_form("cleat", {}));
    if (wanted("checked")) forms.push_back(state.cleat_form("checked", {.checked = true}));

    std::map<std::string, double> first_runs;
    // Every form is checked, so that a wrong twin does not hide whether cleat is right.
    std::string faults;
    state.check(state.host_form());
    for (const form& each : forms) {
        try {
            first_runs[each.name] = state.check(each);
        } catch (const cleat::error& fault) {
            faults += (faults.empty() ? "" : "; ") + std::string(fault.what());
        }
    }
    if (!faults.empty()) throw cleat::error(faults);
    time_in_turn(forms, rules.seconds / static_cast<double>(forms.size()));

    std::map<std::string, double> medians;
    for (form& each : forms) {
        std::ranges::sort(each.times);
        const double median = each.times[each.times.size() / 2];
        double& best = medians.try_emplace(each.name, median).first->second;
        best = std::min(best, median);
        if (rules.is_cold) medians[each.name + " build"] = first_runs[each.name] - median;
    }
    return medians;
}

} // namespace bench
