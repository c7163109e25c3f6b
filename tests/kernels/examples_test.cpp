// Every file of kernels/examples, on the device against the host.
#include "compare.hpp"

// NOLINTBEGIN(bugprone-suspicious-include)
#include "blur.cpp"
#include "dot_product.cpp"
#include "histogram.cpp"
#include "mandelbrot.cpp"
#include "matmul.cpp"
#include "moving_average.cpp"
#include "particles.cpp"
#include "path_tracer.cpp"
#include "polynomial.cpp"
#include "saxpy.cpp"
#include "tiled_matmul.cpp"
// NOLINTEND(bugprone-suspicious-include)

#include <numeric>
#include <set>

using namespace testing;

namespace {

constexpr tolerance rounding{1e-5};

/// One rounding sends a few orbits or rays elsewhere, so pictures agree nearly everywhere.
template <class Pixel>
void check_alike(const grid<Pixel, 2>& device, const grid<Pixel, 2>& host) {
    const auto* a = reinterpret_cast<const std::uint8_t*>(device.data());
    const auto* b = reinterpret_cast<const std::uint8_t*>(host.data());
    const std::size_t bytes = host.elements.size() * sizeof(Pixel);
    std::size_t different = 0;
    for (std::size_t at = 0; at < bytes; ++at) different += std::abs(a[at] - b[at]) > 1;
    CHECK(different <= bytes / 50);
    CHECK(std::set(a, a + bytes).size() > 100);
}

} // namespace

TEST_SUITE("examples") {

    TEST_CASE("saxpy") {
        for (const std::size_t length : {1, 63, 65, 1009})
            TWIN("saxpy", saxpy)
                .agree(rounding, {}, 2.5f, noise<float>(length), noise<float>(length));
    }

    TEST_CASE("matmul") {
        TWIN("matmul", matmul)
            .agree(rounding, {.range = {19, 37}}, noise_grid<float>(19, 23),
                   noise_grid<float>(23, 37), zeros<float>(19, 37));
    }

    TEST_CASE("blur") {
        for (const int channels : {3, 4})
            TWIN("blur", blur)
                .agree(exactly, {}, noise_grid<std::uint8_t>(13, 41, channels),
                       zeros<std::uint8_t>(13, 41, channels));
    }

    TEST_CASE("mandelbrot") {
        const auto [device, host] = TWIN("mandelbrot", mandelbrot).run({}, zeros<rgb>(61, 89));
        check_alike(std::get<0>(device), std::get<0>(host));
    }

    TEST_CASE("path_tracer") {
        const auto [device, host] =
            TWIN("path_tracer", path_tracer).run({}, 2, zeros<tracer::pixel>(31, 47));
        check_alike(std::get<1>(device), std::get<1>(host));
    }

    TEST_CASE("particles") {
        std::vector<particle> cloud;
        for (const float seed : noise<float>(101))
            cloud.push_back({{seed, seed / 4, 1}, {1, 3 * seed - 1, seed}, 2 + seed, 7});
        const auto [device, host] = TWIN("particles", move_particles)
                                        .run({}, 0.01f, environment{{0, -9.8f, 0}, 0.8f}, cloud);

        int bounced = 0;
        for (std::size_t at = 0; at < cloud.size(); ++at) {
            const particle& got = std::get<2>(device)[at];
            const particle& wanted = std::get<2>(host)[at];
            for (const auto part : {&particle::position, &particle::velocity})
                for (const auto axis : {&vector3::x, &vector3::y, &vector3::z})
                    CHECK(close(got.*part.*axis, wanted.*part.*axis, rounding));
            CHECK(got.bounces == wanted.bounces);
            bounced += got.bounces - 7;
        }
        CHECK(bounced > 0);
    }

    TEST_CASE("polynomial") {
        TWIN("polynomial", polynomial)
            .agree(rounding, {.range = {97}}, noise<float>(97), noise<float>(5), 5,
                   std::vector<float>(97));
    }

} // TEST_SUITE

TEST_SUITE("grouped_examples") {

    TEST_CASE("tiled_matmul") {
        const auto a = noise_grid<float>(19, 35);
        const auto b = noise_grid<float>(35, 21);
        const auto results = TWIN("tiled_matmul", tiled_matmul)
                                 .agree(rounding, {.range = {19, 21}}, a, b, zeros<float>(19, 21));

        auto plain = zeros<float>(19, 21);
        cleat::host::run(matmul, {.range = {19, 21}}, a, b, plain);
        check_same(std::get<2>(results), plain, rounding);
    }

    TEST_CASE("dot_product") {
        const auto x = noise<float>(1009);
        const auto y = noise<float>(1009);
        const auto results = TWIN("dot_product", dot_product).agree({1e-4}, {}, x, y, 100.0f);
        CHECK(std::get<2>(results) ==
              doctest::Approx(std::inner_product(x.begin(), x.end(), y.begin(), 100.0)));
    }

    TEST_CASE("histogram") {
        const auto pixels = noise<std::uint8_t>(1500);
        std::vector<unsigned> counted(levels);
        for (const std::uint8_t pixel : pixels) ++counted[pixel];
        const auto results =
            TWIN("histogram", histogram)
                .agree(exactly, {.range = {1500}}, pixels, std::vector<unsigned>(levels));
        CHECK(std::get<1>(results) == counted);
    }

    TEST_CASE("moving_average") {
        const auto signal = noise<float>(200);
        std::vector<float> device(200);
        std::vector<float> host(200);
        module("moving_average").run("moving_average", signal, device);
        cleat::host::run(moving_average{signal, host}, {.range = {200}});
        check_same(device, host, rounding);
        // Its nine samples lie in two groups.
        CHECK(device[64] == doctest::Approx(std::accumulate(&signal[60], &signal[69], 0.0) / 9));
    }

} // TEST_SUITE
