#include "simd/widen.hpp"

#include "simd/access_writer.hpp"
#include "tile/speculation.hpp"

namespace cleat::simd {
namespace {

using namespace ir;

class widener {
public:
    explicit widener(const tile_plan& plan) : plan_(plan), shapes_(plan.shapes), out_(plan) {}

    function run() {
        out_.emit(in_region(action::scope, 0, nullptr, plan_.work.code.body));
        return std::move(out_.code);
    }

private:
    /// A statement that lanes can leave, or an arm of a branch, and the lanes that are still in it.
    struct region {
        action left_by;
        int label;
        expr mask;
    };

    block in_region(action left_by, int label, expr mask, const std::function<void()>& write) {
        regions_.push_back({left_by, label, mask});
        const expr outer = std::exchange(out_.mask, std::move(mask));
        block made = out_.in_block(write);
        regions_.pop_back();
        out_.mask = outer;
        return made;
    }

    block in_region(action left_by, int label, const expr& mask, const block& body) {
        return in_region(left_by, label, mask, [&] { statements(body); });
    }

    /// A region that lanes leave at different times has a mask of its own.
    expr mask_for(bool diverges) {
        return diverges
                   ? out_.hold(out_.mask ? out_.mask : integer(out_.vector_type(bool_type()), -1),
                               "active")
                   : out_.mask;
    }

    bool loses_lanes(const stmt& s) const {
        return any_statement(s, [&](const stmt& inner) {
            return shapes_.is_partial_jump(inner) &&
                   std::ranges::count(regions_, inner.label, &region::label) > 0;
        });
    }

    void exit_if_none_is_left(int label) {
        out_.emit(exit_if(out_.where, logical_not(out_.any_of(out_.mask)), label));
    }

    void statements(std::span<const stmt> body) {
        for (; !body.empty(); body = body.subspan(1)) {
            statement(body);
            if (!loses_lanes(body[0])) continue;
            // Directly in a loop, having no lane left ends it; elsewhere it skips the rest.
            const region within = regions_.back();
            if (within.left_by == action::next && regions_.rbegin()[1].mask == within.mask) {
                exit_if_none_is_left(within.label);
            } else if (body.size() > 1) {
                const expr any_left = out_.any_of(out_.mask);
                return out_.emit(branch(out_.where, any_left,
                                        out_.in_block([&] { statements(body.subspan(1)); })));
            }
        }
    }

    void assignment(const stmt& s, const expr& value) {
        const expr target = out_.variable(s.target);
        const bool blends = out_.mask && shapes_.keeps_other_lanes(s) &&
                            declared_under_[s.target->named.get()] != out_.mask;
        out_.set(target, blends ? out_.blend(out_.mask, value, target) : value);
    }

    void partial_jump(const stmt& s) {
        const expr staying = out_.hold(unary(op::bit_not, out_.mask), "staying");
        expr last;
        for (auto each = regions_.rbegin();; ++each) {
            if (each->mask != std::exchange(last, each->mask))
                out_.set(each->mask, binary(op::bit_and, each->mask, staying));
            if (each->label == s.label && each->left_by == s.kind) return;
        }
    }

    void both_arms(const stmt& s, const expr& condition) {
        const std::array masks{out_.hold(out_.active(condition), "active"),
                               out_.hold(out_.active(unary(op::bit_not, condition)), "active")};
        for (std::size_t k = 0; k < masks.size(); ++k) {
            block arm = in_region(action::branch, 0, masks.at(k), s.blocks[k]);
            if (is_harmless(s.blocks[k]))
                out_.emit(tiling::always_defined(std::move(arm)));
            else
                out_.emit(branch(s.where, out_.any_of(masks.at(k)), std::move(arm)));
        }
    }

    void write_branch(const stmt& s) {
        if (!shapes_.diverges(s)) {
            // Regions of their own, so that a loop is ended only from its own block.
            block first = in_region(action::branch, 0, out_.mask, s.blocks[0]);
            return out_.emit(branch(s.where, s.operands[0], std::move(first),
                                    in_region(action::branch, 0, out_.mask, s.blocks[1])));
        }
        const expr condition = out_.hold(out_.value(s.operands[0]), "condition");
        if (!plan_.is_rarely_taken(s)) return both_arms(s, condition);
        block rare = out_.in_block([&] { both_arms(s, condition); });
        out_.emit(branch(s.where, out_.any_of(out_.active(condition)), std::move(rare),
                         out_.in_block([&] { statements(s.blocks[1]); })));
    }

    void write_loop(const stmt& s) {
        block before;
        block* before_outer = std::exchange(before_loop_, &before);
        block step;
        block body = in_region(action::exit, s.label, mask_for(shapes_.diverges(s)), [&] {
            out_.emit(
                in_region(action::next, s.label, mask_for(shapes_.body_diverges(s)), s.blocks[0]));
            step = in_region(action::next, s.label, out_.mask, [&] {
                if (out_.mask && shapes_.body_diverges(s) && loses_lanes(s))
                    exit_if_none_is_left(s.label);
                statements(s.blocks[1]);
            });
        });
        before_loop_ = before_outer;
        out_.emit(std::move(before));
        out_.emit(loop(s.where, s.label, std::move(body), std::move(step)));
    }

    void write_load(const stmt& s) {
        expr loaded =
            place_of(new_temporary(out_.vector_type(element_of(s)), s.target->named->name));
        if (plan_[s].repeats_first_pass) {
            const expr is_first = place_of(new_temporary(bool_type(), "is_first_pass"));
            append(*before_loop_, {assign(out_.where, loaded, zero(loaded->of)),
                                   assign(out_.where, is_first, boolean(true))});
            out_.emit(branch(out_.where, is_first, out_.in_block([&] {
                accesses_.load(s, loaded);
                out_.set(is_first, boolean(false));
            })));
        } else {
            out_.emit(declare(out_.where, loaded->named));
            accesses_.load(s, loaded);
        }
        assignment(s, is_bool(s.target->of)
                          ? convert(out_.vector_type(bool_type()), binary(op::not_equal, loaded, 0))
                          : loaded);
    }

    /// The access is the first of `rest`.
    void write_access(std::span<const stmt> rest) {
        const stmt& s = rest[0];
        const access_plan& access = plan_[s];
        const bool loads = s.kind == action::load;
        if (access.kind == access_kind::scalar) {
            const expr place = place_at(s, s.operands[1], tiling::accessed_type(s));
            if (!loads) return out_.set(place, s.operands[2]);
            return shapes_.is_uniform(s.target) ? out_.set(s.target, place)
                                                : assignment(s, out_.splat(place));
        }
        if (access.kind == access_kind::in_record) return;
        if (access.fields.empty()) return loads ? write_load(s) : accesses_.store(s);
        if (!loads) return accesses_.store_record(rest.first(access.fields.size()));
        const std::vector<expr> values = accesses_.load_record(s);
        for (std::size_t k = 0; k < access.fields.size(); ++k)
            assignment(rest[k],
                       reinterpret(out_.vector_type(rest[k].target->of), values[access.fields[k]]));
    }

    void statement(std::span<const stmt> rest) {
        const stmt& s = rest[0];
        const shape target = s.target ? shapes_.of(s.target) : shape::uniform;
        if (s.where) out_.where = s.where;
        switch (s.kind) {
        case action::declare:
            declared_under_[s.target->named.get()] = out_.mask;
            if (target == shape::uniform) out_.emit(s);
            // Blending reads the old value, which must be defined for the compiler's sake.
            if (target == shape::varying)
                out_.set(out_.variable(s.target), zero(out_.vector_type(s.target->of)));
            return;
        case action::assign:
            if (target == shape::varying) return assignment(s, out_.value(s.operands[0]));
            return target == shape::formula ? out_.emit(plan_.kept_at(s)) : out_.emit(s);
        case action::load:
        case action::store: return write_access(rest);
        case action::atomic:
            if (const expr old = accesses_.atomic(s)) assignment(s, old);
            return;
        case action::branch: return write_branch(s);
        case action::loop: return write_loop(s);
        case action::scope:
            return out_.emit(scope(
                s.where, s.label,
                in_region(action::exit, s.label, mask_for(shapes_.diverges(s)), s.blocks[0])));
        case action::exit:
        case action::next: return shapes_.is_partial_jump(s) ? partial_jump(s) : out_.emit(s);
        default:
            throw internal_error("the vectoriser met a statement that should have been lowered",
                                 s.where);
        }
    }

    const tile_plan& plan_;
    const analysis::uniformity& shapes_;
    vector_writer out_;
    access_writer accesses_{out_};
    std::vector<region> regions_;
    /// What is to come before the innermost loop.
    block* before_loop_ = nullptr;
    /// The mask at each variable's declaration. No lane outside it ever reads the variable.
    std::unordered_map<const variable_node*, expr> declared_under_;
};

} // namespace

function widen(const tile_plan& plan) { return widener(plan).run(); }

} // namespace cleat::simd
