// The launches of one command, with their arguments in host memory.
#pragma once

#include "cli/formats/format.hpp"
#include "cli/job/session.hpp"

#include <cleat/detail/argument.hpp>

#include <set>

namespace cleat::cli {

/// One kernel with its arguments, launched `steps` times.
struct stage {
    session* source = nullptr;
    const metadata::kernel* kernel = nullptr;
    cleat::launch overrides;
    /// For each parameter, what the command line gave, which may be empty, and how to read that.
    std::vector<std::string> values;
    std::vector<read_request> requests;
    /// One for each parameter. Those with the same `data` are the same memory, in any stage.
    /// A `local` array has no data.
    std::vector<array> arguments;
    std::int64_t steps = 1;
    /// Positions of the parameters that are exchanged between steps, in that order.
    std::vector<std::pair<int, int>> swaps;

    const metadata::parameter& parameter(std::size_t k) const { return kernel->parameters[k]; }

    /// Whether that is a value which an earlier launch computes, and so is not known yet.
    bool is_computed(std::size_t k) const {
        return parameter(k).kind == metadata::parameter_kind::value && values[k].starts_with('@');
    }
    bool has_computed_value() const;

    /// A field that the kernel has no use for may be left out.
    bool is_left_out(std::size_t k) const;

    /// Changes one step's arguments into the next one's.
    void advance(auto& current) const {
        for (const auto& [first, second] : swaps) std::swap(current[first], current[second]);
    }

    /// The arguments as the last step has them.
    std::vector<array> final_arguments() const;
};

struct job {
    std::vector<stage> stages;
    /// Shared-memory objects, which are bound in place.
    std::set<const char*> shared;
    /// Shared memory that --swap keeps off the device, and the array that ends up in its place.
    std::vector<std::pair<array, array>> write_backs;
    /// The format that standard input came in, if it was read.
    const format* input_format = nullptr;
};

/// Finds the kernels and checks the names of their arguments, but reads nothing. Throws
/// usage_error.
job outline_job(session& source);

/// Reads, generates and sizes every argument.
void load_arguments(job& work);

/// Sets the extents of the arguments at the positions in `open`, as metadata/sizing.hpp does.
/// Throws usage_error if nothing says.
void size_open_arrays(stage& step, const std::vector<int>& open);

/// The bytes at each address that an argument starts at.
std::map<const char*, std::size_t> sizes_of(const job& work);

/// The same launches on memory of their own.
job duplicate(const job& original);

/// The arguments as the executor takes them, in host memory.
std::vector<detail::argument> host_arguments(const stage& step);

inline bool is_result(const metadata::parameter& parameter) {
    return parameter.kind == metadata::parameter_kind::array &&
           parameter.mode != metadata::access_mode::in;
}

/// The position of a kernel's parameter. Throws usage_error with the nearest name.
int parameter_position(const metadata::kernel& kernel, const std::string& name);

} // namespace cleat::cli
