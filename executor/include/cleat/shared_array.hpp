// Arrays in POSIX shared memory, so that other processes can feed kernels and read their results.
#pragma once

#include <cleat/executor.hpp>

namespace cleat {

namespace detail {

struct shared_object {
    /// Unmaps the object when the last copy goes. Null for an empty object.
    std::shared_ptr<void> data;
    std::size_t size = 0;
};

/// Maps the whole of an object that exists. Throws cleat::error.
CLEAT_EXPORT shared_object map_shared_object(const std::string& name, bool writable);

/// Checks that the object holds `extents`, or whole elements if that is empty, and returns them.
CLEAT_EXPORT shape shape_in(const shared_object& object, const std::string& name,
                            const shape& extents, std::size_t element_size);

/// A device's lasting view of the object; empty where the device cannot work in place.
CLEAT_EXPORT device_memory bind_in_place(const executor& owner, const shared_object& object,
                                         bool writable);

} // namespace detail

/// A view of a shared-memory object that exists already, opened read-only if T is const. As an
/// argument it is a host array: the call waits, and other processes then see its results.
template <class T, int Rank = 1>
class shared_array : public view<T, Rank> {
public:
    /// The whole object.
    shared_array(const executor& owner, const std::string& name)
        requires(Rank == 1)
    {
        open(owner, name, {});
    }

    /// The start of the object, which must be large enough.
    shared_array(const executor& owner, const std::string& name,
                 const detail::ranked_shape<Rank>& extents) {
        open(owner, name, extents);
    }

private:
    void open(const executor& owner, const std::string& name, const shape& extents) {
        object_ = detail::map_shared_object(name, !std::is_const_v<T>);
        static_cast<view<T, Rank>&>(*this) =
            detail::make_view<T, Rank>(static_cast<T*>(object_.data.get()),
                                       detail::shape_in(object_, name, extents, sizeof(T)));
        binding_ = detail::bind_in_place(owner, object_, !std::is_const_v<T>);
    }

    friend detail::argument describe_argument(const shared_array& self) {
        detail::argument result = detail::describe_view(self);
        result.memory = &self.binding_;
        return result;
    }

    detail::shared_object object_;
    detail::device_memory binding_;
};

} // namespace cleat
