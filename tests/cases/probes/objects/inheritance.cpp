// Virtual bases, virtual calls, and layouts that C cannot write.
#include <cstdint>
#include <new>

struct root {
    int id;
    explicit root(int value) : id(value) {}
    virtual int kind() const { return 1; }
    virtual ~root() = default;
};
struct left : virtual root {
    int seen;
    explicit left(int v) : root(v + 1), seen(kind() * 100 + id) {}
    int kind() const override { return 2; }
};
struct right : virtual root {
    char tag = 7;
    right() : root(-1) { tag += char(kind()); }
    virtual int weight() const { return tag + id; }
};
struct diamond final : left, right {
    short extra;
    explicit diamond(int v) : root(v * 3), left(v), extra(short(v)) {}
    int weight() const override { return right::weight() * 2 + extra; }
};
static int through(const root& r) { return r.kind() * 1000 + r.id; }

std::int64_t probe_diamond(int x, const int* data) {
    diamond d(data[x]);
    left l(x);
    right r;
    diamond copy = d;
    copy.id += 5;
    d = copy;
    const right* picks[] = {&d, &r, nullptr};
    const right* pick = picks[x % 3];
    const root* base = pick;
    return (base ? through(*base) + pick->weight() : -1) + through(l) * 7 + d.seen + l.seen * 3 +
           static_cast<const diamond*>(picks[0])->extra;
}

struct shape {
    virtual float area() const = 0;
    virtual const shape* self() const { return this; }
    virtual ~shape() {}
};
struct named {
    virtual int letter() const { return 'n'; }
};
struct square : named, shape {
    float side;
    int* log;
    square(float s, int* l) : side(s), log(l) {}
    ~square() override { *log += 10; }
    float area() const override { return side * side; }
    const square* self() const override { return this; }
};
struct strip : shape {
    float area() const override { return 3; }
};

std::int64_t probe_virtual_calls(int x, const int* data) {
    int log = 0;
    alignas(square) unsigned char room[sizeof(square)];
    shape* made =
        x % 2 ? static_cast<shape*>(new (room) square(float(data[x]), &log)) : new (room) strip;
    const float area = made->self()->area();
    made->~shape();
    return std::int64_t(area) + log;
}

struct padded {
    padded() {}
    int word = 1;
    char last = 2;
};
struct in_tail : padded {
    char packed = 3;
};
struct nothing {};
struct overlapping {
    [[no_unique_address]] padded head;
    [[no_unique_address]] nothing none;
    char after = 9;
};

std::int64_t probe_tail_padding(int x, const int* data) {
    in_tail a;
    overlapping o;
    padded p;
    a.packed = char(x), o.after = char(x + 1), p.word = data[x], p.last = 5;
    static_cast<padded&>(a) = p;
    o.head = p;
    o.none = nothing{};
    nothing several[3];
    return a.word + a.packed * 10000 + o.after * 1000000 + o.head.last + sizeof a + sizeof o +
           (&several[2] - several);
}

struct account {
    int plain, other;
    int add(int v) { return plain += v; }
    virtual int scale(int v) { return plain * v; }
};
struct savings : named, account {
    int scale(int v) override { return other * v + 1; }
};

std::int64_t probe_member_pointers(int x, const int* data) {
    savings s;
    s.plain = data[x], s.other = x;
    int account::* field = x & 1 ? &account::plain : &account::other;
    int savings::* wider = field;
    int (savings::* methods[])(int) = {&account::add, &account::scale, &savings::scale, nullptr};
    int account::* none{};
    s.*wider += 3;
    const auto method = methods[x % 4];
    return (method ? (s.*method)(5) : -7) + (&s)->*field * 3 + (none == nullptr) +
           (method == methods[0]) * 100000;
}

static int twice(int v) { return 2 * v; }
static int negated(int v) { return -v; }
static int apply(int (&f)(int), int v) { return f(v); }
constexpr int (*table[])(int) = {twice, negated, [](int v) { return v * v; }};
static auto choose(int x) {
    return x & 4 ? &twice : +[](int v) { return v + 1; };
}

std::int64_t probe_function_pointers(int x, const int* data) {
    int (*generic)(int) = [](auto v) { return v ^ 5; };
    return table[x % 3](data[x]) + apply(negated, x) * choose(x)(3) + generic(x) +
           (choose(x) == twice);
}

struct inherits_constructor : left {
    using left::left;
    inherits_constructor() : inherits_constructor(0, 0) {}
    inherits_constructor(int a, int b) : root(a), left(b) {}
};

std::int64_t probe_delegation(int x, const int*) {
    return inherits_constructor().seen + inherits_constructor(x, 2).id;
}
