// The choice by measuring, fed with made-up times.
#include "plan/contest.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <random>
#include <utility>

using cleat::detail::contest;
using cleat::detail::standing;

namespace {

constexpr double build = 1;

/// Launches that each take the time of their entrant, which is known at once.
struct race {
    explicit race(std::vector<double> times, std::optional<standing> stored = {})
        : seconds(std::move(times)), rivalry(std::vector(seconds.size(), true), stored),
          launches(seconds.size()) {}

    void run(int count, double work = 1) {
        for (int launch = 0; launch < count; ++launch) {
            const contest::turn turn = rivalry.next(work, build);
            launches.at(turn.entrant) += 1;
            timed += turn.is_timed ? 1 : 0;
            if (turn.is_timed) rivalry.record(turn, seconds[turn.entrant] * work);
        }
    }

    std::vector<double> seconds;
    contest rivalry;
    std::vector<int> launches;
    int timed = 0;
};

} // namespace

TEST_SUITE_BEGIN("contest");

TEST_CASE("no challenger runs until the leader has run for longer than a build takes") {
    race field({1.0 / 128, 0.001, 0.0001});
    field.run(129);
    CHECK(field.launches == std::vector{129, 0, 0});
    CHECK(field.timed == 3);
    CHECK_FALSE(field.rivalry.has_run_long());
    field.run(6);
    CHECK(field.launches == std::vector{132, 3, 0});
    CHECK(field.rivalry.ranking() == standing{1, 2});
    // The next build must be earned anew.
    field.run(900);
    CHECK(field.launches[2] == 0);
    field.run(200);
    CHECK(field.rivalry.ranking() == standing{2, 3});
}

TEST_CASE("the fastest wins wherever it stands, and then nothing is timed") {
    std::vector<double> times{0.01, 0.02, 0.03, 0.05};
    do {
        race field(times);
        field.run(1000);
        CHECK(field.rivalry.is_over());
        CHECK(times[field.rivalry.ranking().leader] == 0.01);
        CHECK(field.timed == 3 + 3 * 6);
    } while (std::ranges::next_permutation(times).found);
}

TEST_CASE("a challenger that gains too little does not take the lead") {
    race field({0.1, 0.099});
    field.run(100);
    CHECK(field.rivalry.ranking() == standing{0, 2});
}

TEST_CASE("another group of the same build costs less to try") {
    contest rivalry({true, false, false});
    int launches = 0;
    for (; !rivalry.is_over(); ++launches)
        if (const contest::turn turn = rivalry.next(1, build); turn.is_timed)
            rivalry.record(turn, 0.01);
    CHECK(launches > 100);
    CHECK(launches < 125);
}

TEST_CASE("a challenger that loses much gets one launch, and its loss is paid for") {
    race field({1, 20, 0.5});
    field.run(20);
    CHECK(field.launches == std::vector{19, 1, 0});
    field.run(20);
    CHECK(field.rivalry.ranking() == standing{2, 3});
}

TEST_CASE("times are compared for each unit of work, and one cold start does not count") {
    std::mt19937 random(1);
    for (int trial = 0; trial < 50; ++trial) {
        contest rivalry({true, true});
        std::array is_warm{false, false};
        while (!rivalry.is_over()) {
            const double work = std::uniform_real_distribution(1.0, 2.0)(random);
            const contest::turn turn = rivalry.next(work, build);
            const double start = std::exchange(is_warm.at(turn.entrant), true) ? 0 : 0.5;
            if (turn.is_timed) rivalry.record(turn, start + work * (turn.entrant ? 0.009 : 0.01));
        }
        CHECK(rivalry.ranking().leader == 1);
    }
}

TEST_CASE("the leader runs while times are late") {
    contest rivalry({true, true});
    for (const int challenges : {0, 3}) {
        std::vector<contest::turn> turns(500);
        for (contest::turn& turn : turns) turn = rivalry.next(1, build);
        CHECK(std::ranges::count(turns, 1, &contest::turn::entrant) == challenges);
        for (const contest::turn& turn : turns)
            if (turn.is_timed) rivalry.record(turn, turn.entrant ? 0.01 : 0.02);
    }
    CHECK(rivalry.ranking() == standing{1, 2});
}

TEST_CASE("the times of a duel that has ended do not count in the next") {
    contest rivalry({true, true, true});
    std::vector<contest::turn> late;
    while (late.size() < 6) {
        const contest::turn turn = rivalry.next(1, build);
        if (turn.entrant == 1 || !late.empty())
            late.push_back(turn);
        else if (turn.is_timed)
            rivalry.record(turn, 1);
    }
    CHECK(rivalry.drop(1));
    CHECK(rivalry.next(1, build).entrant == 2);
    for (const contest::turn& turn : late)
        CHECK_FALSE(rivalry.record(turn, turn.entrant ? 0.1 : 1));
    CHECK(rivalry.ranking() == standing{0, 2});
}

TEST_CASE("a dropped leader gives way to those that it had beaten") {
    contest rivalry({true, true, true}, standing{2, 3});
    for (const std::size_t next : {0, 1, 2}) {
        CHECK(rivalry.drop(rivalry.ranking().leader));
        CHECK(rivalry.ranking() == standing{next, next + 1});
    }
    CHECK_FALSE(rivalry.drop(2));
}

TEST_CASE("a stored standing is taken up where it makes sense") {
    race field({0.001, 0.02, 0.01}, standing{1, 2});
    CHECK(field.rivalry.has_run_long());
    field.run(100);
    CHECK(field.launches[0] == 0);
    CHECK(field.rivalry.ranking() == standing{2, 3});
    for (const standing wrong : {standing{3, 4}, standing{1, 1}, standing{0, 9}})
        CHECK(race({1, 1, 1}, wrong).rivalry.ranking() == standing{});
}

TEST_SUITE_END();
