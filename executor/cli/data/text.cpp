#include "cli/data/text.hpp"

#include "os/encodings.hpp"

#include <numeric>

namespace cleat::cli {
namespace {

/// Insertions, deletions, changes and swaps of neighbours.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector cost(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
    for (std::size_t i = 0; i <= a.size(); ++i) {
        for (std::size_t j = 0; j <= b.size(); ++j) {
            cost[i][j] = i == 0 || j == 0 ? i + j
                                          : std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1,
                                                      cost[i - 1][j - 1] + (a[i - 1] != b[j - 1])});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost.back().back();
}

} // namespace

std::string decoded_text::encode(std::string_view edited) const {
    return std::string(byte_order_mark) + os::recode(edited, "UTF-8", encoding).value();
}

decoded_text decode(const blob& file) {
    using namespace std::string_view_literals;
    const decoded_text marked[] = {{"UTF-32LE", "\xFF\xFE\0\0"sv},
                                   {"UTF-32BE", "\0\0\xFE\xFF"sv},
                                   {"UTF-16LE", "\xFF\xFE"},
                                   {"UTF-16BE", "\xFE\xFF"},
                                   {"UTF-8", "\xEF\xBB\xBF"}};
    std::string_view bytes = file.view();
    const auto* found = std::ranges::find_if(
        marked, [&](const decoded_text& each) { return bytes.starts_with(each.byte_order_mark); });
    decoded_text result = found == std::end(marked) ? decoded_text{.text = file} : *found;
    if (result.byte_order_mark.empty() && bytes.find('\0') != bytes.npos)
        throw data_error("holds zero bytes, so it is not text, or is UTF-16 with no byte-order "
                         "mark; save it as UTF-8");
    if (std::accumulate(bytes.begin(), bytes.end(), std::uint8_t{0}, std::bit_or<std::uint8_t>{}) <
        0x80)
        return result;

    bytes.remove_prefix(result.byte_order_mark.size());
    std::optional<std::string> text = os::recode(bytes, result.encoding, "UTF-8");
    if (!text && result.encoding == "UTF-8")
        text = os::recode(bytes, result.encoding = "WINDOWS-1252", "UTF-8");
    if (!text) throw data_error("is not text in UTF-8, UTF-16 or Windows-1252");
    result.text = copy_of(*text);
    return result;
}

std::string_view trimmed(std::string_view text) {
    const auto is_plain = [](char c) { return c > ' ' && c < 0x7F; };
    if (text.empty() || (is_plain(text.front()) && is_plain(text.back()))) [[likely]]
        return text;
    for (std::size_t before = 0; text.size() != before;) {
        before = text.size();
        for (const std::string_view blank : {" ", "\t", "\r", "\n", "\u00A0"}) {
            if (text.starts_with(blank)) text.remove_prefix(blank.size());
            if (text.ends_with(blank)) text.remove_suffix(blank.size());
        }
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

std::string suggestion(std::string_view typed, const std::vector<std::string>& names,
                       const std::string& otherwise) {
    std::string hint = otherwise;
    std::size_t least = std::min<std::size_t>(typed.size() / 3, 8) + 2;
    for (const std::string& name : names) {
        const std::size_t longer = std::max(name.size(), typed.size());
        if (longer > 200) continue;
        const std::size_t distance = edit_distance(lowercase(typed), lowercase(name));
        if (distance >= std::min(least, longer)) continue;
        least = distance;
        hint = "; did you mean " + quote(name) + "?";
    }
    return hint;
}

} // namespace cleat::cli
