// Loaded modules and their kernels.
#pragma once

#include <cleat/detail/argument.hpp>
#include <cleat/event.hpp>

#include <memory>

namespace cleat {

class kernel;

namespace detail {

struct kernel_state;
struct program_state;

enum class completion {
    automatic, ///< waits if an argument is in host memory
    wait,
    event, ///< as automatic, but the result carries the time and any failure
};

CLEAT_EXPORT event submit(const kernel& target, const launch& overrides, const argument* arguments,
                          std::size_t count, completion mode);

template <class... Arguments>
event call(const kernel& target, completion mode, const launch& overrides,
           Arguments&&... arguments) {
    const std::array<argument, sizeof...(Arguments)> erased{
        describe(std::forward<Arguments>(arguments))...};
    return submit(target, overrides, erased.data(), erased.size(), mode);
}

template <class... Arguments>
concept without_launch = (!std::is_same_v<std::remove_cvref_t<Arguments>, launch> && ...);

inline constexpr launch default_launch;

} // namespace detail

/// A kernel that has been looked up. Each call may start with a cleat::launch.
class CLEAT_EXPORT kernel {
public:
    const std::string& name() const;

    /// With an array in host memory, returns when the results are there. With buffers alone, queues
    /// the launch and returns; a failure is then thrown by the next wait.
    template <class... Arguments>
    void operator()(const launch& overrides, Arguments&&... arguments) const {
        detail::call(*this, detail::completion::automatic, overrides,
                     std::forward<Arguments>(arguments)...);
    }

    template <class... Arguments>
        requires detail::without_launch<Arguments...>
    void operator()(Arguments&&... arguments) const {
        (*this)(detail::default_launch, std::forward<Arguments>(arguments)...);
    }

    /// As above, but the launch's time and failure go to the event.
    template <class... Arguments>
    event run_async(const launch& overrides, Arguments&&... arguments) const {
        return detail::call(*this, detail::completion::event, overrides,
                            std::forward<Arguments>(arguments)...);
    }

    template <class... Arguments>
        requires detail::without_launch<Arguments...>
    event run_async(Arguments&&... arguments) const {
        return run_async(detail::default_launch, std::forward<Arguments>(arguments)...);
    }

private:
    friend struct detail::access;
    kernel() = default;
    std::shared_ptr<detail::kernel_state> state_;
};

/// A module loaded for one device. Each kernel is built when it is first launched.
class CLEAT_EXPORT program {
public:
    /// By its C++ name, or by a suffix of it that only one kernel has: scale<float>.
    cleat::kernel kernel(std::string_view name) const;

    std::vector<std::string> kernel_names() const;

    /// Launches and waits, whatever the arguments.
    template <class... Arguments>
    void run(std::string_view name, const launch& overrides, Arguments&&... arguments) const {
        detail::call(kernel(name), detail::completion::wait, overrides,
                     std::forward<Arguments>(arguments)...);
    }

    template <class... Arguments>
        requires detail::without_launch<Arguments...>
    void run(std::string_view name, Arguments&&... arguments) const {
        run(name, detail::default_launch, std::forward<Arguments>(arguments)...);
    }

    template <class... Arguments>
    event run_async(std::string_view name, Arguments&&... arguments) const {
        return kernel(name).run_async(std::forward<Arguments>(arguments)...);
    }

private:
    friend struct detail::access;
    program() = default;
    std::shared_ptr<detail::program_state> state_;
};

} // namespace cleat
