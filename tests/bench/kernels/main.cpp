// Times cleat's kernels beside their twins in plain OpenCL C, and prints a Markdown table.
#include "contest.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <sstream>

#include <unistd.h>

namespace {

using namespace bench;

constexpr const char* usage =
    R"(usage: bench_kernels [--seconds S] [--cold] [--forms A,B...] [NAME...]

Runs the kernels and suites that are named, or all, on the device that CLEAT_DEVICE names. Each
gets about S seconds (default 1), and every form must give the results of the same C++ on the host.
--cold turns the caches of cleat and PoCL off, and compares the times to build cleat's entries.

Forms:
  twin       plain OpenCL C, one work-item for each result; the better of int and long indices
  compiled   the same C++ under g++ -O3 -march=native with OpenMP, or in bench_kernels_sycl as a
             SYCL kernel (by default, only beside a CPU device)
  portable   cleat's portable entry
  cleat      the entry that cleat picks for the device
  checked    cleat with bounds checks
  reference  OpenBLAS for matmul, and STREAM's triad on the device for saxpy

Kernels:)";

struct options {
    contest_rules rules;
    std::set<std::string> names;
};

options parse(const std::vector<std::string>& words, const std::set<std::string>& all_forms) {
    options parsed;
    const std::vector<entry> entries = all_entries();
    for (std::size_t at = 0; at < words.size(); ++at) {
        const auto is_named = [&](const entry& each) {
            return each.name == words[at] || each.suite == words[at];
        };
        if (words[at] == "--seconds") {
            parsed.rules.seconds = std::stod(words.at(++at));
        } else if (words[at] == "--cold") {
            parsed.rules.is_cold = true;
        } else if (words[at] == "--forms") {
            std::istringstream list(words.at(++at));
            for (std::string name; std::getline(list, name, ',');) {
                if (!all_forms.contains(name)) throw std::invalid_argument(name);
                parsed.rules.forms.insert(name);
            }
        } else if (std::ranges::any_of(entries, is_named)) {
            parsed.names.insert(words[at]);
        } else {
            throw std::invalid_argument(words[at]);
        }
    }
    return parsed;
}

void print_usage() {
    std::fputs(usage, stderr);
    std::string suite;
    for (const entry& each : all_entries()) {
        if (each.suite != suite) std::fprintf(stderr, "\n  %-10s", (suite = each.suite).c_str());
        std::fprintf(stderr, " %s", each.name.c_str());
    }
    std::fputs("\n", stderr);
}

/// An idle pool that spins would slow the form that runs next. Both read these before main.
void let_idle_threads_sleep(char** words) {
    if (std::getenv("OMP_WAIT_POLICY")) return;
    setenv("OMP_WAIT_POLICY", "passive", 1);
    setenv("OPENBLAS_THREAD_TIMEOUT", "4", 1);
    execv("/proc/self/exe", words);
}

/// NaN stands for a form that was not run.
struct row {
    std::string name;
    double twin_ms = NAN;
    double cleat_ms = NAN;
    std::array<double, 6> ratios;
    std::string note = {};
};

row row_of(const entry& subject, const std::map<std::string, double>& medians) {
    const auto time = [&](const char* form) {
        return medians.contains(form) ? medians.at(form) : NAN;
    };
    const double plain = time(medians.contains("twin") ? "twin" : "portable");
    row made{subject.name,
             1e3 * plain,
             1e3 * time("cleat"),
             {plain / time("compiled"), plain / time("portable"), plain / time("cleat"),
              time("compiled") / time("cleat"), time("checked") / time("portable"),
              time("cleat build") / time("portable build")}};
    if (const double share = time("reference") / time("cleat"); !std::isnan(share))
        made.note = std::to_string(std::lround(100 * share)) +
                    (subject.beside == reference::blas ? "% of OpenBLAS" : "% of triad");
    return made;
}

void print(const row& figures) {
    const auto cell = [](double value) {
        std::isnan(value) ? std::printf("| %8s ", "") : std::printf("| %8.2f ", value);
    };
    std::printf("| %-22s ", figures.name.c_str());
    cell(figures.twin_ms);
    cell(figures.cleat_ms);
    for (const double ratio : figures.ratios) cell(ratio);
    std::printf("| %s |\n", figures.note.c_str());
    std::fflush(stdout);
}

void print_mean(const std::string& name, const std::vector<row>& rows) {
    if (rows.size() < 2) return;
    row mean{.name = "mean: " + name,
             .ratios = {1, 1, 1, 1, 1, 1},
             .note = std::to_string(rows.size()) + " kernels"};
    for (const row& each : rows)
        for (std::size_t at = 0; at < mean.ratios.size(); ++at)
            mean.ratios[at] *= std::pow(each.ratios[at], 1 / static_cast<double>(rows.size()));
    print(mean);
}

bool run_all(const cleat::executor& device, const options& chosen) {
    std::printf("%s, %s\n\n", device.device().name.c_str(), device.device().version.c_str());
    std::printf("%s, portable and cleat are speed-ups over the twin, or over portable where there "
                "is none.\n"
                "lead is cleat's over the first of them. checked and build are times over "
                "portable's.\nMeans are geometric.\n\n| %-22s ",
                compiled_form_name(), "kernel");
    std::string rule = "|------------------------";
    for (const char* heading : {"twin ms", "cleat ms", compiled_form_name(), "portable", "cleat",
                                "lead", "checked", "build"}) {
        std::printf("| %8s ", heading);
        rule += "|---------:";
    }
    std::printf("| |\n%s|-|\n", rule.c_str());
    bool all_right = true;
    std::map<std::string, std::vector<row>> suites;
    for (const entry& each : all_entries()) {
        if (!chosen.names.empty() && !chosen.names.contains(each.name) &&
            !chosen.names.contains(each.suite))
            continue;
        try {
            const row figures = row_of(each, run_contest(device, each, chosen.rules));
            print(figures);
            suites[each.suite].push_back(figures);
            if (each.suite == "classic" || each.suite == "varied")
                suites["classic, varied"].push_back(figures);
        } catch (const cleat::error& failure) {
            std::fprintf(stderr, "%s failed: %s\n", each.name.c_str(), failure.what());
            all_right = false;
        }
    }
    if (!suites.contains("classic") || !suites.contains("varied")) suites.erase("classic, varied");
    for (const auto& [name, rows] : suites) print_mean(name, rows);
    return all_right;
}

} // namespace

int main(int count, char** words) {
    let_idle_threads_sleep(words);
    std::set<std::string> all_forms{"twin",  "compiled", "portable",
                                    "cleat", "checked",  "reference"};
    try {
        options chosen = parse({words + 1, words + count}, all_forms);
        if (chosen.rules.is_cold) {
            setenv("CLEAT_CACHE_DIR", "/dev/null/none", 1);
            setenv("POCL_KERNEL_CACHE", "0", 1);
        }
        const cleat::executor device;
        if (device.device().type != cleat::device_type::cpu) all_forms.erase("compiled");
        if (chosen.rules.forms.empty()) chosen.rules.forms = all_forms;
        return run_all(device, chosen) ? 0 : 1;
    } catch (const std::logic_error&) {
        print_usage();
        return 2;
    } catch (const cleat::error& failure) {
        std::fprintf(stderr, "%s\n", failure.what());
        return 1;
    }
}
