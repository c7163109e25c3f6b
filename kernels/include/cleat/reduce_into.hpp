#pragma once

#include <type_traits>

namespace cleat {
namespace detail::builtin {

// The translator takes the code between these two for the operation.
template <class T>
void begin_reduction(T* /*total*/, T** /*into*/, T* /*operand*/) {}
inline void end_reduction() {}

} // namespace detail::builtin

/// total = op(total, value), in an indexed kernel whose work-items may share `total`. `op` must be
/// associative and commutative.
template <class T, class Op>
constexpr void reduce_into(T& total, const std::type_identity_t<T>& value, Op op) {
    T operand = value;
    T* into = &total;
#ifdef __CLEAT__
    if (!std::is_constant_evaluated()) detail::builtin::begin_reduction(&total, &into, &operand);
#endif
    *into = op(*into, operand);
#ifdef __CLEAT__
    if (!std::is_constant_evaluated()) detail::builtin::end_reduction();
#endif
}

} // namespace cleat
