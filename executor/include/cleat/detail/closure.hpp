// What the translator wraps round the lambdas of a file that it offloads. This comes before the
// file's own first line, so it includes nothing.
//
// A lambda whose captures a kernel needs becomes two, of which the outer has the user's capture
// list and the inner has the rest. Calling the outer gives the inner, and the captures by name:
//
//     (wrapping<site<...>>{}) ->* [=](opening<true>) {
//         return [&](float v) { return v * a + b; } ->* group(refer(a), refer(b));
//     }
//
// The added text has no comma outside parentheses, since it may stand in a macro's argument.
#pragma once

namespace cleat::detail::sites {

/// A lambda or a local class, which have no names. `Context` tells instantiations apart.
template <unsigned long long File, int Number, class... Context>
struct site {};

template <class... Types>
struct pack {};
template <auto Value>
struct constant {};
template <template <class...> class Template>
struct template_name {};

/// A friend of the classes that hold lambdas in their fields.
struct access;

/// A lambda as it was written, where only its identity matters.
template <class Site, class Lambda>
struct tagged : Lambda {};

template <class Site>
struct tagging {
    template <class Lambda>
    constexpr tagged<Site, Lambda> operator->*(Lambda lambda) const {
        return {static_cast<Lambda&&>(lambda)};
    }
};

template <class... Items>
struct list {};
template <class First, class... Rest>
struct list<First, Rest...> {
    First first;
    list<Rest...> rest;
};

/// One capture, or those of a pack.
constexpr list<> refer() { return {}; }
template <class First, class... Rest>
constexpr list<First&, Rest&...> refer(First& first, Rest&... rest) {
    return {first, sites::refer(rest...)};
}

constexpr list<> group() { return {}; }
template <class First, class... Rest>
constexpr list<First, Rest...> group(First first, Rest... rest) {
    return {first, sites::group(rest...)};
}

template <class Body, class Captures>
struct opened {
    Body body;
    Captures captures;
};

template <class Body, class... Groups>
constexpr opened<Body, list<Groups...>> operator->*(Body body, list<Groups...> captures) {
    return {body, captures};
}

/// Says whether the lambda has exactly one signature: it is not generic and has no defaults.
template <bool HasOneSignature>
struct opening {};

/// A mutable lambda is opened like any other. The file as written has been checked for constness.
template <class Outer>
[[gnu::always_inline]] constexpr auto open(const Outer& outer) {
    return const_cast<Outer&>(outer)({});
}

template <class T>
T&& value_of() noexcept;

template <class Outer>
using body_of = decltype(sites::open(value_of<Outer>()).body);

template <class Body, class Result, class... Parameters, bool IsNoexcept>
auto signature_of(Result (Body::*)(Parameters...) const noexcept(IsNoexcept))
    -> Result (*)(Parameters...) noexcept(IsNoexcept);
template <class Body, class Result, class... Parameters, bool IsNoexcept>
auto signature_of(Result (Body::*)(Parameters...) noexcept(IsNoexcept))
    -> Result (*)(Parameters...) noexcept(IsNoexcept);

template <class Outer>
auto signature_for() {
    if constexpr (requires(Outer outer) { outer(opening<true>{}); })
        return decltype(sites::signature_of(&body_of<Outer>::operator()))();
}

template <class Outer, class Signature = decltype(signature_for<Outer>())>
struct caller {
    Outer outer;

    template <class... Arguments>
    [[gnu::always_inline]] constexpr auto operator()(Arguments&&... arguments) const
        -> decltype(value_of<body_of<Outer>>()(static_cast<Arguments&&>(arguments)...)) {
        return sites::open(outer).body(static_cast<Arguments&&>(arguments)...);
    }

    template <class First, class... Rest, class... Arguments>
    constexpr decltype(auto) operator()(Arguments&&... arguments) const {
        return sites::open(outer).body.template operator()<First, Rest...>(
            static_cast<Arguments&&>(arguments)...);
    }

    template <auto First, auto... Rest, class... Arguments>
    constexpr decltype(auto) operator()(Arguments&&... arguments) const {
        return sites::open(outer).body.template operator()<First, Rest...>(
            static_cast<Arguments&&>(arguments)...);
    }
};

template <class Outer, class Result, class... Parameters, bool IsNoexcept>
struct caller<Outer, Result (*)(Parameters...) noexcept(IsNoexcept)> {
    Outer outer;

    [[gnu::always_inline]] constexpr Result operator()(Parameters... arguments) const
        noexcept(IsNoexcept) {
        return sites::open(outer).body(static_cast<Parameters&&>(arguments)...);
    }
};

template <class Site, class Outer>
struct closure : caller<Outer> {};

template <class Site>
struct wrapping {
    template <class Outer>
    constexpr closure<Site, Outer> operator->*(Outer outer) const {
        return {{static_cast<Outer&&>(outer)}};
    }
};

} // namespace cleat::detail::sites
