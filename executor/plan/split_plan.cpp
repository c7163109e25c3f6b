#include "plan/split_plan.hpp"

#include <algorithm>
#include <numeric>

namespace cleat::detail {
namespace {

/// Enough for a device a hundred times slower than the rest to help more than it holds up.
constexpr std::int64_t pieces_per_device = 128;
constexpr std::size_t max_pipelined_bytes = std::size_t{32} << 20;

/// Cuts at multiples of this leave every point in the tile where a whole launch has it. That
/// matters since a driver's vector `exp` and its scalar one may differ in the last bit.
std::int64_t tile_rows_of(const metadata::kernel& kernel, const bound_call& call) {
    std::int64_t common = 1;
    for (const metadata::variant& each : kernel.variants) {
        if (each.device_class == metadata::device_kind::gpu) continue; // It has the portable bits.
        const std::vector<int>& axes = each.geometry.axes;
        const metadata::formula items(
            each.geometry.items[std::ranges::find(axes, 0) - axes.begin()], kernel);
        const std::int64_t tiles = items.evaluate_integer(part_of_call(call, {0, each.lanes}));
        const std::int64_t rows = each.lanes / std::clamp<std::int64_t>(tiles, 1, each.lanes);
        common = std::lcm(common, rows) <= INT32_MAX ? std::lcm(common, rows) : common;
    }
    return common;
}

} // namespace

split_plan::split_plan(const signature& callee, const bound_call& call,
                       const transfer_plan& transfers, memory_limits limits, std::size_t devices,
                       subscripts allowed, const std::string& motive)
    : callee_(callee), call_(call), transfers_(transfers),
      footprint_(callee, call, transfers.regions.size(), allowed), allowed_(allowed),
      limits_(limits), motive_(motive), rows_(call.geometry.range[0]),
      resident_(transfers_.regions.size()), shared_(transfers_.regions.size()) {
    const metadata::kernel& kernel = callee.kernel();
    if (!kernel.not_split.empty())
        refuse(kernel.not_split + " (" + metadata::to_string(kernel.not_split_at) + ")");
    if (kernel.style != metadata::kernel_style::indexed) refuse("only indexed kernels are split");
    if (!kernel.accesses) refuse("its module does not say what it touches; translate it again");

    const std::int64_t tile_rows = tile_rows_of(kernel, call);
    const std::int64_t wanted = pieces_per_device * static_cast<std::int64_t>(devices);
    piece_rows_ = (rows_ / wanted / tile_rows + 1) * tile_rows;
    // A tile at the border moves inwards, if its chunk has the room.
    if (rows_ / tile_rows >= 8 * static_cast<std::int64_t>(devices))
        piece_rows_ = std::max(piece_rows_, 2 * tile_rows);
    choose_residents(devices == 1);
    // Also where one piece is all, so that a trial with small arrays tells what large ones will do.
    if (rows_ > 1) check_cut(pieces() > 1 ? piece_rows_ * (pieces() / 2) : rows_ / 2);
    fit_pieces(tile_rows);
    // Any two chunks lie on the two sides of some cut.
    for (std::int64_t piece = 1; piece < pieces(); ++piece) check_cut(piece * piece_rows_);
}

void split_plan::refuse(const std::string& reason) const {
    callee_.refuse("it cannot be split " + motive_ + ": " + reason);
}

void split_plan::check_cut(std::int64_t row) const {
    const std::string reason = footprint_.conflict_between({0, row}, {row, rows_ - row}, shared_);
    if (!reason.empty()) refuse(reason);
}

/// Sending much of an array again with every chunk would cost more than keeping all of it.
void split_plan::choose_residents(bool is_alone) {
    const std::vector<region_use> all = uses_of(row_span{0, rows_});
    const std::vector<region_use> few = uses_of(row_span{rows_ / 2, 1});
    // The driver needs some memory for itself.
    std::size_t free = limits_.total - limits_.total / 16;
    // What all chunks update comes first, since without it there is no split.
    for (const bool is_updated : {true, false})
        for (std::size_t at = 0; at < all.size(); ++at) {
            const std::size_t size = all[at].touched.size();
            const bool is_wanted =
                is_updated ? footprint_.is_only_updated(at, is_alone)
                           : all[at].written.empty() && few[at].touched.size() >= size / 3;
            if (!is_wanted || resident_[at] || size > std::min(free, limits_.allocation)) continue;
            resident_[at] = all[at].touched;
            shared_[at] = is_updated;
            free -= size;
        }
    room_ = free / chunks_in_flight;
}

std::optional<row_span> split_plan::first_too_large() const {
    // From the last piece on, since the two at the ends tend to be the largest.
    for (std::int64_t seen = 0; seen < pieces(); ++seen) {
        const row_span rows = rows_of({seen == 0 ? pieces() - 1 : seen - 1, 1});
        if (!fits(uses_of(rows))) return rows;
    }
    return std::nullopt;
}

/// False if what makes `rows` too large lies within a tile or two, as a wrap does.
bool split_plan::fits_in_parts(row_span rows, std::int64_t tile_rows) const {
    while (rows.count >= 2 * tile_rows) {
        const row_span front{rows.first, rows.count / 2};
        rows = fits(uses_of(front)) ? row_span{rows.first + front.count, rows.count - front.count}
                                    : front;
        if (fits(uses_of(rows))) return true;
    }
    return false;
}

void split_plan::fit_pieces(std::int64_t tile_rows) {
    const std::size_t room = std::min(room_, limits_.allocation);
    while (const std::optional<row_span> rows = first_too_large()) {
        // Where most pieces are small already, one may be too large whatever its rows.
        if (piece_rows_ > 1 && (bytes_moved(uses_of(piece_run{pieces() / 2, 1})) > room / 16 ||
                                fits_in_parts(*rows, tile_rows))) {
            const std::int64_t half = std::min(piece_rows_, rows_ + 1) / 2;
            piece_rows_ = piece_rows_ > tile_rows
                              ? std::max(half / tile_rows, std::int64_t{1}) * tile_rows
                              : half;
            continue;
        }
        const std::vector<region_use> uses = uses_of(*rows);
        const auto largest = std::ranges::max_element(
            uses, {}, [](const region_use& use) { return use.touched.size(); });
        refuse("from row " + std::to_string(rows->first) + " on, a chunk of " +
               std::to_string(rows->count) + " may need " +
               std::to_string(largest->touched.size()) + " bytes of " +
               footprint_.widest_access(largest - uses.begin(), *rows) + ", and has room for " +
               std::to_string(room) + " in all");
    }
}

row_span split_plan::rows_of(piece_run run) const {
    const std::int64_t first = run.first * piece_rows_;
    return {first, run.first + run.count == pieces() ? rows_ - first : run.count * piece_rows_};
}

std::vector<region_use> split_plan::uses_of(piece_run run) const { return uses_of(rows_of(run)); }

std::vector<region_use> split_plan::uses_of(row_span rows) const {
    std::vector<region_use> uses = footprint_.of(rows);
    for (std::size_t at = 0; at < uses.size(); ++at) {
        window& touched = uses[at].touched;
        touched.begin -= touched.begin % transfers_.regions[at].alignment;
        touched = resident_[at].value_or(touched);
        if (shared_[at]) uses[at].written = {};
    }
    return uses;
}

std::size_t split_plan::bytes_moved(const std::vector<region_use>& uses) const {
    std::size_t bytes = 0;
    for (std::size_t at = 0; at < uses.size(); ++at)
        if (!resident_[at]) bytes += uses[at].touched.size();
    return bytes;
}

bool split_plan::fits(const std::vector<region_use>& uses) const {
    return bytes_moved(uses) <= room_ && std::ranges::all_of(uses, [&](const region_use& use) {
               return use.touched.size() <= limits_.allocation;
           });
}

bool split_plan::suits_pipeline(piece_run run) const {
    const std::vector<region_use> uses = uses_of(run);
    return fits(uses) && bytes_moved(uses) <= max_pipelined_bytes;
}

} // namespace cleat::detail
