// Decides how each pointer field of a struct is stored.
#pragma once

#include "analysis/points_to.hpp"

#include <map>

namespace cleat::passes {

/// A field, as its record and its offset there.
using field_id = std::pair<ir::type, std::int64_t>;

/// The field that a place of pointer type names; nothing for a variable, an element or a target.
std::optional<field_id> field_named_by(const ir::expr& place);

/// A field is a real pointer if it only ever points into one address space and is only reached by
/// its own name. Any other is a tagged integer, the one form that all code agrees on.
class pointer_fields {
public:
    pointer_fields(ir::function& root, const analysis::points_to& facts);

    /// Nothing if it is tagged.
    std::optional<ir::space> space_of(const field_id& id) const;

private:
    void note_access(const ir::expr& place, const analysis::points_to& facts);

    /// Several bits mean tagged.
    std::map<field_id, analysis::space_set> spaces_;
};

/// The one space of a set, or global if it is empty.
std::optional<ir::space> single_space(analysis::space_set set);

} // namespace cleat::passes
