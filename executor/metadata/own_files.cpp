#include "metadata/own_files.hpp"

#include <algorithm>
#include <fstream>
#include <sstream>

namespace cleat::metadata {
namespace {

namespace fs = std::filesystem;

bool has(std::string_view text, std::string_view part) { return text.find(part) != text.npos; }

/// An earlier file may be cut short or formatted anew, so it is known by a mark and not parsed.
bool is_generated(const fs::path& path, generated_file kind) {
    std::ostringstream contents;
    contents << std::ifstream(path, std::ios::binary).rdbuf();
    std::string text = std::move(contents).str();
    const std::string first_line = text.substr(0, text.find('\n'));
    std::erase_if(text, [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; });
    switch (kind) {
    case generated_file::opencl: return has(first_line, ".cl: OpenCL C 1.2, written by cleat.");
    case generated_file::description: return has(text, R"("format":"cleat.module")");
    case generated_file::header: return has(first_line, "// Written by cleat_add_kernels;");
    case generated_file::depfile: return has(first_line, ".json:") && !is_source_name(path);
    case generated_file::inputs: return has(text, R"("missing":[)") && has(text, R"("read":[)");
    case generated_file::trace: return text.starts_with(R"({"otherData":{"format":"cleat.trace")");
    }
    return false;
}

} // namespace

void check_replaceable(const fs::path& path, generated_file kind) {
    std::error_code error;
    const bool is_stream = path == "-" || path == "/dev/stdout" || path.parent_path() == "/dev/fd";
    if (is_stream || !fs::is_regular_file(path, error) || fs::is_empty(path, error)) return;
    if (!is_generated(path, kind))
        throw std::runtime_error("'" + path.string() + "' would be replaced, but it is not an " +
                                 "earlier output of this kind; move it, or write somewhere else");
}

bool is_source_name(const fs::path& path) {
    constexpr std::string_view extensions[] = {".c",   ".cc",  ".cpp", ".cxx", ".c++", ".h",  ".hh",
                                               ".hpp", ".hxx", ".inl", ".ipp", ".cl",  ".clh"};
    std::string extension = path.extension().string();
    for (char& c : extension) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    return std::ranges::count(extensions, extension) > 0;
}

} // namespace cleat::metadata
