// The file formats. A new one is a `format` and an entry in the list in format.cpp.
#pragma once

#include "cli/data/request.hpp"

namespace cleat::cli {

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

extern const format npy_format, json_format, png_format, jpeg_format, raw_format;

std::vector<const format*> formats();

/// Null if there is none. Case does not matter.
const format* format_named(std::string_view extension);

/// The format that `file` is in. Its own magic overrules `claimed`, which may be null, unless that
/// is raw data.
const format& detect_format(const blob& file, const format* claimed);

/// Throws data_error for anything that the file does not say plainly or the type cannot hold.
array read_array(const format& kind, const blob& file, const read_request& request);

/// Nested lists, with no line break at the end.
void write_json_value(const array& data, const destination& out);

/// Whether the file is an array and nothing else, as an earlier result is.
bool is_json_array(const blob& file, const read_request& request);

} // namespace cleat::cli
