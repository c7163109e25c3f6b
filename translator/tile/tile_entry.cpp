#include "tile/tile_entry.hpp"

#include "analysis/kernel_inputs.hpp"
#include "legalize/entries.hpp"

#include <functional>

namespace cleat::tiling {
namespace {

using namespace ir;
using passes::entry_builder;
using passes::number;
using passes::operation;

class tile_entry_writer {
public:
    tile_entry_writer(program& program, std::size_t kernel, metadata::variant variant,
                      tile_layout tiles)
        : program_(program), builder_(program, kernel, std::move(variant)),
          where_(builder_.kernel.where), tiles_(std::move(tiles)),
          arguments_(builder_.array_and_value_inputs()) {}

    entry run() {
        if (tiles_.item.parameters.size() > arguments_.size())
            arguments_.push_back(builder_.add_argument("failure_report", pointer_to(long_type()),
                                                       {.role = metadata::argument_role::failure}));
        if (tiles_.can_redo)
            may_overlap_ = convert(
                bool_type(), builder_.integer_argument("arrays_are_separate", {.op = "separate"}));
        choose_geometry();

        expr is_inside = boolean(true);
        expr is_group_whole = boolean(true);
        for (int dimension = 0; dimension < std::ssize(axes_); ++dimension) {
            const axis& each = axes_[dimension];
            is_inside = both(is_inside, binary(op::less, each.start, each.end));
            is_group_whole =
                both(is_group_whole,
                     entry_builder::is_group_inside(dimension, each.first, each.end, each.size));
        }
        // A tile of a few instructions is bound by memory, and the tests would halve the loads in
        // flight.
        constexpr int heaviest_untested = 150;
        const tile_version& general = tiles_.general;
        const bool is_light = !tiles_.has_loops && is_number(tiles_.general.holds, 1) &&
                              !tiles_.interior && weight_of(general.code.body) <= heaviest_untested;
        general_ = program_.functions.add(clone(general.code));
        const stmt tested = branch(where_, is_inside,
                                   tiles_.interior ? interior_or_general() : general_tile(axes_));
        builder_.emit(is_light ? branch(where_, is_group_whole, {run_at(general_, axes_)}, {tested})
                               : tested);
        return std::move(builder_.made);
    }

private:
    /// One work-item takes up to `size` points from `start` on, of the range [first, end).
    struct axis {
        /// Of the index among the parameters.
        std::size_t position;
        bool has_lanes;
        expr first;
        expr end;
        expr start;
        std::int64_t size;

        expr last_start() const { return binary(op::subtract, end, size); }
        expr fits() const { return binary(op::less_equal, start, last_start()); }
    };
    using corner = std::vector<axis>;

    void choose_geometry() {
        metadata::variant& described = builder_.made.description;
        std::vector<int>& order = described.geometry.axes;
        const int rank = static_cast<int>(tiles_.sizes.size());
        // Neighbouring work-items go along a row, unless going down a column reuses more of the
        // cache.
        for (int k = 0; k < rank; ++k) order.push_back((tiles_.lane_axis - k + rank) % rank);
        if (rank > 1 && (tiles_.sizes[order[1]] > 1 || tiles_.runs_down_columns))
            std::swap(order[0], order[1]);
        // Drivers that vectorise across a group would interleave the loops, and spill the vectors.
        if (tiles_.has_loops) described.geometry.preferred_group.assign(rank, 1);

        tiles_.sizes[tiles_.lane_axis] =
            (tiles_.interior ? *tiles_.interior : tiles_.general).columns;
        for (const int which : order) {
            const std::int64_t size = tiles_.sizes[which];
            described.lanes *= tiles_.sizes[which];
            described.geometry.items.push_back(operation(
                "/", {operation("+", {passes::of_launch("range", which), number(size - 1)}),
                      number(size)}));
            const variable index =
                analysis::kernel_inputs{builder_.kernel, tiles_.item}.index(which);
            const auto& parameters = tiles_.item.parameters;
            const expr first = builder_.integer_argument(index->name + "_first",
                                                         passes::of_launch("offset", which));
            const expr end =
                builder_.integer_argument(index->name + "_end", passes::range_end(which));
            const expr id = entry_builder::work_item(fn::global_id, static_cast<int>(axes_.size()));
            axes_.push_back({static_cast<std::size_t>(std::ranges::find(parameters, index) -
                                                      parameters.begin()),
                             which == tiles_.lane_axis, first, end,
                             builder_.define(index->name, binary(op::add, first,
                                                                 binary(op::multiply, id, size))),
                             size});
        }
    }

    static axis& lanes_in(corner& at) { return *std::ranges::find_if(at, &axis::has_lanes); }

    std::vector<expr> arguments_at(const function& code, const corner& at) const {
        std::vector<expr> arguments = arguments_;
        for (const axis& each : at)
            arguments[each.position] = convert(code.parameters[each.position]->of, each.start);
        return arguments;
    }

    stmt run_at(function* code, const corner& at) const {
        return call(where_, nullptr, code, arguments_at(*code, at));
    }

    expr holds_at(const tile_version& version, const corner& at) const {
        const std::vector<variable>& parameters = version.code.parameters;
        const std::vector<expr> arguments = arguments_at(version.code, at);
        return rewrite(version.holds, [&](const expr& e) {
            const auto found = std::ranges::find(parameters, e->named);
            return found == parameters.end() ? e : arguments[found - parameters.begin()];
        });
    }

    expr define(block& out, const std::string& name, const expr& value) const {
        out.push_back(assign(where_, place_of(new_variable(name, value->of)), value));
        return out.back().target;
    }

    std::string name_of(const axis& each) const {
        return tiles_.item.parameters[each.position]->name;
    }

    block interior_or_general() {
        corner part = axes_;
        axis& columns = lanes_in(part);
        expr is_interior = boolean(true);
        for (const axis& each : axes_)
            if (each.size > 1) is_interior = both(is_interior, each.fits());
        is_interior = both(is_interior, holds_at(*tiles_.interior, axes_));

        block otherwise;
        if (columns.size == tiles_.general.columns) {
            otherwise = general_tile(part);
        } else {
            const variable piece = new_variable("piece", long_type());
            const std::int64_t pieces = columns.size / tiles_.general.columns;
            block body;
            columns.size = tiles_.general.columns;
            columns.start = define(body, name_of(columns) + "_piece",
                                   binary(op::add, columns.start,
                                          binary(op::multiply, place_of(piece), columns.size)));
            body.push_back(
                branch(where_, binary(op::less, columns.start, columns.end), general_tile(part)));
            otherwise =
                rare_loop(*builder_.made.code, where_, piece, long_value(pieces), std::move(body));
        }
        function* interior = program_.functions.add(clone(tiles_.interior->code));
        return {branch(where_, is_interior, {run_at(interior, axes_)}, std::move(otherwise))};
    }

    // A tile that would pass the end of the range is moved back, if its items may run twice.
    block general_tile(const corner& own) {
        block out;
        corner moved = own;
        expr is_inside = boolean(true);
        for (axis& each : moved) {
            if (each.size == 1) continue;
            const expr can_move =
                both(may_overlap_, binary(op::less_equal, each.first, each.last_start()));
            is_inside = both(is_inside, binary(op::logical_or, each.fits(), can_move));
            if (tiles_.can_redo)
                each.start = define(out, name_of(each) + "_tile",
                                    select(each.fits(), each.start, each.last_start()));
        }
        const expr is_whole = both(is_inside, holds_at(tiles_.general, moved));
        if (!tiles_.can_redo || is_number(tiles_.general.holds, 1)) {
            out.push_back(
                branch(where_, is_whole, {run_at(general_, moved)}, each_item(own, nullptr)));
            return out;
        }

        const expr is_covered = define(out, "is_covered", is_whole);
        const expr has_tile = define(out, "has_tile", is_covered);
        out.push_back(branch(where_, both(logical_not(has_tile), both(may_overlap_, is_inside)),
                             move_off_edge(moved, has_tile)));
        out.push_back(branch(where_, has_tile, {run_at(general_, moved)}));
        const axis& tile = lanes_in(moved);
        const auto is_left_out = [&](const expr& column) {
            const expr into_tile = convert(ulong_type(), binary(op::subtract, column, tile.start));
            return binary(op::logical_or, logical_not(has_tile),
                          binary(op::greater_equal, into_tile, tile.size));
        };
        out.push_back(branch(where_, logical_not(is_covered), each_item(own, is_left_out)));
        return out;
    }

    // Tries 1, -1, 2, -2... columns away, so that only the border itself is left to scalar code.
    block move_off_edge(corner moved, const expr& has_tile) {
        const axis& columns = lanes_in(moved);
        const expr turn = place_of(new_variable("turn", long_type()));
        const expr step = binary(op::add, turn, 1);
        const expr is_back = convert(bool_type(), binary(op::bit_and, turn, 1));
        const expr fits =
            both(binary(op::less_equal, columns.first, columns.start), columns.fits());
        block body{
            assign(where_, columns.start,
                   binary(op::add, columns.start, select(is_back, unary(op::negate, step), step))),
            assign(where_, has_tile, both(fits, holds_at(tiles_.general, moved)))};
        block search = rare_loop(*builder_.made.code, where_, turn->named, long_value(columns.size),
                                 std::move(body));
        search.back().blocks[0].push_back(exit_if(where_, has_tile, search.back().label));
        return search;
    }

    /// `wanted`, if there is one, says which columns to compute.
    block each_item(const corner& own, const std::function<expr(const expr&)>& wanted) {
        corner at = own;
        std::vector<variable> counters;
        for (axis& each : at)
            if (each.size > 1)
                each.start =
                    binary(op::add, each.start,
                           place_of(counters.emplace_back(new_variable("k", long_type()))));
        block made{run_at(program_.functions.add(clone(tiles_.item)), at)};
        if (wanted) made = {branch(where_, wanted(lanes_in(at).start), std::move(made))};
        auto counter = counters.begin();
        for (const axis& each : own)
            if (each.size > 1)
                made = rare_loop(*builder_.made.code, where_, *counter++,
                                 select(each.fits(), long_value(each.size),
                                        binary(op::subtract, each.end, each.start)),
                                 std::move(made));
        return made;
    }

    program& program_;
    entry_builder builder_;
    location where_;
    tile_layout tiles_;
    /// With the index left null.
    std::vector<expr> arguments_;
    expr may_overlap_ = boolean(false);
    /// By OpenCL dimension.
    corner axes_;
    function* general_ = nullptr;
};

} // namespace

entry make_tile_entry(program& program, std::size_t number, metadata::variant variant,
                      tile_layout tiles) {
    return tile_entry_writer(program, number, std::move(variant), std::move(tiles)).run();
}

} // namespace cleat::tiling
