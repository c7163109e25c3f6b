// The algorithms on a user's types and operators, against the standard library.
#include "own_kernels.cleat.hpp"
#include "own_types.hpp"
#include "support.hpp"

namespace {

using std::int64_t;

const own_kernels_module& own() {
    static const auto* const loaded = new own_kernels_module(device());
    return *loaded;
}

std::vector<affine> maps(int64_t length) {
    const std::vector<unsigned> scales = numbers<unsigned>(length);
    const std::vector<std::uint8_t> shifts = numbers<std::uint8_t>(length, 2);
    std::vector<affine> made;
    std::transform(scales.begin(), scales.end(), shifts.begin(), std::back_inserter(made),
                   make_affine{});
    return made;
}

std::vector<pixel> pixels(int64_t length) {
    const std::vector<std::uint8_t> bytes = numbers<std::uint8_t>(3 * length);
    std::vector<pixel> made(length);
    for (int64_t at = 0; at < length; ++at)
        made[at] = {bytes[3 * at], bytes[3 * at + 1], bytes[3 * at + 2]};
    return made;
}

} // namespace

TEST_SUITE("own") {
    TEST_CASE("an operator that does not commute") {
        if (cleat::test::skipped_for_struct_casts()) return;
        const affine start(3, 4);
        for (const int64_t length : lengths()) {
            CAPTURE(length);
            const std::vector<affine> x = maps(length);
            const cleat::buffer<unsigned> scales(device(), numbers<unsigned>(length));
            const cleat::buffer<std::uint8_t> shifts(device(), numbers<std::uint8_t>(length, 2));
            fenced<affine> dx(std::vector(length, start));
            cleat::transform(scales, shifts, dx.inside, make_affine{}, own());
            REQUIRE(dx.holds(x));

            const affine total = std::accumulate(x.begin(), x.end(), start, compose{});
            CHECK(cleat::reduce(dx.inside, start, compose{}, own()) == total);
            CHECK(cleat::transform_reduce(scales, shifts, start, compose{}, make_affine{}, own()) ==
                  total);

            std::vector<affine> expected = x;
            fenced<affine> dy(x);
            std::inclusive_scan(x.begin(), x.end(), expected.begin(), compose{});
            cleat::inclusive_scan(dx.inside, dy.inside, compose{}, own());
            CHECK(dy.holds(expected));
            std::exclusive_scan(x.begin(), x.end(), expected.begin(), start, compose{});
            cleat::exclusive_scan(dx.inside, dy.inside, start, compose{}, own());
            CHECK(dy.holds(expected));

            if (length == 0) continue;
            CHECK(cleat::max_element(dx.inside, by_shift{}, own()).index ==
                  std::max_element(x.begin(), x.end(), by_shift{}) - x.begin());
        }
    }

    TEST_CASE("selecting, counting and sorting structs") {
        if (cleat::test::skipped_on_old_rusticl("miscopies structs of 3 bytes")) return;
        for (const int64_t length : lengths()) {
            CAPTURE(length);
            std::vector<pixel> x = pixels(length);
            fenced<pixel> dx(x);

            const redder_than test{static_cast<int>(length % 200)};
            std::vector<pixel> kept;
            std::copy_if(x.begin(), x.end(), std::back_inserter(kept), test);
            fenced<pixel> dy{std::vector<pixel>(kept.size())};
            CHECK(cleat::copy_if(dx.inside, dy.inside, test, own()) == std::ssize(kept));
            CHECK(dy.holds(kept));

            const green_less_blue key;
            std::vector<int> expected(100);
            for (const pixel each : x)
                if (key(each) >= 0 && key(each) < 100) ++expected[key(each)];
            fenced<int> counts(numbers<int>(100));
            cleat::histogram(dx.inside, counts.inside, key, own());
            CHECK(counts.holds(expected));

            std::stable_sort(x.begin(), x.end(), [&](pixel a, pixel b) { return key(a) < key(b); });
            cleat::sort(dx.inside, key, own());
            CHECK(dx.holds(x));
        }
    }

    TEST_CASE("complex matrices") {
        if (cleat::test::skipped_for_struct_casts()) return;
        check_matmul(
            [](int64_t length, std::uint64_t seed) {
                std::vector<std::complex<float>> made;
                for (const float part : numbers<float>(length, seed))
                    made.emplace_back(part, 2 - part * part);
                return made;
            },
            own());
    }

    TEST_CASE("an element that local memory cannot hold a tile of") {
        if (cleat::test::skipped_on_old_rusticl("miscompares the bounds of the CPU form")) return;
        std::vector<bulky> x(3);
        x[0].parts[39] = 4;
        x[2].parts[39] = 5;
        const bulky total =
            cleat::reduce(cleat::buffer(device(), x), bulky{}, std::plus<>(), own());
        CHECK(total.parts[39] == 9);
    }

    TEST_CASE("an element that a group has no private memory for") {
        if (cleat::test::skipped_if(cleat::test::on_llvmpipe(), "llvmpipe builds it for minutes"))
            return;
        std::vector<huge> x(3);
        x[0].parts[299] = 4;
        x[2].parts[299] = 5;
        cleat::buffer sums(device(), x);
        cleat::inclusive_scan(cleat::buffer(device(), x), sums, std::plus<>(), own());
        CHECK(sums.read()[2].parts[299] == 9);
    }
}

TEST_SUITE("calls") {
    TEST_CASE("instances are told apart by their template arguments") {
        cleat::buffer<int> x(device(), 1);
        own().apply(x);
        cleat::transform(x, x, times<2>{}, own());
        cleat::transform(x, x, times<-2>{}, own());
        CHECK(x.read()[0] == -4);
        cleat::buffer wide(device(), std::vector{3UL});
        cleat::transform(wide, wide, times<2, unsigned long>{}, own());
        CHECK(wide.read()[0] == 6);
        CHECK_THROWS_WITH_AS(
            cleat::transform(x, x, times<3>{}, own()),
            doctest::Contains("template struct cleat::transform_kernels<int, times<3"),
            cleat::argument_error);
    }

    TEST_CASE("an instance that is only much like the one wanted is not taken for it") {
        cleat::buffer x(device(), std::vector{5});
        cleat::transform(x, x, arithmetic<'+'>{}, own());
        cleat::transform(x, x, x, arithmetic<'+'>{}, own());
        cleat::transform(x, x, small_times<3>{}, own());
        CHECK(x.read()[0] == 36);
        CHECK_THROWS_AS(cleat::transform(x, x, x, arithmetic<'*'>{}, own()), cleat::argument_error);
        CHECK_THROWS_AS(cleat::transform(x, x, detail::times<2>{}, own()), cleat::argument_error);
        CHECK_THROWS_AS(cleat::transform_reduce(x, x, 0, std::plus<>(), arithmetic<'+'>{}, own()),
                        cleat::argument_error);
    }

    TEST_CASE("either form can be forced, and an operator's failure is reported") {
        const cleat::executor ex;
        const own_kernels_module kernels(ex);
        cleat::buffer<int> x(ex, 10);
        const auto largest_group = [&] {
            return cleat::transform_reduce(x, 0, cleat::maximum{}, group_size{}, kernels);
        };
        cleat::set_algorithm_form(ex, cleat::algorithm_form::gpu);
        CHECK(largest_group() == 256);
        cleat::set_algorithm_form(ex, cleat::algorithm_form::cpu);
        if (!cleat::test::skipped_if(cleat::test::on_llvmpipe(),
                                     "llvmpipe always takes the GPU form"))
            CHECK(largest_group() == 1);
        x.sub(7, 1).fill(-1);
        CHECK_THROWS_AS(largest_group(), cleat::kernel_error);
    }
}
