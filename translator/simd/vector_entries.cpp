#include "simd/vector_entries.hpp"

#include "analysis/features.hpp"
#include "metadata/types.hpp"
#include "simd/cost.hpp"
#include "simd/widen.hpp"
#include "tile/tile_entry.hpp"
#include "tile/tiled_item.hpp"

namespace cleat::simd {
namespace {

using namespace ir;
using namespace tiling;
using passes::operation;
using role = launch_input::role;

/// The item's parameters that the distance between two lanes' elements depends on.
struct stride_inputs {
    std::vector<std::size_t> channel_counts;
    std::vector<std::size_t> last_strides;
    /// Those that it would depend on, were the last axis too short for a tile.
    std::vector<std::size_t> indexed_channels;
};

// A lower gain means gathers, which keep the processor busy as it is.
bool pays_to_jam(const tile_plan& plan) {
    return estimate_gain(plan).gain >= 4 && plan.row_buffers.empty();
}

class kernel_vectorizer {
public:
    kernel_vectorizer(program& program, std::size_t number, const function& flat,
                      const pass_runner& run)
        : program_(program), number_(number), run_(run), tiled_(program, number, flat, run) {}

    std::vector<entry> run() {
        constexpr int heaviest = 12'000;
        constexpr int heaviest_repeated = 1500;
        const int weight = weight_of(tiled_.item.body);
        if (weight > heaviest)
            throw obstacle{kernel_.where,
                           "it is so large that the vector form would take long to build"};
        const int lanes = analysis::features_of(tiled_.item).empty() ? 16 : 8;
        if (rank_ > 1 && tiled_.can_redo) consider({lanes}, true);
        const stride_inputs factors = consider({lanes});
        // Pixels and points mostly have a few components, and knowing how many turns gathers into
        // shuffles.
        std::vector<entry> general_entries = std::exchange(entries_, {});
        if (!factors.channel_counts.empty())
            for (const int channels : {3, 4, 1})
                consider({lanes, factors.channel_counts, channels});
        if (!factors.indexed_channels.empty() && weight <= heaviest_repeated)
            for (const int channels : {3, 4})
                consider({lanes, factors.indexed_channels, channels, true});
        // The rows of a strided view are nearly always contiguous.
        if (!factors.last_strides.empty()) consider({lanes, factors.last_strides, 1});
        std::ranges::move(general_entries, std::back_inserter(entries_));
        if (entries_.empty())
            throw obstacle{costliest_,
                           "working lane by lane there would cost more than the vectors gain",
                           true};
        // The other width is there for `cleat bench --tune` to try.
        if (weight <= heaviest_repeated) consider({lanes == 8 ? 16 : 8});
        return std::move(entries_);
    }

private:
    void separate_lanes(tile& work) const {
        run_(split_variables_contract, work.code, split_variables);
        run_(split_counters_contract, work.code, [&] { split_counters(work); });
    }

    // The tile for where nothing happens at any edge, if that is worth the time to build it too.
    std::optional<tile_version> interior_version(prepared_tile& prepared, double& gain) const {
        constexpr int heaviest = 2500;
        tile work = prepared.work;
        if (weight_of(work.code.body) > heaviest) return std::nullopt;
        interior found;
        run_(remove_edges_contract, work.code, [&] { found = remove_edges(work, edges::all); });
        separate_lanes(work);
        const int count = pays_to_jam(tile_plan(work)) ? jam_columns(work) : 1;
        if (count == 1 && !found.pays) return std::nullopt;
        work.code.name += "_interior";
        const tile_plan plan(work);
        gain = std::max(gain, estimate_gain(plan).gain);
        if (plan.needs_separate_arrays) prepared.needs.push_back({.op = "separate"});

        expr holds = boolean(true);
        for (std::int64_t k = 0; k < count; ++k)
            holds = both(holds, substitute(both(prepared.is_interior, found.holds), work.first,
                                           binary(op::add, place_of(work.first), k * work.lanes)));
        return tile_version{widen(plan), holds, count * work.lanes};
    }

    stride_inputs stride_inputs_of(const tile_plan& plan, bool has_neighbours) const {
        stride_inputs factors;
        for (std::size_t k = 0; k < kernel_.inputs.size(); ++k) {
            const launch_input& input = kernel_.inputs[k];
            if ((input.what != role::extent && input.what != role::stride) ||
                input.axis != kernel_.description.parameters[input.parameter].rank - 1)
                continue;
            const bool is_factor = plan.stride_factors.contains(plan.work.code.parameters[k].get());
            if (input.what == role::stride && is_factor) factors.last_strides.push_back(k);
            if (input.what == role::extent && is_factor && input.axis == rank_)
                factors.channel_counts.push_back(k);
            // The array could be an image, whose channels the index runs over too.
            if (input.what == role::extent && !has_neighbours && rank_ == 3 && input.axis == 2 &&
                kernel_.sources[input.parameter].of->size <= 4)
                factors.indexed_channels.push_back(k);
        }
        return factors;
    }

    // Adds an entry if the shape pays. A block is for a processor with 32 registers of a whole tile
    // each.
    stride_inputs consider(const tile_shape& shape, bool is_block = false) {
        prepared_tile prepared = tiled_.prepare(shape);
        const int axis = prepared.lane_axis;
        const bool has_borders = !is_number(prepared.is_interior, 1);
        tile work = prepared.work;
        separate_lanes(work);

        std::vector<int> sizes(rank_, 1);
        if (shape.takes_channels) sizes.back() = shape.value;
        const variable row = axis > 0 ? tiled_.inputs(work.code).index(axis - 1) : nullptr;
        // As many rows as keep their sums in sixteen registers, or fewer where the rest is scalar.
        const int rows = tiled_.can_redo ? 6 : 4;
        const bool shares_rows = row && !shape.takes_channels &&
                                 !mentions(prepared.is_interior, row.get()) &&
                                 jam_rows(work, row, rows);
        if (shares_rows) sizes[axis - 1] = rows;
        int columns = shape.lanes;
        if (is_block) {
            if (shares_rows && !has_borders && pays_to_jam(tile_plan(work)))
                columns *= jam_block(work);
            if (columns == shape.lanes) return {};
            // In shorter rows, the last block would repeat too much of the one before.
            prepared.needs.push_back(operation(">=", {passes::of_launch("range", axis),
                                                      passes::number(std::int64_t{4} * columns)}));
        }

        const tile_plan plan(work);
        auto [gain, costliest] = estimate_gain(plan);
        costliest_ = costliest;
        if (plan.needs_separate_arrays) prepared.needs.push_back({.op = "separate"});
        tile_layout tiles{tiled_.item,
                          sizes,
                          axis,
                          tiled_.can_redo,
                          row && plan.runs_down_columns(row),
                          contains(work.code.body, action::loop)};
        if (!shares_rows) tiles.interior = interior_version(prepared, gain);
        constexpr double least_gain = 1.5;
        // Going down columns saves cache misses, which the estimate does not count.
        if (gain * (tiles.runs_down_columns ? 3 : 1) >= least_gain || makes_every_form()) {
            tiles.general = {widen(plan), prepared.is_interior, columns};
            metadata::variant variant = metadata::standard_variant("vector");
            variant.guard = passes::joined("&&", prepared.needs);
            if (is_block) variant.native_width = 16;
            entries_.push_back(
                make_tile_entry(program_, number_, std::move(variant), std::move(tiles)));
        }
        return stride_inputs_of(plan, has_borders);
    }

    program& program_;
    std::size_t number_;
    const pass_runner& run_;
    tiled_item tiled_;
    const kernel& kernel_ = tiled_.kernel;
    int rank_ = kernel_.description.range_rank;
    location costliest_;
    std::vector<entry> entries_;
};

} // namespace

std::vector<entry> vector_entries(program& program, std::size_t number, const function& flat,
                                  const pass_runner& run) {
    return kernel_vectorizer(program, number, flat, run).run();
}

} // namespace cleat::simd
