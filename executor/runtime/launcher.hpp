// One launch, from checked arguments to the queued command.
#pragma once

#include "runtime/host_binding.hpp"
#include "runtime/printing.hpp"

namespace cleat::detail {

/// Works on the kernel's current call, which must not be empty, under the kernel's mutex.
class launcher {
public:
    /// Gives the arrays buffers, picks a variant and a group, builds, and checks the device's
    /// limits. Nothing is queued yet. A call that was rebound keeps the last choices if it can.
    launcher(kernel_state& kernel, host_binding& host, bool rebound)
        : launcher(kernel, host, rebound, kernel.preference) {}
    /// With other variants to try than the kernel's own `preference`.
    launcher(kernel_state& kernel, host_binding& host, bool rebound,
             std::span<const std::size_t> preference);

    bool may_fail() const { return chosen_.variant->may_fail; }
    tuning choice() const;

    /// `failure` is used if may_fail(); `done` may be null. If the kernel prints, this waits for it
    /// and writes its output.
    void enqueue(cl_mem failure, cl::Event* done);

private:
    bool place_device_arrays();
    std::string why_constants_do_not_fit(const variant_state& variant) const;
    variant_state& choose_variant(std::span<const std::size_t> preference) const;
    void check_local_memory(std::int64_t fixed_bytes) const;
    int axis_of(std::size_t dimension) const;
    work_size to_dimensions(const shape& sizes) const;
    shape to_axes(const work_size& sizes) const;
    std::optional<work_size> tuned_group() const;
    void choose_sizes();
    [[noreturn]] void refuse_group(std::size_t limit) const;

    void set(cl_uint position, std::size_t size, const void* value,
             std::optional<std::uint64_t> identity);
    void set_buffer(cl_uint position, cl_mem buffer, std::optional<std::uint64_t> identity = {});
    void set_array(cl_uint position, const argument_slot& slot);
    cl::Buffer pack(const argument_slot& slot) const;
    cl_mem table(int index) const;
    void set_argument(cl_uint position, const argument_slot& slot, cl_mem failure);

    kernel_state& kernel_;
    bound_call& call_;
    host_binding& host_;
    executor_state& owner_;
    launch_plan& chosen_;
    std::size_t dimensions_;
    bool repeats_;
    /// Kernels do not retain their arguments, so these must last until the launch is queued.
    std::vector<cl::Buffer> temporaries_;
    std::optional<printing_launch> printing_;
};

} // namespace cleat::detail
