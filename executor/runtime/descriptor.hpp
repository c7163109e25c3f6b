// A POSIX file descriptor that closes itself.
#pragma once

#include <cleat/error.hpp>

#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace cleat::detail {

class descriptor {
public:
    explicit descriptor(int number = -1) : number_(number) {}
    descriptor(descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
    descriptor& operator=(descriptor&& other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }
    ~descriptor() { close(); }

    int get() const { return number_; }
    explicit operator bool() const { return number_ >= 0; }

    /// False if the system reports a write that failed late.
    bool close() { return number_ < 0 || ::close(std::exchange(number_, -1)) == 0; }

private:
    int number_;
};

/// Throws "cannot ACTION 'NAME': CAUSE".
[[noreturn]] inline void fail_to(const char* action, const std::string& name, int code = errno) {
    throw error(std::string("cannot ") + action + " '" + name +
                "': " + std::generic_category().message(code));
}

} // namespace cleat::detail
