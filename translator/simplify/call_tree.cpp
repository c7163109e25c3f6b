#include "simplify/call_tree.hpp"

#include "analysis/cycles.hpp"

namespace cleat::passes {
namespace {

using namespace ir;

// A function pointer is a ulong, so only a call through one shows that a function takes any.
bool involves_pointers(const function& code) {
    return holds_pointers(code.result) ||
           std::ranges::any_of(code.parameters,
                               [](const variable& p) { return holds_pointers(p->of); }) ||
           any_statement(code.body,
                         [](const stmt& s) { return s.kind == action::call && !s.callee; });
}

bool is_stack_slot(const expr& e) { return e->named && e->named->kept == storage::stack; }

// It was a cycle, which has been copied already for each call that needs its own.
bool keeps_a_stack(const function& code) { return any_node(code.body, is_stack_slot); }

class tree_copier {
public:
    tree_copier(const function& root, function_pool& pool)
        : root_(root), pool_(pool), cycles_(root) {}

    function* copy(const function& original) {
        const auto known = shared_.find(&original);
        if (known != shared_.end()) {
            add_weight(known->second.second);
            return known->second.first;
        }
        const std::int64_t weight_before = weight_;
        cycle_copy members;
        function* made = copy_member(original, members);
        if (!involves_pointers(original) || keeps_a_stack(original))
            shared_[&original] = {made, weight_ - weight_before};
        return made;
    }

private:
    /// Each call into a cycle gets one copy of each of its functions.
    using cycle_copy = std::unordered_map<const function*, function*>;

    void add_weight(std::int64_t more) {
        constexpr std::int64_t heaviest = 4'000'000;
        if ((weight_ += more) > heaviest)
            throw problem{root_.where,
                          "this kernel is too large: its calls expand to millions of operations",
                          "use loops in place of deep chains of calls"};
    }

    function* copy_member(const function& original, cycle_copy& members) {
        if (const auto known = members.find(&original); known != members.end())
            return known->second;
        add_weight(weight_of(original.body));
        function* made = members[&original] = pool_.add(clone(original));
        visit_statements(made->body, [&](stmt& s) {
            if (!s.callee) return;
            s.callee = cycles_.share_a_cycle(original, *s.callee) ? copy_member(*s.callee, members)
                                                                  : copy(*s.callee);
        });
        return made;
    }

    const function& root_;
    function_pool& pool_;
    analysis::call_cycles cycles_;
    /// With the weight of all that each calls, which a driver will inline at every call.
    std::unordered_map<const function*, std::pair<function*, std::int64_t>> shared_;
    std::int64_t weight_ = 0;
};

void visit_reachable(function& code, const location& chain,
                     std::unordered_set<const function*>& visited,
                     const std::function<void(stmt&, const location&)>& visit) {
    if (!visited.insert(&code).second) return;
    visit_statements(code.body, [&](stmt& s) {
        visit(s, chain);
        if (s.callee) visit_reachable(*s.callee, called_from(s.where, chain), visited, visit);
    });
}

} // namespace

function* copy_call_tree(const function& root, function_pool& pool) {
    return tree_copier(root, pool).copy(root);
}

void visit_reachable(function& root, const std::function<void(stmt&, const location&)>& visit) {
    std::unordered_set<const function*> visited;
    visit_reachable(root, nullptr, visited, visit);
}

} // namespace cleat::passes
