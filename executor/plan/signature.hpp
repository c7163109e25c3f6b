// Checks a call against a kernel's metadata and works out its range. Nothing here needs OpenCL.
#pragma once

#include "metadata/formula.hpp"
#include "plan/declared.hpp"

#include <cleat/detail/argument.hpp>

#include <atomic>
#include <forward_list>
#include <span>

namespace cleat::detail {

/// Of an address, or of an offset into memory that a driver allocated, which may be negative.
inline int misalignment_of(std::uint64_t position) { return static_cast<int>(position % 16); }

/// An argument as the kernel will see it.
struct bound_argument {
    /// A value's bytes, or a host array's first element.
    const void* data = nullptr;
    /// As in `argument`.
    const device_memory* memory = nullptr;
    bool on_host = false;
    bool contiguous = true;
    /// A value that the launch takes from `memory`. The host does not know it.
    bool is_in_buffer = false;
    /// An array that the kernel never touches. Only its shape is passed.
    bool is_left_out = false;
    /// Of the parameter's rank. Strides count elements.
    shape extents;
    shape strides;
    std::int64_t element_size = 0;
    std::int64_t count = 0;
    /// The bytes that an array spans, measured from its first element: [low, high).
    std::int64_t low = 0;
    std::int64_t high = 0;
    /// Set when the array is placed: where it starts in its OpenCL buffer, the size of that buffer,
    /// and for a host array the region that the buffer stands for.
    std::int64_t byte_offset = 0;
    std::size_t buffer_size = 0;
    std::size_t region = 0;
    /// Likewise: the device address of its first element, modulo 16.
    int misalignment = 0;
    /// Holds a number that was converted to the parameter's type.
    std::uint64_t converted = 0;
    /// For rebind(): an array as it was given, and the bytes of a value that formulas read.
    argument given;
    std::string planned_bytes;

    bool needs_region() const { return on_host && count > 0; }
};

/// A call that has passed every check that needs no device. It points into itself and into the
/// caller's arguments. Reusing one saves allocating.
struct bound_call final : metadata::formula_inputs {
    bound_call() = default;
    bound_call(const bound_call&) = delete;
    bound_call& operator=(const bound_call&) = delete;

    std::vector<bound_argument> arguments;
    /// In array order. `offset` has the rank of `range`; so has `group`, unless it is left open.
    launch geometry;
    /// What the caller asked for.
    launch overrides;
    /// The range has no points, so nothing is to be launched.
    bool empty = false;
    /// No written array overlaps another array; set when the arrays are placed.
    bool arrays_separate = true;
    /// Of the device; set likewise.
    int units = 1;
    /// For a chunk of a split launch, the call that it is a part of.
    const bound_call* whole = nullptr;

    std::int64_t extent(int at, int axis) const override { return arguments[at].extents[axis]; }
    std::int64_t stride(int at, int axis) const override { return arguments[at].strides[axis]; }
    std::int64_t byte_offset(int at) const override { return arguments[at].byte_offset; }
    int misalignment(int at) const override { return arguments[at].misalignment; }
    const void* value(int at) const override {
        if (arguments[at].is_in_buffer) throw metadata::formula_error("the value is on the device");
        return arguments[at].data;
    }
    std::int64_t range(int axis) const override {
        return axis < geometry.range.rank() ? geometry.range[axis] : 1;
    }
    std::int64_t offset(int axis) const override { return geometry.offset[axis]; }
    bool separate() const override { return arrays_separate; }
    int compute_units() const override { return units; }
};

/// A call's arguments with a range and an offset of their own, for a kernel whose range has a rank.
struct call_over_range final : metadata::formula_inputs {
    explicit call_over_range(const bound_call& whole) : call(whole), geometry(whole.geometry) {}

    const bound_call& call;
    launch geometry;

    std::int64_t extent(int at, int axis) const override { return call.extent(at, axis); }
    std::int64_t stride(int at, int axis) const override { return call.stride(at, axis); }
    std::int64_t byte_offset(int at) const override { return call.byte_offset(at); }
    int misalignment(int at) const override { return call.misalignment(at); }
    const void* value(int at) const override { return call.value(at); }
    std::int64_t range(int axis) const override { return geometry.range[axis]; }
    std::int64_t offset(int axis) const override { return geometry.offset[axis]; }
    bool separate() const override { return call.separate(); }
};

/// A kernel's metadata, prepared for checking calls quickly. The module must outlive it.
class signature {
public:
    /// `described_by_driver`: the module came from hand-written OpenCL C, so its struct names need
    /// not be the host's.
    signature(const metadata::module& owner, const metadata::kernel& kernel,
              bool described_by_driver = false);
    signature(signature&&) = default;

    /// One argument for each parameter: `given` itself, or with its structs taken apart in
    /// `storage`, which starts empty. Throws argument_error.
    std::span<const argument> flatten(std::span<const argument> given,
                                      std::vector<argument>& storage) const;

    /// The argument for a parameter, from the bytes that the host's C++ has for it.
    argument read_field(std::size_t parameter, const void* bytes) const;

    /// Whether the argument is an array that holds the value of a const T&. Throws argument_error
    /// if it is meant as one and does not fit.
    bool holds_value(std::size_t parameter, const argument& given) const;

    /// Checks count, kinds, types, ranks, the launch and the requirements. Throws argument_error.
    void bind(const launch& overrides, std::span<const argument> arguments, bound_call& call) const;

    /// The short way for a call like the last one bound, as in a loop: the same but for which
    /// buffers it names, and for values that no formula reads. If false, `call` must be bound anew.
    /// The arguments are flat.
    bool rebind(const launch& overrides, std::span<const argument> arguments,
                bound_call& call) const;

    /// Makes rebind() notice a change in the values that the variant's formulas read.
    void plan_for(const metadata::variant& variant);

    const metadata::module& owner() const { return *module_; }
    const metadata::kernel& kernel() const { return *kernel_; }

    /// What a parameter's type says, looked up once.
    struct parameter_type {
        const element_type* described = nullptr;
        const metadata::scalar_type* scalar = nullptr;
        /// 0 where a driver does not tell.
        std::int64_t size = 0;
        std::int64_t alignment = 1;
        /// A value that a requirement depends on, or a formula of a variant that may run.
        bool affects_plan = false;
        /// A value without which no launch can be checked or made.
        bool must_be_known = false;
        std::int64_t host_size = 0;
    };
    const parameter_type& type_of(std::size_t parameter) const { return types_[parameter]; }

    /// Throw argument_error, naming the kernel and the parameter.
    [[noreturn]] void refuse(const std::string& reason) const;
    [[noreturn]] void refuse(std::size_t parameter, const std::string& reason) const;

private:
    [[noreturn]] void refuse(std::size_t parameter, const argument& given,
                             const std::string& note = {}) const;
    bool accepts(std::size_t parameter, const element_type* given) const;
    void check_fields(std::size_t parameter, const argument& given, const element_type* type) const;
    void bind_value(std::size_t parameter, const argument& given, bound_argument& bound) const;
    void bind_array(std::size_t parameter, const argument& given, bound_argument& bound) const;
    void bind_layout(std::size_t parameter, const argument& given, bound_argument& bound) const;
    void bind_range(const launch& overrides, std::span<const argument> arguments,
                    bound_call& call) const;
    shape default_range(std::span<const argument> arguments, const bound_call& call) const;
    void bind_group(const shape& requested, bound_call& call) const;
    void check_requirements(const bound_call& call) const;
    bool is_object_for(const declared_part& part, const argument& given) const;
    void add_fields(const declared_part& holder, const char* object,
                    std::vector<argument>& flat) const;
    void take(std::span<const declared_part> parts, std::span<const argument>& rest,
              std::vector<argument>& flat) const;

    const metadata::module* module_;
    const metadata::kernel* kernel_;
    bool described_by_driver_;
    int range_parameter_;
    std::forward_list<element_type> described_;
    std::vector<parameter_type> types_;
    std::vector<declared_part> declared_;
    /// For each parameter, each struct and a class kernel's object, the last type that agreed.
    mutable std::vector<std::atomic<const element_type*>> agreed_types_;
    std::vector<metadata::formula> requirements_;
};

/// Whether the host must know the value in order to launch the variant.
bool needs_value(const metadata::variant& variant, std::string_view parameter);

/// For messages, as in "an array of float of rank 1".
std::string describe_parameter(const metadata::parameter& wanted);
std::string describe_given(const argument& given);

/// As in "saxpy(float a, in float[] x, inout float[] y)".
std::string to_string(const metadata::kernel& kernel);

} // namespace cleat::detail
