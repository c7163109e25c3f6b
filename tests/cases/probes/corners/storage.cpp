// Objects that point into themselves, aliases, and alignment.
#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <cstring>
#include <memory>

struct vec {
    float x, y, z;
    float& operator[](int k) { return (&x)[k]; }
};
static int first_after_store(std::array<int, 5> copy, int& original) {
    original = 9;
    return ++copy[0] + copy[1];
}

std::int64_t probe_aliases(int x, const int* data) {
    vec v{1, 2, 3};
    v[x % 3] = float(data[x]);
    std::array<int, 5> cells{x, 2, 3};
    int a = first_after_store(cells, cells[1]), b = data[x];
    int& lower = a < b ? a : b;
    a += 2000;
    const int& higher = std::max(a, b);
    b += 5000;
    ++lower;
    return a + 3 * b + higher + cells[0] + cells[1] + std::int64_t(v.x + 2 * v.y + 3 * v.z);
}

struct node {
    int key;
    node *left = nullptr, *right = nullptr;
};

std::int64_t probe_tree(int x, const int* data) {
    node pool[12], *root = nullptr;
    for (node& added : pool) {
        added.key = data[x++];
        node** slot = &root;
        while (*slot) slot = added.key < (*slot)->key ? &(*slot)->left : &(*slot)->right;
        *slot = &added;
    }
    std::int64_t hash = 0;
    for (const node* at = root; at; at = at->key & 1 ? at->left : at->right)
        hash = hash * 13 + (at - pool);
    return hash;
}

std::int64_t probe_alignment(int x, const int*) {
    char odd[3] = {1, 2, char(x)};
    alignas(64) char room[70];
    alignas(32) int one = x;
    room[x] = odd[x % 3];
    void* start = room + 1;
    std::size_t left = 69;
    std::align(16, 4, start, left);
    return reinterpret_cast<std::uintptr_t>(room) % 64 +
           reinterpret_cast<std::uintptr_t>(&one) % 32 + room[x] +
           (static_cast<char*>(start) - room) + sizeof room;
}

std::int64_t probe_parts_of_words(int x, const int* data) {
    std::uint64_t word = ~0ULL;
    std::uint32_t three = 0;
    std::memcpy(&word, data + x, x % 9);
    std::memcpy(&three, data + x, 3);
    std::atomic<int> own{x};
    int expected = x & ~1;
    own.compare_exchange_strong(expected, data[x]);
    return std::int64_t(word ^ three) ^ own.load();
}
