// A split launch leaves the very bytes that a whole one does, or is refused.
#include "support.hpp"

#include <thread>

namespace cleat::test {
namespace {

// These are never destroyed, since Oclgrind crashes if a static destructor calls it.
const setting& whole() {
    static const auto* const made = new setting("whole", "0", 0, false);
    return *made;
}

/// Copying chunks leaves garbage wherever a slice is too small, which memory in place would hide.
const setting& chunked() {
    static const auto* const made = new setting("in chunks", "0", small_limit, true);
    return *made;
}

const std::vector<setting>& on_two() {
    static const std::vector<setting> made = [] {
        // Where there is one device, it serves as two.
        const std::string both = devices().size() > 1 ? "0,1" : "0,0";
        return std::vector<setting>{{"on two devices", both, 0, true},
                                    {"on two devices in place", both, 0, false}};
    }();
    return made;
}

std::vector<setting> all_splits() {
    std::vector<setting> all = on_two();
    all.push_back(chunked());
    return all;
}

/// `run` is given a program and its own copy of `arrays`.
template <class Run, class... Arrays>
void check_same(const std::vector<setting>& splits, Run run, const Arrays&... arrays) {
    const auto result_in = [&](const setting& where) {
        std::tuple copies{arrays...};
        std::apply([&](auto&... each) { run(where.kernels, each...); }, copies);
        return copies;
    };
    const auto expected = result_in(whole());
    CHECK_FALSE((expected == std::tuple{arrays...}));
    for (const setting& split : splits) {
        INFO(split.name);
        const std::uint64_t before = split.total(&detail::statistics::launches);
        CHECK((result_in(split) == expected));
        CHECK(split.total(&detail::statistics::launches) - before > 1);
    }
}

template <class... Arguments>
void check_splits(const std::string& kernel, const launch& overrides,
                  const Arguments&... arguments) {
    INFO(kernel);
    check_same(
        all_splits(),
        [&](const program& kernels, auto&... each) { kernels.run(kernel, overrides, each...); },
        arguments...);
}

/// Nothing may have run.
template <class... Arguments>
void check_refused(const std::string& kernel, const std::vector<std::string>& parts,
                   Arguments&&... arguments) {
    for (const setting& split : all_splits()) {
        INFO(kernel, " ", split.name);
        const std::uint64_t before = split.total(&detail::statistics::launches);
        check_error<argument_error>([&] { split.kernels.run(kernel, arguments...); }, parts);
        CHECK(split.total(&detail::statistics::launches) == before);
    }
}

constexpr int size = 20'011;
using ints = grid<int>;
using floats = grid<float>;
using int_rows = grid<int, 2>;
using float_rows = grid<float, 2>;

TEST_SUITE_BEGIN("launch");

TEST_CASE("saxpy, matmul and stencils") {
    check_splits("saxpy", {}, 0.3f, floats(size), floats(size));
    check_splits("matmul", {}, float_rows(403, 21), float_rows(21, 37), float_rows(403, 37));
    check_splits("stencil", {}, float_rows(301, 53), float_rows(301, 53));
    for (const int radius : {0, 9})
        check_splits("clamped", {}, radius, float_rows(301, 53), float_rows(301, 53));
    check_splits("borders", {}, ints(size), ints(size), 7);
}

TEST_CASE("vector math gives the same bits wherever the cuts fall") {
    check_splits("transcendental", {}, floats(size), floats(size));
    check_splits("transcendental", {.range = {size - 40}, .offset = {5}}, floats(size),
                 floats(size));
}

TEST_CASE("indices, extents and unwritten elements are those of the whole launch") {
    check_splits("sees", {}, int_rows(301, 53), grid<long, 2>(301, 53));
    check_splits("sees", {.range = {250, 40}, .group = {4, 8}, .offset = {33, 7}},
                 int_rows(301, 53), grid<long, 2>(301, 53));
    check_splits("saxpy", {}, 2.0f, float_rows(301, 53), grid<float, 3>(53, 7, 43));
}

TEST_CASE("positions that the kernel works out") {
    check_splits("past_the_row", {}, int_rows(301, 53), int_rows(301, 53));
    check_splits("reversed", {}, ints(size), ints(size + 9));
    check_splits("pairs", {.range = {size - 1}}, ints(size), ints(2 * size));
    check_splits("by_hand", {.range = {301, 64}}, 53, ints(301 * 53), ints(301 * 53));
    check_splits("divided", {}, 53, ints(size), ints(size));
    check_splits("sorts_rows", {}, int_rows(301, 53));
    check_splits("rows", {}, int_rows(301, 53), int_rows(301, 53));
}

TEST_CASE("positions that the data decide") {
    check_splits("counts_in_rows", {}, int_rows(601, 29), int_rows(601, 8));
    check_splits("gather", {}, ints(size), ints(1000), ints(size), ints(size));
}

TEST_CASE("a subscript that leaves its axis gives the whole launch's result, or its line") {
    const int_rows x(301, 53);
    const int_rows y(301, 53);
    const int_rows shift(301, 53);
    const auto check_caught = [&](const setting& split, const std::string& kernel,
                                  const std::string& code) {
        INFO(kernel, " ", split.name);
        std::string line = line_of(code);
        line.back() = ':';
        int_rows result = y;
        CHECK_ERROR(kernel_error, split.kernels.run(kernel, shift, x, result), line,
                    "this launch is split", "work-item [150, 7]");
    };
    const std::map<std::string, std::string> reads{{"reads_shifted", "x(at[0], at[1] + shift[at])"},
                                                   {"reads_scaled", "static_cast<long>(1.0f"},
                                                   {"reads_block", "x.sub("},
                                                   {"reads_own_view", "row[at[1] + shift"}};
    std::ranges::fill(shift.values, 0);
    for (const auto& [kernel, code] : reads) check_splits(kernel, {}, shift, x, y);
    check_splits("adds_shifted", {}, shift, x, y);

    for (const int rows : {100, -100}) {
        shift.values[150 * 53 + 7] = rows * 53;
        for (const auto& [kernel, code] : reads) {
            // Two devices have room for all of x, and a chunk does not.
            check_same(
                on_two(),
                [&](const program& kernels, auto& result) {
                    kernels.run(kernel, shift, x, result);
                },
                y);
            check_caught(chunked(), kernel, code);
        }
        for (const setting& split : all_splits())
            check_caught(split, "adds_shifted", "atomic_add(y(at[0]");
    }

    // A halo holds whatever a small offset can reach.
    check_splits("reads_shifted_little", {.range = {290, 53}}, int_rows(301, 53), x, y);
}

TEST_CASE("accesses that some chunks never reach") {
    check_splits("second_half", {}, long{size / 2}, ints(size));
    check_splits("guarded_lookup", {}, long{size / 2}, ints(size), ints(size), ints(size + 1),
                 ints(size));
    check_splits("front_only", {}, long{8} * size, ints(20 * size));
}

TEST_CASE("an array whose address is taken as a number is not sliced") {
    check_refused("refused_address", {"'y'"}, ints(100), ints(size));
}

TEST_CASE("fields of structs, in three dimensions") {
    struct particle {
        long position = 0;
        char tag = 0;
        short age = 0;
        bool operator==(const particle&) const = default;
    };
    std::vector<particle> cells(101 * 5 * 13);
    for (std::size_t k = 0; k < cells.size(); ++k) cells[k] = {5, char(k % 7), short(k)};
    check_same(
        all_splits(),
        [](const program& kernels, auto& all) {
            kernels.run("volume", view<particle, 3>(all.data(), 101, 5, 13));
        },
        cells);
}

TEST_CASE("overlapping and strided arguments") {
    check_same(
        all_splits(), [](const program& kernels, auto& x) { kernels.run("saxpy", 2.0f, x, x); },
        floats(size));
    // Two blocks of one image, side by side and then upside down.
    for (const int step : {1, -1})
        check_same(
            all_splits(),
            [&](const program& kernels, auto& image) {
                int* corner = image.data() + (step > 0 ? 0 : 300 * 70);
                kernels.run("pitched",
                            strided_view<const int, 2>(corner, {301, 30}, {70 * step, 1}),
                            strided_view<int, 2>(corner + 35, {301, 30}, {70 * step, 1}));
            },
            int_rows(301, 70));

    floats all(size + 1);
    check_refused("saxpy", {"'y' (", "'x' (", "overlap", line_of("y[i] += a")}, 2.0f,
                  view<const float>(all.data(), size), view<float>(all.data() + 1, size));
}

TEST_CASE("a failing work-item is named, and the others run") {
    ints x(size);
    x.values[15'000] = -1;
    check_same(
        all_splits(),
        [&](const program& kernels, auto& y) {
            CHECK_ERROR(kernel_error, kernels.run("asserts", x, y), "x[i] >= 0",
                        "work-item [15000]");
        },
        ints(size));

    x.values[700] = -1;
    for (const setting& split : all_splits()) {
        ints y(size);
        const event done = split.kernels.run_async("asserts", x, y);
        CHECK_ERROR(kernel_error, done.wait(), "work-item [700]");
    }

    const setting checked("checked", "0", small_limit, true, {.checked = true});
    ints where(size);
    where.values[12'345] = 1000;
    ints y(size);
    CHECK_ERROR(kernel_error, checked.kernels.run("gather", where, ints(1000), ints(1), y),
                "index 1000", "'table'", "work-item [12345]");
}

TEST_CASE("writes that cannot be told apart are refused by array and line") {
    ints x(size);
    ints y(size);
    int_rows square(141, 141);
    check_refused("refused_marks", {"'bins' (", line_of("bins[x[i] % 8]")}, x, y);
    check_refused("refused_neighbour", {"'v' (", line_of("v[i] += v[i - 1]")}, y);
    check_refused("refused_turn", {"'turned' (", line_of("turned(at[1]")}, int_rows(141, 141),
                  square);
    check_refused("refused_wrap", {"'wrapped' (", line_of("wrapped[static_cast")}, x, y);
    grid<long> wide(size);
    check_refused("refused_group", {"only indexed kernels", "'y' (", line_of("y[g.global] =")},
                  wide);

    const std::vector few{1, 2, 1};
    std::vector marks(3, 0);
    for (const setting& split : on_two())
        CHECK_ERROR(argument_error, split.kernels.run("refused_marks", few, marks), "2 devices");
    chunked().kernels.run("refused_marks", few, marks);
    CHECK(marks == std::vector{0, 1, 1});
}

TEST_CASE("each chunk of a reduction adds to the result") {
    const std::vector x(size, 3);
    for (const setting& split : all_splits()) {
        int total = 1;
        split.kernels.run("add_up", x, total);
        CHECK(total == 1 + 3 * size);
    }
}

TEST_CASE("an array that is needed whole must fit") {
    check_same(
        on_two(), [](const program& kernels, auto&... each) { kernels.run("periodic", each...); },
        ints(size), ints(size));
    ints y(size);
    CHECK_ERROR(argument_error, chunked().kernels.run("periodic", ints(size), y), "'x' (",
                line_of("x[(i + 1) %"));
    CHECK_ERROR(argument_error, chunked().kernels.run("gather", ints(size), ints(size), y, y),
                "'table' (", line_of("table[where[i]]"));
}

TEST_CASE("chunks move each byte once, and stay within the limit") {
    const setting fresh("fresh", "0", small_limit, true);
    float_rows c(4000, 32);
    fresh.kernels.run("matmul", float_rows(4000, 16), float_rows(16, 32), c);
    const detail::statistics used = detail::statistics_of(fresh.device);
    CHECK(used.bytes_uploaded == (4000 * 16 + 16 * 32) * sizeof(float));
    CHECK(used.bytes_downloaded == 4000 * 32 * sizeof(float));
    CHECK(used.chunk_rows == 4000);
    CHECK(used.peak_chunk_bytes > 0);
    CHECK(used.peak_chunk_bytes <= small_limit);
}

TEST_CASE("buffers stay whole on the first device") {
    const ints table(1000);
    check_same(
        {chunked()},
        [&](const program& kernels, auto& where, auto& y) {
            const executor& owner =
                &kernels == &whole().kernels ? whole().device : chunked().device;
            kernels.run("gather", where, buffer<int>(owner, table.values), table, y);
        },
        ints(size), ints(size));
    for (const setting& split : on_two()) {
        buffer<int> total(split.device, std::vector{1});
        split.kernels.run("add_up", std::vector{2, 3, 4}, total);
        std::vector<int> result(1);
        total.read(result);
        CHECK(result[0] == 10);
    }
}

TEST_CASE("short ranges, and threads that share a kernel") {
    for (const setting& split : on_two()) {
        for (const int length : {0, 1, 2, 33}) {
            std::vector<float> y(length, 1);
            split.kernels.run("saxpy", 2.0f, std::vector<float>(length, 3), y);
            CHECK(y == std::vector<float>(length, 7));
        }
        std::vector<std::vector<float>> results(3, std::vector<float>(size));
        std::vector<std::jthread> threads;
        threads.reserve(results.size());
        for (std::size_t k = 0; k < results.size(); ++k)
            threads.emplace_back(
                [&, k] { split.kernels.run("saxpy", k, std::vector<float>(size, 1), results[k]); });
        threads.clear();
        for (std::size_t k = 0; k < results.size(); ++k)
            CHECK(std::ranges::count(results[k], k) == size);
    }
}

TEST_CASE("a module from before splitting runs whole, and says why it cannot be split") {
    const detail::module_files files = *detail::read_module(split_module());
    auto old = std::make_shared<metadata::module>(*files.description);
    for (metadata::kernel& each : old->kernels) each.accesses.reset();
    const program loaded =
        detail::load(chunked().device, {.description = old, .source = files.source});
    std::vector<float> y{1};
    loaded.run("saxpy", 2.0f, y, y);
    CHECK(y[0] == 3);
    y.resize(size);
    CHECK_ERROR(argument_error, loaded.run("saxpy", 2.0f, y, y), "translate it again");
}

TEST_CASE("a limit that is no size is refused") {
    for (const char* text : {"0", "-1", "1.5G", "M", "12X", "99999999999T"}) {
        const scoped_variable limit("CLEAT_MEMORY_LIMIT", text);
        CHECK_ERROR(argument_error, executor(), "CLEAT_MEMORY_LIMIT", text);
    }
    const scoped_variable limit("CLEAT_MEMORY_LIMIT", "3MiB");
    CHECK(executor().device().global_memory == 3 << 20);
}

TEST_SUITE_END();

} // namespace
} // namespace cleat::test
