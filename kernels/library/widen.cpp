// The first step of a scan whose results are wider than its elements.
#include <cleat/detail/algorithms/piece.hpp>

namespace cleat {

/// y[i] = x[i]. The type of x is a specialised value, so one instance serves all narrower types.
template <class Wide>
struct widen_kernels {
    [[cleat::kernel]]
    static void on_cpu(detail::cpu_group at, int length, view<const std::uint8_t> x, view<Wide> y,
                       [[cleat::specialize]] detail::key_kind kind,
                       [[cleat::specialize]] int size) {
        const auto [first, count] = detail::piece_of(at, y.size(), length);
        for (std::int64_t k = first; k < first + count; ++k)
            y.data()[k] = load(x.data(), k, kind, size);
    }

    [[cleat::kernel]]
    static void on_gpu(detail::gpu_group at, int length, view<const std::uint8_t> x, view<Wide> y,
                       [[cleat::specialize]] detail::key_kind kind,
                       [[cleat::specialize]] int size) {
        const auto [first, count] = detail::piece_of(at, y.size(), length);
        for (int k = detail::item_of(at); k < count; k += detail::gpu_group_size)
            y.data()[first + k] = load(x.data(), first + k, kind, size);
    }

private:
    template <class T>
    static Wide load_as(const std::uint8_t* x, std::int64_t k) {
        return static_cast<Wide>(reinterpret_cast<const T*>(x)[k]);
    }

    template <class Signed>
    static Wide load_integer(const std::uint8_t* x, std::int64_t k, detail::key_kind kind) {
        if (kind == detail::key_kind::signed_integer) return load_as<Signed>(x, k);
        return load_as<std::make_unsigned_t<Signed>>(x, k);
    }

    static Wide load(const std::uint8_t* x, std::int64_t k, detail::key_kind kind, int size) {
        if constexpr (std::is_same_v<Wide, double>)
            if (kind == detail::key_kind::floating) return load_as<float>(x, k);
        if (size == 1) return load_integer<std::int8_t>(x, k, kind);
        if (size == 2) return load_integer<std::int16_t>(x, k, kind);
        if (size == 4) return load_integer<std::int32_t>(x, k, kind);
        return load_integer<std::int64_t>(x, k, kind);
    }
};

// A signed integer gets the bits of the unsigned one.
template struct widen_kernels<std::uint16_t>;
template struct widen_kernels<std::uint32_t>;
template struct widen_kernels<std::uint64_t>;
template struct widen_kernels<float>;
template struct widen_kernels<double>;

} // namespace cleat
