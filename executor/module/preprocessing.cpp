#include "module/preprocessing.hpp"

#include "common/text.hpp"

#include <cleat/error.hpp>

#include <algorithm>
#include <cctype>

namespace cleat::detail {
namespace {

namespace fs = std::filesystem;

/// OpenCL's option string has no escapes, and only some drivers know quotes.
std::string as_option(const std::string& flag, const std::string& text) {
    if (text.find_first_of("\"\n") != std::string::npos)
        throw argument_error("OpenCL build options cannot hold a quote or a newline: " + flag +
                             text);
    return " " + flag + (contains(text, " ") ? " \"" + text + "\"" : " " + text);
}

bool is_plain(unsigned char c) {
    return (c < 128 && std::isalnum(c) != 0) || c == '/' || c == '.' || c == '_' || c == '-';
}

/// Takes `word`, and any blanks before it, off the front of `text`.
bool take(std::string_view& text, std::string_view word) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    if (!text.starts_with(word)) return false;
    text.remove_prefix(word.size());
    return true;
}

} // namespace

preprocessing::preprocessing(const fs::path& file, const std::vector<std::string>& flags) {
    folders_.push_back(plain_name_for(file.has_parent_path() ? file.parent_path() : "."));
    for (std::size_t at = 0; at < flags.size(); ++at) {
        const std::string flag = flags[at].substr(0, 2);
        if (flag != "-I" && flag != "-D") continue;
        const bool separate = flags[at].size() == 2 && at + 1 < flags.size();
        std::string value = separate ? flags[++at] : flags[at].substr(2);
        if (flag == "-I") value = folders_.emplace_back(plain_name_for(value));
        options_ += as_option(flag, value);
    }
    options_ += as_option("-I", folders_.front());
}

fs::path preprocessing::plain_name_for(const fs::path& folder) {
    std::error_code failure;
    fs::path full = fs::absolute(folder, failure);
    if (failure) full = folder;
    if (std::ranges::all_of(full.native(), is_plain)) return full;
    if (!links_) links_.emplace();
    const fs::path link = links_->path() / std::to_string(folders_.size());
    fs::create_directory_symlink(full, link, failure);
    return failure ? full : link;
}

std::string preprocessing::located(std::string_view line) const {
    std::string_view rest = line;
    if (!take(rest, "#") || !take(rest, "include") || !take(rest, "\"")) return std::string(line);
    const std::string_view name = rest.substr(0, rest.find('"'));
    for (const fs::path& folder : folders_)
        if (std::error_code ignored; fs::is_regular_file(folder / name, ignored))
            return "#include \"" + (folder / name).native() + std::string(rest.substr(name.size()));
    return std::string(line);
}

std::string preprocessing::with_headers_located(std::string_view source) const {
    std::string result;
    while (!source.empty()) {
        const std::size_t length = std::min(source.find('\n'), source.size() - 1) + 1;
        result += located(source.substr(0, length));
        source.remove_prefix(length);
    }
    return result;
}

} // namespace cleat::detail
