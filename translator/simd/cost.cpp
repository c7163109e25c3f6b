// The cost table, in units of one scalar operation, for a processor with 32-byte registers.
#include "simd/cost.hpp"

#include "analysis/integers/definitions.hpp"
#include "analysis/loops.hpp"

#include <bit>

namespace cleat::simd {
namespace {

using namespace ir;
using passes::formula;
using passes::number;
using passes::operation;
using passes::to_formula;

/// Of one work-item's scalar code, and of a whole tile's vector code.
struct cost {
    double scalar = 0;
    double vector = 0;

    cost operator+(const cost& other) const {
        return {scalar + other.scalar, vector + other.vector};
    }
    cost operator*(const cost& times) const {
        return {scalar * times.scalar, vector * times.vector};
    }
};

class estimator {
public:
    explicit estimator(const tile_plan& plan)
        : plan_(plan), shapes_(plan.shapes), lanes_(plan.work.lanes) {}

    estimate run() {
        add(plan_.work.code.body, {1, 1});
        return {total_.scalar * lanes_ / std::max(total_.vector, 1.0), costliest_};
    }

private:
    double registers(type of) const {
        return std::max(1.0, static_cast<double>(is_bool(of) ? 4 : of->size) * lanes_ / 32);
    }

    cost of_operation(const expr& e) const {
        const type from = e->operands[0]->of;
        const bool is_wide_integer = is_integer(e->of) && e->of->size == 8;
        const double width = registers(is_binary(e->kind) ? from : e->of);
        switch (e->kind) {
        case op::divide:
        case op::remainder: {
            const expr& divisor = e->operands[1];
            if (is_integer(e->of) && !is_literal(divisor))
                return is_wide_integer ? cost{8, 5 * lanes_} : cost{6, 3 * lanes_};
            if (divisor->kind == op::integer && std::has_single_bit<std::uint64_t>(divisor->number))
                return {1, width};
            return {is_literal(divisor) ? 3.0 : 6.0, is_wide_integer ? 5 * lanes_ : 6 * width};
        }
        case op::multiply: return {1, is_wide_integer ? 6 * width : width};
        case op::mul_add: return {2, 2 * width};
        case op::convert:
            if (is_floating(from) != is_floating(e->of) &&
                (is_floating(from) ? e->of : from)->size == 8)
                return {1, lanes_};
            return {is_floating(from) || is_floating(e->of) ? 1 : 0.25, width};
        case op::builtin: {
            const double each = e->called->cost;
            if (e->called == fn::abs) return {1, width};
            return {each,
                    1.5 * each * (e->called->kind == builtin_kind::whole_value ? lanes_ : width)};
        }
        default: return {1, width};
        }
    }

    cost of_value(const expr& e) const {
        const shape is = shapes_.of(e);
        if (is == shape::uniform || e->named == plan_.work.lane) return {};
        if (e->named) return is == shape::formula ? of_value(plan_.expand(e)) : cost{};
        if (plan_.as_lane_comparison(e)) return {1, 5};
        cost sum = of_operation(e);
        for (const expr& operand : e->operands) sum = sum + of_value(operand);
        return sum;
    }

    /// Of the part that is computed as vectors.
    cost of_offsets(const expr& offset, bool needs_stand_in = false) const {
        if (shapes_.of(offset) == shape::formula && !needs_stand_in) return {};
        if (!is_done_for_each_lane(offset)) return of_value(offset);
        cost sum;
        for (const expr& operand : offset->operands)
            sum = sum + of_offsets(operand, needs_stand_in);
        return sum;
    }

    cost of_moving(const stmt& s, const access_plan& access) const {
        const bool loads = s.kind == action::load;
        const bool is_masked = shapes_.masked_by(s);
        const double width = registers(element_of(s));
        const auto apart = static_cast<double>(std::abs(access.apart.value_or(0)));
        const double fields = std::max(
            1.0, static_cast<double>(access.fields.empty() ? 0 : access.fields.back() + 1));
        switch (access.kind) {
        case access_kind::scalar: return {0, loads ? 1.0 : 0.0};
        case access_kind::broadcast:
        case access_kind::in_record: return {};
        case access_kind::run:
        case access_kind::own_run:
        case access_kind::record:
            return {0, width * (loads ? apart + std::min(apart - 1, 3.0) * fields
                                      : (apart == 1 ? 1 : 4 * apart))};
        case access_kind::masked_run: return {0, width * (loads ? 1.5 : 6)};
        case access_kind::strided: return {0, (loads ? 1.5 : 2) * lanes_};
        case access_kind::row_walk: return {0, (loads ? 0.6 : 0.8) * lanes_};
        case access_kind::small_array:
            return cost{1, (static_cast<double>(access.elements) + 2) * width};
        case access_kind::gather:
            return cost{1, (access.table_bytes ? 1 : 1.5) * lanes_} +
                   of_value(low_bits(s.operands[1]));
        case access_kind::gathered_record:
            return cost{1, 2 * lanes_ + fields * width} + of_value(low_bits(s.operands[1]));
        default:
            return cost{1, (loads && !is_masked ? 2 : 3) * lanes_} +
                   of_offsets(s.operands[1], loads && is_masked);
        }
    }

    cost of_access(const stmt& s) const {
        const access_plan& access = plan_[s];
        const auto tests = static_cast<double>(access.offset.assumed.size());
        cost sum = cost{1 + tests, tests} + of_moving(s, access);
        if (access.offset.first && shapes_.masked_by(s)) sum.vector += 4;
        // Under a mask that the data decide, the slow path is the usual one.
        if (access.needs_all_lanes) sum.vector += 1.5 * lanes_;
        return s.kind == action::store ? sum + of_value(s.operands[2]) : sum;
    }

    cost of_update(const stmt& s) const {
        const double each = s.called->cost;
        const double width = registers(element_of(s));
        switch (plan_[s].kind) {
        case access_kind::scalar: return {each, each + 8 + width};
        case access_kind::run: return {each, each * width};
        default: return cost{each, (each + 4) * lanes_} + of_offsets(s.operands[1]);
        }
    }

    /// Leaving out the statements in it.
    cost of_statement(const stmt& s) const {
        cost sum;
        if (s.target && shapes_.keeps_other_lanes(s))
            sum.vector += static_cast<double>(s.target->of->size) * lanes_ / 32;
        switch (s.kind) {
        case action::assign:
            if (shapes_.of(s.target) == shape::varying) return sum + of_value(s.operands[0]);
            return {s.operands[0]->weight / 4.0, s.operands[0]->weight / 4.0};
        case action::load:
        case action::store: return sum + of_access(s);
        case action::atomic:
            for (std::size_t k = 2; k < s.operands.size(); ++k) sum = sum + of_value(s.operands[k]);
            return sum + of_update(s);
        case action::branch:
            if (!shapes_.diverges(s)) return {};
            for (const block& arm : s.blocks) sum.vector += is_harmless(arm) ? 0 : 4;
            // Scalar code must jump round such arms, and the data make it mispredict.
            if (sum.vector > 0 && shapes_.of(s.operands[0]) == shape::varying &&
                !contains(s, action::loop))
                sum.scalar += 6;
            return of_value(s.operands[0]) +
                   (plan_.is_rarely_taken(s) ? cost{2, 4} : sum + cost{2, 2});
        case action::loop: return {1, 1};
        // What follows a jump that some lanes take is skipped if none is left.
        default: return {0, shapes_.is_partial_jump(s) ? 4.0 : 0.0};
        }
    }

    /// Whether a loop's exit tests a vector that one pass hands to the next, as in an iteration.
    bool ends_by_own_results(const stmt& loop) const {
        analysis::variable_set results = analysis::assigned_in(loop);
        std::erase_if(results, [&](const variable_node* named) {
            return !shapes_.is_carried_by(loop, named);
        });
        return any_statement(loop, [&](const stmt& s) {
            if (std::ranges::none_of(
                    s.operands, [&](const expr& e) { return analysis::mentions_any(e, results); }))
                return false;
            if (s.target) results.insert(s.target->named.get());
            return s.kind == action::branch && targets_label(s, action::exit, loop.label);
        });
    }

    /// How often a loop's body is guessed to run. A tile runs as long as its slowest lane.
    cost passes_of(const stmt& loop) const {
        const cost passes{16, shapes_.diverges(loop) ? 24.0 : 16.0};
        const bool is_search = any_statement(loop, [&](const stmt& s) {
            return s.kind == action::branch && &s != loop.blocks[0].data() && shapes_.diverges(s) &&
                   targets_label(s, action::exit, loop.label);
        });
        const bool has_private_array = any_statement(loop, [](const stmt& s) {
            return has_effects(s) && any_node(s.operands[0], [](const expr& e) {
                       return e->named && e->named->kept == storage::automatic && is_array(e->of);
                   });
        });
        // An item waits for each pass's result, and mispredicts its exit; lanes wait together. A
        // search of a private array has no long tail.
        if (ends_by_own_results(loop) || (is_search && has_private_array))
            return passes * cost{2.5, 1};
        // Most items soon end any other search, and a few go on.
        return is_search ? passes * cost{1, 2.5} : passes;
    }

    cost frequency_of_block(const stmt& s, std::size_t which) const {
        if (s.kind == action::loop) return passes_of(s);
        if (s.kind != action::branch || !shapes_.diverges(s)) return {1, 1};
        if (plan_.is_rarely_taken(s)) return which == 0 ? cost{1.0 / 256, 1.0 / 128} : cost{1, 1};
        // One item takes one arm, and a tile both; but a guard on the index seldom splits a tile.
        return {0.5, shapes_.of(s.operands[0]) == shape::formula ? 0.5 : 1};
    }

    void add(const block& body, const cost& frequency) {
        for (const stmt& s : body) {
            const cost own = of_statement(s) * frequency;
            total_ = total_ + own;
            if (s.where && own.vector > largest_)
                std::tie(largest_, costliest_) = std::pair(own.vector, s.where);
            for (std::size_t k = 0; k < s.blocks.size(); ++k)
                add(s.blocks[k], frequency * frequency_of_block(s, k));
        }
    }

    const tile_plan& plan_;
    const analysis::uniformity& shapes_;
    double lanes_;
    cost total_;
    double largest_ = 0;
    location costliest_;
};

int depth_of(const formula& whole) {
    int deepest = 0;
    for (const formula& part : whole.operands) deepest = std::max(deepest, depth_of(part));
    return deepest + 1;
}

std::optional<formula> work_of(const block& body, analysis::definitions& known,
                               const analysis::kernel_inputs& inputs) {
    std::int64_t straight = 0;
    std::vector<formula> parts;
    for (const stmt& s : body) {
        visit_expressions(s, [&](const expr& tree) {
            visit_nodes(tree, [&](const expr& e) {
                if (!e->operands.empty()) straight += e->called ? e->called->cost : 1;
            });
        });
        const auto counted = analysis::as_counted_loop(s);
        const auto bound =
            counted ? to_formula(known.resolve(counted->bound), inputs) : std::nullopt;
        if (s.kind == action::loop && !bound) return std::nullopt;
        for (const block& inner : s.blocks) {
            const std::optional<formula> once = work_of(inner, known, inputs);
            if (!once) return std::nullopt;
            // A counter may start below zero, as in a window.
            const formula part =
                bound ? operation("*", {operation("max", {*bound, number(2)}), *once}) : *once;
            if (once->op != "integer" || (bound && bound->op != "integer"))
                parts.push_back(part);
            else
                straight += once->integer *
                            (bound ? std::clamp<std::int64_t>(bound->integer, 2, 1 << 24) : 1);
            straight = std::min(straight, std::int64_t{1} << 32);
        }
    }
    constexpr std::size_t most_parts = 8;
    if (parts.size() > most_parts) return std::nullopt;
    parts.push_back(number(straight));
    formula all = passes::joined("+", parts);
    // Readers of the metadata limit how deeply a formula may nest.
    constexpr int deepest = 24;
    if (depth_of(all) > deepest) return std::nullopt;
    return all;
}

} // namespace

estimate estimate_gain(const tile_plan& plan) { return estimator(plan).run(); }

std::optional<formula> work_of_point(const function& item, const kernel& kernel) {
    analysis::definitions known(item);
    return work_of(item.body, known, {kernel, item});
}

} // namespace cleat::simd
