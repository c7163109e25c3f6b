// The standard library's vocabulary types.
#include <array>
#include <bitset>
#include <charconv>
#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <tuple>
#include <variant>

template <class... F>
struct overloaded : F... {
    using F::operator()...;
};
template <class... F>
overloaded(F...) -> overloaded<F...>;

struct counted {
    int* live;
    explicit counted(int& n) : live(&n) { ++n; }
    counted(const counted& o) : live(o.live) { ++*live; }
    counted& operator=(const counted&) = default;
    ~counted() { --*live; }
};

std::int64_t probe_variant(int x, const int* data) {
    using value = std::variant<std::monostate, int, float, std::array<short, 3>>;
    value a, b = 2.5f;
    if (x % 4 == 1) a = data[x];
    if (x % 4 == 2) a.emplace<float>(x * 0.5f);
    if (x % 4 == 3) a = std::array<short, 3>{1, short(x), 3};
    if (x & 8) a.swap(b);
    const auto number = overloaded{[](std::monostate) { return -1; },
                                   [](const std::array<short, 3>& s) { return int(s[1]); },
                                   [](auto v) { return int(v * 2); }};
    const int both =
        std::visit([&](const auto& p, const auto& q) { return number(p) * 3 - number(q); }, a, b);
    int live = 0, most = 0;
    {
        std::variant<int, counted> c{std::in_place_index<1>, live}, d = x;
        if (x & 1) d = c;
        if (x & 2) c = 4;
        most = live;
    }
    const int* held = std::get_if<int>(&a);
    return std::visit(number, a) + both * 100 + (a < b) + (a == b) * 2 + (held ? *held : 0) +
           most * 1000000 + live;
}

struct version {
    int major;
    std::array<char, 2> tag;
    float weight;
    auto operator<=>(const version&) const = default;
};

std::int64_t probe_optional_and_tuple(int x, const int* data) {
    std::optional<std::tuple<int, std::optional<double>, bool>> nested;
    if (x % 3) nested.emplace(data[x], x & 4 ? std::optional(1.5) : std::nullopt, true);
    const auto all = std::tuple_cat(nested.value_or(std::tuple{1, 2.0, false}), std::pair{x, 'c'});
    const auto sum = std::apply(
        [](int a, auto b, auto... rest) { return a + int(b.value_or(9) * 2) + (rest + ...); }, all);
    const version p{x % 2, {char(x % 3), 1}, 1}, q{1, {1, 1}, float(x % 5)};
    return sum + (p < q) * 10000 + (p == q) * 20000 + (nested > std::nullopt) +
           (std::tie(x, p) <= std::tie(data[x], q)) + std::optional(x).value();
}

std::int64_t probe_bitset(int x, const int* data) {
    std::bitset<150> bits{unsigned(data[x])};
    bits <<= x;
    bits.set(149 - x).flip(3);
    bits[7] = bits[x];
    bits ^= ~bits >> 70;
    return std::int64_t(bits.count() + bits.test(x) * 1000 + bits.any() +
                        (bits & std::bitset<150>(0xffffff)).to_ulong() * 2000) +
           (bits == bits << 1);
}

std::int64_t probe_chrono(int x, const int* data) {
    using namespace std::chrono;
    const auto span = 90min + seconds(data[x]) + 1500ms * x;
    const year_month_day date = sys_days(2020y / February / 27) + days(data[x]);
    return duration_cast<seconds>(span).count() + round<minutes>(span).count() +
           int(date.year()) * unsigned(date.month()) + unsigned(date.day()) +
           weekday(sys_days(date)).c_encoding() + hh_mm_ss(span).minutes().count() +
           std::int64_t(duration<double>(abs(span)).count());
}

std::int64_t probe_text(int x, const int* data) {
    using namespace std::literals;
    char digits[16];
    const char* end = std::to_chars(digits, digits + 16, data[x]).ptr;
    int parsed = 0;
    std::from_chars(digits, end, parsed);
    const auto text = "the quick brown fox"sv.substr(x % 9);
    return parsed +
           std::int64_t(text.find("ow") + text.rfind(' ') * 10 + text.find_first_not_of("the ")) +
           text.starts_with("qu") + (text < std::string_view(digits, end)) +
           L"wide text"sv.substr(x % 4).find(L't') + (u"ab"sv == u"ab"sv.substr(x & 1));
}

struct scaler {
    int factor;
    int times(int v) const { return v * factor; }
};

std::int64_t probe_callables(int x, const int* data) {
    const scaler s{data[x]};
    const auto bound = std::bind(&scaler::times, s, std::placeholders::_2);
    const std::function<int(int)> erased = [&s](int v) { return s.factor - v; };
    return bound(0, x) + std::bind_front(std::minus<>(), 7)(x) +
           std::invoke(&scaler::factor, std::cref(s)) + std::mem_fn(&scaler::times)(&s, 2) +
           std::not_fn(std::less<>())(x, 9) + std::int64_t(std::hash<int>()(x)) + erased(x);
}
