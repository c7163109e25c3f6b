// Clang's source locations as the IR's.
#pragma once

#include "ast/clang.hpp"
#include "ir/location.hpp"

#include <map>
#include <set>

namespace cleat::lower {

class source_map {
public:
    /// Files are named relative to the main file's folder or to one of `include_folders`, so that
    /// the output is the same wherever the source lies.
    source_map(const clang::SourceManager& sources, std::vector<std::string> include_folders);

    ir::location locate(clang::SourceLocation place, std::string_view function);
    bool is_library(clang::SourceLocation place) const;
    /// A copy of `text` that lasts as long as this map.
    std::string_view keep(std::string text) { return *kept_.insert(std::move(text)).first; }

private:
    std::string_view file_name(clang::FileID file);

    const clang::SourceManager& sources_;
    std::vector<std::string> folders_;
    std::set<std::string> kept_;
    std::map<clang::FileID, std::string_view> file_names_;
};

} // namespace cleat::lower
