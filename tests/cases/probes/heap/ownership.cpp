#include <any>
#include <cstdint>
#include <functional>
#include <memory>

struct node {
    int key;
    std::unique_ptr<node> sides[2];
};
static void insert(std::unique_ptr<node>& at, int key) {
    if (at) return insert(at->sides[key > at->key], key);
    at.reset(new node{key, {}});
}
static std::uint64_t digest(const node* at) {
    return at ? digest(at->sides[0].get()) * 3 + at->key + digest(at->sides[1].get()) * 7 : 1;
}
std::int64_t probe_unique_tree(int x, const int* data) {
    std::unique_ptr<node> root;
    for (int k = 0; k < 12; ++k) insert(root, data[x + k]);
    const auto squares = std::make_unique<int[]>(x + 1);
    return std::int64_t(digest(root.get())) + squares[x];
}

struct shared_link : std::enable_shared_from_this<shared_link> {
    int value = 0;
    std::shared_ptr<shared_link> next;
};
std::int64_t probe_shared(int x, const int* data) {
    std::shared_ptr<shared_link> head;
    std::weak_ptr<shared_link> watched;
    for (int k = 0; k < 5; ++k) {
        const auto made = std::make_shared<shared_link>();
        made->value = data[x + k];
        made->next = head;
        head = made->shared_from_this();
        if (k == x % 5) watched = head;
    }
    head = head->next->next;
    const std::shared_ptr<shared_link> seen = watched.lock();
    return seen ? seen->value * 10 + seen.use_count() : head->value;
}

std::int64_t probe_function(int x, const int* data) {
    const int table[8] = {data[x], data[x + 1], data[x + 2], 4, 5, 6, 7, 8};
    std::function<int(int)> change;
    if (x % 3 == 1) change = [table](int v) { return table[v & 7]; };
    if (x % 3 == 2) change = std::negate<int>();
    const std::function<int(int)> copy = change;
    return copy ? copy(x) : 9;
}

std::int64_t probe_recursive_function(int x, const int* data) {
    std::function<std::int64_t(int)> paths = [&](int n) -> std::int64_t {
        return n < 2 ? data[n + 1] : paths(n - 1) + paths(n - 2);
    };
    return paths(x % 8);
}

std::int64_t probe_any(int x, const int* data) {
    struct large {
        std::int64_t values[4];
    };
    std::any held = data[x];
    if (x % 2) held = large{{1, 2, x, 4}};
    if (const large* found = std::any_cast<large>(&held)) return found->values[2];
    return held.type() == typeid(int) ? std::any_cast<int>(held) : -1;
}
