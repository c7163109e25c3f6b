#include "embed/names.hpp"

#include <cleat/detail/element_type.hpp>

#include <algorithm>
#include <set>

namespace cleat::embed {
namespace {

std::string_view without_arguments(std::string_view name) {
    return name.substr(0, detail::arguments_start(name));
}

std::vector<std::string> template_arguments(std::string_view name) {
    std::vector<std::string> arguments;
    int depth = 0;
    for (const char letter : name.substr(detail::arguments_start(name))) {
        if (letter == '>' || letter == ')') --depth;
        if ((depth == 0 && letter == '<') || (depth == 1 && letter == ','))
            arguments.emplace_back();
        else if (depth > 0 && (letter != ' ' || !arguments.back().empty()))
            arguments.back() += letter;
        if (letter == '<' || letter == '(') ++depth;
    }
    std::erase(arguments, "");
    return arguments;
}

/// The kernel's own name, with its scopes only if another function of the module has that name.
std::string_view base_name(const metadata::module& description, std::string_view name) {
    const bool clashes =
        std::ranges::any_of(description.kernels, [&](const metadata::kernel& other) {
            return detail::unqualified(other.name) == detail::unqualified(name) &&
                   without_arguments(other.name) != without_arguments(name);
        });
    return clashes ? without_arguments(name) : detail::unqualified(name);
}

} // namespace

std::string to_identifier(std::string_view text) {
    std::string result;
    bool in_gap = false;
    for (const char letter : text) {
        const bool kept = detail::is_identifier_letter(letter);
        if (kept && in_gap && !result.empty() && result.back() != '_') result += '_';
        if (kept) result += letter;
        in_gap = !kept;
    }
    return result.empty() || (result[0] >= '0' && result[0] <= '9') ? "_" + result : result;
}

std::vector<launcher_name> name_launchers(const metadata::module& description,
                                          const std::string& class_name) {
    std::vector<launcher_name> names(description.kernels.size());
    std::set<std::string> taken{class_name};
    // Plain functions first, so that each keeps its own name.
    for (const bool templates : {false, true}) {
        for (std::size_t at = 0; at < names.size(); ++at) {
            const std::string& name = description.kernels[at].name;
            if (name.ends_with('>') != templates) continue;
            const std::string base(base_name(description, name));
            std::string spelled = base;
            for (const char letter : name.substr(detail::arguments_start(name)))
                spelled += letter == '-' ? " minus " : std::string(1, letter);
            const std::string wanted = to_identifier(spelled);
            std::string member = wanted;
            for (int serial = 2; !taken.insert(member).second; ++serial)
                member = wanted + "_" + std::to_string(serial);
            names[at] = {member, templates ? to_identifier(base) : "", template_arguments(name)};
        }
    }
    for (launcher_name& name : names)
        if (taken.contains(name.family)) name.family.clear();
    return names;
}

} // namespace cleat::embed
