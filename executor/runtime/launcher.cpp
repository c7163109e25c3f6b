#include "runtime/launcher.hpp"

#include <cstring>

namespace cleat::detail {
namespace {

using metadata::access_mode;
using metadata::argument_role;
using metadata::kernel_style;

/// Null unless the argument is a device array with elements.
allocation* storage_of(const bound_argument& array) {
    return array.memory && !array.on_host && array.count > 0 ? access::storage(*array.memory)
                                                             : nullptr;
}

bool overlap(const bound_argument& a, const bound_argument& b) {
    const allocation* first = storage_of(a);
    const allocation* second = storage_of(b);
    if (!first || !second || first->root != second->root) return false;
    const std::int64_t distance =
        static_cast<std::int64_t>(second->origin - first->origin) + b.byte_offset - a.byte_offset;
    return distance + b.low < a.high && a.low < distance + b.high;
}

} // namespace

launcher::launcher(kernel_state& kernel, host_binding& host, bool rebound,
                   std::span<const std::size_t> preference)
    : kernel_(kernel), call_(kernel.call), host_(host), owner_(*kernel.module->owner),
      chosen_(kernel.chosen), dimensions_(static_cast<std::size_t>(call_.geometry.range.rank())) {
    const bool same_places = place_device_arrays();
    repeats_ = rebound && same_places && call_.arrays_separate == chosen_.arrays_separate;
    if (repeats_) return;
    host.acquire(kernel);
    chosen_ = {.variant = &choose_variant(preference), .arrays_separate = call_.arrays_separate};
    // First by the metadata, since some drivers fail to build a kernel that has too much.
    check_local_memory(kernel.callee.kernel().local_bytes);
    chosen_.built = &entry_for(kernel, *chosen_.variant);
    check_local_memory(chosen_.built->local_bytes);
    choose_sizes();
}

/// True if each lies in its buffer as in the call before.
bool launcher::place_device_arrays() {
    bool same_places = true;
    const std::vector<metadata::parameter>& parameters = kernel_.callee.kernel().parameters;
    for (std::size_t at = 0; at < parameters.size(); ++at) {
        bound_argument& array = call_.arguments[at];
        allocation* storage = storage_of(array);
        if (!storage) continue;
        const bool written = parameters[at].mode != access_mode::in;
        if (storage->owner.get() != &owner_)
            kernel_.callee.refuse(at, "the buffer belongs to another executor");
        if (storage->mappings != 0)
            kernel_.callee.refuse(at, "the buffer is mapped; end the mapping first");
        if (written && !storage->kernels_may_write)
            kernel_.callee.refuse(at,
                                  "the kernel writes to it, but its cl_mem is CL_MEM_READ_ONLY");
        if (array.low < 0 || std::cmp_greater(array.high, array.memory->size()))
            kernel_.callee.refuse(at, "the shape " + to_string(array.extents) +
                                          " does not fit its buffer");
        const auto offset = static_cast<std::int64_t>(access::offset(*array.memory));
        same_places &= std::exchange(array.byte_offset, offset) == offset;
        same_places &= std::exchange(array.buffer_size, storage->size) == storage->size;
        if (written) storage->writers.add(std::this_thread::get_id());
        for (std::size_t other = 0; other < at; ++other)
            if ((written || parameters[other].mode != access_mode::in) &&
                overlap(array, call_.arguments[other]))
                call_.arrays_separate = false;
    }
    return same_places;
}

std::string launcher::why_constants_do_not_fit(const variant_state& variant) const {
    const device_traits& device = owner_.device;
    auto count = static_cast<std::size_t>(variant.source->constant_variables);
    auto bytes = static_cast<std::size_t>(variant.source->constant_bytes);
    for (const argument_slot& slot : variant.slots) {
        if (slot.source->role != argument_role::constant) continue;
        const bound_argument& array = call_.arguments[slot.parameter];
        count += 1;
        if (array.count == 0) continue;
        bytes +=
            array.on_host ? host_.buffer_of(kernel_, slot.parameter).size : storage_of(array)->size;
    }
    if (std::cmp_less_equal(bytes, device.info.constant_memory) &&
        count <= device.max_constant_arguments)
        return {};
    return "its constant arrays take " + std::to_string(bytes) + " bytes in " +
           std::to_string(count) + " buffers, but " + device.info.name + " allows " +
           std::to_string(device.info.constant_memory) + " bytes in " +
           std::to_string(device.max_constant_arguments);
}

variant_state& launcher::choose_variant(std::span<const std::size_t> preference) const {
    const auto guard_holds = [&](const variant_state& variant) {
        try {
            // A chunk is computed just as the whole launch would be.
            return !variant.guard ||
                   (variant.guard->evaluate(call_).is_true() &&
                    (!call_.whole || variant.guard->evaluate(*call_.whole).is_true()));
        } catch (const metadata::formula_error&) {
            return false;
        }
    };
    std::size_t given_items = 1;
    for (const std::int64_t size : call_.geometry.group)
        given_items *= static_cast<std::size_t>(size);
    for (const std::size_t index : preference.first(preference.size() - 1)) {
        variant_state& variant = kernel_.variants[index];
        if (variant.missing_feature || !guard_holds(variant)) continue;
        if (given_items > owner_.device.quirks.most_items_with(variant.source->private_bytes))
            continue;
        if (!variant.uses_constant_memory ||
            (call_.arrays_separate && why_constants_do_not_fit(variant).empty()))
            return variant;
    }
    variant_state& last = kernel_.variants[preference.back()];
    if (const metadata::feature* missing = last.missing_feature)
        throw build_error(to_string(missing->where) + ": kernel '" + kernel_.callee.kernel().name +
                          "' needs " + missing->name +
                          (missing->name == "cl_khr_fp64" ? " (double precision)" : "") +
                          ", which " + owner_.device.info.name + " does not have");
    if (last.uses_constant_memory)
        if (const std::string reason = why_constants_do_not_fit(last); !reason.empty())
            kernel_.callee.refuse(reason);
    return last;
}

void launcher::check_local_memory(std::int64_t fixed_bytes) const {
    metadata::wide_integer bytes = fixed_bytes;
    for (const argument_slot& slot : chosen_.variant->slots)
        if (slot.source->role == argument_role::local)
            bytes += call_.arguments[slot.parameter].high;
    const device_info& device = owner_.device.info;
    if (bytes > device.local_memory)
        kernel_.callee.refuse("it needs " + to_string(metadata::number{bytes}) +
                              " bytes of local memory, but " + device.name + " has " +
                              std::to_string(device.local_memory));
}

int launcher::axis_of(std::size_t dimension) const {
    const std::vector<int>& axes = chosen_.variant->source->geometry.axes;
    return axes.empty() ? static_cast<int>(dimension) : axes[dimension];
}

work_size launcher::to_dimensions(const shape& sizes) const {
    work_size result{1, 1, 1};
    for (std::size_t dimension = 0; dimension < dimensions_; ++dimension)
        result[dimension] = static_cast<std::size_t>(sizes[axis_of(dimension)]);
    return result;
}

shape launcher::to_axes(const work_size& sizes) const {
    shape result = call_.geometry.range;
    for (std::size_t dimension = 0; dimension < dimensions_; ++dimension)
        result[axis_of(dimension)] = static_cast<std::int64_t>(sizes[dimension]);
    return result;
}

tuning launcher::choice() const {
    return {static_cast<int>(chosen_.variant - kernel_.variants.data()),
            chosen_.group[0] == 0 ? shape() : to_axes(chosen_.group)};
}

/// Nothing unless it suits this call.
std::optional<work_size> launcher::tuned_group() const {
    const tuning& tuned = kernel_.tuned;
    if (std::cmp_not_equal(tuned.group.rank(), dimensions_) ||
        (tuned.variant >= 0 && chosen_.variant != &kernel_.variants[tuned.variant]))
        return std::nullopt;
    const work_size group = to_dimensions(tuned.group);
    if (kernel_.callee.kernel().style == kernel_style::plain)
        for (std::size_t dimension = 0; dimension < dimensions_; ++dimension)
            if (chosen_.global[dimension] % group[dimension] != 0) return std::nullopt;
    return fits(group, chosen_.built->limits) ? std::optional(group) : std::nullopt;
}

void launcher::refuse_group(std::size_t limit) const {
    const group_limits& limits = chosen_.built->limits;
    kernel_.callee.refuse(
        "the group " + to_string(to_axes(chosen_.group)) + " has " +
        std::to_string(chosen_.group[0] * chosen_.group[1] * chosen_.group[2]) +
        " work-items, but on " + owner_.device.info.name + " the limit is " +
        std::to_string(limit) + " in all and " + to_string(to_axes(limits.each)) + " by axis" +
        (limits.is_short_of_stack
             ? ", since each has " + std::to_string(chosen_.variant->source->private_bytes) +
                   " bytes of private memory; `ulimit -s` raises it"
             : ""));
}

void launcher::choose_sizes() {
    const bool is_plain = kernel_.callee.kernel().style == kernel_style::plain;
    const group_limits& limits = chosen_.built->limits;
    if (is_plain) chosen_.global = to_dimensions(call_.geometry.range);
    for (std::size_t dimension = 0; dimension < chosen_.variant->items.size(); ++dimension)
        chosen_.global[dimension] = static_cast<std::size_t>(
            std::max<std::int64_t>(chosen_.variant->items[dimension].evaluate_integer(call_), 1));

    const work_size& required = chosen_.built->required_group;
    if (call_.geometry.group.rank() != 0)
        chosen_.group = to_dimensions(call_.geometry.group);
    else if (required[0] != 0)
        chosen_.group = required;
    else if (const std::optional<work_size> tuned = tuned_group())
        chosen_.group = *tuned;
    else if (is_plain)
        chosen_.group = choose_dividing_group(chosen_.global, limits);
    else
        chosen_.group =
            choose_group(chosen_.global, chosen_.variant->source->geometry.preferred_group, limits);

    if (required[0] != 0 && chosen_.group != required)
        kernel_.callee.refuse("it requires the group " + to_string(to_axes(required)) + ", given " +
                              to_string(to_axes(chosen_.group)));
    group_limits hoped = limits;
    hoped.total = limits.worth_trying;
    if (!fits(chosen_.group, hoped)) refuse_group(hoped.total);
    if (chosen_.group[0] == 0) return;

    // Drivers count groups in 32 bits.
    constexpr std::size_t max_groups = UINT32_MAX;
    std::size_t groups = 1;
    for (std::size_t dimension = 0; dimension < chosen_.global.size(); ++dimension) {
        const std::size_t along = groups_along(chosen_.global[dimension], chosen_.group[dimension]);
        if (is_plain && along * chosen_.group[dimension] != chosen_.global[dimension])
            kernel_.callee.refuse("its required group " + to_string(to_axes(chosen_.group)) +
                                  " does not divide the range " + to_string(call_.geometry.range));
        chosen_.global[dimension] = along * chosen_.group[dimension];
        groups *= along;
    }
    if (groups > max_groups ||
        (owner_.device.address_bits < 64 && std::ranges::max(chosen_.global) > UINT32_MAX))
        kernel_.callee.refuse("the range " + to_string(call_.geometry.range) +
                              " is too large for one launch on " + owner_.device.info.name +
                              ": it needs " + std::to_string(groups) + " groups of " +
                              to_string(to_axes(chosen_.group)));
}

void launcher::set(cl_uint position, std::size_t size, const void* value,
                   std::optional<std::uint64_t> identity) {
    std::optional<std::uint64_t>& last = chosen_.built->arguments[position];
    if (identity && last == identity) return;
    last.reset();
    check(clSetKernelArg(chosen_.built->kernel(), position, size, value), "clSetKernelArg");
    last = identity;
}

void launcher::set_buffer(cl_uint position, cl_mem buffer, std::optional<std::uint64_t> identity) {
    set(position, sizeof(cl_mem), static_cast<const void*>(&buffer), identity);
}

void launcher::set_array(cl_uint position, const argument_slot& slot) {
    const bound_argument& array = call_.arguments[slot.parameter];
    const allocation* storage = storage_of(array);
    if (array.count == 0) return set_buffer(position, nullptr);
    // A translated entry does without the offset only if it never uses the array.
    if (array.byte_offset == 0 || slot.takes_offset || call_.whole) {
        if (storage) return set_buffer(position, storage->buffer(), storage->id);
        return set_buffer(position, host_.buffer_of(kernel_, slot.parameter).buffer());
    }
    cl::Buffer own = storage ? buffer_at(*storage, static_cast<std::size_t>(array.byte_offset),
                                         static_cast<std::size_t>(array.high))
                             : host_.buffer_from_start(kernel_, slot.parameter);
    if (!own())
        kernel_.callee.refuse(
            slot.parameter,
            "it starts " + std::to_string(array.byte_offset) +
                " bytes into a larger array, but a kernel that takes a bare pointer "
                "needs a multiple of " +
                std::to_string(owner_.device.sub_buffer_alignment));
    set_buffer(position, temporaries_.emplace_back(std::move(own))());
}

cl::Buffer launcher::pack(const argument_slot& slot) const {
    std::vector<char> bytes(static_cast<std::size_t>(slot.source->size));
    for (const argument_slot& member : slot.members) {
        char* place = bytes.data() + member.source->offset;
        if (member.source->role == argument_role::integer) {
            const std::int64_t value = member.value.evaluate_integer(call_);
            std::memcpy(place, &value, sizeof value);
        } else {
            const bound_argument& value = call_.arguments[member.parameter];
            std::memcpy(place, value.data, static_cast<std::size_t>(value.element_size));
        }
    }
    return create_buffer(owner_.context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, bytes.size(),
                         bytes.data());
}

cl_mem launcher::table(int index) const {
    loaded_module& loaded = *kernel_.module;
    const std::string& bytes = loaded.files.description->tables[index];
    const std::scoped_lock lock(loaded.tables_mutex);
    cl::Buffer& buffer = loaded.tables[index];
    if (!buffer() && !bytes.empty())
        buffer = create_buffer(owner_.context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR,
                               bytes.size(), bytes.data());
    return buffer();
}

void launcher::set_argument(cl_uint position, const argument_slot& slot, cl_mem failure) {
    switch (slot.source->role) {
    case argument_role::value: {
        const bound_argument& value = call_.arguments[slot.parameter];
        const auto size = static_cast<std::size_t>(value.element_size);
        std::optional<std::uint64_t> bits;
        if (size <= sizeof(std::uint64_t)) std::memcpy(&bits.emplace(0), value.data, size);
        return set(position, size, value.data, bits);
    }
    case argument_role::integer: {
        if (repeats_) return;
        const std::int64_t value = slot.value.evaluate_integer(call_);
        return set(position, sizeof value, &value, static_cast<std::uint64_t>(value));
    }
    case argument_role::buffer:
    case argument_role::constant: return set_array(position, slot);
    case argument_role::local: {
        // OpenCL refuses a size of 0.
        const bound_argument& array = call_.arguments[slot.parameter];
        const auto size =
            static_cast<std::size_t>(std::max({array.high, array.element_size, std::int64_t{1}}));
        return set(position, size, nullptr, size);
    }
    case argument_role::packed:
        return set_buffer(position, temporaries_.emplace_back(pack(slot))());
    case argument_role::table: return set_buffer(position, table(slot.source->table), 0);
    case argument_role::failure: return set_buffer(position, failure);
    case argument_role::output:
        if (!printing_) printing_.emplace(owner_);
        return set_buffer(position, printing_->buffer());
    }
}

void launcher::enqueue(cl_mem failure, cl::Event* done) {
    if (kernel_.callee.kernel().prints) printing_.emplace(owner_);
    for (cl_uint position = 0; position < chosen_.variant->slots.size(); ++position)
        set_argument(position, chosen_.variant->slots[position], failure);
    host_.upload(kernel_, may_fail());

    const bool is_plain = kernel_.callee.kernel().style == kernel_style::plain;
    const work_size offset = is_plain ? to_dimensions(call_.geometry.offset) : work_size{};
    const cl_int status = clEnqueueNDRangeKernel(
        owner_.queue(), chosen_.built->kernel(), static_cast<cl_uint>(dimensions_),
        is_plain ? offset.data() : nullptr, chosen_.global.data(),
        chosen_.group[0] != 0 ? chosen_.group.data() : nullptr, 0, nullptr,
        done ? &(*done)() : nullptr);
    if ((status == CL_INVALID_WORK_GROUP_SIZE || status == CL_OUT_OF_RESOURCES) &&
        !fits(chosen_.group, chosen_.built->limits))
        refuse_group(chosen_.built->limits.total);
    check(status, "clEnqueueNDRangeKernel");
    kernel_.repeatable = true;
    if (chosen_.built->unsaved)
        owner_.save_after_wait(*std::exchange(chosen_.built->unsaved, std::nullopt));
    if (printing_) printing_->finish(kernel_.module->files.description->tables);
}

} // namespace cleat::detail
