// The plain numbers that fill large tables, read in one pass and mostly with one division.
#pragma once

#include "formats/number.hpp"

#include <bit>
#include <charconv>
#include <cstring>

namespace cleat::cli {

/// Finds a number of the form [-]digits[.digits][e[+-]digits] and stores it as store_text() would.
/// It is inlined so that its members stay in registers.
class quick_number {
public:
    [[gnu::always_inline]] quick_number(const char* start, const char* limit, char decimal_mark)
        : start_(start), end_(start), limit_(limit), negative_(take('-')) {
        digit_count_ = take_digits(digits_);
        if (digit_count_ > 0 && take(decimal_mark)) {
            exponent_ = -take_digits(digits_);
            digit_count_ -= exponent_;
        }
        if (take('e') || take('E')) {
            const bool down = !take('+') && take('-');
            std::uint64_t power = 0;
            if (const std::int64_t length = take_digits(power); length == 0 || length > 4)
                digit_count_ = 0;
            exponent_ += static_cast<std::int64_t>(power & 0xFFFF) * (down ? -1 : 1);
        }
    }

    /// The first character after the number.
    const char* end() const { return end_; }

    /// False for whatever needs more care, errors included.
    [[gnu::always_inline]] bool store_as(const scalar_type& type, char* to) const {
        if (digit_count_ == 0) return false;
        if (type.kind == scalar_kind::floating)
            return type.size == 4 ? store_real<float>(to)
                                  : type.size == 8 && store_real<double>(to);
        if (digit_count_ > 18 || exponent_ != 0 || type.bit_width != 0 ||
            digits_ > largest_value(type) ||
            (negative_ && type.kind != scalar_kind::signed_integer))
            return false;
        store_bits(type, negative_ ? 0 - digits_ : digits_, to);
        return true;
    }

private:
    bool take(char wanted) {
        const bool found = end_ != limit_ && *end_ == wanted;
        end_ += found;
        return found;
    }

    /// `value` wraps after 19 digits.
    std::int64_t take_digits(std::uint64_t& value) {
        const char* first = end_;
        for (unsigned digit = 0; end_ != limit_ && (digit = *end_ - '0') <= 9; ++end_)
            value = value * 10 + digit;
        return end_ - first;
    }

    template <class Real>
    [[gnu::always_inline]] bool store_real(char* to) const {
        static constexpr double powers[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                            1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                            1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
        constexpr bool narrow = sizeof(Real) < sizeof(double);
        // Up to 2^53 both operands are exact, so the one operation rounds correctly. Beyond that
        // it may be two units off, which a float does not notice except near a tie.
        bool sure = digit_count_ <= 19 && exponent_ >= -22 && exponent_ <= (narrow ? 19 : 22) &&
                    (narrow || digits_ <= 1ULL << 53);
        Real value = 0;
        if (sure) {
            const auto whole = static_cast<double>(digits_);
            const double wide =
                exponent_ < 0 ? whole / powers[-exponent_] : whole * powers[exponent_];
            constexpr std::uint64_t tie = 1 << 28; // Among the 29 bits that a float drops.
            sure = !narrow || (std::bit_cast<std::uint64_t>(wide) - tie + 4) % (2 * tie) > 8;
            value = std::bit_cast<double>(std::bit_cast<std::uint64_t>(wide) |
                                          std::uint64_t{negative_} << 63);
        }
        if (!sure) {
            const auto [stop, error] = std::from_chars(start_, end_, value);
            if (stop != end_ || error != std::errc()) return false;
        }
        std::memcpy(to, &value, sizeof value);
        return true;
    }

    const char* start_;
    const char* end_;
    const char* limit_;
    bool negative_;
    std::uint64_t digits_ = 0;
    std::int64_t digit_count_ = 0;
    std::int64_t exponent_ = 0;
};

} // namespace cleat::cli
