// The two files that cleat and a harness exchange. Both run on one machine, so structs are
// written as they lie in memory.
//
// Request: a `request`, then each `block` followed by its bytes, then each `link`.
// Reply:   a `reply`, then the bytes of every `written` block.
#pragma once

#include <cleat/detail/scheduler.hpp>

#include <cstdint>

namespace cleat::cli::protocol {

/// A byte within one of the blocks.
struct place {
    std::int64_t block = -1;
    std::int64_t offset = 0;
};

/// Memory that the harness allocates on its own, so that a sanitizer knows where it ends.
struct block {
    std::int64_t size = 0;
    std::int64_t written = 0;
};

/// A pointer to be stored once the blocks have their addresses.
struct link {
    place pointer;
    place target;
};

/// Block 0 is the table that the generated code gets: a pointer to each argument.
struct request {
    detail::host_grid grid;
    std::int64_t kernel = 0;
    std::int64_t blocks = 0;
    std::int64_t links = 0;
};

enum class outcome : std::int64_t { complete, assertion, exception, bad_index, signal, other };

struct reply {
    outcome result = outcome::complete;
    std::int64_t work_item[3] = {};
    /// The asserted condition, the exception's what(), or a whole message.
    char text[1024] = {};
    std::int64_t signal = 0;
    place array;
    std::int64_t axis = 0;
    std::int64_t index = 0;
    std::int64_t extent = 0;
    /// Code addresses at the failure, innermost first, up to a zero.
    std::uint64_t frames[64] = {};
};

} // namespace cleat::cli::protocol
