#include "formats/format.hpp"

#include "formats/text.hpp"

#include <algorithm>

namespace cleat::cli {
namespace {

array read_raw(const blob& file, const read_request& request) {
    const auto size = static_cast<std::int64_t>(file.size);
    const element_type& type = request.type;
    if (size % type.size != 0)
        throw data_error("has " + counted(size, "byte") + ", which is not a multiple of " +
                         std::to_string(type.size) + ", the size of " + type.name);
    return {type, {size / type.size}, file.data};
}

void write_raw(const array& data, const destination& out) { out.write(data.bytes()); }

void write_json(const array& data, const destination& out) {
    write_json_value(data, out);
    out.write("\n");
}

template <char Separator>
void write_separated(const array& data, const destination& out) {
    write_table(data, Separator, out);
}

} // namespace

std::span<const format> formats() {
    static const format table[] = {
        {{"npy"}, "\x93NUMPY", read_npy, write_npy, nullptr, prepare_npy_update},
        {{"csv"}, "", read_table, write_separated<','>, check_table, prepare_table_update},
        {{"tsv", "tab"}, "", read_table, write_separated<'\t'>, check_table, prepare_table_update},
        {{"txt"}, "", read_table, write_separated<' '>, check_table, prepare_table_update},
        {{"json"}, "", read_json, write_json, nullptr, prepare_json_update},
        {{"png"}, "\x89PNG\r\n\x1A\n", read_png, write_png, check_png},
        {{"jpg", "jpeg"}, "\xFF\xD8\xFF", read_jpeg, write_jpeg, check_jpeg},
        {{"bin", "raw"}, "", read_raw, write_raw},
    };
    return table;
}

const format* format_named(std::string_view extension) {
    for (const format& candidate : formats())
        if (std::ranges::count(candidate.extensions, lowercase(extension)) > 0) return &candidate;
    return nullptr;
}

const format& detect_format(std::string_view bytes, const format* claimed) {
    if (claimed && claimed->read == read_raw) return *claimed;
    for (const format& candidate : formats())
        if (!candidate.magic.empty() && bytes.starts_with(candidate.magic)) return candidate;
    if (bytes.starts_with("PK\3\4"))
        throw data_error("is a zip archive, such as .npz or .xlsx; save it as .npy or .csv");
    if (bytes.starts_with("\x1F\x8B")) throw data_error("is compressed; unpack it with gunzip");
    if (claimed) return *claimed;
    std::string converted;
    const std::string_view text = trimmed(as_utf8(bytes, converted));
    // The header of an array of structs starts as in [0].x.
    const std::size_t after_indices = text.find_first_not_of("[]0123456789");
    const bool is_header =
        after_indices != text.npos && text.substr(0, after_indices + 1).ends_with("].");
    return *format_named(text.find_first_of("[{") == 0 && !is_header ? "json" : "csv");
}

array read_array(const format& kind, const blob& file, const read_request& request) {
    if (!file.view().starts_with(kind.magic))
        throw data_error(file.size == 0
                             ? "is empty"
                             : "does not start as a ." + kind.extensions[0] + " file does");
    array data = kind.read(file, request);
    return request.extents ? reshaped(std::move(data), *request.extents) : data;
}

} // namespace cleat::cli
