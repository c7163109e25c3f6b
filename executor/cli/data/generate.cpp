#include "cli/data/generate.hpp"

#include <random>

namespace cleat::cli {
namespace {

number random_value(const scalar_type& type, std::uint64_t bits) {
    if (type.is_real()) {
        // Only as many bits as the type keeps, so that none rounds up to 1.
        const int precision = type.size == 8 ? 53 : type.size == 4 ? 24 : 11;
        return number(bits >> (64 - precision)) / (std::uint64_t{1} << precision);
    }
    if (!type.enumerators.empty())
        return std::next(type.enumerators.begin(), std::int64_t(bits % type.enumerators.size()))
            ->second;
    return largest_value(type) <= 255 ? bits & largest_value(type) : bits % 100;
}

number counting_value(const scalar_type& type, std::uint64_t position) {
    if (!type.is_real()) return position & largest_value(type);
    return type.size == 2 ? position % 2048 : position;
}

} // namespace

std::optional<generator> parse_generator(std::string_view text) {
    if (text.empty()) return generator{};
    constexpr std::string_view names[] = {"zeros", "ones", "iota", "random"};
    const auto* name = std::ranges::find(names, text.substr(0, text.find(':')));
    if (name == std::end(names)) return std::nullopt;
    generator result{.fill = static_cast<pattern>(name - names)};
    for (const std::string& part : detail::split(text.substr(name->size()), ":")) {
        std::uint64_t seed = 0;
        if (part.starts_with("seed=") && store_text({.kind = scalar_kind::unsigned_integer},
                                                    part.substr(5), reinterpret_cast<char*>(&seed)))
            result.seed = seed;
        else if (!result.extents)
            result.extents = parse_shape(part);
        else
            throw data_error("unexpected " + quote(part) + "; write random:4x5:seed=7");
    }
    return result;
}

array generate(pattern fill, std::uint64_t seed, const element_type& type, const shape& extents) {
    array result = zeros(type, extents);
    if (fill == pattern::zeros) return result;
    std::vector<leaf> leaves = leaves_of(type);
    if (type.form == type_form::complex && fill != pattern::random) leaves.pop_back();
    std::mt19937_64 engine(seed);
    const std::int64_t count = result.count();
    for (std::int64_t k = 0; k < count; ++k) {
        for (const leaf& field : leaves) {
            const number value = fill == pattern::random
                                     ? random_value(field.type, engine())
                                     : counting_value(field.type, fill == pattern::iota ? k : 1);
            store(field.type, value, result.element(k) + field.offset);
        }
    }
    return result;
}

} // namespace cleat::cli
