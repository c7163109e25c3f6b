// A work-item's share of a GPU group's tile, which it loads all at once.
#pragma once

#include <cleat/detail/algorithms/piece.hpp>

namespace cleat::detail {

inline constexpr int widest_load = 16;

/// Neighbouring elements that a GPU moves with one instruction, or a few.
template <class T, int Width>
struct alignas(T) alignas(cleat::min((sizeof(T) & -sizeof(T)) * Width, widest_load)) pack {
    slot<T> parts[Width];

    static bool starts_at(const T* place) {
        return reinterpret_cast<std::uintptr_t>(place) % alignof(pack) == 0;
    }
};

/// A tile is rows with one pack for each work-item. Its length is that for elements of Kept, and
/// the packs suit Loaded. Which elements a work-item gets does not depend on their alignment.
template <class Kept, class Loaded = Kept>
struct share {
    static constexpr int length = tile_length(sizeof(Kept));
    /// The most elements that a work-item gets: a power of two.
    static constexpr int size = length == gpu_group_size ? 1 : run_length(sizeof(Kept)) + 1;
    static constexpr int most_rows = cleat::min(size, 4);
    static constexpr int width = cleat::clamp(
        widest_load % sizeof(Loaded) == 0 ? static_cast<int>(widest_load / sizeof(Loaded)) : 1,
        size / most_rows, size);
    static constexpr int rows = size / width;

    int item;
    /// The elements in the tile.
    int count;

    /// Of the tile that starts at `start` in a piece of `end` elements.
    static constexpr share from(int item, int start, int end) {
        return {item, cleat::min(end - start, length)};
    }

    /// Where in the tile the work-item's element k is.
    constexpr int position(int k) const {
        return (k / width * gpu_group_size + item) * width + k % width;
    }
    /// How many work-items have anything.
    constexpr int holders() const {
        return cleat::min((count + width - 1) / width, gpu_group_size);
    }

    /// Calls visitor(k, element...) with the work-item's element k of each tile, for k from 0 up.
    template <class Visitor, class... T>
    void visit(Visitor visitor, const T*... tiles) const {
        constexpr int most_bytes_in_registers = 128;
        if constexpr ((... + sizeof(loaded<T>)) <= most_bytes_in_registers)
            if (count == length && (... && pack<T, width>::starts_at(tiles)))
                return visit_loaded(visitor, load(tiles)...);
#pragma GCC unroll 1
        for (int k = 0; k < size && position(k) < count; ++k) visitor(k, tiles[position(k)]...);
    }

private:
    /// A tile is a little shorter than its rows.
    static constexpr int items_in_last_row = length / width - (rows - 1) * gpu_group_size;

    template <class T>
    struct loaded {
        pack<T, width> packs[rows];
    };

    template <class T>
    loaded<T> load(const T* tile) const {
        const auto* const own = reinterpret_cast<const pack<T, width>*>(tile) + item;
        loaded<T> made;
#pragma GCC unroll 4
        for (int row = 0; row < rows; ++row)
            made.packs[row] =
                own[row < rows - 1 || item < items_in_last_row ? row * gpu_group_size : -item];
        return made;
    }

    template <class Visitor, class... T>
    void visit_loaded(Visitor visitor, const loaded<T>&... shares) const {
#pragma GCC unroll 16
        for (int k = 0; k < size; ++k)
            if (k < size - width || item < items_in_last_row)
                visitor(k, shares.packs[k / width].parts[k % width].get()...);
    }
};

/// Calls visitor(k, piece[k]) for a work-item's share of each tile of a piece, with k rising.
template <class T, class Visitor>
void visit_shares(int item, const T* piece, int count, Visitor visitor) {
    for (int start = 0; start < count; start += share<T>::length) {
        const auto own = share<T>::from(item, start, count);
        own.visit([=](int k, const T& element) { visitor(start + own.position(k), element); },
                  piece + start);
    }
}

} // namespace cleat::detail
