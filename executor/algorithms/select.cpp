// Counting and selecting: count_if, copy_if and histogram.
#include "algorithms/library.hpp"
#include "algorithms/session.hpp"

#include <numeric>

namespace cleat::detail {
namespace {

erased_array part_of(const erased_array& array, std::int64_t first, std::int64_t count) {
    return {array.memory.part(first * array.type->size, count * array.type->size), array.type,
            count};
}

struct selection {
    division parts;
    /// Room for `places` on the device.
    erased_array table;
    /// Where each piece's elements go, and then their number.
    std::vector<std::int64_t> places;
};

selection count_pieces(const session& work, const erased_array& tested, erased_function predicate,
                       std::int64_t units_copied = 0) {
    const division parts =
        work.in_gpu_form() || work.suits_long_loops()
            ? work.divide_into_few(tested.size(), tested.type->size)
            : work.divide(tested.size(), pieces_in(short_loop / 4, units_copied + 1));
    selection counted{parts, work.scratch(type_of<std::int64_t>, parts.pieces + 1),
                      std::vector<std::int64_t>(parts.pieces + 1)};
    work.run_form("count_", parts, tested, counted.table, predicate.state, predicate.which);
    counted.table.memory.part(0, parts.pieces * sizeof(std::int64_t)).read(&counted.places[1]);
    std::partial_sum(counted.places.begin(), counted.places.end(), counted.places.begin());
    return counted;
}

constexpr std::uint64_t zero = 0;

erased_array empty_rows(const session& work, std::int64_t count, std::int64_t bins) {
    erased_array rows = work.scratch(type_of<std::uint32_t>, {count, bins});
    rows.memory.fill(&zero, sizeof(std::uint32_t));
    return rows;
}

erased_array count_into_rows(const session& work, const erased_array& x, std::int64_t bins,
                             erased_object bin_of) {
    // Clearing and adding up counters must cost little beside filling them.
    constexpr std::int64_t least_piece = 8 * local_bins;
    if (work.in_gpu_form()) {
        constexpr std::int64_t elements_per_row = std::int64_t{1} << 31;
        erased_array rows = empty_rows(work, pieces_in(x.size(), elements_per_row), bins);
        const std::int64_t tile = tile_length(static_cast<std::int64_t>(x.type->size));
        work.run_form("", work.divide(x.size(), least_piece / tile * tile), x, rows, bin_of);
        return rows;
    }
    const division parts = work.divide_among_cores(x.size(), std::max(2 * bins, least_piece));
    erased_array rows = empty_rows(work, parts.pieces, bins);
    const std::int64_t length = work.suits_long_loops() ? parts.length : short_loop;
    for (std::int64_t first = 0; first < x.size(); first += length * parts.pieces) {
        const erased_array slab =
            part_of(x, first, std::min(length * parts.pieces, x.size() - first));
        work.run_form("", work.divide(slab.size(), length), slab, rows, bin_of);
    }
    return rows;
}

} // namespace

std::int64_t run_count_if(const request& call, const erased_array& tested,
                          erased_function predicate) {
    if (tested.size() == 0) return 0;
    session work(call, "copy_if", tested);
    return work.in_a_form_that_fits(
        [&] { return count_pieces(work, tested, predicate).places.back(); });
}

std::int64_t run_copy_if(const request& call, const erased_array& x, const erased_array& tested,
                         const erased_array& y, erased_function predicate) {
    check_alike(call, x, tested);
    if (x.size() == 0) return 0;
    session work(call, "copy_if", x);
    const element_layout layout = layout_for(x, y);
    return work.in_a_form_that_fits([&] {
        const selection counted = count_pieces(work, tested, predicate, layout.units);
        const std::int64_t kept = counted.places.back();
        if (kept > y.size())
            refuse(call, std::to_string(kept) + " elements pass, but the output has room for " +
                             std::to_string(y.size()));
        if (kept == 0) return kept;

        counted.table.memory.write(counted.places.data());
        const erased_array front = part_of(y, 0, kept);
        const bool in_place =
            overlap(x.memory, front.memory) || overlap(tested.memory, front.memory);
        const erased_array to = in_place ? work.scratch(*y.type, kept) : front;
        work.run_form("copy_", counted.parts, tested, counted.table, as_bytes(x), as_bytes(to),
                      layout, predicate.state, predicate.which);
        if (in_place) front.memory.copy_from(to.memory);
        return kept;
    });
}

void run_histogram(const request& call, const erased_array& x, const erased_array& counts,
                   erased_object bin_of) {
    const std::int64_t bins = counts.size();
    if (x.size() == 0 || bins == 0) return counts.memory.fill(&zero, counts.type->size);
    session work(call, "histogram", x);
    const erased_array rows =
        work.in_a_form_that_fits([&] { return count_into_rows(work, x, bins, bin_of); });
    session({call.name}, "merge", x).run("add_rows", {bins}, rows, counts);
}

} // namespace cleat::detail
