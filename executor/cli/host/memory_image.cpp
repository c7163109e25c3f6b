// A call's arguments as blocks of memory that a harness can rebuild in its own process.
#include "cli/host/harness.hpp"

#include <algorithm>
#include <cstdio>

namespace cleat::cli {
namespace {

using metadata::parameter_kind;

constexpr std::int64_t word = sizeof(void*);

/// A parameter as the host's C++ lays it out: a value, or an array with room for its pointers.
std::string bytes_of(const detail::signature& signature, std::size_t position,
                     const detail::bound_argument& given) {
    const metadata::parameter& parameter = signature.kernel().parameters[position];
    if (parameter.kind == parameter_kind::value)
        return {static_cast<const char*>(given.data),
                std::size_t(signature.type_of(position).size)};
    std::vector<std::int64_t> words(1);
    if (parameter.container != metadata::container_kind::vector)
        words.insert(words.end(), given.extents.begin(), given.extents.end());
    if (parameter.strided) words.insert(words.end(), given.strides.begin(), given.strides.end());
    words.resize(signature.type_of(position).host_size / word);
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

struct image_writer {
    const detail::signature& signature;
    const detail::bound_call& call;
    memory_image image;

    /// A new block, whose address is stored at `place`.
    protocol::link behind(protocol::link place, std::int64_t size) {
        place.target = add_block(image, size);
        image.links.push_back(place);
        return {place.target};
    }

    void put_parameter(std::size_t position, protocol::link place) {
        const metadata::parameter& parameter = signature.kernel().parameters[position];
        const detail::bound_argument& given = call.arguments[position];
        const std::string bytes = bytes_of(signature, position, given);
        // The table holds each argument's address, and that is all that a T& is.
        const bool is_result = parameter.kind != parameter_kind::value && parameter.rank == 0;
        if (parameter.object_offset ? parameter.by_reference : !is_result)
            place = behind(place, std::ssize(bytes));
        // An empty field may have the address of another, which its zeros must leave alone.
        char* to = image.blocks[place.block].owned.data() + place.offset;
        std::transform(bytes.begin(), bytes.end(), to, to, std::bit_or<char>{});
        if (parameter.kind == parameter_kind::value) return;
        const std::int64_t size = given.count * signature.type_of(position).size;
        place.target = add_array(image, parameter, given.data, size);
        image.links.push_back(place);
        if (parameter.container != metadata::container_kind::vector) return;
        for (const std::int64_t end : {word, 2 * word})
            image.links.push_back({place.block, place.offset + end, place.target, size});
    }

    /// `holder` is where the struct starts that the part lies in, or else the part's place in the
    /// table.
    void put(const detail::declared_part& part, protocol::link holder) {
        if (!part.record) {
            holder.offset +=
                signature.kernel().parameters[part.parameter].object_offset.value_or(0);
            return put_parameter(part.parameter, holder);
        }
        holder.offset += part.record->object_offset.value_or(0);
        if (!part.record->object_offset || part.record->by_reference)
            holder = behind(holder, part.record->size);
        for (const detail::declared_part& field : part.fields) put(field, holder);
    }
};

} // namespace

memory_image image_of(const detail::signature& signature, const detail::bound_call& call) {
    const std::vector<detail::declared_part> parts = detail::declared_parts(signature.kernel());
    image_writer writer{signature, call};
    const std::int64_t table = add_block(writer.image, word * (std::ssize(parts) + 1));
    for (std::int64_t position = 0; position < std::ssize(parts); ++position)
        writer.put(parts[position], {table, word * position});
    return std::move(writer.image);
}

} // namespace cleat::cli
