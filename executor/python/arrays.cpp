// Arrays in the host's memory and in a device's.
#include "python/bindings.hpp"

#include <algorithm>

namespace cleat::python {
namespace {

std::size_t size_in_bytes(const host_array& array) {
    if (!array.is_contiguous()) throw argument_error("expected a contiguous array");
    return detail::byte_size(array.extents, array.item_size);
}

void allocate(memory* self, device& owner, std::size_t size, nb::handle contents) {
    const void* data = nullptr;
    if (!contents.is_none()) {
        const host_array given(contents);
        detail::check_same_size("to_device", size, size_in_bytes(given), 1);
        data = given.data;
        owner.settle();
    }
    detail::device_memory bytes;
    run_unlocked([&] { bytes = {owner.runner, size, data}; });
    new (self) memory{&owner, std::move(bytes)};
}

void transfer(const device_array& array, nb::handle other, bool reads) {
    const host_array host(other);
    const detail::device_memory elements = array.elements();
    detail::check_same_size("copy", elements.size(), size_in_bytes(host), 1);
    if (!array.is_contiguous() || (reads && !host.is_writable))
        throw argument_error("expected contiguous arrays, and a writable destination");
    array.whole.owner->settle();
    run_unlocked([&] { reads ? elements.read(host.data) : elements.write(host.data); });
}

} // namespace

bool layout::is_contiguous() const {
    if (std::ranges::count(extents, 0) != 0) return true;
    std::int64_t step = item_size;
    for (int axis = extents.rank(); axis-- > 0; step *= extents[axis])
        if (extents[axis] > 1 && strides[axis] != step) return false;
    return true;
}

host_array::host_array(nb::handle object) {
    // Without a format, which NumPy is slow to write and cannot write for a union.
    Py_buffer view;
    if (PyObject_GetBuffer(object.ptr(), &view, PyBUF_STRIDES) != 0) throw nb::python_error();
    const std::unique_ptr<Py_buffer, void (*)(Py_buffer*)> held(&view, PyBuffer_Release);
    data = view.buf;
    is_writable = view.readonly == 0;
    item_size = view.itemsize;
    for (int axis = 0; axis < view.ndim; ++axis) {
        extents.push_back(view.shape[axis]);
        strides.push_back(view.strides[axis]);
    }
}

shape to_shape(nb::handle sizes) {
    shape result;
    const auto add = [&](nb::handle size) {
        std::int64_t number = 0;
        if (!PyIndex_Check(size.ptr()) || !nb::try_cast(size, number))
            throw argument_error("expected a 64-bit integer or a tuple of them, given " +
                                 std::string(nb::repr(sizes).c_str()));
        result.push_back(number);
    };
    if (PyTuple_Check(sizes.ptr()) || PyList_Check(sizes.ptr()))
        for (const nb::handle size : sizes) add(size);
    else
        add(sizes);
    return result;
}

nb::tuple to_tuple(std::span<const std::int64_t> sizes) {
    nb::list items;
    for (const std::int64_t size : sizes) items.append(size);
    return nb::tuple(items);
}

void bind_arrays(nb::module_& core) {
    nb::class_<memory>(core, "Memory")
        .def("__init__", allocate, nb::arg(), nb::arg(), nb::arg().none())
        .def_ro("owner", &memory::owner, nb::rv_policy::reference)
        .def_prop_ro("address",
                     [](const memory& self) { return std::uintptr_t(self.bytes.address()); });

    nb::class_<device_array>(core, "Array")
        .def("__init__",
             [](device_array* self, const memory& whole, std::size_t offset, nb::handle extents,
                nb::handle strides, nb::object dtype) {
                 const auto item_size = nb::cast<std::int64_t>(dtype.attr("itemsize"));
                 new (self) device_array{{to_shape(extents), to_shape(strides), item_size},
                                         whole,
                                         offset,
                                         std::move(dtype)};
             })
        .def_ro("_memory", &device_array::whole)
        .def_ro("_offset", &device_array::offset)
        .def_ro("dtype", &device_array::dtype)
        .def_prop_ro("shape", [](const device_array& self) { return to_tuple(self.extents); })
        .def_prop_ro("strides", [](const device_array& self) { return to_tuple(self.strides); })
        .def_prop_ro("contiguous", [](const device_array& self) { return self.is_contiguous(); })
        .def("_read", [](const device_array& self, nb::handle to) { transfer(self, to, true); })
        .def("_write", [](const device_array& self, nb::handle of) { transfer(self, of, false); })
        .def("_copy", [](const device_array& self, const device_array& source) {
            const detail::device_memory from = source.elements();
            const detail::device_memory to = self.elements();
            detail::check_same_size("copy", to.size(), from.size(), 1);
            run_unlocked([&] { to.copy_from(from); });
            self.whole.owner->is_busy = true;
        });
}

} // namespace cleat::python
