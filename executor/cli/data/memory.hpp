// Bytes in memory: the machine's own, and past that, a disk's.
#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

namespace cleat::cli {

/// Bytes, and a share in whatever keeps them alive: an allocation or a mapping.
struct blob {
    std::shared_ptr<char> data;
    std::size_t size = 0;

    std::string_view view() const { return {data.get(), size}; }
};

/// Zeros, aligned for any device. Throws data_error for more than there is room for.
blob allocate(std::size_t size);
blob copy_of(std::string_view bytes);

/// From now on, what would not fit in memory lies in nameless files in this folder.
void spill_into(const std::filesystem::path& folder);

} // namespace cleat::cli
