// Runs a kernel as plain C++, barriers and local memory included, with no OpenCL and nothing to
// link. For unit tests and debuggers; docs/debugging.md is the guide.
#pragma once

#include <cleat/detail/host_arguments.hpp>
#include <cleat/detail/scheduler.hpp>
#include <cleat/detail/style.hpp>
#include <cleat/kernel.hpp>

#include <exception>
#include <mutex>

namespace cleat::detail::hosted {

/// Attributes are invisible here, so the arrays give the range only where it makes no difference
/// which of them the translator would pick.
inline shape common_range(const known_arrays& arrays, int rank) {
    if (arrays.has_hidden)
        throw argument_error("C++ does not show the arrays in a class with constructors or "
                             "references: give cleat::launch{.range = ...}");
    shape range;
    for (const shape& extents : arrays.shapes) {
        if (extents.rank() == 0 || extents.rank() < rank) continue;
        shape leading;
        for (int axis = 0; axis < (rank == 0 ? extents.rank() : rank); ++axis)
            leading.push_back(extents[axis]);
        if (range.rank() != 0 && range != leading)
            throw argument_error("the arrays have the shapes " + to_string(range) + " and " +
                                 to_string(leading) + ": give cleat::launch{.range = ...}");
        range = leading;
    }
    if (range.rank() == 0)
        throw argument_error("no array gives the range: give cleat::launch{.range = ...}");
    return range;
}

template <class First>
host_grid plan_grid(launch given, const known_arrays& arrays) {
    using style = style_of<First>;
    if (given.range.rank() == 0) given.range = common_range(arrays, style::rank);
    const auto refuse = [&](const char* what, const shape& value, const std::string& reason) {
        throw argument_error(std::string("the ") + what + " " + to_string(value) + " " + reason);
    };

    host_grid grid{.rank = given.range.rank()};
    if (grid.rank > 3 || (style::rank != 0 && grid.rank != style::rank))
        refuse("range", given.range, "has the wrong number of axes");
    const bool has_offset = given.offset.rank() != 0;
    if (has_offset && given.offset.rank() != grid.rank)
        refuse("offset", given.offset, "has the wrong number of axes");
    if (given.group.rank() != 0 && given.group.rank() != grid.rank)
        refuse("group", given.group, "has the wrong number of axes");
    // An indexed kernel cannot tell its group.
    const bool has_group =
        given.group.rank() != 0 && !std::is_convertible_v<First, index<cleat::max(style::rank, 1)>>;

    for (int axis = 0; axis < grid.rank; ++axis) {
        const std::int64_t fixed = style::group[axis];
        const std::int64_t size = has_group ? given.group[axis] : style::rank == 0 ? 1 : fixed;
        if (given.range[axis] < 0) refuse("range", given.range, "is negative");
        if (!has_group && size == dynamic)
            throw argument_error("the group size is dynamic: give cleat::launch{.group = ...}");
        if (fixed != dynamic && size != fixed) refuse("group", given.group, "is not the kernel's");
        if (size < 1 || size > largest_host_group / grid.group_size())
            refuse("group", given.group,
                   "must have 1 to " + std::to_string(largest_host_group) + " work-items");
        if (style::rank == 0 && given.range[axis] % size != 0)
            refuse("group", given.group, "does not divide the range " + to_string(given.range));
        grid.range[axis] = given.range[axis];
        grid.offset[axis] = has_offset ? given.offset[axis] : 0;
        grid.group[axis] = size;
    }
    return grid;
}

[[noreturn]] inline void fail_running_item(std::string message) {
    const work_item& item = running.item;
    kernel_error::details failure;
    failure.message = std::move(message);
    failure.work_item.assign(item.global, item.global + item.rank);
    throw kernel_error(std::move(failure));
}

/// Sets up this thread for a launch, and puts it back afterwards.
class launch_scope {
public:
    launch_scope() {
        running.on_bad_index = [](const bad_index& access) {
            fail_running_item("index " + std::to_string(access.index) + " is outside axis " +
                              std::to_string(access.axis) + ", whose extent is " +
                              std::to_string(access.extent));
        };
        running.on_unmet_requirement = [](const char* file, int line) {
            throw argument_error(std::string(file) + ":" + std::to_string(line) +
                                 ": the arguments do not meet this requirement");
        };
    }
    launch_scope(const launch_scope&) = delete;
    launch_scope& operator=(const launch_scope&) = delete;
    ~launch_scope() { running = outer_; }

private:
    // A `local` static exists once in the process, so launches take turns.
    static inline std::mutex turn_;
    std::scoped_lock<std::mutex> lock_{turn_};
    host_context outer_ = running;
};

template <class Body>
void run_items(const host_grid& grid, Body body) {
    // An exception cannot cross from a fiber's stack to ours.
    std::exception_ptr failure;
    auto guarded = [&] {
        try {
            try {
                body();
            } catch (const error&) {
                throw;
            } catch (const std::exception& thrown) {
                fail_running_item(thrown.what());
            } catch (...) {
                fail_running_item("an exception was thrown");
            }
        } catch (...) {
            failure = std::current_exception();
        }
        return !failure;
    };
    const launch_scope scope;
    const launch_outcome outcome = run_grid(
        grid, {[](void* state) { return (*static_cast<decltype(guarded)*>(state))(); }, &guarded});
    if (failure) std::rethrow_exception(failure);
    if (outcome == launch_outcome::barrier_missed) fail_running_item(barrier_missed_message);
    if (outcome == launch_outcome::sub_group_call_missed)
        fail_running_item(sub_group_call_missed_message);
}

/// `First` is the index or the group, or void in the plain style.
template <class First, class... Parameters>
struct launcher {
    template <class Kernel, class... Given>
    static void run(Kernel& kernel, const launch& overrides, Given&... given) {
        static_assert(sizeof...(Given) == sizeof...(Parameters),
                      "give one argument for each parameter after the index");
        [&](const argument<Parameters>&... arguments) {
            known_arrays arrays;
            // What a lambda captures is no parameter of a kernel.
            if constexpr (std::is_aggregate_v<Kernel>) arrays.add_all_in(kernel);
            (arguments.add_arrays(arrays), ...);
            run_items(plan_grid<First>(overrides, arrays), [&] {
                // Each work-item has its own copy of a class kernel's fields, unless they are
                // vectors.
                using copy = std::decay_t<Kernel>;
                std::conditional_t<std::is_trivially_copyable_v<copy>, copy, Kernel&> own = kernel;
                if constexpr (std::is_void_v<First>)
                    own(arguments.get()...);
                else
                    own(style_of<First>::current(), arguments.get()...);
            });
        }({given, std::is_void_v<First>}...);
    }
};

template <class First, class... Rest>
    requires(style_of<std::remove_cvref_t<First>>::rank != 0)
launcher<std::remove_cvref_t<First>, Rest...> launcher_for(void (*)(First, Rest...));
template <class... Parameters>
launcher<void, Parameters...> launcher_for(void (*)(Parameters...));

template <class Class, class... Parameters>
auto as_function(void (Class::*)(Parameters...) const) -> void (*)(Parameters...);
template <class Class, class... Parameters>
auto as_function(void (Class::*)(Parameters...)) -> void (*)(Parameters...);
template <class Class>
auto launcher_for(const Class&) -> decltype(launcher_for(as_function(&Class::operator())));

} // namespace cleat::detail::hosted

namespace cleat::host {

/// Runs a kernel function with these arguments, or an object of a kernel class with its fields.
/// Throws argument_error for a bad launch and kernel_error for a work-item that fails.
template <class Kernel, class... Arguments>
void run(Kernel&& kernel, launch overrides, Arguments&&... arguments) {
    decltype(detail::hosted::launcher_for(kernel))::run(kernel, overrides, arguments...);
}

/// The same, over the shape that all the arrays share.
template <class Kernel, class... Arguments>
    requires(!std::is_same_v<std::remove_cvref_t<Arguments>, launch> && ...)
void run(Kernel&& kernel, Arguments&&... arguments) {
    host::run(kernel, launch{}, arguments...);
}

} // namespace cleat::host
