// What PNG and JPEG share: arrays as pixels. Both libraries let an error's callback leave them by
// longjmp, so an exception may do the same.
#pragma once

#include "cli/formats/format.hpp"

namespace cleat::cli {

struct image_size {
    std::int64_t height = 0;
    std::int64_t width = 0;
    std::int64_t channels = 1;

    unsigned char* row(const array& samples, std::int64_t y) const {
        return reinterpret_cast<unsigned char*>(samples.element(y * width * channels));
    }
};

/// Zeros of 8 or 16 bits: H x W if grey, else H x W x C.
array blank_image(const image_size& size, int sample_bytes);

/// Decoded samples as the array that is asked for, turned as the EXIF data says, if there is any.
/// That is a TIFF structure, as a PNG holds it.
array from_samples(array samples, std::string_view exif, const read_request& request);

/// Throws data_error unless such an array is an image of 1 to 4 channels, with sides from 1 to
/// `longest_side`.
image_size size_as_image(const element_type& type, const shape& extents, std::int64_t longest_side);

/// The array's numbers, unscaled, as samples of 8 bits, or of 16 if the type or a value needs that
/// and `allow_16_bits`. Rounds fractions; throws data_error for a value out of range.
array to_samples(const array& data, bool allow_16_bits, const note_sink& note);

} // namespace cleat::cli
