// Each looks like something that a device cannot do, and is not.
#include <cstddef>
#include <cstdint>
#include <new>

struct listener {
    virtual int hear(int value) const = 0;
};
static int apply(int value, int (*adjust)(int) = nullptr, const listener* other = nullptr) {
    if (other) return other->hear(value);
    return adjust ? adjust(value) : value;
}
std::int64_t probe_null_callbacks(int x, const int* data) { return apply(data[x]); }

struct ratio {
    int top, bottom;
    ratio(int given_top, int given_bottom) : top(given_top), bottom(given_bottom) {}
    static ratio half() {
        static ratio value(1, 2);
        return value;
    }
};
static ratio third(1, 3);
std::int64_t probe_statics_never_written(int x, const int* data) {
    return data[x] * ratio::half().top / third.bottom;
}

struct alignas(32) wide {
    int value;
    static void* operator new(std::size_t, std::align_val_t alignment, void* room) {
        return alignment == std::align_val_t(32) ? room : &room;
    }
};
std::int64_t probe_overaligned_placement(int x, const int* data) {
    alignas(wide) unsigned char room[sizeof(wide)];
    return (new (room) wide{data[x]})->value;
}

struct branch {
    const int* value;
    branch* sides[2];
};
std::int64_t probe_links_beside_a_const_pointer(int x, const int* data) {
    branch nodes[4] = {};
    branch* top = nullptr;
    for (int k = 0; k < 4; ++k) {
        nodes[k].value = &data[x + k];
        branch** slot = &top;
        while (*slot) slot = &(*slot)->sides[data[x + k] & 1];
        *slot = &nodes[k];
    }
    std::int64_t sum = 0;
    for (const branch* at = top; at; at = at->sides[x & 1]) sum = sum * 3 + *at->value;
    return sum;
}

struct nothing {
    int none[0];
};
static nothing nothings[4];
std::int64_t probe_arrays_of_empty_structs(int x, const int* data) {
    nothing own[3];
    const nothing* at = x % 3 == 0 ? nothings : x % 3 == 1 ? own + 1 : nullptr;
    return (at != nullptr) + 2 * (at == own) + data[x];
}
