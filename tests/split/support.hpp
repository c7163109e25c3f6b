// What the tests of split launches share.
#pragma once

#include "../executor/support.hpp"

#include <cstring>

namespace cleat::test {

inline constexpr std::size_t small_limit = 48 << 10;

/// Relative to the program, so that it also runs on another machine.
inline std::string split_data(const std::string& name) {
    return os::own_directory() / "../tests/split/modules" / name;
}

inline std::string split_module() { return split_data("kernels.json"); }

/// Where a piece of kernels.cpp is, as messages give it.
inline std::string line_of(const std::string& code) {
    const std::string source = os::read_file(split_data("kernels.cpp"));
    REQUIRE(source.find(code) != std::string::npos);
    return "kernels.cpp:" +
           std::to_string(1 + std::ranges::count(source.substr(0, source.find(code)), '\n')) + ")";
}

/// An array that owns its elements, which are whole numbers below 1000 in no order.
template <class T, int Rank = 1>
struct grid {
    static constexpr int rank = Rank;

    template <class... Extents>
    explicit grid(Extents... sizes) : extents(sizes...), values((std::size_t{1} * ... * sizes)) {
        static unsigned state = 1;
        for (T& value : values) {
            state = state * 69069 + 1;
            value = static_cast<T>((state >> 12) % 1000);
        }
    }

    std::int64_t extent(int axis) const { return extents[axis]; }
    T* data() const { return values.data(); }

    bool operator==(const grid& other) const {
        return std::memcmp(data(), other.data(), values.size() * sizeof(T)) == 0;
    }

    shape extents;
    /// As a view's are.
    mutable std::vector<T> values;
};

/// An executor with the test module.
struct setting {
    setting(std::string label, const std::string& devices, std::size_t limit, bool copies,
            const load_options& options = {})
        : name(std::move(label)), device(open(devices, limit, copies)),
          kernels(device.load(split_module(), options)) {}

    std::uint64_t total(std::uint64_t detail::statistics::* figure) const {
        std::uint64_t sum = 0;
        for (const executor& member : detail::members_of(device))
            sum += detail::statistics_of(member).*figure;
        return sum;
    }

    std::string name;
    executor device;
    program kernels;

private:
    static executor open(const std::string& devices, std::size_t limit, bool copies) {
        const scoped_variable forced("CLEAT_MEMORY_LIMIT", limit != 0 ? std::to_string(limit) : "");
        const scoped_variable sharing("CLEAT_ZERO_COPY", copies ? "0" : "1");
        return executor(devices);
    }
};

} // namespace cleat::test
