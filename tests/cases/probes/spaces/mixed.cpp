// Pointers whose address space is chosen at run time. `data` is global, `table` constant.
#include <algorithm>
#include <cstdint>
#include <cstring>
#include <functional>
#include <optional>
#include <span>
#include <tuple>
#include <variant>

constexpr int table[8] = {2, 3, 5, 7, 11, 13, 17, 19};

static const int* any_of_three(int which, const int* global, const int* own) {
    switch (which % 3) {
    case 0: return global;
    case 1: return table;
    default: return own;
    }
}

std::int64_t probe_walk(int x, const int* data) {
    int own[8] = {x, 1, 2, 3, 4, 5, 6, -x};
    const int* p = any_of_three(x, data + x, own);
    const int* q = any_of_three(x / 3, data + x, own);
    std::int64_t sum = (p == q) + 2 * (p != own) + 4 * (p == data + x);
    for (const int* end = p + 8; p != end; ++p) sum = sum * 3 + *p + (end - p);
    std::swap(p, q);
    return sum + p[2] + q[-1];
}

static void redirect(const int** slot, const int* to) { *slot = to; }
struct link {
    const int* value;
    link* next;
};

std::int64_t probe_pointers_in_memory(int x, const int* data) {
    int own = x * 5;
    const int* slots[4] = {data, table, &own, nullptr};
    redirect(&slots[x % 4], x & 4 ? &own : x & 8 ? nullptr : table + 3);
    link c{slots[2], nullptr}, b{slots[1], &c}, a{slots[0], &b};
    if (x & 16) c.next = &a, a.next = nullptr;
    std::int64_t sum = 0;
    for (link* at = x & 16 ? &b : &a; at; at = at->next)
        sum = sum * 11 + (at->value ? *at->value : -1);
    link copy;
    std::memcpy(&copy, &b, sizeof copy);
    return sum + (copy.value ? *copy.value : 0) + std::count(slots, slots + 4, nullptr);
}

static int from_void(const void* p, int k) { return static_cast<const int*>(p)[k]; }

std::int64_t probe_erased(int x, const int* data) {
    alignas(16) int own[8] = {x, 9, 8, 7, 6};
    const void* erased = any_of_three(x, data, own);
    const auto bits = reinterpret_cast<std::uintptr_t>(erased);
    const auto* bytes = static_cast<const unsigned char*>(erased);
    const bool is_aligned = reinterpret_cast<std::uintptr_t>(own) % 16 == 0;
    return from_void(erased, 1) + *reinterpret_cast<const int*>(bits + 8) * 100 + bytes[4] +
           is_aligned;
}

std::int64_t probe_library_holders(int x, const int* data) {
    int own[4] = {x, 2, 3, 4};
    std::span<const int> view = x & 1   ? std::span<const int>(own)
                                : x & 2 ? std::span<const int>(table)
                                        : std::span(data, 9);
    std::optional<std::reference_wrapper<const int>> best;
    if (x & 4)
        best = view[1];
    else if (x & 8)
        best = own[2];
    std::variant<const int*, std::int64_t, std::span<const int>> held = view;
    if (x % 5 == 0) held = table + 2;
    if (x % 5 == 1) held = std::int64_t{x};
    const auto [low, high] = std::minmax(data[x], own[0]);
    const std::tuple<const int&, const int&> tied =
        x & 16 ? std::tie(data[1], table[1]) : std::tie(table[2], low);
    const int value = held.index() == 0   ? *std::get<0>(held)
                      : held.index() == 1 ? int(std::get<1>(held))
                                          : std::get<2>(held).back();
    return view.last(2)[0] + (best ? best->get() * 10 : 0) + value * 1000 + low - high +
           std::get<1>(tied);
}

struct point {
    int x, y;
    int dot(const point& other) const { return x * other.x + y * other.y; }
};
constexpr point corners[] = {{1, 2}, {3, 4}};

std::int64_t probe_methods(int x, const int* data) {
    point own{x, 1}, loaded;
    std::memcpy(&loaded, data + x, sizeof loaded);
    const point& a = x & 1 ? own : corners[x >> 1 & 1];
    const point whole = x & 4 ? a : loaded;
    int grid[2][3] = {{1, 2, 3}, {4, 5, x}};
    static constexpr int fixed[2][3] = {{9, 8, 7}, {6, 5, 4}};
    const int(*rows)[3] = x & 8 ? grid : fixed;
    return a.dot(corners[0]) + corners[1].dot(a) + whole.dot(own) + rows[1][x % 3];
}

std::int64_t probe_bytes(int x, const int* data) {
    char text[24] = "alpha";
    const char* other = x & 1 ? "beta" : text + 2;
    char copy[24] = {};
    std::strcpy(copy, other);
    std::strcat(copy, "-pha");
    std::memmove(text + 1, text, 5 + x % 3);
    std::memset(text + 10, x, x % 7);
    int words[6] = {};
    std::memcpy(reinterpret_cast<char*>(words) + x % 5, data, 13);
    std::memmove(words, words + 1, 12);
    return std::int64_t(std::strlen(copy)) + (std::strcmp(copy, text) > 0) * 16 +
           (std::strstr(copy, "ph") - copy) * 32 + text[11] + words[1] +
           (std::memcmp(words, data, 4) == 0) + (std::strchr(other, 'a') - other);
}
