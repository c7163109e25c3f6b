// How one function uses its variables.
#pragma once

#include "ir/walk.hpp"

#include <unordered_set>

namespace cleat::analysis {

struct variable_use {
    int reads = 0;
    /// Of the whole or a part. A parameter counts as written once.
    int writes = 0;
    /// Its address is taken, so any store or call may change it.
    bool escapes = false;
    /// Some part is reached as a type that it does not have, which needs an lvalue.
    bool is_punned = false;
};

class usage {
public:
    explicit usage(const ir::function& code);

    variable_use& operator[](const ir::variable_node* named) { return uses_[named]; }
    /// Only assignments that name this variable can change it.
    bool is_register(const ir::variable_node* named) {
        return named && named->kept == ir::storage::automatic && !uses_[named].escapes;
    }
    /// Whether a store through a pointer, or a call, can change the value of `e`.
    bool reads_memory(const ir::expr& e);

private:
    void note_shape(const ir::expr& e);

    std::unordered_map<const ir::variable_node*, variable_use> uses_;
};

using variable_set = std::unordered_set<const ir::variable_node*>;

/// The variables that `s`, or a statement in it, assigns to or declares.
variable_set assigned_in(const ir::stmt& s);

inline bool mentions_any(const ir::expr& tree, const variable_set& variables) {
    return any_node(tree, [&](const ir::expr& e) { return variables.contains(e->named.get()); });
}

/// Whether `s` itself may change anything but a register.
bool writes_memory(const ir::stmt& s, usage& uses);

} // namespace cleat::analysis
