#include "simplify/parameters.hpp"

#include "analysis/effects.hpp"
#include "analysis/usage.hpp"
#include "simplify/inline_calls.hpp"
#include "simplify/simplify.hpp"

namespace cleat::passes {
namespace {

using namespace ir;

enum class passing : std::uint8_t { as_before, by_value, not_at_all };

bool is_only_read_through(const function& code, const variable& pointer, int reads) {
    constexpr std::int64_t largest = 64;
    const type of = pointer->of->element;
    if (!pointer->is_reference || is_array(of) || of->size > largest || of->may_alias ||
        (holds_pointers(of) && !is_pointer(of)))
        return false;
    int direct_loads = 0;
    visit_statements(code.body, [&](const stmt& s) {
        visit_loads(s, [&](const expr& place) {
            const expr& root = root_of(place);
            const bool is_inside = !any_node(place, [](const expr& e) {
                return e->kind == op::member && !find_path(e->operands[0]->of, e->number, e->of);
            });
            if (root->kind == op::deref && root->operands[0]->named == pointer && is_inside)
                ++direct_loads;
        });
    });
    return direct_loads == reads;
}

std::vector<passing> simplify_parameters(function& code, bool has_effects) {
    analysis::usage uses(code);
    std::vector<passing> how;
    std::vector<variable> kept;
    for (const variable& parameter : code.parameters) {
        const analysis::variable_use use = uses[parameter.get()];
        if (use.reads == 0 && use.writes == 1 && !use.escapes) {
            how.push_back(passing::not_at_all);
        } else if (has_effects || !is_pointer(parameter->of) || use.escapes ||
                   !is_only_read_through(code, parameter, use.reads)) {
            how.push_back(passing::as_before);
            kept.push_back(parameter);
        } else {
            how.push_back(passing::by_value);
            kept.push_back(new_variable(parameter->name, parameter->of->element));
            rewrite_nodes(code.body, [&](const expr& e) {
                return e->kind == op::deref && e->operands[0]->named == parameter
                           ? place_of(kept.back())
                           : e;
            });
        }
    }
    code.parameters = std::move(kept);
    return how;
}

} // namespace

void simplify_call_tree(function& root) {
    analysis::effect_table effects;
    std::unordered_map<const function*, std::vector<passing>> changes;
    for (function* code : callees_first(root)) {
        visit_statements(code->body, [&](stmt& s) {
            if (!s.callee) return;
            std::vector<expr> arguments;
            for (std::size_t k = 0; k < s.operands.size(); ++k) {
                const passing how = changes.at(s.callee)[k];
                if (how != passing::not_at_all)
                    arguments.push_back(how == passing::by_value ? deref(s.operands[k])
                                                                 : s.operands[k]);
            }
            s.operands = std::move(arguments);
        });
        inline_calls(*code, [](const function& callee) {
            return callee.is_plumbing && is_worth_inlining(callee);
        });
        simplify(*code);
        if (code != &root) changes[code] = simplify_parameters(*code, effects.of(*code).writes);
    }
}

} // namespace cleat::passes
