// Parallel algorithms on buffers. docs/algorithms.md is the guide.
//
// A buffer of any rank is taken flat, and inputs and outputs may overlap. An algorithm that returns
// a value waits for it; the others are queued.
//
// Kernels for the built-in numbers and the standard operators are ready. A file that is built
// through cleat_offload may pass lambdas. For anything else, instantiate the kernels of
// <cleat/algorithm_kernels.hpp> and pass their program as `from`.
#pragma once

#include <cleat/detail/algorithm_arguments.hpp>

namespace cleat {

enum class algorithm_form { automatic, cpu, gpu };

/// Forces the kernels that are shaped for CPUs, or for GPUs. CLEAT_ALGORITHM_FORM sets the default.
CLEAT_EXPORT void set_algorithm_form(const executor& owner, algorithm_form form);

// Filling and copying.

template <detail::output X>
void fill(X&& x, const detail::element_in<X>& value) {
    x.fill(value);
}

/// x[i] = first + i * step
template <detail::output X, detail::ready_number T = detail::element_in<X>>
void iota(X&& x, detail::element_in<X> first = 0, detail::element_in<X> step = 1) {
    detail::run_iota(detail::erase_as<detail::modular_type<T>>(x), {&first}, {&step});
}

template <class T, int Rank>
void copy(const buffer<T, Rank>& x, detail::output_of<T> auto&& y) {
    detail::run_copy(detail::erase(x), detail::erase(y));
}

/// x[i] = random_uniform(seed, first + i, low, high), of <cleat/random.hpp>.
template <detail::output X, detail::ready_number T = detail::element_in<X>>
void fill_uniform(X&& x, std::uint64_t seed, detail::element_in<X> low = 0,
                  detail::element_in<X> high = 1, std::uint64_t first = 0) {
    if (!(low <= high) || !detail::is_finite(detail::modular(high) - detail::modular(low)))
        throw argument_error("fill_uniform: cannot draw from " + std::to_string(low) + " to " +
                             std::to_string(high));
    detail::run_random({"fill_uniform"}, "uniform", detail::erase_as<detail::modular_type<T>>(x),
                       seed, first, {&low}, {&high});
}

/// x[i] = random_normal(seed, first + i, mean, deviation)
template <detail::output X>
    requires std::is_floating_point_v<detail::element_in<X>>
void fill_normal(X&& x, std::uint64_t seed, detail::element_in<X> mean = 0,
                 detail::element_in<X> deviation = 1, std::uint64_t first = 0) {
    if (!(deviation >= 0))
        throw argument_error("fill_normal: expected a deviation of at least 0, given " +
                             std::to_string(deviation));
    detail::run_random({"fill_normal"}, "normal", detail::erase(x), seed, first, {&mean},
                       {&deviation});
}

/// results[i] = op(x[i])
template <class T, int Rank, detail::operand_value Op, detail::kernel_source From = detail::ready>
void transform(const buffer<T, Rank>& x, detail::output auto&& results, Op op,
               const From& from = {}) {
    detail::transform_into<T, void>(detail::erase(x), detail::erase(x), results, op, from);
}

/// results[i] = op(x[i], y[i])
template <class T, int Rank, class U, int OtherRank, detail::operand_value Op,
          detail::kernel_source From = detail::ready>
void transform(const buffer<T, Rank>& x, const buffer<U, OtherRank>& y,
               detail::output auto&& results, Op op, const From& from = {}) {
    detail::transform_into<T, U>(detail::erase(x), detail::erase(y), results, op, from);
}

// Reductions and scans. Operators must be associative, and need not be commutative.

/// With the ready kernels, an initial value of a wider type makes the result that wide.
template <class T, int Rank, detail::operand_value Initial = T, class Op = std::plus<>,
          detail::kernel_source From = detail::ready>
auto reduce(const buffer<T, Rank>& x, const Initial& initial = {}, Op op = {},
            const From& from = {}) {
    return detail::reduce_mapped<T, void>("reduce", detail::erase(x), detail::erase(x), initial, op,
                                          std::identity{}, from);
}

template <class T, int Rank, detail::operand_value Initial, class Op, class Map,
          detail::kernel_source From = detail::ready>
auto transform_reduce(const buffer<T, Rank>& x, const Initial& initial, Op op, Map map,
                      const From& from = {}) {
    return detail::reduce_mapped<T, void>("transform_reduce", detail::erase(x), detail::erase(x),
                                          initial, op, map, from);
}

/// By default, the dot product.
template <class T, int Rank, class U, int OtherRank, class Initial = T, class Op = std::plus<>,
          class Map = std::multiplies<>, detail::kernel_source From = detail::ready>
auto transform_reduce(const buffer<T, Rank>& x, const buffer<U, OtherRank>& y,
                      const Initial& initial = {}, Op op = {}, Map map = {},
                      const From& from = {}) {
    return detail::reduce_mapped<T, U>("transform_reduce", detail::erase(x), detail::erase(y),
                                       initial, op, map, from);
}

/// The first smallest element, passing over NaNs. The buffer must not be empty.
template <class T, int Rank, class Less = std::less<>, detail::kernel_source From = detail::ready>
located<T> min_element(const buffer<T, Rank>& x, Less less = {}, const From& from = {}) {
    return detail::find_extreme<T>("min_element", detail::erase(x), less, from, false);
}

/// The first largest element, likewise.
template <class T, int Rank, class Less = std::less<>, detail::kernel_source From = detail::ready>
located<T> max_element(const buffer<T, Rank>& x, Less less = {}, const From& from = {}) {
    return detail::find_extreme<T>("max_element", detail::erase(x), less, from, true);
}

/// y[i] = x[0] op ... op x[i]. A scan is computed in the type of y, which may be a wider number.
template <class T, int Rank, class Op = std::plus<>, detail::kernel_source From = detail::ready>
void inclusive_scan(const buffer<T, Rank>& x, detail::scan_output_of<T> auto&& y, Op op = {},
                    const From& from = {}) {
    detail::scan_into("inclusive_scan", x, y, nullptr, false, op, from);
}

/// y[i] = initial op x[0] op ... op x[i]
template <class T, int Rank, class Op, detail::kernel_source From = detail::ready,
          detail::scan_output_of<T> Y>
void inclusive_scan(const buffer<T, Rank>& x, Y&& y, Op op, const detail::element_in<Y>& initial,
                    const From& from = {}) {
    detail::scan_into("inclusive_scan", x, y, &initial, false, op, from);
}

/// y[i] = initial op x[0] op ... op x[i - 1]
template <class T, int Rank, class Op = std::plus<>, detail::kernel_source From = detail::ready,
          detail::scan_output_of<T> Y>
void exclusive_scan(const buffer<T, Rank>& x, Y&& y, const detail::element_in<Y>& initial = {},
                    Op op = {}, const From& from = {}) {
    detail::scan_into("exclusive_scan", x, y, &initial, true, op, from);
}

// Selecting and counting.

template <class T, int Rank, class Predicate, detail::kernel_source From = detail::ready>
std::int64_t count_if(const buffer<T, Rank>& x, Predicate predicate, const From& from = {}) {
    return detail::with_predicate("count_if", x, predicate, from, detail::run_count_if);
}

/// Copies each x[i] whose stencil[i] passes to the front of y, in order, and returns how many.
template <class T, int Rank, class S, int OtherRank,
          detail::operand_value Predicate = detail::comparison<S>,
          detail::kernel_source From = detail::ready>
std::int64_t copy_if(const buffer<T, Rank>& x, const buffer<S, OtherRank>& stencil,
                     detail::output_of<T> auto&& y, Predicate predicate = not_equal_to(S{}),
                     const From& from = {}) {
    return detail::with_predicate(
        "copy_if", stencil, predicate, from,
        [&](const detail::request& call, const detail::erased_array& tested,
            detail::erased_function test) {
            return detail::run_copy_if(call, detail::erase(x), tested, detail::erase(y), test);
        });
}

/// The same for each x[i] that passes itself.
template <class T, int Rank, detail::operand_value Predicate,
          detail::kernel_source From = detail::ready>
std::int64_t copy_if(const buffer<T, Rank>& x, detail::output_of<T> auto&& y, Predicate predicate,
                     const From& from = {}) {
    return cleat::copy_if(x, x, y, predicate, from);
}

/// Sets `counts` to the numbers of elements in that many equal parts of [low, high).
template <detail::ready_number T, int Rank>
void histogram(const buffer<T, Rank>& x, detail::output auto&& counts,
               detail::ready_number auto low, detail::ready_number auto high) {
    if (counts.size() == 0) return;
    const detail::even_bins<T> bins = detail::bins_over<T>(low, high, counts.size());
    detail::run_histogram({"histogram"}, detail::erase(x), detail::erase_counts(counts), {&bins});
}

/// counts[b] = the number of elements that equal b
template <class T, int Rank>
    requires std::is_integral_v<T>
void histogram(const buffer<T, Rank>& x, detail::output auto&& counts) {
    cleat::histogram(x, counts, 0, counts.size());
}

/// counts[b] = the number of elements with bin_of(x[i]) == b
template <class T, int Rank, class BinOf, detail::kernel_source From>
void histogram(const buffer<T, Rank>& x, detail::output auto&& counts, BinOf bin_of,
               const From& from) {
    detail::run_histogram(detail::request_for<histogram_kernels<T, BinOf>>("histogram", from),
                          detail::erase(x), detail::erase_counts(counts), detail::typed(bin_of));
}

template <class T, int Rank, class BinOf>
    requires detail::is_lambda<BinOf>
void histogram(const buffer<T, Rank>& x, detail::output auto&& counts, const BinOf& bin_of) {
    const detail::function_reference<const BinOf, std::int64_t> binning{bin_of};
    cleat::histogram(x, counts, binning, detail::from_lambdas{{&binning}});
}

// Sorting. It is stable, -0.0 equals 0.0, and NaNs come last. Order is std::less or std::greater.

template <detail::output Keys, class Order = std::less<>>
    requires(!detail::is_lambda<Order>)
void sort(Keys&& keys, Order /*order*/ = {}) {
    using key = detail::element_in<Keys>;
    detail::run_sort({"sort"}, detail::erase_as<detail::bits_of<key>>(keys), nullptr,
                     detail::order_of<key, Order>());
}

/// Moves each value, of any type, with its key.
template <detail::output Keys, class Order = std::less<>>
void sort_by_key(Keys&& keys, detail::output auto&& values, Order /*order*/ = {}) {
    using key = detail::element_in<Keys>;
    const detail::erased_array moved = detail::erase(values);
    detail::run_sort({"sort_by_key"}, detail::erase_as<detail::bits_of<key>>(keys), &moved,
                     detail::order_of<key, Order>());
}

/// In ascending order of the number key_of(x[i]).
template <detail::output X, class KeyOf, detail::kernel_source From>
void sort(X&& x, KeyOf key_of, const From& from) {
    using element = detail::element_in<X>;
    using key = detail::result_of<KeyOf, element, void>;
    detail::run_sort_by(detail::request_for<sort_kernels<element, KeyOf>>("sort", from),
                        detail::erase(x), detail::typed(key_of), detail::type_of<key>,
                        detail::type_of<detail::bits_of<key>>, detail::order_of<key>(false));
}

template <detail::output X, class KeyOf>
    requires detail::is_lambda<KeyOf>
void sort(X&& x, KeyOf key_of) {
    static_assert(std::is_invocable_v<const KeyOf&, const detail::element_in<X>&>,
                  "a radix sort takes a lambda that gives one element's key, not a comparison");
    const detail::function_reference<const KeyOf> keying{key_of};
    cleat::sort(x, keying, detail::from_lambdas{{&keying}});
}

/// c = a b, for the shapes m x k, k x n and m x n.
template <class T, detail::kernel_source From = detail::ready>
void matmul(const buffer<T, 2>& a, const buffer<T, 2>& b, detail::matrix_of<T> auto&& c,
            const From& from = {}) {
    static_assert(detail::ready_number<T> || !detail::is_ready<From>,
                  "instantiate cleat::matmul_kernels for this type, and pass its program last");
    using stored = std::conditional_t<detail::is_ready<From>, detail::modular_type<T>, T>;
    detail::run_matmul(detail::request_for<matmul_kernels<T>>("matmul", from),
                       detail::erase_as<stored>(a), detail::erase_as<stored>(b),
                       detail::erase_as<stored>(c));
    if (a.extent(1) == 0) c.fill(T{});
}

// Each takes a contiguous view that came from buffer::view() in place of any buffer.

#define CLEAT_TAKES_VIEWS(algorithm)                                                               \
    template <class... Arguments>                                                                  \
        requires(detail::is_view<std::remove_cvref_t<Arguments>> || ...)                           \
    auto algorithm(Arguments&&... arguments) {                                                     \
        return cleat::algorithm(detail::buffer_for_view(std::forward<Arguments>(arguments))...);   \
    }
CLEAT_TAKES_VIEWS(fill)
CLEAT_TAKES_VIEWS(iota)
CLEAT_TAKES_VIEWS(copy)
CLEAT_TAKES_VIEWS(fill_uniform)
CLEAT_TAKES_VIEWS(fill_normal)
CLEAT_TAKES_VIEWS(transform)
CLEAT_TAKES_VIEWS(reduce)
CLEAT_TAKES_VIEWS(transform_reduce)
CLEAT_TAKES_VIEWS(min_element)
CLEAT_TAKES_VIEWS(max_element)
CLEAT_TAKES_VIEWS(inclusive_scan)
CLEAT_TAKES_VIEWS(exclusive_scan)
CLEAT_TAKES_VIEWS(count_if)
CLEAT_TAKES_VIEWS(copy_if)
CLEAT_TAKES_VIEWS(histogram)
CLEAT_TAKES_VIEWS(sort)
CLEAT_TAKES_VIEWS(sort_by_key)
CLEAT_TAKES_VIEWS(matmul)
#undef CLEAT_TAKES_VIEWS

} // namespace cleat
