// JPEG images, through libjpeg.
#include "cli/formats/image.hpp"

#include <cstdio> // jpeglib.h needs it first.
#include <cstdlib>

#include <jerror.h>
#include <jpeglib.h>

namespace cleat::cli {
namespace {

constexpr int quality = 95;

[[noreturn]] void on_error(j_common_ptr codec) {
    char message[JMSG_LENGTH_MAX];
    codec->err->format_message(codec, message);
    throw data_error(std::string("not a sound JPEG image: ") + message);
}

/// Only the marker at the end is missing, or else libjpeg will warn that the one scan is short.
bool may_end_unmarked(j_common_ptr codec) {
    auto* reader = reinterpret_cast<j_decompress_ptr>(codec);
    return reader->output_height > 0 && !reader->progressive_mode && !reader->arith_code &&
           reader->comps_in_scan == reader->num_components;
}

/// libjpeg only warns of missing or damaged data, and makes up the pixels. Its other warnings are
/// of slips that cameras and editors make, which cost no pixel.
void on_message(j_common_ptr codec, int level) {
    constexpr int harmless[] = {JWRN_ADOBE_XFORM, JWRN_EXTRANEOUS_DATA, JWRN_JFIF_MAJOR,
                                JWRN_NOT_SEQUENTIAL};
    const int code = codec->err->msg_code;
    if (level >= 0 || std::ranges::count(harmless, code) > 0) return;
    if (code != JWRN_JPEG_EOF || !may_end_unmarked(codec)) on_error(codec);
}

std::string exif_of(const jpeg_decompress_struct& codec) {
    constexpr std::string_view prefix("Exif\0\0", 6);
    for (jpeg_saved_marker_ptr marker = codec.marker_list; marker; marker = marker->next) {
        const std::string_view bytes(reinterpret_cast<char*>(marker->data), marker->data_length);
        if (bytes.starts_with(prefix)) return std::string(bytes.substr(prefix.size()));
    }
    return {};
}

jpeg_error_mgr throwing_errors() {
    jpeg_error_mgr errors{};
    jpeg_std_error(&errors)->error_exit = on_error;
    errors.emit_message = on_message;
    return errors;
}

using codec_owner =
    std::unique_ptr<void, decltype([](void* codec) { jpeg_destroy(j_common_ptr(codec)); })>;

void check_jpeg(const element_type& type, const shape& extents) {
    if (size_as_image(type, extents, JPEG_MAX_DIMENSION).channels % 2 == 0)
        throw data_error("JPEG has no alpha channel; write a .png");
}

array read_jpeg(const blob& file, const read_request& request) {
    jpeg_error_mgr errors = throwing_errors();
    jpeg_decompress_struct codec{.err = &errors};
    const codec_owner owner(&codec);
    jpeg_create_decompress(&codec);
    jpeg_mem_src(&codec, reinterpret_cast<const unsigned char*>(file.data.get()), file.size);
    jpeg_save_markers(&codec, JPEG_APP0 + 1, 0xFFFF);
    jpeg_read_header(&codec, TRUE);
    const std::string exif = exif_of(codec);
    if (codec.num_components != 1 && codec.num_components != 3)
        throw data_error("is neither grey nor RGB; convert it from CMYK");
    const image_size size = {codec.image_height, codec.image_width, codec.num_components};
    constexpr std::int64_t pixels_per_bit = 64; // Huffman coding spends a bit or more on a block.
    if (!codec.arith_code &&
        size.height * size.width / pixels_per_bit / 8 > std::int64_t(file.size))
        throw data_error("not a sound JPEG image: it claims more pixels than the file can hold");

    array samples = blank_image(size, 1);
    jpeg_start_decompress(&codec);
    for (std::int64_t y = 0; y < size.height; ++y) {
        auto* row = size.row(samples, y);
        jpeg_read_scanlines(&codec, &row, 1);
    }
    jpeg_finish_decompress(&codec);
    return from_samples(std::move(samples), exif, request);
}

void write_jpeg(const array& data, const destination& out) {
    const image_size size = size_as_image(data.type, data.extents, JPEG_MAX_DIMENSION);
    const array samples = to_samples(data, false, out.note);
    jpeg_error_mgr errors = throwing_errors();
    jpeg_compress_struct codec{.err = &errors};
    const codec_owner owner(&codec);
    jpeg_create_compress(&codec);
    unsigned char* encoded = nullptr;
    unsigned long encoded_size = 0;
    jpeg_mem_dest(&codec, &encoded, &encoded_size);
    codec.image_height = size.height;
    codec.image_width = size.width;
    codec.input_components = static_cast<int>(size.channels);
    codec.in_color_space = size.channels == 1 ? JCS_GRAYSCALE : JCS_RGB;
    jpeg_set_defaults(&codec);
    jpeg_set_quality(&codec, quality, TRUE);
    // Channels may be measurements, so none is kept at a lower resolution.
    codec.comp_info[0].h_samp_factor = codec.comp_info[0].v_samp_factor = 1;
    jpeg_start_compress(&codec, TRUE);
    for (std::int64_t y = 0; y < size.height; ++y) {
        auto* row = size.row(samples, y);
        jpeg_write_scanlines(&codec, &row, 1);
    }
    jpeg_finish_compress(&codec);
    const std::unique_ptr<void, void (*)(void*)> bytes(encoded, std::free);
    out.write({reinterpret_cast<const char*>(encoded), encoded_size});
}

} // namespace

const format jpeg_format = {{"jpg", "jpeg"}, "\xFF\xD8\xFF", read_jpeg, write_jpeg, check_jpeg};

} // namespace cleat::cli
