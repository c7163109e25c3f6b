// A work-item's scratch memory: global memory of its own, which holds its heap and then its stack.
#pragma once

#include "ir/build.hpp"
#include "ir/layout.hpp"

namespace cleat::ir {

/// Each is set by the macro that it is named after.
struct scratch_limits {
    /// CLEAT_MAX_DEPTH: the recursive calls that may be under way.
    std::int64_t max_depth = 1000;
    /// CLEAT_HEAP_BYTES: what one work-item may hold at a time.
    std::int64_t heap_bytes = 1 << 20;
    /// CLEAT_SCRATCH_BYTES: for all the work-items of a launch together.
    std::int64_t scratch_bytes = 1 << 30;

    /// The allocator's lists, and as much again as the limit for its headers and gaps.
    std::int64_t heap_room() const { return 2 * heap_bytes + 384; }
};

/// The pointer to its first byte, which the entry sets.
inline expr scratch_start() {
    // In a struct, since a pointer whose own address is passed on would need a tag.
    static const variable memory = [] {
        type_node* record = new_record("scratch_memory");
        append_field(*record, "start", pointer_to(byte_type()));
        variable made = new_variable("scratch", record);
        made->kept = storage::item;
        return made;
    }();
    return member(place_of(memory), memory->of->fields[0]);
}

/// `bytes`, a pointer into scratch memory, which the pointer analysis takes for the address of
/// `object`. That keeps apart what different allocations and stack slots hold.
inline expr in_scratch(const expr& bytes, const variable& object) {
    return builtin(fn::in_scratch, pointer_to(object->of), {bytes, address(place_of(object))});
}

/// A step of allocating or freeing.
inline bool is_heap_operation(const expr& e) {
    return e->called == fn::low_bits || (e->named && e->named->kept == storage::heap);
}

} // namespace cleat::ir
