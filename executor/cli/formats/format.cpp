#include "cli/formats/format.hpp"

#include "cli/tables/table.hpp"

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

template <char Separator>
format table_format(std::vector<std::string> extensions) {
    const auto write = [](const array& data, const destination& out) {
        write_table(data, Separator, out);
    };
    return {std::move(extensions), "", read_table, write, check_table, prepare_table_update};
}

const format csv_format = table_format<','>({"csv"});
const format tsv_format = table_format<'\t'>({"tsv", "tab"});
const format txt_format = table_format<' '>({"txt"});

} // namespace

const format raw_format = {{"bin", "raw"}, "", read_raw, write_raw};

std::vector<const format*> formats() {
    return {&npy_format,  &csv_format, &tsv_format,  &txt_format,
            &json_format, &png_format, &jpeg_format, &raw_format};
}

const format* format_named(std::string_view extension) {
    for (const format* kind : formats())
        if (std::ranges::count(kind->extensions, lowercase(extension)) > 0) return kind;
    return nullptr;
}

const format& detect_format(const blob& file, const format* claimed) {
    const std::string_view bytes = file.view();
    if (claimed == &raw_format) return *claimed;
    for (const format* kind : formats())
        if (!kind->magic.empty() && bytes.starts_with(kind->magic)) return *kind;
    if (bytes.starts_with("PK\3\4"))
        throw data_error("is a zip archive, such as .npz or .xlsx; save it as .npy or .csv");
    if (bytes.starts_with("\x1F\x8B")) throw data_error("is compressed; unpack it with gunzip");
    if (claimed) return *claimed;
    const blob decoded = decode(file).text;
    const std::string_view text = trimmed(decoded.view());
    // The header of an array of structs starts as in [0].x.
    const bool is_header = contains(text.substr(0, text.find_first_of(",\t \n\"")), "].");
    return text.find_first_of("[{") == 0 && !is_header ? json_format : csv_format;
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
