// cleat::reduce_into marks the code of its operation. This makes a function of that code, which can
// then combine partial results too.
#pragma once

#include "ir/kernel.hpp"
#include "sharing/operation.hpp"

namespace cleat::sharing {

/// Of the marks.
inline bool is_mark(const ir::stmt& s) {
    return s.called == ir::fn::begin_reduction || s.called == ir::fn::end_reduction;
}

class own_operations {
public:
    own_operations(const ir::kernel& kernel, ir::function_pool& pool)
        : kernel_(kernel), pool_(pool) {}

    /// Replaces each marked update of an array in `flat` by the statement
    /// update_by_function(address, value, number), and removes all marks. An operation that needs
    /// more than its operands and the kernel's inputs stays as it is, and is noted in `left`.
    void extract(ir::function& flat);

    /// Of such a statement.
    const operation& of(const ir::stmt& update) const { return all_[update.operands[2]->number]; }
    bool has(const ir::function& code) const {
        return std::ranges::count(all_, &code, &operation::own) > 0;
    }
    /// && or || on a type that has more values than two.
    operation logical(ir::atomic_op kind, ir::type of);

    ir::location left;

private:
    const operation& intern(ir::function code);

    const ir::kernel& kernel_;
    ir::function_pool& pool_;
    std::deque<operation> all_;
    /// One for each of those.
    std::vector<std::string> texts_;
};

} // namespace cleat::sharing
