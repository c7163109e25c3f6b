// Where each lane walks a row of its own, a block of every row moves at a time, and shuffles turn
// it into a vector for each pass. A buffer holds those vectors, so a later loop over the same
// short rows does not load them again.
#pragma once

#include "simd/vector_writer.hpp"

namespace cleat::simd {

class row_buffers {
public:
    explicit row_buffers(vector_writer& out) : out_(out) {}

    ir::expr load(const ir::stmt& s, const access_plan& access);
    void store(const ir::stmt& s, const access_plan& access, const ir::expr& value);

private:
    /// A vector for each of `count` passes, whose elements in the first pass lie at `first` and
    /// every `stride` bytes after it.
    struct row_buffer {
        ir::expr passes, count, first, stride;
        std::int64_t capacity = 0;
    };

    const row_buffer& buffer_of(const tiling::row_walk& walk, ir::type of);
    /// Moves `count` of the buffer's vectors, starting at number `from`.
    void move_rows(ir::builtin_id helper, const row_buffer& buffer, const ir::expr& base,
                   const ir::expr& from);

    vector_writer& out_;
    std::map<std::size_t, row_buffer> buffers_;
};

} // namespace cleat::simd
