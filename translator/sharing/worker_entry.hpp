// What the workers of CPUs and of GPUs have in common: the entry's own work, as a function of the
// work-item that it was written for, and the code that clears and merges results.
#pragma once

#include "sharing/forms.hpp"

#include <functional>

namespace cleat::sharing {

class worker_entry {
public:
    /// Takes the work out of the entry, and leaves the code that finds the kernel's inputs.
    worker_entry(ir::entry& subject, const ir::kernel& source, const form& chosen);

    using loop_body = std::function<ir::block(const ir::expr& counter)>;
    /// for (counter = first; counter < end; counter += step)
    ir::block count(const char* name, const ir::expr& first, const ir::expr& end,
                    const ir::expr& step, const loop_body& body) const;
    ir::block count(const char* name, const ir::expr& first, const ir::expr& end,
                    const loop_body& body) const {
        return count(name, first, end, ir::long_value(1), body);
    }
    ir::expr define(ir::block& into, const std::string& name, const ir::expr& value) const;
    ir::expr argument(const std::string& name, ir::type of, metadata::argument described);
    ir::expr integer_argument(const std::string& name, passes::formula value);

    /// Sets `ids` to those of the work-item with this number.
    ir::block find_ids(const ir::expr& number) const;
    /// The work of the work-item `ids`, with these in place of the arrays that have copies.
    ir::block work_on(const std::vector<ir::expr>& copies);

    /// Clears the first lanes of the partial results, or merges them into a new variable.
    ir::block clear_lanes(int lanes) const;
    ir::expr merge_lanes(ir::block& into, const reduction& each, int lanes) const;
    /// Adds partials[k + step] to partials[k], for each k that `first` counts in `stride`s.
    ir::block merge_pairs(const reduction& each, const ir::expr& partials, const ir::expr& size,
                          const ir::expr& step, const ir::expr& first,
                          const ir::expr& stride) const;
    ir::stmt deliver(const reduction& each, const ir::expr& partial) const;

    passes::formula elements_of(const private_copy& copy) const;
    /// Rounded up, so that no two copies share a line of the cache.
    passes::formula bytes_of(const private_copy& copy) const;
    /// For the elements that a loop counts: clears them in a copy, or adds them to the array's.
    loop_body clear_element(const private_copy& copy, const ir::expr& start) const;
    loop_body merge_element(const private_copy& copy, const ir::expr& start, bool is_atomic) const;

    /// Gives the entry its new body and size.
    void finish(ir::block body, passes::formula workers);

    ir::entry& entry;
    const ir::kernel& kernel;
    const form& how;
    update_writer out;
    /// How many work-items the entry was written for: in all, and by dimension.
    passes::formula total;
    std::vector<ir::expr> sizes;
    std::vector<ir::expr> ids;
    bool has_loops = false;

private:
    ir::expr array_of_copy(const private_copy& copy) const;
    ir::block
    for_scalars(const private_copy& copy, const ir::expr& element,
                const std::function<ir::block(const operation&, const ir::expr& offset)>&) const;

    ir::block work_;
};

/// (a + b - 1) / b
passes::formula divided_up(const passes::formula& a, const passes::formula& b);
passes::formula clamped(const passes::formula& value, std::int64_t least, std::int64_t most);

} // namespace cleat::sharing
