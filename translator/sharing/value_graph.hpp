// A flat kernel's values as a graph, in which equal computations are one node and a variable that
// two paths set is a choice between them. It shows where a value that is loaded ends up.
#pragma once

#include "analysis/kernel_inputs.hpp"

namespace cleat::sharing {

/// A position in value_graph::nodes.
using value = int;

enum class origin : std::uint8_t {
    computed,
    /// A parameter, or a constant's contents.
    given,
    index,
    /// From the address that is its one operand.
    loaded,
    /// A variable at the start of a loop's pass: one of its operands.
    carried,
    /// Anything else, such as an atomic operation's result.
    unknown,
};

struct value_node {
    origin from = origin::computed;
    ir::op kind = ir::op::variable;
    /// Void for an address.
    ir::type of = ir::void_type();
    std::vector<value> operands;
    /// A literal's bits, an offset, or for a load what tells apart the contents of its object.
    std::int64_t number = 0;
    /// The built-in function, or the variable whose address this is.
    const void* identity = nullptr;

    auto operator<=>(const value_node&) const = default;
};

/// A statement that ends a loop, or does anything but set a register.
struct value_use {
    const ir::stmt* by = nullptr;
    /// For a store, its address and its value.
    std::vector<value> operands;
    /// The conditions that lead there.
    std::vector<value> path;
    /// For a store, the loads that have what it replaces.
    std::vector<value> replaced;
};

struct value_graph {
    /// Each load from an array needs a statement of its own.
    value_graph(const analysis::kernel_inputs& flat, const analysis::points_to& pointers);

    /// For each node, whether it depends on `source`. That one does.
    std::vector<bool> dependents_of(value source) const;
    /// Whether a node of that origin goes into this one.
    bool depends_on(value subject, std::initializer_list<origin> sources) const;

    std::vector<value_node> nodes;
    std::vector<value_use> uses;
    /// What each load, and each statement with effects, gives.
    std::unordered_map<const ir::stmt*, value> results;

private:
    std::vector<std::vector<value>> users_;
};

} // namespace cleat::sharing
