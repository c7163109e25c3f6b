// The fuzzers' properties on a fixed series of damaged inputs, quick enough for every test run.
#include "properties.hpp"

#include <doctest/doctest.h>

#include <random>

namespace {

std::string mutated(const std::vector<std::string>& seeds, std::mt19937& random) {
    constexpr std::string_view marks = "0159.,;-e \t\n\r\"'#[](){}:x";
    std::string input = seeds[random() % seeds.size()];
    for (auto edits = random() % 4; edits > 0 && !input.empty(); --edits) {
        const std::size_t at = random() % input.size();
        const std::string& other = seeds[random() % seeds.size()];
        switch (random() % 5) {
        case 0: input[at] = static_cast<char>(random()); break;
        case 1: input[at] = marks[random() % marks.size()]; break;
        case 2: input.insert(at, 1, marks[random() % marks.size()]); break;
        case 3: input.erase(at, random() % 8); break;
        default: input.insert(at, other, random() % other.size(), 12);
        }
    }
    return input;
}

} // namespace

TEST_CASE("a damaged input is refused cleanly, or else survives writing and reading") {
    constexpr int tries = 4000;
    for (const cleat::fuzz::parser& parser : cleat::fuzz::parsers()) {
        CAPTURE(parser.name);
        std::mt19937 random(1);
        int accepted = 0;
        for (int k = 0; k < tries; ++k) {
            const std::string input = mutated(parser.seeds, random);
            CAPTURE(input);
            REQUIRE_NOTHROW(accepted += parser.check(input));
        }
        CHECK(accepted > tries / 20);
        CHECK(accepted < tries - tries / 20);
    }
}
