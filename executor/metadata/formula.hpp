// Evaluates the expressions of module.hpp.
#pragma once

#include "metadata/types.hpp"

#include <stdexcept>

namespace cleat::metadata {

/// Holds every value of both long and ulong.
__extension__ using wide_integer = __int128;

struct number {
    wide_integer integer = 0;
    double real = 0;
    bool is_real = false;

    static number of_real(double value) { return {.real = value, .is_real = true}; }
    double as_real() const { return is_real ? real : static_cast<double>(integer); }
    bool is_true() const { return is_real ? real != 0 : integer != 0; }
};

/// Independent of the locale.
std::string to_string(const number& value);

/// Reads a scalar from memory of any alignment.
number load_scalar(const scalar_type& type, const void* bytes);

/// As static_cast. Throws formula_error for a real number that an integer type cannot hold.
number convert_to(const scalar_type& type, const number& x);

/// A malformed expression, an overflow or a division by zero.
struct formula_error : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// The values of the leaves. Parameters are given by position.
class formula_inputs {
public:
    virtual ~formula_inputs() = default;
    virtual std::int64_t extent(int parameter, int axis) const = 0;
    virtual std::int64_t stride(int parameter, int axis) const = 0;
    virtual std::int64_t byte_offset(int parameter) const = 0;
    /// The device address of the first element, modulo 16.
    virtual int misalignment(int parameter) const = 0;
    /// The bytes of a value parameter.
    virtual const void* value(int parameter) const = 0;
    virtual std::int64_t range(int axis) const = 0;
    virtual std::int64_t offset(int axis) const = 0;
    virtual bool separate() const = 0;
    /// Only the number of workers depends on it, and never a result.
    virtual int compute_units() const { return 1; }
};

/// An expression with its names looked up, so that evaluating it is quick and allocates nothing.
class formula {
public:
    formula() = default;
    formula(const expression& source, const kernel& owner);

    number evaluate(const formula_inputs& inputs) const;
    /// Fails unless the result is an integer that fits.
    std::int64_t evaluate_integer(const formula_inputs& inputs) const;

    enum class operation : std::uint8_t;

private:
    operation operation_{};
    int parameter_ = 0;
    /// The axis or byte offset.
    int position_ = 0;
    const scalar_type* type_ = nullptr;
    number literal_;
    std::vector<formula> operands_;
};

/// Whether there is a leaf `op` of that parameter in an expression, or in any of the arguments.
bool mentions(const expression& source, std::string_view op, std::string_view parameter);
bool mentions(const std::vector<argument>& arguments, std::string_view op,
              std::string_view parameter);

/// How many operands an operator or leaf has, or nothing if there is no such name.
std::optional<int> operand_count(std::string_view op);

} // namespace cleat::metadata
