#include "vectorize/shapes.hpp"

namespace cleat::vectorize {
namespace {

using namespace ir;

bool sets(const stmt& s, const variable_node* named) {
    return s.target && s.target->named.get() == named;
}

/// Whether the loop only steps the variable, and finds an address from it.
bool counts_through_memory(const stmt& loop, const variable_node* named) {
    const auto is_other_change = [&](const stmt& s) { return sets(s, named) && !is_step(s); };
    return !any_statement(loop, is_other_change) && any_statement(loop, [&](const stmt& s) {
        return s.kind == action::effect && mentions(s.operands[1], named);
    });
}

void use_inside(stmt& loop, const expr& outer, const expr& inner) {
    for (block& part : loop.blocks) {
        rewrite_nodes(part, [&](const expr& e) { return e->named == outer->named ? inner : e; });
        expand_statements(part, [&](stmt& s, block& out) {
            const bool steps = sets(s, inner->named.get());
            out.push_back(std::move(s));
            if (steps) out.push_back(assign(out.back().where, outer, inner));
        });
    }
}

// `known` tells statements by their addresses, so a block is read before any of it moves.
void split_counters(block& body, const shapes& known) {
    std::vector<std::pair<std::size_t, stmt*>> starts;
    for (auto s = body.begin(); s != body.end(); ++s) {
        if (s->kind != action::assign || !is_integer(s->target->of) ||
            known.of(s->target) != shape::varying || known.of(s->operands[0]) != shape::uniform)
            continue;
        const variable_node* counter = s->target->named.get();
        const auto next = std::find_if(s + 1, body.end(), [&](const stmt& later) {
            return any_statement(later, [&](const stmt& each) { return sets(each, counter); });
        });
        if (next != body.end() && next->kind == action::loop && known.diverges(*next) &&
            counts_through_memory(*next, counter))
            starts.emplace_back(s - body.begin(), &*next);
    }
    for (stmt& s : body)
        for (block& inner : s.blocks) split_counters(inner, known);

    std::vector<stmt> copies;
    for (const auto& [position, loop] : starts) {
        stmt& copy = copies.emplace_back(body[position]);
        copy.target = place_of(new_temporary(copy.target->of, copy.target->named->name));
        use_inside(*loop, body[position].target, copy.target);
    }
    for (std::size_t k = starts.size(); k-- > 0;)
        body.insert(body.begin() + static_cast<std::ptrdiff_t>(starts[k].first), copies[k]);
}

} // namespace

void split_loop_counters(tile& work) { split_counters(work.code.body, shapes(work)); }

} // namespace cleat::vectorize
