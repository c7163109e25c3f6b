#include <array>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <typeinfo>
#include <variant>
#include <vector>

static std::int64_t digest(const char* text) {
    std::uint64_t sum = 0;
    while (*text != 0) sum = sum * 31 + std::uint64_t(*text++);
    return std::int64_t(sum);
}

struct own_error : std::runtime_error {
    using runtime_error::runtime_error;
};

std::int64_t probe_what(int x, const int* data) {
    try {
        switch (x % 7) {
        case 0: throw own_error("value " + std::to_string(data[x]));
        case 1: throw std::invalid_argument(x > 30 ? "late" : "early");
        case 2: return std::vector<int>(20).at(x);
        case 3: return std::array<int, 9>{}.at(x);
        case 4: return std::optional<int>().value();
        case 5: return std::get<0>(std::variant<int, char>('c'));
        default: throw std::bad_alloc();
        }
    } catch (const std::logic_error& error) {
        const std::logic_error copy = error;
        return digest(copy.what()) ^ 1;
    } catch (const std::exception& error) {
        return digest(error.what());
    }
}

std::int64_t probe_numbers_from_text(int x, const int*) {
    constexpr const char* texts[] = {" -42x", "0x1f", "z", "99999999999", "-9223372036854775809",
                                     "+017"};
    try {
        std::size_t length = 0;
        const int number = std::stoi(texts[x % 6], &length, x % 5 == 0 ? 0 : 7 + x % 30);
        return std::int64_t(number) * 100 + std::int64_t(length);
    } catch (const std::out_of_range&) {
        return 1;
    } catch (const std::invalid_argument& error) {
        return digest(error.what());
    }
}

struct fragile {
    int value;
    fragile(int given) : value(given) {}
    fragile(const fragile& other) : value(other.value) {
        if (value % 5 == 0) throw value;
    }
};
std::int64_t probe_container_stays_whole(int x, const int* data) {
    std::vector<fragile> values;
    int failures = 0;
    for (int k = 0; k < 10; ++k) {
        try {
            values.emplace_back(data[x + k]);
        } catch (int) {
            ++failures;
        }
    }
    return values.back().value * 100 + failures;
}

struct top {
    virtual ~top() = default;
};
struct left : virtual top {
    int seen = typeid(*this) == typeid(left) ? 1 : 2;
};
struct right : virtual top {
    int value = 5;
};
struct bottom : left, right {};
struct secretive : left, private right {};

std::int64_t probe_dynamic_types(int x, const int*) {
    left only_left;
    bottom both;
    secretive hidden;
    top* const objects[] = {&only_left, &both, static_cast<left*>(&hidden), nullptr};
    top* object = objects[x % 4];
    auto* as_left = dynamic_cast<left*>(object);
    const right* across = dynamic_cast<right*>(as_left);
    std::int64_t sum = (as_left ? as_left->seen : 0) + (across ? 10 * across->value : 0);
    sum += dynamic_cast<void*>(object) == &both ? 100 : 0;
    try {
        sum += typeid(*object) == typeid(bottom) ? 1000 : 0;
        sum += dynamic_cast<bottom&>(*object).value * 10'000;
    } catch (const std::exception& error) {
        sum ^= digest(error.what());
    }
    return sum ^ digest(typeid(const std::array<int, 2>*).name());
}
