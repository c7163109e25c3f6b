#include "ast/source_map.hpp"

#include <filesystem>

namespace cleat::lower {
namespace {

namespace fs = std::filesystem;

fs::path normal_path(const std::string& name) {
    std::error_code ignored;
    return fs::weakly_canonical(fs::absolute(name, ignored), ignored);
}

} // namespace

source_map::source_map(const clang::SourceManager& sources,
                       std::vector<std::string> include_folders)
    : sources_(sources), folders_(std::move(include_folders)) {
    if (const auto main = sources.getFileEntryRefForID(sources.getMainFileID()))
        folders_.push_back(normal_path(main->getName().str()).parent_path());
}

ir::location source_map::locate(clang::SourceLocation place, std::string_view function) {
    if (place.isInvalid()) return nullptr;
    const clang::FileID file = sources_.getDecomposedExpansionLoc(place).first;
    const clang::PresumedLoc presumed = sources_.getPresumedLoc(place);
    if (presumed.isInvalid()) return nullptr;
    // A #line directive has named another file.
    const bool is_renamed = presumed.getFileID() != file;
    return std::make_shared<const ir::location_node>(ir::location_node{
        .file = is_renamed ? keep(fs::path(presumed.getFilename()).filename()) : file_name(file),
        .function = function,
        .line = static_cast<int>(presumed.getLine()),
        .token = sources_.getFileLoc(place).getRawEncoding(),
        .in_library = is_library(place)});
}

bool source_map::is_library(clang::SourceLocation place) const {
    const clang::SourceLocation expanded = sources_.getExpansionLoc(place);
    const llvm::StringRef name = sources_.getFilename(expanded);
    return name.empty() || sources_.isInSystemHeader(expanded) || name.contains("include/cleat/");
}

std::string_view source_map::file_name(clang::FileID file) {
    std::string_view& name = file_names_[file];
    if (!name.empty()) return name;
    const auto entry = sources_.getFileEntryRefForID(file);
    if (!entry) return name = "<built-in>";

    const fs::path path = normal_path(entry->getName().str());
    std::string shortest;
    for (const std::string& folder : folders_) {
        const std::string relative = path.lexically_relative(normal_path(folder));
        if (relative.empty() || relative.starts_with("..")) continue;
        if (shortest.empty() || relative.size() < shortest.size()) shortest = relative;
    }
    return name = keep(shortest.empty() ? path.filename().string() : shortest);
}

} // namespace cleat::lower
