#include "algorithms/session.hpp"

#include "algorithms/library.hpp"
#include "device/executor_state.hpp"

#include <algorithm>

namespace cleat::detail {
namespace {

/// The inner axis is taken in slabs, which bounds scratch memory, rounding errors and the time
/// that one work-item runs.
constexpr std::int64_t slab = 1024;

std::int64_t round_up(std::int64_t size, std::int64_t unit) { return pieces_in(size, unit) * unit; }

int depth_from(std::int64_t first, std::int64_t step, const erased_array& a) {
    return static_cast<int>(std::min(a.extents[1] - first, step));
}

void multiply_by_elements(const session& work, const erased_array& a, const erased_array& b,
                          const erased_array& c) {
    for (std::int64_t first = 0; first < a.extents[1]; first += slab)
        work.run("multiply_on_gpu", {c.extents}, c, a, b, first,
                 first + depth_from(first, slab, a));
}

void multiply_in_panels(const session& work, const erased_array& a, const erased_array& b,
                        const erased_array& c) {
    const int panel_width = panel_columns(static_cast<std::int64_t>(c.type->size));
    const std::int64_t rows = round_up(c.extents[0], panel_rows);
    const std::int64_t columns = round_up(c.extents[1], panel_width);
    const bool is_long = work.suits_long_loops();
    const std::int64_t step =
        std::min(a.extents[1], is_long ? slab : short_loop / (panel_rows * panel_width));
    const erased_array a_panels = work.scratch(*c.type, rows * step);
    const erased_array b_panels = work.scratch(*c.type, columns * step);

    const int block_rows = (is_long ? 16 : 1) * panel_rows;
    const int block_columns = (is_long ? 4 : 1) * panel_width;
    const launch panels{rows / panel_rows + columns / panel_width};
    const launch blocks{{pieces_in(columns, block_columns), pieces_in(rows, block_rows)}};
    for (std::int64_t first = 0; first < a.extents[1]; first += step) {
        const int depth = depth_from(first, step, a);
        work.run("pack_on_cpu", panels, a, b, first, depth, a_panels, b_panels);
        work.run("multiply_on_cpu", blocks, a_panels, b_panels, first, depth, block_rows,
                 block_columns, c);
    }
}

void multiply_in_lanes(const session& work, const erased_array& a, const erased_array& b,
                       const erased_array& c) {
    const int panel_width = wide_panel_columns(static_cast<std::int64_t>(c.type->size));
    const std::int64_t panels = pieces_in(c.extents[1], panel_width);
    const erased_array b_panels =
        work.scratch(*c.type, panels * panel_width * std::min(a.extents[1], slab));
    constexpr int block_rows = 16 * panel_rows;
    const launch blocks{{panels, pieces_in(c.extents[0], block_rows) * panel_lanes}};
    for (std::int64_t first = 0; first < a.extents[1]; first += slab) {
        const int depth = depth_from(first, slab, a);
        work.run("pack_for_lanes", {panels * panel_lanes}, b, first, depth, b_panels);
        work.run("multiply_in_lanes", blocks, a, b_panels, first, depth, block_rows, c);
    }
}

bool fills_lanes(const request& call, const session& work, const erased_array& c) {
    const device_traits& device = access::state(owner_of(c.memory))->device;
    return !call.own && work.suits_long_loops() && device.runs_cpu_variants &&
           device.native_width >= panel_lanes && c.extents[1] > panel_lanes &&
           (c.type->name == name_of<float>() || c.type->name == name_of<double>());
}

} // namespace

void run_matmul(const request& call, const erased_array& a, const erased_array& b,
                const erased_array& c) {
    if (a.extents[1] != b.extents[0] || c.extents != shape(a.extents[0], b.extents[1]))
        refuse(call, "expected the shapes MxK, KxN and MxN, given " + to_string(a.extents) + ", " +
                         to_string(b.extents) + " and " + to_string(c.extents));
    if (c.size() == 0 || a.size() == 0) return;

    session work(call, "matmul", c);
    const erased_array left = work.apart_from(a, c);
    const erased_array right = work.apart_from(b, c);
    work.in_a_form_that_fits([&] {
        if (work.in_gpu_form()) return multiply_by_elements(work, left, right, c);
        (fills_lanes(call, work, c) ? multiply_in_lanes : multiply_in_panels)(work, left, right, c);
    });
}

} // namespace cleat::detail
