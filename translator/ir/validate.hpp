#pragma once

#include "ir/stmt.hpp"

#include <functional>
#include <iosfwd>

namespace cleat::ir {

/// What may be true of a function, beyond being valid. A set of them is their bitwise or.
namespace form {
enum : std::uint8_t {
    /// No mark or jump.
    structured = 1,
    direct_calls = 2,
    /// No trap, check, require or refuse.
    no_failures = 4,
    no_printing = 8,
    no_array_assignments = 16,
    /// No pointer's space is unknown.
    address_spaces = 32,
    /// No call, switch or return, and no assignment of an aggregate.
    flat = 64,
    /// Only loads, stores and atomics reach memory, and no variable holds a pointer.
    offsets = 128,
};
} // namespace form

/// Throws internal_error unless types agree, targets are places, exits name a statement around
/// them, and the code has these forms.
void validate(const function& code, unsigned forms = 0);

/// What a pass needs of the code, and what it makes true besides. What it needs stays true.
struct contract {
    const char* pass;
    unsigned needs = 0;
    unsigned gives = 0;
};

/// Runs passes. It prints their results if asked, and with CLEAT_VALIDATE_IR set, as in the tests,
/// it holds each to its contract.
class pass_runner {
public:
    explicit pass_runner(std::ostream* dump = nullptr);

    bool validates() const { return validates_; }
    /// For a pass over `root` and all that it calls.
    void operator()(const contract& terms, function& root, const std::function<void()>& pass) const;
    /// For a pass over one function.
    void operator()(const contract& terms, function& code, void (&pass)(function&)) const;

private:
    void check(const contract& terms, const std::vector<function*>& functions, bool has_run) const;

    std::ostream* dump_;
    bool validates_;
};

} // namespace cleat::ir
