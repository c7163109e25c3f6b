// The kernels and their data. This file is built with -O3 -march=native and OpenMP, or as SYCL,
// so that the same C++ competes as those compilers build it.
#include "host_mode.hpp"
#include "indexed.hpp"
#include "operands.hpp"

// NOLINTBEGIN(bugprone-suspicious-include)
#include "blur.cpp"
#include "mandelbrot.cpp"
#include "matmul.cpp"
#include "particles.cpp"
#include "path_tracer.cpp"
#include "saxpy.cpp"

#include "cpp/black_scholes.cpp"
#include "cpp/complex_response.cpp"
#include "cpp/convolve.cpp"
#include "cpp/escape_counts.cpp"
#include "cpp/glm_shading.cpp"
#include "cpp/hash.cpp"
#include "cpp/lambda_orbits.cpp"
#include "cpp/nbody.cpp"
#include "cpp/nearest_centre.cpp"
#include "cpp/ray_tracer.cpp"
#include "cpp/row_sums.cpp"
#include "cpp/sobel.cpp"
#include "cpp/sorted_rows.cpp"
#include "cpp/sparse_product.cpp"
#include "cpp/stencil.cpp"
#include "cpp/transpose.cpp"
// NOLINTEND(bugprone-suspicious-include)

namespace bench {
namespace {

using cleat::shape;
using std::int64_t;

workload saxpy_of(int64_t n) {
    return indexed<saxpy>({"saxpy", n, {value(0.5f), reals(n), updated(reals(n))}});
}

workload product_of(const char* file, int64_t n) {
    return {.file = file,
            .range = {n, n},
            .operands = {reals({n, n}), reals({n, n}), result<float>({n, n})},
            .more_sizes = {n}};
}

workload particles_of(int64_t n) {
    // Some start below the floor.
    operand cloud = updated(reals<particle>(n, -0.1, 1));
    for (particle& each : std::span(reinterpret_cast<particle*>(cloud.bytes.data()), n)) {
        each.mass += 1;
        each.bounces = 0;
    }
    return indexed<move_particles>(
        {.file = "particles",
         .range = n,
         .operands = {value(1e-4f), value(environment{{0, -9.8f, 0}, 0.8f}), cloud},
         .chaotic_share = 1e-6});
}

workload blur_of(int64_t height, int64_t width) {
    return indexed<blur>(
        {.file = "blur",
         .range = {height, width},
         .operands = {bytes({height, width, 3}), result<std::uint8_t>({height, width, 3})},
         .more_sizes = {3}});
}

workload mandelbrot_of(const shape& size) {
    return indexed<mandelbrot>({.file = "mandelbrot",
                                .range = size,
                                .operands = {result<rgb>(size)},
                                .chaotic_share = 0.03});
}

workload polynomial_of(int64_t n) {
    return in_host_mode({.file = "polynomial",
                         .range = n,
                         .operands = {reals(n), reals(16), value(16), result<float>(n)},
                         .plain_style = true});
}

workload sparse_product_of(int64_t rows) {
    int next_start = 0;
    int count = 0;
    const operand starts = input<int>(rows + 1, [&] {
        count = next_start;
        next_start += 4 + static_cast<int>(random_bits() % 25);
        return count;
    });
    // A band around the diagonal.
    int64_t position = 0;
    const operand columns =
        input<int>(count, [&] { return (position++ / 16 + random_bits() % 4096) % rows; });
    return indexed<sparse_product>(
        {"sparse_product",
         rows,
         {starts, columns, reals(count), reals(rows), result<float>(rows)}});
}

constexpr int64_t million = 1 << 20;
constexpr shape large{4096, 4096};
constexpr shape medium{2048, 2048};

std::vector<entry> classic_entries() {
    return {
        {"classic", "saxpy", [] { return saxpy_of(16 * million); }, reference::bandwidth},
        {"classic", "stencil",
         [] { return indexed<stencil>({"stencil", large, {reals(large), result<float>(large)}}); }},
        {"classic", "convolve",
         [] {
             return indexed<convolve>(
                 {"convolve", medium, {reals(medium), reals({5, 5}), result<float>(medium)}});
         }},
        {"classic", "transpose",
         [] {
             return indexed<transpose>({"transpose", large, {reals(large), result<float>(large)}});
         }},
        {"classic", "matmul", [] { return indexed<matmul>(product_of("matmul", 1024)); },
         reference::blas},
        {"classic", "nbody",
         [] {
             return indexed<nbody>({.file = "nbody",
                                    .range = 8192,
                                    .operands = {reals<body>(8192, 0, 1), result<float>({8192, 3})},
                                    .tolerance = 1e-2});
         }},
        {"classic", "black_scholes",
         [] {
             const int64_t n = 2 * million;
             return indexed<black_scholes>(
                 {"black_scholes",
                  n,
                  {value(0.02f), value(0.3f), reals(n, 5, 30), reals(n, 1, 100), reals(n, 0.25, 10),
                   result<float>(n), result<float>(n)}});
         }},
        {"classic", "escape_counts",
         [] {
             return indexed<escape_counts>({.file = "escape_counts",
                                            .range = {1024, 1024},
                                            .operands = {value(256), result<int>({1024, 1024})},
                                            .chaotic_share = 0.01});
         }},
    };
}

std::vector<entry> varied_entries() {
    return {
        {"varied", "path_tracer",
         [] {
             return indexed<path_tracer>({.file = "path_tracer",
                                          .range = {256, 384},
                                          .operands = {value(4), result<tracer::pixel>({256, 384})},

                                          .chaotic_share = 0.03});
         }},
        {"varied", "hash",
         [] {
             const int64_t n = 4 * million;
             return indexed<hash>(
                 {"hash",
                  n,
                  {value(7U), input<std::uint32_t>(n, random_bits), result<std::uint32_t>(n)}});
         }},
        {"varied", "sobel",
         [] {
             return indexed<sobel>({"sobel", large, {bytes(large), result<std::uint8_t>(large)}});
         }},
        {"varied", "sparse_product", [] { return sparse_product_of(million / 2); }},
        {"varied", "particles", [] { return particles_of(2 * million); }},
        {"varied", "nearest_centre",
         [] {
             const int64_t n = million / 4;
             return indexed<nearest_centre>(
                 {.file = "nearest_centre",
                  .range = n,
                  .operands = {reals<double, double>({n, 8}), reals<double, double>({32, 8}),
                               result<int>(n)},
                  .more_sizes = {32, 8}});
         }},
    };
}

std::vector<entry> example_entries() {
    return {
        {"examples", "blur", [] { return blur_of(1024, 1024); }},
        {"examples", "mandelbrot", [] { return mandelbrot_of({256, 384}); }},
        {"examples", "polynomial", [] { return polynomial_of(4 * million); }},
        {"prime", "saxpy_prime", [] { return saxpy_of(16'777'259); }},
        {"prime", "matmul_prime", [] { return indexed<matmul>(product_of("matmul", 1021)); },
         reference::blas},
        {"prime", "blur_prime", [] { return blur_of(1021, 1031); }},
        {"prime", "mandelbrot_prime", [] { return mandelbrot_of({257, 383}); }},
        {"prime", "particles_prime", [] { return particles_of(2'097'143); }},
        {"prime", "polynomial_prime", [] { return polynomial_of(4'194'301); }},
    };
}

std::vector<entry> library_entries() {
#ifdef SYCL_LANGUAGE_VERSION
    // GLM calls through function pointers, which SYCL refuses.
    return {};
#else
    return {
        {"libraries", "glm_shading",
         [] {
             const int64_t n = 2 * million;
             const glm::mat4 model(0.8f, 0.6f, 0, 0, -0.6f, 0.8f, 0, 0, 0, 0, 1, 0, 1, 2, -3, 1);
             return indexed<glm_shading>(
                 {"glm_shading", n, {value(model), reals<vertex>(n), result<glm::vec3>(n)}});
         }},
        {"libraries", "complex_response",
         [] {
             using number = std::complex<float>;
             return indexed<complex_response>(
                 {.file = "complex_response",
                  .range = million,
                  .operands = {reals<number>(32), reals<number>(million, -0.7, 0.7),
                               result<float>(million)},
                  .more_sizes = {32}});
         }},
        {"libraries", "lambda_orbits",
         [] {
             const int64_t n = million / 8;
             return indexed<lambda_orbits>(
                 {.file = "lambda_orbits",
                  .range = n,
                  .operands = {value(20), value(28.0f), reals<phase>(n), result<phase>(n)}});
         }},
    };
#endif
}

std::vector<entry> grouped_entries() {
    constexpr int64_t n = 4 * million;
    return {
        {"grouped", "tiled_matmul",
         [] {
             workload work = product_of("tiled_matmul", 512);
             work.group = {16, 16};
             return in_host_mode(work);
         }},
        {"grouped", "dot_product",
         [] {
             return in_host_mode({.file = "dot_product",
                                  .range = n,
                                  .operands = {reals(n, 0, 1), reals(n, 0, 1), result<float>(1)},
                                  .group = 256});
         }},
        {"grouped", "histogram",
         [] {
             return in_host_mode({.file = "histogram",
                                  .range = n,
                                  .operands = {bytes(n), result<unsigned>(256)},
                                  .group = 256});
         }},
        {"grouped", "moving_average",
         [] {
             return in_host_mode({.file = "moving_average",
                                  .range = n,
                                  .operands = {reals(n), result<float>(n)},
                                  .group = 64});
         }},
    };
}

std::vector<entry> recursive_entries() {
#ifdef SYCL_LANGUAGE_VERSION
    // SYCL refuses recursion.
    return {};
#else
    return {
        {"recursive", "ray_tracer",
         [] {
             const shape image{768, 1024};
             int part = 0;
             const auto next = [&] {
                 const double fraction = 0x1p-32 * random_bits();
                 return ++part % 4 == 0 ? 0.5 + fraction : 8 * fraction - 4;
             };
             return indexed<ray_tracer>(
                 {.file = "ray_tracer",
                  .range = image,
                  .operands = {input<rays::ball, float>(24, next), result<float>(image)},
                  .chaotic_share = 0.05,
                  .has_twin = false});
         }},
        {"recursive", "sorted_rows",
         [] {
             const shape all{2048, 500};
             return indexed<sorted_rows>({.file = "sorted_rows",
                                          .range = all[0],
                                          .operands = {reals(all), result<float>(all)},
                                          .has_twin = false});
         }},
    };
#endif
}

template <auto Kernel>
entry row_sum(const std::string& way) {
    return {"spellings", "sum_" + way, [=] {
                constexpr int64_t rows = 4096;
                constexpr int64_t length = 500;
                return indexed<Kernel>({.file = "row_sums",
                                        .range = rows,
                                        .operands = {reals({rows, length}), result<float>(rows)},
                                        .more_sizes = {length},
                                        .kernel = "row_sums::by_" + way});
            }};
}

std::vector<entry> spelling_entries() {
    return {row_sum<row_sums::by_less>("less"),
            row_sum<row_sums::by_not_equal>("not_equal"),
            row_sum<row_sums::by_while>("while"),
            row_sum<row_sums::by_do>("do"),
            row_sum<row_sums::by_down>("down"),
            row_sum<row_sums::by_pointer>("pointer"),
            row_sum<row_sums::by_range_for>("range_for"),
            row_sum<row_sums::by_accumulate>("accumulate")};
}

} // namespace

const char* compiled_form_name() { return peer_name; }

std::vector<entry> all_entries() {
    std::vector<entry> entries;
    for (const auto& part : {classic_entries(), varied_entries(), example_entries(),
                             library_entries(), grouped_entries(), spelling_entries(),
                             everyday_entries(), unseen_entries(), recursive_entries()})
        entries.insert(entries.end(), part.begin(), part.end());
    return entries;
}

} // namespace bench
