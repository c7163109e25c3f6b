#include "execute.hpp"

#include "console.hpp"
#include "crashes.hpp"
#include "host/host_program.hpp"
#include "plan/signature.hpp"
#include "signals.hpp"

#include <algorithm>
#include <chrono>

namespace cleat::cli {
namespace {

/// So that a mistake in the last stage is found before the first has run for an hour.
void validate(const session& source, const job& work) {
    for (const stage& step : work.stages) {
        detail::bound_call call;
        detail::signature(source.description(), *step.kernel, !source.files())
            .bind(step.overrides, host_arguments(step), call);
    }
}

/// Calls `launch` for each step, and `wait` about ten times a second. That keeps the queue short,
/// the progress true, and a failure from going unseen.
template <class Launch, class Wait>
void run_steps(const stage& step, std::vector<detail::argument> arguments, progress& shown,
               Launch launch, Wait wait) {
    using namespace std::chrono_literals;
    for (std::int64_t done = 0, batch = 1; done < step.steps;) {
        const auto start = std::chrono::steady_clock::now();
        for (const std::int64_t end = done + std::min(batch, step.steps - done); done < end;
             ++done) {
            launch(arguments);
            step.advance(arguments);
        }
        wait();
        shown.set_done(done);
        if (std::chrono::steady_clock::now() - start < 50ms && batch < 4096) batch *= 2;
    }
}

/// Whether the arrays are best copied to the device once, for all launches. For one launch the
/// executor does better with host arrays: it binds them in place where it can, and otherwise moves
/// only what the modes call for. And it splits only launches on host arrays.
bool stays_on_device(const executor& device, const job& work) {
    if ((work.stages.size() == 1 && work.stages[0].steps == 1) ||
        detail::members_of(device).size() > 1)
        return false;
    std::int64_t total = 0;
    for (const auto& [data, size] : sizes_of(work)) {
        if (std::cmp_greater(size, device.device().max_allocation)) return false;
        total += static_cast<std::int64_t>(size);
    }
    return total <= device.device().global_memory / 4 * 3;
}

/// Shows how far each split launch is, for as long as it lives.
class chunk_progress {
public:
    chunk_progress(const executor& device, progress& shown) : device_(device) {
        detail::set_progress_listener(device_, [&shown](double part) { shown.set_part(part); });
    }
    chunk_progress(const chunk_progress&) = delete;
    chunk_progress& operator=(const chunk_progress&) = delete;
    ~chunk_progress() { detail::set_progress_listener(device_, {}); }

private:
    executor device_;
};

void write_back(const job& work) {
    for (const auto& [shared, result] : work.write_backs)
        std::ranges::copy(result.bytes(), shared.data.get());
}

} // namespace

std::vector<detail::argument> device_arrays::arguments_for(const stage& step) {
    std::vector<detail::argument> arguments = host_arguments(step);
    for (std::size_t k = 0; k < arguments.size(); ++k) {
        const std::string_view bytes = step.arguments[k].data ? step.arguments[k].bytes() : "";
        if (arguments[k].kind != detail::argument_kind::host_array ||
            work_.shared.contains(bytes.data()))
            continue;
        arguments[k].kind = detail::argument_kind::device_array;
        arguments[k].data = nullptr;
        arguments[k].memory =
            &copies_.try_emplace(bytes.data(), device_, bytes.size(), bytes.data()).first->second;
    }
    return arguments;
}

void device_arrays::fetch(const array& data) const {
    if (const auto copy = copies_.find(data.data.get()); copy != copies_.end())
        copy->second.read(data.data.get());
}

void run_on_device(session& source, const job& work, const std::vector<array>& wanted) {
    validate(source, work);
    const bool stays = stays_on_device(source.device(), work);
    for (const stage& step : work.stages)
        if (!stays && &step != work.stages.data())
            detail::check_split(source.loaded().kernel(step.kernel->name), step.overrides,
                                host_arguments(step));
    device_arrays resident(source.device(), work);
    for (const stage& step : work.stages) {
        const kernel target = source.loaded().kernel(step.kernel->name);
        blame_crashes_on(step.kernel->name, source.device());
        progress shown(step.kernel->name, step.steps);
        const chunk_progress listening(source.device(), shown);
        run_steps(
            step, stays ? resident.arguments_for(step) : host_arguments(step), shown,
            [&](const std::vector<detail::argument>& arguments) {
                detail::submit(target, step.overrides, arguments.data(), arguments.size(),
                               detail::completion::automatic);
            },
            [&] { source.device().finish(); });
    }
    for (const array& result : wanted) resident.fetch(result);
    for (const auto& [shared, result] : work.write_backs) resident.fetch(result);
    write_back(work);
}

void run_on_host(const session& source, const options& given, const job& work) {
    if (detail::kind_of_file(given.file) != detail::file_kind::cpp)
        throw usage_error("the host runs the original C++, so FILE must be the .cpp file");
    validate(source, work);
    host_options settings{.source = given.file,
                          .compiler_arguments = source.files()->build_flags,
                          .checked = given.checked,
                          .debug = given.debug,
                          .sanitize = given.sanitize,
                          .fast_math = given.fast_math};
    // This build is for this machine, whatever the project's is for.
    std::erase_if(settings.compiler_arguments, [](const std::string& flag) {
        return flag.starts_with("--target=") || flag.starts_with("--sysroot=") ||
               flag.starts_with("-stdlib=") || flag.starts_with("--gcc-");
    });
    for (const std::string& flag : given.compiler_flags)
        settings.compiler_arguments.push_back(flag.substr(flag.starts_with("--std=")));
    for (const std::string& flag : given.clang_arguments)
        settings.compiler_arguments.push_back(flag);

    const interrupt_shield shield(1); // So that the program can remove its folder.
    const host_program program(source.description(), std::move(settings));
    for (const stage& step : work.stages) {
        progress shown(step.kernel->name, step.steps);
        run_steps(
            step, host_arguments(step), shown,
            [&](const std::vector<detail::argument>& arguments) {
                program.run(*step.kernel, step.overrides, arguments);
            },
            [] {});
    }
    write_back(work);
}

} // namespace cleat::cli
