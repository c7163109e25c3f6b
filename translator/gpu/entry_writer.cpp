#include "gpu/entry_writer.hpp"

#include "analysis/integers/reader.hpp"
#include "gpu/narrow.hpp"
#include "legalize/entries.hpp"
#include "tile/edge_assumptions.hpp"

#include <bit>

namespace cleat::gpu {
namespace {

using namespace ir;
using passes::entry_builder;
using passes::formula;
using passes::number;
using passes::of_launch;
using passes::operation;
using role = launch_input::role;

/// An index may pass the end of the range by a group of tiles.
constexpr bounds any_index{0, largest_input + (1 << 16)};

bounds bounds_of(role what) {
    return what == role::stride ? bounds{-largest_input, largest_input} : any_index;
}

void split_conjunction(const expr& test, std::vector<expr>& parts) {
    if (test->kind != op::logical_and) return parts.push_back(test);
    for (const expr& operand : test->operands) split_conjunction(operand, parts);
}

/// Of the comparisons that differ only in a constant, keeps the strictest.
expr without_implied(const expr& holds) {
    std::vector<expr> parts;
    split_conjunction(holds, parts);
    analysis::integer_reader reader;
    std::vector<expr> kept;
    std::map<analysis::symbolic, std::pair<std::size_t, std::int64_t>> strictest;
    for (const expr& test : parts) {
        if (test->kind < op::less || test->kind > op::greater_equal ||
            test->operands[0]->of != long_type()) {
            kept.push_back(test);
            continue;
        }
        const std::size_t larger = test->kind >= op::greater ? 0 : 1;
        const analysis::symbolic gap = reader.symbols.subtract(
            reader.modular(test->operands[larger]), reader.modular(test->operands[1 - larger]));
        const std::int64_t constant = gap->contains({}) ? gap->at({}) : 0;
        const std::int64_t slack =
            constant - (test->kind == op::less || test->kind == op::greater ? 1 : 0);
        const auto [known, is_new] = strictest.try_emplace(
            reader.symbols.subtract(gap, reader.symbols.constant(constant)), kept.size(), slack);
        auto& [position, least] = known->second;
        if (is_new) kept.push_back(test);
        if (slack < least) kept[position] = test;
        least = std::min(least, slack);
    }
    return tiling::all_of(kept);
}

class entry_writer {
public:
    entry_writer(program& program, std::size_t kernel, metadata::variant variant,
                 const entry_layout& layout)
        : program_(program), builder_(program, kernel, std::move(variant)), layout_(layout),
          form_(layout.form), described_(builder_.made.description), where_(builder_.kernel.where),
          needs_(form_.needs) {}

    entry run() {
        add_inputs();
        const int rank = static_cast<int>(form_.sizes.size());
        for (int dimension = 0; dimension < rank; ++dimension)
            described_.geometry.axes.push_back((form_.row_axis - dimension + rank) % rank);
        described_.geometry.groups = layout_.groups;
        described_.lanes = form_.points();
        if (form_.group.empty())
            write_tile();
        else
            write_staged();
        narrow_integers(*builder_.made.code, known_);
        needs_.insert(needs_.begin(), *described_.guard);
        described_.guard = passes::joined("&&", needs_);
        builder_.made.arrays_are_separate = true;
        return std::move(builder_.made);
    }

private:
    void add_inputs() {
        const kernel& kernel = builder_.kernel;
        std::vector<formula> offsets;
        std::vector<formula> sizes;
        for (int axis = 0; axis < kernel.description.range_rank; ++axis) {
            offsets.push_back(of_launch("offset", axis));
            needs_.push_back(operation(">=", {offsets.back(), number(0)}));
            sizes.push_back(passes::range_end(axis));
        }
        for (const metadata::parameter& each : kernel.description.parameters)
            if (each.kind == metadata::parameter_kind::array)
                offsets.push_back(passes::of_array("byte_offset", each.name));
        builder_.has_no_offsets =
            builder_.known_to_be_zero("offsets", passes::joined("|", offsets));
        builder_.small_inputs = layout_.small_inputs;
        arguments_ = builder_.array_and_value_inputs();

        analysis::usage uses(layout_.single.code);
        for (std::size_t k = 0; k < kernel.inputs.size(); ++k) {
            const role what = kernel.inputs[k].what;
            const variable& parameter = layout_.single.code.parameters[k];
            if (what != role::extent && what != role::stride) continue;
            known_[arguments_[k]->named.get()] = bounds_of(what);
            arguments_[k] = convert(int_type(), arguments_[k]);
            if (uses[parameter.get()].reads == 0) continue;
            const formula& size = sizes.emplace_back(
                *passes::to_formula(place_of(parameter), layout_.single.inputs()));
            if (what == role::stride) sizes.push_back(operation("-", {number(0), size}));
        }
        needs_.push_back(operation("<=", {passes::joined("max", sizes), number(largest_input)}));
        if (layout_.single.code.parameters.size() > arguments_.size())
            arguments_.push_back(builder_.add_argument("failure_report", pointer_to(long_type()),
                                                       {.role = metadata::argument_role::failure}));
    }

    /// The range is [first, end), and `position` is that of the index among the parameters.
    struct axis_range {
        std::size_t position;
        std::string name;
        expr first;
        expr end;
    };

    expr define_index(const std::string& name, const expr& value) {
        expr named = builder_.define(name, convert(int_type(), value));
        known_[named->named.get()] = any_index;
        return named;
    }

    axis_range range_of(int axis) {
        const variable index = form_.inputs().index(axis);
        const auto& parameters = form_.code.parameters;
        const expr first = define_index(
            index->name + "_first",
            builder_.offset_argument(index->name + "_offset", of_launch("offset", axis)));
        const expr end = builder_.integer_argument(index->name + "_end", passes::range_end(axis));
        known_[end->named.get()] = any_index;
        return {static_cast<std::size_t>(std::ranges::find(parameters, index) - parameters.begin()),
                index->name, first, convert(int_type(), end)};
    }

    static expr work_item(builtin_id called, std::size_t dimension) {
        return convert(int_type(), ask_launch(called, static_cast<int>(dimension)));
    }

    static formula divided_up(const formula& count, std::int64_t size) {
        if (size == 1) return count;
        return operation("/", {operation("+", {count, number(size - 1)}), number(size)});
    }

    stmt call_to(const candidate& form, std::vector<expr> arguments) const {
        function* code = program_.functions.add(clone(form.code));
        known_bounds given;
        for (std::size_t k = 0; k < code->parameters.size(); ++k) {
            const role what =
                k < form.kernel->inputs.size() ? form.kernel->inputs[k].what : role::global_index;
            if (what >= role::extent && code->parameters[k]->of == int_type())
                given[code->parameters[k].get()] = bounds_of(what);
        }
        narrow_integers(*code, std::move(given));
        return call(where_, nullptr, code, std::move(arguments));
    }

    // Tiles start at multiples of their size, which keeps them aligned whatever the offset.
    void write_tile() {
        std::vector<axis_range> ranges;
        std::vector<formula> remainders;
        expr is_whole = boolean(true);
        expr has_points = boolean(true);
        for (const int axis : described_.geometry.axes) {
            const std::size_t dimension = ranges.size();
            const axis_range& range = ranges.emplace_back(range_of(axis));
            const std::int64_t size = form_.sizes[axis];
            const bool is_tiled = size > layout_.single.sizes[axis];
            const expr start = is_tiled ? binary(op::bit_and, range.first, -size) : range.first;
            const expr index = arguments_[range.position] = define_index(
                range.name,
                binary(op::add, start,
                       binary(op::multiply, work_item(fn::global_id, dimension), size)));
            has_points = both(has_points, binary(op::less, index, range.end));
            is_whole =
                both(is_whole, binary(op::less, binary(op::add, index, size - 1), range.end));

            formula count = of_launch("range", axis);
            if (is_tiled) {
                is_whole = both(is_whole, binary(op::greater_equal, index, range.first));
                remainders.push_back(operation("%", {of_launch("offset", axis), number(size)}));
                count = operation("+", {remainders.back(), count});
            }
            described_.geometry.items.push_back(divided_up(count, size));
            std::int64_t widest = 1;
            for (const auto& group : layout_.groups) widest = std::max(widest, group[dimension]);
            remainders.push_back(operation("%", {of_launch("range", axis), number(size * widest)}));
        }
        if (!layout_.groups.empty()) {
            const expr has_whole_groups =
                builder_.known_to_be_zero("remainders", passes::joined("|", remainders));
            is_whole = either(has_whole_groups, is_whole);
            has_points =
                both(either(logical_not(has_whole_groups), boolean(!is_number(form_.holds, 1))),
                     has_points);
        }
        const expr holds = rewrite(without_implied(form_.holds), [&](const expr& e) {
            const auto found = std::ranges::find(form_.code.parameters, e->named);
            return found == form_.code.parameters.end()
                       ? e
                       : arguments_[found - form_.code.parameters.begin()];
        });
        block otherwise;
        if (form_.sizes != layout_.single.sizes)
            otherwise = {branch(where_, has_points, each_point(ranges))};
        builder_.emit(branch(where_, both(is_whole, holds), {call_to(form_, arguments_)},
                             std::move(otherwise)));
    }

    block each_point(const std::vector<axis_range>& ranges) {
        needs_.insert(needs_.end(), layout_.single.needs.begin(), layout_.single.needs.end());
        std::vector<expr> arguments = arguments_;
        std::vector<std::pair<variable, std::int64_t>> loops;
        expr is_inside = boolean(true);
        for (std::size_t dimension = 0; dimension < ranges.size(); ++dimension) {
            const int axis = described_.geometry.axes[dimension];
            const axis_range& range = ranges[dimension];
            if (form_.sizes[axis] == layout_.single.sizes[axis]) continue;
            loops.emplace_back(new_variable("k", int_type()), form_.sizes[axis]);
            expr& index = arguments[range.position];
            index = binary(op::add, index, place_of(loops.back().first));
            is_inside = both(is_inside, both(binary(op::greater_equal, index, range.first),
                                             binary(op::less, index, range.end)));
        }
        block made{branch(where_, is_inside, {call_to(layout_.single, std::move(arguments))})};
        for (const auto& [counter, count] : loops) {
            made = counted_loop(*builder_.made.code, where_, counter, long_value(count),
                                std::move(made));
            made.back().text = "unroll 1";
            made.back().vectorizing = loop_vectorizing::declined;
        }
        return made;
    }

    void write_staged() {
        std::map<int, std::array<expr, 2>> by_axis;
        std::vector<std::int64_t>& group = builder_.made.required_group;
        for (const int axis : described_.geometry.axes) {
            const std::size_t dimension = group.size();
            group.push_back(form_.group[axis]);
            const std::int64_t span = group.back() * form_.sizes[axis];
            described_.geometry.items.push_back(
                operation("*", {divided_up(of_launch("range", axis), span), number(group.back())}));
            const axis_range range = range_of(axis);
            const expr own = arguments_[range.position] = define_index(
                range.name + "_own",
                binary(op::add, range.first,
                       binary(op::multiply, work_item(fn::group_id, dimension), span)));
            if (span == 1) continue;
            arguments_[range.position] =
                define_index(range.name, builtin(fn::min, int_type(),
                                                 {own, binary(op::subtract, range.end, span)}));
            by_axis[axis] = {work_item(fn::local_id, dimension), own};
        }
        described_.geometry.groups = {group};
        for (const auto& [axis, values] : by_axis)
            arguments_.insert(arguments_.end(), values.begin(), values.end());
        for (const variable& panel : form_.panels)
            arguments_.push_back(convert(form_.code.parameters[arguments_.size()]->of,
                                         ir::address(element(place_of(panel), long_value(0)))));
        builder_.emit(call_to(form_, arguments_));
    }

    program& program_;
    entry_builder builder_;
    const entry_layout& layout_;
    const candidate& form_;
    metadata::variant& described_;
    location where_;
    std::vector<formula> needs_;
    std::vector<expr> arguments_;
    known_bounds known_;
};

} // namespace

entry write_entry(program& program, std::size_t number, metadata::variant variant,
                  const entry_layout& layout) {
    return entry_writer(program, number, std::move(variant), layout).run();
}

} // namespace cleat::gpu
