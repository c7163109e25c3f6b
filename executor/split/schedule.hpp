// Deals the pieces of a split launch out to devices, by how fast each turns out to be. Pure, and
// safe to use from several threads.
#pragma once

#include "plan/split_plan.hpp"

#include <functional>
#include <mutex>

namespace cleat::detail {

class chunk_schedule {
public:
    /// Device k starts with piece k, so there must be at least as many pieces as devices. A single
    /// piece is dealt even if it is not small enough.
    chunk_schedule(std::int64_t pieces, std::size_t devices,
                   std::function<bool(piece_run)> is_small_enough);

    /// A device's next chunk. Nothing, then and later, if the rest is better left to others.
    std::optional<piece_run> take(std::size_t device);
    /// Its oldest chunk is over, `seconds` after it took its first.
    void finish(std::size_t device, piece_run done, double seconds);
    /// Deals no more.
    void cancel();

private:
    struct worker {
        std::int64_t taken = 0;
        std::int64_t done = 0;
        /// Pieces in a second; 0 until known.
        double rate = 0;
        bool is_retired = false;
    };

    std::int64_t share_of(const worker& self) const;

    std::mutex mutex_;
    std::int64_t pieces_;
    std::int64_t next_;
    std::vector<worker> workers_;
    std::function<bool(piece_run)> is_small_enough_;
};

} // namespace cleat::detail
