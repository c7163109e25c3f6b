#include "analysis/uniformity.hpp"

#include "analysis/effects.hpp"
#include "analysis/scopes.hpp"

namespace cleat::analysis {
namespace {

using namespace ir;

/// Whether an operation on formulas and uniform values, of these shapes, is a formula.
bool stays_formula(const expr& e, const std::array<shape, 2>& each) {
    const auto is_index = [](type of) { return is_integer(of) && of->size >= 4; };
    if (is_comparison(e->kind) || e->kind == op::logical_and || e->kind == op::logical_or ||
        e->kind == op::logical_not)
        return true;
    if (!is_index(e->of)) return false;
    switch (e->kind) {
    case op::add:
    case op::subtract:
    case op::negate:
    case op::select: return true;
    case op::convert: return is_index(e->operands[0]->of);
    case op::multiply: return each[0] == shape::uniform || each[1] == shape::uniform;
    case op::shift_left: return e->operands[1]->kind == op::integer;
    case op::divide:
    case op::remainder:
    case op::bit_and: {
        // As with i / width, where a row has many lanes; a short period is a plain gather.
        constexpr std::int64_t shortest_period = 63;
        const expr& period = e->operands[1];
        return each[1] == shape::uniform &&
               (period->kind != op::integer || period->number >= shortest_period);
    }
    default: return false;
    }
}

} // namespace

uniformity::uniformity(const function& code, const sources& differing, const points_to* pointers)
    : pointers_(pointers), uses_(code) {
    int next = 0;
    number_statements(code.body, next);
    for (const home& each : find_homes(code))
        variables_[each.named.get()].home_start = blocks_.at(each.block).first;
    // NOLINTNEXTLINE(bugprone-nondeterministic-pointer-iteration-order): each stands alone.
    for (const auto& [named, is] : differing) variables_[named].is = is;
    around_.push_back({&code, nullptr, blocks_.at(&code.body)});
    // From the hope that all is uniform, until nothing more turns out to vary.
    do {
        changed_ = false;
        visit(code.body);
    } while (changed_);
}

void uniformity::number_statements(const block& body, int& next) {
    const int first = next++;
    for (const stmt& s : body) {
        const int own = next++;
        visit_loads(s, [&](const expr& place) {
            span& reads = variables_[variable_of(place)].reads;
            reads = {reads.first < 0 ? own : reads.first, own};
        });
        if (s.target && s.kind != action::declare) ++variables_[variable_of(s.target)].assignments;
        for (const block& inner : s.blocks) number_statements(inner, next);
        statements_[&s].numbers = {own, next - 1};
    }
    blocks_[&body] = {first, next - 1};
}

shape uniformity::of(const expr& e) const {
    const auto of_variable = [&](const variable_node* named) {
        const auto known = variables_.find(named);
        return known == variables_.end() ? shape::uniform : known->second.is;
    };
    if (e->named) return of_variable(e->named.get());
    if (e->called && e->called->kind == builtin_kind::item_index) return shape::varying;
    shape most = shape::uniform;
    if (e->kind == op::deref && pointers_)
        for (const target& each : pointers_->locate(e))
            most = std::max(most, of_variable(each.object));
    std::array<shape, 2> each{};
    for (std::size_t k = 0; k < e->operands.size(); ++k)
        most = std::max(most, each.at(std::min<std::size_t>(k, 1)) = of(e->operands[k]));
    return most == shape::formula && !stays_formula(e, each) ? shape::varying : most;
}

bool uniformity::is_carried_by(const stmt& loop, const variable_node* named) const {
    const auto known = variables_.find(named);
    return known != variables_.end() && known->second.is == shape::varying &&
           known->second.home_start < statements_.at(&loop).numbers.first;
}

void uniformity::raise(const variable_node* named, shape to) {
    shape& is = variables_[named].is;
    changed_ = changed_ || to > is;
    is = std::max(is, to);
}

void uniformity::mark_varying(const targets& objects) {
    for (const target& each : objects)
        if (each.object && pointers_->spaces({each}) == only(space::private_memory))
            raise(each.object, shape::varying);
}

void uniformity::part(const void* identity, int from) {
    const auto [known, is_new] = parts_at_.try_emplace(identity, from);
    changed_ = changed_ || is_new || from < known->second;
    known->second = std::min(known->second, from);
}

// Whether a value set inside the region at this depth can be read after control has left it.
bool uniformity::outlives(const variable_facts& facts, std::size_t depth) const {
    const span& within = around_[depth].numbers;
    if (facts.reads.first < 0) return false;
    if (facts.reads.first < within.first || facts.reads.last > within.last) return true;
    return std::any_of(around_.begin(), around_.begin() + static_cast<std::ptrdiff_t>(depth),
                       [&](const region& outer) {
                           return outer.is_loop() && !outer.is_loop_body &&
                                  facts.home_start < outer.numbers.first;
                       });
}

void uniformity::visit_assignment(const stmt& s) {
    shape needed = s.kind == action::assign ? of(s.operands[0]) : shape::varying;
    if (s.kind == action::load && is_uniform(s.operands[0]) && is_uniform(s.operands[1]))
        needed = shape::uniform;
    if (!s.target->named && !is_uniform(s.target)) needed = shape::varying;
    const variable_node* named = variable_of(s.target);
    if (!uses_.is_register(named)) {
        if (pointers_ && (needed != shape::uniform || !is_in_step(s)))
            mark_varying(pointers_->locate(s.target));
        return;
    }

    const variable_facts& facts = variables_[named];
    bool is_carried = false;
    for (std::size_t depth = 0; depth < around_.size(); ++depth) {
        const region& within = around_[depth];
        is_carried = is_carried || (within.is_loop() && facts.home_start < within.numbers.first);
        if (!parts_at_.contains(within.identity) || !outlives(facts, depth)) continue;
        // With no other assignment, and no other pass of a loop, the other lanes have no value.
        if (facts.assignments > 1 || is_carried) statements_[&s].keeps_other_lanes = true;
        needed = shape::varying;
    }
    // A formula is spelled out at each use, so it must be short and have one meaning.
    constexpr int heaviest_formula = 60;
    if (needed == shape::formula &&
        (facts.assignments > 1 || is_carried || s.operands[0]->weight > heaviest_formula))
        needed = shape::varying;
    raise(named, needed);
}

// Whatever a callee or a built-in function stores may be the work-item's own.
void uniformity::visit_effects(const stmt& s) {
    const auto mark_arguments = [&](const stmt& each) {
        if (!has_effects(each)) return;
        for (const expr& operand : each.operands) mark_varying(pointers_->of(operand));
    };
    mark_arguments(s);
    if (!s.callee) return;
    for (const function* code : callees_first(*s.callee))
        visit_statements(code->body, [&](const stmt& inner) {
            if (inner.target) mark_varying(pointers_->locate(inner.target));
            mark_arguments(inner);
        });
}

// A jump with no target here, such as a return, leaves the function.
void uniformity::visit_jump(const stmt& s) {
    statement_facts& facts = statements_[&s];
    int from = facts.numbers.first;
    for (auto within = around_.rbegin();; ++within) {
        // Lanes that leave a loop miss all of its later passes.
        if (within->is_loop() && !within->is_loop_body) from = within->numbers.first;
        if (!within->owner || (s.label != 0 && within->owner->label == s.label &&
                               within->is_loop_body == (s.kind == action::next))) {
            if (facts.is_partial_jump) part(within->identity, from);
            return;
        }
        facts.is_partial_jump = facts.is_partial_jump || parts_at_.contains(within->identity);
    }
}

void uniformity::visit(const block& body) {
    for (const stmt& s : body) {
        statement_facts& facts = statements_[&s];
        for (const region& within : around_) {
            const auto parts = parts_at_.find(within.identity);
            if (parts == parts_at_.end()) continue;
            facts.masked_by = within.owner;
            facts.is_in_step = facts.is_in_step && facts.numbers.first <= parts->second;
        }
        if (s.target && s.kind != action::declare) visit_assignment(s);
        if (pointers_) visit_effects(s);
        if (is_jump(s)) visit_jump(s);
        if (!s.blocks.empty() && !s.operands.empty() && !is_uniform(s.operands[0]))
            part(&s, facts.numbers.first);
        for (const block& inner : s.blocks) {
            const std::size_t outer = around_.size();
            around_.push_back(
                {&s, &s, s.kind == action::branch ? blocks_.at(&inner) : facts.numbers});
            if (s.kind == action::loop && &inner == s.blocks.data())
                around_.push_back({&inner, &s, blocks_.at(&inner), true});
            visit(inner);
            around_.resize(outer);
        }
    }
}

bool barriers_are_uniform(const kernel& kernel, function& flat) {
    effect_table effects;
    if (!effects.of(flat).synchronizes) return true;
    uniformity::sources indices;
    const std::vector<std::int64_t>& group = kernel.description.group;
    for (std::size_t k = 0; k < kernel.inputs.size(); ++k) {
        const launch_input& input = kernel.inputs[k];
        if ((input.what == launch_input::role::global_index ||
             input.what == launch_input::role::local_index) &&
            (group.empty() || group[input.axis] != 1))
            indices[flat.parameters[k].get()] = shape::varying;
    }
    const points_to pointers(flat, kernel_inputs{kernel, flat}.arrays());
    const uniformity items(flat, indices, &pointers);
    return !any_statement(flat.body, [&](const stmt& s) {
        if (s.callee) return effects.of(*s.callee).synchronizes;
        return s.called && s.called->is_convergent() && !items.is_in_step(s);
    });
}

} // namespace cleat::analysis
