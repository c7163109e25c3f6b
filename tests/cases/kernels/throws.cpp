// The failure that is reported is the one that the host reaches, although the code that builds its
// message is left out.
#include <cleat/kernel.hpp>

#include <array>
#include <cassert>
#include <iostream>
#include <stdexcept>
#include <string>

using ints = cleat::view<int>;
using std::runtime_error;

[[cleat::kernel]] void branches(cleat::index<1> i, ints x) {
    if (x[i] != 0) {
        const std::string shown = "x is " + std::to_string(x[i]);
        assert(x[i] != 7);
        const int twice = 2 * x[i];
        if (twice < 0) throw runtime_error("negative: " + shown);
        std::cerr << shown << ' ' << x[i] << std::endl;
        if (twice < 100) {
            if (x[i] % 2 == 0) throw runtime_error("even: " + shown);
            throw std::range_error("odd: " + shown);
        }
        throw runtime_error("large: " + shown);
    }
    x[i] = 4;
}
// run: branches x=[0] => {"x": [4]}
// fails: branches x=[7] => throws.cpp:17: .*assertion failed: x\[i\] != 7
// fails: branches x=[-1] => throws.cpp:19: [^\n]*negative(?!.*line)
// fails: branches x=[2] => throws.cpp:22: [^\n]*even(?!.*line)
// fails: branches x=[3] => throws.cpp:23: [^\n]*range_error' was thrown: odd(?!.*line)
// fails: branches x=[50] => throws.cpp:25: [^\n]*large(?!.*line)

[[cleat::kernel]] void cases(cleat::index<1> i, ints x) {
    if (x[i] == 0) return;
    const std::string shown = std::to_string(x[i]);
    switch (x[i]) {
    case 1: throw runtime_error("one " + shown);
    case 2: std::cerr << "falling\n"; [[fallthrough]];
    case 3: throw runtime_error("few " + shown);
    default: throw runtime_error("many " + shown);
    }
}
// fails: cases x=[1] => thrown: one(?!.*line)
// fails: cases x=[2] => thrown: few(?!.*line)
// fails: cases x=[9] => thrown: many(?!.*line)

[[cleat::kernel]] void chosen_text(cleat::index<1> i, ints x) {
    if (x[i] != 0)
        throw runtime_error((x[i] < 0   ? "below "
                             : x[i] > 9 ? "above "
                                        : "within ") +
                            std::to_string(x[i]));
}
// fails: chosen_text x=[-1] => thrown: below
// fails: chosen_text x=[10] => thrown: above
// fails: chosen_text x=[5] => thrown: within

struct sample {
    int value;
    std::string shown() const { return std::to_string(value); }
};

void reject(int value, const std::string& shown) {
    if (value < 0) throw runtime_error("too small: " + shown);
    throw runtime_error("too large: " + shown);
}

[[noreturn]] void give_up(int value) {
    if (value == 1) throw runtime_error("first");
    throw runtime_error("second");
}

[[cleat::kernel]] void helpers(cleat::index<1> i, ints x) {
    if (x[i] == 1 || x[i] == 2) give_up(x[i]);
    if (x[i] == 0) return;
    const sample taken{x[i]};
    const std::string shown = taken.shown();
    for (int k = 0; k < 3; ++k)
        if (taken.value == 10 + k) throw runtime_error("in the loop " + shown);
    const std::array<int, 1> table{};
    if (taken.value == 20) x[i] = table.at(taken.value);
    reject(taken.value, shown);
}
// fails: helpers x=[1] => thrown: first
// fails: helpers x=[2] => thrown: second
// fails: helpers x=[12] => thrown: in the loop(?!.*line)
// fails: helpers x=[20] => array::at(?!.*line)
// fails: helpers x=[-5] => thrown: too small(?!.*line)
// fails: helpers x=[50] => thrown: too large(?!.*line)

int measure(int value);

// What decides between the throws is itself left out.
[[cleat::kernel]] void undecided(cleat::index<1> i, ints x) {
    if (x[i] == 1) {
        if (std::to_string(x[i]).size() > 1) throw runtime_error("long");
        throw runtime_error("short");
    }
    if (x[i] == 2) {
        int size = 0;
        size = measure(x[i]);
        if (size > 0) throw runtime_error("measured");
        throw runtime_error("empty");
    }
}
// fails: undecided x=[1] => cannot tell.*long \(line 99\).*short \(line 100\)
// fails: undecided x=[2] => cannot tell.*measured.*empty
