// When objects are built and destroyed, and where.
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <utility>

struct trace {
    std::uint64_t hash = 1;
    int add(int v) { return hash = hash * 31 + unsigned(v), v; }
};
struct noisy {
    trace* log;
    int id;
    noisy(trace& t, int i) : log(&t), id(t.add(i)) {}
    noisy(const noisy& o) : log(o.log), id(log->add(o.id + 100)) {}
    noisy(noisy&& o) noexcept : log(o.log), id(log->add(std::exchange(o.id, 0) + 200)) {}
    ~noisy() { log->add(-id); }
    explicit operator bool() const { return id % 3 != 0; }
};

std::int64_t probe_goto(int x, const int* data) {
    trace t;
    int rounds = 0;
    {
        noisy outer(t, 1);
    again:
        noisy each(t, 2 + rounds);
        for (int k = 0; k < 4; ++k) {
            noisy inner(t, 10 + k);
            if (k == x % 5 && ++rounds < 3) goto again;
            if (data[x + k] % 4 == 0) goto out;
            if (k == 1) continue;
            noisy late(t, 20);
        }
    }
out:
    if (x & 1) goto inside;
    while (rounds < 6) {
        t.add(rounds);
    inside:
        rounds += 2;
    }
    return std::int64_t(t.hash);
}

std::int64_t probe_conditions(int x, const int* data) {
    trace t;
    int k = x;
    while (noisy n{t, ++k}) {
        if (k % 5 == 0) continue;
        if (k % 7 == 0) break;
    }
    if (noisy n{t, x}; data[x] > 0 && noisy(t, x + 1))
        t.add(5);
    else if (noisy(t, x + 2) || noisy(t, 9))
        t.add(6);
    for (int j = 0; noisy(t, j + 1); j += noisy(t, 1).id) t.add(j);
    const noisy& kept = x & 2 ? noisy(t, 7) : noisy(t, 8);
    const int& part = noisy(t, 40).id;
    switch (noisy n{t, x % 4}; n.id) {
    case 0: {
        noisy a(t, 50);
        break;
    }
    case 1: return std::int64_t(t.hash);
    default: t.add(kept.id + part);
    }
    return std::int64_t(t.hash);
}

struct anchored {
    anchored* self = this;
    int value;
    explicit anchored(int v) : value(v) {}
    anchored(const anchored&) = delete;
};
struct holder {
    anchored first, rest[2];
};
static anchored anchor(int v) { return v > 0 ? anchored(v) : anchored(-v); }
static int is_home(anchored a) { return a.self == &a; }

std::int64_t probe_elision(int x, const int* data) {
    holder h{anchor(data[x]), {anchor(1), anchor(x)}};
    auto closure = [a = anchor(x)] { return a.self == &a; };
    return (h.first.self == &h.first) + 2 * (h.rest[1].self == &h.rest[1]) +
           4 * is_home(anchor(x)) + 8 * closure() + 16 * h.first.self->value;
}

static int total(std::initializer_list<noisy> items) {
    int sum = 0;
    for (const noisy& item : items) sum += item.id;
    return sum;
}
struct owner {
    noisy parts[2];
};

std::int64_t probe_arrays_and_lists(int x, const int*) {
    trace t;
    {
        t.add(total({{t, 1}, {t, x}}));
        owner o{{{t, 2}, {t, 3}}};
        owner moved = std::move(o);
        auto copy = [moved, list = std::initializer_list<int>{}] { return moved.parts[1].id; };
        auto [a, b] = moved.parts;
        t.add(copy() + a.id + b.id);
        union slot {
            noisy live;
            slot() {}
            ~slot() {}
        } s;
        std::construct_at(&s.live, t, x);
        std::destroy_at(&s.live);
    }
    return std::int64_t(t.hash);
}

std::int64_t probe_duff(int x, const int* data) {
    std::int64_t sum = 0;
    int rounds = (x + 4) / 4;
    switch ((x + 1) % 4) {
    case 0:
        do {
            sum += *data++;
            [[fallthrough]];
        case 3: sum ^= *data++; [[fallthrough]];
        case 2: sum -= *data++; [[fallthrough]];
        case 1: sum += 2 * *data++;
        } while (--rounds > 0);
    }
    return sum;
}

struct counter {
    int count;
    auto by_copy() {
        return [*this](int v) mutable { return count += v; };
    }
    auto by_reference() {
        return [this]<class... T>(T... v) { return [&] { return count += (v + ...); }(); };
    }
};

std::int64_t probe_closures(int x, const int* data) {
    counter c{x};
    auto copy = c.by_copy();
    copy(1);
    int cells[3] = {data[x], 2, 3};
    auto [p, q] = std::pair{x, data[x]};
    auto pack = [](auto... v) { return [... w = v * 2] { return (w - ...); }; };
    auto with_array = [cells, &p = p, q = q](int k) { return cells[k] + ++p + q; };
    cells[0] = 0;
    const int first = with_array(x % 3);
    return first + copy(2) * 3 + c.by_reference()(1, 2, x) * 5 + pack(x, 1, 7)() + p;
}

struct flags {
    unsigned a : 3 = 1;
    int b : 7;
    bool c : 1;
    std::uint64_t wide : 41;
    enum class mode : std::uint8_t { off, on, high = 3 } m : 2;
};

std::int64_t probe_bit_fields(int x, const int* data) {
    flags f{
        .b = data[x], .c = x > 9, .wide = std::uint64_t(data[x]) << 20, .m = flags::mode(x & 3)};
    constexpr flags fixed{5, -3, true, 1ULL << 40, flags::mode::high};
    const flags* pick = x & 8 ? &f : &fixed;
    const int old = f.a++;
    const int stored = (f.b += 100);
    auto& [a, b, c, wide, m] = f;
    a -= 3;
    return old + stored * 8 + std::int64_t(pick->wide) + pick->b * pick->c + int(pick->m) + f.a;
}

#pragma pack(push, 1)
struct wire {
    char tag;
    int value;
    double real;
    short tail[2];
};
#pragma pack(pop)

std::int64_t probe_packed(int x, const int* data) {
    wire w[3] = {{1, data[x], 0.5, {1, 2}}, {}, {3, x, 8, {}}};
    w[1] = w[x % 3];
    w[1].tail[x & 1] += 4;
    return w[1].tag + w[1].value + std::int64_t(w[1].real * 4) + w[1].tail[0] + sizeof w;
}
