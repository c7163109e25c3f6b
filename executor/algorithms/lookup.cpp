// Finds the instance of a kernel template that is made for a call's types.
#include "algorithms/library.hpp"

#include <algorithm>
#include <charconv>

namespace cleat::detail {
namespace {

/// What only some compilers spell out: inline and anonymous namespaces, the namespace of
/// spelling_of() itself, and the argument of `std::plus<>`.
bool is_noise(std::string_view word) {
    constexpr std::array<std::string_view, 4> noise{"anonymous", "namespace", "cleat", "void"};
    return word.starts_with("__") || std::ranges::count(noise, word) != 0;
}

/// Consumes a character literal and gives its code, which is how GCC spells an unsigned char.
unsigned take_character(std::string_view& text) {
    const bool is_escaped = text.substr(1).starts_with('\\');
    const std::size_t end = std::min(text.find('\'', is_escaped ? 3 : 2), text.size() - 1);
    std::string_view inside =
        text.substr(0, end).substr(std::min<std::size_t>(is_escaped ? 2 : 1, end));
    text.remove_prefix(end + 1);
    if (inside.empty()) return 0;
    unsigned code = static_cast<unsigned char>(inside[0]);
    if (!is_escaped) return code;
    if (const std::size_t at = std::string_view("abtnvfr").find(inside[0]); at != inside.npos)
        return '\a' + static_cast<unsigned>(at);
    const bool is_hexadecimal = inside[0] == 'x';
    inside.remove_prefix(is_hexadecimal ? 1 : 0);
    std::from_chars(inside.data(), inside.data() + inside.size(), code, is_hexadecimal ? 16 : 8);
    return code & 0xFF;
}

/// How many arguments a template's name has, but for a last `void`.
int arguments_in(std::string_view name) {
    int count = name.ends_with(" void>") ? 0 : 1;
    for (int depth = 0; !name.empty();) {
        if (name[0] == '\'') {
            take_character(name);
            continue;
        }
        depth += int(name[0] == '<' || name[0] == '{') - int(name[0] == '>' || name[0] == '}');
        count += int(depth == 1 && name[0] == ',');
        name.remove_prefix(1);
    }
    return count;
}

/// An instance for one array takes a second too, and ignores it. Only its name tells.
bool maps_pairs(std::string_view family, std::string_view instance) {
    return (family == "transform" && arguments_in(instance) == 3) ||
           (family == "reduce" && arguments_in(instance) == 4);
}

/// The words of a type's name, in a form that does not depend on the compiler that spelled it.
std::vector<std::string> words_of(std::string_view name) {
    std::vector<std::string> words;
    while (!name.empty() && name[0] != '#') {
        if (name[0] == '\'') {
            words.push_back(std::to_string(take_character(name)));
            continue;
        }
        if (constexpr std::string_view ours = "cleat::detail::"; name.starts_with(ours)) {
            name.remove_prefix(ours.size());
            continue;
        }
        const auto length = static_cast<std::size_t>(
            std::ranges::find_if_not(name, is_identifier_letter) - name.begin());
        std::string_view word = name.substr(0, length);
        if (std::string_view alone = word; next_arithmetic_type(alone) != 0) {
            words.push_back("#" + std::to_string(next_arithmetic_type(name)));
            continue;
        }
        if (name[0] == '-') words.emplace_back("-");
        name.remove_prefix(std::max<std::size_t>(length, 1));
        if (word.find_first_of("0123456789") == 0) word = word.substr(0, word.find_first_of("UL"));
        if (!word.empty() && !is_noise(word)) words.emplace_back(word);
    }
    return words;
}

bool is_named(const element_type* given, std::string_view wanted) {
    if (!given || given->name == wanted) return true;
    return !given->is_scalar && words_of(given->name) == words_of(wanted);
}

bool fits(const metadata::kernel& kernel, std::span<const argument> arguments) {
    return std::ranges::equal(
        kernel.parameters, arguments, [](const metadata::parameter& wanted, const argument& given) {
            return is_named(given.kind == argument_kind::object ? given.object_type : given.element,
                            wanted.type);
        });
}

} // namespace

std::vector<const metadata::kernel*> find_instances(const metadata::module& description,
                                                    std::string_view family,
                                                    std::string_view member,
                                                    std::string_view instance,
                                                    std::span<const argument> arguments) {
    const std::string prefix = "cleat::" + std::string(family) + "_kernels<";
    const std::string suffix = ">::" + std::string(member);
    std::vector<const metadata::kernel*> found;
    for (const metadata::kernel& kernel : description.kernels)
        if (kernel.name.ends_with(suffix) && kernel.name.starts_with(prefix) &&
            fits(kernel, arguments) &&
            (instance.empty() ||
             maps_pairs(family, instance) ==
                 maps_pairs(family, std::string_view(kernel.name)
                                        .substr(0, kernel.name.size() - suffix.size() + 1))))
            found.push_back(&kernel);
    return found;
}

} // namespace cleat::detail
