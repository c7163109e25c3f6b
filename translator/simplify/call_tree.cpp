#include "simplify/call_tree.hpp"

#include <map>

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

stmt recursion(const location& where, const function& callee) {
    const std::string name = callee.where ? std::string(callee.where->function) : callee.name;
    return refuse({where, "'" + name + "' is called recursively, and devices have no call stack",
                   "use a loop, with a std::array as the stack if it needs one"});
}

struct tree_copier {
    function_pool& pool;
    /// The functions being copied, known by where they are written.
    std::vector<location> active;
    /// With the weight of all that each calls, which a driver will inline at every call.
    std::unordered_map<const function*, std::pair<function*, std::int64_t>> shared;
    std::int64_t weight = 0;

    bool is_active(const function& callee) const {
        return callee.where && std::ranges::count(active, callee.where) > 0;
    }

    function* copy(const function& original) {
        constexpr std::int64_t heaviest = 4'000'000;
        const bool is_shared = !involves_pointers(original);
        const auto known = shared.find(&original);
        const std::int64_t weight_before = weight;
        weight += known != shared.end() ? known->second.second : weight_of(original.body);
        if (weight > heaviest)
            throw problem{active.empty() ? original.where : active.front(),
                          "this kernel is too large: its calls expand to millions of operations",
                          "use loops in place of deep chains of calls"};
        if (known != shared.end()) return known->second.first;
        function* made = pool.add(clone(original));
        active.push_back(original.where);
        visit_statements(made->body, [&](stmt& s) {
            if (!s.callee) return;
            if (is_active(*s.callee))
                s = recursion(s.where, *s.callee);
            else
                s.callee = copy(*s.callee);
        });
        active.pop_back();
        if (is_shared) shared[&original] = {made, weight - weight_before};
        return made;
    }
};

bool is_indirect(const stmt& s) { return s.kind == action::call && !s.callee; }

bool can_take(const function& callee, const stmt& site) {
    const auto fits = [](type a, type b) { return a == b || (is_pointer(a) && is_pointer(b)); };
    return callee.parameters.size() + 1 == site.operands.size() &&
           (!site.target || site.target->of == callee.result) &&
           std::equal(
               callee.parameters.begin(), callee.parameters.end(), site.operands.begin(),
               [&](const variable& p, const expr& argument) { return fits(p->of, argument->of); });
}

// An indirect call stays, as the last `else` of the choice, while new targets may still turn up.
// Its label numbers the list of those already tried.
struct resolver {
    function_pool& pool;
    const analysis::points_to* facts = nullptr;
    std::deque<std::vector<const function*>> tried{1};
    std::unordered_set<const function*> visited;
    std::vector<location> active;
    bool changed = false;

    void add_targets(stmt& site) {
        if (site.label == 0) {
            site.label = static_cast<int>(tried.size());
            tried.emplace_back();
        }
        std::vector<const function*>& known = tried[site.label];
        const stmt indirect = site;
        for (const analysis::target& each : facts->of(indirect.operands.back())) {
            if (!each.code || std::ranges::count(known, each.code) > 0 ||
                !can_take(*each.code, indirect))
                continue;
            known.push_back(each.code);
            tree_copier copier{pool, active};
            stmt direct = recursion(indirect.where, *each.code);
            if (!copier.is_active(*each.code)) {
                direct = call(indirect.where, indirect.target, copier.copy(*each.code), {});
                for (std::size_t k = 0; k + 1 < indirect.operands.size(); ++k)
                    direct.operands.push_back(
                        convert(each.code->parameters[k]->of, indirect.operands[k]));
            }
            site = branch(indirect.where,
                          binary(op::equal, indirect.operands.back(), function_address(each.code)),
                          {std::move(direct)}, {std::move(site)});
            changed = true;
        }
    }

    void visit(block& body) {
        for (stmt& s : body) {
            for (block& inner : s.blocks) visit(inner);
            if (is_indirect(s))
                add_targets(s);
            else if (s.callee)
                visit(*s.callee);
        }
    }

    void visit(function& code) {
        if (!visited.insert(&code).second) return;
        active.push_back(code.where);
        visit(code.body);
        active.pop_back();
    }

    void close(stmt& s) const {
        const bool ends_choice = s.kind == action::branch && s.blocks[1].size() == 1 &&
                                 is_indirect(s.blocks[1][0]) &&
                                 !tried[s.blocks[1][0].label].empty();
        if (ends_choice)
            s = stmt(s.blocks[0][0]);
        else if (is_indirect(s))
            s = refuse({s.where,
                        "the target of this indirect or virtual call is not known when translating",
                        "make the function pointer or the object in the kernel, or pass an enum "
                        "and switch on it"});
    }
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
    return tree_copier{pool}.copy(root);
}

void resolve_indirect_calls(function& root, const analysis::array_parameters& arrays,
                            function_pool& pool) {
    if (std::ranges::none_of(callees_first(root),
                             [](const function* f) { return any_statement(f->body, is_indirect); }))
        return;
    resolver state{pool};
    do {
        const analysis::points_to facts(root, arrays);
        state.facts = &facts;
        state.changed = false;
        state.visited.clear();
        state.visit(root);
    } while (state.changed);
    for (function* code : callees_first(root))
        visit_statements(code->body, [&](stmt& s) { state.close(s); });
}

void visit_reachable(function& root, const std::function<void(stmt&, const location&)>& visit) {
    std::unordered_set<const function*> visited;
    visit_reachable(root, nullptr, visited, visit);
}

} // namespace cleat::passes
