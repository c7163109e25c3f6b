// Takes the edge remover through a tile's statements.
#include "analysis/integers/definitions.hpp"
#include "analysis/loops.hpp"
#include "simplify/simplify.hpp"
#include "tile/edge_assumptions.hpp"
#include "tile/speculation.hpp"

namespace cleat::tiling {
namespace {

using namespace ir;

class edge_remover {
public:
    edge_remover(tile& work, edges which)
        : assumptions(work, which, [this](const expr& e) { return resolve(e); }), work_(work),
          which_(which), values_(work.code), fixed_{work.lane.get()} {
        for (const variable& parameter : work.code.parameters)
            if (values_.uses().is_register(parameter.get()) &&
                values_.uses()[parameter.get()].writes == 1)
                fixed_.insert(parameter.get());
        visit(work.code.body);
    }

    edge_assumptions assumptions;

private:
    /// Null unless the result can be computed before the tile starts, given the lane and the
    /// passes.
    expr resolve(const expr& e) const {
        const expr value = values_.resolve(e);
        constexpr int heaviest = 300;
        const bool is_open = value->weight > heaviest || any_node(value, [&](const expr& node) {
                                 return node->kind == op::deref ||
                                        (node->named && !fixed_.contains(node->named.get()));
                             });
        return is_open ? nullptr : value;
    }

    void visit_loop(stmt& s, block& out) {
        auto counted = which_ == edges::all ? analysis::as_counted_loop(s) : std::nullopt;
        const expr start = counted ? resolve(place_of(counted->counter)) : nullptr;
        values_.forget(s);
        expr last;
        if (start) {
            expr& ends = s.blocks[0][0].operands[0];
            const expr bound = assumptions.decide(counted->bound);
            ends = binary(op::greater_equal, counted->count, bound);
            const expr pass = place_of(new_temporary(int_type(), "pass"));
            fixed_.insert(pass->named.get());
            values_.set(counted->counter.get(), binary(op::add, start, convert(start->of, pass)));
            last = assumptions.enter_loop(pass->named, counted->count, bound);
            if (!last) values_.forget(s);
            // The lanes start at different places, but go round equally often.
            if (last && mentions(start, work_.lane.get()) && assumptions.assume_last_pass()) {
                out.push_back(assign(s.where, pass, zero(int_type())));
                s.blocks[1].push_back(assign(s.where, pass, binary(op::add, pass, 1)));
                ends =
                    binary(op::greater_equal, pass, convert(int_type(), binary(op::add, last, 1)));
            }
        }
        // The spans leave out the pass on which the test ends the loop.
        visit(s.blocks[0], start ? 1 : 0);
        if (last) assumptions.leave_loop();
    }

    void visit(block& body, std::ptrdiff_t first = 0) {
        block out(body.begin(), body.begin() + first);
        for (auto s = body.begin() + first; s != body.end(); ++s) {
            visit_expressions(
                *s, [&](expr& e) { e = assumptions.decide(e, s->kind == action::branch); });
            if (s->kind == action::loop) {
                visit_loop(*s, out);
            } else {
                for (block& inner : s->blocks) {
                    visit(inner);
                    for (const stmt& done : inner) values_.forget(done);
                }
            }
            values_.pass(*s);
            out.push_back(std::move(*s));
        }
        body = std::move(out);
    }

    tile& work_;
    edges which_;
    analysis::current_values values_;
    /// The parameters that never change, the lane, and the counts of passes.
    analysis::variable_set fixed_;
};

} // namespace

interior remove_edges(tile& work, edges which) {
    interior result{boolean(true)};
    // A clamp is two tests, and the second is linear only once the first is gone.
    for (bool goes_on = true; goes_on;) {
        const edge_remover removed(work, which);
        // These are tested before the tile starts, so no branch of the kernel guards their parts.
        const expr assumed = defined_but_for_longs(all_of(removed.assumptions.assumed));
        result = {both(result.holds, assumed), removed.assumptions.pays};
        goes_on = which == edges::borders && !removed.assumptions.assumed.empty();
        if (goes_on) passes::simplify(work.code, passes::effort::flatten);
    }
    return result;
}

} // namespace cleat::tiling
