#include "analysis/polynomial.hpp"
#include "passes/simplify.hpp"
#include "vectorize/linear.hpp"

namespace cleat::vectorize {
namespace {

using namespace ir;

class edge_remover {
public:
    edge_remover(tile& work, const analysis::variable_set& extents)
        : work_(work), extents_(extents), known_(work.code), lines_(work) {
        known_.keep(work.lane);
    }

    std::vector<expr> run() {
        visit_statements(work_.code.body, [&](stmt& s) {
            const bool is_guard = s.kind == action::branch;
            visit_expressions(s, [&](expr& tree) {
                tree = rewrite(tree, [&](const expr& e) { return decide(e, is_guard); });
            });
        });
        return std::move(lines_.assumed);
    }

private:
    // What left - right is like far from both ends of the row: 1 or -1, or 0 if that is unknown.
    int interior_sign(const analysis::polynomial& gap) const {
        const std::int64_t slope = gap.at({work_.lane.get()});
        std::int64_t per_extent = 0;
        for (const auto& [factors, coefficient] : gap) {
            if (factors.empty()) {
                constexpr std::int64_t widest_border = 32;
                if (std::abs(coefficient) > widest_border) return 0;
            } else if (factors.size() == 1 && extents_.contains(factors[0])) {
                per_extent += coefficient;
            } else if (factors != std::vector<const variable_node*>{work_.lane.get()} &&
                       factors != std::vector<const variable_node*>{work_.first.get()}) {
                return 0;
            }
        }
        if (per_extent != 0 && (per_extent != -1 || slope < 0) && (per_extent != 1 || slope > 0))
            return 0;
        return (per_extent != 0 ? per_extent : slope) > 0 ? 1 : -1;
    }

    expr decide(const expr& e, bool is_guard) {
        if (!is_comparison(e->kind) || !is_integer(e->operands[0]->of) ||
            !analysis::keeps_index(e->operands[0]->of, long_type()))
            return e;
        const expr test = known_.resolve(e);
        if (!test || !is_comparison(test->kind)) return e;
        const auto gap =
            analysis::to_polynomial(binary(op::subtract, test->operands[0], test->operands[1]));
        if (!gap || !gap->contains({work_.lane.get()})) return e;
        linearizer attempt(work_);
        if (const int sign = interior_sign(*gap); sign != 0) {
            expr outcome = binary(test->kind, long_value(sign), 0);
            if (!attempt.assume_outcome(test, outcome->number != 0)) return e;
            lines_.assume_outcome(test, outcome->number != 0);
            return outcome;
        }
        // Any other guard on the index splits at most one tile in each row.
        expr at_first = at_lane(test, 0);
        if (!is_guard || !test->operands[0]->of->is_signed) return e;
        const bool is_equality = test->kind == op::equal || test->kind == op::not_equal;
        if (!attempt.of_ordered(test->operands[0]) || !attempt.of_ordered(test->operands[1]))
            return e;
        if (is_equality)
            return lines_.assume_outcome(test, test->kind == op::not_equal)
                       ? boolean(test->kind == op::not_equal)
                       : e;
        for (const expr& side : test->operands) lines_.of_ordered(side);
        lines_.assumed.push_back(binary(op::equal, at_first, at_lane(test, work_.lanes - 1)));
        return at_first;
    }

    expr at_lane(const expr& formula, int lane) const {
        return rewrite(formula, [&](const expr& e) {
            return e->named == work_.lane ? integer(int_type(), lane) : e;
        });
    }

    tile& work_;
    const analysis::variable_set& extents_;
    analysis::definitions known_;
    linearizer lines_;
};

} // namespace

expr assume_interior(tile& work, const analysis::variable_set& extents) {
    expr holds = boolean(true);
    // A clamp is two tests, and the second is linear only once the first is gone.
    for (bool changed = true; changed;) {
        const std::vector<expr> assumed = edge_remover(work, extents).run();
        for (const expr& condition : assumed) holds = binary(op::logical_and, holds, condition);
        changed = !assumed.empty();
        if (changed) passes::simplify(work.code, passes::effort::flatten);
    }
    return holds;
}

} // namespace cleat::vectorize
