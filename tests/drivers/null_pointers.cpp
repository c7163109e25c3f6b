// Each kernel writes 1, on the host and wherever null is what it should be. `never` is false, but
// the translator cannot know, so it must keep each pointer's address space. See check_nulls.py.
#include <cleat/kernel.hpp>

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <optional>

namespace {

bool never() { return cleat::opencl::get_global_id(0) != 0; }

struct link {
    int weight;
    int* to;
};

struct variant {
    int kind;
    union {
        int* to;
        long number;
    };
};

struct table {
    variant rows[2];
};

constexpr link no_link{3, nullptr};
constexpr variant no_variants[2] = {{.kind = 1}, {.kind = 2}};

/// Not inlined by the translator, so that the object stays whole.
template <class Holder>
[[gnu::noinline]] int is_null_after(Holder& holder, int* target) {
    for (int k = 0; k < 2; ++k)
        if (never()) holder.to = target + k;
    return holder.to == nullptr ? 1 : 0;
}

int cases(int* target) {
    link zeroed{};
    link cleared;
    std::memset(&cleared, 0, sizeof cleared);
    link copied = no_link;
    return is_null_after(zeroed, target) & is_null_after(cleared, target) &
           is_null_after(copied, target);
}

int union_cases(int* target) {
    variant zeroed{};
    variant cleared;
    std::memset(&cleared, 0, sizeof cleared);
    table nested;
    std::memset(&nested, 0, sizeof nested);
    variant copied = no_variants[never() ? 0 : 1];
    return is_null_after(zeroed, target) & is_null_after(cleared, target) &
           is_null_after(nested.rows[1], target) & is_null_after(copied, target);
}

int byte_cases(int* target) {
    link wiped;
    for (std::size_t k = 0; k < sizeof wiped; ++k) reinterpret_cast<char*>(&wiped)[k] = 0;
    std::array<int*, 2> many{};
    if (never()) many[1] = target;
    return is_null_after(wiped, target) & (many[never() ? 0 : 1] == nullptr ? 1 : 0);
}

int number_cases(int* target) {
    int* pointer = never() ? target : nullptr;
    const auto number = reinterpret_cast<std::uintptr_t>(pointer);
    const int* back = std::bit_cast<int*>(never() ? number : std::uintptr_t{0});
    const std::optional<int*> wrapped = pointer;
    return number == 0 && back == nullptr && *wrapped == nullptr && !pointer ? 1 : 0;
}

template <int (*Cases)(int*)>
int in_private() {
    int own[2] = {};
    return Cases(own);
}

[[cleat::local]] int shared[2];

} // namespace

[[cleat::kernel]] void private_structs(int* out) { *out = in_private<cases>(); }
[[cleat::kernel]] void private_unions(int* out) { *out = in_private<union_cases>(); }
[[cleat::kernel]] void private_bytes(int* out) { *out = in_private<byte_cases>(); }
[[cleat::kernel]] void private_numbers(int* out) { *out = in_private<number_cases>(); }
[[cleat::kernel]] void local_structs(int* out) { *out = cases(shared); }
[[cleat::kernel]] void local_unions(int* out) { *out = union_cases(shared); }
[[cleat::kernel]] void local_bytes(int* out) { *out = byte_cases(shared); }
[[cleat::kernel]] void local_numbers(int* out) { *out = number_cases(shared); }

[[cleat::kernel]] void mixed_spaces(int* out) {
    int own[2] = {};
    int* target = never() ? own : (cleat::opencl::get_global_id(0) > 5 ? shared : out);
    *out = cases(target) & union_cases(target) & number_cases(target);
}
