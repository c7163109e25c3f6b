// PNG images, through libpng. Samples are taken as they stand, with no gamma correction.
#include "cli/formats/image.hpp"

#include <png.h>

namespace cleat::cli {
namespace {

constexpr std::int64_t longest_side = 1'000'000;

[[noreturn]] void on_error(png_structp, const char* message) {
    throw data_error(std::string("not a sound PNG image: ") + message);
}

/// Owns libpng's two structures, for reading or for writing.
struct png_session {
    explicit png_session(bool reading) : is_reading(reading) {
        const auto create = reading ? png_create_read_struct : png_create_write_struct;
        png = create(PNG_LIBPNG_VER_STRING, nullptr, on_error, [](png_structp, const char*) {});
        info = png_create_info_struct(png);
        if (!info) throw std::bad_alloc();
        png_set_user_limits(png, longest_side, longest_side);
    }
    png_session(const png_session&) = delete;
    png_session& operator=(const png_session&) = delete;
    ~png_session() {
        is_reading ? png_destroy_read_struct(&png, &info, nullptr)
                   : png_destroy_write_struct(&png, &info);
    }

    bool is_reading;
    png_structp png = nullptr;
    png_infop info = nullptr;
};

void take_bytes(png_structp png, png_bytep to, std::size_t size) {
    auto& rest = *static_cast<std::string_view*>(png_get_io_ptr(png));
    if (size > rest.size()) on_error(png, "it is truncated");
    rest.remove_prefix(rest.copy(reinterpret_cast<char*>(to), size));
}

void give_bytes(png_structp png, png_bytep from, std::size_t size) {
    static_cast<const destination*>(png_get_io_ptr(png))
        ->write({reinterpret_cast<char*>(from), size});
}

array read_png(const blob& file, const read_request& request) {
    png_session session(true);
    auto& [is_reading, png, info] = session;
    std::string_view rest = file.view();
    png_set_read_fn(png, &rest, take_bytes);
    png_read_info(png, info);
    constexpr std::size_t best_compression = 1032; // Of deflate.
    if (png_get_rowbytes(png, info) * png_get_image_height(png, info) / best_compression >
        file.size)
        on_error(png, "it claims more pixels than the file can hold");
    if (png_get_color_type(png, info) == PNG_COLOR_TYPE_PALETTE)
        png_set_expand(png);
    else if (png_get_bit_depth(png, info) == 1)
        png_set_packing(png);
    else if (png_get_bit_depth(png, info) < 8)
        png_set_expand_gray_1_2_4_to_8(png);
    png_set_swap(png);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);

    const image_size size = {png_get_image_height(png, info), png_get_image_width(png, info),
                             png_get_channels(png, info)};
    array samples = blank_image(size, png_get_bit_depth(png, info) / 8);
    for (std::int64_t k = 0; k < passes * size.height; ++k)
        png_read_row(png, size.row(samples, k % size.height), nullptr);
    png_read_end(png, info);
    png_bytep exif = nullptr;
    png_uint_32 exif_size = 0;
    png_get_eXIf_1(png, info, &exif_size, &exif);
    return from_samples(std::move(samples), {reinterpret_cast<char*>(exif), exif_size}, request);
}

void check_png(const element_type& type, const shape& extents) {
    size_as_image(type, extents, longest_side);
}

void write_png(const array& data, const destination& out) {
    constexpr int colour_types[] = {PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GRAY_ALPHA,
                                    PNG_COLOR_TYPE_RGB, PNG_COLOR_TYPE_RGB_ALPHA};
    const image_size size = size_as_image(data.type, data.extents, longest_side);
    const array samples = to_samples(data, true, out.note);
    png_session session(false);
    auto& [is_reading, png, info] = session;
    png_set_write_fn(png, const_cast<destination*>(&out), give_bytes, [](png_structp) {});
    png_set_IHDR(png, info, size.width, size.height, samples.type.scalar.size * 8,
                 colour_types[size.channels - 1], PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    png_write_info(png, info);
    png_set_swap(png);
    for (std::int64_t y = 0; y < size.height; ++y) png_write_row(png, size.row(samples, y));
    png_write_end(png, nullptr);
}

} // namespace

const format png_format = {{"png"}, "\x89PNG\r\n\x1A\n", read_png, write_png, check_png};

} // namespace cleat::cli
