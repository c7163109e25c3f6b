#include "simplify/call_tree.hpp"

#include <map>
#include <ranges>

namespace cleat::passes {
namespace {

using namespace ir;

bool is_indirect(const stmt& s) { return s.kind == action::call && !s.callee; }

bool can_take(const function& callee, const stmt& site) {
    const auto fits = [](type a, type b) { return a == b || (is_pointer(a) && is_pointer(b)); };
    return callee.parameters.size() + 1 == site.operands.size() &&
           (!site.target || site.target->of == callee.result) &&
           std::equal(
               callee.parameters.begin(), callee.parameters.end(), site.operands.begin(),
               [&](const variable& p, const expr& argument) { return fits(p->of, argument->of); });
}

/// What indirect calls must agree in to share a dispatcher.
struct call_shape {
    std::vector<type> operands;
    type result = nullptr;
    bool unwinds = false;
    /// In the virtual table, or -1.
    std::int64_t slot = -1;

    explicit call_shape(const stmt& site)
        : result(site.target ? site.target->of : void_type()), unwinds(site.unwinds) {
        for (const expr& operand : site.operands) operands.push_back(operand->of);
        if (site.operands.back()->kind != op::deref) return;
        const expr& entry = site.operands.back()->operands[0];
        if (entry->kind == op::advance && is_literal(entry->operands[1]))
            slot = entry->operands[1]->number;
    }
    auto operator<=>(const call_shape&) const = default;
};

// An indirect call stays, as the last `else` of the choice, while new targets may still turn up.
// Its label numbers the list of those already tried.
//
// Each call gets its own copies of its targets, until one turns out to recurse. Copying would then
// never end, so it starts again: all indirect calls of one shape now go through one dispatcher, and
// only a dispatcher has copies.
class resolver {
public:
    resolver(function& root, const analysis::array_parameters& arrays, function_pool& pool)
        : root_(root), arrays_(arrays), pool_(pool) {}

    void run() {
        do {
            const analysis::points_to facts(root_, arrays_);
            facts_ = &facts;
            changed_ = false;
            visited_.clear();
            visit(root_);
            if (recurses_ && !uses_dispatchers_) start_again();
        } while (changed_);
        for (function* code : callees_first(root_))
            visit_statements(code->body, [&](stmt& s) { close(s); });
    }

private:
    void start_again() {
        for (auto& [site, as_written] : outermost_) *site = std::move(as_written);
        uses_dispatchers_ = changed_ = true;
    }

    void add_targets(stmt& site) {
        if (site.label == 0) {
            if (active_.empty()) outermost_.emplace_back(&site, site);
            site.label = static_cast<int>(tried_.size());
            tried_.emplace_back();
        }
        std::vector<const function*>& known = tried_[site.label];
        const stmt indirect = site;
        for (const analysis::target& each : facts_->of(indirect.operands.back())) {
            if (!each.code || std::ranges::count(known, each.code) > 0 ||
                !can_take(*each.code, indirect))
                continue;
            const function& callee =
                indirect.unwinds && each.code->unwinding ? *each.code->unwinding : *each.code;
            recurses_ = recurses_ || std::ranges::count(active_, &callee) > 0;
            if (recurses_ && !uses_dispatchers_) return;
            known.push_back(each.code);
            stmt direct = call(indirect.where, indirect.target, copy_call_tree(callee, pool_), {});
            originals_[direct.callee] = &callee;
            for (std::size_t k = 0; k + 1 < indirect.operands.size(); ++k)
                direct.operands.push_back(convert(callee.parameters[k]->of, indirect.operands[k]));
            site = branch(indirect.where,
                          binary(op::equal, indirect.operands.back(), function_address(each.code)),
                          {std::move(direct)}, {std::move(site)});
            changed_ = true;
        }
    }

    void call_dispatcher(stmt& site) {
        const call_shape shape(site);
        function*& dispatcher = dispatchers_[shape];
        if (!dispatcher) {
            dispatcher = pool_.add({.name = "dispatch",
                                    .where = site.where,
                                    .result = shape.result,
                                    .is_plumbing = true});
            stmt inner{.kind = action::call, .unwinds = site.unwinds};
            for (const type of : shape.operands)
                inner.operands.push_back(
                    place_of(dispatcher->parameters.emplace_back(new_variable("argument", of))));
            dispatcher->parameters.back()->name = "function";
            if (site.target) inner.target = place_of(new_temporary(shape.result, "result"));
            dispatcher->body = {inner, leave(nullptr, inner.target)};
        }
        site.callee = dispatcher;
        changed_ = true;
    }

    void visit(block& body, bool is_dispatcher) {
        for (stmt& s : body) {
            for (block& inner : s.blocks) visit(inner, is_dispatcher);
            if (s.callee)
                visit(*s.callee);
            else if (is_indirect(s) && uses_dispatchers_ && !is_dispatcher)
                call_dispatcher(s);
            else if (is_indirect(s))
                add_targets(s);
        }
    }

    void visit(function& code) {
        if (!visited_.insert(&code).second) return;
        const bool is_dispatcher = std::ranges::count(dispatchers_ | std::views::values, &code) > 0;
        const auto original = originals_.find(&code);
        if (original == originals_.end()) return visit(code.body, is_dispatcher);
        active_.push_back(original->second);
        visit(code.body, is_dispatcher);
        active_.pop_back();
    }

    void close(stmt& s) {
        const bool ends_choice = s.kind == action::branch && s.blocks[1].size() == 1 &&
                                 is_indirect(s.blocks[1][0]) &&
                                 !tried_[s.blocks[1][0].label].empty();
        if (ends_choice) s = stmt(s.blocks[0][0]);
        if (!is_indirect(s)) return;
        if (!host_data_) host_data_.emplace(root_, arrays_, analysis::tracing::host_data);
        if (s.operands.back()->kind == op::convert || host_data_->is_traced(s.operands.back()))
            s = refuse({s.where,
                        "the target of this indirect or virtual call is not known when translating",
                        "make the function pointer or the object in the kernel, or pass an enum "
                        "and switch on it"});
        else
            s = {.kind = action::trap,
                 .where = s.where,
                 .text = "a null pointer was called, or a function that is not the kernel's"};
    }

    function& root_;
    const analysis::array_parameters& arrays_;
    function_pool& pool_;
    const analysis::points_to* facts_ = nullptr;
    std::optional<analysis::points_to> host_data_;
    std::deque<std::vector<const function*>> tried_{1};
    std::unordered_set<const function*> visited_;
    bool changed_ = false;

    /// What each target was copied from, and those of them that the walk is in.
    std::unordered_map<const function*, const function*> originals_;
    std::vector<const function*> active_;
    /// The calls that were there from the start, as they were.
    std::vector<std::pair<stmt*, stmt>> outermost_;
    bool recurses_ = false;

    bool uses_dispatchers_ = false;
    std::map<call_shape, function*> dispatchers_;
};

} // namespace

void resolve_indirect_calls(function& root, const analysis::array_parameters& arrays,
                            function_pool& pool) {
    if (std::ranges::any_of(callees_first(root),
                            [](const function* f) { return any_statement(f->body, is_indirect); }))
        resolver(root, arrays, pool).run();
}

} // namespace cleat::passes
