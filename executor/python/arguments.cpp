#include "python/arguments.hpp"

#include "metadata/formula.hpp"
#include "plan/type_match.hpp"

#include <algorithm>
#include <bit>

namespace cleat::python {
namespace {

using detail::argument;
using detail::argument_kind;

bool is_numpy_array(nb::handle given) {
    static const nb::handle type =
        nb::object(nb::module_::import_("numpy").attr("ndarray")).release();
    return given.type().is(type);
}

nb::object dtype_of(nb::handle array) {
    static const nb::handle name = PyUnicode_InternFromString("dtype");
    return nb::getattr(array, name);
}

bool is_same_type(nb::handle a, nb::handle b) { return a.is(b) || a.equal(b); }

std::optional<metadata::number> number_in(nb::handle given) {
    if (PyFloat_Check(given.ptr())) return metadata::number::of_real(PyFloat_AsDouble(given.ptr()));
    // A member of an IntEnum goes by its name, which the package looks up.
    if (!PyLong_CheckExact(given.ptr()) && !PyBool_Check(given.ptr())) return std::nullopt;
    int overflow = 0;
    const long long number = PyLong_AsLongLongAndOverflow(given.ptr(), &overflow);
    return overflow == 0 ? std::optional(metadata::number{.integer = number}) : std::nullopt;
}

/// False if the kernel cannot walk the array as it lies.
bool set_layout(argument& taken, const parameter_form& wanted, const layout& given) {
    taken.extents = given.extents;
    if (given.is_contiguous()) return true;
    if (!wanted.declared->strided || given.extents.rank() != wanted.declared->rank) return false;
    for (const std::int64_t stride : given.strides) {
        if (stride % given.item_size != 0) return false;
        taken.strides.push_back(stride / given.item_size);
    }
    return true;
}

const metadata::scalar_type* scalar_for(const metadata::module& owner, const std::string& name) {
    const auto type = owner.types.find(name);
    const bool is_enum =
        type != owner.types.end() && type->second.kind == metadata::type_kind::enumeration;
    return metadata::find_scalar(is_enum ? type->second.element : name);
}

} // namespace

parameter_form::parameter_form(const metadata::module& owner, const metadata::parameter& parameter,
                               nb::object numpy_type)
    : declared(&parameter), dtype(std::move(numpy_type)),
      scalar(parameter.rank == 0 ? scalar_for(owner, parameter.type) : nullptr),
      alignment(alignment_of(owner, parameter.type)) {}

bool argument_list::take_number(std::size_t position, const parameter_form& wanted,
                                nb::handle given) {
    const std::optional<metadata::number> number = wanted.scalar ? number_in(given) : std::nullopt;
    const auto bits = number ? detail::convert_number(*number, *wanted.scalar) : std::nullopt;
    if (!bits) return false;
    storage_[position].number = *bits;
    all_[position] = {.writable = true, .object = &storage_[position].number};
    has_host_array |= !wanted.is_value();
    return true;
}

bool argument_list::take(std::size_t position, const parameter_form& wanted, nb::handle given) {
    argument& taken = all_[position];
    if (is_numpy_array(given)) {
        if (!is_same_type(dtype_of(given), wanted.dtype)) return false;
        const host_array array(given);
        if (wanted.is_value()) {
            taken = {.object = array.data};
            return std::ranges::count(array.extents, 1) == array.extents.rank();
        }
        taken = {.kind = argument_kind::host_array, .writable = true, .data = array.data};
        if ((wanted.is_result() && !array.is_writable) ||
            std::bit_cast<std::uintptr_t>(array.data) % wanted.alignment != 0 ||
            !set_layout(taken, wanted, array))
            return false;
        has_host_array |= !wanted.declared->untouched;
        host_bytes += detail::byte_size(array.extents, array.item_size);
        return true;
    }
    if (take_number(position, wanted, given)) return true;
    if (!nb::isinstance<device_array>(given)) return false;
    const auto& array = nb::cast<const device_array&>(given);
    has_device_array = true;
    storage_[position].memory = array.onwards();
    taken = {.kind = argument_kind::device_array,
             .writable = true,
             .memory = &storage_[position].memory};
    return is_same_type(array.dtype, wanted.dtype) && array.offset % wanted.alignment == 0 &&
           (!wanted.is_value() || !wanted.declared->buffer_macro.empty()) &&
           set_layout(taken, wanted, array);
}

void argument_list::take_local(std::size_t position, const shape& extents) {
    all_[position] = {.kind = argument_kind::local, .extents = extents};
}

nb::object argument_list::number_at(std::size_t position, const parameter_form& wanted) const {
    if (all_[position].object != &storage_[position].number) return {};
    const metadata::number number = load_scalar(*wanted.scalar, all_[position].object);
    if (number.is_real) return nb::float_(number.real);
    if (wanted.scalar->kind == metadata::scalar_kind::boolean) return nb::bool_(number.is_true());
    if (number.integer < 0) return nb::int_(static_cast<std::int64_t>(number.integer));
    return nb::int_(static_cast<std::uint64_t>(number.integer));
}

} // namespace cleat::python
