// The ready algorithms, on contiguous arrays whose types cleat/_algorithms.py has checked. A number
// comes and goes as its bits, and a type as its name in the metadata.
#include "python/bindings.hpp"

#include <cleat/algorithms.hpp>

#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>

#include <map>

namespace cleat::python {
namespace {

using detail::erased_array;
using detail::operation;
using bits = std::uint64_t;
using array = const device_array&;
using name = const std::string&;

template <class T>
T from_bits(bits number) {
    T value;
    std::memcpy(&value, &number, sizeof value);
    return value;
}

bits to_bits(auto value) {
    bits number = 0;
    std::memcpy(&number, &value, sizeof value);
    return number;
}

/// Calls action(T()) for the number type of that name.
void with_type(name type, const auto& action) {
    const bool is_known = std::apply(
        [&](auto... zero) {
            return ((type == detail::name_of<decltype(zero)>() && (action(zero), true)) || ...);
        },
        std::tuple<std::int8_t, std::uint8_t, std::int16_t, std::uint16_t, std::int32_t,
                   std::uint32_t, std::int64_t, std::uint64_t, float, double>());
    if (!is_known) throw argument_error("the algorithms have no kernels for " + type);
}

const detail::element_type& type_named(name type) {
    const detail::element_type* found = nullptr;
    with_type(type, [&]<class T>(T) { found = &detail::type_of<T>; });
    return *found;
}

erased_array erase(array x, name type) { return {x.elements(), &type_named(type), x.extents}; }

/// For elements that are only moved. The GIL guards the map, whose types launches remember.
erased_array erase_any(array x) {
    static std::map<std::size_t, detail::element_type> types;
    const auto size = static_cast<std::size_t>(x.item_size);
    const auto type = types.try_emplace(size, detail::element_type{"bytes", size, 1, false}).first;
    return {x.elements(), &type->second, x.extents};
}

template <class T>
buffer<T> flat(array x) {
    const detail::device_memory elements = x.elements();
    return {elements, elements.size() / sizeof(T)};
}

template <class T>
buffer<T, 2> matrix(array x) {
    return {x.elements(), x.extents};
}

void queue(array subject, const std::function<void()>& work) {
    run_unlocked(work);
    subject.whole.owner->is_busy = true;
}

void queue_typed(array subject, name type, const auto& work) {
    queue(subject, [&] { with_type(type, work); });
}

void wait_typed(array subject, name type, const auto& work) {
    subject.whole.owner->settle();
    queue_typed(subject, type, work);
}

detail::erased_function function(const operation& which) { return {{&which}, which}; }

bits reduce_arrays(array x, array y, name type, name total, std::optional<bits> initial,
                   operation combine, operation map) {
    bits result = 0;
    wait_typed(x, total, [&]<class T>(T) {
        const detail::partial_results parts =
            run_reduce({"reduce"}, erase(x, type), erase(y, type), detail::type_of<T>,
                       function(combine), function(map));
        if (parts.empty()) throw argument_error("reduce: the array is empty");
        const detail::ready_combine<T> join{combine};
        const T all = detail::fold_pairwise<T>(parts, join);
        result = to_bits(initial ? join(from_bits<T>(*initial), all) : all);
    });
    return result;
}

void scan(array x, name type, array y, name total, std::optional<bits> initial, bool is_exclusive,
          operation combine) {
    const detail::request call{is_exclusive ? "exclusive_scan" : "inclusive_scan"};
    detail::key_kind kind{};
    with_type(type, [&]<class T>(T) { kind = detail::kind_of<T>; });
    queue_typed(x, total, [&]<class T>(T) {
        const erased_array results = erase(y, total);
        if (type != total)
            run_widen(call, erase(x, type), kind,
                      {results.memory, &detail::type_of<detail::modular_type<T>>, y.extents});
        run_scan(call, type != total ? results : erase(x, type), results,
                 {initial ? &*initial : nullptr}, is_exclusive, function(combine));
    });
}

/// Without `x` and `y`, it only counts.
std::int64_t select(array tested, name type, operation which, bits bound, const device_array* x,
                    const device_array* y) {
    const erased_array from = x ? erase_any(*x) : erased_array();
    const erased_array to = y ? erase_any(*y) : erased_array();
    std::int64_t count = 0;
    wait_typed(tested, type, [&]<class T>(T) {
        const detail::comparison<T> test{from_bits<T>(bound), which};
        count = x && y ? run_copy_if({"copy_if"}, from, erase(tested, type), to, {{&test}, which})
                       : count_if(flat<T>(tested), test);
    });
    return count;
}

void count_bins(array x, name type, array counts, bits low, bits high) {
    const erased_array bins = erase(counts, counts.item_size == 4 ? "uint" : "ulong");
    queue_typed(x, type, [&]<class T>(T) {
        using bound =
            std::conditional_t<std::is_floating_point_v<T> || sizeof(T) == 8, T, std::int64_t>;
        const auto bin_of =
            detail::bins_over<T>(from_bits<bound>(low), from_bits<bound>(high), bins.size());
        detail::run_histogram({"histogram"}, erase(x, type), bins, {&bin_of});
    });
}

void sort_keys(array keys, name type, const device_array* values, bool is_descending) {
    const erased_array moved = values ? erase_any(*values) : erased_array();
    queue_typed(keys, type, [&]<class T>(T) {
        run_sort({values ? "sort_by_key" : "sort"},
                 {keys.elements(), &detail::type_of<detail::bits_of<T>>, keys.extents},
                 values ? &moved : nullptr, detail::order_of<T>(is_descending));
    });
}

void bind_operations(nb::module_& core) {
    using enum operation;
    nb::enum_<operation> all(core, "Operation");
    for (const auto& [text, which] : std::initializer_list<std::pair<const char*, operation>>{
             {"plus", plus},       {"multiplies", multiplies},
             {"minimum", minimum}, {"maximum", maximum},
             {"bit_and", bit_and}, {"bit_or", bit_or},
             {"bit_xor", bit_xor}, {"minus", minus},
             {"divides", divides}, {"identity", identity},
             {"negate", negate},   {"bit_not", bit_not},
             {"square", square},   {"absolute", absolute},
             {"less", less},       {"less_equal", less_equal},
             {"greater", greater}, {"greater_equal", greater_equal},
             {"equal", equal},     {"not_equal", not_equal}})
        all.value(text, which);
}

} // namespace

void bind_algorithms(nb::module_& core) {
    bind_operations(core);
    const auto plain = nb::arg();
    const auto optional = nb::arg().none();
    core.def("reduce", reduce_arrays, plain, plain, plain, plain, optional, plain, plain);
    core.def("scan", scan, plain, plain, plain, plain, optional, plain, plain);
    core.def("select", select, plain, plain, plain, plain, optional, optional);
    core.def("sort", sort_keys, plain, plain, optional, plain);
    core.def("histogram", count_bins);
    core.def("transform", [](array x, array y, array results, name type, operation which) {
        queue(x, [&] {
            run_transform({"transform"}, erase(x, type), erase(y, type), erase(results, type),
                          function(which));
        });
    });
    core.def("extreme", [](array x, name type, bool seeks_maximum) {
        std::pair<bits, std::int64_t> result;
        wait_typed(x, type, [&]<class T>(T) {
            const located<T> found =
                seeks_maximum ? max_element(flat<T>(x)) : min_element(flat<T>(x));
            result = {to_bits(found.value), found.index};
        });
        return result;
    });
    core.def("matmul", [](array a, array b, array c, name type) {
        queue_typed(a, type, [&]<class T>(T) { matmul(matrix<T>(a), matrix<T>(b), matrix<T>(c)); });
    });
    core.def("iota", [](array x, name type, bits first, bits step) {
        queue_typed(x, type,
                    [&]<class T>(T) { iota(flat<T>(x), from_bits<T>(first), from_bits<T>(step)); });
    });
    core.def("random",
             [](array x, name type, bool is_normal, bits seed, bits a, bits b, bits first) {
                 queue_typed(x, type, [&]<class T>(T) {
                     if (!is_normal)
                         fill_uniform(flat<T>(x), seed, from_bits<T>(a), from_bits<T>(b), first);
                     else if constexpr (std::is_floating_point_v<T>)
                         fill_normal(flat<T>(x), seed, from_bits<T>(a), from_bits<T>(b), first);
                 });
             });
}

} // namespace cleat::python
