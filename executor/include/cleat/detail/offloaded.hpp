// How a call finds the kernels that the translator made of its lambdas.
#pragma once

#include <cleat/executor.hpp>

namespace cleat::detail {

/// Whatever the compiler calls one. A class that has a lambda among its arguments counts too.
template <class T>
inline constexpr bool is_lambda = spelling_of<T>().find("<lambda") != std::string_view::npos ||
                                  spelling_of<T>().find("(lambda ") != std::string_view::npos;

/// A kernel's parameter that stands for all that the function object captures. A call gives
/// `Result`, unless that is void.
template <class Function, class Result = void>
struct function_reference {
    Function& function;

    template <class... Arguments>
    decltype(auto) operator()(const Arguments&... arguments) const {
        if constexpr (std::is_void_v<Result>)
            return function(arguments...);
        else
            return static_cast<Result>(function(arguments...));
    }
};

/// The addresses of a call's function_references, in order.
using function_addresses = std::array<const void*, 2>;

struct offloaded_file {
    std::uint64_t id;
    std::string_view json;
    std::string_view source;
    bool checked;
};

struct captured_object {
    /// That of the kernel's parameter.
    const char* name;
    /// 0 for a view, a span or a vector. Anything else holds its elements itself.
    std::int64_t elements;
    /// Which function object it belongs to.
    std::size_t function;
};

/// The kernels of one instance of a template such as transform_kernels.
struct offloaded_kernels {
    const offloaded_file* file;
    int number;
    /// A kernel's name is this, then a slash and the member's name unless it is a loop.
    const char* name;
    std::span<const captured_object> captures;
    /// Gives the address of each of `captures`.
    void (*find_captures)(const function_addresses& functions, const void** found);
    /// Runs an algorithm's member as a plain loop. All the arrays are in host memory.
    void (*run_on_host)(std::string_view member, std::int64_t items, const argument* arguments);
};

/// <cleat/detail/handover.hpp> answers this, at the end of a file that has been offloaded.
template <class Kernels>
struct offloaded_query {};

[[noreturn]] CLEAT_EXPORT void refuse_not_offloaded(std::string_view kernels);

/// The translator makes kernels for each instance of this.
template <class Kernels>
const offloaded_kernels& offloaded() {
    if constexpr (requires { answer_query(offloaded_query<Kernels>{}); })
        return answer_query(offloaded_query<Kernels>{});
    else
        refuse_not_offloaded(spelling_of<Kernels>());
}

/// `arguments` are for the parameters that are no captures. Waits as a kernel's call does.
CLEAT_EXPORT void submit_offloaded(const executor& owner, const offloaded_kernels& kernels,
                                   std::string_view member, const launch& range,
                                   const function_addresses& functions,
                                   std::span<const argument> arguments = {});

/// Whether the device is "host".
CLEAT_EXPORT bool runs_lambdas_on_host(const executor& owner);

/// Lets the host call function objects that have captured views of buffers. While it lives, those
/// buffers are mapped, and the views point into the mappings.
class CLEAT_EXPORT host_access {
public:
    /// For the captures of the first `count` functions.
    host_access(const offloaded_kernels& kernels, const function_addresses& functions,
                std::size_t count, bool writes);
    host_access(const host_access&) = delete;
    host_access& operator=(const host_access&) = delete;
    ~host_access();

    /// Where the host finds that memory meanwhile.
    void* reach(const device_memory& memory);

private:
    bool writes_;
    /// Each allocation, mapped whole.
    std::vector<std::pair<const void*, std::shared_ptr<void>>> mappings_;
    /// Each view that was changed, and what it pointed to.
    std::vector<std::pair<void*, const void*>> views_;
};

} // namespace cleat::detail
