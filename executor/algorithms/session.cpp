#include "algorithms/session.hpp"

#include "algorithms/library.hpp"
#include "api/control.hpp"
#include "drivers/workarounds.hpp"

#include <algorithm>
#include <bit>

namespace cleat::detail {
namespace {

bool starts_in_gpu_form(algorithm_form wanted, const device_info& device) {
    if (mishandles_long_loops(device)) return true;
    return wanted == algorithm_form::automatic ? device.type != device_type::cpu
                                               : wanted == algorithm_form::gpu;
}

} // namespace

argument describe_argument(const erased_array& array) {
    return {.kind = argument_kind::device_array,
            .writable = true,
            .element = array.type,
            .memory = &array.memory,
            .extents = array.extents};
}

argument describe_argument(const erased_object& object) {
    return {.object = object.bytes, .object_type = object.type};
}

erased_array as_bytes(const erased_array& array) {
    return {array.memory, &type_of<std::uint8_t>, array.memory.size()};
}

element_layout layout_for(const erased_array& a, const erased_array& b) {
    const std::size_t size = a.type->size;
    const std::size_t unit = std::min(
        {std::size_t{1} << std::countr_zero(size), alignment_of(a.memory), alignment_of(b.memory)});
    return {static_cast<std::int32_t>(unit), static_cast<std::int32_t>(size / unit)};
}

void refuse(const request& call, const std::string& reason) {
    throw argument_error(std::string(call.name) + ": " + reason);
}

void check_alike(const request& call, const erased_array& a, const erased_array& b) {
    if (a.extents.rank() == b.extents.rank() ? a.extents == b.extents : a.size() == b.size())
        return;
    refuse(call, "expected buffers of the same size, given " + to_string(a.extents) + " and " +
                     to_string(b.extents) + " elements");
}

session::session(const request& call, std::string_view family, const erased_array& subject)
    : call_(call), family_(family), owner_(owner_of(subject.memory)),
      kernels_(call.is_ready() ? &ready_module(owner_, family) : call.own),
      on_host_(call.offloaded && runs_lambdas_on_host(owner_)),
      in_gpu_form_(!on_host_ && starts_in_gpu_form(form_of(owner_), device())) {}

bool session::suits_long_loops() const {
    return device().type == device_type::cpu && !mishandles_long_loops(device());
}

division session::divide(std::int64_t size, std::int64_t length) const {
    const std::int64_t pieces = pieces_in(size, length);
    return {
        static_cast<int>(length), pieces, {.range = pieces * (in_gpu_form_ ? gpu_group_size : 1)}};
}

division session::divide_into_tiles(std::int64_t size, std::size_t element_size) const {
    if (in_gpu_form_) return divide(size, tile_length(static_cast<std::int64_t>(element_size)));

    // A user's operator may be costly enough for a short array to be worth sharing out.
    constexpr std::int64_t wanted_pieces = 64;
    const std::int64_t least = call_.is_ready() ? 8192 : 64;
    const std::int64_t most = suits_long_loops() ? 32768 : least;
    const auto length = std::bit_ceil(static_cast<std::uint64_t>(size / wanted_pieces));
    return divide(size, std::clamp(static_cast<std::int64_t>(length), least, most));
}

division session::divide_into_few(std::int64_t size, std::size_t element_size) const {
    const division tiles = divide_into_tiles(size, element_size);
    if (!in_gpu_form_ || mishandles_long_loops(device())) return tiles;
    // As many groups as a GPU runs at once. Much longer pieces would add to rounding errors.
    const std::int64_t wanted_pieces = std::int64_t{8} * device().compute_units;
    constexpr std::int64_t most_tiles = 64;
    return divide(size,
                  tiles.length * std::min(pieces_in(tiles.pieces, wanted_pieces), most_tiles));
}

division session::divide_among_cores(std::int64_t size, std::int64_t least) const {
    constexpr std::int64_t pieces_per_core = 4;
    const std::int64_t length = pieces_in(size, pieces_per_core * device().compute_units);
    return divide(size, std::min(std::max(length, least), longest_piece));
}

erased_array session::scratch(const element_type& type, const shape& extents) const {
    return {borrow(owner_, byte_size(extents, type.size)), &type, extents};
}

erased_array session::apart_from(const erased_array& input, const erased_array& output) const {
    if (!overlap(input.memory, output.memory)) return input;
    erased_array copy = scratch(*input.type, input.extents);
    copy.memory.copy_from(input.memory);
    return copy;
}

erased_array session::apart_or_in_place(const erased_array& input,
                                        const erased_array& output) const {
    return same_place(input.memory, output.memory) ? input : apart_from(input, output);
}

void session::submit_lambdas(std::string_view member, const launch& range,
                             std::span<const argument> arguments) const {
    std::vector<argument> given(arguments.begin(), arguments.end());
    if (on_host_) {
        host_access buffers(*call_.offloaded, call_.functions, call_.functions.size(), true);
        for (argument& each : given)
            if (each.memory) each.data = buffers.reach(*each.memory);
        return call_.offloaded->run_on_host(member, range.range[0], given.data());
    }
    std::erase_if(given, [&](const argument& each) {
        return each.object && std::ranges::count(call_.functions, each.object) > 0;
    });
    submit_offloaded(owner_, *call_.offloaded, member, range, call_.functions, given);
}

void session::submit_member(std::string_view member, const launch& range,
                            std::span<const argument> arguments) const {
    if (call_.offloaded) return submit_lambdas(member, range, arguments);
    const std::vector<const metadata::kernel*> found =
        find_instances(description(*kernels_), family_, member, call_.instance, arguments);
    if (found.empty())
        refuse(call_, "the program has no kernels for these types. Add to its source: "
                      "template struct " +
                          std::string(call_.instance) + ";");
    if (found.size() > 1)
        refuse(call_, "the types fit both " + found[0]->name + " and " + found[1]->name +
                          "; give them names that differ");
    try {
        submit(kernels_->kernel(found[0]->name), range, arguments.data(), arguments.size(),
               completion::automatic);
    } catch (const argument_error& failure) {
        refuse(call_, failure.what());
    }
}

} // namespace cleat::detail
