// The launchers in the headers that cleat_add_kernels writes. They check at compile time what the
// types of the arguments can tell, by the rules that every call meets at run time.
#pragma once

#include <cleat/executor.hpp>

namespace cleat::detail {

/// `object` stands for all the fields of a class kernel.
enum class passing { value, in, written, local, object };

struct typed_parameter {
    const element_type* type;
    passing how;
    int rank;
};

template <class Given>
constexpr bool array_fits(const typed_parameter& wanted) {
    const auto fits = [&]<class Element>(Element*, int rank, bool writable = true) {
        return same_type(*wanted.type, type_of<std::remove_cv_t<Element>>) &&
               (wanted.how == passing::in || (writable && !std::is_const_v<Element>)) &&
               (wanted.rank <= 1 || rank == wanted.rank);
    };
    if constexpr (std::is_array_v<Given>)
        return fits(static_cast<std::remove_all_extents_t<Given>*>(nullptr), std::rank_v<Given>);
    else if constexpr (view_like<Given>)
        return fits(decltype(std::declval<Given&>().data())(), Given::rank);
    else if constexpr (self_describing<Given>)
        return fits(static_cast<typename Given::element_type*>(nullptr), Given::rank,
                    !std::is_const_v<Given>);
    else if constexpr (contiguous_range<Given>)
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
        case passing::value: return is_same || (is_number(*wanted.type) && is_number(whole));
        case passing::object:
            return whole.size == wanted.type->size && same_name(wanted.type->name, whole.name);
        case passing::local: return false;
        default:
            return (wanted.rank == 0 && is_same && (wanted.how == passing::in || is_variable)) ||
                   array_fits<given>(wanted);
        }
    }
}

/// Its name and operands are what a compiler shows for a wrong argument.
template <class Argument, class Parameter>
concept argument_for = argument_fits<Argument>(Parameter::value);

/// Stands in for the object of a kernel that is not a class.
struct no_object {
    static constexpr element_type nothing{"", 0, 0, false};
    static constexpr typed_parameter value{&nothing, passing::object, 0};
};

/// A kernel that takes only arguments that fit. Object and each of Parameters is a type with a
/// typed_parameter named `value`.
template <class Object, class... Parameters>
class typed_kernel {
public:
    explicit typed_kernel(kernel target) : target_(std::move(target)) {}

    template <class... Arguments>
    static constexpr bool takes_object =
        sizeof...(Arguments) == 1 && (argument_for<Arguments, Object> && ...);

    template <class... Arguments>
        requires takes_object<Arguments...> || (sizeof...(Arguments) == sizeof...(Parameters) &&
                                                (argument_for<Arguments, Parameters> && ...))
    void operator()(const launch& overrides, Arguments&&... arguments) const {
        target_(overrides, std::forward<Arguments>(arguments)...);
    }

    template <class... Arguments>
        requires takes_object<Arguments...> || (sizeof...(Arguments) == sizeof...(Parameters) &&
                                                (argument_for<Arguments, Parameters> && ...))
    void operator()(Arguments&&... arguments) const {
        target_(std::forward<Arguments>(arguments)...);
    }

    template <class... Arguments>
        requires std::is_invocable_v<const typed_kernel&, Arguments...>
    event run_async(Arguments&&... arguments) const {
        return target_.run_async(std::forward<Arguments>(arguments)...);
    }

    operator const kernel&() const { return target_; }

private:
    kernel target_;
};

} // namespace cleat::detail
