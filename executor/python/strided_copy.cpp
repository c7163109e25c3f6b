// The package's own kernels, which copy among slices of arrays on a device.
#include <cleat/kernel.hpp>

template <class T>
[[cleat::kernel]] void copy(cleat::index<3> at, cleat::strided_view<const T, 3> source,
                            [[cleat::out]] cleat::strided_view<T, 3> target) {
    target[at] = source[at];
}

#define CLEAT_COPY(T)                                                                              \
    template void copy<T>(cleat::index<3>, cleat::strided_view<const T, 3>,                        \
                          cleat::strided_view<T, 3>);
CLEAT_COPY(std::uint8_t)
CLEAT_COPY(std::uint16_t)
CLEAT_COPY(std::uint32_t)
CLEAT_COPY(std::uint64_t)
