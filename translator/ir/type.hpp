// The IR's types. They are interned, so equal types have equal addresses, and live as long as
// the process.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace cleat::ir {

enum class type_kind : std::uint8_t {
    none,
    boolean,
    integer,
    floating,
    pointer,
    array,
    record,
    vector
};

/// Every pointer is `unknown` until assign_address_spaces.
enum class space : std::uint8_t { global, private_memory, constant, local, unknown };

struct type_node;
using type = const type_node*;

struct field {
    std::string name;
    type of = nullptr;
    std::int64_t offset = 0;
};

struct type_node {
    type_kind kind = type_kind::none;
    std::int64_t size = 0;
    std::int64_t alignment = 1;
    bool is_signed = false;
    /// Of an array or vector, or what a pointer points to.
    type element = nullptr;
    std::int64_t count = 0;
    space where = space::unknown;

    std::string name;
    /// In order of offset. Empty members and padding are left out.
    std::vector<field> fields;
    bool is_union = false;
    /// Its bytes are also reached through another record type, as with an overlapped base.
    bool may_alias = false;
};

type void_type();
type bool_type();
type integer_type(std::int64_t bytes, bool is_signed);
/// 16 bytes is long double, which exists only to be folded away.
type floating_type(std::int64_t bytes);
type pointer_to(type element, space where = space::unknown);
type array_of(type element, std::int64_t count);
type vector_of(type element, std::int64_t lanes);
/// A record distinct from all others, for the caller to fill.
type_node* new_record(std::string name);

inline type byte_type() { return integer_type(1, false); }
inline type int_type() { return integer_type(4, true); }
inline type uint_type() { return integer_type(4, false); }
inline type long_type() { return integer_type(8, true); }
inline type ulong_type() { return integer_type(8, false); }

inline bool is_void(type of) { return of->kind == type_kind::none; }
inline bool is_bool(type of) { return of->kind == type_kind::boolean; }
inline bool is_integer(type of) { return of->kind == type_kind::integer; }
inline bool is_floating(type of) { return of->kind == type_kind::floating; }
inline bool is_pointer(type of) { return of->kind == type_kind::pointer; }
inline bool is_array(type of) { return of->kind == type_kind::array; }
inline bool is_record(type of) { return of->kind == type_kind::record; }
inline bool is_vector(type of) { return of->kind == type_kind::vector; }
inline bool is_aggregate(type of) { return is_array(of) || is_record(of); }
inline type scalar_of(type of) { return is_vector(of) ? of->element : of; }

bool holds_pointers(type of);

/// One step from an aggregate to a part of it: a field's number or an element's.
struct path_step {
    type owner = nullptr;
    std::int64_t index = 0;
};

/// The fields and elements that lead to a `part` at `offset` in `whole`, if any do.
std::optional<std::vector<path_step>> find_path(type whole, std::int64_t offset, type part);

/// The scalars that make up a type, each named by its path. Empty if there are more than `most`,
/// or if the members of a union divide it differently.
std::optional<std::vector<field>> leaves(type of, std::size_t most);

/// A spelling for dumps and for parts of names.
std::string describe(type of);

} // namespace cleat::ir
