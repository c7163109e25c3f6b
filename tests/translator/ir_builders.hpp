// Short ways to write IR by hand.
#pragma once

#include "ir/print.hpp"
#include "ir/validate.hpp"
#include "ir/walk.hpp"

namespace cleat::ir {

inline expr named(const char* name, type of = int_type()) {
    return place_of(new_variable(name, of));
}
inline expr temporary(type of = int_type()) { return place_of(new_temporary(of)); }
inline expr number(int value) { return integer(int_type(), value); }
inline stmt set(const expr& target, const expr& value) { return assign(nullptr, target, value); }

inline function function_of(const std::vector<expr>& parameters, block body) {
    function made{.name = "f", .body = std::move(body), .labels = 9};
    for (const expr& parameter : parameters) made.parameters.push_back(parameter->named);
    const stmt& last = made.body.back();
    if (last.kind == action::leave && !last.operands.empty()) made.result = last.operands[0]->of;
    return made;
}

/// The valid body as text, starting with a line break so that a raw string can match it.
inline std::string body_text(const function& code) {
    validate(code);
    const std::string text = print(code);
    return text.substr(text.find('\n'));
}

} // namespace cleat::ir
