// Finds the fastest of several ways to run one class of launches, from the times of those very
// launches. Pure: it has no clock, and knows nothing of what the entrants are.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <vector>

namespace cleat::detail {

/// The best entrant so far, and the next to meet it. It is all that a later process needs to go on.
struct standing {
    std::size_t leader = 0;
    std::size_t challenger = 1;

    bool operator==(const standing&) const = default;
};

/// The leader runs, and its time is credit. Once that pays for the challenger's build, the two take
/// turns for a few timed launches, and the faster leads. Times may come late, or never.
class contest {
public:
    /// One launch. `work` is its size, by which times are compared.
    struct turn {
        std::size_t entrant = 0;
        bool is_timed = false;
        double work = 1;
        int round = 0;
    };

    /// `needs_build` is false for an entrant that shares the build of the one before it. A `stored`
    /// standing that makes no sense is ignored.
    explicit contest(std::vector<bool> needs_build, std::optional<standing> stored = {});

    turn next(double work, double build_seconds);

    /// Takes the time of a timed turn. True if that decided a duel.
    bool record(const turn& taken, double seconds);

    /// The entrant cannot run. False if it led, and no other is left to lead.
    bool drop(std::size_t entrant);

    const standing& ranking() const { return ranking_; }
    bool is_over() const { return ranking_.challenger >= needs_build_.size(); }
    /// Whether the launches have taken longer than a build, here or in an earlier process.
    bool has_run_long() const { return has_run_long_; }

private:
    enum class phase { calibrating, saving, duelling };
    void begin(phase next);

    std::vector<bool> needs_build_;
    standing ranking_;
    /// The entrants before this one have been dropped.
    std::size_t first_hope_ = 0;
    bool has_run_long_ = false;

    phase phase_ = phase::calibrating;
    /// Counts the phases, so that a time from an earlier one is ignored.
    int round_ = 0;
    std::size_t turns_timed_ = 0;
    /// In seconds for a unit of work: this phase's times of the leader and of the challenger.
    std::array<std::vector<double>, 2> rates_;
    double leader_rate_ = 0;

    double uncredited_work_ = 0;
    double credit_ = 0;
    double build_seconds_ = 0;
};

} // namespace cleat::detail
