#include "formats/image.hpp"

#include <algorithm>
#include <cmath>

namespace cleat::cli {
namespace {

element_type sample_type(int bytes) {
    return scalar_element({.kind = scalar_kind::unsigned_integer, .size = bytes});
}

} // namespace

array blank_image(const image_size& size, int sample_bytes) {
    shape extents = {size.height, size.width};
    if (size.channels > 1) extents.push_back(size.channels);
    return zeros(sample_type(sample_bytes), extents);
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
            for (const leaf& channel : leaves)
                action(k, to_double(load(channel.type, data.element(k) + channel.offset)));
    };
    const int limit = allow_16_bits ? 65535 : 255;
    double highest = 0;
    bool fractions = false;
    for_each_value([&](std::int64_t element, double value) {
        const double rounded = std::nearbyint(value);
        if (std::isnan(value) || rounded < 0 || rounded > limit) {
            std::string message = "element " + position_text(data.extents, element) + " is ";
            append_number(message, {.size = 4}, value);
            throw data_error(message + ", but an image holds 0 to " + std::to_string(limit) +
                             "; clamp it in the kernel, or write .npy");
        }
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
