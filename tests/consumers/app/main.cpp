#include "3d-blur.cleat.hpp"

#include <voxel.hpp>

#include <cstdio>

int main() {
    const cleat::executor ex;
    const _3d_blur_module m(ex);
    voxel from[1][1][2] = {{{{1, 0}, {2, 0}}}};
    voxel to[1][1][2] = {};
    m.blur(from, to);
    std::printf("%g %d\n", to[0][0][1].density, to[0][0][1].visits);
    from[0][0][0].density = -1;
    try {
        m.blur(from, to);
    } catch (const cleat::kernel_error& failure) {
        std::puts(failure.message().c_str());
    }
}
