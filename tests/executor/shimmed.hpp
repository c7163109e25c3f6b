// What the tests that need the shim of shim.hpp share.
#pragma once

#include "shim.hpp"
#include "support.hpp"

#include <thread>

namespace cleat::test {

struct shimmed {
    shimmed() {
        shim() = {};
        tested_device(); // Before any disguise, since it is remembered.
        devices();
        REQUIRE_MESSAGE(shim().calls > 0,
                        "OPENCL_LAYERS must name the shim, and the loader support layers");
        shim() = {};
    }
};

struct discrete : shimmed {
    discrete() { shim().pose = disguise::discrete_gpu; }
};

inline bool skipped_without_staging() {
    return skipped_if(std::thread::hardware_concurrency() < 2, "staging takes two cores");
}

/// Whole pages, as a GPU that shares host memory wants them.
struct alignas(4096) page : std::array<float, 1024> {};

} // namespace cleat::test
