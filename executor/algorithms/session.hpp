// One call of an algorithm: its checks, its scratch memory and its launches.
#pragma once

#include <cleat/algorithms.hpp>

#include <span>

namespace cleat::detail {

argument describe_argument(const erased_array& array);
argument describe_argument(const erased_object& object);

/// The most turns that a work-item's loops take where long ones do not suit the device.
inline constexpr std::int64_t short_loop = 16384;

/// Kernels count a piece's elements in an int.
inline constexpr std::int64_t longest_piece = std::int64_t{1} << 30;

/// An array cut into one piece for each group.
struct division {
    int length;
    std::int64_t pieces;
    launch groups;
};

/// The same memory as bytes, for the kernels that move elements by their layout.
erased_array as_bytes(const erased_array& array);
element_layout layout_for(const erased_array& a, const erased_array& b);

/// Throws argument_error unless the two have the same length and, at the same rank, shape.
void check_alike(const request& call, const erased_array& a, const erased_array& b);
[[noreturn]] void refuse(const request& call, const std::string& reason);

class session {
public:
    /// The kernels are the members of cleat::FAMILY_kernels, and the ready ones are in
    /// kernels/library/FAMILY.cpp. `subject` is not empty.
    session(const request& call, std::string_view family, const erased_array& subject);

    bool in_gpu_form() const { return in_gpu_form_; }
    const device_info& device() const { return owner_.device(); }

    /// Whether one work-item may loop over a long piece.
    bool suits_long_loops() const;

    /// Calls steps(), and again in the CPU form if the device refuses a kernel of the GPU form: its
    /// group or its local memory may be too large. No step may write a result before every kernel
    /// has been launched once.
    template <class Steps>
    auto in_a_form_that_fits(Steps steps) {
        try {
            return steps();
        } catch (const argument_error&) {
            if (!std::exchange(in_gpu_form_, false)) throw;
            return steps();
        }
    }

    division divide(std::int64_t size, std::int64_t length) const;
    /// For kernels that keep a tile of such elements in local memory. The pieces depend only on the
    /// size and the form, so floating-point results repeat.
    division divide_into_tiles(std::int64_t size, std::size_t element_size) const;
    /// The same, but a GPU group takes several tiles, so that little is left for the host. How many
    /// depends on the device too.
    division divide_into_few(std::int64_t size, std::size_t element_size) const;
    /// A few pieces for each of a CPU's cores, each of at least `least` elements.
    division divide_among_cores(std::int64_t size, std::int64_t least) const;

    erased_array scratch(const element_type& type, const shape& extents) const;
    /// `input`, or a copy of it if writing `output` could change what is yet to be read.
    erased_array apart_from(const erased_array& input, const erased_array& output) const;
    /// The same for kernels that read each element just before they write its place.
    erased_array apart_or_in_place(const erased_array& input, const erased_array& output) const;

    template <class... Arguments>
    void run(std::string_view member, const launch& range, const Arguments&... arguments) const {
        submit_member(member, range, std::array{describe(arguments)...});
    }

    /// Runs PREFIXon_cpu or PREFIXon_gpu.
    template <class... Arguments>
    void run_form(const std::string& prefix, const division& work,
                  const Arguments&... arguments) const {
        run(prefix + (in_gpu_form_ ? "on_gpu" : "on_cpu"), work.groups, work.length, arguments...);
    }

private:
    void submit_member(std::string_view member, const launch& range,
                       std::span<const argument> arguments) const;
    void submit_lambdas(std::string_view member, const launch& range,
                        std::span<const argument> arguments) const;

    request call_;
    std::string_view family_;
    executor owner_;
    /// Null for lambdas.
    const program* kernels_;
    bool on_host_;
    bool in_gpu_form_;
};

} // namespace cleat::detail
