#include "split/schedule.hpp"

#include <algorithm>

namespace cleat::detail {
namespace {

/// Keeps progress flowing, and the other devices' wait short when one fails.
constexpr double longest_chunk_seconds = 0.25;
/// A device holds two chunks, so each is well under half its share of what is left.
constexpr double part_of_share = 0.25;

} // namespace

chunk_schedule::chunk_schedule(std::int64_t pieces, std::size_t devices,
                               std::function<bool(piece_run)> is_small_enough)
    : pieces_(pieces), next_(static_cast<std::int64_t>(devices)), workers_(devices),
      is_small_enough_(std::move(is_small_enough)) {}

/// 0 if the others would be through with everything before this one with one more piece.
std::int64_t chunk_schedule::share_of(const worker& self) const {
    if (self.rate == 0) return 1;
    const auto left = static_cast<double>(pieces_ - next_);
    double others_work = left;
    double known_rate = 0;
    double total_rate = 0;
    for (const worker& other : workers_) {
        if (other.is_retired || &other == &self) continue;
        others_work += static_cast<double>(other.taken - other.done);
        known_rate += other.rate;
        total_rate += other.rate == 0 ? self.rate : other.rate;
    }
    if (static_cast<double>(self.taken - self.done + 1) * known_rate > others_work * self.rate &&
        known_rate > self.rate)
        return 0;
    const double fair =
        total_rate == 0 ? left : part_of_share * left * self.rate / (self.rate + total_rate);
    return static_cast<std::int64_t>(
        std::clamp(std::min(fair, longest_chunk_seconds * self.rate), 1.0, left));
}

std::optional<piece_run> chunk_schedule::take(std::size_t device) {
    const std::scoped_lock lock(mutex_);
    worker& self = workers_[device];
    if (self.is_retired) return std::nullopt;
    piece_run run{static_cast<std::int64_t>(device), 1};
    if (self.taken > 0) {
        run = {next_, next_ < pieces_ ? std::min(share_of(self), pieces_ - next_) : 0};
        while (run.count > 1 && !is_small_enough_(run)) run.count = run.count * 3 / 4;
        next_ += run.count;
    }
    self.taken += run.count;
    self.is_retired = run.count == 0;
    return self.is_retired ? std::nullopt : std::optional(run);
}

void chunk_schedule::finish(std::size_t device, piece_run done, double seconds) {
    const std::scoped_lock lock(mutex_);
    worker& self = workers_[device];
    self.done += done.count;
    self.rate = static_cast<double>(self.done) / std::max(seconds, 1e-9);
}

void chunk_schedule::cancel() {
    const std::scoped_lock lock(mutex_);
    for (worker& each : workers_) each.is_retired = true;
}

} // namespace cleat::detail
