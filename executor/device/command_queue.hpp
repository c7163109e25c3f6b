// One order of commands, carried by two OpenCL queues. Profiling slows every command on some GPUs,
// and only a whole queue can have it, so commands move to such a queue while their times are
// wanted.
#pragma once

#include "device/devices.hpp"

#include <atomic>
#include <mutex>
#include <shared_mutex>

namespace cleat::detail {

enum class profiling { as_is, off, on };

class command_queue {
public:
    /// Works in the `adopted` queue alone, or else makes its own.
    command_queue(const cl::Context& context, const device_traits& device,
                  cl::CommandQueue adopted = {});
    command_queue(const command_queue&) = delete;
    command_queue& operator=(const command_queue&) = delete;
    ~command_queue();

    /// The right to add commands to a queue. A thread may hold only one at a time.
    struct turn {
        cl_command_queue queue = nullptr;
        std::shared_lock<std::shared_mutex> shared;
        std::unique_lock<std::shared_mutex> alone;

        operator cl_command_queue() const { return queue; }
    };

    /// For one command, as in clEnqueueFillBuffer(commands.next(), ...).
    turn next(profiling wish = profiling::as_is) {
        return is_guarded_ ? guarded_turn(wish, false) : turn{current()};
    }
    /// For several commands that no other thread's may come between. Only for a local GPU.
    turn next_alone(profiling wish) { return guarded_turn(wish, true); }

    /// The queue to wait for, whose end comes after all commands so far.
    cl_command_queue current() const { return current_; }
    void flush() const { check(clFlush(current()), "clFlush"); }

    /// A queue for the user's own commands. From then on it is the only one.
    cl_command_queue lend();

private:
    turn guarded_turn(profiling wish, bool alone);
    void move_to(cl_command_queue other);

    /// A CPU gains nothing from a second queue or from staging, so its commands take no lock.
    const bool is_guarded_;
    const bool is_remote_;
    cl::CommandQueue profiled_;
    /// Null where there is only one.
    cl::CommandQueue plain_;
    std::atomic<cl_command_queue> current_;
    std::atomic<bool> is_lent_ = false;
    /// Held while a turn is being taken, so that one who waits to be alone is not overtaken.
    std::mutex gate_;
    std::shared_mutex turns_;
};

} // namespace cleat::detail
