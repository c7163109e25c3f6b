// libFuzzer's entry points for the parser that CLEAT_FUZZ_PARSER names.
#include "properties.hpp"

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <fstream>

namespace {

const cleat::fuzz::parser& target() {
    return *std::ranges::find(cleat::fuzz::parsers(), CLEAT_FUZZ_PARSER,
                              &cleat::fuzz::parser::name);
}

} // namespace

/// Puts the seeds in the corpus folder, the last argument, if that is empty.
extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
    const std::filesystem::path corpus = (*arguments)[*count - 1];
    if (!is_directory(corpus) || !is_empty(corpus)) return 0;
    int number = 0;
    for (const std::string& seed : target().seeds)
        std::ofstream(corpus / std::to_string(number++), std::ios::binary) << seed;
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    target().check({reinterpret_cast<const char*>(data), size});
    return 0;
}
