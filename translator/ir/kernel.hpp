// A kernel as the front end hands it over.
#pragma once

#include "ir/scratch.hpp"
#include "ir/stmt.hpp"
#include "metadata/module.hpp"

namespace cleat::ir {

/// What the launch gives to one parameter of a kernel's item function.
struct launch_input {
    enum class role : std::uint8_t {
        // Of the kernel's parameter number `parameter`.
        value,
        data,
        extent,
        stride,
        // Of the work-item.
        global_index,
        local_index,
        group_index,
        group_size,
        group_count,
    };
    role what = role::value;
    std::size_t parameter = 0;
    int axis = 0;
};

/// What the source says about a parameter, beyond its metadata.
struct parameter_source {
    location where;
    /// Of the value, or of an array's element.
    type of = nullptr;
    std::optional<metadata::access_mode> declared_mode;
    bool is_const = false;
    bool gives_range = false;
    bool wants_constant_memory = false;
    bool is_specialized = false;
    /// The user promises that no two work-items update the same element.
    bool is_disjoint = false;
    /// The kernel's own body subscripts it with the index itself.
    bool subscripted_by_index = false;
    /// A vector in a struct that is taken by value, so that on the host each call has its own.
    bool is_copy = false;
    /// For a capture that the kernel must not change, the reason.
    std::optional<problem> if_written;
    /// For a captured value, what its elements are if it becomes an array.
    type flat_element = nullptr;
    std::string flat_type;
};

/// In bytes. What a lambda reads of more is an array.
inline constexpr std::int64_t largest_captured_value = 256;

/// A struct or vector that the item puts together from its inputs.
struct rebuilt_object {
    struct part {
        std::int64_t offset = 0;
        std::int64_t size = 0;
        std::size_t parameter = 0;
    };
    /// What a capture holds that cannot be passed.
    struct gap {
        std::int64_t offset = 0;
        std::int64_t size = 0;
        problem why;
    };
    variable named;
    /// On the host the kernel has the caller's own, and no copy.
    bool is_callers = false;
    std::vector<part> parts;
    std::vector<gap> gaps;
};

struct kernel {
    /// The front end fills in the name, style and parameters; the passes do the rest.
    metadata::kernel description;
    std::vector<parameter_source> sources;
    location where;
    /// One work-item's work. Views and indices arrive taken apart, as pointers and integers.
    function* item = nullptr;
    /// One for each parameter of `item`.
    std::vector<launch_input> inputs;
    /// Variables of `item` as the front end made it.
    std::vector<rebuilt_object> objects;
    /// Those are a lambda's captures.
    bool has_captures = false;
    /// What each work-item needs for its heap and its stack.
    metadata::scratch_need scratch;
};

/// One OpenCL kernel function: a variant of a kernel, with the launch's plumbing around it.
struct entry {
    std::size_t kernel = 0;
    function* code = nullptr;
    /// `description.arguments` has one item for each parameter of `code`.
    metadata::variant description;
    /// What `code` gives the item for each of the kernel's inputs, with the index left null.
    std::vector<expr> inputs;
    /// The statements at the start of `code` that only find those.
    std::ptrdiff_t setup = 0;
    /// The group size that the code relies on, in OpenCL's order of dimensions; or empty.
    std::vector<std::int64_t> required_group;
    /// Lines to put before the definition.
    std::vector<std::string> attributes;
    /// The functions that it calls need always_inline.
    bool inlines_helpers = false;
    /// Its guard sees to it that no written array overlaps another.
    bool arrays_are_separate = false;
};

/// The variant that suits every device and every launch.
inline bool is_portable(const metadata::variant& variant) {
    return !variant.checks && variant.priority == 0;
}

/// What tells the names of a variant's functions from the portable ones.
inline std::string suffix_of(const metadata::variant& variant) {
    return is_portable(variant) ? "" : "_" + variant.name;
}

struct program {
    function_pool functions;
    std::vector<kernel> kernels;
    /// The front end fills in the types and the target.
    metadata::module description;
    /// An object may be reached through a pointer of any type: may_alias, -fno-strict-aliasing.
    bool relaxes_aliasing = false;
    /// The user's code has a cast that could turn a pointer to const into one that writes.
    bool casts_away_const = false;
    scratch_limits limits;
};

inline metadata::location to_metadata(const location& where) {
    const location users = users_part(where);
    return users ? metadata::location{std::string(users->file), users->line} : metadata::location{};
}

} // namespace cleat::ir
