#include <cleat/kernel.hpp>

#include <cassert>

[[cleat::kernel]] void report(cleat::index<1> i, int largest, cleat::view<long> seen) {
    const long values[] = {FROM_PROPERTY + FROM_SHELL + FROM_LANGUAGE + FROM_DIRECTORY +
                               FROM_SOURCE + FROM_PRECOMPILED,
                           sizeof(PRICE),
                           static_cast<char>(largest),
                           largest + 1 < largest,
                           __cplusplus > 202002L,
                           FROM_CACHE,
                           FROM_BUILD_TYPE,
                           IS_DEBUG};
    assert(largest > 0);
    seen[i] = values[i[0]];
}
