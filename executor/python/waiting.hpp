// Runs the executor without the GIL, and answers Ctrl-C meanwhile. Only the main thread gets
// signals.
#pragma once

#include <cleat/executor.hpp>

#include <nanobind/nanobind.h>

#include <functional>
#include <optional>

namespace cleat::python {

namespace nb = nanobind;

/// An executor that is never destroyed, since that would wait for a launch that was given up.
struct device {
    executor runner;
    bool has_several = false;
    /// Something may have been queued since the last settle(). The GIL guards it.
    bool is_busy = false;

    /// Waits for what is queued, so that a wait which cannot be interrupted is then short.
    void settle();
};

/// Ctrl-C ends a wait for a launch within `work`. `in_use` then lives on until that launch is over.
void run_unlocked(const std::function<void()>& work, nb::handle in_use = {});

/// For work that is slow in other ways too. It gets a thread of its own, which goes on after
/// Ctrl-C, so it must own all that it touches but for `in_use`, and no Python object.
void run_aside(std::function<void()> work, nb::handle in_use = {});

template <class Work>
auto result_aside(Work work) {
    auto result = std::make_shared<std::optional<decltype(work())>>();
    run_aside([result, work = std::move(work)] { result->emplace(work()); });
    return std::move(**result);
}

/// Whether anything that was given up still runs.
bool has_abandoned_work();

} // namespace cleat::python
