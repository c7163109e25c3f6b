// Statements and masks.
#include "vectorize/widener.hpp"

namespace cleat::vectorize {
namespace {

using namespace ir;

// Whether it is right, and no slower, to run these statements with no lane active.
bool is_harmless(const block& body) {
    constexpr int heaviest = 24;
    int weight = 0;
    const auto divides = [](const expr& e) {
        return e->kind == op::divide || e->kind == op::remainder || e->kind == op::builtin;
    };
    return !any_statement(body, [&](const stmt& s) {
        for (const expr& operand : s.operands) weight += operand->weight;
        return s.kind == action::effect || s.kind == action::loop || weight > heaviest ||
               std::ranges::any_of(s.operands, [&](const expr& e) { return any_node(e, divides); });
    });
}

bool is_in_private_array(const stmt& s) {
    return s.kind == action::effect && any_node(s.operands[0], [](const expr& e) {
               return e->named && e->named->kept == storage::automatic && is_array(e->of);
           });
}

// A test for NaN or infinity, as in a complex product.
bool seldom_holds(const expr& condition) {
    if (condition->kind == op::logical_and)
        return std::ranges::any_of(condition->operands, seldom_holds);
    if (condition->kind == op::logical_or)
        return std::ranges::all_of(condition->operands, seldom_holds);
    if (condition->kind != op::not_equal) return false;
    const expr& tested = condition->operands[0];
    return same(tested, condition->operands[1]) || tested->text == "isnan" ||
           tested->text == "isinf";
}

} // namespace

widener::widener(const tile& work, variable row)
    : work_(work), row_(std::move(row)), shapes_(work), walks_(find_row_walks(work)) {}

widened widener::run() {
    made_.code = {.name = work_.code.name,
                  .where = work_.code.where,
                  .parameters = work_.code.parameters,
                  .labels = work_.code.labels};
    block body = in_block([&] { statements(work_.code.body); });
    made_.code.body = std::move(prologue_);
    append(made_.code.body, std::move(body));
    made_.gain = scalar_cost_ * work_.lanes / std::max(vector_cost_, 1.0);
    return std::move(made_);
}

void widener::charge(double scalar_cost, double vector_cost) {
    scalar_cost_ += scalar_cost * scalar_frequency_;
    vector_cost_ += vector_cost * vector_frequency_;
    if (vector_cost * vector_frequency_ <= largest_cost_) return;
    largest_cost_ = vector_cost * vector_frequency_;
    made_.costliest = where_;
}

expr widener::hold(const expr& value, const char* name) {
    emit(assign(where_, place_of(new_temporary(value->of, name)), value));
    return block_->back().target;
}

block widener::in_block(const std::function<void()>& write) {
    block made;
    block* outer = std::exchange(block_, &made);
    write();
    block_ = outer;
    return made;
}

expr widener::any_of(const expr& lanes) const {
    return builtin("cleat_any" + std::to_string(work_.lanes), bool_type(), {lanes});
}
expr widener::all_of(const expr& lanes) const {
    return logical_not(any_of(unary(op::bit_not, lanes)));
}

expr widener::bits_of(const expr& lanes) const {
    return builtin("cleat_bits" + std::to_string(work_.lanes), uint_type(), {lanes});
}

block widener::in_region(action left_by, int label, bool diverges,
                         const std::function<void()>& write) {
    expr own = mask();
    if (diverges) own = hold(own ? own : integer(vector_type(bool_type()), -1), "active");
    regions_.push_back({left_by, label, own});
    block made = in_block(write);
    regions_.pop_back();
    return made;
}

bool widener::loses_lanes(const stmt& s) const {
    return any_statement(s, [&](const stmt& inner) {
        return shapes_.is_masked(inner) &&
               std::ranges::count(regions_, inner.label, &region::label) > 0;
    });
}

void widener::statements(const block& body, std::size_t first) {
    for (std::size_t k = first; k < body.size(); ++k) {
        if (const std::size_t done = record_access(body, k)) {
            k += done - 1;
            continue;
        }
        statement(body[k]);
        if (!loses_lanes(body[k])) continue;
        // Directly in a loop, having no lane left ends it; elsewhere it skips the rest.
        const region& within = regions_.back();
        const auto loop = std::ranges::find_if(regions_, [&](const region& r) {
            return r.label == within.label && r.left_by == action::exit;
        });
        const bool is_in_loop = within.left_by == action::next && loop->mask == within.mask;
        if (!is_in_loop && k + 1 == body.size()) return;
        charge(0, 4);
        if (is_in_loop) {
            emit(branch(where_, logical_not(any_of(mask())),
                        {labelled(action::exit, where_, within.label)}));
            continue;
        }
        const expr any_left = any_of(mask());
        return emit(branch(where_, any_left, in_block([&] { statements(body, k + 1); })));
    }
}

void widener::assignment(const stmt& s, const expr& value) {
    const expr target = vector_variable(s.target);
    const bool blends =
        mask() && shapes_.keeps_other_lanes(s) && declared_under_[s.target->named.get()] != mask();
    if (blends) charge(0, static_cast<double>(target->of->size) / 32);
    emit(assign(where_, target, blends ? blend(mask(), value, target) : value));
}

void widener::masked_jump(const stmt& s) {
    const expr staying = hold(unary(op::bit_not, mask()), "staying");
    expr last;
    for (auto each = regions_.rbegin();; ++each) {
        if (each->mask != std::exchange(last, each->mask))
            emit(assign(where_, each->mask, binary(op::bit_and, each->mask, staying)));
        if (each->label == s.label && each->left_by == s.kind) return;
    }
}

void widener::divergent_branch(const stmt& s) {
    const expr condition = hold(vector(s.operands[0]), "condition");
    const bool only_assigns = std::ranges::all_of(s.blocks[1], [&](const stmt& inner) {
        return inner.kind == action::assign && shapes_.of(inner.target) == shape::varying;
    });
    if (!seldom_holds(s.operands[0]) || !only_assigns) return both_arms(s, condition);
    // The usual case needs no mask of its own.
    constexpr double share = 1.0 / 128;
    scalar_frequency_ *= share;
    vector_frequency_ *= share;
    block rare = in_block([&] { both_arms(s, condition); });
    scalar_frequency_ /= share;
    vector_frequency_ /= share;
    charge(2, 4);
    emit(branch(s.where, any_of(mask() ? binary(op::bit_and, mask(), condition) : condition),
                std::move(rare), in_block([&] { statements(s.blocks[1]); })));
}

void widener::both_arms(const stmt& s, const expr& condition) {
    const auto within_mask = [&](const expr& lanes) {
        return hold(mask() ? binary(op::bit_and, mask(), lanes) : lanes, "active");
    };
    const std::array arms{within_mask(condition), within_mask(unary(op::bit_not, condition))};
    // One item takes one arm, and a tile both; but a guard on the index seldom splits a tile.
    const double vector_share = shapes_.of(s.operands[0]) == shape::formula ? 0.5 : 1;
    scalar_frequency_ /= 2;
    vector_frequency_ *= vector_share;
    for (std::size_t k = 0; k < arms.size(); ++k) {
        if (s.blocks[k].empty()) continue;
        regions_.push_back({action::branch, 0, arms.at(k)});
        block arm = in_block([&] { statements(s.blocks[k]); });
        regions_.pop_back();
        if (is_harmless(s.blocks[k])) {
            append(*block_, std::move(arm));
        } else {
            charge(0, 4);
            emit(branch(s.where, any_of(arms.at(k)), std::move(arm)));
        }
    }
    scalar_frequency_ *= 2;
    vector_frequency_ /= vector_share;
    charge(2, 2);
}

void widener::loop(const stmt& s) {
    // A tile runs as long as its slowest lane.
    constexpr double passes = 16;
    double scalar_passes = passes;
    double vector_passes = shapes_.diverges(s) ? 1.5 * passes : passes;
    const auto gives_up = [&](const stmt& inner) {
        return inner.kind == action::branch && &inner != s.blocks[0].data() &&
               shapes_.diverges(inner) && targets_label(inner, action::exit, s.label);
    };
    // A search of a private array has no long tail.
    const bool is_search = any_statement(s, gives_up);
    if (shapes_.ends_by_own_results(s) || (is_search && any_statement(s, is_in_private_array)))
        // An item waits for each pass's result, and mispredicts its exit; lanes wait together.
        scalar_passes *= 2.5;
    else if (is_search)
        // A search: most items soon end it, and a few go on.
        vector_passes *= 2.5;
    scalar_frequency_ *= scalar_passes;
    vector_frequency_ *= vector_passes;
    made_.has_loops = true;
    const stmt* outer_loop = std::exchange(loop_, &s);
    block before;
    block* before_outer = std::exchange(before_loop_, &before);
    block step;
    block body = in_region(action::exit, s.label, shapes_.diverges(s), [&] {
        block pass = in_region(action::next, s.label, shapes_.body_diverges(s),
                               [&] { statements(s.blocks[0]); });
        append(*block_, std::move(pass));
        step = in_block([&] {
            if (mask() && shapes_.body_diverges(s) && loses_lanes(s))
                emit(branch(where_, logical_not(any_of(mask())),
                            {labelled(action::exit, where_, s.label)}));
            block rest = in_region(action::next, s.label, false, [&] { statements(s.blocks[1]); });
            append(*block_, std::move(rest));
        });
    });
    charge(1, 1);
    scalar_frequency_ /= scalar_passes;
    vector_frequency_ /= vector_passes;
    loop_ = outer_loop;
    before_loop_ = before_outer;
    append(*block_, std::move(before));
    emit(ir::loop(s.where, s.label, std::move(body), std::move(step)));
}

void widener::statement(const stmt& s) {
    if (s.where) where_ = s.where;
    switch (s.kind) {
    case action::declare:
        if (shapes_.of(s.target) == shape::uniform) emit(s);
        declared_under_[s.target->named.get()] = mask();
        // Blending reads the old value, which must be defined for the compiler's sake.
        if (shapes_.of(s.target) == shape::varying)
            emit(assign(where_, vector_variable(s.target), zero(vector_type(s.target->of))));
        return;
    case action::assign:
        if (shapes_.of(s.target) == shape::varying) return assignment(s, vector(s.operands[0]));
        charge(s.operands[0]->weight / 4.0, s.operands[0]->weight / 4.0);
        return shapes_.of(s.target) == shape::formula ? define_formula(s) : emit(s);
    case action::effect:
        if (is_load(s)) return load(s);
        return is_store(s) ? store(s) : atomic(s);
    case action::branch: {
        if (shapes_.diverges(s)) return divergent_branch(s);
        // Regions of their own, so that a loop is ended only from its own block.
        block first = in_region(action::branch, 0, false, [&] { statements(s.blocks[0]); });
        block second = in_region(action::branch, 0, false, [&] { statements(s.blocks[1]); });
        return emit(branch(s.where, s.operands[0], std::move(first), std::move(second)));
    }
    case action::loop: return loop(s);
    case action::scope: {
        block body =
            in_region(action::exit, s.label, shapes_.diverges(s), [&] { statements(s.blocks[0]); });
        return emit(scope(s.where, s.label, std::move(body)));
    }
    case action::exit:
    case action::next: return shapes_.is_masked(s) ? masked_jump(s) : emit(s);
    default:
        throw internal_error("the vectoriser met a statement that should have been lowered",
                             s.where);
    }
}

widened widen(const tile& work, const variable& row) { return widener(work, row).run(); }

} // namespace cleat::vectorize
