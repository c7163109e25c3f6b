// Arrays that stay on the device between launches.
#pragma once

#include <cleat/detail/argument.hpp>
#include <cleat/detail/device_memory.hpp>
#include <cleat/view.hpp>

namespace cleat {

template <class T, int Rank = 1>
class buffer;

namespace detail {

/// A shape whose rank is checked at compile time.
template <int Rank>
struct ranked_shape : shape {
    template <class... Sizes>
        requires(sizeof...(Sizes) == Rank && (std::is_integral_v<Sizes> && ...))
    constexpr ranked_shape(Sizes... sizes) : shape(sizes...) {}

    ranked_shape(const shape& sizes) : shape(sizes) {
        if (sizes.rank() != Rank)
            throw argument_error("expected a shape of rank " + std::to_string(Rank) + ", given " +
                                 to_string(sizes));
    }
};

template <class Range>
using range_element = std::remove_all_extents_t<
    std::remove_reference_t<decltype(*std::data(std::declval<Range&>()))>>;

template <class Range, class T>
concept array_of =
    contiguous_range<Range> && !self_describing<Range> &&
    !requires(Range& range) { range.stride(0); } &&
    (std::is_same_v<std::remove_const_t<range_element<Range>>, T> ||
     std::is_same_v<std::remove_cvref_t<decltype(*std::data(std::declval<Range&>()))>, T>);

template <class Range>
std::size_t bytes_in(const Range& range) {
    return static_cast<std::size_t>(std::size(range)) * sizeof(*std::data(range));
}

CLEAT_EXPORT void check_same_size(const char* operation, std::size_t buffer_bytes,
                                  std::size_t other_bytes, std::size_t element_size);
CLEAT_EXPORT void check_rows(std::int64_t first, std::int64_t count, std::int64_t extent);

template <class T, int Rank>
view<T, Rank> make_view(T* data, const shape& extents) {
    return [&]<int... Axis>(std::integer_sequence<int, Axis...>) {
        return view<T, Rank>(data, extents[Axis]...);
    }(std::make_integer_sequence<int, Rank>());
}

/// Throws argument_error unless the elements lie side by side, in row-major order.
CLEAT_EXPORT void check_contiguous(const argument& array);

/// The same memory as a view that came from buffer::view().
template <class View>
    requires is_view<View>
buffer<std::remove_const_t<typename View::element_type>, View::rank> as_buffer(const View& array) {
    const argument described = describe_view(array);
    check_contiguous(described);
    return {device_memory::at(array.data(), byte_size(described.extents, sizeof(*array.data()))),
            described.extents};
}

} // namespace detail

/// A buffer's elements in host memory, for as long as this object lives. Until then the buffer
/// cannot be launched on, read or written.
template <class T, int Rank = 1>
class mapping : public view<T, Rank> {
public:
    mapping(std::shared_ptr<void> memory, const shape& extents)
        : view<T, Rank>(detail::make_view<T, Rank>(static_cast<T*>(memory.get()), extents)),
          memory_(std::move(memory)) {}

private:
    std::shared_ptr<void> memory_;
};

/// A row-major array in device memory. It may be destroyed while queued launches still use it.
template <class T, int Rank>
class buffer {
    static_assert(std::is_trivially_copyable_v<T> && !std::is_const_v<T>,
                  "a buffer's elements must be trivially copyable and not const");
    static_assert(Rank >= 1 && Rank <= shape::max_rank, "a buffer has 1 to 8 axes");

public:
    using element_type = T;
    using extents_type = detail::ranked_shape<Rank>;
    static constexpr int rank = Rank;

    /// Empty, as is a buffer that was moved from.
    buffer() = default;

    /// Zeros.
    buffer(const executor& owner, const extents_type& extents)
        : memory_(owner, detail::byte_size(extents, sizeof(T))), extents_(extents) {}

    /// A copy of a host array, in that array's shape.
    template <detail::array_of<T> Range>
    buffer(const executor& owner, const Range& contents)
        : buffer(owner, shape_of(contents), contents) {}

    template <detail::array_of<T> Range>
    buffer(const executor& owner, const extents_type& extents, const Range& contents)
        : extents_(extents) {
        const std::size_t size = detail::byte_size(extents, sizeof(T));
        detail::check_same_size("buffer", size, detail::bytes_in(contents), sizeof(T));
        memory_ = detail::device_memory(owner, size, std::data(contents));
    }

    buffer(buffer&& other) noexcept { *this = std::move(other); }
    buffer& operator=(buffer&& other) noexcept {
        memory_ = std::exchange(other.memory_, {});
        extents_ = std::exchange(other.extents_, empty_shape());
        return *this;
    }

    const shape& extents() const { return extents_; }
    std::int64_t extent(int axis) const { return extents_[axis]; }
    std::int64_t size() const { return static_cast<std::int64_t>(memory_.size() / sizeof(T)); }

    /// Waits for queued launches, then copies into a range of as many elements.
    template <detail::array_of<T> Range>
    void read(Range&& destination) const {
        detail::check_same_size("read", memory_.size(), detail::bytes_in(destination), sizeof(T));
        memory_.read(std::data(destination));
    }

    std::vector<T> read() const
        requires(!std::is_same_v<T, bool>)
    {
        std::vector<T> result(static_cast<std::size_t>(size()));
        read(result);
        return result;
    }

    /// Waits for queued launches, then copies from a range of as many elements.
    template <detail::array_of<T> Range>
    void write(const Range& source) {
        detail::check_same_size("write", memory_.size(), detail::bytes_in(source), sizeof(T));
        memory_.write(std::data(source));
    }

    /// Queued.
    void fill(const T& value) { memory_.fill(&value, sizeof(T)); }

    /// Queued. The source has as many elements, and may overlap this buffer.
    template <int OtherRank>
    void copy_from(const buffer<T, OtherRank>& source) {
        detail::check_same_size("copy_from", memory_.size(), source.memory_.size(), sizeof(T));
        memory_.copy_from(source.memory_);
    }

    template <class View>
        requires detail::is_view<View>
    void copy_from(const View& source) {
        copy_from(detail::as_buffer(source));
    }

    /// Gives the same elements another shape.
    void reshape(const extents_type& extents) { *this = reshaped<Rank>(extents); }

    /// The same memory, seen with another rank.
    template <int NewRank>
    buffer<T, NewRank> reshaped(const detail::ranked_shape<NewRank>& extents) {
        detail::check_same_size("reshape", memory_.size(), detail::byte_size(extents, sizeof(T)),
                                sizeof(T));
        return {memory_, extents};
    }

    /// The same memory, limited to `count` positions of the first axis.
    buffer sub(std::int64_t first, std::int64_t count) {
        detail::check_rows(first, count, extents_[0]);
        shape part = extents_;
        part[0] = first;
        const std::size_t offset = detail::byte_size(part, sizeof(T));
        part[0] = count;
        return {memory_.part(offset, detail::byte_size(part, sizeof(T))), part};
    }

    /// Stands for the device's memory, for as long as some buffer holds that. A kernel takes it as
    /// it would take the buffer, and the host cannot reach its elements.
    cleat::view<T, Rank> view() {
        return detail::make_view<T, Rank>(static_cast<T*>(memory_.address()), extents_);
    }
    cleat::view<const T, Rank> view() const {
        return detail::make_view<const T, Rank>(static_cast<T*>(memory_.address()), extents_);
    }

    /// Waits for queued launches.
    mapping<T, Rank> map() { return {memory_.map(true), extents_}; }
    mapping<const T, Rank> map() const { return {memory_.map(false), extents_}; }

    /// For cleat's own headers.
    buffer(detail::device_memory memory, const shape& extents)
        : memory_(std::move(memory)), extents_(extents) {}

private:
    template <class, int>
    friend class buffer;

    static shape empty_shape() {
        shape zeros;
        while (zeros.rank() < Rank) zeros.push_back(0);
        return zeros;
    }

    template <class Range>
    static shape shape_of(const Range& contents) {
        if constexpr (Rank == 1)
            return detail::bytes_in(contents) / sizeof(T);
        else
            return detail::describe(contents).extents;
    }

    detail::argument as_argument(bool writable) const {
        return {.kind = detail::argument_kind::device_array,
                .writable = writable,
                .element = &detail::type_of<T>,
                .memory = &memory_,
                .extents = extents_};
    }

    friend detail::argument describe_argument(buffer& self) { return self.as_argument(true); }
    friend detail::argument describe_argument(const buffer& self) {
        return self.as_argument(false);
    }

    detail::device_memory memory_;
    shape extents_ = empty_shape();
};

template <detail::contiguous_range Range>
buffer(const executor&, const Range&)
    -> buffer<std::remove_const_t<detail::range_element<const Range>>>;

} // namespace cleat
