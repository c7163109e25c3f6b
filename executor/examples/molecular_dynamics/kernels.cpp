// One step of Lennard-Jones dynamics in a periodic cube, with cell lists, in reduced units.
#include <cleat/kernel.hpp>

constexpr float cutoff = 2.5F;
constexpr float time_step = 0.004F;

struct vec3 {
    float x, y, z;
};

inline vec3 operator+(vec3 a, vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline vec3 operator-(vec3 a, vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline vec3 operator*(float s, vec3 a) { return {s * a.x, s * a.y, s * a.z}; }
inline float dot(vec3 a, vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

struct particles {
    cleat::view<vec3> position, velocity, force;
};

/// The cube, cut into cells that are at least the cutoff wide. Each has a row of slots.
struct cell_list {
    float side;
    int cells_per_side;
    cleat::view<int> counts;
    cleat::view<int, 2> members;
    cleat::view<vec3, 2> positions;

    int cell_at(int x, int y, int z) const { return (z * cells_per_side + y) * cells_per_side + x; }
};

/// The first half of a step. The cells' counts must be 0.
[[cleat::kernel]]
inline void drift(cleat::index<1> i, const particles& p, const cell_list& cells) {
    p.velocity[i] = p.velocity[i] + time_step / 2 * p.force[i];
    const auto wrap = [&](float x) {
        return x < 0 ? x + cells.side : x >= cells.side ? x - cells.side : x;
    };
    const vec3 moved = p.position[i] + time_step * p.velocity[i];
    const vec3 at = p.position[i] = {wrap(moved.x), wrap(moved.y), wrap(moved.z)};

    const auto along = [&](float x) {
        return cleat::min(int(x / cells.side * float(cells.cells_per_side)),
                          cells.cells_per_side - 1);
    };
    const int cell = cells.cell_at(along(at.x), along(at.y), along(at.z));
    const int slot = cleat::atomic_add(cells.counts[cell], 1);
    assert(slot < cells.members.extent(1));
    cells.members(cell, slot) = int(i);
    cells.positions(cell, slot) = at;
}

/// For each slot of each cell. The slots of a cell have the same neighbours.
[[cleat::kernel]]
inline void interact(cleat::index<2> at, const cell_list& cells, cleat::view<vec3> force,
                     float& potential) {
    if (at[1] >= cells.counts[at[0]]) return;
    const int n = cells.cells_per_side;
    const int cell = int(at[0]);
    const vec3 own = cells.positions[at];
    vec3 sum{};
    float energy = 0;
    for (int neighbour = 0; neighbour < 27; ++neighbour) {
        const int x = cell % n + neighbour % 3 - 1;
        const int y = cell / n % n + neighbour / 3 % 3 - 1;
        const int z = cell / n / n + neighbour / 9 - 1;
        const auto turns = [n](int k) { return k < 0 ? -1 : k >= n ? 1 : 0; };
        const int other = cells.cell_at(x - n * turns(x), y - n * turns(y), z - n * turns(z));
        const vec3 shift = cells.side * vec3{float(turns(x)), float(turns(y)), float(turns(z))};
        for (int k = 0; k < cells.counts[other]; ++k) {
            const vec3 apart = own - (cells.positions(other, k) + shift);
            const float squared = dot(apart, apart);
            if (squared >= cutoff * cutoff || squared == 0) continue;
            const float inverse = 1 / squared;
            const float sixth = inverse * inverse * inverse;
            sum = sum + 24 * inverse * sixth * (2 * sixth - 1) * apart;
            energy += 2 * sixth * (sixth - 1);
        }
    }
    force[cells.members[at]] = sum;
    potential += energy;
}

/// The second half.
[[cleat::kernel]]
inline void kick(cleat::index<1> i, const particles& p, float& kinetic) {
    p.velocity[i] = p.velocity[i] + time_step / 2 * p.force[i];
    kinetic += dot(p.velocity[i], p.velocity[i]) / 2;
}
