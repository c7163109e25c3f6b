// The names and declarations of what a module shares: types, constants and functions.
#pragma once

#include "emit/namer.hpp"
#include "ir/stmt.hpp"

#include <set>

namespace cleat::emit {

/// A record's members as C sees them.
struct record_layout {
    struct slot {
        std::string name;
        ir::type of = nullptr;
        std::int64_t offset = 0;
        /// Null for padding, and for a union's bytes.
        const ir::field* source = nullptr;
    };
    std::string name;
    std::vector<slot> slots;
    bool is_packed = false;
    bool is_overaligned = false;

    const std::string& name_of(const ir::field& part) const;
};

/// A record that only wraps a base, a library's private member or a union's one member is printed
/// as what it wraps. Gives that, or else `of` itself.
ir::type unwrapped(ir::type of);

class symbols {
public:
    /// With relaxed aliasing, every type in memory is declared may_alias.
    explicit symbols(bool relaxes_aliasing = false) : relaxes_aliasing_(relaxes_aliasing) {}

    /// The typedefs of may_alias scalars that declare() has used so far.
    std::string aliasing_typedefs() const;

    /// A library's private record takes the name of the first wrapper that is asked for.
    const record_layout& layout_of(ir::type written);
    const std::string& name_of(const ir::function& code);
    const std::string& name_of(const ir::variable_node& constant);

    /// `name` declared with this type, or the type alone. A bool in memory is a uchar, since its
    /// size is the driver's choice.
    std::string declare(ir::type of, const std::string& name = "", bool in_memory = false);
    /// The typedef of a record whose parts are defined, with a test of its size.
    std::string define(ir::type record);
    std::string define(const ir::variable_node& constant);

    const namer& names() const { return names_; }

private:
    std::string initializer(const ir::variable_node& constant, ir::type of, std::int64_t offset,
                            int depth);

    bool relaxes_aliasing_;
    std::set<std::string> aliasing_scalars_;
    namer names_;
    std::unordered_map<ir::type, record_layout> records_;
    std::unordered_map<const void*, std::string> named_;
};

const char* qualifier_of(ir::space where);

/// An integer or real literal of exactly its type and value. Types narrower than int print as int.
std::string literal_text(const ir::expr& literal, bool must_be_constant = false);

} // namespace cleat::emit
