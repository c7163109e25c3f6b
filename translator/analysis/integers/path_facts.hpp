// What the conditions on the way to a statement tell about values, and values as the sets of
// integers that the metadata describes.
#pragma once

#include "analysis/integers/symbolic.hpp"

#include <span>

namespace cleat::analysis {

class path_facts {
public:
    /// Every condition of `path` holds.
    path_facts(symbol_table& symbols, std::span<const symbolic> path);

    bool limits(atom which) const { return limits_.contains(which); }

    /// A limit on that side which is the same for every work-item, or null.
    symbolic fixed_limit(atom which, bool is_upper) const;

    /// Whether the launch's arguments bound `value`, whatever the arrays hold.
    bool is_bounded(symbolic value) const;

    /// A set that holds `value`.
    metadata::expression describe(symbolic value);

private:
    /// divisor * atom <= limit, or >=.
    struct limit {
        bool is_upper = false;
        symbolic value = nullptr;
        std::int64_t divisor = 1;
    };

    symbolic fixed_form(symbolic bound, bool is_upper) const;
    void assume(symbolic condition);
    void assume_not_negative(symbolic value);
    bool is_bounded(atom which) const;
    metadata::expression describe(atom which);
    /// `set` holds factor * newest + rest.
    metadata::expression tighten(metadata::expression set, atom newest, symbolic factor,
                                 symbolic rest);

    symbol_table& symbols_;
    std::map<atom, std::vector<limit>> limits_;
    mutable std::map<atom, bool> bounded_;
    /// The atoms that may still be spelled out. The rest are "any".
    int budget_ = 300;
};

} // namespace cleat::analysis
