#include "formats/text.hpp"

#include <iconv.h>

#include <algorithm>
#include <memory>
#include <numeric>
#include <optional>

namespace cleat::cli {
namespace {

using namespace std::string_view_literals;

std::optional<std::string> recode(std::string_view bytes, const char* from, const char* to) {
    iconv_t opened = iconv_open(to, from);
    if (reinterpret_cast<std::intptr_t>(opened) == -1) return std::nullopt;
    const std::unique_ptr<void, int (*)(iconv_t)> converter(opened, iconv_close);

    std::string result;
    char* in = const_cast<char*>(bytes.data());
    for (std::size_t in_left = bytes.size(); in_left > 0;) {
        char chunk[1 << 14];
        char* out = chunk;
        std::size_t out_left = sizeof chunk;
        const bool stopped = iconv(opened, &in, &in_left, &out, &out_left) == std::size_t(-1);
        if (stopped && errno != E2BIG) return std::nullopt;
        result.append(chunk, out);
    }
    return result;
}

bool is_ascii(std::string_view bytes) {
    constexpr std::size_t block = 256; // A fixed length lets the compiler use vectors.
    char bits = 0;
    for (; bytes.size() >= block; bytes.remove_prefix(block))
        for (std::size_t k = 0; k < block; ++k) bits |= bytes[k];
    for (const char byte : bytes) bits |= byte;
    return (bits & 0x80) == 0;
}

struct encoding {
    const char* name;
    std::string_view mark;
};

encoding encoding_of(std::string_view bytes) {
    for (const encoding marked : {encoding{"UTF-32LE", "\xFF\xFE\0\0"sv},
                                  {"UTF-32BE", "\0\0\xFE\xFF"sv},
                                  {"UTF-16LE", "\xFF\xFE"},
                                  {"UTF-16BE", "\xFE\xFF"},
                                  {"UTF-8", "\xEF\xBB\xBF"}})
        if (bytes.starts_with(marked.mark)) return marked;
    return {is_ascii(bytes) || recode(bytes, "UTF-8", "UTF-8") ? "UTF-8" : "WINDOWS-1252", ""};
}

/// Insertions, deletions, changes and swaps of neighbours.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> older(b.size() + 1);
    std::vector<std::size_t> old(b.size() + 1);
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (std::size_t i = 1; i <= a.size(); ++i) {
        older.swap(old);
        old.swap(row);
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + (a[i - 1] != b[j - 1])});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                row[j] = std::min(row[j], older[j - 2] + 1);
        }
    }
    return row.back();
}

} // namespace

std::string_view as_utf8(std::string_view bytes, std::string& converted) {
    const auto [name, mark] = encoding_of(bytes);
    bytes.remove_prefix(mark.size());
    if (mark.empty() && bytes.find('\0') != bytes.npos)
        throw data_error("holds zero bytes, so it is not text, or is UTF-16 with no byte-order "
                         "mark; save it as UTF-8");
    if (name == "UTF-8"sv) return bytes;
    std::optional<std::string> text = recode(bytes, name, "UTF-8");
    if (!text) throw data_error("is not text in UTF-8, UTF-16 or Windows-1252");
    return converted = std::move(*text);
}

std::string encoded_like(std::string_view original, std::string text) {
    const auto [name, mark] = encoding_of(original);
    if (name != "UTF-8"sv) text = recode(text, "UTF-8", name).value();
    return text.insert(0, mark);
}

std::string lowercase(std::string_view text) {
    std::string result(text);
    for (char& c : result)
        if (c >= 'A' && c <= 'Z') c += 'a' - 'A';
    return result;
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view no_break_space = "\xC2\xA0";
    const auto is_plain = [](char c) { return c > ' ' && c < 0x7F; };
    while (!text.empty() && !(is_plain(text.front()) && is_plain(text.back()))) {
        text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
        text = text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
        if (text.starts_with(no_break_space))
            text.remove_prefix(no_break_space.size());
        else if (text.ends_with(no_break_space))
            text.remove_suffix(no_break_space.size());
        else
            break;
    }
    return text;
}

std::string quote(std::string_view text) {
    constexpr std::size_t longest = 60;
    std::string result = "'";
    for (const char c : text) {
        const auto byte = static_cast<unsigned char>(c);
        const bool continues_character = (byte & 0xC0) == 0x80;
        if (result.size() > longest + (continues_character ? 3 : 0)) return result + "...'";
        if (byte < 0x20 || byte == 0x7F)
            result += {'\\', 'x', "01234567"[byte >> 4], "0123456789abcdef"[byte & 15]};
        else
            result += c;
    }
    return result + "'";
}

std::string counted(std::int64_t count, std::string_view noun) {
    return std::to_string(count) + " " + std::string(noun) + (count == 1 ? "" : "s");
}

std::string joined(const std::vector<std::string>& items, std::string_view separator) {
    std::string result;
    for (const std::string& item : items) {
        if (&item != items.data()) result += separator;
        result += item;
    }
    return result;
}

std::string suggestion(std::string_view typed, const std::vector<std::string>& names) {
    const std::string* nearest = nullptr;
    std::size_t least = std::min<std::size_t>(typed.size() / 3, 8) + 2;
    for (const std::string& name : names) {
        if (std::max(name.size(), typed.size()) > 200) continue;
        const std::size_t distance = edit_distance(lowercase(typed), lowercase(name));
        if (distance >= least || distance >= std::max(name.size(), typed.size())) continue;
        least = distance;
        nearest = &name;
    }
    return nearest ? "; did you mean " + quote(*nearest) + "?" : "";
}

} // namespace cleat::cli
