// The parts of splitting that need no device.
#include "metadata/read.hpp"
#include "split/schedule.hpp"
#include "support.hpp"

#include <deque>
#include <random>

namespace cleat::test {
namespace {

using metadata::expression;

expression between(std::int64_t low, std::int64_t high) {
    return {.op = "either", .operands = {{.integer = low}, {.integer = high}}};
}

struct device_model {
    double seconds_each = 1;
    std::deque<detail::piece_run> held;
    double busy_until = 0;
    std::int64_t done = 0;
};

/// Plays a schedule out on devices that hold two chunks each, and gives the time that it takes.
double play(std::vector<device_model>& devices, std::int64_t pieces) {
    detail::chunk_schedule schedule(pieces, devices.size(),
                                    [](detail::piece_run run) { return run.count <= 20; });
    std::vector<int> times_dealt(pieces);
    const auto refill = [&](std::size_t at) {
        device_model& device = devices[at];
        while (device.held.size() < 2) {
            const auto run = schedule.take(at);
            if (!run) break;
            REQUIRE(run->count <= 20);
            for (std::int64_t k = 0; k < run->count; ++k) ++times_dealt.at(run->first + k);
            device.held.push_back(*run);
        }
        if (!device.held.empty())
            device.busy_until +=
                device.seconds_each * static_cast<double>(device.held.front().count);
    };
    for (std::size_t at = 0; at < devices.size(); ++at) refill(at);
    double now = 0;
    while (true) {
        const auto next = std::ranges::min_element(devices, {}, [](const device_model& device) {
            return std::pair(device.held.empty(), device.busy_until);
        });
        if (next->held.empty()) break;
        now = next->busy_until;
        next->done += next->held.front().count;
        schedule.finish(next - devices.begin(), next->held.front(), now);
        next->held.pop_front();
        refill(next - devices.begin());
    }
    CHECK(std::ranges::count(times_dealt, 1) == pieces);
    return now;
}

TEST_SUITE_BEGIN("planning");

TEST_CASE("a subscript that a stored module cut to its axis is widened again") {
    const auto of = [](const char* op, const expression& a, const expression& b) {
        return expression{.op = op, .operands = {a, b}};
    };
    const auto values = [](const expression& set) {
        return metadata::bounds_formula(metadata::with_stray_subscripts(set), {})
            .evaluate(detail::bound_call());
    };
    const expression zero{.integer = 0};
    const expression any{.op = "any"};
    const auto cut = [&](const expression& subscript) {
        return of("at_least", of("max", of("min", subscript, {.integer = 7}), zero), zero);
    };
    CHECK(values(cut(between(-5, 20))) == metadata::interval{-5, 20});
    CHECK(values(of("at_most", cut(between(-5, 20)), between(3, 3))) == metadata::interval{-5, 3});
    CHECK(values(cut(of("+", cut(between(-5, 20)), between(1, 1)))) == metadata::interval{-4, 21});
    // The translator leaves out what is too long.
    CHECK(values(of("at_least", of("max", any, zero), zero)) == values(any));
    CHECK(values(of("at_least", any, zero)) == values(any));
    CHECK(values(of("at_least", between(-5, 20), zero)) == metadata::interval{0, 20});
}

TEST_CASE("bounds hold every value that an operator can give") {
    const metadata::kernel none;
    const detail::bound_call inputs;
    std::mt19937_64 random(1);
    const auto near_a_power = [&] {
        const std::int64_t centre =
            std::array<std::int64_t, 4>{0, 128, 1L << 31, 1L << 32}[random() % 4];
        return (random() % 2 == 0 ? centre : -centre) + static_cast<std::int64_t>(random() % 41) -
               20;
    };
    for (const std::string op :
         {"+", "*", "/", "%", ">>", "&", "|", "^", ">=", "==", "!=", "&&", "||", "min", "max"}) {
        for (int trial = 0; trial < 3000; ++trial) {
            const std::int64_t a = near_a_power();
            const std::int64_t b = op == ">>" ? trial % 30 : near_a_power() >> (trial % 2 * 12);
            if (b == 0 && (op == "/" || op == "%")) continue;
            const auto around = [&](std::int64_t x) {
                const auto slack = [&] { return random() % 2 == 0 ? 0 : 1L << random() % 9; };
                const std::int64_t low = x - slack();
                return random() % 16 == 0 ? expression{.op = "any"} : between(low, x + slack());
            };
            expression exact{.op = op, .operands = {{.integer = a}, {.integer = b}}};
            expression set{.op = op, .operands = {around(a), around(b)}};
            if (const char* type = std::array{"", "uchar", "int", "uint"}[trial / 2 % 4];
                *type != 0) {
                exact = {.op = "convert", .operands = {exact}, .type = type};
                set = {.op = "convert", .operands = {set}, .type = type};
            }
            if (op == "*" && std::abs(b) > 1 << 30) continue;
            const auto value = metadata::formula(exact, none).evaluate(inputs).integer;
            const metadata::interval bounds = metadata::bounds_formula(set, none).evaluate(inputs);
            if (value < bounds.low || value > bounds.high) FAIL(a, " ", op, " ", b);
        }
    }
    const expression sum{.op = "+", .operands = {between(1, 2), between(10, 20)}};
    CHECK((metadata::bounds_formula(sum, none).evaluate(inputs) == metadata::interval{11, 22}));
}

TEST_CASE("a window takes exactly its bytes of a strided block") {
    const detail::block strided{.offset = 3, .width = 4, .rows = 5, .pitch = 7};
    const auto count_bytes = [](const std::vector<detail::block>& blocks) {
        std::vector<int> times(45);
        for (const detail::block& each : blocks)
            for (std::size_t row = 0; row < each.rows; ++row)
                for (std::size_t k = 0; k < each.width; ++k)
                    ++times.at(each.offset + row * each.pitch + k);
        return times;
    };
    for (std::size_t begin = 0; begin < 45; ++begin) {
        for (std::size_t end = begin; end < 45; ++end) {
            std::vector<int> expected = count_bytes({strided});
            for (std::size_t k = 0; k < expected.size(); ++k) expected[k] *= k >= begin && k < end;
            REQUIRE(count_bytes(detail::blocks_within({&strided, 1}, 0, {begin, end})) == expected);
        }
    }
}

TEST_CASE("faster devices take more, and all end together") {
    for (const double slowness : {1.0, 3.0, 20.0, 100.0}) {
        INFO(slowness);
        std::vector<device_model> devices{{1e-3 * slowness}, {1e-3}};
        const double ideal = 256e-3 / (1 + 1 / slowness);
        CHECK(play(devices, 256) < 1.03 * ideal);
        CHECK(static_cast<double>(devices[1].done) >
              0.75 * slowness * static_cast<double>(devices[0].done));
    }
    std::vector<device_model> alone(1);
    CHECK(play(alone, 77) == 77);
}

TEST_CASE("accesses survive JSON, and bad ones are refused by their path") {
    const std::string json = os::read_file(split_module());
    CHECK(metadata::to_json(metadata::from_json(json)) == json);
    const auto read_with = [&](const std::string& access) {
        const std::string list = "\"accesses\": [";
        return metadata::from_json(std::string(json).insert(
            json.find(list) + list.size(),
            "{\"where\": {\"file\": \"\", \"line\": 1}, " + access + "},"));
    };
    const std::string in_x = R"("parameter": "x", "size": 4, "position": )";
    CHECK(read_with(in_x + R"(["index", 0])").kernels[0].accesses.has_value());
    for (const std::string& bad :
         {in_x + "1.5", in_x + R"(["range", 0])", in_x + R"(["index", 3])",
          in_x + R"(["either", 1])", in_x + R"(["value", "a", 0, "float"])",
          std::string(R"("parameter": "a")"), std::string(R"("parameter": "x", "writes": true)"),
          std::string(R"("parameter": "x", "position": 0)")})
        CHECK_ERROR(metadata::format_error, read_with(bad), "$.kernels[0].accesses[0]");
}

TEST_SUITE_END();

} // namespace
} // namespace cleat::test
