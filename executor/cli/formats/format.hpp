// The file formats. A new one is a reader, a writer and a row of the table in format.cpp.
#pragma once

#include "formats/array.hpp"

#include <functional>
#include <span>

namespace cleat::cli {

/// Takes a remark about something that was decided for the user.
using note_sink = std::function<void(const std::string&)>;

enum class decimal_mark { unknown, point, comma };

/// What a file is read as.
struct read_request {
    element_type type;
    /// The parameter's rank. It settles what a file leaves open, such as whether one column is a
    /// vector or a matrix. The result may have another.
    int rank = 1;
    /// The parameter's name, which picks a member of a JSON object.
    std::string name;
    /// The shape that the user gave. The result has it.
    std::optional<shape> extents;
    decimal_mark decimal = decimal_mark::unknown;
    /// What the user said of tables: their separator, and whether #, % and // start comments.
    std::optional<char> separator;
    std::optional<bool> comments;
    note_sink note = [](const std::string&) {};
};

/// Where a writer puts its bytes, a piece at a time, and its remarks.
struct destination {
    std::function<void(std::string_view)> write;
    note_sink note = [](const std::string&) {};
    /// The parameter's rank, which the file has to be read back with.
    int rank = 1;

    /// Writes and empties `text` once it is worth a system call.
    void drain(std::string& text) const {
        if (text.size() < 1 << 16) return;
        write(text);
        text.clear();
    }
};

/// Writes a file again with an array's values as they are by then, and all else as it was.
using updater = std::function<void(const destination& out)>;

struct format {
    /// Lower-case extensions. The first is the format's name.
    std::vector<std::string> extensions;
    /// The bytes that every such file starts with, if there are any.
    std::string_view magic;
    /// The result may share the file's bytes.
    array (*read)(const blob& file, const read_request& request);
    void (*write)(const array& data, const destination& out);
    /// Throws data_error if no array of that type and shape can be written. May be null.
    void (*check)(const element_type& type, const shape& extents) = nullptr;
    /// For `data` going back to the file that it was read from. Throws data_error if something
    /// else in the file would be lost. Null, or gives nothing, where write() will do.
    updater (*prepare_update)(const blob& file, const read_request& request,
                              const array& data) = nullptr;
};

std::span<const format> formats();

/// Null if there is none. Case does not matter.
const format* format_named(std::string_view extension);

/// The format that `bytes` are in. Their own magic overrules `claimed`, which may be null, unless
/// that is raw data.
const format& detect_format(std::string_view bytes, const format* claimed);

/// Throws data_error for anything that the file does not say plainly or the type cannot hold.
array read_array(const format& kind, const blob& file, const read_request& request);

array read_npy(const blob& file, const read_request& request);
void write_npy(const array& data, const destination& out);
updater prepare_npy_update(const blob& file, const read_request& request, const array& data);

array read_json(const blob& file, const read_request& request);
/// Nested lists, with no line break at the end.
void write_json_value(const array& data, const destination& out);
updater prepare_json_update(const blob& file, const read_request& request, const array& data);
/// Whether the file is an array and nothing else, as an earlier result is.
bool is_json_array(const blob& file, const read_request& request);

array read_table(const blob& file, const read_request& request);
void write_table(const array& data, char separator, const destination& out);
void check_table(const element_type& type, const shape& extents);
updater prepare_table_update(const blob& file, const read_request& request, const array& data);

array read_png(const blob& file, const read_request& request);
void write_png(const array& data, const destination& out);
void check_png(const element_type& type, const shape& extents);

array read_jpeg(const blob& file, const read_request& request);
void write_jpeg(const array& data, const destination& out);
void check_jpeg(const element_type& type, const shape& extents);

} // namespace cleat::cli
