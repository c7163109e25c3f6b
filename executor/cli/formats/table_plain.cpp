#include "formats/table_plain.hpp"

#include <algorithm>
#include <charconv>
#include <cstring>

namespace cleat::cli {
namespace {

/// The end of the number that starts at `at`, or null if it needs more care or is at fault.
const char* take_number(const char* at, const char* limit, const scalar_type& type, char* to) {
    const auto take = [&](auto value) -> const char* {
        const auto [end, error] = std::from_chars(at, limit, value);
        if (error != std::errc()) return nullptr;
        if constexpr (std::is_integral_v<decltype(value)>) {
            const bool unsigned_only = type.kind != scalar_kind::signed_integer;
            if (value < 0 && unsigned_only) return nullptr;
            if (std::uint64_t(value < 0 ? ~value : value) > largest_value(type)) return nullptr;
            store_bits(type, value, to);
        } else {
            std::memcpy(to, &value, sizeof value);
        }
        return end;
    };
    if (type.kind != scalar_kind::floating) return take(std::int64_t{});
    return type.size == 4 ? take(float{}) : type.size == 8 ? take(double{}) : nullptr;
}

} // namespace

plain_row_reader::plain_row_reader(const table_layout& layout, const std::vector<leaf>& leaves,
                                   std::int64_t element_size)
    : separator_(layout.separator), decimal_comma_(layout.decimal == decimal_mark::comma),
      row_bytes_(layout.width / leaves.size() * element_size) {
    if (layout.columns.size() != layout.width || layout.width % leaves.size() != 0 ||
        layout.width == 0 || (separator_ == ',' && decimal_comma_))
        return;
    columns_.resize(layout.width);
    for (std::size_t k = 0; k < layout.width; ++k) {
        const leaf& field = leaves[k % leaves.size()];
        columns_[layout.columns[k]] = {&field.type, std::int64_t(k / leaves.size()) * element_size +
                                                        field.offset};
    }

    // Where lines end in a lone CR, each try would search the whole text for a line's end.
    const std::size_t first_end = layout.body.find('\n');
    if (layout.body.substr(0, first_end - 1).find('\r') != layout.body.npos) columns_.clear();

    constexpr std::size_t smallest_part = 1 << 20;
    std::string_view text = layout.body;
    if (columns_.empty() || text.size() < 2 * smallest_part) return;
    for (std::size_t parts = std::min<std::size_t>(std::thread::hardware_concurrency(),
                                                   text.size() / smallest_part);
         parts > 1; --parts) {
        const std::size_t line_end = text.find('\n', text.size() - text.size() / parts);
        if (line_end == text.npos) continue;
        const std::string_view tail = text.substr(line_end + 1);
        text.remove_suffix(tail.size());
        const blob elements = allocate((tail.size() / (2 * layout.width) + 1) * row_bytes_);
        ahead_.push_front({tail, elements, std::async([this, tail, elements] {
                               return read_rows(tail, elements.data.get());
                           })});
    }
}

plain_run plain_row_reader::read(std::string_view rest, char* to) {
    if (columns_.empty()) return {};
    while (!ahead_.empty() && ahead_.front().text.data() < rest.data()) ahead_.pop_front();
    if (ahead_.empty()) return read_rows(rest, to);
    part& next = ahead_.front();
    if (next.text.data() > rest.data())
        return read_rows(rest.substr(0, next.text.data() - rest.data()), to);
    const plain_run run = next.run.get();
    std::copy_n(next.elements.data.get(), run.bytes, to);
    ahead_.pop_front();
    return run;
}

bool plain_row_reader::read_row(std::string_view line, char* to) const {
    const char* at = line.data();
    const char* limit = at + line.size() - line.ends_with('\r');
    for (const column& target : columns_) {
        if (&target != columns_.data()) {
            if (at == limit || *at != separator_) return false;
            ++at;
        }
        while (at != limit && *at == ' ') ++at;
        at = take_number(at, limit, *target.type, to + target.offset);
        if (!at) return false;
    }
    return at == limit;
}

plain_run plain_row_reader::read_rows(std::string_view text, char* to) const {
    plain_run run;
    std::string copy;
    for (std::size_t end = 0; (end = text.find('\n', run.characters)) != text.npos;) {
        std::string_view line = text.substr(run.characters, end - run.characters);
        if (decimal_comma_) {
            std::ranges::replace(copy = line, ',', '.');
            if (line.find('.') != line.npos) break;
            line = copy;
        }
        if (!read_row(line, to + run.bytes)) break;
        run = {run.rows + 1, end + 1, run.bytes + row_bytes_};
    }
    return run;
}

} // namespace cleat::cli
