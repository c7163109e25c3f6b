#include "sharing/update_forms.hpp"

#include <map>
#include <span>

namespace cleat::sharing {
namespace {

using namespace ir;
using form = std::optional<update_form>;

/// Whether the conversion keeps every value, or at least their order.
bool keeps_order(type from, type to) {
    if (is_floating(to)) return !is_floating(from) || to->size >= from->size;
    if (!is_integer(to) || is_floating(from)) return from == to;
    return is_bool(from) || from == to ||
           (to->size > from->size && (to->is_signed || !from->is_signed));
}

bool is_one(const value_node& node) { return node.kind == op::integer && node.number == 1; }

class form_finder {
public:
    form_finder(const value_graph& graph, value load, const std::vector<bool>& derived)
        : graph_(graph), nodes_(graph.nodes), load_(load), of_(graph.nodes[load].of),
          derived_(derived) {}

    /// Of `stored` where all the conditions hold, and of the old value elsewhere.
    form of_store(value stored, std::span<const value> path) {
        std::vector<test> tests;
        for (const value condition : path) add_tests({condition, true}, tests);
        form found = tests.empty() ? form_of(stored) : of_choice(tests, stored, load_);
        if (found) found->narrows = narrows_;
        return found;
    }

private:
    struct test {
        value condition;
        bool holds;
    };

    /// Splits a condition into those of its conjuncts that depend on the old value.
    void add_tests(test whole, std::vector<test>& tests) const {
        const value_node& node = nodes_[whole.condition];
        if (!derived_[whole.condition]) return;
        if (node.kind == op::logical_not) return add_tests({node.operands[0], !whole.holds}, tests);
        if (node.kind != (whole.holds ? op::logical_and : op::logical_or))
            return tests.push_back(whole);
        for (const value part : node.operands) add_tests({part, whole.holds}, tests);
    }

    static form joined(const form& a, const form& b) {
        if (!a || !b) return std::nullopt;
        if (a->operation == atomic_op::none) return b;
        return b->operation == atomic_op::none || a == b ? a : std::nullopt;
    }

    value without_conversions(value at, bool keeping_order) const {
        while (nodes_[at].kind == op::convert &&
               (!keeping_order || keeps_order(nodes_[nodes_[at].operands[0]].of, nodes_[at].of)))
            at = nodes_[at].operands[0];
        return at;
    }

    /// For min and max, which must see the old value in its own order.
    form of_ordered(value operand, value other, bool is_min, bool ignores_nans) {
        const type offered = nodes_[without_conversions(other, true)].of;
        narrows_ =
            narrows_ || (is_integer(of_) && is_integer(offered) && !keeps_order(offered, of_) &&
                         graph_.depends_on(other, {origin::loaded, origin::unknown}));
        const value own = without_conversions(operand, true);
        if (!keeps_order(of_, nodes_[own].of)) return std::nullopt;
        if (is_bool(of_)) return of_logic(own, is_min);
        const atomic_op exact = is_min ? atomic_op::least : atomic_op::greatest;
        const atomic_op plain = is_min ? atomic_op::min : atomic_op::max;
        return joined(form_of(own), update_form{is_floating(of_) && !ignores_nans ? exact : plain});
    }

    form of_logic(value operand, bool is_and) {
        const update_form own{is_and ? atomic_op::bit_and : atomic_op::bit_or, true};
        const value_node& node = nodes_[operand];
        const bool tests_number = node.kind == op::convert && is_bool(node.of);
        return joined(form_of(tests_number ? node.operands[0] : operand), own);
    }

    /// `taken` where the tests pass, and otherwise `kept`, which comes from the old value.
    form of_choice(const std::vector<test>& tests, value taken, value kept) {
        if (tests.size() != 1 || derived_[taken]) return std::nullopt;
        const auto [condition, holds] = tests[0];
        const value_node& node = nodes_[condition];
        if (is_bool(of_) && condition == kept) return of_logic(kept, holds);
        if (node.kind < op::less || node.kind > op::greater_equal) return std::nullopt;
        const bool old_is_first = derived_[node.operands[0]];
        const value old = node.operands[old_is_first ? 0 : 1];
        const value other = node.operands[old_is_first ? 1 : 0];
        if (without_conversions(old, true) != without_conversions(kept, true) ||
            without_conversions(other, false) != without_conversions(taken, false))
            return std::nullopt;
        const bool first_is_less = (node.kind == op::less || node.kind == op::less_equal) == holds;
        return of_ordered(old, other, first_is_less != old_is_first, false);
    }

    form of_select(const value_node& node) {
        const value condition = node.operands[0];
        const value first = node.operands[1];
        const value second = node.operands[2];
        if (!derived_[condition]) return joined(form_of(first), form_of(second));
        const bool takes_first = !derived_[first];
        std::vector<test> tests;
        add_tests({condition, takes_first}, tests);
        return of_choice(tests, takes_first ? first : second, takes_first ? second : first);
    }

    /// Wrapping sums, products and bits survive any integer type that is wide enough.
    form of_conversion(const value_node& node) {
        const type from = nodes_[node.operands[0]].of;
        const form inner = form_of(node.operands[0]);
        if (inner && (is_bool(of_) || inner->is_logical))
            return is_floating(from) && is_bool(of_) ? std::nullopt : inner;
        const bool keeps_enough =
            from->kind == of_->kind && node.of->kind == of_->kind && node.of->size >= of_->size;
        return keeps_enough ? inner : std::nullopt;
    }

    form of_arithmetic(const value_node& node, std::size_t own) {
        static const std::map<op, atomic_op> operations{
            {op::add, atomic_op::add},         {op::subtract, atomic_op::add},
            {op::mul_add, atomic_op::add},     {op::multiply, atomic_op::multiply},
            {op::bit_and, atomic_op::bit_and}, {op::bit_or, atomic_op::bit_or},
            {op::bit_xor, atomic_op::bit_xor}};
        const op kind = node.identity == fn::named("fma") ? op::mul_add : node.kind;
        const auto found = operations.find(kind);
        if (found == operations.end() || (node.kind == op::subtract && own != 0) ||
            (kind == op::mul_add && own != 2))
            return std::nullopt;
        const update_form step{found->second, is_bool(of_)};
        if (step.is_logical) {
            const value_node& other = nodes_[without_conversions(node.operands[1 - own % 2], true)];
            const bool is_bit = is_bool(other.of) || is_one(other) ||
                                (other.kind == op::bit_and && is_one(nodes_[other.operands[1]]));
            if (node.kind < op::bit_and || (node.kind == op::bit_xor && !is_bit) ||
                kind == op::mul_add)
                return std::nullopt;
        }
        return joined(form_of(node.operands[own]), step);
    }

    form compute(const value_node& node) {
        if (node.from == origin::carried) {
            form all = update_form{};
            for (const value operand : node.operands) all = joined(all, form_of(operand));
            return all;
        }
        const auto is_derived = [&](value operand) { return derived_[operand]; };
        if (node.from != origin::computed) return std::nullopt;
        if (node.kind == op::select) return of_select(node);
        if (std::ranges::count_if(node.operands, is_derived) != 1) return std::nullopt;
        const auto own = std::ranges::find_if(node.operands, is_derived);
        const value other = own == node.operands.begin() ? node.operands.back() : node.operands[0];
        if (node.kind == op::convert) return of_conversion(node);
        if (node.kind == op::logical_and || node.kind == op::logical_or)
            return of_logic(*own, node.kind == op::logical_and);
        if (node.identity == fn::min || node.identity == fn::max)
            return of_ordered(*own, other, node.identity == fn::min, false);
        if (node.identity == fn::fmin || node.identity == fn::fmax)
            return is_floating(of_) ? of_ordered(*own, other, node.identity == fn::fmin, true)
                                    : std::nullopt;
        return of_arithmetic(node, own - node.operands.begin());
    }

    form form_of(value at) {
        if (!derived_[at]) return std::nullopt;
        // A loop that comes round to the same node adds nothing more.
        const auto [known, is_new] = forms_.try_emplace(at, update_form{});
        if (is_new && at != load_) known->second = compute(nodes_[at]);
        return known->second;
    }

    const value_graph& graph_;
    const std::vector<value_node>& nodes_;
    value load_;
    type of_;
    const std::vector<bool>& derived_;
    std::map<value, form> forms_;
    bool narrows_ = false;
};

bool is_rounding(const value_node& node) {
    return node.kind == op::convert || node.identity == fn::to_half ||
           node.identity == fn::from_half;
}

} // namespace

bool is_rounded_update(const value_graph& graph, value stored, value load) {
    const auto inside = [&](value at) {
        while (is_rounding(graph.nodes[at])) at = graph.nodes[at].operands[0];
        return at;
    };
    const value_node& step = graph.nodes[inside(stored)];
    return is_floating(step.of) && !is_floating(graph.nodes[load].of) &&
           (is_binary(step.kind) || step.kind == op::mul_add) &&
           std::ranges::any_of(step.operands, [&](value each) { return inside(each) == load; });
}

std::optional<update_form> form_of_update(const value_graph& graph, const value_use& store,
                                          value load, const std::vector<bool>& derived) {
    const type of = graph.nodes[load].of;
    if (std::ranges::count(store.replaced, load) == 0 || store.by->target->of != of ||
        (!is_integer(of) && !is_floating(of) && !is_bool(of)))
        return std::nullopt;
    return form_finder(graph, load, derived).of_store(store.operands[1], store.path);
}

} // namespace cleat::sharing
