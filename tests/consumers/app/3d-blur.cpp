#include <cleat/kernel.hpp>
#include <voxel.hpp>

[[cleat::kernel]]
void blur(cleat::index<3> at, cleat::view<const voxel, 3> from,
          [[cleat::out]] cleat::view<voxel, 3> to) {
    const auto [z, y, x] = at;
    assert(from[at].density >= 0 && "é */ \\ ?\?/");
    const float sum = from[at].density + from(z, y, cleat::max(x - 1, 0)).density;
    to[at] = {sum * SCALE, visit_count * static_cast<int>(sizeof NOTE)};
}
