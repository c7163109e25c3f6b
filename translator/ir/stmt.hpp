// Statements and functions. Everything with an effect is a statement, in C++'s order.
#pragma once

#include "ir/expr.hpp"
#include "ir/location.hpp"

#include <deque>

namespace cleat::ir {

enum class action : std::uint8_t {
    declare, ///< `target`, a variable, starts a new life with no value
    assign,  ///< target = operands[0]
    call,    ///< [target =] callee(operands); with no callee, the last operand identifies it

    // In a tile, memory is reached by a base, which is a byte pointer, and a byte offset.
    load,    ///< target = what lies at (base, offset)
    store,   ///< (base, offset, value)
    atomic,  ///< [target =] called(pointer, values); in a tile, called(base, offset, values)
    effect,  ///< [target =] called(operands), for any other built-in function with effects
    print,   ///< printf(operands); texts are verbatim
    barrier, ///< called()

    branch, ///< if (operands[0]) blocks[0] else blocks[1]
    choice, ///< switch (operands[0]); blocks[k] has cases[k] and falls into the next
    loop,   ///< for (;; blocks[1]) blocks[0]
    scope,  ///< blocks[0], as something to exit
    exit,   ///< from the enclosing choice, loop or scope that has this label
    next,   ///< to the step of the enclosing loop that has this label
    leave,  ///< return [operands[0]]
    mark,   ///< a goto's target; gone after structure_gotos
    jump,   ///< goto; likewise

    trap,    ///< the work-item fails with the message `text`
    check,   ///< operands: an array, an index, the extent that bounds it, and their axis
    require, ///< operands[0], spelled `text`, must hold before the launch
    refuse,  ///< an error, `text` and `advice`, if a kernel can reach it
};

struct case_labels {
    std::vector<std::int64_t> values;
    bool is_default = false;
};

/// What a loop asks of a driver's own vectoriser.
enum class loop_vectorizing : std::uint8_t {
    allowed,
    /// It may carry a floating-point sum, whose order must stay.
    only_in_order,
    /// It only takes the points of a range in turn, so it needs no mark.
    declined,
};

struct stmt;
using block = std::vector<stmt>;

struct stmt {
    action kind = action::assign;
    location where;
    expr target;
    std::vector<expr> operands;
    std::vector<block> blocks;
    std::vector<case_labels> cases;
    /// Unique in its function.
    int label = 0;
    /// A loop that repeats only when another work-item's atomic update got in first, so that some
    /// work-item leaves it in every pass.
    bool is_lock_free = false;
    /// A call whose exceptions may be caught, so that it needs the callee's `unwinding` form.
    bool unwinds = false;
    loop_vectorizing vectorizing = loop_vectorizing::allowed;
    function* callee = nullptr;
    builtin_id called = nullptr;
    /// For people or for the driver, such as a loop's pragma. No pass reads it.
    std::string text;
    std::string advice;
};

struct function {
    std::string name;
    location where;
    std::vector<variable> parameters;
    type result = void_type();
    block body;
    /// Plumbing that a reader would not miss: from a library, a constructor, or an accessor.
    bool is_plumbing = false;
    /// A driver that cuts a kernel at its barriers must not see into this function.
    bool is_opaque = false;
    /// Its form that returns with an exception pending where this one would trap, if one is needed.
    function* unwinding = nullptr;
    /// The highest label in use.
    int labels = 0;

    int new_label() { return ++labels; }
};

/// Owns functions, at fixed addresses.
class function_pool {
public:
    function* add(function made) { return &functions_.emplace_back(std::move(made)); }
    /// All of them, each after those that it calls, as far as recursion allows.
    std::vector<function*> callees_first();

private:
    std::deque<function> functions_;
};

inline stmt declare(const location& where, const variable& named) {
    expr_node place{.kind = op::variable, .of = named->of, .named = named};
    return {.kind = action::declare,
            .where = where,
            .target = std::make_shared<const expr_node>(std::move(place))};
}

inline stmt assign(const location& where, expr target, expr value) {
    return {.where = where, .target = std::move(target), .operands = {std::move(value)}};
}

inline stmt call(const location& where, expr target, function* callee, std::vector<expr> with) {
    return {.kind = action::call,
            .where = where,
            .target = std::move(target),
            .operands = std::move(with),
            .callee = callee};
}

/// The statement that calls a built-in function with effects.
inline stmt effect(const location& where, expr target, builtin_id called, std::vector<expr> with) {
    action kind = called->kind == builtin_kind::atomic ? action::atomic : action::effect;
    if (called->kind == builtin_kind::barrier) kind = action::barrier;
    return {.kind = kind,
            .where = where,
            .target = std::move(target),
            .operands = std::move(with),
            .called = called};
}

inline stmt barrier(const location& where) { return effect(where, nullptr, fn::barrier, {}); }

/// It acts on memory, or on the world, other than by assigning to its target.
inline bool has_effects(const stmt& s) {
    return s.kind >= action::load && s.kind <= action::barrier;
}
/// An atomic operation, outside a tile, on 8 or 16 bits. It names OpenCL's function for 32 bits,
/// and is written as a helper of the prelude.
inline bool is_narrow_atomic(const stmt& s) {
    return s.kind == action::atomic && s.operands[0]->of->element->size < 4;
}
inline bool is_jump(const stmt& s) { return s.kind >= action::exit && s.kind <= action::leave; }

inline stmt branch(const location& where, expr condition, block if_true, block if_false = {}) {
    stmt made{.kind = action::branch, .where = where, .operands = {std::move(condition)}};
    made.blocks.push_back(std::move(if_true));
    made.blocks.push_back(std::move(if_false));
    return made;
}

inline stmt loop(const location& where, int label, block body, block step = {}) {
    stmt made{.kind = action::loop, .where = where, .label = label};
    made.blocks.push_back(std::move(body));
    made.blocks.push_back(std::move(step));
    return made;
}

inline stmt scope(const location& where, int label, block body) {
    stmt made{.kind = action::scope, .where = where, .label = label};
    made.blocks.push_back(std::move(body));
    return made;
}

/// exit, next, mark or jump.
inline stmt labelled(action kind, const location& where, int label) {
    return {.kind = kind, .where = where, .label = label};
}

/// if (condition) exit
inline stmt exit_if(const location& where, expr condition, int label) {
    return branch(where, std::move(condition), {labelled(action::exit, where, label)});
}

inline stmt leave(const location& where, const expr& value = nullptr) {
    stmt made{.kind = action::leave, .where = where};
    if (value) made.operands.push_back(value);
    return made;
}

inline stmt refuse(problem why) {
    return {.kind = action::refuse,
            .where = std::move(why.where),
            .text = std::move(why.message),
            .advice = std::move(why.advice)};
}

inline void append(block& to, block more) {
    to.insert(to.end(), std::make_move_iterator(more.begin()), std::make_move_iterator(more.end()));
}

} // namespace cleat::ir
