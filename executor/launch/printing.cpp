#include "launch/printing.hpp"

#include "launch/printed_text.hpp"

#include <iostream>

namespace cleat::detail {
namespace {

/// In words, which follow it.
struct output_header {
    std::uint64_t used = 0;
    std::uint64_t capacity = 0;
};

std::size_t output_bytes(const device_traits& device) {
    // The host's memory costs nothing until it is written.
    const std::size_t wanted = device.quirks.runs_on_host_memory ? 1U << 30 : 256U << 20;
    return std::min<std::size_t>(
        wanted, query<CL_DEVICE_MAX_MEM_ALLOC_SIZE>(device.handle, "clGetDeviceInfo"));
}

} // namespace

printing_launch::printing_launch(executor_state& owner) : owner_(owner), turn_(owner.output_mutex) {
    std::cout.flush();
    std::fflush(stdout);
}

cl_mem printing_launch::buffer() {
    sized_buffer& output = owner_.output;
    if (!output.buffer()) {
        output.size = output_bytes(owner_.device);
        output.buffer = owner_.queue->create_buffer(CL_MEM_READ_WRITE, output.size);
    }
    output_header empty{.capacity = (output.size - sizeof empty) / sizeof(std::uint64_t)};
    owner_.queue->write(output.buffer, 0, sizeof empty, &empty);
    has_records_ = true;
    return output.buffer();
}

void printing_launch::finish(std::span<const std::string> texts) {
    owner_.queue->finish();
    output_header header;
    if (has_records_) owner_.queue->read(owner_.output.buffer, 0, sizeof header, &header);
    std::vector<std::uint64_t> words(
        std::min({header.used, header.capacity, owner_.output.size / sizeof(std::uint64_t)}));
    owner_.queue->read(owner_.output.buffer, sizeof header, std::span(words).size_bytes(),
                       words.data());
    const bool is_whole = print_records(words, texts, stdout);
    std::fflush(stdout);
    if (!is_whole)
        throw device_error("what it printed was overwritten; it may write outside an array");
    if (header.used > header.capacity)
        throw device_error("its printf calls need more than the " +
                           std::to_string(owner_.output.size >> 20) +
                           " MiB that one launch has for them, so some output is missing; launch "
                           "parts of the range in turn");
}

} // namespace cleat::detail
