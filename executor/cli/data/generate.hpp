// Made-up arrays, for trying a kernel without data.
#pragma once

#include "cli/data/array.hpp"

namespace cleat::cli {

enum class pattern { zeros, ones, iota, random };

struct generator {
    pattern fill = pattern::zeros;
    std::optional<shape> extents;
    std::optional<std::uint64_t> seed;
};

/// Reads PATTERN[:SHAPE][:seed=N]. No text means zeros, and text that does not start with a
/// pattern's name gives nothing.
std::optional<generator> parse_generator(std::string_view text);

/// iota numbers the elements from 0, wrapping in a narrow integer. random gives reals in [0, 1),
/// any enumerator, and integers in [0, 100), or any value of a type of up to 8 bits.
/// A seed gives the same array on every machine.
array generate(pattern fill, std::uint64_t seed, const element_type& type, const shape& extents);

} // namespace cleat::cli
