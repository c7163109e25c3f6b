// Element types of every form, for tests that need no translator.
#pragma once

#include "cli/data/element_type.hpp"

namespace cleat::cli {

/// A scalar, or colour, complex, triple, point, either or nested.
inline element_type sample_type(const std::string& name) {
    using metadata::type_kind;
    static const std::map<std::string, metadata::type> types = {
        {"colour", {type_kind::enumeration, 1, 1, {}, "uchar", 0, {{"red", 0}, {"blue", 7}}}},
        {"complex", {type_kind::complex, 8, 4, {}, "float"}},
        {"triple", {type_kind::array, 3, 1, {}, "uchar", 3}},
        {"point", {type_kind::structure, 8, 4, {{"x", "float", 0}, {"y", "int", 4}}}},
        {"either", {type_kind::overlay, 4, 4, {{"c", "char", 0}, {"u", "uint", 0}}}},
        {"nested",
         {type_kind::structure,
          20,
          4,
          {{"p", "point", 0},
           {"t", "triple", 8},
           {"low", "int", 11, 0, 3},
           {"high", "uint", 11, 3, 9},
           {"", "either", 16}}}}};
    return resolve_type(types, name);
}

} // namespace cleat::cli
