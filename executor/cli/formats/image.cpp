#include "cli/formats/image.hpp"

#include <libexif/exif-data.h>

#include <cmath>

namespace cleat::cli {
namespace {

element_type sample_type(int bytes) {
    return scalar_element({.kind = scalar_kind::unsigned_integer, .size = bytes});
}

/// From 1, for an image that is stored upright, to 8.
int orientation_in(std::string_view exif) {
    const std::string segment = std::string("Exif\0\0", 6).append(exif);
    const std::unique_ptr<ExifData, void (*)(ExifData*)> data(
        exif_data_new_from_data(reinterpret_cast<const unsigned char*>(segment.data()),
                                segment.size()),
        exif_data_unref);
    if (!data) throw std::bad_alloc();
    const ExifEntry* entry = exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
    if (!entry || entry->size < 2) return 1;
    const ExifByteOrder order = exif_data_get_byte_order(data.get());
    const ExifLong value = entry->format == EXIF_FORMAT_LONG && entry->size >= 4
                               ? exif_get_long(entry->data, order)
                               : exif_get_short(entry->data, order);
    return value >= 1 && value <= 8 ? static_cast<int>(value) : 1;
}

array upright(const array& samples, int orientation) {
    shape extents = samples.extents;
    const std::int64_t channels = extents.size() == 3 ? extents[2] : 1;
    shape strides = {extents[1] * channels, channels, 1};
    // The stored rows run upwards for 3, 4, 6 and 7, and the columns leftwards for 2, 3, 7 and 8.
    const bool reversed[] = {orientation == 3 || orientation == 4 || orientation == 6 ||
                                 orientation == 7,
                             orientation == 2 || orientation == 3 || orientation >= 7};
    std::int64_t origin = 0;
    for (const int axis : {0, 1}) {
        if (!reversed[axis]) continue;
        origin += (extents[axis] - 1) * strides[axis];
        strides[axis] = -strides[axis];
    }
    if (orientation >= 5) {
        std::swap(extents[0], extents[1]);
        std::swap(strides[0], strides[1]);
    }
    return gathered(samples, extents, strides, origin);
}

} // namespace

array blank_image(const image_size& size, int sample_bytes) {
    shape extents = {size.height, size.width};
    if (size.channels > 1) extents.push_back(size.channels);
    return zeros(sample_type(sample_bytes), extents);
}

array from_samples(array samples, std::string_view exif, const read_request& request) {
    if (const int orientation = orientation_in(exif); orientation > 1)
        samples = upright(samples, orientation);
    if (request.rank == 3 && leaf_count(request.type) == 1) samples.extents.resize(3, 1);
    return convert(std::move(samples), request);
}

image_size size_as_image(const element_type& type, const shape& extents,
                         std::int64_t longest_side) {
    shape axes = extents;
    if (leaf_count(type) != 1 || axes.size() == 2) axes.push_back(leaf_count(type));
    if (extents.size() < 2 || axes.size() != 3 || axes[2] < 1 || axes[2] > 4)
        throw data_error("an image is HxW or HxWxC with 1 to 4 channels, but the array is " +
                         shape_text(extents) + " of " + type.name);
    if (std::min(axes[0], axes[1]) < 1 || std::max(axes[0], axes[1]) > longest_side)
        throw data_error("an image's sides are from 1 to " + std::to_string(longest_side) +
                         ", but the array is " + shape_text(extents));
    return {axes[0], axes[1], axes[2]};
}

array to_samples(const array& data, bool allow_16_bits, const note_sink& note) {
    const std::vector<leaf> leaves = leaves_of(data.type);
    const shape extents = {data.count(), std::ssize(leaves)};
    for (const int bytes : {1, 2}) {
        const element_type sample = sample_type(bytes);
        const bool already = std::ranges::all_of(leaves, [&](const leaf& channel) {
            return channel.type.stored_like(sample.scalar) &&
                   channel.offset == (&channel - leaves.data()) * bytes;
        });
        if (already && data.type.size == extents[1] * bytes && (bytes == 1 || allow_16_bits))
            return {sample, extents, data.data};
    }

    const auto for_each_value = [&](auto action) {
        for (std::int64_t k = 0; k < extents[0]; ++k)
            for (const leaf& channel : leaves) action(k, double(data.get(k, channel)));
    };
    const int limit = allow_16_bits ? 65535 : 255;
    double highest = 0;
    bool fractions = false;
    for_each_value([&](std::int64_t element, double value) {
        const double rounded = std::nearbyint(value);
        if (std::isnan(value) || rounded < 0 || rounded > limit)
            throw data_error("element " + position_text(data.extents, element) + " is " +
                             number_text({.size = 4}, value) + ", but an image holds 0 to " +
                             std::to_string(limit) + "; clamp it in the kernel, or write .npy");
        highest = std::max(highest, rounded);
        fractions = fractions || rounded != value;
    });
    if (highest > 255) note("has 16 bits a sample, since some values are over 255");
    if (fractions && highest <= 1)
        note("is nearly black: values are rounded and not scaled, and white is 255");

    array samples = zeros(sample_type(highest > 255 ? 2 : 1), extents);
    std::int64_t next = 0;
    for_each_value([&](std::int64_t, double value) {
        store(samples.type.scalar, std::nearbyint(value), samples.element(next++));
    });
    return samples;
}

} // namespace cleat::cli
