#include "scratch/stack_machine.hpp"

#include "analysis/scopes.hpp"
#include "ir/layout.hpp"
#include "ir/scratch.hpp"
#include "scratch/liveness.hpp"
#include "simplify/inline_calls.hpp"
#include "simplify/simplify.hpp"
#include "simplify/structure_gotos.hpp"

#include <span>

namespace cleat::passes {
namespace {

using namespace ir;

/// The entry is first.
using cycle = std::vector<function*>;

bool is_in(const cycle& members, const function* code) {
    return std::ranges::count(members, code) > 0;
}

cycle copy_cycle(const function& entry, const std::vector<const function*>& originals,
                 function_pool& pool) {
    cycle members{pool.add(clone(entry))};
    std::unordered_map<const function*, function*> copies{{&entry, members[0]}};
    for (const function* each : originals)
        if (each != &entry) copies[each] = members.emplace_back(pool.add(clone(*each)));
    for (function* code : members)
        visit_statements(code->body, [&](stmt& s) {
            if (copies.contains(s.callee)) s.callee = copies[s.callee];
        });
    return members;
}

/// A member that is called from one place needs no frame of its own.
void inline_single_calls(cycle& members) {
    for (std::size_t k = members.size() - 1; k > 0; --k) {
        std::vector<function*> callers;
        for (function* code : members)
            visit_statements(code->body, [&](const stmt& s) {
                if (s.callee == members[k]) callers.push_back(code);
            });
        if (callers.size() != 1) continue;
        inline_calls(*callers[0], [&](const function& callee) { return &callee == members[k]; });
        members.erase(members.begin() + static_cast<std::ptrdiff_t>(k));
    }
}

bool lies_in_scratch(const expr& e) { return e->called == fn::in_scratch; }

/// A variable whose address goes to a helper would have to live on the stack.
void inline_small_helpers(function& code, const cycle& members) {
    constexpr int most_rounds = 4, heaviest_helper = 200, heaviest = 4000;
    int weight = weight_of(code.body);
    const auto is_wanted = [&](const function& callee) {
        const int more = weight_of(callee.body);
        return !is_in(members, &callee) && more <= heaviest_helper &&
               std::ranges::any_of(callee.parameters, holds_pointers, &variable_node::of) &&
               !any_node(callee.body, lies_in_scratch) && (weight += more) <= heaviest;
    };
    for (int round = 0; round < most_rounds && inline_calls(code, is_wanted); ++round) {
    }
    simplify(code);
}

/// Afterwards no parameter's address is taken, and each call's result goes to a new variable.
void separate_from_calls(function& code, const cycle& members) {
    analysis::usage uses(code);
    block start;
    for (variable& parameter : code.parameters) {
        if (uses.is_register(parameter.get())) continue;
        const variable object =
            std::exchange(parameter, new_variable(parameter->name, parameter->of));
        append(start, {declare(code.where, object),
                       assign(code.where, place_of(object), place_of(parameter))});
    }
    code.body.insert(code.body.begin(), start.begin(), start.end());
    expand_statements(code.body, [&](stmt& s, block& out) {
        if (!is_in(members, s.callee) || !s.target) return out.push_back(std::move(s));
        const expr result = place_of(new_temporary(s.target->of, "result"));
        const stmt kept = assign(s.where, std::exchange(s.target, result), result);
        append(out, {std::move(s), kept});
    });
}

class machine_writer {
public:
    machine_writer(cycle members, std::int64_t max_depth)
        : members_(std::move(members)), entry_(*members_[0]), where_(entry_.where),
          max_depth_(max_depth) {
        made_ = {.name = entry_.name, .where = where_, .result = entry_.result};
        returning_ = made_.new_label();
    }

    stack_machine write(std::int64_t start, function_pool& pool) {
        for (function* code : members_) {
            separate_from_calls(*code, members_);
            renew_labels(code->body, made_);
            routines_[code].start = made_.new_label();
            if (!is_void(code->result))
                routines_[code].result = place_of(new_variable("returned", code->result));
        }
        made_.parameters = entry_.parameters;
        find_fixed_parameters();
        for (function* code : members_) lay_out(*code);
        stride_ = aligned(stride_, alignment_);

        const expr bottom = pointer_add(scratch_start(), long_value(start));
        block body{assign(where_, frame_, bottom), assign(where_, depth_, zero(depth_->of))};
        for (function* code : members_) append(body, write_routine(*code));
        append(body, write_return());
        append(made_.body, std::move(body));
        structure_gotos(made_);
        return {pool.add(std::move(made_)), (capacity() + 1) * stride_};
    }

private:
    struct routine {
        int start = 0;
        expr result;
        /// For each of its recursive calls in turn, the variables to save.
        std::deque<std::vector<variable>> saved;
    };

    /// The library's frames between two of the user's do not count towards the limit.
    std::int64_t capacity() const {
        const std::int64_t plumbing = std::ranges::count(members_, true, &function::is_plumbing);
        return max_depth_ * (plumbing + (plumbing < std::ssize(members_)));
    }

    bool is_recursive_call(const stmt& s) const { return is_in(members_, s.callee); }

    /// Those that every call passes on as they are, such as a scene or a comparison.
    void find_fixed_parameters() {
        analysis::usage uses(entry_);
        for (const variable& each : entry_.parameters)
            if (uses[each.get()].writes == 1) fixed_.insert(each.get());
        for (const function* code : members_)
            visit_statements(code->body, [&](const stmt& s) {
                for (std::size_t k = 0; s.callee == &entry_ && k < s.operands.size(); ++k)
                    if (s.operands[k]->named != entry_.parameters[k])
                        fixed_.erase(entry_.parameters[k].get());
            });
    }

    expr slot_at(std::int64_t offset, const std::string& name, type of) const {
        const variable object = new_variable(name, of);
        object->kept = storage::stack;
        return deref(in_scratch(pointer_add(frame_, long_value(offset)), object));
    }

    void add_slot(const variable& named, std::int64_t& frame_bytes) {
        if (slots_.contains(named.get())) return;
        if (named->of->alignment > scratch_alignment)
            throw problem{where_,
                          "'" + named->name + "' is aligned to more than " +
                              std::to_string(scratch_alignment) + " bytes, in a recursive function",
                          "align it less, or allocate it with new"};
        const std::int64_t offset = aligned(frame_bytes, named->of->alignment);
        slots_[named.get()] = slot_at(offset, named->name, named->of);
        frame_bytes = offset + named->of->size;
        stride_ = std::max(stride_, frame_bytes);
        alignment_ = std::max(alignment_, named->of->alignment);
    }

    void lay_out(function& code) {
        constexpr std::int64_t largest_saved = 64;
        analysis::usage uses(code);
        const auto live = live_across_calls(code);
        std::vector<const stmt*> calls;
        visit_statements(code.body, [&](const stmt& s) {
            if (is_recursive_call(s)) calls.push_back(&s);
        });
        call_count_ += calls.size();

        std::int64_t frame_bytes = int_type()->size;
        std::vector<variable> registers = code.parameters;
        for (const analysis::home& each : analysis::find_homes(code)) {
            const variable_node* named = each.named.get();
            const auto is_needed_after = [&](const stmt* s) { return live.at(s).contains(named); };
            const auto recurses = [&](const stmt& s) {
                return any_statement(s,
                                     [&](const stmt& inner) { return is_recursive_call(inner); });
            };
            const bool stays_on_stack =
                uses.is_register(named)
                    ? named->of->size > largest_saved && std::ranges::any_of(calls, is_needed_after)
                    : std::ranges::any_of(std::span(*each.block).subspan(each.first), recurses);
            if (stays_on_stack) {
                add_slot(each.named, frame_bytes);
                on_stack_.insert(named);
            } else if (uses.is_register(named)) {
                registers.push_back(each.named);
            }
        }
        for (const stmt* s : calls) {
            std::vector<variable>& saved = routines_[&code].saved.emplace_back();
            for (const variable& each : registers) {
                if (!live.at(s).contains(each.get()) || fixed_.contains(each.get())) continue;
                add_slot(each, frame_bytes);
                saved.push_back(each);
            }
        }
    }

    void write_call(const stmt& s, const std::vector<variable>& saved, block& out) {
        const location& where = s.where;
        const auto step = [&](const expr& place, const expr& next) {
            out.push_back(assign(where, place, next));
        };
        out.push_back(branch(where, binary(op::equal, depth_, capacity()),
                             {{.kind = action::trap,
                               .where = where,
                               .text = "the recursion is more than " + std::to_string(max_depth_) +
                                       " calls deep; define CLEAT_MAX_DEPTH to raise the limit"}}));
        block passing;
        for (std::size_t k = 0; k < s.operands.size(); ++k) {
            const variable& parameter = s.callee->parameters[k];
            if (fixed_.contains(parameter.get())) continue;
            const expr argument = place_of(new_temporary(parameter->of, "next_" + parameter->name));
            step(argument, s.operands[k]);
            passing.push_back(assign(where, place_of(parameter), argument));
        }
        for (const variable& each : saved) step(slots_.at(each.get()), place_of(each));
        if (call_count_ > 1) step(call_number_, integer(int_type(), std::ssize(resumptions_)));
        step(frame_, pointer_add(frame_, long_value(stride_)));
        step(depth_, binary(op::add, depth_, 1));
        append(out, std::move(passing));
        out.push_back(labelled(action::jump, where, routines_[s.callee].start));

        out.push_back(labelled(action::mark, where, resumptions_.emplace_back(made_.new_label())));
        for (const variable& each : saved) step(place_of(each), slots_.at(each.get()));
        if (s.target) step(s.target, routines_[s.callee].result);
    }

    block write_routine(function& code) {
        routine& own = routines_[&code];
        block body = std::move(code.body);
        body.insert(body.begin(), labelled(action::mark, code.where, own.start));
        body.push_back(labelled(action::jump, code.where, returning_));
        erase_statements(body, [&](const stmt& s) {
            return s.kind == action::declare && on_stack_.contains(s.target->named.get());
        });
        rewrite_nodes(body, [&](const expr& e) {
            return on_stack_.contains(e->named.get()) ? slots_.at(e->named.get()) : e;
        });
        expand_statements(body, [&](stmt& s, block& out) {
            if (is_recursive_call(s)) {
                write_call(s, own.saved.front(), out);
                return own.saved.pop_front();
            }
            if (s.kind != action::leave) return out.push_back(std::move(s));
            if (own.result) out.push_back(assign(s.where, own.result, s.operands[0]));
            out.push_back(labelled(action::jump, s.where, returning_));
        });
        return body;
    }

    block write_return() {
        stmt resume{.kind = action::choice,
                    .where = where_,
                    .operands = {call_count_ > 1 ? call_number_ : zero(int_type())},
                    .label = made_.new_label()};
        for (const int label : resumptions_) {
            resume.cases.push_back(label == resumptions_.back()
                                       ? case_labels{.is_default = true}
                                       : case_labels{{std::ssize(resume.cases)}});
            resume.blocks.push_back({labelled(action::jump, where_, label)});
        }
        return {labelled(action::mark, where_, returning_),
                branch(where_, binary(op::equal, depth_, 0),
                       {leave(where_, routines_[&entry_].result)}),
                assign(where_, frame_, pointer_add(frame_, long_value(-stride_))),
                assign(where_, depth_, binary(op::subtract, depth_, 1)), std::move(resume)};
    }

    cycle members_;
    function& entry_;
    location where_;
    std::int64_t max_depth_;
    function made_;
    std::unordered_map<const function*, routine> routines_;
    analysis::variable_set fixed_;
    analysis::variable_set on_stack_;
    std::unordered_map<const variable_node*, expr> slots_;
    std::int64_t stride_ = 8;
    std::int64_t alignment_ = 8;
    std::size_t call_count_ = 0;
    /// Where each call goes on once its callee has returned.
    std::vector<int> resumptions_;
    int returning_ = 0;
    expr frame_ = place_of(new_variable("frame", pointer_to(byte_type())));
    expr depth_ = place_of(new_variable("depth", long_type()));
    /// Which of its calls a frame waits in.
    expr call_number_ = slot_at(0, "call", int_type());
};

} // namespace

stack_machine make_stack_machine(const function& entry, const std::vector<const function*>& members,
                                 std::int64_t start, std::int64_t max_depth, function_pool& pool) {
    cycle own = copy_cycle(entry, members, pool);
    inline_single_calls(own);
    for (function* code : own) inline_small_helpers(*code, own);
    return machine_writer(std::move(own), max_depth).write(start, pool);
}

} // namespace cleat::passes
