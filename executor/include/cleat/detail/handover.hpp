// What the code that the translator adds to the end of a file is written in. That code defines
// CLEAT_OFFLOADED_FILE first.
#pragma once

#include <cleat/detail/closure.hpp>
#include <cleat/detail/offloaded.hpp>
#include <cleat/grouped.hpp>

#include <cstring>

namespace cleat::detail::sites {

// These spell types from left to right.
template <class T, std::size_t Count>
using array_type = T[Count];
template <class Result, class... Parameters>
using function_type = Result(Parameters...);

/// Whether `Site` is that of the local class which the translator gave this number.
template <unsigned long long File, int Number, class Site>
inline constexpr bool is_site = false;

struct access {
    /// Specialised for each instance of offloaded(). It has the `number`, `name` and `captures` of
    /// offloaded_kernels, and its two functions as templates.
    template <unsigned long long File, class Kernels>
    struct handover {
        static_assert(sizeof(Kernels*) == 0,
                      "cleat_offload found no such lambda in this file, which it reads as Clang "
                      "does. Is the call in code that is only for another compiler?");
    };
};

template <class Site, class Outer>
auto captures_of(const closure<Site, Outer>& lambda) {
    return sites::open(lambda.outer).captures;
}

template <std::size_t Size, std::size_t ElementSize = 0, class T>
const char* bytes_of(const T& object) {
    constexpr bool has_elements_as_seen = [] {
        if constexpr (ElementSize != 0) return sizeof(*std::declval<T&>().data()) == ElementSize;
        return true;
    }();
    static_assert(sizeof(T) == Size && has_elements_as_seen,
                  "cleat_offload, which reads this file as Clang does, saw another size for the "
                  "type of a capture");
    return const_cast<const char*>(
        reinterpret_cast<const volatile char*>(__builtin_addressof(object)));
}

/// What a field that is a reference refers to.
inline const char* follow(const char* field) {
    const char* target = nullptr;
    std::memcpy(static_cast<void*>(&target), field, sizeof target);
    return target;
}

template <class Parameter>
Parameter host_argument(const argument& given) {
    if constexpr (is_view<Parameter>) {
        using element = typename Parameter::element_type;
        const shape flat = byte_size(given.extents, 1);
        return make_view<element, Parameter::rank>(
            static_cast<element*>(const_cast<void*>(given.data)),
            Parameter::rank == 1 ? flat : given.extents);
    } else {
        return *static_cast<const Parameter*>(given.object);
    }
}

/// For the algorithms' CPU forms, whose groups are of one item.
template <class First, class... Parameters>
void run_items(void (*kernel)(First, Parameters...), std::int64_t items, const argument* given) {
    [&]<std::size_t... Position>(std::index_sequence<Position...>) {
        for (std::int64_t item = 0; item < items; ++item) {
            const First at = [&] {
                if constexpr (std::is_same_v<First, index<1>>)
                    return First{item};
                else
                    return First(work_item{.global = {item}, .group = {item}});
            }();
            kernel(at, sites::host_argument<Parameters>(given[Position])...);
        }
    }(std::index_sequence_for<Parameters...>());
}

} // namespace cleat::detail::sites

namespace cleat::detail {

template <template <class...> class Family, class... Arguments,
          unsigned long long File = CLEAT_OFFLOADED_FILE>
const offloaded_kernels& answer_query(offloaded_query<Family<Arguments...>> /*query*/) {
    using made = sites::access::handover<File, Family<Arguments...>>;
    static constexpr offloaded_kernels kernels{made::file,
                                               made::number,
                                               made::name,
                                               made::captures,
                                               made::template find_captures<Arguments...>,
                                               made::template run_on_host<Family<Arguments...>>};
    return kernels;
}

} // namespace cleat::detail
