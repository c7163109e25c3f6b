#include "metadata/formula.hpp"

#include <cleat/half.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstring>

namespace cleat::metadata {

// clang-format off
enum class formula::operation : std::uint8_t {
    integer, real, extent, stride, byte_offset, misalignment, value,
    range, offset, compute_units, separate,
    add, subtract, multiply, divide, remainder,
    bit_and, bit_or, bit_xor, shift_left, shift_right,
    equal, unequal, less, less_equal, greater, greater_equal,
    both, either, min, max, negation, choice, convert,
};

namespace {

/// In the same order.
constexpr std::array spellings{
    "integer", "real", "extent", "stride", "byte_offset", "misalignment", "value",
    "range", "offset", "compute_units", "separate",
    "+", "-", "*", "/", "%",
    "&", "|", "^", "<<", ">>",
    "==", "!=", "<", "<=", ">", ">=",
    "&&", "||", "min", "max", "!", "?:", "convert",
};
// clang-format on

using operation = formula::operation;
using enum formula::operation;
static_assert(spellings.size() == static_cast<std::size_t>(convert) + 1);

/// Past the last one if there is no such name.
operation operation_named(std::string_view name) {
    return static_cast<operation>(std::ranges::find(spellings, name) - spellings.begin());
}

constexpr wide_integer limit = wide_integer{1} << 64;

[[noreturn]] void overflow() { throw formula_error("an integer overflows"); }

number exact(wide_integer result) {
    if (result < -limit || result >= limit) overflow();
    return {result};
}

number product(wide_integer a, wide_integer b) {
    wide_integer result = 0;
    if (__builtin_mul_overflow(a, b, &result)) overflow();
    return exact(result);
}

wide_integer divisor(wide_integer b) {
    if (b == 0) throw formula_error("division by zero");
    return b;
}

int shift_count(wide_integer b) {
    if (b < 0 || b > 64) throw formula_error("a shift count is out of range");
    return static_cast<int>(b);
}

template <class T>
bool compare(operation op, T a, T b) {
    switch (op) {
    case equal: return a == b;
    case unequal: return a != b;
    case less: return a < b;
    case less_equal: return a <= b;
    case greater: return a > b;
    default: return a >= b;
    }
}

number apply_to_integers(operation op, wide_integer a, wide_integer b) {
    switch (op) {
    case add: return exact(a + b);
    case subtract: return exact(a - b);
    case multiply: return product(a, b);
    case divide: return exact(a / divisor(b));
    case remainder: return {a % divisor(b)};
    case bit_and: return {a & b};
    case bit_or: return {a | b};
    case bit_xor: return {a ^ b};
    case shift_left: return product(a, wide_integer{1} << shift_count(b));
    case shift_right: return {a >> shift_count(b)};
    case min: return {std::min(a, b)};
    case max: return {std::max(a, b)};
    default: return {compare(op, a, b)};
    }
}

number apply_to_reals(operation op, double a, double b) {
    if (op >= equal && op <= greater_equal) return {compare(op, a, b)};
    switch (op) {
    case add: return number::of_real(a + b);
    case subtract: return number::of_real(a - b);
    case multiply: return number::of_real(a * b);
    case divide: return number::of_real(a / b);
    case min: return number::of_real(std::min(a, b));
    case max: return number::of_real(std::max(a, b));
    default: throw formula_error("an integer operator is applied to a real number");
    }
}

template <class T>
T load(const void* bytes) {
    T result;
    std::memcpy(&result, bytes, sizeof result);
    return result;
}

template <class Signed>
number load_integer(const scalar_type& type, const void* bytes) {
    if (type.kind == scalar_kind::signed_integer) return {load<Signed>(bytes)};
    return {load<std::make_unsigned_t<Signed>>(bytes)};
}

} // namespace

std::string to_string(const number& value) {
    std::array<char, 32> text{};
    if (value.is_real) {
        const auto narrow = static_cast<float>(value.real);
        char* const last = text.data() + text.size();
        return {text.data(), narrow == value.real
                                 ? std::to_chars(text.data(), last, narrow).ptr
                                 : std::to_chars(text.data(), last, value.real).ptr};
    }
    if (value.integer < 0) return "-" + std::to_string(static_cast<std::uint64_t>(-value.integer));
    return std::to_string(static_cast<std::uint64_t>(value.integer));
}

number convert_to(const scalar_type& type, const number& x) {
    if (type.kind == scalar_kind::boolean) return {x.is_true()};
    if (type.kind == scalar_kind::floating) {
        if (type.size == 2) return number::of_real(half(x.as_real()));
        if (type.size == 8) return number::of_real(x.as_real());
        return number::of_real(x.is_real ? static_cast<float>(x.real)
                                         : static_cast<float>(x.integer));
    }
    if (x.is_real && !(std::abs(x.real) < 0x1p64)) overflow();
    const wide_integer whole = x.is_real ? static_cast<wide_integer>(x.real) : x.integer;
    const wide_integer modulus = wide_integer{1} << (8 * type.size);
    wide_integer wrapped = whole & (modulus - 1);
    if (type.kind == scalar_kind::signed_integer && wrapped >= modulus / 2) wrapped -= modulus;
    if (x.is_real && wrapped != whole) overflow();
    return {wrapped};
}

number load_scalar(const scalar_type& type, const void* bytes) {
    if (type.kind == scalar_kind::floating) {
        if (type.size == 2) return number::of_real(load<half>(bytes));
        return number::of_real(type.size == 4 ? load<float>(bytes) : load<double>(bytes));
    }
    switch (type.size) {
    case 1: return load_integer<std::int8_t>(type, bytes);
    case 2: return load_integer<std::int16_t>(type, bytes);
    case 4: return load_integer<std::int32_t>(type, bytes);
    default: return load_integer<std::int64_t>(type, bytes);
    }
}

bool mentions(const expression& source, std::string_view op, std::string_view parameter) {
    return (source.op == op && source.parameter == parameter) ||
           std::ranges::any_of(source.operands, [&](const expression& part) {
               return mentions(part, op, parameter);
           });
}

bool mentions(const std::vector<argument>& arguments, std::string_view op,
              std::string_view parameter) {
    return std::ranges::any_of(arguments, [&](const argument& each) {
        return mentions(each.value, op, parameter) || mentions(each.members, op, parameter);
    });
}

std::optional<int> operand_count(std::string_view op) {
    const operation named = operation_named(op);
    if (named > convert) return std::nullopt;
    if (named == negation || named == convert) return 1;
    return named == choice ? 3 : named >= add ? 2 : 0;
}

formula::formula(const expression& source, const kernel& owner)
    : operation_(operation_named(source.op)), parameter_(find_parameter(owner, source.parameter)),
      position_(static_cast<int>(source.integer)), type_(find_scalar(source.type)),
      literal_(source.op == "real" ? number::of_real(source.real) : number{source.integer}) {
    if (operand_count(source.op) != std::ssize(source.operands))
        throw formula_error("malformed operator '" + source.op + "'");
    if (operation_ >= extent && operation_ <= value && parameter_ < 0)
        throw formula_error("no parameter is named '" + source.parameter + "'");
    if ((operation_ == value || operation_ == convert) && !type_)
        throw formula_error("'" + source.type + "' is not a scalar type");
    for (const expression& operand : source.operands) operands_.emplace_back(operand, owner);
}

number formula::evaluate(const formula_inputs& inputs) const {
    const auto operand = [&](std::size_t at) { return operands_[at].evaluate(inputs); };
    switch (operation_) {
    case integer:
    case real: return literal_;
    case extent: return {inputs.extent(parameter_, position_)};
    case stride: return {inputs.stride(parameter_, position_)};
    case byte_offset: return {inputs.byte_offset(parameter_)};
    case misalignment: return {inputs.misalignment(parameter_)};
    case value:
        return load_scalar(*type_, static_cast<const char*>(inputs.value(parameter_)) + position_);
    case range: return {inputs.range(position_)};
    case offset: return {inputs.offset(position_)};
    case compute_units: return {inputs.compute_units()};
    case separate: return {inputs.separate()};
    case both: return {operand(0).is_true() && operand(1).is_true()};
    case either: return {operand(0).is_true() || operand(1).is_true()};
    case negation: return {!operand(0).is_true()};
    case choice: return operand(operand(0).is_true() ? 1 : 2);
    case convert: return convert_to(*type_, operand(0));
    default: break;
    }
    const number a = operand(0);
    const number b = operand(1);
    if (a.is_real || b.is_real) return apply_to_reals(operation_, a.as_real(), b.as_real());
    return apply_to_integers(operation_, a.integer, b.integer);
}

std::int64_t formula::evaluate_integer(const formula_inputs& inputs) const {
    const number result = evaluate(inputs);
    if (result.is_real) throw formula_error("a size is not an integer");
    if (result.integer != static_cast<std::int64_t>(result.integer)) overflow();
    return static_cast<std::int64_t>(result.integer);
}

} // namespace cleat::metadata
