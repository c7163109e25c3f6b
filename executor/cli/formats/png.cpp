// PNG images, through libpng. Samples are taken as they stand, with no gamma correction.
#include "formats/image.hpp"

#include <png.h>

#include <bit>
#include <cstring>

namespace cleat::cli {
namespace {

constexpr std::int64_t longest_side = 1'000'000;
constexpr bool little_endian = std::endian::native == std::endian::little;

/// Owns libpng's two structures, for reading or for writing.
class png_session {
public:
    explicit png_session(bool reading) : reading_(reading) {
        const auto create = reading ? png_create_read_struct : png_create_write_struct;
        png = create(PNG_LIBPNG_VER_STRING, &guard, on_error, [](png_structp, const char*) {});
        info = png_create_info_struct(png);
        if (!info) throw std::bad_alloc();
        png_set_user_limits(png, longest_side, longest_side);
    }
    png_session(const png_session&) = delete;
    png_session& operator=(const png_session&) = delete;
    ~png_session() {
        if (reading_)
            png_destroy_read_struct(&png, &info, nullptr);
        else
            png_destroy_write_struct(&png, &info);
    }

    library_guard guard;
    png_structp png = nullptr;
    png_infop info = nullptr;

private:
    static void on_error(png_structp png, const char* message) {
        static_cast<library_guard*>(png_get_error_ptr(png))
            ->fail("not a sound PNG image: ", message);
    }

    bool reading_;
};

void take_bytes(png_structp png, png_bytep to, std::size_t size) {
    auto& rest = *static_cast<std::string_view*>(png_get_io_ptr(png));
    if (size > rest.size()) png_error(png, "it is truncated");
    std::memcpy(to, rest.data(), size);
    rest.remove_prefix(size);
}

void append_bytes(png_structp png, png_bytep from, std::size_t size) {
    static_cast<std::string*>(png_get_io_ptr(png))->append(from, from + size);
}

png_bytep row_of(const array& samples, const image_size& size, std::int64_t row) {
    return reinterpret_cast<png_bytep>(samples.element(row * size.width * size.channels));
}

} // namespace

array read_png(const blob& file, const read_request& request) {
    png_session session(true);
    png_structp png = session.png;
    png_infop info = session.info;
    std::string_view rest = file.view();
    int passes = 1;
    session.guard.run([&] {
        png_set_read_fn(png, &rest, take_bytes);
        png_read_info(png, info);
        constexpr std::size_t best_compression = 1032; // Of deflate.
        if (png_get_rowbytes(png, info) * png_get_image_height(png, info) / best_compression >
            file.size)
            png_error(png, "it claims more pixels than the file can hold");
        if (png_get_color_type(png, info) == PNG_COLOR_TYPE_PALETTE)
            png_set_expand(png);
        else if (png_get_bit_depth(png, info) == 1)
            png_set_packing(png);
        else if (png_get_bit_depth(png, info) < 8)
            png_set_expand_gray_1_2_4_to_8(png);
        if (little_endian) png_set_swap(png);
        passes = png_set_interlace_handling(png);
        png_read_update_info(png, info);
    });
    const image_size size = {png_get_image_height(png, info), png_get_image_width(png, info),
                             png_get_channels(png, info)};
    array samples = blank_image(size, png_get_bit_depth(png, info) / 8);
    session.guard.run([&] {
        for (std::int64_t k = 0; k < passes * size.height; ++k)
            png_read_row(png, row_of(samples, size, k % size.height), nullptr);
        png_read_end(png, info);
    });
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
    png_structp png = session.png;
    std::string encoded;
    session.guard.run([&] {
        png_set_write_fn(png, &encoded, append_bytes, [](png_structp) {});
        png_set_IHDR(png, session.info, size.width, size.height, samples.type.scalar.size * 8,
                     colour_types[size.channels - 1], PNG_INTERLACE_NONE,
                     PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
        png_write_info(png, session.info);
        if (little_endian) png_set_swap(png);
    });
    for (std::int64_t row = 0; row < size.height; ++row) {
        session.guard.run([&] { png_write_row(png, row_of(samples, size, row)); });
        out.drain(encoded);
    }
    session.guard.run([&] { png_write_end(png, nullptr); });
    out.write(encoded);
}

} // namespace cleat::cli
