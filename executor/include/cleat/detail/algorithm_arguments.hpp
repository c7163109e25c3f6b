// From the algorithms' typed arguments to the erased ones, and back from partial results.
#pragma once

#include <cleat/detail/algorithm_calls.hpp>
#include <cleat/detail/algorithms/ready.hpp>

#include <cstring>
#include <functional>
#include <limits>
#include <optional>
#include <span>

#ifdef __CLEAT_OFFLOAD__
#include <cleat/algorithm_kernels.hpp>
#endif

namespace cleat {

// Defined in <cleat/algorithm_kernels.hpp>. Here they only lend their names to messages.
template <class T, class Op, class Map, class U>
struct reduce_kernels;
template <class T, class Less>
struct min_max_kernels;
template <class T, class Op>
struct scan_kernels;
template <class T, class Op, class U>
struct transform_kernels;
template <class T, class Predicate>
struct copy_if_kernels;
template <class T, class BinOf>
struct histogram_kernels;
template <class T, class Key>
struct sort_kernels;
template <class T>
struct matmul_kernels;

} // namespace cleat

namespace cleat::detail {

template <class T>
inline constexpr bool is_buffer = false;
template <class T, int Rank>
inline constexpr bool is_buffer<buffer<T, Rank>> = true;

/// A buffer that is not const. It may be a temporary, as sub() gives.
template <class Buffer>
concept output = is_buffer<std::remove_reference_t<Buffer>>;

template <class Buffer>
using element_in = typename std::remove_cvref_t<Buffer>::element_type;

template <class Buffer, class T>
concept output_of = output<Buffer> && std::is_same_v<element_in<Buffer>, T>;

template <class Buffer, class T>
concept matrix_of = output_of<Buffer, T> && std::remove_cvref_t<Buffer>::rank == 2;

template <class T>
concept ready_number = is_scalar<T> && !std::is_same_v<T, bool>;

/// Stands in for the program where none is given.
struct ready {};

template <class Source>
concept is_ready = std::is_same_v<Source, ready>;

/// Stands in for it where the kernels are made of the call's own lambdas.
struct from_lambdas {
    function_addresses functions;
};

template <class Source>
concept kernel_source =
    is_ready<Source> || std::is_same_v<Source, from_lambdas> || std::is_base_of_v<program, Source>;

template <class Source, class... Functions>
concept needs_offload = is_ready<Source> && (is_lambda<Functions> || ...);

template <class T>
concept operand_value = !is_buffer<T> && !is_view<T> && !kernel_source<T>;

/// Any argument but a view stays as it is.
template <class Given>
decltype(auto) buffer_for_view(Given&& given) {
    if constexpr (is_view<std::remove_cvref_t<Given>>) {
        using made = decltype(as_buffer(given));
        constexpr bool is_const = std::is_const_v<element_in<Given>>;
        return std::conditional_t<is_const, const made, made>(as_buffer(given));
    } else {
        return std::forward<Given>(given);
    }
}

template <class Kernels, kernel_source Source>
request request_for(const char* name, [[maybe_unused]] const Source& from) {
    if constexpr (is_ready<Source>)
        return {name};
    else if constexpr (std::is_same_v<Source, from_lambdas>)
        return {.name = name, .offloaded = &offloaded<Kernels>(), .functions = from.functions};
    else
        return {name, &from, spelling_of<Kernels>()};
}

/// The unsigned integer with T's size.
template <class T>
using bits_of = std::conditional_t<
    sizeof(T) == 1, std::uint8_t,
    std::conditional_t<sizeof(T) == 2, std::uint16_t,
                       std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>>>;

/// Where arithmetic wraps round, signed integers share the kernels of unsigned ones.
template <class T>
using modular_type = std::conditional_t<std::is_integral_v<T>, bits_of<T>, T>;

/// The buffer, with its elements taken as `As`.
template <class As, class T, int Rank>
erased_array erase_as(const buffer<T, Rank>& x) {
    static_assert(sizeof(As) == sizeof(T));
    return {*describe_argument(x).memory, &type_of<As>, x.extents()};
}

template <class T, int Rank>
erased_array erase(const buffer<T, Rank>& x) {
    return erase_as<T>(x);
}

template <class T>
erased_object typed(const T& given) {
    static_assert(std::is_trivially_copyable_v<T> && !std::is_pointer_v<T>,
                  "pass an object of a named, trivially copyable class, not a function");
    return {&given, &type_of<T>};
}

template <class Op, class T, template <class> class Standard>
concept spells = std::is_same_v<Op, Standard<void>> || std::is_same_v<Op, Standard<T>>;

/// The ready operation that a function object performs on T, if there is one.
template <class Op, class T>
constexpr operation operation_of() {
    using enum operation;
    if (!ready_number<T>) return own;
    if (spells<Op, T, std::plus>) return plus;
    if (spells<Op, T, std::multiplies>) return multiplies;
    if (spells<Op, T, std::minus>) return minus;
    if (spells<Op, T, std::divides>) return divides;
    if (spells<Op, T, std::negate>) return negate;
    if (spells<Op, T, std::less>) return less;
    if (spells<Op, T, std::greater>) return greater;
    if (std::is_same_v<Op, std::identity>) return identity;
    if (std::is_same_v<Op, cleat::minimum>) return minimum;
    if (std::is_same_v<Op, cleat::maximum>) return maximum;
    if (std::is_same_v<Op, cleat::square>) return square;
    if (std::is_same_v<Op, cleat::absolute>) return absolute;
    if (!std::is_integral_v<T>) return own;
    if (spells<Op, T, std::bit_and>) return bit_and;
    if (spells<Op, T, std::bit_or>) return bit_or;
    if (spells<Op, T, std::bit_xor>) return bit_xor;
    return spells<Op, T, std::bit_not> ? bit_not : own;
}

/// What an algorithm needs of a function object, as a span of `operation`.
struct operator_role {
    operation first;
    operation last;
};
inline constexpr operator_role any_associative{operation::plus, operation::bit_xor};
inline constexpr operator_role any_binary{operation::plus, operation::divides};
inline constexpr operator_role any_unary{operation::identity, operation::absolute};
inline constexpr operator_role any_ordering{operation::less, operation::greater};

template <operator_role Role, class T, class Op>
constexpr operation ready_operation() {
    constexpr operation which = operation_of<Op, T>();
    static_assert(which >= Role.first && which <= Role.last,
                  "cleat has no ready kernel for this element type and operator. Instantiate the "
                  "algorithm in a kernel file, and pass its program last (docs/algorithms.md)");
    return which;
}

template <operator_role Role, class T, class Source, class Op>
erased_function function_for([[maybe_unused]] const Op& op) {
    if constexpr (is_ready<Source>) {
        static constexpr operation which = ready_operation<Role, T, Op>();
        return {{&which}, which};
    } else {
        return {typed(op)};
    }
}

/// Numbers convert as a kernel's arguments do: where the value fits, and floating point rounds.
template <class T, class Given>
T exactly(const char* name, const Given& given) {
    if constexpr (ready_number<T> && std::is_integral_v<T> && std::is_arithmetic_v<Given>) {
        using limits = std::numeric_limits<T>;
        const auto wide = static_cast<long double>(given);
        if (!(wide >= limits::min() && wide <= limits::max() && wide == static_cast<T>(wide)))
            throw argument_error(std::string(name) + ": " + std::to_string(given) +
                                 " does not fit the element type " + std::string(name_of<T>()));
    }
    return static_cast<T>(given);
}

template <class T>
bool is_finite(T x) {
    return x >= std::numeric_limits<T>::lowest() && x <= std::numeric_limits<T>::max();
}

template <class Predicate>
inline constexpr bool is_comparison = false;
template <class T>
inline constexpr bool is_comparison<comparison<T>> = true;

/// Calls run(request, tested, predicate) with the erased forms.
template <class T, int Rank, class Predicate, class Source, class Run>
std::int64_t with_predicate(const char* name, const buffer<T, Rank>& tested,
                            const Predicate& predicate, const Source& from, Run run) {
    const request call = request_for<copy_if_kernels<T, Predicate>>(name, from);
    if constexpr (needs_offload<Source, Predicate>) {
        const function_reference<const Predicate, bool> test{predicate};
        return with_predicate(name, tested, test, from_lambdas{{&test}}, run);
    } else if constexpr (is_ready<Source>) {
        static_assert(is_scalar<T> && is_comparison<Predicate>,
                      "the ready predicates compare numbers, as cleat::less_than(0) does. For "
                      "others, instantiate cleat::copy_if_kernels and pass its program last");
        using stored = std::conditional_t<ready_number<T>, T, std::uint8_t>;
        const comparison<stored> test{exactly<stored>(name, predicate.bound), predicate.which};
        return run(call, erase_as<stored>(tested), erased_function{{&test}, test.which});
    } else {
        return run(call, erase(tested), erased_function{typed(predicate)});
    }
}

template <class T, class U, class Results, class Op, class Source>
void transform_into(const erased_array& x, const erased_array& y, const Results& results,
                    const Op& op, const Source& from) {
    if constexpr (needs_offload<Source, Op>) {
        static_assert(std::is_convertible_v<result_of<Op, T, U>, element_in<Results>>,
                      "what the lambda returns must convert to the type of the results");
        const function_reference<const Op, element_in<Results>> map{op};
        transform_into<T, U>(x, y, results, map, from_lambdas{{&map}});
    } else {
        if constexpr (is_ready<Source>)
            static_assert((std::is_void_v<U> || std::is_same_v<T, U>) && output_of<Results, T>,
                          "the ready kernels take buffers of one element type");
        else
            static_assert(output_of<Results, result_of<Op, T, U>>,
                          "the results must be of the type that the operator returns");
        run_transform(request_for<transform_kernels<T, Op, U>>("transform", from), x, y,
                      erase(results),
                      function_for<(std::is_void_v<U> ? any_unary : any_binary), T, Source>(op));
    }
}

/// `initial` may be null.
template <class T, class Op, class Source>
void scan_from(const char* name, const erased_array& x, const erased_array& y, const T* initial,
               bool is_exclusive, const Op& op, const Source& from) {
    if constexpr (needs_offload<Source, Op>) {
        const function_reference<const Op> combine{op};
        scan_from(name, x, y, initial, is_exclusive, combine, from_lambdas{{&combine}});
    } else {
        run_scan(request_for<scan_kernels<T, Op>>(name, from), x, y, {initial}, is_exclusive,
                 function_for<any_associative, T, Source>(op));
    }
}

/// What a ready reduction returns: the initial value's type if that is the wider.
template <class T, class Initial>
using total_of =
    std::conditional_t<(std::is_floating_point_v<Initial> && std::is_integral_v<T>) ||
                           (std::is_floating_point_v<Initial> == std::is_floating_point_v<T> &&
                            sizeof(Initial) > sizeof(T)),
                       Initial, T>;

/// A buffer for the scan of elements of T: of that type, or of numbers that are wider.
template <class Buffer, class T>
concept scan_output_of =
    output_of<Buffer, T> || (output<Buffer> && is_scalar<T> && ready_number<element_in<Buffer>> &&
                             std::is_same_v<total_of<T, element_in<Buffer>>, element_in<Buffer>>);

template <class T>
inline constexpr key_kind kind_of = std::is_floating_point_v<T> ? key_kind::floating
                                    : std::is_signed_v<T>       ? key_kind::signed_integer
                                                                : key_kind::unsigned_integer;

/// Narrower elements are converted into `y`, and scanned there.
template <class T, int Rank, class Results, class Op, class Source>
void scan_into(const char* name, const buffer<T, Rank>& x, const Results& y,
               const element_in<Results>* initial, bool is_exclusive, const Op& op,
               const Source& from) {
    using total = element_in<Results>;
    constexpr bool widens = !std::is_same_v<T, total>;
    if constexpr (widens) run_widen({name}, erase(x), kind_of<T>, erase_as<modular_type<total>>(y));
    scan_from(name, widens ? erase(y) : erase(x), erase(y), initial, is_exclusive, op, from);
}

/// Only the products of 32-bit unsigned integers can pass 2^63.
template <class T, class Total>
using wide_integer_for =
    std::conditional_t<std::is_unsigned_v<T> && sizeof(T) == 4 && std::is_unsigned_v<Total>,
                       std::uint64_t, std::int64_t>;

/// The type that it is computed in.
template <class T, class Total>
using accumulator_of = std::conditional_t<
    std::is_same_v<T, Total>, T,
    std::conditional_t<std::is_integral_v<Total>, wide_integer_for<T, Total>, double>>;

/// Combines neighbours first, which keeps the order and keeps rounding errors small.
template <class T, class Op>
T fold_pairwise(std::span<const std::byte> results, const Op& op) {
    if (results.size() == sizeof(T)) {
        std::array<std::byte, sizeof(T)> bytes{};
        std::memcpy(bytes.data(), results.data(), sizeof(T));
        return __builtin_bit_cast(T, bytes);
    }
    const std::size_t half = results.size() / sizeof(T) / 2 * sizeof(T);
    return static_cast<T>(
        op(fold_pairwise<T>(results.first(half), op), fold_pairwise<T>(results.subspan(half), op)));
}

/// The host combines a reduction's last values, so it must reach the buffers that `Op` has
/// captured.
template <class Op>
std::optional<host_access> access_for(const request& call) {
    if (call.offloaded == nullptr || std::is_empty_v<Op>) return std::nullopt;
    return std::optional<host_access>(std::in_place, *call.offloaded, call.functions, 1, false);
}

/// What a reduction with a lambda returns. Numbers widen as they do with the ready kernels.
template <class Mapped, class Initial>
using lambda_total_of =
    std::conditional_t<std::is_arithmetic_v<Mapped> && std::is_arithmetic_v<Initial> &&
                           !std::is_same_v<Mapped, bool>,
                       total_of<Mapped, Initial>, Initial>;

/// The reductions. U is void for a unary map.
template <class T, class U, class Initial, class Op, class Map, class Source>
auto reduce_mapped(const char* name, const erased_array& x, const erased_array& y,
                   const Initial& initial, const Op& op, const Map& map, const Source& from) {
    const request call = request_for<reduce_kernels<T, Op, Map, U>>(name, from);
    if constexpr (needs_offload<Source, Op, Map>) {
        const function_reference<const Map, lambda_total_of<result_of<Map, T, U>, Initial>> mapping{
            map};
        // The kernels know that std::plus commutes, so such an operator keeps its own type.
        if constexpr (std::is_empty_v<Op> && !is_lambda<Op>) {
            return reduce_mapped<T, U>(name, x, y, initial, op, mapping, from_lambdas{{&mapping}});
        } else {
            const function_reference<const Op> combine{op};
            return reduce_mapped<T, U>(name, x, y, initial, combine, mapping,
                                       from_lambdas{{&combine, &mapping}});
        }
    } else if constexpr (is_ready<Source>) {
        static_assert(std::is_void_v<U> || std::is_same_v<T, U>,
                      "the ready kernels take two buffers of one element type");
        static_assert(std::is_arithmetic_v<Initial> || !ready_number<T>,
                      "the initial value comes before the operator");
        using total = total_of<T, Initial>;
        using accumulator = accumulator_of<T, total>;
        static_assert(std::is_integral_v<T> == std::is_integral_v<total> ||
                          operation_of<Map, total>() != operation::divides,
                      "the quotients of integers need an initial value that is an integer");
        const total start = exactly<total>(name, initial);
        const erased_function combine = function_for<any_associative, total, Source>(op);
        const partial_results totals = run_reduce(
            call, x, y, type_of<accumulator>, combine,
            function_for<(std::is_void_v<U> ? any_unary : any_binary), total, Source>(map));
        if (totals.empty()) return start;
        const auto all =
            fold_pairwise<accumulator>(totals, ready_combine<accumulator>{combine.which});
        // A signed accumulator cannot hold every unsigned initial value.
        using last = std::conditional_t<std::is_integral_v<total>, total, accumulator>;
        return static_cast<total>(
            ready_combine<last>{combine.which}(start, static_cast<last>(all)));
    } else {
        using total = result_of<Map, T, U>;
        static_assert(!std::is_same_v<total, bool> || std::is_same_v<Initial, bool>,
                      "the result has the type that the map returns; to count, return an integer");
        const total start = exactly<total>(name, initial);
        const partial_results totals =
            run_reduce(call, x, y, type_of<total>, {typed(op)}, {typed(map)});
        if (totals.empty()) return start;
        const auto buffers = access_for<Op>(call);
        return static_cast<total>(op(start, fold_pairwise<total>(totals, op)));
    }
}

template <class T, class Less, class Source>
located<T> find_extreme(const char* name, const erased_array& x, const Less& less,
                        const Source& from, bool seeks_maximum) {
    if constexpr (needs_offload<Source, Less>) {
        const function_reference<const Less, bool> order{less};
        return find_extreme<T>(name, x, order, from_lambdas{{&order}}, seeks_maximum);
    } else {
        const request call = request_for<min_max_kernels<T, Less>>(name, from);
        const partial_results found =
            run_extremes(call, x, type_of<located<T>>, function_for<any_ordering, T, Source>(less),
                         seeks_maximum);
        const auto buffers = access_for<Less>(call);
        return fold_pairwise<located<T>>(found, [&](const located<T>& a, const located<T>& b) {
            return beats(b.value, a.value, less, seeks_maximum) ? b : a;
        });
    }
}

template <class Key>
constexpr key_order order_of(bool is_descending) {
    if constexpr (std::is_enum_v<Key>) {
        return order_of<std::underlying_type_t<Key>>(is_descending);
    } else {
        static_assert(is_scalar<Key> && (std::is_integral_v<Key> || sizeof(Key) >= sizeof(float)),
                      "keys are integers, enums, float or double. To sort structs, instantiate "
                      "cleat::sort_kernels with a function that gives the key");
        return {kind_of<Key>, is_descending};
    }
}

template <class Key, class Order>
constexpr key_order order_of() {
    static_assert(spells<Order, Key, std::less> || spells<Order, Key, std::greater>,
                  "a radix sort takes std::less or std::greater. For another order, instantiate "
                  "cleat::sort_kernels with a function that gives each element's key");
    return order_of<Key>(spells<Order, Key, std::greater>);
}

template <class T, class Low, class High>
even_bins<T> bins_over(Low low, High high, std::int64_t count) {
    const auto refuse = [&] {
        return argument_error("histogram: cannot divide the range from " + std::to_string(low) +
                              " to " + std::to_string(high) + " into " + std::to_string(count) +
                              " bins");
    };
    if constexpr (std::is_integral_v<T>) {
        using bound = typename even_bins<T>::bound;
        const auto first = exactly<bound>("histogram", low);
        const auto end = exactly<bound>("histogram", high);
        if (first >= end) throw refuse();
        return {first, end, static_cast<std::uint64_t>(count)};
    } else {
        const T width = static_cast<T>(high) - static_cast<T>(low);
        const T bins_per_unit = static_cast<T>(count) / width;
        if (!(bins_per_unit > 0 && is_finite(bins_per_unit))) throw refuse();
        return {static_cast<T>(low), static_cast<T>(high), bins_per_unit, count};
    }
}

template <class Counts>
erased_array erase_counts(const Counts& counts) {
    using count = element_in<Counts>;
    static_assert(std::is_integral_v<count> && (sizeof(count) == 4 || sizeof(count) == 8),
                  "a histogram's counts are 32- or 64-bit integers");
    return erase_as<bits_of<count>>(counts);
}

} // namespace cleat::detail
