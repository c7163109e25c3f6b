#include "plan/contest.hpp"

#include <algorithm>
#include <utility>

namespace cleat::detail {
namespace {

/// Their median is proof against one cold start.
constexpr std::size_t samples = 3;
/// The challenger's turns in a duel. Strict turns would give it every other size of a program that
/// alternates between two.
constexpr std::array<bool, 2 * samples> challenges{true, false, false, true, true, false};
/// A challenger must take less than this share of the leader's time, since a closer one is noise.
constexpr double margin = 0.97;
/// A challenger that is this many times slower, and has lost a build's time by it, gets no more
/// turns.
constexpr double hopeless = 1.5;
/// What a challenge that needs no build costs, in builds. Some drivers compile for each group.
constexpr double price_without_build = 0.125;

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

} // namespace

contest::contest(std::vector<bool> needs_build, std::optional<standing> stored)
    : needs_build_(std::move(needs_build)) {
    if (stored && stored->leader < stored->challenger &&
        stored->challenger <= needs_build_.size()) {
        ranking_ = *stored;
        has_run_long_ = true;
    }
}

void contest::begin(phase next) {
    phase_ = next;
    round_ += 1;
    turns_timed_ = 0;
    rates_ = {};
}

contest::turn contest::next(double work, double build_seconds) {
    build_seconds_ = build_seconds;
    if (phase_ == phase::saving) {
        credit_ += std::exchange(uncredited_work_, 0) * leader_rate_;
        has_run_long_ |= credit_ > build_seconds;
        if (has_run_long_ && !is_over()) {
            const double price =
                build_seconds * (needs_build_[ranking_.challenger] ? 1 : price_without_build);
            if (credit_ > price) {
                credit_ -= price;
                begin(phase::duelling);
            }
        }
    }
    uncredited_work_ += work;

    turn taken{.entrant = ranking_.leader, .work = work, .round = round_};
    if (phase_ == phase::calibrating) taken.is_timed = turns_timed_ < samples;
    if (phase_ == phase::duelling && turns_timed_ < challenges.size()) {
        taken.is_timed = true;
        if (challenges[turns_timed_]) taken.entrant = ranking_.challenger;
    }
    turns_timed_ += taken.is_timed ? 1 : 0;
    return taken;
}

bool contest::record(const turn& taken, double seconds) {
    if (taken.round != round_) return false;
    auto& [of_leader, of_challenger] = rates_;
    const bool is_leader = taken.entrant == ranking_.leader;
    (is_leader ? of_leader : of_challenger).push_back(seconds / taken.work);
    if (phase_ == phase::calibrating) {
        if (of_leader.size() < samples) return false;
        leader_rate_ = median(of_leader);
        begin(phase::saving);
        return false;
    }

    // What a challenger loses is paid for like its build.
    const double expected = leader_rate_ * taken.work;
    const double lost = is_leader ? 0 : std::max(seconds - expected, 0.0);
    credit_ -= lost;
    if (lost <= build_seconds_ || seconds <= hopeless * expected) {
        if (of_leader.size() < samples || of_challenger.size() < samples) return false;
        const bool wins = median(of_challenger) < margin * median(of_leader);
        if (wins) ranking_.leader = ranking_.challenger;
        leader_rate_ = median(wins ? of_challenger : of_leader);
    }
    ranking_.challenger += 1;
    begin(phase::saving);
    return true;
}

bool contest::drop(std::size_t entrant) {
    if (entrant != ranking_.leader) {
        ranking_.challenger = entrant + 1;
        begin(phase::saving);
        return true;
    }
    // Those that it had beaten are in the running again.
    if (entrant == first_hope_) {
        if (entrant + 1 == needs_build_.size()) return false;
        first_hope_ += 1;
    }
    ranking_ = {first_hope_, first_hope_ + 1};
    begin(phase::calibrating);
    return true;
}

} // namespace cleat::detail
