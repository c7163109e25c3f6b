// Reads the offsets of loads and stores as polynomials, so that two can be compared.
#pragma once

#include "analysis/integers/definitions.hpp"
#include "analysis/integers/reader.hpp"
#include "tile/tile.hpp"

namespace cleat::gpu {

/// The guard keeps every array under 2^31 of its `unit`s, so an index is right even if it is
/// computed in 32 bits that wrap.
struct address {
    /// The parameter that it counts from, or null for an object of the kernel's own.
    const ir::variable_node* array;
    /// The array's element, or a byte where the offset is no whole number of those.
    ir::type unit;
    /// In units, as a long. The access may lie a few bytes further on.
    ir::expr exact_index;
    /// The same, right in its low 32 bits.
    analysis::symbolic index;
    /// In bytes, the offset is start + distance, and `start` has no constant.
    analysis::symbolic start;
    std::int64_t distance;
};

/// Goes through a function's statements along with a pass.
class address_reader {
public:
    explicit address_reader(const ir::function& code) : values_(code) {}

    address read(const ir::stmt& access);
    ir::expr resolve(const ir::expr& e) const { return values_.resolve(e); }
    /// Before a loop's statements.
    void enter(const ir::stmt& loop) { values_.forget(loop); }
    /// After a statement.
    void pass(const ir::stmt& s);
    /// After a block that is nested in a statement.
    void leave(const ir::block& inner);

    bool mentions_any(analysis::symbolic value, const analysis::variable_set& variables) const;
    /// What one more of a variable adds to `value`, if that is a literal.
    std::optional<std::int64_t> slope(analysis::symbolic value, const ir::variable& named);
    analysis::symbol_table& symbols() { return reader_.symbols; }

private:
    analysis::symbolic low_bits(const ir::expr& e);

    analysis::current_values values_;
    analysis::integer_reader reader_;
};

inline bool is_load_or_store(const ir::stmt& s) {
    return s.kind == ir::action::load || s.kind == ir::action::store;
}

/// The arrays that some store or atomic of `body` reaches.
analysis::variable_set arrays_written(const ir::block& body);

} // namespace cleat::gpu
