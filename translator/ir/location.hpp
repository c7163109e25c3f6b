// Where a statement came from, and how the translator reports a problem there.
#pragma once

#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

namespace cleat::ir {

struct location_node;
using location = std::shared_ptr<const location_node>;

struct location_node {
    /// These views point into strings that the front end keeps for the whole translation.
    std::string_view file;
    std::string_view function;
    int line = 0;
    /// The front end's own handle for this place.
    unsigned token = 0;
    /// In a system header or one of cleat's, as opposed to the user's own code.
    bool in_library = false;
    /// The call that this code was reached through, once that is known.
    location caller;
};

/// `inner`, as reached through the call at `call`.
inline location called_from(const location& inner, const location& call) {
    if (!inner) return call;
    if (!call) return inner;
    location_node copy = *inner;
    copy.caller = called_from(inner->caller, call);
    return std::make_shared<const location_node>(std::move(copy));
}

/// The innermost place of a call chain that the user wrote.
inline location users_part(const location& where) {
    for (location at = where; at; at = at->caller)
        if (!at->in_library) return at;
    return where;
}

/// A reason to refuse the user's program.
struct problem {
    location where;
    std::string message;
    /// What to write instead.
    std::string advice;
};

/// What is being translated now, so that even a crash can name a line.
inline location& work_in_progress() {
    static location where;
    return where;
}

/// A fault of the translator, never of its input.
struct internal_error : std::logic_error {
    explicit internal_error(const std::string& message, location at = nullptr)
        : std::logic_error(message), where(std::move(at)) {}
    location where;
};

} // namespace cleat::ir
