// The layout of one element of an array, be it a kernel's or a file's.
#pragma once

#include "cli/data/number.hpp"

namespace cleat::cli {

enum class type_form { scalar, complex, array, record };

struct member;

struct element_type {
    type_form form = type_form::scalar;
    std::string name;
    std::int64_t size = 0;
    scalar_type scalar;
    /// A record's fields; `real` and `imag`; or an array's first item. They never overlap.
    std::vector<member> members;
    /// Other names for the same bytes: the members of unions, but for the widest.
    std::vector<member> aliases;
    /// An array's length.
    std::int64_t count = 0;
};

struct member {
    std::string name;
    std::int64_t offset = 0;
    element_type type;
};

element_type scalar_element(const scalar_type& scalar);
element_type complex_of(const element_type& part);
element_type array_of(element_type item, std::int64_t count);

/// The type that a module calls `name`. `depth` counts the types that it lies within.
element_type resolve_type(const std::map<std::string, metadata::type>& types,
                          const std::string& name, int depth = 0);

/// The fields of a record, the parts of a complex number or the items of an array, by position.
std::int64_t part_count(const element_type& type);
const element_type& part_type(const element_type& type, std::int64_t position);
std::int64_t part_offset(const element_type& type, std::int64_t position);

/// One number within an element.
struct leaf {
    /// As in C++, from the element on: "position.x", "weights[2]". Empty for a scalar.
    std::string path;
    std::int64_t offset = 0;
    scalar_type type;
};

/// `with_aliases` adds those of every member of a union.
std::vector<leaf> leaves_of(const element_type& type, bool with_aliases = false);
std::int64_t leaf_count(const element_type& type);

/// Whether the type is a struct, or an array of them.
bool has_named_fields(const element_type& type);

/// The position in `names` of the one that stands for `path`. Where none is spelled exactly so,
/// case, punctuation and a unit in brackets do not count: "Pos X (m)" stands for "pos.x".
/// Throws data_error if two are equally good.
std::optional<std::size_t> find_name(const std::vector<std::string>& names, std::string_view path);

/// For each leaf, the position of its name. Throws data_error if one has none of its own.
std::vector<std::size_t> match_names(const std::vector<std::string>& names,
                                     const std::vector<leaf>& leaves, std::string_view noun);

} // namespace cleat::cli
