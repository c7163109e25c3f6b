// The two files that cleat and a harness exchange. Both run on one machine, so structs are
// written as they lie in memory.
//
// Request: a `request`, then each `block` followed by its bytes, then each `link`.
// Reply:   a `reply`, then the `written` bytes of every block.
#pragma once

#include <cleat/detail/scheduler.hpp>

#include <cstdint>

namespace cleat::cli::protocol {

/// Memory that the harness allocates on its own, so that a sanitizer knows where it ends.
struct block {
    std::int64_t size = 0;
    /// The bytes from its start that the kernel may write.
    std::int64_t written = 0;
    /// What a message about a bad index calls it.
    char name[256] = "a view";
};

/// A pointer into the block `target`, to be stored in another once the blocks have their addresses.
struct link {
    std::int64_t block = 0;
    std::int64_t offset = 0;
    std::int64_t target = 0;
    std::int64_t target_offset = 0;
};

/// Block 0 is the table that the generated code gets: a pointer to each argument.
struct request {
    detail::host_grid grid;
    std::int64_t kernel = 0;
    std::int64_t blocks = 0;
    std::int64_t links = 0;
    bool sanitizes = false;
};

struct reply {
    bool failed = false;
    std::int64_t work_item[3] = {};
    char message[1024] = {};
    /// Code addresses at the failure, innermost first, up to a zero.
    std::uint64_t frames[64] = {};
};

} // namespace cleat::cli::protocol
