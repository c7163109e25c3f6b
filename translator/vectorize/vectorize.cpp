#include "vectorize/vectorize.hpp"

#include "analysis/features.hpp"
#include "passes/entries.hpp"
#include "passes/lower_traps.hpp"
#include "passes/simplify.hpp"
#include "vectorize/tile_entry.hpp"

#include <cstdlib>
#include <limits>

namespace cleat::vectorize {
namespace {

using namespace ir;
using passes::formula;
using passes::number;
using passes::operation;
using role = launch_input::role;

/// One way to vectorise a kernel.
struct plan {
    int lanes = 16;
    /// Extents or strides among the item's parameters, and the value that they are taken to have.
    std::vector<std::size_t> known_inputs;
    int value = 0;
    /// The last axis has `value` points. Each lane takes them all, and lanes go along the axis
    /// before.
    bool takes_channels = false;
    /// For a processor with 32 registers of a whole tile each. Only tiles that share rows have one.
    bool is_block = false;
};

/// The item's parameters that the distance between two lanes' elements depends on.
struct stride_inputs {
    std::vector<std::size_t> channel_counts;
    std::vector<std::size_t> last_strides;
    /// Those that it would depend on, were the last axis too short for a tile.
    std::vector<std::size_t> indexed_channels;
};

// A lower gain means gathers, which keep the processor busy as it is.
bool pays_to_widen(const widened& narrow) { return narrow.gain >= 4 && !narrow.buffers_rows; }

class kernel_vectorizer {
public:
    kernel_vectorizer(program& program, std::size_t number, const function& flat)
        : program_(program), number_(number), kernel_(program.kernels[number]),
          rank_(kernel_.description.range_rank), item_(clone(flat)) {
        passes::remove_requirements(item_);
        passes::remove_checks(item_);
        report_own_failure();
        passes::simplify(item_, passes::effort::flatten);
        can_redo_ = is_idempotent();
    }

    std::vector<entry> run() {
        constexpr int heaviest = 12'000;
        if (weight_of(item_.body) > heaviest)
            throw problem{kernel_.where,
                          "it is so large that the vector form would take long to build"};
        const bool uses_double = !analysis::features_of(item_).empty();
        const plan general{.lanes = uses_double ? 8 : 16};
        if (rank_ > 1 && can_redo_) consider({.lanes = general.lanes, .is_block = true});
        const stride_inputs factors = consider(general);
        // Pixels and points mostly have a few components, and knowing how many turns gathers into
        // shuffles.
        std::vector<entry> general_entries = std::exchange(entries_, {});
        if (!factors.channel_counts.empty())
            for (const int channels : {3, 4, 1})
                consider({general.lanes, factors.channel_counts, channels});
        constexpr int heaviest_repeated = 1500;
        if (!factors.indexed_channels.empty() && weight_of(item_.body) <= heaviest_repeated)
            for (const int channels : {3, 4})
                consider({general.lanes, factors.indexed_channels, channels, true});
        // The rows of a strided view are nearly always contiguous.
        if (!factors.last_strides.empty()) consider({general.lanes, factors.last_strides, 1});
        std::ranges::move(general_entries, std::back_inserter(entries_));
        if (entries_.empty()) throw problem{costliest_, std::string(would_not_pay)};
        // The other width is there for `cleat bench --tune` to try.
        if (weight_of(item_.body) <= heaviest_repeated) consider({.lanes = uses_double ? 16 : 8});
        return std::move(entries_);
    }

private:
    analysis::kernel_inputs inputs(const function& code) const { return {kernel_, code}; }

    // Each lane reports for itself, so that a failure is ordinary code to the later steps.
    void report_own_failure() {
        const variable failure =
            passes::lower_traps(item_, inputs(item_).arrays(), program_.description.failures);
        if (!failure) return;
        failure->kept = storage::automatic;
        failure->is_temporary = true;
        exit_for_returns(item_);
        std::vector<expr> index;
        index.reserve(rank_);
        for (int axis = 0; axis < rank_; ++axis)
            index.push_back(place_of(inputs(item_).index(axis)));
        const variable& report =
            item_.parameters.emplace_back(new_variable("failure_report", pointer_to(long_type())));
        item_.body = {assign(item_.where, place_of(failure), zero(failure->of)),
                      std::move(item_.body[0]),
                      passes::report_failure(item_.where, failure, place_of(report), index)};
    }

    analysis::array_parameters arrays(const function& code) const {
        analysis::array_parameters all = inputs(code).arrays();
        if (can_fail()) all[code.parameters[kernel_.inputs.size()].get()] = space::global;
        return all;
    }

    bool can_fail() const { return item_.parameters.size() > kernel_.inputs.size(); }

    // Whether running an item twice is the same as once, so that the last tile can overlap the one
    // before it in place of a scalar tail.
    bool is_idempotent() {
        const analysis::points_to facts(item_, arrays(item_));
        std::unordered_set<const variable_node*> read;
        std::unordered_set<const variable_node*> written;
        visit_statements(item_.body, [&](const stmt& s) {
            visit_loads(s, [&](const expr& place) {
                for (const analysis::target& each : facts.locate(place)) read.insert(each.object);
            });
            if (s.target)
                for (const analysis::target& each : facts.locate(s.target))
                    if (facts.parameter_for(each.object)) written.insert(each.object);
        });
        return !contains(item_.body, action::effect) &&
               std::ranges::none_of(
                   written, [&](const variable_node* array) { return read.contains(array); });
    }

    int lane_axis(const plan& chosen) const { return rank_ - (chosen.takes_channels ? 2 : 1); }

    // The item once for each channel, in turn.
    void repeat_for_channels(function& code, int count) const {
        code.body.clear();
        const variable channel = inputs(code).index(rank_ - 1);
        for (int k = 0; k < count; ++k) {
            function copy = clone(item_);
            exit_for_returns(copy);
            renew_labels(copy.body, code);
            rewrite_nodes(copy.body, [&](const expr& e) {
                const auto found = std::ranges::find(copy.parameters, e->named);
                if (found == copy.parameters.end()) return e;
                const variable& shared = code.parameters[found - copy.parameters.begin()];
                return shared == channel ? long_value(k) : place_of(shared);
            });
            append(code.body, std::move(copy.body));
        }
    }

    // The item for one lane. Its index along the lanes becomes the tile's first.
    tile make_tile(const plan& chosen) const {
        tile work{clone(item_), new_variable("lane", int_type()), chosen.lanes};
        function& code = work.code;
        code.name = kernel_.description.entry + "_tile";
        if (chosen.takes_channels) repeat_for_channels(code, chosen.value);
        const variable column = inputs(code).index(lane_axis(chosen));
        const variable first = work.first = new_variable(column->name, int_type());
        const expr own =
            convert(long_type(), binary(op::add, place_of(first), place_of(work.lane)));
        rewrite_nodes(code.body, [&](const expr& e) {
            for (const std::size_t known : chosen.known_inputs)
                if (e->named == code.parameters[known]) return long_value(chosen.value);
            return e->named == column ? own : e;
        });
        *std::ranges::find(code.parameters, column) = first;
        return work;
    }

    analysis::variable_set extents_of(const function& code) const {
        analysis::variable_set extents;
        for (std::size_t k = 0; k < kernel_.inputs.size(); ++k)
            if (kernel_.inputs[k].what == role::extent) extents.insert(code.parameters[k].get());
        return extents;
    }

    // The tile for where nothing happens at an edge, if that is worth the time to build it too.
    static std::optional<tile_version> steady_version(tile work, const expr& is_interior) {
        constexpr int heaviest = 2500;
        if (weight_of(work.code.body) > heaviest) return std::nullopt;
        const assumption steady = assume_steady(work);
        split_variables(work.code);
        split_running_indices(work.code);
        split_loop_counters(work);
        widened result = widen(work, nullptr);
        const int count = pays_to_widen(result) ? jam_columns(work) : 1;
        if (count == 1 && !steady.pays) return std::nullopt;
        if (count > 1) result = widen(work, nullptr);
        result.code.name += "_steady";

        expr holds = boolean(true);
        for (std::int64_t k = 0; k < count; ++k) {
            const auto moved = [&](const expr& e) {
                return e->named == work.first ? binary(op::add, e, k * work.lanes) : e;
            };
            for (const expr& condition : {is_interior, steady.holds})
                holds = binary(op::logical_and, holds, rewrite(condition, moved));
        }
        return tile_version{std::move(result), holds, count * work.lanes};
    }

    stride_inputs stride_inputs_of(const widened& result) const {
        stride_inputs factors;
        for (std::size_t k = 0; k < kernel_.inputs.size(); ++k) {
            const launch_input& input = kernel_.inputs[k];
            if ((input.what != role::extent && input.what != role::stride) ||
                input.axis != kernel_.description.parameters[input.parameter].rank - 1 ||
                std::ranges::count(result.stride_factors, result.code.parameters[k].get()) == 0)
                continue;
            if (input.what == role::stride)
                factors.last_strides.push_back(k);
            else if (input.axis == rank_)
                factors.channel_counts.push_back(k);
        }
        return factors;
    }

    // The last extents of the arrays that could be images, where the index runs over channels too.
    std::vector<std::size_t> indexed_channels() const {
        std::vector<std::size_t> extents;
        for (std::size_t k = 0; k < kernel_.inputs.size(); ++k) {
            const launch_input& input = kernel_.inputs[k];
            if (rank_ == 3 && input.what == role::extent && input.axis == 2 &&
                kernel_.description.parameters[input.parameter].rank == 3 &&
                kernel_.sources[input.parameter].of->size <= 4)
                extents.push_back(k);
        }
        return extents;
    }

    // Adds an entry if the plan pays.
    stride_inputs consider(const plan& chosen) {
        const int axis = lane_axis(chosen);
        tile work = make_tile(chosen);
        normalize(work.code);
        split_variables(work.code);
        expr is_interior = assume_interior(work, extents_of(work.code));
        hoist_loads(work.code);
        use_offsets(work, arrays(work.code));
        if (axis > 0)
            is_interior = binary(op::logical_and, is_interior, assume_unwrapped_columns(work));
        std::vector<formula> needs = promote_records(work, inputs(work.code), axis);
        const tile unjammed = work;
        split_variables(work.code);
        split_running_indices(work.code);
        split_loop_counters(work);

        std::vector<int> sizes(rank_, 1);
        if (chosen.takes_channels) sizes.back() = chosen.value;
        const variable row = axis > 0 ? inputs(work.code).index(axis - 1) : nullptr;
        // As many rows as keep their sums in sixteen registers, or fewer where the rest is scalar.
        const int rows = can_redo_ ? 6 : 4;
        const bool shares_rows = row && !chosen.takes_channels &&
                                 !mentions(is_interior, row.get()) && jam_rows(work, row, rows);
        if (shares_rows) sizes[axis - 1] = rows;
        int columns = chosen.lanes;
        if (chosen.is_block) {
            if (shares_rows && is_number(is_interior, 1) && pays_to_widen(widen(work, row)))
                columns *= jam_block(work);
            if (columns == chosen.lanes) return {};
            // In shorter rows, the last block would repeat too much of the one before.
            needs.push_back(operation(
                ">=", {passes::of_launch("range", axis), number(std::int64_t{4} * columns)}));
        }
        tiling tiles{item_, sizes, axis, can_redo_, {widen(work, row), is_interior, columns}};
        if (!shares_rows) tiles.steady = steady_version(unjammed, is_interior);

        const widened& general = tiles.general.result;
        if (general.needs_separate_arrays ||
            (tiles.steady && tiles.steady->result.needs_separate_arrays))
            needs.push_back({.op = "separate"});
        stride_inputs factors = stride_inputs_of(general);
        // Channels have no neighbours.
        if (is_number(is_interior, 1)) factors.indexed_channels = indexed_channels();
        costliest_ = general.costliest;
        const double gain = std::max(general.gain, tiles.steady ? tiles.steady->result.gain : 0);
        const char* setting = std::getenv("CLEAT_VECTORIZE");
        constexpr double least_gain = 1.5;
        // Going down columns saves cache misses, which the estimate does not count.
        if (gain * (general.runs_down_columns ? 3 : 1) >= least_gain ||
            (setting && std::string_view(setting) == "always")) {
            entries_.push_back(make_tile_entry(program_, number_, std::move(tiles)));
            entries_.back().description.guard = guard(chosen, needs);
            if (chosen.is_block) entries_.back().description.native_width = 16;
        }
        return factors;
    }

    // Lanes are ints, and the known inputs must be as assumed.
    formula guard(const plan& chosen, const std::vector<formula>& needs) const {
        constexpr std::int64_t last_index = std::numeric_limits<std::int32_t>::max() - 128;
        const int axis = lane_axis(chosen);
        formula holds = operation(">=", {passes::of_launch("offset", axis), number(0)});
        const auto require = [&](const formula& condition) {
            holds = operation("&&", {holds, condition});
        };
        require(operation("<=", {passes::range_end(axis), number(last_index)}));
        std::ranges::for_each(needs, require);
        if (chosen.takes_channels) {
            require(operation("==", {passes::of_launch("offset", rank_ - 1), number(0)}));
            require(operation("==", {passes::of_launch("range", rank_ - 1), number(chosen.value)}));
        }
        for (const std::size_t known : chosen.known_inputs) {
            const launch_input& input = kernel_.inputs[known];
            const formula actual =
                passes::of_array(input.what == role::extent ? "extent" : "stride",
                                 kernel_.description.parameters[input.parameter].name, input.axis);
            require(operation("==", {actual, number(chosen.value)}));
        }
        return holds;
    }

    program& program_;
    std::size_t number_;
    const kernel& kernel_;
    int rank_;
    /// The scalar form, which also does the items that fill no tile.
    function item_;
    bool can_redo_ = false;
    location costliest_;
    std::vector<entry> entries_;
};

} // namespace

std::vector<entry> vector_entries(program& program, std::size_t number, const function& flat) {
    kernel& kernel = program.kernels[number];
    try {
        if (kernel.description.style != metadata::kernel_style::indexed)
            throw problem{kernel.where, "only indexed kernels are vectorised"};
        visit_statements(flat.body, [](const stmt& s) {
            if (s.kind == action::call)
                throw problem{s.where, "it is too large to inline all its calls"};
        });
        return kernel_vectorizer(program, number, flat).run();
    } catch (const problem& why) {
        kernel.description.not_vectorized = why.message;
        kernel.description.not_vectorized_at = to_metadata(why.where ? why.where : kernel.where);
        return {};
    }
}

} // namespace cleat::vectorize
