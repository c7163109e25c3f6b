// The grouped style: a work-item's place in its group.
#pragma once

#include <cleat/detail/builtin.hpp>
#include <cleat/index.hpp>

namespace cleat {

/// In place of a group size: the launch sets it.
inline constexpr int dynamic = 0;

/// The first parameter of a grouped kernel, with one group size for each axis, in array order.
template <int... Sizes>
class grouped {
public:
    static constexpr int rank = sizeof...(Sizes);
    static_assert(rank >= 1 && rank <= 3, "a group has 1 to 3 axes");
    static_assert(((Sizes >= 0) && ...), "a group size is positive, or cleat::dynamic");

    /// The point of the range. It can lie past the end, since groups are whole.
    index<rank> global;
    /// The place within the group.
    index<rank> local;
    /// Which group.
    index<rank> group;

    constexpr std::int64_t group_size(int axis) const { return sizes_[axis]; }
    constexpr std::int64_t group_count(int axis) const { return counts_[axis]; }

    /// The number of work-items in a group.
    constexpr std::int64_t group_size() const {
        if constexpr (rank == 1)
            return sizes_[0];
        else if constexpr (rank == 2)
            return sizes_[0] * sizes_[1];
        else
            return sizes_[0] * sizes_[1] * sizes_[2];
    }

    /// `local` as one number below group_size(), in row-major order.
    constexpr std::int64_t flat_local() const {
        if constexpr (rank == 1)
            return local[0];
        else if constexpr (rank == 2)
            return local[0] * sizes_[1] + local[1];
        else
            return (local[0] * sizes_[1] + local[1]) * sizes_[2] + local[2];
    }

    /// Waits for the whole group, and makes its writes to local and global memory visible to it.
    void barrier() const { detail::builtin::barrier(); }

    /// How host mode makes one. On a device the translator fills the members by name.
    constexpr explicit grouped(const detail::work_item& item) : global{}, local{}, group{} {
        for (int axis = 0; axis < rank; ++axis) {
            global[axis] = item.global[axis];
            local[axis] = item.local[axis];
            group[axis] = item.group[axis];
            sizes_[axis] = item.group_size[axis];
            counts_[axis] = item.group_count[axis];
        }
    }

private:
    std::int64_t sizes_[rank] = {};
    std::int64_t counts_[rank] = {};
};

} // namespace cleat
