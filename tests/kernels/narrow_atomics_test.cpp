#include "compare.hpp"
#include "narrow_atomics.cpp" // NOLINT(bugprone-suspicious-include)

using namespace testing;

namespace {

template <class T, class Twin>
void check_everywhere(const Twin& kernel) {
    const auto results =
        kernel.agree(exactly, {.range = {64}}, cleat::local<T>(narrow::cells),
                     std::vector<T>(narrow::cells, 50), zeros<T>(4, 2, narrow::cells));
    CHECK(std::get<1>(results).back() == static_cast<T>(50 + 3 * 64));
}

} // namespace

TEST_SUITE("atomics") {

    TEST_CASE("atomics on 8 and 16 bits, in global and local memory") {
        check_everywhere<signed char>(TWIN("narrow_atomics", narrow::everywhere<signed char>));
        check_everywhere<unsigned char>(TWIN("narrow_atomics", narrow::everywhere<unsigned char>));
        check_everywhere<short>(TWIN("narrow_atomics", narrow::everywhere<short>));
        check_everywhere<unsigned short>(
            TWIN("narrow_atomics", narrow::everywhere<unsigned short>));
    }

    TEST_CASE("atomics on 8 bits give the old value") {
        constexpr int size = 67;
        std::array<bool, size> flags{};
        for (int k = 0; k < size; k += 2) flags[k] = true;
        TWIN("narrow_atomics", narrow::old_values)
            .agree(exactly, {}, noise<signed char>(size), flags, zeros<int>(size, 6));
    }

    TEST_CASE("atomics reach both ends of an array of bytes, and change nothing beyond them") {
        const cleat::kernel count = module("narrow_atomics").kernel("narrow::count");
        for (const int start : {0, 1, 3})
            for (const int size : {1, 2, 5, 7}) {
                INFO(size, " bytes from ", start);
                // Aligned as any driver wants memory that it binds in place.
                alignas(4096) static std::array<unsigned char, 12> memory;
                memory.fill(200);
                auto expected = memory;
                std::vector<int> places(300);
                for (int k = 0; k < std::ssize(places); ++k)
                    ++expected[start + (places[k] = k % size)];
                count(places, std::span(memory).subspan(start, size));
                CHECK(memory == expected);
            }
    }

    TEST_CASE("atomics reach the last byte of a buffer, in each variant") {
        const cleat::executor ex;
        std::vector<int> places(100, 4);
        places[7] = 0;
        for (const char* variant : {"portable", "vector", "gpu"}) {
            cleat::buffer<unsigned char> counts(ex, 5);
            ex.load(module_file("narrow_atomics"), {.variant = variant})
                .run("narrow::count", places, counts);
            CHECK(counts.read() == std::vector<unsigned char>{1, 0, 0, 0, 99});
        }
    }

    TEST_CASE("an atomic on a byte loses no plain store to the next") {
        if (cleat::test::skipped_if(cleat::test::on_simulator(),
                                    "Oclgrind's atomics exclude only each other"))
            return;
        TWIN("narrow_atomics", narrow::beside_stores)
            .agree(exactly, {.range = {6}}, 20001, zeros<unsigned char>(3, 2));
    }

} // TEST_SUITE
