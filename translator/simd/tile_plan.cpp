#include "simd/tile_plan.hpp"

#include "ir/updates.hpp"

namespace cleat::simd {
namespace {

using namespace ir;

/// The kernel's own object that an access counts from, or null.
expr own_object_of(const stmt& s) {
    const expr& base =
        s.operands[0]->kind == op::convert ? s.operands[0]->operands[0] : s.operands[0];
    return base->kind == op::address ? root_of(base->operands[0]) : nullptr;
}

std::pair<expr, std::int64_t> split_constant(const expr& offset) {
    if (offset->kind == op::add && offset->operands[1]->kind == op::integer)
        return {offset->operands[0], offset->operands[1]->number};
    return {offset, 0};
}

// A test for NaN or infinity, as in a complex product.
bool seldom_holds(const expr& condition) {
    if (condition->kind == op::logical_and)
        return std::ranges::any_of(condition->operands, seldom_holds);
    if (condition->kind == op::logical_or)
        return std::ranges::all_of(condition->operands, seldom_holds);
    if (condition->kind != op::not_equal) return false;
    const expr& tested = condition->operands[0];
    return same(tested, condition->operands[1]) || tested->called == fn::isnan ||
           tested->called == fn::isinf;
}

} // namespace

bool is_harmless(const block& body) {
    constexpr int heaviest = 24;
    int weight = 0;
    const auto is_slow = [](const expr& e) {
        return e->kind == op::divide || e->kind == op::remainder || e->called;
    };
    return !any_statement(body, [&](const stmt& s) {
        for (const expr& operand : s.operands) weight += operand->weight;
        return has_effects(s) || s.kind == action::loop || weight > heaviest ||
               any_node(s, is_slow);
    });
}

tile_plan::tile_plan(const tiling::tile& tile)
    : work(tile), shapes(tile.uniformity()), walks_(find_row_walks(tile)) {
    visit(tile.code.body, nullptr);
}

expr tile_plan::expand(const expr& formula) const {
    return rewrite(formula, [&](const expr& e) {
        const auto known = formulas_.find(e->named.get());
        return known == formulas_.end() ? e : known->second;
    });
}

void tile_plan::define_formula(const stmt& s) {
    block& kept = kept_[&s];
    const std::function<expr(const expr&)> keep = [&](const expr& e) {
        if (is_literal(e) || split_constant(e).first->named == work.first ||
            work.extents.contains(e->named.get()))
            return e;
        if (!shapes.is_uniform(e)) return map_operands(e, keep);
        return kept.emplace_back(assign(s.where, place_of(new_temporary(e->of)), e)).target;
    };
    const expr formula = formulas_[s.target->named.get()] = expand(keep(s.operands[0]));
    constexpr int heaviest = 2000;
    if (formula->weight > heaviest)
        throw tiling::obstacle{s.where, "its index arithmetic is too involved"};
}

std::optional<lane_comparison> tile_plan::as_lane_comparison(const expr& test) const {
    if (!is_comparison(test->kind) || shapes.of(test) != shape::formula ||
        !test->operands[0]->of->is_signed)
        return std::nullopt;
    const auto left = linear_in_lane(work, expand(test->operands[0]));
    const auto right = linear_in_lane(work, expand(test->operands[1]));
    if (!left || !right || !left->assumed.empty() || !right->assumed.empty()) return std::nullopt;
    if (is_number(left->stride, 1) && is_number(right->stride, 0))
        return lane_comparison{left->first, right->first, true};
    if (is_number(right->stride, 1) && is_number(left->stride, 0))
        return lane_comparison{right->first, left->first, false};
    return std::nullopt;
}

bool tile_plan::is_rarely_taken(const stmt& branch) const {
    return seldom_holds(branch.operands[0]) &&
           std::ranges::all_of(branch.blocks[1], [&](const stmt& s) {
               return s.kind == action::assign && shapes.of(s.target) == shape::varying;
           });
}

bool tile_plan::runs_down_columns(const variable& row) const {
    return std::ranges::any_of(accesses_, [&](const auto& access) {
        const tiling::linear& offset = access.second.offset;
        if (!offset.stride || is_literal(offset.stride)) return false;
        analysis::integer_reader reader({row.get()});
        const analysis::symbolic first = reader.modular(offset.first);
        return first && reader.along(first, row).factor->contains({});
    });
}

bool tile_plan::plan_record(const block& body, std::size_t first, access_plan& plan) {
    const stmt& head = body[first];
    const std::int64_t size = element_of(head)->size;
    const std::int64_t apart = plan.apart.value_or(0);
    if (shapes.masked_by(head) || !plan.offset.assumed.empty() || apart < 2 ||
        !tiling::can_interleave(apart))
        return false;
    const auto [start, lowest] = split_constant(head.operands[1]);
    std::vector<std::int64_t> fields;
    for (std::size_t k = first; k < body.size() && body[k].kind == head.kind; ++k) {
        const stmt& s = body[k];
        const auto [own_start, constant] = split_constant(s.operands[1]);
        const std::int64_t field = (constant - lowest) / size;
        if (!same(s.operands[0], head.operands[0]) || !same(own_start, start) ||
            element_of(s)->size != size || is_bool(tiling::accessed_type(s)) ||
            (constant - lowest) % size != 0 || field >= apart ||
            (!fields.empty() && field <= fields.back()))
            break;
        fields.push_back(field);
    }
    if (std::ssize(fields) < (head.kind == action::load ? apart / 4 + 1 : apart) ||
        fields.size() == 1)
        return false;
    for (std::size_t k = 1; k < fields.size(); ++k)
        accesses_[&body[first + k]].kind = access_kind::in_record;
    plan.kind = access_kind::record;
    plan.fields = std::move(fields);
    return true;
}

bool tile_plan::plan_row_walk(const stmt& s, access_plan& plan) {
    // They take room on the stack.
    constexpr std::size_t most_buffers = 6;
    const auto found = walks_.find(&s);
    const bool is_near = is_literal(plan.offset.stride) &&
                         std::abs(plan.offset.stride->number) <= 4 * element_of(s)->size;
    if (found == walks_.end() || is_near || shapes.masked_by(s) ||
        (s.kind == action::store && !plan.offset.assumed.empty()) ||
        (!row_buffers.contains(found->second.buffer) && row_buffers.size() == most_buffers))
        return false;
    plan.kind = access_kind::row_walk;
    plan.walk = found->second;
    row_buffers.insert(plan.walk.buffer);
    needs_separate_arrays = needs_separate_arrays || plan.walk.needs_separate_arrays;
    return true;
}

/// Where the lanes' copies of a private array are interleaved: the offset, less the lane's part.
expr tile_plan::offset_in_own_run(const stmt& s) const {
    const expr& offset = s.operands[1];
    const expr own =
        binary(op::multiply, convert(long_type(), place_of(work.lane)), element_of(s)->size);
    if (!own_object_of(s)) return nullptr;
    if (same(offset, own)) return long_value(0);
    return offset->kind == op::add && same(offset->operands[1], own) ? offset->operands[0]
                                                                     : nullptr;
}

void tile_plan::plan_linear(const stmt& s, access_plan& plan) {
    visit_nodes(plan.offset.stride, [&](const expr& e) { stride_factors.insert(e->named.get()); });
    if (plan_row_walk(s, plan)) return;
    const bool loads = s.kind == action::load;
    const expr in_run = offset_in_own_run(s);
    const bool is_own_run = in_run && shapes.is_uniform(in_run);
    const bool is_masked = shapes.masked_by(s);
    constexpr std::int64_t widest_shuffle = 4;
    plan.kind = access_kind::strided;
    if (plan.apart == 1 || (loads && plan.apart && std::abs(*plan.apart) <= widest_shuffle))
        plan.kind = plan.apart == 0 ? access_kind::broadcast : access_kind::run;
    if (!is_masked) return;
    if (is_own_run && !loads) plan.kind = access_kind::own_run;
    // The prelude's masked accesses move 32-bit words of global memory.
    else if (plan.apart == 1 && element_of(s)->size >= 4 && !own_object_of(s))
        plan.kind = access_kind::masked_run;
    else
        plan.needs_all_lanes = !is_own_run;
}

void tile_plan::plan_irregular(const stmt& s, access_plan& plan) const {
    const expr object = own_object_of(s);
    if (object && s.kind == action::load && shapes.masked_by(s))
        plan.kind = access_kind::private_gather;
    const expr in_run = offset_in_own_run(s);
    if (!in_run || shapes.of(in_run) != shape::varying || object->named->kept != storage::automatic)
        return;
    const std::int64_t run_bytes = element_of(s)->size * work.lanes;
    plan.elements = object->of->size / run_bytes;
    constexpr std::int64_t most_registers = 32;
    if (plan.elements * std::max<std::int64_t>(run_bytes / 32, 1) <= most_registers)
        plan.kind = access_kind::small_array;
}

void tile_plan::plan_update(const stmt& s, access_plan& plan) const {
    if (s.target || !can_regroup(s.called->update)) return;
    const shape offset = shapes.of(s.operands[1]);
    if (offset == shape::uniform) plan.kind = access_kind::scalar;
    if (offset != shape::formula || !s.called->is_exclusive || shapes.masked_by(s)) return;
    const auto found = linear_in_lane(work, expand(s.operands[1]));
    if (!found || !found->assumed.empty() || !is_number(found->stride, element_of(s)->size)) return;
    plan.kind = access_kind::run;
    plan.offset = *found;
}

// Drivers cannot take a masked load out of a loop, and each pass would wait for the last one's
// mask. The loop's own mask only ever loses lanes.
bool tile_plan::repeats_first_pass(const stmt& load, const stmt* loop) const {
    return loop && load.kind == action::load && shapes.masked_by(load) == loop &&
           !shapes.body_diverges(*loop) &&
           !analysis::mentions_any(load.operands[1], analysis::assigned_in(*loop)) &&
           !contains(*loop, action::store) && !contains(*loop, action::atomic);
}

void tile_plan::visit(const block& body, const stmt* loop) {
    for (std::size_t k = 0; k < body.size(); ++k) {
        const stmt& s = body[k];
        for (const block& inner : s.blocks) visit(inner, s.kind == action::loop ? &s : loop);
        if (s.kind == action::assign && shapes.of(s.target) == shape::formula) define_formula(s);
        if (s.kind == action::atomic) plan_update(s, accesses_[&s]);
        if ((s.kind != action::load && s.kind != action::store) || accesses_.contains(&s)) continue;
        access_plan& plan = accesses_[&s];
        const shape offset = shapes.of(s.operands[1]);
        if (offset == shape::uniform &&
            (s.kind == action::load || shapes.is_uniform(s.operands[2]))) {
            plan.kind = access_kind::scalar;
            continue;
        }
        plan.repeats_first_pass = repeats_first_pass(s, loop);
        const auto found =
            offset == shape::varying ? std::nullopt : linear_in_lane(work, expand(s.operands[1]));
        if (!found) {
            plan_irregular(s, plan);
            continue;
        }
        plan.offset = *found;
        if (const std::int64_t size = element_of(s)->size;
            is_literal(found->stride) && found->stride->number % size == 0)
            plan.apart = found->stride->number / size;
        if (!plan_record(body, k, plan)) plan_linear(s, plan);
    }
}

} // namespace cleat::simd
