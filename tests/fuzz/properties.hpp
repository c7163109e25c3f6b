// What must hold for any input to the parsers that cleat has of its own. libFuzzer and the seeded
// test both feed these.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cleat::fuzz {

struct parser {
    std::string name;
    /// Returns whether the input was accepted. Throws if a property does not hold.
    bool (*check)(std::string_view input);
    /// Sound inputs to start from.
    std::vector<std::string> seeds;
};

/// npy, table, json and argument.
const std::vector<parser>& parsers();

} // namespace cleat::fuzz
