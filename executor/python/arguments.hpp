// From Python's objects to the executor's arguments. Only what needs no copy is taken here, and
// cleat/_arguments.py brings the rest into that form or says why it cannot.
#pragma once

#include "metadata/types.hpp"
#include "python/bindings.hpp"

namespace cleat::python {

struct parameter_form {
    parameter_form(const metadata::module& owner, const metadata::parameter& parameter,
                   nb::object numpy_type);

    const metadata::parameter* declared;
    nb::object dtype;
    /// Null unless a number can stand for it.
    const metadata::scalar_type* scalar;
    std::int64_t alignment;

    bool is_value() const { return declared->kind == metadata::parameter_kind::value; }
    bool is_result() const {
        return declared->kind == metadata::parameter_kind::array &&
               declared->mode != metadata::access_mode::in;
    }
};

/// The arguments of one call. They point into this, which a move keeps valid, and into the objects
/// that they were taken from.
class argument_list {
public:
    explicit argument_list(std::size_t count) : all_(count), storage_(count) {}

    /// False if the object needs converting first.
    bool take(std::size_t position, const parameter_form& wanted, nb::handle given);
    void take_local(std::size_t position, const shape& extents);

    std::span<const detail::argument> all() const { return all_; }
    /// What has become of a number that was taken, or a null object for an array.
    nb::object number_at(std::size_t position, const parameter_form& wanted) const;

    bool has_device_array = false;
    /// Whether the call waits, as it does with any array in host memory.
    bool has_host_array = false;
    std::size_t host_bytes = 0;

private:
    struct storage {
        std::uint64_t number = 0;
        detail::device_memory memory;
    };

    bool take_number(std::size_t position, const parameter_form& wanted, nb::handle given);

    std::vector<detail::argument> all_;
    std::vector<storage> storage_;
};

} // namespace cleat::python
