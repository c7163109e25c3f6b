// Arrays as kernels and hosts see them: a pointer and extents, owning nothing.
#pragma once

#include <cleat/detail/builtin.hpp>
#include <cleat/index.hpp>

namespace cleat {

/// A contiguous row-major array.
template <class T, int Rank = 1>
class view {
    static_assert(Rank >= 1 && Rank <= 8, "a view has 1 to 8 axes");

public:
    using element_type = T;
    static constexpr int rank = Rank;

    constexpr view() = default;

    template <class... Extents>
        requires(sizeof...(Extents) == Rank)
    constexpr view(T* data, Extents... extents)
        : data_(data), extents_{static_cast<std::int64_t>(extents)...} {}

    template <class U>
        requires(std::is_same_v<const U, T> && !std::is_same_v<U, T>)
    constexpr view(const view<U, Rank>& other) : data_(other.data()) {
        for (int axis = 0; axis < Rank; ++axis) extents_[axis] = other.extent(axis);
    }

    constexpr T* data() const { return data_; }
    constexpr std::int64_t extent(int axis) const { return extents_[axis]; }
    constexpr std::int64_t size() const { return size_from<0>(); }
    constexpr T* begin() const { return data_; }
    constexpr T* end() const { return data_ + size(); }

    template <class... Indices>
        requires(sizeof...(Indices) == Rank)
    constexpr T& operator()(Indices... indices) const {
        return (*this)[index<Rank>{static_cast<std::int64_t>(indices)...}];
    }

    constexpr T& operator[](index<Rank> at) const { return data_[position<Rank - 1>(at)]; }

    constexpr T& operator[](std::int64_t at) const
        requires(Rank == 1)
    {
        return (*this)[index<1>{at}];
    }

private:
    // Recursion over the axes, not loops, so that the generated code is one expression.
    template <int Axis>
    constexpr std::int64_t size_from() const {
        if constexpr (Axis == Rank - 1)
            return extents_[Axis];
        else
            return extents_[Axis] * size_from<Axis + 1>();
    }

    template <int Axis>
    constexpr std::int64_t position(index<Rank> at) const {
        detail::builtin::check_index(data_, Axis, at.axes[Axis], extents_[Axis]);
        if constexpr (Axis == 0)
            return at.axes[0];
        else
            return position<Axis - 1>(at) * extents_[Axis] + at.axes[Axis];
    }

    // The translator fills these members by name.
    T* data_ = nullptr;
    std::int64_t extents_[Rank] = {};
};

} // namespace cleat
