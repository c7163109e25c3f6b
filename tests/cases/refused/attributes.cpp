#include <cleat/kernel.hpp>

[[cleat::kernal]] void misspelt() {}                        // error: did you mean 'cleat::kernel'
[[cleat::kernel]] void given([[cleat::range(2)]] int* v) {} // error: no arguments
[[cleat::in]] void misplaced() {}                           // error: belongs on
[[cleat::kernel]] void automatic(cleat::grouped<4> at) {
    [[cleat::local]] int tile[4]; // error: must be static
}
