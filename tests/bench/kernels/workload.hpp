// One kernel with its data, described without its C++ types.
#pragma once

#include <cleat/launch.hpp>

#include <functional>
#include <span>
#include <string>
#include <vector>

namespace bench {

/// What an array's bytes are compared as. A struct counts as its floats, or its bytes.
enum class unit { byte, integer, real, wide_real };

/// A value if it has no extents, otherwise an array.
struct operand {
    std::vector<std::byte> bytes;
    cleat::shape extents;
    unit compared_as = unit::real;
    bool is_result = false;
};

/// Runs the kernel on the host, given the address of each operand.
using host_function = std::function<void(std::span<void* const>)>;

struct workload {
    /// The name of the module and of the twin's file.
    std::string file;
    cleat::shape range;
    std::vector<operand> operands;
    /// The same C++ on the host, whose results every form must give.
    host_function on_host = {};
    /// Whether that runs in parallel, and so is worth timing. Other styles than indexed do not.
    bool is_parallel = false;
    /// The twin takes the operands, then the range, then these.
    std::vector<std::int64_t> more_sizes = {};
    /// In a grouped kernel, its group.
    cleat::shape group = {};
    bool plain_style = false;
    /// Relative to a result's size, if that is over 1.
    double tolerance = 1e-4;
    /// The share of results that may differ, where one rounding can change a whole orbit.
    double chaotic_share = 0;
    /// Where the module has several.
    std::string kernel = {};
    bool has_twin = true;
};

enum class reference { none, bandwidth, blas };

struct entry {
    std::string suite;
    std::string name;
    std::function<workload()> make;
    reference beside = reference::none;
};

std::vector<entry> all_entries();
std::vector<entry> everyday_entries();
std::vector<entry> unseen_entries();

/// What runs `workload::compiled` in this executable: "g++" or "SYCL".
const char* compiled_form_name();

} // namespace bench
