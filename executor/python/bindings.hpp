// What the parts of the extension module share. cleat/_native/core.pyi says what Python sees.
#pragma once

#include "python/waiting.hpp"

#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <span>

namespace cleat::python {

/// Strides count bytes.
struct layout {
    shape extents;
    shape strides;
    std::int64_t item_size = 1;

    bool is_contiguous() const;
};

/// The elements of a Python object, which must outlive this. No copy is made.
struct host_array : layout {
    explicit host_array(nb::handle object);

    void* data = nullptr;
    bool is_writable = false;
};

struct memory {
    device* owner;
    detail::device_memory bytes;
};

/// The base of cleat.DeviceArray.
struct device_array : layout {
    memory whole;
    std::size_t offset = 0;
    nb::object dtype;

    /// From the first element to the end of the allocation.
    detail::device_memory onwards() const {
        return whole.bytes.part(offset, whole.bytes.size() - offset);
    }
    /// The elements of a contiguous array.
    detail::device_memory elements() const {
        return whole.bytes.part(offset, detail::byte_size(extents, item_size));
    }
};

struct loaded_program {
    device* owner;
    program kernels;
    /// These two are empty for hand-written OpenCL C.
    std::string json;
    std::string source;
    std::string warnings;
};

/// From an integer, or a sequence of them.
shape to_shape(nb::handle sizes);
nb::tuple to_tuple(std::span<const std::int64_t> sizes);

/// Messages and output need not be valid UTF-8.
nb::str to_text(std::string_view bytes);

void bind_arrays(nb::module_& core);
void bind_programs(nb::module_& core);
void bind_kernels(nb::module_& core);
void bind_algorithms(nb::module_& core);

} // namespace cleat::python
