// The shapes of arrays that come with none: `out` arrays, `local` arrays and generated ones.
#include "cli/job/job.hpp"
#include "metadata/formula.hpp"

namespace cleat::cli {
namespace {

using metadata::expression;
using metadata::parameter_kind;

constexpr std::int64_t unknown = -1;

class sizer final : metadata::formula_inputs {
public:
    sizer(stage& step, std::vector<int> open)
        : step_(step), kernel_(*step.kernel), open_(std::move(open)) {
        for (const int position : open_) extents(position).assign(rank(position), unknown);
        std::ranges::stable_partition(open_, [this](int position) {
            return kernel_.parameters[position].name == kernel_.range_from;
        });
    }

    /// Each guess may let the equalities settle more.
    void run() {
        do {
            while (copy_swapped() || solve_requirements()) {
            }
        } while (std::ranges::any_of(open_, [this](int position) { return guess(position); }));

        for (const int position : open_) {
            if (is_sized(position)) continue;
            const metadata::parameter& parameter = kernel_.parameters[position];
            throw usage_error("nothing says how large " + quote(parameter.name) +
                              " is; give --shape " + parameter.name + "=" +
                              shape_text(shape(parameter.rank, 64)) +
                              (parameter.kind == parameter_kind::local ? "" : " or --range") +
                              ", with the size that you need");
        }
    }

private:
    shape& extents(int position) const { return step_.arguments[position].extents; }
    int rank(int position) const { return kernel_.parameters[position].rank; }
    bool is_sized(int position) const {
        return std::ranges::count(extents(position), unknown) == 0;
    }

    /// A rank-1 parameter takes any array flat, so it keeps the model's whole shape.
    bool fill_from(int position, const shape& model) {
        shape& own = extents(position);
        const shape before = own;
        if (rank(position) == 1 && !is_sized(position)) own = model;
        for (std::size_t axis = 0; axis < model.size() && model.size() <= own.size(); ++axis)
            if (own[axis] == unknown) own[axis] = model[axis];
        return own != before;
    }

    bool copy_swapped() {
        for (const auto& [a, b] : step_.swaps)
            if ((is_sized(a) && fill_from(b, extents(a))) ||
                (is_sized(b) && fill_from(a, extents(b))))
                return true;
        return false;
    }

    bool guess(int position) {
        if (is_sized(position) || kernel_.parameters[position].kind == parameter_kind::local)
            return false;
        shape reach(step_.overrides.range.begin(), step_.overrides.range.end());
        for (int axis = 0; axis < std::ssize(reach); ++axis)
            if (__builtin_add_overflow(reach[axis], std::max<std::int64_t>(offset(axis), 0),
                                       &reach[axis]))
                throw data_error("--offset and --range overflow 64 bits");
        if (!reach.empty() && fill_from(position, reach)) return true;
        for (const bool given : {true, false})
            for (int other = 0; other < std::ssize(kernel_.parameters); ++other)
                if (kernel_.parameters[other].kind == parameter_kind::array && is_sized(other) &&
                    rank(other) == rank(position) && !kernel_.parameters[other].unused &&
                    given == (std::ranges::count(open_, other) == 0))
                    return fill_from(position, extents(other));
        return false;
    }

    bool solve_requirements() {
        for (const metadata::requirement& needed : kernel_.requirements)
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
            return fill_from(flat_array(&sought), extents(flat_array(&known)));
        return solve(sought, *value);
    }

    /// Sets the one unknown extent in `sought` so that it comes to `value`.
    bool solve(const expression& sought, metadata::wide_integer value) {
        if (value > INT64_MAX || value < INT64_MIN) return false;
        if (sought.op == "extent") {
            const int position = position_of(sought);
            if (value < 0 || is_sized(position) || extents(position)[sought.integer] != unknown)
                return false;
            extents(position)[sought.integer] = static_cast<std::int64_t>(value);
            return true;
        }
        if (sought.op == "convert") return solve(sought.operands[0], value);
        if (sought.operands.size() != 2) return false;
        const auto left = evaluate(sought.operands[0]);
        const auto right = evaluate(sought.operands[1]);
        if (left.has_value() == right.has_value()) return false;
        const expression& inner = sought.operands[left ? 1 : 0];
        const metadata::wide_integer other = left ? *left : *right;
        if (sought.op == "+") return solve(inner, value - other);
        if (sought.op == "-") return solve(inner, left ? other - value : value + other);
        if (sought.op == "*") return other != 0 && solve(inner, value / other);
        if (sought.op == "/") return right && solve(inner, value * other);
        return false;
    }

    int position_of(const expression& leaf) const {
        return metadata::find_parameter(kernel_, leaf.parameter);
    }

    std::optional<std::int64_t> evaluate(const expression& source) const {
        try {
            return metadata::formula(source, kernel_).evaluate_integer(*this);
        } catch (const metadata::formula_error&) {
            return std::nullopt;
        }
    }

    [[noreturn]] static void not_known() { throw metadata::formula_error("not known yet"); }

    std::int64_t extent(int parameter, int axis) const override {
        if (rank(parameter) == 1 && is_sized(parameter)) return element_count(extents(parameter));
        if (extents(parameter)[axis] == unknown) not_known();
        return extents(parameter)[axis];
    }
    const void* value(int parameter) const override {
        if (step_.is_computed(parameter)) not_known();
        return step_.arguments[parameter].data.get();
    }
    std::int64_t range(int axis) const override {
        if (axis >= step_.overrides.range.rank()) not_known();
        return step_.overrides.range[axis];
    }
    std::int64_t offset(int axis) const override { return step_.overrides.offset[axis]; }
    std::int64_t stride(int, int) const override { not_known(); }
    std::int64_t byte_offset(int) const override { not_known(); }
    int misalignment(int) const override { not_known(); }
    bool separate() const override { not_known(); }

    stage& step_;
    const metadata::kernel& kernel_;
    std::vector<int> open_;
};

} // namespace

void size_open_arrays(stage& step, std::vector<int> open) { sizer(step, std::move(open)).run(); }

} // namespace cleat::cli
