// Nested, inline and anonymous namespaces, aliases, using-declarations and dependent lookup.
// Needs the global namespace.
#include <cstdint>

namespace geo::flat {
struct point {
    int x, y;
};
constexpr int scale = 3;
int size(point p) { return scale * p.x + p.y; }
} // namespace geo::flat
namespace geo_flat {
constexpr int scale = 5;
int size(int v) { return scale * v; }
} // namespace geo_flat
namespace codec {
namespace v1 {
int pack(int v) { return v ^ 0x55; }
} // namespace v1
inline namespace v2 {
int pack(int v) { return v * 9 + 1; }
} // namespace v2
} // namespace codec
namespace {
int size(int v) { return v - 11; }
} // namespace

std::int64_t probe(int x, const int* data) {
    namespace gf = geo::flat;
    using codec::pack;
    const gf::point p{data[x], x};
    return size(p) + 7 * geo_flat::size(data[x + 1]) + 13 * ::size(x) + pack(data[x + 2]) -
           codec::v1::pack(data[x + 3]);
}
