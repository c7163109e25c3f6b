// A work-item's heap. It works on offsets, so that a kernel needs only one copy of it.
//
// The heap starts with the heads of the free lists. Then come blocks, each with two words before
// its contents: its size, and the size of the block before it. A free block is joined with its free
// neighbours, or given back to the room at the top.
namespace __cleat_support {

namespace builtin {
u8* scratch();
/// The same address, as an object of its own.
void* new_object(u8*);
u32 low_bits(const void*);
u32 heap_limit();
void heap_is_full();
} // namespace builtin

// A variable here starts as zeros in each work-item.
inline struct heap_state {
    /// Counted from the first block.
    u32 top;
    u32 last_size;
    u32 in_use;
    /// A bit for each list that has blocks.
    u64 filled_lists;
} heap;

enum : u32 { first_block = 264, header_bytes = 8, grain = 16, is_free = 1, is_realigned = 2 };

struct block {
    u32 size;
    u32 size_before;
    // Only in a free block.
    u32 next;
    u32 previous;
};

inline u8* heap_bytes() { return static_cast<u8*>(builtin::new_object(builtin::scratch())); }
inline block& block_at(u8* bytes, u32 at) { return *reinterpret_cast<block*>(bytes + at); }
inline u32& list_head(u8* bytes, u32 list) { return reinterpret_cast<u32*>(bytes)[list]; }
/// One list for each small size, and one for each power of two.
inline u32 list_for(u32 size) { return size < 512 ? size / grain : 54 - __builtin_clz(size); }
/// What counts towards the limit, which is never more than was asked for, in whole grains.
inline u32 charge_for(u32 size) { return size > grain ? size - grain : grain; }

inline void unlink_block(u8* bytes, u32 at) {
    const block& taken = block_at(bytes, at);
    const u32 list = list_for(taken.size & -grain);
    if (taken.next != 0) block_at(bytes, taken.next).previous = taken.previous;
    if (taken.previous != 0)
        block_at(bytes, taken.previous).next = taken.next;
    else if ((list_head(bytes, list) = taken.next) == 0)
        heap.filled_lists &= ~(1ULL << list);
}

inline void link_block(u8* bytes, u32 at, u32 size) {
    const u32 list = list_for(size);
    const u32 next = heap.filled_lists >> list & 1 ? list_head(bytes, list) : 0;
    block& freed = block_at(bytes, at);
    freed.size = size | is_free;
    freed.next = next;
    freed.previous = 0;
    if (next != 0) block_at(bytes, next).previous = at;
    block_at(bytes, at + size).size_before = size;
    list_head(bytes, list) = at;
    heap.filled_lists |= 1ULL << list;
}

inline u32 find_free_block(u8* bytes, u32 size) {
    const u32 list = list_for(size);
    if (const u64 larger = heap.filled_lists & -2ULL << list; larger != 0 && size >= 512)
        return list_head(bytes, __builtin_ctzll(larger));
    const u64 lists = heap.filled_lists & -1ULL << list;
    u32 at = lists != 0 ? list_head(bytes, __builtin_ctzll(lists)) : 0;
    while (at != 0 && block_at(bytes, at).size < size) at = block_at(bytes, at).next;
    return at;
}

/// The offset of that many new bytes, or 0.
[[gnu::noinline]] inline u32 heap_take(size wanted) {
    if (wanted > builtin::heap_limit()) return 0;
    const u32 size = (u32(wanted) + header_bytes + grain - 1) & -grain;
    if (charge_for(size) > builtin::heap_limit() - heap.in_use) return 0;
    u8* bytes = heap_bytes();
    u32 at = find_free_block(bytes, size);
    if (at != 0) {
        unlink_block(bytes, at);
        if (const u32 rest = (block_at(bytes, at).size & -grain) - size) {
            block_at(bytes, at + size).size_before = size;
            link_block(bytes, at + size, rest);
        }
    } else {
        if (size > 2 * builtin::heap_limit() - heap.top) return 0;
        at = first_block + heap.top;
        block_at(bytes, at).size_before = heap.last_size;
        heap.top += heap.last_size = size;
    }
    block_at(bytes, at).size = size;
    heap.in_use += charge_for(size);
    return at + header_bytes;
}

inline u32 block_around(u8* bytes, u32 contents) {
    const u32 word = block_at(bytes, contents - header_bytes).size;
    return contents - header_bytes - (word & is_realigned ? word & -grain : 0);
}

[[gnu::noinline]] inline void heap_give_back(u32 contents) {
    u8* bytes = heap_bytes();
    u32 at = block_around(bytes, contents);
    u32 end = at + block_at(bytes, at).size;
    heap.in_use -= charge_for(end - at);
    const u32 before = block_at(bytes, at).size_before;
    if (before != 0 && block_at(bytes, at - before).size & is_free)
        unlink_block(bytes, at -= before);
    if (end == first_block + heap.top) {
        heap.top = at - first_block;
        heap.last_size = block_at(bytes, at).size_before;
        return;
    }
    if (const u32 after = block_at(bytes, end).size; after & is_free) {
        unlink_block(bytes, end);
        end += after & -grain;
    }
    link_block(bytes, at, end - at);
}

inline u32 offset_of(const void* object) {
    return builtin::low_bits(object) - builtin::low_bits(builtin::scratch());
}

inline u32 take_or_fail(size wanted) {
    const u32 at = heap_take(wanted);
    if (at == 0) builtin::heap_is_full();
    return at;
}

inline void* allocate(size wanted) {
    const u32 at = take_or_fail(wanted);
    return builtin::new_object(builtin::scratch() + at);
}

inline void release(const void* object) {
    if (object) heap_give_back(offset_of(object));
}

/// A size that is past any limit where the product would wrap.
inline size product(size count, size each) {
    return builtin::mul_hi(count, each) != 0 || count * each >> 62 ? 1ULL << 62 : count * each;
}

inline void* allocate_aligned(size wanted, size alignment) {
    if (alignment <= grain) return allocate(wanted);
    const u32 at = take_or_fail((wanted | alignment) >> 32 ? ~size(0) : wanted + alignment - grain);
    const u32 gap = -builtin::low_bits(builtin::scratch() + at) & u32(alignment - 1);
    if (gap != 0) block_at(heap_bytes(), at + gap - header_bytes).size = gap | is_realigned;
    return builtin::new_object(builtin::scratch() + at + gap);
}

// ---- <cstdlib> and <cstring> ----

inline void* aligned_alloc(size alignment, size wanted) {
    return allocate_aligned(wanted, alignment);
}

inline int posix_memalign(void** result, size alignment, size wanted) {
    constexpr int invalid = 22;
    if (alignment < sizeof(void*) || (alignment & (alignment - 1)) != 0) return invalid;
    *result = allocate_aligned(wanted, alignment);
    return 0;
}

inline void* calloc(size count, size each) {
    return memset(static_cast<u8*>(allocate(product(count, each))), 0, count * each);
}

inline void* realloc(void* old, size wanted) {
    if (!old) return allocate(wanted);
    u8* bytes = heap_bytes();
    const u32 at = block_around(bytes, offset_of(old));
    const size had = at + block_at(bytes, at).size - offset_of(old);
    // Blocks end at a word, and by words the pointer analysis keeps their pointers apart.
    u64* made = wanted == 0 ? nullptr : static_cast<u64*>(allocate(wanted));
    for (size k = 0; 8 * k < (had < wanted ? had : wanted); ++k)
        made[k] = static_cast<u64*>(old)[k];
    release(old);
    return made;
}

inline u8* strndup(const u8* text, size most) {
    const size length = strnlen(text, most);
    u8* made = strncpy(static_cast<u8*>(allocate(length + 1)), text, length);
    made[length] = 0;
    return made;
}

inline u8* strdup(const u8* text) { return strndup(text, ~size(0)); }

// ---- alloca: a function chains its blocks, and frees them as it returns ----

inline void* allocate_for_call(u32& latest, size wanted) {
    const u32 at = take_or_fail(wanted >> 32 ? wanted : wanted + grain);
    block_at(heap_bytes(), at).size = latest;
    latest = at;
    return builtin::new_object(builtin::scratch() + at + grain);
}

inline void release_for_call(u32 latest) {
    while (latest != 0) {
        const u32 earlier = block_at(heap_bytes(), latest).size;
        heap_give_back(latest);
        latest = earlier;
    }
}

} // namespace __cleat_support
