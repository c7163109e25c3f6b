// What PNG and JPEG share: arrays as pixels, and C libraries that report errors by longjmp.
#pragma once

#include "formats/format.hpp"
#include "formats/text.hpp"

#include <csetjmp>

namespace cleat::cli {

struct image_size {
    std::int64_t height = 0;
    std::int64_t width = 0;
    std::int64_t channels = 1;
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

/// Where a C library's error callback returns to.
struct library_guard {
    std::jmp_buf resume{};
    std::string message;

    /// `calls` may own nothing that has a destructor, since fail() jumps out of it.
    template <class Calls>
    void run(Calls calls) {
        if (setjmp(resume) != 0) throw data_error(message);
        calls();
    }

    [[noreturn]] void fail(const char* prefix, const char* detail) {
        message.assign(prefix).append(detail);
        std::longjmp(resume, 1);
    }
};

} // namespace cleat::cli
