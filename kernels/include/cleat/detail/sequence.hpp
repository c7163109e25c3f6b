// std::make_integer_sequence<int, N> without <utility>. Code that expands one, instead of looping
// over axes or lanes, translates to a single expression.
#pragma once

namespace cleat::detail {

template <int... I>
struct sequence {};

template <int Count, int... I>
struct count_down : count_down<Count - 1, Count - 1, I...> {};
template <int... I>
struct count_down<0, I...> {
    using type = sequence<I...>;
};

template <int Count>
using sequence_to = typename count_down<Count>::type;

} // namespace cleat::detail
