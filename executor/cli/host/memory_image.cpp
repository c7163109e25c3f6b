#include "cli/host/memory_image.hpp"

#include <algorithm>
#include <cstring>
#include <ostream>

namespace cleat::cli {
namespace {

using metadata::parameter_kind;

constexpr std::int64_t word = sizeof(void*);

bool is_written(const metadata::parameter& parameter) {
    return parameter.kind == parameter_kind::array && parameter.mode != metadata::access_mode::in;
}

const char* first_byte(const detail::bound_argument& array) {
    return static_cast<const char*>(array.data) + array.low;
}

/// The extents and strides that follow the pointer in a view.
std::vector<std::int64_t> view_words(const metadata::parameter& parameter,
                                     const detail::bound_argument& array) {
    std::vector<std::int64_t> words;
    if (!parameter.pointer) words.assign(array.extents.begin(), array.extents.end());
    if (parameter.strided) words.insert(words.end(), array.strides.begin(), array.strides.end());
    return words;
}

void copy_elements(const detail::bound_argument& array, int axis, const char* from, char* to) {
    if (array.contiguous || axis == array.extents.rank()) {
        std::memcpy(to, from, array.element_size * (array.contiguous ? array.count : 1));
        return;
    }
    const std::int64_t step = array.strides[axis] * array.element_size;
    for (std::int64_t at = 0; at < array.extents[axis]; ++at)
        copy_elements(array, axis + 1, from + at * step, to + at * step);
}

template <class T>
void write_struct(std::ostream& file, const T& value) {
    file.write(reinterpret_cast<const char*>(&value), sizeof value);
}

} // namespace

memory_image::memory_image(const detail::signature& signature, const detail::bound_call& call)
    : signature_(&signature), call_(&call), arrays_(call.arguments.size()) {
    const metadata::kernel& kernel = signature.kernel();
    const protocol::place table = add_block(word * (std::ssize(arrays_) + 1));
    place_host_arrays();

    protocol::place object;
    if (kernel.object_size) {
        object = add_block(*kernel.object_size);
        links_.push_back({table, object});
    }
    for (std::size_t position = 0; position < arrays_.size(); ++position) {
        const metadata::parameter& parameter = kernel.parameters[position];
        const detail::bound_argument& given = call.arguments[position];
        const std::int64_t element_size = signature.type_of(position).size;
        if (parameter.kind == parameter_kind::local)
            arrays_[position] = add_block(given.count * element_size);
        else if (parameter.kind == parameter_kind::array && given.count == 0)
            arrays_[position] = add_block(0);

        const protocol::place entry{table.block, word * static_cast<std::int64_t>(position)};
        if (kernel.object_size) {
            store_parameter(position, {object.block, parameter.object_offset.value()});
        } else if (parameter.kind != parameter_kind::value && parameter.rank == 0) {
            // The table's own pointer is the reference.
            store_parameter(position, entry);
        } else {
            const protocol::place own =
                add_block(parameter.kind == parameter_kind::value
                              ? element_size
                              : word * (1 + std::ssize(view_words(parameter, given))));
            store_parameter(position, own);
            links_.push_back({entry, own});
        }
    }
}

protocol::place memory_image::add_block(std::int64_t size) {
    blocks_.push_back({{.size = size}, nullptr, std::string(size, '\0')});
    return {std::ssize(blocks_) - 1, 0};
}

void memory_image::place_host_arrays() {
    const auto& parameters = signature_->kernel().parameters;
    const auto& given = call_->arguments;
    std::vector<std::size_t> order;
    for (std::size_t position = 0; position < given.size(); ++position)
        if (parameters[position].kind == parameter_kind::array && given[position].count != 0)
            order.push_back(position);
    std::ranges::sort(order, {}, [&](std::size_t position) { return first_byte(given[position]); });

    for (const std::size_t position : order) {
        const detail::bound_argument& array = given[position];
        const char* first = first_byte(array);
        if (!blocks_.back().borrowed ||
            !std::less{}(first, blocks_.back().borrowed + blocks_.back().size))
            blocks_.push_back({{}, first, {}});
        block& shared = blocks_.back();
        const std::int64_t offset = first - shared.borrowed - array.low;
        shared.size = std::max(shared.size, offset + array.high);
        shared.written |= std::int64_t{is_written(parameters[position])};
        arrays_[position] = {std::ssize(blocks_) - 1, offset};
    }
}

/// Writes a parameter as the host's C++ lays it out: a value, a pointer or a view.
void memory_image::store_parameter(std::size_t position, protocol::place destination) {
    const metadata::parameter& parameter = signature_->kernel().parameters[position];
    const detail::bound_argument& given = call_->arguments[position];
    char* bytes = blocks_[destination.block].owned.data() + destination.offset;
    if (parameter.kind == parameter_kind::value) {
        // An empty field may have the address of another.
        const auto& types = signature_->owner().types;
        const auto type = types.find(parameter.type);
        if (type == types.end() || type->second.kind != metadata::type_kind::structure ||
            !type->second.fields.empty())
            std::memcpy(bytes, given.data, signature_->type_of(position).size);
        return;
    }
    links_.push_back({destination, arrays_[position]});
    for (const std::int64_t value : view_words(parameter, given))
        std::memcpy(bytes += word, &value, sizeof value);
}

void memory_image::write(std::ostream& file, protocol::request request) const {
    request.blocks = std::ssize(blocks_);
    request.links = std::ssize(links_);
    write_struct(file, request);
    for (const block& each : blocks_) {
        write_struct<protocol::block>(file, each);
        file.write(each.borrowed ? each.borrowed : each.owned.data(), each.size);
    }
    for (const protocol::link& each : links_) write_struct(file, each);
}

void memory_image::copy_back(std::string_view written_blocks) const {
    std::vector<std::int64_t> starts;
    std::int64_t total = 0;
    for (const block& each : blocks_) {
        starts.push_back(total);
        if (each.written) total += each.size;
    }
    if (total != std::ssize(written_blocks))
        throw device_error("the host's results are incomplete");

    for (std::size_t position = 0; position < arrays_.size(); ++position) {
        const detail::bound_argument& array = call_->arguments[position];
        if (!is_written(signature_->kernel().parameters[position]) || array.count == 0) continue;
        const protocol::place where = arrays_[position];
        copy_elements(array, 0, written_blocks.data() + starts[where.block] + where.offset,
                      const_cast<char*>(static_cast<const char*>(array.data)));
    }
}

const metadata::parameter* memory_image::array_at(protocol::place where) const {
    const metadata::parameter* around = nullptr;
    for (std::size_t position = 0; position < arrays_.size(); ++position) {
        if (where.block < 0 || arrays_[position].block != where.block) continue;
        around = &signature_->kernel().parameters[position];
        if (arrays_[position].offset == where.offset) break;
    }
    return around;
}

} // namespace cleat::cli
