// The algorithms with their types erased: what the templates of <cleat/algorithms.hpp> call.
#pragma once

#include <cleat/detail/algorithms/layout.hpp>
#include <cleat/detail/algorithms/operation.hpp>
#include <cleat/detail/offloaded.hpp>

namespace cleat::detail {

/// A buffer.
struct erased_array {
    device_memory memory;
    const element_type* type = nullptr;
    shape extents;

    std::int64_t size() const { return static_cast<std::int64_t>(memory.size() / type->size); }
};

/// A trivially copyable object. Without a type, it is taken to have the parameter's.
struct erased_object {
    const void* bytes = nullptr;
    const element_type* type = nullptr;
};

struct erased_function {
    erased_object state;
    operation which = operation::own;
};

/// What messages call the algorithm, and where its kernels are.
struct request {
    const char* name;
    /// Null for the ready kernels, and for those of lambdas.
    const program* own = nullptr;
    /// The template that `own` must have instantiated.
    std::string_view instance = {};
    const offloaded_kernels* offloaded = nullptr;
    function_addresses functions = {};

    bool is_ready() const { return own == nullptr && offloaded == nullptr; }
};

/// One result for each piece of an array, in order. Empty only if the array is.
using partial_results = std::vector<std::byte>;

CLEAT_EXPORT void run_copy(const erased_array& x, const erased_array& y);
CLEAT_EXPORT void run_iota(const erased_array& x, erased_object first, erased_object step);
/// `distribution` is the name of its kernel.
CLEAT_EXPORT void run_random(const request& call, const char* distribution, const erased_array& x,
                             std::uint64_t seed, std::uint64_t first, erased_object a,
                             erased_object b);

// A unary function gets `x` as `y` too.
CLEAT_EXPORT void run_transform(const request& call, const erased_array& x, const erased_array& y,
                                const erased_array& results, erased_function op);
CLEAT_EXPORT partial_results run_reduce(const request& call, const erased_array& x,
                                        const erased_array& y, const element_type& total,
                                        erased_function op, erased_function map);
CLEAT_EXPORT partial_results run_extremes(const request& call, const erased_array& x,
                                          const element_type& found, erased_function less,
                                          bool seeks_maximum);

/// Converts numbers of that kind to the wider ones of `y`.
CLEAT_EXPORT void run_widen(const request& call, const erased_array& x, key_kind kind,
                            const erased_array& y);
/// `initial` has no bytes where an inclusive scan has none.
CLEAT_EXPORT void run_scan(const request& call, const erased_array& x, const erased_array& y,
                           erased_object initial, bool is_exclusive, erased_function op);

CLEAT_EXPORT std::int64_t run_count_if(const request& call, const erased_array& tested,
                                       erased_function predicate);
CLEAT_EXPORT std::int64_t run_copy_if(const request& call, const erased_array& x,
                                      const erased_array& tested, const erased_array& y,
                                      erased_function predicate);
CLEAT_EXPORT void run_histogram(const request& call, const erased_array& x,
                                const erased_array& counts, erased_object bin_of);

/// Keys are of an unsigned type, whatever their bits stand for.
struct key_order {
    key_kind kind;
    bool is_descending;
};

/// `values` may be null.
CLEAT_EXPORT void run_sort(const request& call, const erased_array& keys,
                           const erased_array* values, key_order order);
CLEAT_EXPORT void run_sort_by(const request& call, const erased_array& x, erased_object key,
                              const element_type& key_type, const element_type& key_bits,
                              key_order order);

/// Leaves c as it is if the inner axis is empty.
CLEAT_EXPORT void run_matmul(const request& call, const erased_array& a, const erased_array& b,
                             const erased_array& c);

} // namespace cleat::detail
