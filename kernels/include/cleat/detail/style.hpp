// What a kernel's first parameter says about it, for running it on the host.
#pragma once

#include <cleat/grouped.hpp>

namespace cleat::detail {

/// The plain style, whose first parameter is an argument like the others.
template <class First>
struct style_of {
    static constexpr int rank = 0;
    static constexpr int group[3] = {dynamic, dynamic, dynamic};
};

template <int Rank>
struct style_of<index<Rank>> {
    static constexpr int rank = Rank;
    static constexpr int group[3] = {1, 1, 1};

    static index<Rank> current() {
        index<Rank> at{};
        for (int axis = 0; axis < Rank; ++axis) at[axis] = running.item.global[axis];
        return at;
    }
};

template <int... Sizes>
struct style_of<grouped<Sizes...>> {
    static constexpr int rank = sizeof...(Sizes);
    static constexpr int group[3] = {Sizes...};

    static grouped<Sizes...> current() { return grouped<Sizes...>(running.item); }
};

} // namespace cleat::detail
