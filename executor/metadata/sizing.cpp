#include "metadata/sizing.hpp"

#include "metadata/formula.hpp"

#include <algorithm>

namespace cleat::metadata {
namespace {

constexpr std::int64_t unknown = -1;

std::int64_t element_count(const extents& shape) {
    if (std::ranges::count(shape, 0) != 0) return 0;
    std::int64_t count = 1;
    for (const std::int64_t extent : shape)
        if (__builtin_mul_overflow(count, extent, &count)) throw formula_error("too many elements");
    return count;
}

class sizer final : formula_inputs {
public:
    sizer(const kernel& callee, partial_call& call, std::vector<int> open)
        : call_(call), kernel_(callee), open_(std::move(open)) {
        for (const int position : open_) shape_of(position).assign(rank(position), unknown);
        std::ranges::stable_partition(open_, [this](int position) {
            return kernel_.parameters[position].name == kernel_.range_from;
        });
    }

    /// Each guess may let the equalities settle more.
    int run() {
        do {
            while (copy_alike() || solve_requirements()) {
            }
        } while (std::ranges::any_of(open_, [this](int position) { return guess(position); }));

        const auto left = std::ranges::find_if(open_, [this](int at) { return !is_sized(at); });
        return left == open_.end() ? -1 : *left;
    }

private:
    extents& shape_of(int position) const { return call_.shapes[position]; }
    int rank(int position) const { return kernel_.parameters[position].rank; }
    bool is_sized(int position) const {
        return std::ranges::count(shape_of(position), unknown) == 0;
    }

    /// A rank-1 parameter takes any array flat, so it keeps the model's whole shape.
    bool fill_from(int position, const extents& model) {
        extents& own = shape_of(position);
        const extents before = own;
        if (rank(position) == 1 && !is_sized(position)) own = model;
        for (std::size_t axis = 0; axis < model.size() && model.size() <= own.size(); ++axis)
            if (own[axis] == unknown) own[axis] = model[axis];
        return own != before;
    }

    bool copy_alike() {
        for (const auto& [a, b] : call_.alike)
            if ((is_sized(a) && fill_from(b, shape_of(a))) ||
                (is_sized(b) && fill_from(a, shape_of(b))))
                return true;
        return false;
    }

    bool guess(int position) {
        if (is_sized(position) || kernel_.parameters[position].kind == parameter_kind::local)
            return false;
        extents reach = call_.range;
        for (int axis = 0; axis < std::ssize(reach); ++axis)
            if (__builtin_add_overflow(reach[axis], std::max<std::int64_t>(offset(axis), 0),
                                       &reach[axis]))
                throw formula_error("the offset and the range overflow 64 bits");
        if (!reach.empty() && fill_from(position, reach)) return true;
        for (const bool given : {true, false})
            for (int other = 0; other < std::ssize(kernel_.parameters); ++other)
                if (kernel_.parameters[other].kind == parameter_kind::array && is_sized(other) &&
                    rank(other) == rank(position) && !kernel_.parameters[other].unused &&
                    given == (std::ranges::count(open_, other) == 0))
                    return fill_from(position, shape_of(other));
        return false;
    }

    bool solve_requirements() {
        for (const requirement& needed : kernel_.requirements)
            if (!needed.implied && solve_condition(needed.condition)) return true;
        return false;
    }

    bool solve_condition(const expression& condition) {
        const std::vector<expression>& sides = condition.operands;
        if (condition.op == "&&") return solve_condition(sides[0]) || solve_condition(sides[1]);
        if (condition.op == "convert") return solve_condition(sides[0]);
        return condition.op == "==" &&
               (solve_equality(sides[0], sides[1]) || solve_equality(sides[1], sides[0]));
    }

    bool solve_equality(const expression& sought, const expression& known) {
        const auto value = evaluate(known);
        if (!value) return false;
        const auto flat_array = [this](const expression* side) {
            while (side->op == "convert") side = side->operands.data();
            const int position = side->op == "extent" ? position_of(*side) : -1;
            return position >= 0 && rank(position) == 1 ? position : -1;
        };
        if (flat_array(&sought) >= 0 && flat_array(&known) >= 0)
            return fill_from(flat_array(&sought), shape_of(flat_array(&known)));
        return solve(sought, *value);
    }

    /// Sets the one unknown extent in `sought` so that it comes to `value`.
    bool solve(const expression& sought, wide_integer value) {
        if (value > INT64_MAX || value < INT64_MIN) return false;
        if (sought.op == "extent") {
            const int position = position_of(sought);
            if (value < 0 || is_sized(position) || shape_of(position)[sought.integer] != unknown)
                return false;
            shape_of(position)[sought.integer] = static_cast<std::int64_t>(value);
            return true;
        }
        if (sought.op == "convert") return solve(sought.operands[0], value);
        if (sought.operands.size() != 2) return false;
        const auto left = evaluate(sought.operands[0]);
        const auto right = evaluate(sought.operands[1]);
        if (left.has_value() == right.has_value()) return false;
        const expression& inner = sought.operands[left ? 1 : 0];
        const wide_integer other = left ? *left : *right;
        if (sought.op == "+") return solve(inner, value - other);
        if (sought.op == "-") return solve(inner, left ? other - value : value + other);
        if (sought.op == "*") return other != 0 && solve(inner, value / other);
        if (sought.op == "/") return right && solve(inner, value * other);
        return false;
    }

    int position_of(const expression& leaf) const {
        return find_parameter(kernel_, leaf.parameter);
    }

    std::optional<std::int64_t> evaluate(const expression& source) const {
        try {
            return formula(source, kernel_).evaluate_integer(*this);
        } catch (const formula_error&) {
            return std::nullopt;
        }
    }

    [[noreturn]] static void not_known() { throw formula_error("not known yet"); }

    std::int64_t extent(int parameter, int axis) const override {
        const extents& shape = shape_of(parameter);
        if (rank(parameter) == 1 && is_sized(parameter)) return element_count(shape);
        if (axis >= std::ssize(shape) || shape[axis] == unknown) not_known();
        return shape[axis];
    }
    const void* value(int parameter) const override {
        if (!call_.values[parameter]) not_known();
        return call_.values[parameter];
    }
    std::int64_t range(int axis) const override {
        if (axis >= std::ssize(call_.range)) not_known();
        return call_.range[axis];
    }
    std::int64_t offset(int axis) const override {
        return axis < std::ssize(call_.offset) ? call_.offset[axis] : 0;
    }
    std::int64_t stride(int, int) const override { not_known(); }
    std::int64_t byte_offset(int) const override { not_known(); }
    int misalignment(int) const override { not_known(); }
    bool separate() const override { not_known(); }

    partial_call& call_;
    const kernel& kernel_;
    std::vector<int> open_;
};

} // namespace

int size_open_arrays(const kernel& callee, partial_call& call, std::vector<int> open) {
    return sizer(callee, call, std::move(open)).run();
}

} // namespace cleat::metadata
