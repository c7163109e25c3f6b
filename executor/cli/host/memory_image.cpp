// A call's arguments as blocks of memory that a harness can rebuild in its own process.
#include "cli/host/harness.hpp"

#include <algorithm>
#include <cstdio>

namespace cleat::cli {
namespace {

using metadata::parameter_kind;

constexpr std::int64_t word = sizeof(void*);

/// A parameter as the host's C++ lays it out: a value, or a view with room for its pointer.
std::string bytes_of(const detail::signature& signature, std::size_t position,
                     const detail::bound_argument& given) {
    const metadata::parameter& parameter = signature.kernel().parameters[position];
    if (parameter.kind == parameter_kind::value)
        return {static_cast<const char*>(given.data),
                std::size_t(signature.type_of(position).size)};
    std::vector<std::int64_t> words(1);
    if (!parameter.pointer) words.insert(words.end(), given.extents.begin(), given.extents.end());
    if (parameter.strided) words.insert(words.end(), given.strides.begin(), given.strides.end());
    return {reinterpret_cast<const char*>(words.data()), words.size() * word};
}

std::int64_t add_block(memory_image& image, std::int64_t size) {
    image.blocks.push_back({{.size = size}, nullptr, std::string(size, '\0')});
    return std::ssize(image.blocks) - 1;
}

std::int64_t add_array(memory_image& image, const metadata::parameter& parameter, const void* data,
                       std::int64_t size) {
    const bool is_borrowed = parameter.kind == parameter_kind::array && size > 0;
    std::int64_t index = std::ranges::find(image.blocks, data, &memory_image::block::borrowed) -
                         image.blocks.begin();
    if (!is_borrowed || index == std::ssize(image.blocks)) {
        index = add_block(image, is_borrowed ? 0 : size);
        std::snprintf(image.blocks[index].name, sizeof protocol::block::name, "'%s'",
                      parameter.name.c_str());
    }
    if (!is_borrowed) return index;
    memory_image::block& shared = image.blocks[index];
    shared.borrowed = static_cast<char*>(const_cast<void*>(data));
    shared.size = std::max(shared.size, size);
    if (parameter.mode != metadata::access_mode::in)
        shared.written = std::max(shared.written, size);
    return index;
}

} // namespace

memory_image image_of(const detail::signature& signature, const detail::bound_call& call) {
    const metadata::kernel& kernel = signature.kernel();
    memory_image image;
    const std::int64_t table = add_block(image, word * (std::ssize(call.arguments) + 1));
    const std::int64_t object = kernel.object_size ? add_block(image, *kernel.object_size) : 0;
    if (kernel.object_size) image.links.push_back({table, 0, object});

    for (std::size_t position = 0; position < call.arguments.size(); ++position) {
        const metadata::parameter& parameter = kernel.parameters[position];
        const detail::bound_argument& given = call.arguments[position];
        const std::string bytes = bytes_of(signature, position, given);
        // For a reference, the table's own pointer is the parameter.
        protocol::link place{table, word * std::int64_t(position)};
        if (kernel.object_size) {
            place = {object, parameter.object_offset.value()};
        } else if (parameter.kind == parameter_kind::value || parameter.rank > 0) {
            image.links.push_back({table, place.offset, add_block(image, std::ssize(bytes))});
            place = {image.links.back().target};
        }
        // An empty field may have the address of another, which its zeros must leave alone.
        char* to = image.blocks[place.block].owned.data() + place.offset;
        std::transform(bytes.begin(), bytes.end(), to, to, std::bit_or<char>{});
        if (parameter.kind == parameter_kind::value) continue;
        place.target =
            add_array(image, parameter, given.data, given.count * signature.type_of(position).size);
        image.links.push_back(place);
    }
    return image;
}

} // namespace cleat::cli
