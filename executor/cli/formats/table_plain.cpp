#include "formats/table_plain.hpp"

#include "formats/quick_number.hpp"

#include <algorithm>

namespace cleat::cli {

plain_row_reader::plain_row_reader(const table_layout& layout, const std::vector<leaf>& leaves,
                                   std::int64_t element_size)
    : separator_(layout.separator),
      decimal_mark_(layout.decimal == decimal_mark::comma ? ',' : '.'),
      row_bytes_(layout.width / leaves.size() * element_size) {
    if (layout.columns.size() != layout.width || layout.width % leaves.size() != 0 ||
        layout.width == 0 || separator_ == decimal_mark_)
        return;
    columns_.resize(layout.width);
    for (std::size_t k = 0; k < layout.width; ++k) {
        const leaf& field = leaves[k % leaves.size()];
        columns_[layout.columns[k]] = {&field.type, std::int64_t(k / leaves.size()) * element_size +
                                                        field.offset};
    }

    constexpr std::size_t smallest_part = 1 << 20;
    std::string_view text = layout.body;
    if (text.size() < 2 * smallest_part) return;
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

/// The start of the next line, or null.
const char* plain_row_reader::read_row(const char* at, const char* limit, char* to) const {
    for (const column& target : columns_) {
        if (&target != columns_.data()) {
            if (at == limit || *at != separator_) return nullptr;
            ++at;
        }
        while (at != limit && *at == ' ') ++at;
        const quick_number cell(at, limit, decimal_mark_);
        if (!cell.store_as(*target.type, to + target.offset)) return nullptr;
        at = cell.end();
    }
    at += at != limit && *at == '\r';
    return at != limit && *at == '\n' ? at + 1 : nullptr;
}

plain_run plain_row_reader::read_rows(std::string_view text, char* to) const {
    plain_run run;
    while (const char* next =
               read_row(text.data() + run.characters, text.data() + text.size(), to + run.bytes))
        run = {run.rows + 1, static_cast<std::size_t>(next - text.data()), run.bytes + row_bytes_};
    return run;
}

} // namespace cleat::cli
