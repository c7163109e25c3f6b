#include <cstdint>
#include <exception>

struct failure {
    int code;
};
struct padding {
    std::int64_t unused = 0;
};
struct special : padding, virtual failure {
    explicit special(int given) : failure{given} {}
};
struct hidden : private failure {};

static int fail(int how, int value) {
    static constexpr failure lasting{77};
    switch (how % 8) {
    case 0: throw value;
    case 1: throw failure{value};
    case 2: throw special(value);
    case 3: throw hidden();
    case 4: throw "text";
    case 5: throw &lasting;
    case 6: throw nullptr;
    }
    return value;
}

std::int64_t probe_by_type(int x, const int* data) {
    try {
        return fail(x, data[x]);
    } catch (long) {
        return 1;
    } catch (int value) {
        return value + 10'000;
    } catch (const failure& caught) {
        return caught.code + 20'000;
    } catch (const char* text) {
        return text ? text[1] : 30'000;
    } catch (const void* other) {
        return static_cast<const failure*>(other)->code;
    } catch (...) {
        return 40'000;
    }
}

std::int64_t probe_pointer_to_base(int x, const int*) {
    special object(x);
    try {
        throw x % 2 ? &object : nullptr;
    } catch (const failure* caught) {
        return caught ? caught->code : -1;
    }
}

static int classify() {
    try {
        throw;
    } catch (failure& caught) {
        return ++caught.code;
    } catch (...) {
        return 0;
    }
}
std::int64_t probe_rethrow(int x, const int* data) {
    int sum = 0;
    try {
        try {
            fail(x, data[x]);
        } catch (...) {
            sum += classify();
            try {
                fail(x + 1, 5);
            } catch (int) {
                sum += 3;
            }
            throw;
        }
    } catch (failure copy) {
        return sum * 10'000 + copy.code;
    } catch (...) {
        return -sum;
    }
    return 1;
}

std::int64_t probe_jumps(int x, const int* data) {
    std::int64_t sum = 0;
    for (int k = 0; k < 20; ++k) {
        try {
            if (k == x) break;
            sum += fail(x + k, data[k]);
        } catch (int) {
            continue;
        } catch (const hidden&) {
            if (k > 8) goto done;
        } catch (...) {
            sum *= 2;
        }
        ++sum;
    }
    sum = -sum;
done:
    return sum;
}

static int descend(int depth, int limit) {
    if (depth == limit) throw depth;
    try {
        return descend(depth + 1, limit) + 1;
    } catch (int found) {
        if (depth % 5 != 0) throw found * 2;
        return found;
    }
}
std::int64_t probe_through_recursion(int x, const int*) { return descend(0, 1 + x % 20); }

struct job {
    virtual int run(int value) const { return value; }
};
struct strict_job : job {
    int run(int value) const override { return value < 0 ? throw failure{value} : 2 * value; }
};
std::int64_t probe_through_indirect_calls(int x, const int* data) {
    const job plain;
    const strict_job strict;
    const job& chosen = x % 3 ? strict : plain;
    int (*const next)(int) =
        x % 2 ? +[](int v) { return v; } : [](int v) { return fail(v & 9, v); };
    try {
        return next(chosen.run(data[x]));
    } catch (const failure& caught) {
        return caught.code * 3;
    } catch (int value) {
        return value * 5;
    }
}

std::int64_t probe_exception_ptr(int x, const int* data) {
    std::exception_ptr kept;
    try {
        fail(x % 2 ? 1 : 7, data[x]);
    } catch (...) {
        kept = std::current_exception();
    }
    try {
        if (kept) std::rethrow_exception(kept);
    } catch (const failure& caught) {
        return caught.code;
    }
    return 0;
}
