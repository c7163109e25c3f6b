#include "vectorize/vectorize.hpp"

#include "analysis/features.hpp"
#include "passes/entries.hpp"
#include "passes/lower_traps.hpp"
#include "passes/simplify.hpp"
#include "vectorize/tile.hpp"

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
};

/// The item's parameters that the distance between two lanes' elements depends on.
struct stride_inputs {
    std::vector<std::size_t> channel_counts;
    std::vector<std::size_t> last_strides;
};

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
        const stride_inputs factors = consider(general);
        // Pixels and points mostly have a few components, and knowing how many turns gathers into
        // shuffles.
        std::vector<entry> general_entries = std::exchange(entries_, {});
        if (!factors.channel_counts.empty())
            for (const int channels : {3, 4, 1})
                consider({general.lanes, factors.channel_counts, channels});
        // The rows of a strided view are nearly always contiguous.
        if (!factors.last_strides.empty()) consider({general.lanes, factors.last_strides, 1});
        std::ranges::move(general_entries, std::back_inserter(entries_));
        if (entries_.empty())
            throw problem{costliest_,
                          "working lane by lane there would cost more than the vectors gain"};
        // The other width is there for `cleat bench --tune` to try.
        constexpr int heaviest_repeated = 1500;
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
        const int label = item_.new_label();
        visit_statements(item_.body, [&](stmt& s) {
            if (s.kind == action::leave) s = labelled(action::exit, s.where, label);
        });
        std::vector<expr> index;
        index.reserve(rank_);
        for (int axis = 0; axis < rank_; ++axis)
            index.push_back(place_of(inputs(item_).index(axis)));
        const variable& report =
            item_.parameters.emplace_back(new_variable("failure_report", pointer_to(long_type())));
        item_.body = {assign(item_.where, place_of(failure), zero(failure->of)),
                      scope(item_.where, label, std::move(item_.body)),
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

    // The item for one lane. Its last index becomes the tile's first.
    tile make_tile(const plan& chosen) const {
        tile work{clone(item_), new_variable("lane", int_type()), chosen.lanes};
        function& code = work.code;
        code.name = kernel_.description.entry + "_tile";
        const variable column = inputs(code).index(rank_ - 1);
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

    // Adds an entry if the plan pays.
    stride_inputs consider(const plan& chosen) {
        tile work = make_tile(chosen);
        normalize(work.code);
        split_variables(work.code);
        const expr is_interior = assume_interior(work, extents_of(work.code));
        hoist_loads(work.code);
        use_offsets(work, arrays(work.code));
        split_variables(work.code);
        split_running_indices(work.code);
        const variable row = rank_ > 1 ? inputs(work.code).index(rank_ - 2) : nullptr;
        // As many rows as keep their sums in sixteen registers, or fewer where the rest is scalar.
        const int rows_wanted = can_redo_ ? 6 : 4;
        const int rows =
            row && !mentions(is_interior, row.get()) && jam_rows(work, row, rows_wanted)
                ? rows_wanted
                : 1;
        widened result = widen(work, row);

        stride_inputs factors;
        for (std::size_t k = 0; k < kernel_.inputs.size(); ++k) {
            const launch_input& input = kernel_.inputs[k];
            if ((input.what != role::extent && input.what != role::stride) ||
                input.axis != kernel_.description.parameters[input.parameter].rank - 1 ||
                std::ranges::count(result.stride_factors, work.code.parameters[k].get()) == 0)
                continue;
            if (input.what == role::stride)
                factors.last_strides.push_back(k);
            else if (input.axis == rank_)
                factors.channel_counts.push_back(k);
        }
        const char* setting = std::getenv("CLEAT_VECTORIZE");
        constexpr double least_gain = 1.5;
        costliest_ = result.costliest;
        // Going down columns saves cache misses, which the estimate does not count.
        if (result.gain * (result.runs_down_columns ? 3 : 1) >= least_gain ||
            (setting && std::string_view(setting) == "always"))
            add_entry(chosen, rows, is_interior, std::move(result));
        return factors;
    }

    // Lanes are ints, and the known inputs must be as assumed.
    formula guard(const plan& chosen) const {
        constexpr std::int64_t last_index = std::numeric_limits<std::int32_t>::max() - 64;
        formula holds =
            operation("&&", {operation(">=", {passes::of_launch("offset", rank_ - 1), number(0)}),
                             operation("<=", {passes::range_end(rank_ - 1), number(last_index)})});
        for (const std::size_t known : chosen.known_inputs) {
            const launch_input& input = kernel_.inputs[known];
            const formula actual =
                passes::of_array(input.what == role::extent ? "extent" : "stride",
                                 kernel_.description.parameters[input.parameter].name, input.axis);
            holds = operation("&&", {holds, operation("==", {actual, number(chosen.value)})});
        }
        return holds;
    }

    void add_entry(const plan& chosen, int rows, const expr& is_interior, widened result) {
        passes::entry_builder builder(program_, number_, "vector");
        metadata::variant& described = builder.made.description;
        const location& where = kernel_.where;
        std::vector<expr> arguments = builder.array_and_value_inputs();
        if (can_fail())
            arguments.push_back(builder.add_argument("failure_report", pointer_to(long_type()),
                                                     {.role = metadata::argument_role::failure}));
        described.guard = guard(chosen);
        described.lanes = chosen.lanes * rows;

        // Neighbouring work-items go along a row, unless going down a column reuses more of the
        // cache.
        for (int axis = rank_ - 1; axis >= 0; --axis) described.geometry.axes.push_back(axis);
        if (rows > 1 || result.runs_down_columns)
            std::swap(described.geometry.axes[0], described.geometry.axes[1]);
        // Drivers that vectorise across a group would interleave the loops, and spill the vectors.
        if (result.has_loops) described.geometry.preferred_group.assign(rank_, 1);

        const expr may_overlap =
            can_redo_ ? convert(bool_type(),
                                builder.integer_argument("arrays_are_separate", {.op = "separate"}))
                      : boolean(false);
        std::vector<expr> tile_arguments = arguments;
        expr is_inside = boolean(true);
        expr is_whole = boolean(true);
        std::vector<expr> unmoved_arguments = arguments;
        expr is_group_whole = boolean(true);
        std::vector<std::pair<std::size_t, expr>> tails;
        for (int dimension = 0; dimension < rank_; ++dimension) {
            const int axis = described.geometry.axes[dimension];
            const std::int64_t size =
                axis == rank_ - 1 ? chosen.lanes : (axis == rank_ - 2 ? rows : 1);
            const variable index = inputs(item_).index(axis);
            const auto position = static_cast<std::size_t>(
                std::ranges::find(item_.parameters, index) - item_.parameters.begin());
            described.geometry.items.push_back(operation(
                "/", {operation("+", {passes::of_launch("range", axis), number(size - 1)}),
                      number(size)}));

            const expr first =
                builder.integer_argument(index->name + "_first", passes::of_launch("offset", axis));
            const expr end =
                builder.integer_argument(index->name + "_end", passes::range_end(axis));
            const expr start = builder.define(
                index->name,
                binary(op::add, first,
                       binary(op::multiply,
                              passes::entry_builder::work_item("get_global_id", dimension), size)));
            is_inside = binary(op::logical_and, is_inside, binary(op::less, start, end));
            arguments[position] = tile_arguments[position] = start;
            unmoved_arguments[position] = convert(result.code.parameters[position]->of, start);
            is_group_whole =
                binary(op::logical_and, is_group_whole,
                       passes::entry_builder::is_group_inside(dimension, first, end, size));
            if (size == 1) continue;
            const expr last_start = binary(op::subtract, end, size);
            const expr fits = binary(op::less_equal, start, last_start);
            is_whole = binary(op::logical_and, is_whole,
                              binary(op::logical_or, fits,
                                     binary(op::logical_and, may_overlap,
                                            binary(op::less_equal, first, last_start))));
            tile_arguments[position] =
                builder.define(index->name + "_tile",
                               convert(result.code.parameters[position]->of,
                                       can_redo_ ? select(fits, start, last_start) : start));
            tails.emplace_back(position,
                               select(fits, long_value(size), binary(op::subtract, end, start)));
        }

        is_whole =
            binary(op::logical_and, is_whole, rewrite(is_interior, [&](const expr& e) {
                       const auto parameter = std::ranges::find(result.code.parameters, e->named);
                       return parameter == result.code.parameters.end()
                                  ? e
                                  : tile_arguments[parameter - result.code.parameters.begin()];
                   }));

        std::vector<variable> counters;
        for (const auto& [position, count] : tails)
            arguments[position] =
                binary(op::add, arguments[position],
                       place_of(counters.emplace_back(new_variable("k", long_type()))));
        block tail{
            call(where, nullptr, program_.functions.add(clone(item_)), std::move(arguments))};
        for (std::size_t k = 0; k < tails.size(); ++k)
            tail =
                rare_loop(*builder.made.code, where, counters[k], tails[k].second, std::move(tail));
        function* code = program_.functions.add(std::move(result.code));
        const stmt tested =
            branch(where, is_inside,
                   {branch(where, is_whole, {call(where, nullptr, code, std::move(tile_arguments))},
                           std::move(tail))});
        // A tile of a few instructions is bound by memory, and the tests would halve the loads in
        // flight.
        constexpr int heaviest_untested = 150;
        const bool is_light = !result.has_loops && is_number(is_interior, 1) &&
                              weight_of(code->body) <= heaviest_untested;
        builder.emit(is_light ? branch(where, is_group_whole,
                                       {call(where, nullptr, code, std::move(unmoved_arguments))},
                                       {tested})
                              : tested);
        entries_.push_back(std::move(builder.made));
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
