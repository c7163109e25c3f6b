// The launchers in the headers that cleat_add_kernels writes. They check at compile time what the
// types of the arguments can tell, by the rules that every call meets at run time.
#pragma once

#include <cleat/executor.hpp>

#include <tuple>

namespace cleat::detail {

/// A `reference` is a const T&. An object is a struct of arrays or that of a class kernel, and is
/// `written` if one of its own vectors is.
enum class passing { value, reference, in, written, local, object, written_object };

struct typed_parameter {
    const element_type* type;
    passing how;
    int rank;
    /// For an object, how many of those that follow lie in it. They may be given in its place.
    std::size_t fields;
};

template <class Given>
constexpr bool array_fits(const typed_parameter& wanted) {
    const auto fits = [&]<class Element>(Element*, int rank, bool writable = true) {
        return same_type(*wanted.type, type_of<std::remove_cv_t<Element>>) &&
               (wanted.how != passing::written || (writable && !std::is_const_v<Element>)) &&
               (wanted.rank <= 1 || rank == wanted.rank);
    };
    if constexpr (std::is_array_v<Given>)
        return fits(static_cast<std::remove_all_extents_t<Given>*>(nullptr), std::rank_v<Given>);
    else if constexpr (view_like<Given>)
        return fits(decltype(std::declval<Given&>().data())(), Given::rank);
    else if constexpr (self_describing<Given>)
        return fits(static_cast<typename Given::element_type*>(nullptr), Given::rank,
                    !std::is_const_v<Given>);
    else if constexpr (plain_range<Given>)
        return fits(decltype(std::data(std::declval<Given&>()))(), 1);
    else
        return false;
}

template <class T, int Rank>
constexpr bool local_fits(const typed_parameter& wanted, const local<T, Rank>*) {
    const bool is_flat = wanted.rank == 1;
    return wanted.how == passing::local && same_type(*wanted.type, type_of<std::remove_cv_t<T>>) &&
           (is_flat || wanted.rank == Rank);
}

template <class Argument>
constexpr bool argument_fits(const typed_parameter& wanted) {
    using given = std::remove_reference_t<Argument>;
    using bare = std::remove_cv_t<given>;
    if constexpr (is_local<bare>) {
        return local_fits(wanted, static_cast<bare*>(nullptr));
    } else {
        const element_type& whole = type_of<bare>;
        const bool is_same = std::is_trivially_copyable_v<bare> && same_type(*wanted.type, whole);
        const bool is_variable = std::is_lvalue_reference_v<Argument> && !std::is_const_v<given>;
        switch (wanted.how) {
        case passing::value:
        case passing::reference:
            return is_same || (is_number(*wanted.type) && is_number(whole)) ||
                   (wanted.how == passing::reference && array_fits<given>(wanted));
        case passing::object:
        case passing::written_object:
            return whole.size == wanted.type->size && same_name(wanted.type->name, whole.name) &&
                   (wanted.how == passing::object || is_variable);
        case passing::local: return false;
        default:
            return (wanted.rank == 0 && is_same && (wanted.how == passing::in || is_variable)) ||
                   array_fits<given>(wanted);
        }
    }
}

/// The position of the first parameter that is given a wrong argument; their number if the number
/// of arguments is wrong; and -1 if all is well.
template <class... Arguments>
constexpr int first_misfit(std::span<const typed_parameter> parameters) {
    constexpr std::array<bool (*)(const typed_parameter&), sizeof...(Arguments)> tests{
        argument_fits<Arguments>...};
    std::size_t declared = 0;
    for (std::size_t at = 0; at < parameters.size(); at += 1 + parameters[at].fields) ++declared;
    std::size_t given = 0;
    for (std::size_t at = 0; at < parameters.size();) {
        const typed_parameter& wanted = parameters[at];
        const bool is_object = wanted.how >= passing::object;
        if (given < tests.size() && tests[given](wanted)) {
            ++given;
            at += 1 + wanted.fields;
        } else if (is_object && (wanted.fields <= 1 || tests.size() != declared)) {
            ++at;
        } else {
            const bool has_whole_count =
                tests.size() >= declared && tests.size() <= parameters.size();
            return static_cast<int>(given < tests.size() && has_whole_count ? at
                                                                            : parameters.size());
        }
    }
    return given == tests.size() ? -1 : static_cast<int>(parameters.size());
}

template <class Signature, class... Arguments>
inline constexpr int misfit = first_misfit<Arguments...>(Signature::parameters);
template <class Signature, class First, class... Arguments>
    requires(!without_launch<First>)
inline constexpr int misfit<Signature, First, Arguments...> = misfit<Signature, Arguments...>;

/// A type whose name says what is wrong with a call, and none for a call that is right. It is what
/// a compiler shows of the deleted function that such a call finds.
template <class Signature, class... Arguments>
    requires(misfit<Signature, Arguments...> >= 0)
using mistake_in = std::tuple_element_t<static_cast<std::size_t>(misfit<Signature, Arguments...>),
                                        typename Signature::mistakes>;

template <class Signature, class... Arguments>
auto verdict_on() {
    if constexpr (misfit<Signature, Arguments...> >= 0)
        return static_cast<mistake_in<Signature, Arguments...>*>(nullptr);
}

/// Clang shows the mistake here.
template <class Verdict>
concept no_mistake = std::is_void_v<Verdict>;

/// A kernel that takes only arguments that fit. A Signature lists its `parameters`, and has a tuple
/// of `mistakes` with one for each of those and one for their number.
template <class Signature>
class typed_kernel {
public:
    explicit typed_kernel(kernel target) : target_(std::move(target)) {}

    template <class... Arguments>
        requires no_mistake<decltype(verdict_on<Signature, Arguments...>())>
    void operator()(const launch& overrides, Arguments&&... arguments) const {
        target_(overrides, std::forward<Arguments>(arguments)...);
    }

    template <class... Arguments>
        requires without_launch<Arguments...> &&
                 no_mistake<decltype(verdict_on<Signature, Arguments...>())>
    void operator()(Arguments&&... arguments) const {
        target_(std::forward<Arguments>(arguments)...);
    }

    template <class... Arguments>
        requires(misfit<Signature, Arguments...> < 0)
    event run_async(Arguments&&... arguments) const {
        return target_.run_async(std::forward<Arguments>(arguments)...);
    }

// Clang reports each call of a deleted operator() twice.
#ifndef __clang__
    template <class... Arguments, class Mistake = mistake_in<Signature, Arguments...>>
    void operator()(const launch&, Arguments&&...) const = delete;
    template <class... Arguments, class Mistake = mistake_in<Signature, Arguments...>>
        requires without_launch<Arguments...>
    void operator()(Arguments&&...) const = delete;
#endif
    template <class... Arguments, class Mistake = mistake_in<Signature, Arguments...>>
    event run_async(Arguments&&...) const = delete;

    operator const kernel&() const { return target_; }

private:
    kernel target_;
};

} // namespace cleat::detail
