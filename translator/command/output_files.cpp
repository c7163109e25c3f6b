#include "command/output_files.hpp"

#include "os/output_file.hpp"

namespace cleat::frontend {

namespace fs = std::filesystem;

void write_file(const fs::path& path, const std::string& text) {
    os::output_file file(path == "-" ? "/dev/stdout" : path);
    file.write(text);
    file.commit();
}

std::string escaped_for_make(const std::string& path) {
    if (path.find('\n') != std::string::npos)
        throw std::runtime_error("a depfile cannot name a path that holds a line break: " + path);
    std::string escaped;
    for (const char c : path) {
        // Backslashes are plain but before a character that one would escape.
        if (c == ' ' || c == '#' || c == ':')
            escaped.append(escaped.size() - escaped.find_last_not_of('\\'), '\\');
        if (c == '$') escaped += '$';
        escaped += c;
    }
    return escaped;
}

fs::path include_folder_of(const fs::path& translator) {
    return translator.parent_path().parent_path() / "include";
}

} // namespace cleat::frontend
