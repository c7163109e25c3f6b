// Code on the way to a throw is left out only if it cannot return.
#include <cleat/kernel.hpp>

#include <stdexcept>

int lookup(int key);

int checked_lookup(int key) {
    if (key >= 0) return lookup(key); // error: declared but not defined
    throw std::out_of_range("negative key");
}

[[cleat::kernel]] void look_up(cleat::index<1> i, cleat::view<int> x) {
    x[i] = checked_lookup(x[i]);
}
