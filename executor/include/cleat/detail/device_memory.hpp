// Bytes on a device: what a buffer is without its element type and shape.
#pragma once

#include <cleat/launch.hpp>

#include <cstddef>
#include <memory>

namespace cleat {
class executor;
}

namespace cleat::detail {

struct allocation;
struct access;

/// The bytes in an array of that shape. Throws argument_error if negative or past 63 bits.
CLEAT_EXPORT std::size_t byte_size(const shape& extents, std::size_t element_size);

/// A part of an allocation. Copies share the allocation, which keeps its executor alive.
class CLEAT_EXPORT device_memory {
public:
    device_memory() = default;
    /// Holds a copy of `contents`, or zeros if that is null.
    device_memory(const executor& owner, std::size_t size, const void* contents = nullptr);

    std::size_t size() const { return allocation_ ? size_ : 0; }
    device_memory part(std::size_t offset, std::size_t size) const;

    /// An address that stands for the first byte, for as long as the allocation lives.
    void* address() const;
    /// The `size` bytes that start at such an address. Throws argument_error for any other.
    static device_memory at(const void* address, std::size_t size);

    /// These two move size() bytes and wait.
    void read(void* destination) const;
    void write(const void* source) const;

    /// These two are queued.
    void fill(const void* pattern, std::size_t pattern_size) const;
    void copy_from(const device_memory& source) const;

    /// Waits, then maps the bytes into host memory until the result is destroyed.
    std::shared_ptr<void> map(bool writable) const;

private:
    friend struct access;

    std::shared_ptr<allocation> allocation_;
    std::size_t offset_ = 0;
    std::size_t size_ = 0;
};

} // namespace cleat::detail
