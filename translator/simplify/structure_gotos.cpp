#include "simplify/structure_gotos.hpp"

#include "ir/walk.hpp"

#include <map>

namespace cleat::passes {
namespace {

using namespace ir;

std::map<int, int> count_jumps(const block& body) {
    std::map<int, int> jumps;
    visit_statements(body, [&](const stmt& s) {
        if (s.kind == action::jump) ++jumps[s.label];
    });
    return jumps;
}

void retarget(block& body, action from, int label, action to, int new_label) {
    visit_statements(body, [&](stmt& s) {
        if (s.kind == from && s.label == label) s = labelled(to, s.where, new_label);
    });
}

struct structurer {
    function& code;
    std::map<int, int> all_jumps;

    // Wraps the statements from the first jump up to its mark, if no other mark is among them.
    void wrap_forward_jumps(block& body) {
        for (auto mark = body.begin(); mark != body.end(); ++mark) {
            if (mark->kind != action::mark) continue;
            const int label = mark->label;
            const auto first = std::find_if(body.begin(), mark, [&](const stmt& s) {
                return targets_label(s, action::jump, label);
            });
            block between(first, mark);
            if (contains(between, action::mark) || count_jumps(between)[label] != all_jumps[label])
                continue;
            retarget(between, action::jump, label, action::exit, label);
            // A variable whose declaration is jumped over lives on past the mark.
            const auto outlives = [](const stmt& s) {
                return s.kind == action::declare && !s.target->named->is_temporary;
            };
            block declarations;
            std::ranges::copy_if(between, std::back_inserter(declarations), outlives);
            std::erase_if(between, outlives);
            *mark = scope(mark->where, label, std::move(between));
            mark = body.erase(first, mark);
            mark = body.insert(mark, declarations.begin(), declarations.end()) +
                   std::ssize(declarations);
        }
    }

    // Takes apart every statement that holds a mark, leaving all marks at the top level.
    void linearize(block body, block& out) {
        for (stmt& s : body) {
            if (s.blocks.empty() || !contains(s, action::mark)) {
                out.push_back(std::move(s));
                continue;
            }
            const int end = code.new_label();
            std::vector<int> starts;
            for (block& inner : s.blocks) {
                starts.push_back(code.new_label());
                if (s.label != 0) retarget(inner, action::exit, s.label, action::jump, end);
            }
            const auto jump = [&](int label) { return labelled(action::jump, s.where, label); };
            if (s.kind == action::branch) {
                out.push_back(branch(s.where, logical_not(s.operands[0]), {jump(starts[1])}));
                s.blocks[0].push_back(jump(end));
            } else if (s.kind == action::loop) {
                retarget(s.blocks[0], action::next, s.label, action::jump, starts[1]);
                s.blocks[1].push_back(jump(starts[0]));
            } else if (s.kind == action::choice) {
                stmt dispatch{.kind = action::choice,
                              .where = s.where,
                              .operands = s.operands,
                              .cases = s.cases,
                              .label = s.label};
                for (const int start : starts) dispatch.blocks.push_back({jump(start)});
                out.push_back(std::move(dispatch));
                out.push_back(jump(end));
            }
            for (std::size_t k = 0; k < s.blocks.size(); ++k) {
                out.push_back(labelled(action::mark, s.where, starts[k]));
                linearize(std::move(s.blocks[k]), out);
            }
            out.push_back(labelled(action::mark, s.where, end));
        }
    }

    void make_dispatch_loop(block& body) {
        const location where = body.front().where;
        block linear;
        linearize(std::exchange(body, {}), linear);
        const std::map<int, int> jumps = count_jumps(linear);
        const expr state = place_of(new_temporary(int_type(), "resume_at"));
        const int around = code.new_label();
        stmt dispatch{.kind = action::choice,
                      .where = where,
                      .operands = {state},
                      .blocks = {{}},
                      .cases = {{{0}}},
                      .label = code.new_label()};

        std::map<int, std::int64_t> states;
        for (stmt& s : linear) {
            // A variable now lives across passes of the loop.
            if (s.kind == action::declare) {
                body.push_back(std::move(s));
            } else if (s.kind != action::mark) {
                dispatch.blocks.back().push_back(std::move(s));
            } else if (jumps.contains(s.label)) {
                dispatch.cases.push_back({{states[s.label] = std::ssize(dispatch.cases)}});
                dispatch.blocks.emplace_back();
            }
        }
        block pass{std::move(dispatch), labelled(action::exit, where, around)};
        expand_statements(pass, [&](stmt& s, block& out) {
            if (s.kind != action::jump || !states.contains(s.label))
                return out.push_back(std::move(s));
            out.push_back(assign(s.where, state, integer(state->of, states[s.label])));
            out.push_back(labelled(action::next, s.where, around));
        });
        body.push_back(assign(where, state, zero(state->of)));
        body.push_back(loop(where, around, std::move(pass)));
    }

    void visit(block& body) {
        for (stmt& s : body)
            for (block& inner : s.blocks) visit(inner);
        if (!contains(body, action::mark)) return;
        wrap_forward_jumps(body);
        std::map<int, int> jumps = count_jumps(body);
        const bool is_entered_from_outside = any_statement(body, [&](const stmt& s) {
            return s.kind == action::mark && jumps[s.label] != all_jumps[s.label];
        });
        if (contains(body, action::mark) && !is_entered_from_outside) make_dispatch_loop(body);
    }
};

} // namespace

void structure_gotos(function& code) {
    if (contains(code.body, action::mark))
        structurer{code, count_jumps(code.body)}.visit(code.body);
}

} // namespace cleat::passes
