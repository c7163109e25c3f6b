// The operation of a shared update, and the code that applies it plainly or atomically.
#pragma once

#include "ir/updates.hpp"
#include "ir/walk.hpp"

#include <span>

namespace cleat::sharing {

struct operation {
    ir::atomic_op kind = ir::atomic_op::none;
    /// Of the element. A bool is updated as a byte.
    ir::type of = nullptr;
    /// In place of `kind`, one with no known identity. It takes the kernel's inputs, the element's
    /// address and the value.
    ir::function* own = nullptr;

    bool operator==(const operation&) const = default;
};

/// Writes updates into one function, where the kernel's inputs have these values.
struct update_writer {
    ir::function& code;
    std::vector<ir::expr> inputs;
    ir::location where;

    ir::block plainly(const operation& by, const ir::expr& place, const ir::expr& value) const;
    /// For an element of 1, 2, 4 or 8 bytes.
    ir::block atomically(const operation& by, const ir::expr& place, const ir::expr& value) const;
    /// Runs `attempt`, which computes `result` from `old`, until no other work-item has changed the
    /// element in between.
    ir::block until_undisturbed(const ir::expr& place, const ir::expr& old, ir::block attempt,
                                const ir::expr& result) const;

    // A partial result has the element's type, or if there is no identity a flag beside that.
    ir::block clear(const operation& by, const ir::expr& partial) const;
    ir::block add(const operation& by, const ir::expr& partial, const ir::expr& value) const;
    ir::block merge(const operation& by, const ir::expr& into, const ir::expr& from) const;
    /// Leaves `place` untouched if nothing was added, since it then need not exist.
    ir::stmt deliver(const operation& by, const ir::expr& place, const ir::expr& partial,
                     bool is_atomic = false) const;
};

/// Spells out the atomic min and max of reals, which no device has.
void expand_real_extremes(ir::function& code);

ir::type partial_type(const operation& by);

/// Whether a device can exchange the whole of it at once.
inline bool fits_a_word(ir::type of) { return of->size <= 8 && of->size == of->alignment; }

} // namespace cleat::sharing
