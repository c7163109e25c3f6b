// Arrays as kernels and hosts see them: a pointer and extents, owning nothing.
#pragma once

#include <cleat/detail/builtin.hpp>
#include <cleat/detail/sequence.hpp>
#include <cleat/index.hpp>

namespace cleat {

template <class T, int Rank>
class strided_view;

namespace detail {

/// T is U, or U with const added.
template <class U, class T>
concept viewable_as = std::is_same_v<U, T> || std::is_same_v<const U, T>;

template <class Container, class T>
concept container_of = !requires { Container::rank; } && requires(Container& container) {
    container.size();
    requires viewable_as<std::remove_pointer_t<decltype(container.data())>, T>;
};

/// Visits the elements of a strided view in row-major order.
template <class T, int Rank>
class strided_iterator {
public:
    using value_type = std::remove_cv_t<T>;
    using difference_type = std::ptrdiff_t;

    constexpr strided_iterator() = default;
    constexpr strided_iterator(strided_view<T, Rank> array, std::int64_t visited)
        : array_(array), visited_(visited) {}

    constexpr T& operator*() const {
        index<Rank> at{};
        at[0] = visited_;
        for (int axis = Rank - 1; axis > 0; --axis) {
            at[axis] = at[0] % array_.extent(axis);
            at[0] /= array_.extent(axis);
        }
        return array_[at];
    }
    constexpr T* operator->() const { return &**this; }

    constexpr strided_iterator& operator++() {
        ++visited_;
        return *this;
    }
    constexpr strided_iterator operator++(int) { return {array_, visited_++}; }

    constexpr bool operator==(const strided_iterator& other) const {
        return visited_ == other.visited_;
    }

private:
    strided_view<T, Rank> array_;
    std::int64_t visited_ = 0;
};

} // namespace detail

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

    /// Of a std::vector, a std::array or the like.
    template <detail::container_of<T> Container>
        requires(Rank == 1)
    constexpr view(Container& container) : view(container.data(), container.size()) {}

    template <class U>
        requires(std::is_same_v<const U, T> && !std::is_same_v<U, T>)
    constexpr view(const view<U, Rank>& other) : view(detail::sequence_to<Rank>{}, other) {}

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

    /// The block of this shape whose first element is at `origin`.
    constexpr strided_view<T, Rank> sub(detail::any_index<Rank> origin,
                                        detail::any_index<Rank> shape) const {
        return strided_view<T, Rank>(*this).sub(origin, shape);
    }

private:
    template <class, int>
    friend class strided_view;

    template <int... Axis, class U>
    constexpr view(detail::sequence<Axis...>, const view<U, Rank>& other)
        : data_(other.data()), extents_{other.extent(Axis)...} {}

    // Recursion over the axes, not loops, so that the generated code is one expression.
    template <int Axis>
    constexpr std::int64_t size_from() const {
        if constexpr (Axis == Rank)
            return 1;
        else if constexpr (Axis == Rank - 1)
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

    // The translator and host mode fill these members by name and by position.
    T* data_ = nullptr;
    std::int64_t extents_[Rank] = {};
};

/// An array whose neighbours along each axis lie a fixed number of elements apart: a pitched
/// image, a column, a block of a larger array.
template <class T, int Rank = 1>
class strided_view {
    static_assert(Rank >= 1 && Rank <= 8, "a view has 1 to 8 axes");
    using axes = detail::sequence_to<Rank>;

public:
    using element_type = T;
    static constexpr int rank = Rank;

    constexpr strided_view() = default;

    /// Strides count elements: strided_view<float, 2>(pixels, {height, width}, {pitch, 1}).
    constexpr strided_view(T* data, detail::any_index<Rank> shape, detail::any_index<Rank> strides)
        : strided_view(axes{}, data, shape.axes, strides.axes) {}

    template <detail::viewable_as<T> U>
    constexpr strided_view(const view<U, Rank>& whole) : strided_view(axes{}, whole) {}

    template <class U>
        requires(std::is_same_v<const U, T> && !std::is_same_v<U, T>)
    constexpr strided_view(const strided_view<U, Rank>& other)
        : strided_view(axes{}, other.data_, other.extents_, other.strides_) {}

    /// The element at index zero on every axis.
    constexpr T* data() const { return data_; }
    constexpr std::int64_t extent(int axis) const { return extents_[axis]; }
    constexpr std::int64_t stride(int axis) const { return strides_[axis]; }
    constexpr std::int64_t size() const { return product(axes{}); }
    constexpr detail::strided_iterator<T, Rank> begin() const { return {*this, 0}; }
    constexpr detail::strided_iterator<T, Rank> end() const { return {*this, size()}; }

    template <class... Indices>
        requires(sizeof...(Indices) == Rank)
    constexpr T& operator()(Indices... indices) const {
        return (*this)[index<Rank>{static_cast<std::int64_t>(indices)...}];
    }

    constexpr T& operator[](index<Rank> at) const {
        check(axes{}, at);
        return data_[position(axes{}, at)];
    }

    constexpr T& operator[](std::int64_t at) const
        requires(Rank == 1)
    {
        return (*this)[index<1>{at}];
    }

    /// The block of this shape whose first element is at `origin`.
    constexpr strided_view sub(detail::any_index<Rank> origin,
                               detail::any_index<Rank> shape) const {
        const strided_view block(axes{}, data_ + position(axes{}, origin), shape.axes, strides_);
        if (block.size() != 0) check_corners(axes{}, origin, shape);
        return block;
    }

private:
    template <class, int>
    friend class strided_view;

    using per_axis = std::int64_t[Rank];

    template <int... Axis>
    constexpr strided_view(detail::sequence<Axis...>, T* data, const per_axis& extents,
                           const per_axis& strides)
        : data_(data), extents_{extents[Axis]...}, strides_{strides[Axis]...} {}

    template <int... Axis, class U>
    constexpr strided_view(detail::sequence<Axis...>, const view<U, Rank>& whole)
        : data_(whole.data()), extents_{whole.extent(Axis)...},
          strides_{whole.template size_from<Axis + 1>()...} {}

    template <int... Axis>
    constexpr std::int64_t product(detail::sequence<Axis...>) const {
        return (... * extents_[Axis]);
    }

    template <int... Axis>
    constexpr std::int64_t position(detail::sequence<Axis...>, index<Rank> at) const {
        return (... + (at.axes[Axis] * strides_[Axis]));
    }

    template <int... Axis>
    constexpr void check(detail::sequence<Axis...>, index<Rank> at) const {
        (detail::builtin::check_index(data_, Axis, at.axes[Axis], extents_[Axis]), ...);
    }

    template <int... Axis>
    constexpr void check_corners(detail::sequence<Axis...>, index<Rank> origin,
                                 index<Rank> shape) const {
        check(axes{}, origin);
        check(axes{}, {(origin.axes[Axis] + shape.axes[Axis] - 1)...});
    }

    // The translator and host mode fill these members by name and by position.
    T* data_ = nullptr;
    std::int64_t extents_[Rank] = {};
    std::int64_t strides_[Rank] = {};
};

} // namespace cleat
