// Globals and statics that nothing writes, and constants of every shape.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <source_location>
#include <span>
#include <string_view>

static int gain = 3;
static int zeros[4];
static float weights[] = {0.5f, 1.5f, 2.5f};
static std::array<short, 3> offsets{4, 5, 6};
static const char* names[] = {"zero", "one", "three"};
namespace {
struct settings {
    int low = -3, high = 9;
    int span() const { return high - low; }
} limits;
} // namespace
static int second_of(const float* p) { return int(p[1] * 2); }

std::int64_t probe_unwritten(int x, const int* data) {
    static int steps[2][2] = {{1, 2}, {3, 4}};
    int sum = std::clamp(data[x], limits.low, limits.high) + limits.span();
    for (const short offset : offsets) sum += offset;
    for (auto& weight : weights) sum += int(weight * 2);
    sum += *std::max_element(offsets.begin(), offsets.end()) + int(offsets.size());
    const int& alias = gain;
    return sum * alias + zeros[x % 4] + offsets[x % 3] + names[x % 3][2] + steps[x & 1][1] +
           second_of(weights);
}

template <int Size>
constexpr auto squares() {
    std::array<std::uint32_t, Size> table{};
    for (int k = 0; k < Size; ++k) table[k] = std::uint32_t(k) * k + 1;
    return table;
}
constexpr auto large = squares<20000>();
template <int Size>
constexpr auto small = squares<Size>();

std::int64_t probe_tables(int x, const int* data) {
    const std::span<const std::uint32_t> choices[] = {large,    small<5>, small<6>,  small<7>,
                                                      small<8>, small<9>, small<10>, small<11>};
    const auto table = choices[x % 8];
    return table[std::size_t(data[x] + 1000) * 9 % table.size()] + *(large.end() - 1 - x);
}

struct node {
    int value;
    const node* next;
    std::string_view label;
};
constexpr node last{3, nullptr, "c"}, middle{2, &last, "bb"}, first{1, &middle, "aaa"};
union overlay {
    float real;
    std::int16_t halves[2];
};
constexpr overlay overlays[] = {{.real = 1.5f}, {.halves = {-2, 7}}};
template <std::array<int, 2> Pair>
int from_argument(int k) {
    return Pair[k];
}
consteval int immediate(int v) { return v * v; }

std::int64_t probe_constants(int x, const int*) {
    std::int64_t sum = 0;
    for (const node* at = x & 1 ? &first : &middle; at; at = at->next)
        sum = sum * 7 + at->value + at->label.back();
    const overlay& pick = overlays[x & 1];
    constexpr long double third = 1.0L / 3;
    return sum + (x & 1 ? pick.halves[0] : int(pick.real * 2)) +
           from_argument<std::array{4, 9}>(x & 1) + immediate(5) + int(double(third) * x * 3.01) +
           std::source_location::current().line() + std::is_constant_evaluated();
}

static double cube(double v) { return v * v * v; }
static const double root_two = std::sqrt(2.0);
static const double cubed = cube(root_two);
static const float& remembered() {
    static const float value = std::log(10.0f);
    return value;
}

static const std::array<double, 4> powers = [] {
    std::array<double, 4> table;
    for (int k = 0; k < 4; ++k) table[k] = std::pow(root_two, k);
    return table;
}();

double probe_computed_constants(int x, const int* data) {
    return std::max(data[x] / 100.0, cubed) * root_two + remembered() + powers[x % 4];
}
