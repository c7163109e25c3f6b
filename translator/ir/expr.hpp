// Expressions: immutable trees with no effects. A place that is used as a value is a load.
#pragma once

#include "ir/builtins.hpp"
#include "ir/type.hpp"

#include <map>
#include <memory>

namespace cleat::ir {

struct function;
struct expr_node;
using expr = std::shared_ptr<const expr_node>;

enum class storage : std::uint8_t {
    automatic,
    /// Read-only, with `contents`, for the whole program.
    constant,
    /// One per work-group.
    group,
    /// One per work-item, visible to every function.
    item,
    // These two take no room. Each only names a part of scratch memory: see ir/scratch.hpp.
    heap,
    stack,
};

struct variable_node {
    std::string name;
    type of = nullptr;
    storage kept = storage::automatic;
    /// Not named by the user, so passes may dissolve it without making the output harder to read.
    bool is_temporary = false;
    /// A C++ reference or `this`: it always points to a whole object.
    bool is_reference = false;
    /// A parameter that points or refers to const.
    bool is_read_only = false;
    /// A struct of arrays that the start of its function fills from a kernel's inputs.
    bool is_rebuilt = false;
    /// Such a struct that nothing changes afterwards.
    bool is_frozen = false;
    /// An item's array of a reduction's results so far, one for each lane.
    bool is_partial_result = false;
    /// The scalars of a constant, by byte offset. All other bytes are zero.
    std::map<std::int64_t, expr> contents;
};
using variable = std::shared_ptr<variable_node>;

enum class op : std::uint8_t {
    // Leaves. A null pointer is the integer 0 with a pointer type.
    integer,
    real,
    zero,             ///< an aggregate of zeros
    function_address, ///< a ulong that identifies `callee`
    verbatim,         ///< `text`, printed as it is: a string literal or a macro

    // Places.
    variable,
    deref,
    member, ///< the object of this type that starts `number` bytes into the operand
    element,

    address,
    advance,  ///< pointer + elements
    distance, ///< pointer - pointer, in elements
    convert,  ///< as static_cast; also a scalar to every lane of a vector
    reinterpret,

    negate,
    bit_not,
    logical_not,
    add,
    subtract,
    multiply,
    divide,
    remainder,
    shift_left,
    shift_right,
    bit_and,
    bit_or,
    bit_xor,
    equal,
    not_equal,
    less,
    less_equal,
    greater,
    greater_equal,
    // These three evaluate only the operands that they need.
    logical_and,
    logical_or,
    select,

    /// a * b + c, rounded once or twice as the device likes. Only lowering makes it, and nothing
    /// else ever fuses.
    mul_add,

    builtin, ///< of `called`, which has no effects
    call,    ///< of `callee`, which has no effects
    compose, ///< a record from its fields, or a vector from its lanes
    swizzle, ///< the components `text` of a vector
};

struct expr_node {
    op kind = op::integer;
    type of = nullptr;
    std::vector<expr> operands;
    /// An integer's value, extended as its type says, or a member's offset. Also the bits of a
    /// signalling NaN, which `real` cannot hold.
    std::int64_t number = 0;
    long double real = 0;
    variable named;
    function* callee = nullptr;
    builtin_id called = nullptr;
    std::string text;
    /// The number of nodes in the tree.
    int weight = 1;
};

inline bool is_place(const expr& e) { return e->kind >= op::variable && e->kind <= op::element; }
inline bool is_literal(const expr& e) { return e->kind == op::integer || e->kind == op::real; }
inline bool is_comparison(op kind) { return kind >= op::equal && kind <= op::greater_equal; }
inline bool is_binary(op kind) { return kind >= op::add && kind <= op::logical_or; }
/// A built-in function of dozens of instructions, such as exp.
inline bool is_long_call(const expr& e) {
    return e->called && e->called->cost >= builtin_function::slow;
}
inline bool divides_integers(const expr& e) {
    return (e->kind == op::divide || e->kind == op::remainder) && is_integer(e->of);
}
inline bool is_number(const expr& e, std::int64_t value) {
    return e->kind == op::integer && e->number == value;
}

/// The C token of a unary or binary operator.
const char* token_of(op kind);

bool same(const expr& a, const expr& b);

/// The variable or dereference that a place is a part of.
const expr& root_of(const expr& place);

/// The offset of a place in its root, unless an element's index is not constant.
std::optional<std::int64_t> offset_in_root(const expr& place);

} // namespace cleat::ir
