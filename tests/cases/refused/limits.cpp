#define CLEAT_MAX_DEPTH many        // error: must be a number
#define CLEAT_HEAP_BYTES (1L << 40) // error: must be a number
#define CLEAT_SCRATCH_BYTES (64 * 1024)
#include <cleat/kernel.hpp>

[[cleat::kernel]] void allocates(cleat::index<1> i, cleat::view<int> out) { // error: budget
    out[i] = *new int(out[i]);
}
