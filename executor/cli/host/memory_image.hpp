// A call's arguments as blocks of memory that a harness can rebuild in its own process.
#pragma once

#include "cli/host/protocol.hpp"
#include "plan/signature.hpp"

#include <iosfwd>

namespace cleat::cli {

/// Arrays that overlap here share a block there. The call and its arrays must outlive this.
class memory_image {
public:
    memory_image(const detail::signature& signature, const detail::bound_call& call);

    /// Fills in the request's counts, and writes it with the blocks and links.
    void write(std::ostream& file, protocol::request request) const;

    /// Copies the elements of the written arrays, and no others, from the end of a reply.
    void copy_back(std::string_view written_blocks) const;

    /// The parameter that holds this byte, or null.
    const metadata::parameter* array_at(protocol::place where) const;

private:
    /// The caller's memory where `borrowed` is set, otherwise `owned`.
    struct block : protocol::block {
        const char* borrowed = nullptr;
        std::string owned;
    };

    void place_host_arrays();
    protocol::place add_block(std::int64_t size);
    void store_parameter(std::size_t position, protocol::place destination);

    const detail::signature* signature_;
    const detail::bound_call* call_;
    std::vector<block> blocks_;
    std::vector<protocol::link> links_;
    /// For each parameter that is an array, its first element.
    std::vector<protocol::place> arrays_;
};

} // namespace cleat::cli
