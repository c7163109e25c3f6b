#include "simd/tile_plan.hpp"

#include "ir/updates.hpp"
#include "tile/speculation.hpp"

namespace cleat::simd {
namespace {

using namespace ir;
using tiling::split_constant;

expr own_object_of(const stmt& s) { return tiling::own_object_at(s.operands[0]); }

/// Whether `whole` is made only of scalars of the size of `part`, each in its place.
bool consists_of(type whole, type part) {
    if (is_array(whole)) return consists_of(whole->element, part);
    if (!is_record(whole)) return whole->size == part->size;
    return std::ranges::all_of(whole->fields,
                               [&](const field& each) {
                                   return each.offset % part->size == 0 &&
                                          consists_of(each.of, part);
                               }) &&
           whole->size % part->size == 0;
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

expr low_bits(const expr& offset) {
    const bool is_long = offset->of->size == 8;
    if (is_long &&
        (offset->kind == op::add || offset->kind == op::subtract || offset->kind == op::multiply))
        return binary(offset->kind, low_bits(offset->operands[0]), low_bits(offset->operands[1]));
    const bool converts =
        is_long && offset->kind == op::convert && is_integer(offset->operands[0]->of);
    return converts ? low_bits(offset->operands[0]) : convert(uint_type(), offset);
}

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
    const std::function<expr(const expr&, bool)> keep = [&](const expr& e, bool may_be_unused) {
        if (is_literal(e) || split_constant(e).first->named == work.first ||
            work.extents.contains(e->named.get()))
            return e;
        if (shapes.is_uniform(e))
            return kept
                .emplace_back(assign(s.where, place_of(new_temporary(e->of)),
                                     may_be_unused ? tiling::always_defined(e) : e))
                .target;
        bool is_later = false;
        return map_operands(e, [&](const expr& operand) {
            return keep(operand, std::exchange(is_later, tiling::is_lazy(e)) || may_be_unused);
        });
    };
    const expr formula = formulas_[s.target->named.get()] = expand(keep(s.operands[0], false));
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

/// Takes the accesses from `first` on that are fields of a record of `apart` elements.
bool tile_plan::take_fields(const block& body, std::size_t first, std::int64_t apart,
                            std::int64_t fewest, access_plan& plan) {
    const stmt& head = body[first];
    const std::int64_t size = element_of(head)->size;
    const auto [start, lowest] = split_constant(head.operands[1]);
    const auto reads_earlier_field = [&](std::size_t k) {
        return head.target && mentions(start, body[k - 1].target->named.get());
    };
    std::vector<std::int64_t> fields;
    for (std::size_t k = first; k < body.size() && body[k].kind == head.kind; ++k) {
        const stmt& s = body[k];
        const auto [own_start, constant] = split_constant(s.operands[1]);
        const std::int64_t field = (constant - lowest) / size;
        if (!same(s.operands[0], head.operands[0]) || !same(own_start, start) ||
            element_of(s)->size != size || is_bool(tiling::accessed_type(s)) ||
            (constant - lowest) % size != 0 || field >= apart ||
            (!fields.empty() && (field <= fields.back() || reads_earlier_field(k))))
            break;
        fields.push_back(field);
    }
    if (std::ssize(fields) < std::max<std::int64_t>(fewest, 2)) return false;
    for (std::size_t k = 1; k < fields.size(); ++k)
        accesses_[&body[first + k]].kind = access_kind::in_record;
    plan.fields = std::move(fields);
    return true;
}

bool tile_plan::plan_record(const block& body, std::size_t first, access_plan& plan) {
    const stmt& head = body[first];
    const std::int64_t apart = plan.apart.value_or(0);
    if (shapes.masked_by(head) || !plan.offset.assumed.empty() || apart < 2 ||
        !tiling::can_interleave(apart) ||
        !take_fields(body, first, apart, head.kind == action::load ? apart / 4 + 1 : apart, plan))
        return false;
    plan.kind = access_kind::record;
    return true;
}

/// Unless `if_alone`, only together with its neighbours.
bool tile_plan::plan_gather(const block& body, std::size_t first, bool if_alone,
                            access_plan& plan) {
    const stmt& s = body[first];
    const expr object = own_object_of(s);
    const variable_node* array = tiling::array_of_access(s);
    if (s.kind != action::load || (!object && !work.bounded_arrays.contains(array))) return false;
    const type of = element_of(s);
    access_plan made{.kind = access_kind::gather, .repeats_first_pass = plan.repeats_first_pass};
    if (of->size >= 4 && take_fields(body, first, 16 / of->size, 2, made))
        made.kind = access_kind::gathered_record;
    else if (!if_alone)
        return false;
    if (!object) gathered_arrays.insert(array);

    // Its elements are aligned, so none lies across two words.
    if (made.kind == access_kind::gather && of->size <= 4 && !plan.offset.first) {
        const auto table = work.tables.find(array);
        if (object && object->named->kept == storage::constant &&
            object->of->size <= largest_table) {
            if (consists_of(object->of, of)) made.table_bytes = long_value(object->of->size);
        } else if (table != work.tables.end() && array->of->element == tiling::accessed_type(s)) {
            made.table_bytes = binary(op::multiply, place_of(table->second), of->size);
            whole_tables.insert(array);
        }
    }
    plan = std::move(made);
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
    if (!own_object_of(s) || own_object_of(s)->named->kept != storage::automatic) return nullptr;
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
    if (is_own_run && !loads)
        plan.kind = access_kind::own_run;
    else if (plan.apart == 1 && !is_own_run)
        plan.kind = access_kind::masked_run;
    else
        plan.needs_all_lanes = !is_own_run;
}

void tile_plan::plan_irregular(const stmt& s, access_plan& plan) const {
    const expr object = own_object_of(s);
    const expr in_run = offset_in_own_run(s);
    if (!in_run || shapes.of(in_run) != shape::varying) return;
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
            if (plan.kind == access_kind::each_lane) plan_gather(body, k, true, plan);
            continue;
        }
        plan.offset = *found;
        if (const std::int64_t size = element_of(s)->size;
            is_literal(found->stride) && found->stride->number % size == 0)
            plan.apart = found->stride->number / size;
        if (!plan_record(body, k, plan)) plan_linear(s, plan);
        if (plan.kind == access_kind::strided) plan_gather(body, k, plan.needs_all_lanes, plan);
    }
}

} // namespace cleat::simd
