// The disk cache. It only ever saves time: an entry that is damaged reads as absent, and one that
// cannot be written is dropped.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cleat::detail {

/// cleat's version, as in "0.1.0".
std::string_view version();

/// CLEAT_CACHE_DIR, else $XDG_CACHE_HOME/cleat, else ~/.cache/cleat; empty without any of them.
std::filesystem::path cache_directory();

/// In bytes: CLEAT_CACHE_SIZE, else 1 GiB. Past it, the entries unused
/// for longest are removed.
std::uintmax_t cache_limit();

/// A file name that stands for all the parts and cleat's version.
std::string cache_key(const std::vector<std::string_view>& parts);

/// The file of an entry. One with a longer name counts as an entry too, when the cache is trimmed.
std::filesystem::path entry_path(std::string_view section, const std::string& key);

/// A section is a word such as "translations" or "binaries". An entry is a list of byte strings.
std::optional<std::vector<std::string>> cache_read(std::string_view section,
                                                   const std::string& key);
/// False if the entry could not be stored.
bool cache_write(std::string_view section, const std::string& key,
                 const std::vector<std::string_view>& parts);

struct cache_section {
    std::string name;
    std::uintmax_t entries = 0;
    std::uintmax_t bytes = 0;
};

std::vector<cache_section> cache_usage();

/// Removes cleat's entries and nothing else. Throws cleat::error if one cannot be removed.
void clear_cache();

} // namespace cleat::detail
