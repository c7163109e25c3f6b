#include "tile/tiled_item.hpp"

#include "legalize/entries.hpp"
#include "legalize/lower_traps.hpp"
#include "simplify/canonical_loops.hpp"
#include "simplify/simplify.hpp"

#include <limits>

namespace cleat::tiling {

using namespace ir;
using namespace passes;
using role = launch_input::role;

tiled_item::tiled_item(program& program, std::size_t number, const function& flat,
                       const pass_runner& run)
    : kernel(program.kernels[number]), item(clone(flat)), run_(run),
      rank_(kernel.description.range_rank) {
    if (kernel.description.style != metadata::kernel_style::indexed)
        throw obstacle{kernel.where, "a kernel in the plain style is not vectorised"};
    visit_statements(item.body, [](const stmt& s) {
        if (s.kind == action::call)
            throw obstacle{s.where, "it is too large to inline all its calls"};
    });
    remove_requirements(item);
    remove_checks(item);
    report_own_failure(program.description.failures);
    simplify(item, effort::flatten);
    run(canonicalize_loops_contract, item, canonicalize_loops);
    simplify(item, effort::flatten);
    can_redo = is_idempotent();
}

// Each lane reports for itself, so that a failure is ordinary code to the later steps.
void tiled_item::report_own_failure(std::vector<metadata::failure_site>& sites) {
    const variable failure = lower_traps(item, inputs(item).arrays(), sites);
    if (!failure) return;
    failure->kept = storage::automatic;
    failure->is_temporary = true;
    exit_for_returns(item);
    std::vector<expr> index;
    index.reserve(rank_);
    for (int axis = 0; axis < rank_; ++axis) index.push_back(place_of(inputs(item).index(axis)));
    const variable& report =
        item.parameters.emplace_back(new_variable("failure_report", pointer_to(long_type())));
    item.body = {assign(item.where, place_of(failure), zero(failure->of)), std::move(item.body[0]),
                 report_failure(item.where, failure, place_of(report), index)};
}

analysis::array_parameters tiled_item::arrays(const function& code) const {
    analysis::array_parameters all = inputs(code).arrays();
    if (code.parameters.size() > kernel.inputs.size())
        all[code.parameters.back().get()] = space::global;
    return all;
}

bool tiled_item::is_idempotent() {
    const analysis::points_to facts(item, arrays(item));
    analysis::variable_set read;
    analysis::variable_set written;
    visit_statements(item.body, [&](const stmt& s) {
        visit_loads(s, [&](const expr& place) {
            for (const analysis::target& each : facts.locate(place)) read.insert(each.object);
        });
        if (s.target)
            for (const analysis::target& each : facts.locate(s.target))
                if (facts.parameter_for(each.object) || each.object->is_partial_result)
                    written.insert(each.object);
    });
    return !any_statement(item.body, has_effects) &&
           std::ranges::none_of(written,
                                [&](const variable_node* array) { return read.contains(array); });
}

// The item once for each channel, in turn.
void tiled_item::repeat_for_channels(function& code, int count) const {
    code.body.clear();
    const variable channel = inputs(code).index(rank_ - 1);
    for (int k = 0; k < count; ++k) {
        function copy = clone(item);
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
tile tiled_item::make_tile(const tile_shape& shape, int lane_axis) const {
    tile work{clone(item), new_variable("lane", int_type()), shape.lanes};
    function& code = work.code;
    code.name = kernel.description.entry + "_tile";
    if (shape.takes_channels) repeat_for_channels(code, shape.value);
    const variable column = inputs(code).index(lane_axis);
    work.first = new_variable(column->name, int_type());
    const expr own =
        convert(long_type(), binary(op::add, place_of(work.first), place_of(work.lane)));
    rewrite_nodes(code.body, [&](const expr& e) {
        for (const std::size_t known : shape.known_inputs)
            if (e->named == code.parameters[known]) return long_value(shape.value);
        if (e->called == fn::lane_in_tile) return place_of(work.lane);
        return e->named == column ? own : e;
    });
    *std::ranges::find(code.parameters, column) = work.first;
    for (std::size_t k = 0; k < kernel.inputs.size(); ++k)
        if (kernel.inputs[k].what == role::extent) work.extents.insert(code.parameters[k].get());
    return work;
}

// The known inputs must be as assumed.
std::vector<formula> tiled_item::guard(const tile_shape& shape) const {
    std::vector<formula> needs;
    if (shape.takes_channels) {
        needs.push_back(operation("==", {of_launch("offset", rank_ - 1), number(0)}));
        needs.push_back(operation("==", {of_launch("range", rank_ - 1), number(shape.value)}));
    }
    for (const std::size_t known : shape.known_inputs)
        needs.push_back(
            operation("==", {*to_formula(place_of(item.parameters[known]), inputs(item)),
                             number(shape.value)}));
    return needs;
}

prepared_tile tiled_item::start(const tile_shape& shape) const {
    const int axis = rank_ - (shape.takes_channels ? 2 : 1);
    prepared_tile made{make_tile(shape, axis), axis, boolean(true), guard(shape)};
    run_(normalize_contract, made.work.code, normalize);
    run_(split_variables_contract, made.work.code, split_variables);
    // A counter's last value is often unread, which shows only now that it has a variable of its
    // own.
    remove_dead_code(made.work.code);
    return made;
}

void tiled_item::separate_accesses(tile& work) const {
    run_(use_offsets_contract, work.code, [&] {
        hoist_loads(work.code);
        use_offsets(work, arrays(work.code));
    });
}

prepared_tile tiled_item::prepare(const tile_shape& shape) const {
    prepared_tile made = start(shape);
    const int axis = made.lane_axis;
    // Lanes are ints.
    constexpr std::int64_t last_index = std::numeric_limits<std::int32_t>::max() - 128;
    made.needs.insert(made.needs.begin(), {operation(">=", {of_launch("offset", axis), number(0)}),
                                           operation("<=", {range_end(axis), number(last_index)})});
    tile& work = made.work;
    function& code = work.code;
    const auto remove = [&](edges which) {
        run_(remove_edges_contract, code,
             [&] { made.is_interior = both(made.is_interior, remove_edges(work, which).holds); });
    };
    remove(edges::borders);
    separate_accesses(work);
    if (axis > 0) remove(edges::wraps);
    run_(promote_records_contract, code, [&] {
        std::ranges::move(promote_records(work, inputs(code), axis),
                          std::back_inserter(made.needs));
    });
    return made;
}

} // namespace cleat::tiling
