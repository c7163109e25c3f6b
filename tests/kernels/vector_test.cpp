// The vector variants against the host, at lengths on both sides of a tile's.
#include "api/control.hpp"
#include "compare.hpp"
#include "os/process.hpp"

#include "vector.cpp" // NOLINT(bugprone-suspicious-include)

#include <cstring>
#include <fstream>
#include <numeric>

using namespace testing;
using std::int64_t;
using std::uint32_t;
using std::uint8_t;

namespace {

constexpr std::array lengths{1, 15, 16, 17, 63, 130};

} // namespace

TEST_SUITE("vector") {

    TEST_CASE("every kernel here has a vector variant") {
        std::ifstream file(module_file("vector"));
        const std::string metadata(std::istreambuf_iterator<char>(file), {});
        CHECK(metadata.find("in_place_vector") != std::string::npos);
        CHECK(metadata.find("not_vectorized") == std::string::npos);
    }

    TEST_CASE("each element is updated once, with or without an offset") {
        for (const int n : lengths) {
            TWIN("vector", lanes::in_place).agree(exactly, {}, noise<uint32_t>(n));
            TWIN("vector", lanes::in_place)
                .agree(exactly, {.range = {n}, .offset = {3}}, noise<uint32_t>(n + 9));
        }
    }

    TEST_CASE("clamps, guards and wraps hold at the ends of a row") {
        for (const int n : lengths) {
            TWIN("vector", lanes::neighbours)
                .agree(exactly, {}, 3, noise_grid<uint8_t>(3, n), zeros<int>(3, n));
            for (const int period : {1, 20, 64})
                TWIN("vector", lanes::wraps)
                    .agree(exactly, {}, period, noise<uint32_t>(n), noise<uint32_t>(n));
        }
    }

    TEST_CASE("a value that wraps around its type is not taken to rise steadily") {
        for (const int step : {1, -1, 0x2000'0000})
            TWIN("vector", lanes::overflows)
                .agree(exactly, {}, step, noise<uint32_t>(130), noise<uint32_t>(130));
    }

    TEST_CASE("an overflow in an idle lane decides nothing") {
        std::vector<int> rising(32);
        std::iota(rising.begin(), rising.end(), 0);
        TWIN("vector", lanes::idle_overflow)
            .agree(exactly, {}, 1 << 28, 3 << 28, rising, std::vector<int>(32));
    }

    TEST_CASE("nor does the overflow of a long") {
        std::vector<int> rising(128);
        std::iota(rising.begin(), rising.end(), 0);
        TWIN("vector", lanes::idle_long)
            .agree(exactly, {}, INT64_MAX - 10, 3, rising, std::vector<int>(128));
    }

    TEST_CASE("nor does a number that no integer holds") {
        std::vector<int> rising(64);
        std::iota(rising.begin(), rising.end(), 0);
        TWIN("vector", lanes::idle_conversions)
            .agree(exactly, {.range = {64}}, rising, zeros<int>(6, 64));
        TWIN("vector", lanes::unused_scalars)
            .agree(exactly, {.range = {64}}, 3, rising, zeros<int>(3, 64));
        for (const float radius : {2.0F, 3e9F, INFINITY, NAN})
            TWIN("vector", lanes::unused_window)
                .agree(exactly, {.range = {64}}, radius, rising, zeros<int>(64));
    }

    TEST_CASE("an empty array is null in every lane") {
        for (const std::vector<int>& extra : {std::vector<int>(), std::vector<int>{5}})
            TWIN("vector", lanes::optional_input)
                .agree(exactly, {.range = {64}}, extra, std::vector<int>(64));
    }

    TEST_CASE("no old value is stored again where rows overlap") {
        const int rows = cleat::test::on_simulator() ? 8 : 512;
        const int columns = 16 * rows;
        std::vector<lanes::claim> claims(columns);
        for (int x = 0; x < columns; ++x) claims[x] = {x % rows, 0};
        module("vector").run("lanes::shared_rows", cleat::launch{.range = {rows, columns}}, 0,
                             claims);
        int lost = 0;
        for (int x = 0; x < columns; ++x) lost += claims[x].mark != x + 1;
        CHECK(lost == 0);
    }

    TEST_CASE("comparisons hold at the ends of the 64-bit types") {
        TWIN("vector", lanes::far_ends)
            .agree(exactly, {}, INT64_MIN, std::uint64_t{INT64_MAX - 55}, 5, std::vector<int>(128));
    }

    TEST_CASE("an address under a condition loads nothing when that fails") {
        const std::vector<int64_t> kinds(35, 1);
        std::vector<int> sums(32);
        module("vector").run("lanes::chosen_row", 2, kinds, sums);
        for (int i = 0; i < 32; ++i) CHECK(sums[i] == (i % 4 + 1) + (i % 4 + 5) * 6);
    }

    TEST_CASE("blocks for wide registers are right on any device") {
        if (cleat::test::skipped_if(cleat::test::tested_device().platform == "rusticl",
                                    "vector variants never run there"))
            return;
        for (auto both : {TWIN("vector", lanes::product), TWIN("vector", lanes::cheapest_step)}) {
            const auto& variants = cleat::detail::description(both.device).variants;
            const auto block =
                std::ranges::find(variants, 16, &cleat::metadata::variant::native_width);
            REQUIRE(block != variants.end());
            both.device =
                cleat::detail::tuned(both.device, {static_cast<int>(block - variants.begin())});
            for (const auto& [rows, columns] : {std::pair{6, 256}, {13, 291}, {5, 256}})
                both.agree(exactly, {.range = {rows, columns}}, noise_grid<uint32_t>(rows, 3),
                           noise_grid<uint32_t>(3, columns), noise_grid<uint32_t>(rows, columns));
            both.agree(exactly, {.range = {7, 259}, .offset = {2, 9}}, noise_grid<uint32_t>(10, 3),
                       noise_grid<uint32_t>(3, 270), noise_grid<uint32_t>(10, 270));
        }
    }

    TEST_CASE("large private arrays fit the driver's stack") {
        if (cleat::test::skipped_if(cleat::test::on_simulator(), "too slow")) return;
        for (const cleat::launch& how : {cleat::launch{}, cleat::launch{.group = {128}}})
            TWIN("vector", lanes::own_table)
                .agree(exactly, how, 7, noise<uint32_t>(1 << 18), noise<uint32_t>(1 << 18));
    }

    TEST_CASE("a group that would overflow PoCL's stack is refused") {
        if (cleat::test::tested_device().platform != "Portable Computing Language" ||
            cleat::os::default_stack_size() > 16 << 20)
            return;
        std::vector<uint32_t> a(4096);
        CHECK_THROWS_WITH_AS(
            module("vector").run("lanes::own_table", cleat::launch{.group = {4096}}, 7, a, a),
            doctest::Contains("bytes of private memory"), cleat::argument_error);
    }

    TEST_CASE("lanes part ways in branches, loops and switches") {
        for (const int n : lengths)
            TWIN("vector", lanes::divergent)
                .agree(exactly, {}, noise<uint32_t>(n), noise<uint32_t>(n));
    }

    TEST_CASE("an idle lane touches no memory and does not divide") {
        std::vector<int> where = noise<int>(80);
        for (std::size_t k = 0; k < where.size(); k += 3) where[k] %= 50;
        where[1] = 0;
        TWIN("vector", lanes::guarded)
            .agree(exactly, {.range = {80}}, where, std::vector<int>(40, 1234), noise<int>(80));
    }

    TEST_CASE("each lane has its own private arrays") {
        TWIN("vector", lanes::private_arrays)
            .agree(exactly, {}, noise<uint32_t>(69), noise<uint32_t>(69));
    }

    TEST_CASE("structs and pixels of any number of channels") {
        TWIN("vector", lanes::records)
            .agree(exactly, {}, noise<uint32_t>(37),
                   std::vector(37, lanes::record{1, 2, true, 3, 4}));
        for (const int count : {1, 2, 3, 4})
            TWIN("vector", lanes::channels)
                .agree(exactly, {}, noise_grid<uint8_t>(2, 35, count),
                       zeros<uint8_t>(2, 35, count));
    }

    TEST_CASE("a strided view changes only its own elements") {
        for (const int step : {1, 2}) {
            std::vector<uint32_t> device = noise<uint32_t>(300);
            std::vector<uint32_t> host = device;
            const auto window = [&](std::vector<uint32_t>& all) {
                return cleat::strided_view<uint32_t, 2>(all.data() + 1, {3, 37}, {100, step});
            };
            module("vector").run("lanes::pitched", window(device));
            cleat::host::run(lanes::pitched, window(host));
            CHECK(device == host);
        }
    }

    TEST_CASE("jammed rows and transposed tiles cover any shape") {
        for (const auto& [m, n] : {std::pair{12, 32}, {13, 37}, {3, 40}, {8, 5}}) {
            const auto a = noise_grid<uint32_t>(m, 7);
            const auto b = noise_grid<uint32_t>(7, n);
            TWIN("vector", lanes::product)
                .agree(exactly, {.range = {m, n}}, a, b, zeros<uint32_t>(m, n));
            TWIN("vector", lanes::add_product)
                .agree(exactly, {.range = {m, n}}, a, b, noise_grid<uint32_t>(m, n));
            TWIN("vector", lanes::permute)
                .agree(exactly, {.range = {2, m, n}}, noise_grid<int64_t>(2, n, m),
                       zeros<int64_t>(2, m, n));
        }
    }

    TEST_CASE("an array passed twice is not computed twice where tiles would overlap") {
        std::vector<int64_t> v(21, 900);
        const cleat::view<int64_t, 3> same(v.data(), 21, 1, 1);
        module("vector").run("lanes::permute", same, same);
        CHECK(v == std::vector<int64_t>(21, 300));

        std::vector<float> twice = noise<float>(21);
        std::vector<float> apart(21);
        module("vector").run("lanes::fused", 0.3f, 0.7f, twice, apart);
        module("vector").run("lanes::fused", 0.3f, 0.7f, twice, twice);
        CHECK(twice == apart);
    }

    TEST_CASE("each item walks a row that is shorter or longer than its buffer") {
        for (const int n : {2, 5, 64, 67, 259}) {
            TWIN("vector", lanes::centre_rows)
                .agree(exactly, {.range = {19}}, noise_grid<int64_t>(19, n), zeros<int64_t>(19, n));
            TWIN("vector", lanes::carry_along_rows)
                .agree(exactly, {.range = {19}}, noise_grid<uint32_t>(19, n),
                       noise_grid<uint32_t>(19, n));
        }
    }

    TEST_CASE("a walk along a row sees its own stores through another argument") {
        constexpr int rows = 32;
        constexpr int columns = 9;
        std::vector<uint32_t> v(std::size_t{rows} * columns, 1);
        const cleat::view<uint32_t, 2> same(v.data(), rows, columns);
        module("vector").run("lanes::carry_along_rows", cleat::launch{.range = {rows}}, same, same);
        for (int row = 0; row < rows; ++row) CHECK(same(row, columns - 1) == columns);
    }

    TEST_CASE("an array may be chosen at run time") {
        using pixel = std::array<uint8_t, 3>;
        constexpr int n = 77;
        const std::vector<uint32_t> a = noise<uint32_t>(n);
        const std::vector<uint32_t> b(a.rbegin(), a.rend());
        std::vector<pixel> pixels(n);
        std::memcpy(pixels.data(), a.data(), n * sizeof(pixel));
        for (const int choice : {0, 1}) {
            TWIN("vector", lanes::ping_pong).agree(exactly, {.range = {n}}, choice, a, b);
            TWIN("vector", lanes::store_in_either).agree(exactly, {.range = {n}}, choice, a, b);
            TWIN("vector", lanes::tally_in_either).agree(exactly, {.range = {n}}, choice, a, b);
            TWIN("vector", lanes::pixels_of_either)
                .agree(exactly, {.range = {n}}, choice, pixels,
                       std::vector<pixel>(pixels.rbegin(), pixels.rend()));
        }
    }

    TEST_CASE("atomics run once for each active lane") {
        TWIN("vector", lanes::tally)
            .agree(exactly, {.range = {100}}, noise<uint32_t>(100), noise<uint32_t>(5));
    }

    TEST_CASE("a failure names its own lane") {
        std::vector<int> a(64, 1);
        a[37] = 7;
        CHECK_THROWS_WITH_AS(module("vector").run("lanes::fails", a, std::vector<int>(64)),
                             doctest::Contains("37"), cleat::kernel_error);
    }

    TEST_CASE("floating-point results have the portable entry's bits") {
        const std::vector<float> a = noise<float>(256);
        std::vector<float> tiled(256);
        std::vector<float> scalar(256);
        module("vector").run("lanes::fused", 0.3f, 0.7f, a, tiled);
        // A range shorter than a tile runs the scalar code.
        for (int first = 0; first < 256; first += 4)
            module("vector").kernel("lanes::fused")(cleat::launch{.range = {4}, .offset = {first}},
                                                    0.3f, 0.7f, a, scalar);
        CHECK(tiled == scalar);
    }
}
