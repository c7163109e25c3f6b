#include "../skips.hpp"
#include "support.hpp"

#include <array>
#include <atomic>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <string>

using at = cleat::index<1>;

namespace {

struct particle {
    float position = 0;
    short kind = 0;

    bool operator==(const particle&) const = default;
};

struct named {
    std::string name = "simulation";
    virtual ~named() = default;

protected:
    int bias_ = 5;
};

class simulation : public named {
public:
    void step() {
        check_loop(values, [this](at i) { values[i] += scaled(i) + bias_ + table_[i * 20]; });
    }

    void sum() {
        check_loop(tally.total, [&](at i) { add(values[i]); });
        check_loop(count, [self = this](at i) { self->count += i % 2; });
        check_loop(fixed, [this](at i) { fixed[i] = values[i] * factor_; });
    }

    void on_a_copy(std::vector<int>& y) const {
        check_loop(y, [*this, &y](at i) { y[i] = values[i] * factor_; });
    }

    std::vector<int> values = counting();
    int count = 0;
    struct {
        long total = 100;
        int weight = 3;
    } tally;
    std::array<int, length> fixed{};

private:
    int scaled(std::int64_t i) const {
        int sum = 0;
        for (const int each : small_) sum += each * factor_;
        return sum * static_cast<int>(i);
    }

    void add(int value) { tally.total += value * tally.weight; }

    std::array<int, 3> small_{1, 2, 3};
    int factor_ = 2;
    int table_[1000] = {1, 2, 3};
    std::map<int, std::string> log_{{1, "one"}};
    std::shared_ptr<std::mutex> lock_;
    const char* label_ = "label";
};

template <class Function>
class sampler {
public:
    explicit sampler(Function function) : function_(function) {}

    void fill(std::vector<int>& y) const {
        check_loop(y, [&](at i) { y[i] = function_(static_cast<int>(i)) + padding_; });
    }

private:
    char padding_ = 1;
    Function function_;
};

template <class Derived>
class mapper {
    friend Derived;
    mapper() = default;

public:
    void map(std::vector<int>& y) const {
        check_loop(y, [&](at i) { y[i] = static_cast<const Derived&>(*this).apply(y[i]); });
    }
};

template <class Derived>
class counter {
    friend Derived;
    counter() = default;

public:
    void count() {
        check_loop(total, [this](at) { total += static_cast<Derived*>(this)->factor; });
    }

    int total = 0;
};

struct scaler : named, mapper<scaler>, counter<scaler> {
    int apply(int value) const { return value * factor + total; }

    int factor = 10;
};

auto line(int slope, long offset) {
    return [=](int x) { return static_cast<int>(offset) + slope * x; };
}

} // namespace

TEST_CASE("values, vectors and initialisers") {
    std::vector<int> x = counting(3);
    std::vector<int> y = counting();
    int a = 4;
    const char c = 'c';
    check_loop(y, [&](at i) { y[i] += a * x[i] + c + static_cast<int>(x.size()); });
    check_loop(y, [=, &y](at i) { y[i] -= a * x[i]; });

    int made = 0;
    const auto once = [&, k = ++made, moved = std::move(x), &z = y](at i) { z[i] = k + moved[i]; };
    check_loop(y, once);
    CHECK(made == 1);
}

TEST_CASE("a capture by value keeps its value, and one by reference follows the variable") {
    std::vector<int> y(length);
    int early = 1;
    int late = 1;
    const auto body = [early, &late, &y](at i) { y[i] = 10 * early + late; };
    early = late = 2;
    cleat::for_each(device(), y.size(), body);
    CHECK(y[0] == 10 + early);
}

TEST_CASE("spans, views, C arrays and structs of them") {
    if (cleat::test::skipped_for_struct_casts()) return;
    std::vector<particle> particles(length);
    std::vector<int> flat = counting(0, 3 * length);
    int grid[length][3] = {};
    const int weights[] = {1, 10, 100};
    struct {
        std::span<particle> all;
        cleat::view<const int, 2> rows;
        std::string unused;
    } scene{particles, {flat.data(), length, 3}, "text"};

    check_loop(particles, [&](at i) {
        for (int k = 0; k < 3; ++k) grid[i][k] = scene.rows(i, k) * weights[k];
        scene.all[i] = {static_cast<float>(grid[i][2]), static_cast<short>(grid[i][1])};
    });
    grid[5][2] = 0;
    cleat::for_each(device(), {length, 3}, [&](cleat::index<2> p) { grid[p[0]][p[1]] += 1; });
    CHECK(grid[5][2] == 1);
    CHECK(grid[5][1] == 161);

    const auto [first, second] = std::pair(2, 3);
    const auto wrapped = std::cref(flat);
    check_loop(grid[0][0], [&, wrapped](at i) { grid[0][0] += wrapped.get()[i] * first + second; });
}

TEST_CASE("an updated capture is a reduction") {
    const std::vector<int> x = counting(-5);
    struct totals {
        int sum = 1;
        int least = 0;
        bool any = false;
        int scale = 2;

        bool operator==(const totals&) const = default;
    } all;
    check_loop(all, [&](at i) {
        all.sum += all.scale * x[i];
        all.least = std::min(all.least, x[i]);
        all.any |= x[i] == 7;
    });

    std::array<int, 4> bins{};
    check_loop(bins, [&](at i) { ++bins[x[i] & 3]; });
    std::atomic<int> count = 0;
    cleat::for_each(device(), length, [&](at i) { count += x[i] > 0; });
    CHECK(count == length - 6);
}

TEST_CASE("this and *this") {
    simulation world;
    world.step();
    world.sum();
    std::vector<int> y(length);
    world.on_a_copy(y);
    check_loop(y, [&](at i) { y[i] = world.values[i] + static_cast<int>(world.name.size()); });
}

TEST_CASE("a base that casts itself to its derived class") {
    std::vector<int> y = counting();
    scaler whole;
    whole.count();
    whole.map(y);
}

TEST_CASE("one variable under two names") {
    std::array<int, length> values{1, 2, 3};
    const auto& same = values;
    check_loop(values, [&](at i) {
        values[i] *= 2;
        values[i] += same[i];
    });

    std::vector<int> y = counting(5);
    const int& first = y[0];
    check_loop(y, [&](at i) { y[i] += i > 0 ? first : 0; });
    const auto changes_it = [&](at i) {
        y[i] = 7;
        values[i] = first;
    };
    try {
        cleat::for_each(device(), 1, changes_it);
        CHECK(values[0] == 7);
    } catch (const cleat::argument_error& failure) {
        CHECK(std::string(failure.what()).find("'first'") != std::string::npos);
    }
}

TEST_CASE("other lambdas") {
    std::vector<int> y = counting();
    int total = 0;
    int k = 3;
    const auto scale = [k](auto value, int more = 1) { return value * k + more; };
    const auto add = [&](int value) { total += scale(value); };
    k = 4;
    const auto made = line(2, 7);
    check_loop(total, [&, made](at i) {
        add(made(y[i]));
        total += k;
    });
    sampler(line(5, 1)).fill(y);
    sampler([](int x) { return -x; }).fill(y);

    // They are still what they were to the host.
    const auto first = [&k](std::pair<int, int> both) noexcept { return both.first + k; };
    const auto sized = [&k]<class T>() { return k * static_cast<int>(sizeof(T)); };
    check_loop(y, [&](at i) { y[i] = first({y[i], 0}) + sized.operator()<short>(); });
    static_assert(noexcept(first({1, 2})));
    CHECK(std::function(first)({1, 2}) == 5);
}

TEST_CASE("packs") {
    std::vector<int> y(length);
    const auto combine = [&](const auto&... arrays) {
        check_loop(y, [&](at i) { y[i] = (arrays[i] - ...); });
        check_loop(y, [&y, ... spans = std::span(arrays)](at i) { y[i] = (... + spans[i]) + 1; });
    };
    combine(counting(1));
    combine(counting(1), counting<short>(50), counting(7));
}

TEST_CASE("views of buffers, ranges and groups") {
    cleat::buffer<int, 2> u(device(), {4, 6});
    cleat::for_each(device(), u.extents(), [v = u.view()](cleat::index<2> p) { v[p] = 1; });
    cleat::for_each(device(), cleat::launch{.range = {2, 3}, .offset = {1, 2}},
                    [v = u.view()](cleat::index<2> p) { v[p] += static_cast<int>(p[0] * p[1]); });
    cleat::for_each(device(), {4, std::size_t{2}},
                    [v = u.view().sub({0, 4}, {4, 2})](auto p) { v[p] *= 2; });
    CHECK(u.read() ==
          std::vector{1, 1, 1, 1, 2, 2, 1, 1, 3, 4, 10, 2, 1, 1, 5, 7, 18, 2, 1, 1, 1, 1, 2, 2});

    std::vector<int> y = counting(0, 32);
    cleat::for_each(device(), y.size(), [&](cleat::grouped<8> item) {
        [[cleat::local]] static int tile[8];
        tile[item.local] = y[item.global];
        item.barrier();
        y[item.global] = tile[7 - item.local];
    });
    CHECK(y[8] == 15);
    cleat::for_each(device(), 0, [&](int i) { y[i] = -1; });
    cleat::for_each(device(), 1, [&](std::size_t i) { y[i + 1] = -1; });
    CHECK(y[0] == 7);
    CHECK(y[1] == -1);
    CHECK_THROWS_AS(cleat::for_each(device(), -1, [&](at i) { y[i] = 0; }), cleat::argument_error);
}

TEST_CASE("a function object") {
    struct doubler {
        std::vector<int> values = counting();
        std::string unused;

        void operator()(at i) { values[i] *= 2; }
    } body;
    check_loop(body.values, body);
}

TEST_CASE("recursion, the heap and exceptions") {
    if (cleat::test::skipped_on_old_rusticl("miscompiles stacks and heaps")) return;
    std::vector<int> y(length);
    const std::vector<int> x = counting();
    int base = 2;
    const auto steps = [&](const auto& self, int n) -> int {
        return n < 2 ? base : self(self, n / 2) + self(self, n / 3) + x[n];
    };
    check_loop(y, [&](at i) {
        const std::vector<int> copy(x.begin(), x.begin() + i);
        try {
            y[i] = steps(steps, copy.at(5) + static_cast<int>(i) - 5);
        } catch (const std::out_of_range&) {
            y[i] = -base;
        }
    });
}
