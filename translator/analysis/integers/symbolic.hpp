// The one integer algebra: polynomials over atoms, which are launch inputs, unknowns, expressions,
// and the results of whatever is not a sum or a product. Each value stands for exactly one run-time
// number, so equal terms cancel.
#pragma once

#include "ir/expr.hpp"
#include "metadata/module.hpp"

#include <deque>
#include <set>

namespace cleat::analysis {

/// An atom comes after all that it is made of, and launch inputs come before indices.
struct atom {
    /// That of the newest index or unknown in it; 0 if it is the same for every work-item.
    int age = 0;
    int number = 0;

    auto operator<=>(const atom&) const = default;
};

/// Coefficients, by the sorted atoms of their terms.
using terms = std::map<std::vector<atom>, std::int64_t>;

/// Equal polynomials have equal addresses. A condition is 0 or 1.
using symbolic = const terms*;

/// What an atom is. The tests compare their operand with 0.
enum class symbol : std::uint8_t {
    // Leaves.
    input,
    unknown,
    counter,
    expression,
    // Operations.
    convert,
    divide,
    remainder,
    shift_right,
    bit_and,
    bit_or,
    bit_xor,
    min,
    max,
    at_least,
    choose,
    is_not_negative,
    is_zero,
    is_not_zero,
    both,
    either,
};

struct atom_meaning {
    symbol what = symbol::unknown;
    /// For a leaf, the set that it lies in, as the metadata writes it.
    metadata::expression set;
    /// The type that bounds an unknown or a conversion, if any does.
    ir::type of = nullptr;
    /// What an expression atom stands for.
    ir::expr source;
    std::vector<symbolic> operands;
    /// It changes with the leading axis of the work-item's index.
    bool follows_index = false;
    int weight = 1;
};

class symbol_table {
public:
    symbolic constant(std::int64_t value);
    symbolic of(atom single) { return intern({{{single}, 1}}); }
    /// A leaf of the metadata's expressions.
    symbolic input(const metadata::expression& leaf);
    /// Any value of that type, or any integer at all.
    symbolic unknown(ir::type of = nullptr);
    symbolic unknown_between(std::int64_t least, std::int64_t most);
    /// How many times a loop has gone round.
    symbolic counter();
    /// The value of an integer expression, which is not looked into.
    symbolic stand_for(const ir::expr& e);

    symbolic add(symbolic a, symbolic b, std::int64_t times = 1);
    symbolic subtract(symbolic a, symbolic b) { return add(a, b, -1); }
    symbolic multiply(symbolic a, symbolic b);
    symbolic apply(symbol operation, std::vector<symbolic> operands, ir::type of = nullptr);

    symbolic is_not_negative(symbolic a);
    /// Of a condition, its negation.
    symbolic is_zero(symbolic a);
    symbolic both(symbolic first, symbolic second);
    symbolic one_of(symbolic first, symbolic second);
    symbolic choose(symbolic condition, symbolic if_true, symbolic if_false);

    /// a = factor * part + rest, where `part` is in neither `rest` nor, if it is linear, `factor`.
    struct factored {
        symbolic factor;
        symbolic rest;
    };
    factored factor_out(symbolic a, atom part);
    /// Null unless the divisor divides every coefficient.
    symbolic divide_exactly(symbolic a, std::int64_t divisor);

    const atom_meaning& operator[](atom which) const { return meanings_[which.number]; }
    /// What `a` means, if it is one atom and nothing more, of this kind.
    const atom_meaning* made_by(symbolic a, symbol what) const;
    bool follows_index(symbolic a) const;
    /// The way back: `a` computed in this type. Null unless all its atoms stand for expressions.
    ir::expr to_expr(symbolic a, ir::type of = ir::long_type());
    /// Every unknown made from now on is at least this old.
    int next_age() const { return next_age_; }

private:
    symbolic intern(terms sum);
    symbolic add_atom(int age, atom_meaning meaning);

    std::set<terms> values_;
    std::deque<atom_meaning> meanings_;
    std::vector<atom> leaves_;
    std::map<std::tuple<symbol, ir::type, std::vector<symbolic>>, symbolic> operations_;
    /// The ages below are those of the index's axes.
    int next_age_ = 4;
};

metadata::expression between(std::int64_t least, std::int64_t most);

std::optional<std::int64_t> as_constant(symbolic a);
std::set<atom> atoms_in(symbolic a);
std::optional<atom> newest_atom(symbolic a);
inline int age_of(symbolic a) { return newest_atom(a).value_or(atom()).age; }

} // namespace cleat::analysis
