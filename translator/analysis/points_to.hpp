// The one pointer analysis: which objects each pointer may reach, and where in them. Address
// spaces, array modes and the targets of indirect calls all follow from it.
//
// It ignores the order of statements. It tells calling contexts apart because it runs on a call
// tree in which each call that involves pointers has its own copy of the callee.
#pragma once

#include "analysis/offsets.hpp"
#include "ir/walk.hpp"

#include <unordered_set>

namespace cleat::analysis {

/// A place in an object, a function, or with neither the null pointer.
struct target {
    const ir::variable_node* object = nullptr;
    ir::function* code = nullptr;
    offsets at;
};
using targets = std::vector<target>;

/// A bit for each ir::space.
using space_set = unsigned;
inline space_set only(ir::space where) { return 1U << static_cast<unsigned>(where); }

/// The parameters of the root function that point to the launch's arrays, and where those lie.
using array_parameters = std::unordered_map<const ir::variable_node*, ir::space>;

/// Values that the analysis can follow besides pointers.
enum class tracing : std::uint8_t {
    nothing,
    /// Whatever the host gave: the arrays' elements, the values, and all that those would point to.
    host_data,
    /// Integers from which an address on the heap can be had back.
    heap_addresses,
};

class points_to {
public:
    points_to(ir::function& root, const array_parameters& arrays,
              tracing traced = tracing::nothing);

    /// Whether a value may be of the kind that is traced.
    bool is_traced(const ir::expr& value) const;

    /// What a pointer, or an integer made from one, may point to.
    targets of(const ir::expr& value) const;
    /// Where a place may lie.
    targets locate(const ir::expr& place) const;
    targets result_of(const ir::function& code) const;

    space_set spaces(const targets& set) const;
    /// The parameter that gave this array, or null for any other object.
    const ir::variable_node* parameter_for(const ir::variable_node* object) const;

private:
    /// Bytes of an object or value that may hold a pointer, or a part of one.
    struct slot {
        offsets at;
        std::int64_t size = 0;
        targets held;
    };
    using contents = std::vector<slot>;
    struct array_object {
        const ir::variable_node* parameter;
        ir::space where;
    };

    void visit(ir::function& code);
    void visit(const ir::stmt& s, const ir::function& owner);
    contents evaluate(const ir::expr& value) const;
    contents load(const targets& from, ir::type of) const;
    void store(const targets& to, const contents& value);
    void trace_heap_address(const ir::expr& value, targets& held) const;
    void learn_constant(const ir::variable_node* named);

    std::unordered_map<const ir::variable_node*, contents> memory_;
    std::unordered_map<const ir::function*, ir::variable> results_;
    std::unordered_map<const ir::variable_node*, array_object> arrays_;
    std::vector<ir::variable> array_objects_;
    std::unordered_set<const ir::function*> visited_;
    std::unordered_set<const ir::variable_node*> constants_;
    /// Then any arithmetic may carry an address, or a part of one.
    bool has_address_as_number_ = false;
    bool changed_ = false;
    tracing tracing_;
    /// The object that traced values point to.
    ir::variable tracer_;
};

inline bool is_on_heap(const target& place) {
    return place.object && place.object->kept == ir::storage::heap;
}

inline bool may_be_null(const targets& set) {
    return std::ranges::any_of(set, [](const target& t) { return !t.object && !t.code; });
}

} // namespace cleat::analysis
