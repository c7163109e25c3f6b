#include "metadata/bounds.hpp"

#include <algorithm>

namespace cleat::metadata {
namespace {

constexpr wide_integer unbounded = interval::unbounded;
constexpr interval everything{-unbounded, unbounded};
/// Ends that lie further out are widened, so that no arithmetic on them overflows unseen.
constexpr wide_integer horizon = wide_integer{1} << 65;

interval within_horizon(const interval& a) {
    if (a.empty()) return {};
    return {a.low < -horizon ? -unbounded : std::min(a.low, horizon),
            a.high > horizon ? unbounded : std::max(a.high, -horizon)};
}

bool is_unbounded(wide_integer end) { return end == unbounded || end == -unbounded; }

template <class Operation>
interval at_corners(const interval& a, const interval& b, Operation apply) {
    const auto [low, high] = std::minmax(
        {apply(a.low, b.low), apply(a.low, b.high), apply(a.high, b.low), apply(a.high, b.high)});
    return {low, high};
}

interval sum(const interval& a, const interval& b) { return {a.low + b.low, a.high + b.high}; }

interval product(const interval& a, const interval& b) {
    return at_corners(a, b, [](wide_integer x, wide_integer y) {
        wide_integer result = 0;
        if (!__builtin_mul_overflow(x, y, &result)) return result;
        return (x < 0) == (y < 0) ? unbounded : -unbounded;
    });
}

bool has_zero(const interval& a) { return a.low <= 0 && a.high >= 0; }

interval quotient(const interval& a, const interval& b) {
    if (has_zero(b)) return everything;
    return at_corners(a, b, [](wide_integer x, wide_integer y) {
        return is_unbounded(x) ? (y < 0 ? -x : x) : x / y;
    });
}

interval remainder(const interval& a, const interval& b) {
    if (has_zero(b)) return everything;
    if (b.low == b.high && !is_unbounded(a.low) && !is_unbounded(a.high) &&
        a.low / b.low == a.high / b.low)
        return {a.low % b.low, a.high % b.low};
    const wide_integer most = std::max(-b.low, b.high) - 1;
    return {std::clamp<wide_integer>(a.low, -most, 0), std::clamp<wide_integer>(a.high, 0, most)};
}

interval shifted_right(const interval& a, const interval& b) {
    if (b.low < 0 || b.high > 64) return everything;
    return at_corners(a, b, [](wide_integer x, wide_integer y) {
        return is_unbounded(x) ? x : x >> static_cast<int>(y);
    });
}

/// The least 2^n - 1 that is at least `x`.
wide_integer mask_over(wide_integer x) {
    wide_integer mask = 0;
    while (mask < x) mask = 2 * mask + 1;
    return mask;
}

interval common_part(const interval& a, const interval& b) {
    return {std::max(a.low, b.low), std::min(a.high, b.high)};
}

/// x | y and x ^ y have x's bits above those of y.
interval with_low_bits(const interval& a, const interval& b) {
    const auto one_way = [](const interval& x, const interval& y) {
        const wide_integer mask = mask_over(y.high);
        return y.low < 0 ? everything : interval{x.low & ~mask, x.high | mask};
    };
    return common_part(one_way(a, b), one_way(b, a));
}

/// x & y is x less some of the bits that y lacks.
interval masked(const interval& a, const interval& b) {
    const auto one_way = [](const interval& x, const interval& y) {
        if (x.low < 0) return y.high < 0 ? interval{x.low - mask_over(~y.low), x.high} : everything;
        const wide_integer lacking = mask_over(x.high) & (y.low == y.high ? ~y.low : -1);
        return interval{std::max<wide_integer>(x.low - lacking, 0), x.high};
    };
    return common_part(one_way(a, b), one_way(b, a));
}

interval truth(bool is_certain, bool is_possible) { return {is_certain, is_possible}; }
interval as_truth(const interval& a) { return truth(!has_zero(a), a != interval{0, 0}); }

interval is_at_least(const interval& a, const interval& b) {
    return truth(a.low >= b.high, a.high >= b.low);
}

interval is_equal(const interval& a, const interval& b) {
    return truth(a.low == a.high && a == b, !common_part(a, b).empty());
}

interval is_unequal(const interval& a, const interval& b) {
    const interval equal = is_equal(a, b);
    return {1 - equal.high, 1 - equal.low};
}

interval smaller(const interval& a, const interval& b) {
    return {std::min(a.low, b.low), std::min(a.high, b.high)};
}

interval larger(const interval& a, const interval& b) {
    return {std::max(a.low, b.low), std::max(a.high, b.high)};
}

interval both(const interval& a, const interval& b) { return smaller(as_truth(a), as_truth(b)); }
interval one_of(const interval& a, const interval& b) { return larger(as_truth(a), as_truth(b)); }
interval at_least(const interval& a, const interval& b) { return {std::max(a.low, b.low), a.high}; }
interval at_most(const interval& a, const interval& b) { return {a.low, std::min(a.high, b.high)}; }

interval converted(const scalar_type& type, const interval& a) {
    if (type.kind == scalar_kind::boolean) return as_truth(a);
    const int bits = 8 * type.size;
    const wide_integer modulus = wide_integer{1} << bits;
    const wide_integer least = type.kind == scalar_kind::signed_integer ? -modulus / 2 : 0;
    const wide_integer turns = (a.low - least) >> bits;
    if (turns != (a.high - least) >> bits) return {least, least + modulus - 1};
    return {a.low - turns * modulus, a.high - turns * modulus};
}

struct binary_operator {
    std::string_view name;
    interval (*rule)(const interval&, const interval&);
};

const binary_operator* find_binary(std::string_view name) {
    static constexpr auto operators = std::to_array<binary_operator>({
        {"+", sum},
        {"*", product},
        {"/", quotient},
        {"%", remainder},
        {">>", shifted_right},
        {"&", masked},
        {"|", with_low_bits},
        {"^", with_low_bits},
        {">=", is_at_least},
        {"==", is_equal},
        {"!=", is_unequal},
        {"&&", both},
        {"||", one_of},
        {"min", smaller},
        {"max", larger},
        {"either", hull},
        {"at_least", at_least},
        {"at_most", at_most},
    });
    const auto* found = std::ranges::find(operators, name, &binary_operator::name);
    return found == operators.end() ? nullptr : found;
}

/// A set without the limits that conditions have put on it.
expression without_limits(const expression& set) {
    return set.op == "at_least" || set.op == "at_most" ? without_limits(set.operands[0]) : set;
}

} // namespace

// A cut subscript reads at_least(max(min(subscript, last), 0), 0), with "any" for a part that was
// too long to write out. A clamp of the kernel's own may read the same, so its values stay in the
// set.
expression with_stray_subscripts(expression set) {
    for (expression& operand : set.operands) operand = with_stray_subscripts(std::move(operand));
    if (set.op != "at_least" || set.operands[1] != expression{.integer = 0}) return set;
    expression raised = without_limits(set.operands[0]);
    if (raised.op != "max" && raised.op != "any") return set;
    if (raised.op == "any") return raised;
    const expression lowered = without_limits(raised.operands[0]);
    if (lowered.op != "min") return {.op = "any"};
    // Whatever a clamp gives is one of its three operands.
    const expression ends{.op = "either", .operands = {lowered.operands[1], raised.operands[1]}};
    return {.op = "either", .operands = {lowered.operands[0], ends}};
}

interval hull(const interval& a, const interval& b) {
    return {std::min(a.low, b.low), std::max(a.high, b.high)};
}

std::optional<int> set_operand_count(std::string_view op) {
    if (find_binary(op)) return 2;
    if (op == "index" || op == "any") return 0;
    const bool is_shared = op == "integer" || op == "extent" || op == "stride" || op == "value" ||
                           op == "convert" || op == "?:";
    return is_shared ? operand_count(op) : std::nullopt;
}

bounds_formula::bounds_formula(const expression& source, const kernel& owner)
    : axis_(static_cast<int>(source.integer)), type_(find_scalar(source.type)) {
    if (set_operand_count(source.op) != std::ssize(source.operands) ||
        (source.op == "convert" && !type_) || (type_ && type_->kind == scalar_kind::floating))
        throw formula_error("'" + source.op + "' does not give a set of integers here");
    for (const expression& operand : source.operands) operands_.emplace_back(operand, owner);
    if (const binary_operator* found = find_binary(source.op)) {
        form_ = form::binary;
        rule_ = found->rule;
    } else if (!operands_.empty()) {
        form_ = source.op == "convert" ? form::convert : form::choice;
    } else if (source.op == "index" || source.op == "any") {
        form_ = source.op == "index" ? form::index : form::any;
    } else {
        single_ = formula(source, owner);
    }
}

interval bounds_formula::evaluate(const formula_inputs& inputs) const {
    if (form_ == form::any) return everything;
    if (form_ == form::index)
        return within_horizon(
            {inputs.offset(axis_), inputs.offset(axis_) + inputs.range(axis_) - 1});
    if (form_ == form::single) {
        const wide_integer value = single_.evaluate(inputs).integer;
        return {value, value};
    }
    const interval first = operands_[0].evaluate(inputs);
    // A set is empty only where no work-item reaches the access.
    if (first.empty() && rule_ != hull) return {};
    if (form_ == form::choice)
        return hull(first != interval{0, 0} ? operands_[1].evaluate(inputs) : interval(),
                    has_zero(first) ? operands_[2].evaluate(inputs) : interval());
    if (form_ == form::convert) return converted(*type_, first);
    const interval second = operands_[1].evaluate(inputs);
    return second.empty() && rule_ != hull ? interval() : within_horizon(rule_(first, second));
}

} // namespace cleat::metadata
