// The addresses that stand for buffers.
#include "api/device_views.hpp"

#include "device/executor_state.hpp"

#include <cleat/buffer.hpp>

#include <bit>
#include <map>
#include <shared_mutex>

namespace cleat::detail {
namespace {

/// Addresses are given out in turn, so that a view of a buffer that is gone finds no other.
class address_book {
public:
    void add(const std::shared_ptr<allocation>& storage) {
        const std::scoped_lock lock(mutex_);
        if (storage->address != 0) return;
        if (entries_.size() >= next_sweep_) {
            std::erase_if(entries_, [](const auto& each) { return each.second.storage.expired(); });
            next_sweep_ = 2 * entries_.size() + 16;
        }
        const std::uintptr_t length = (storage->size / gap + 2) * gap;
        // Only after 28 PiB of buffers does it come round to addresses that may be taken.
        for (;;) {
            if (length > device_address_end - next_) next_ = first_device_address + gap;
            const auto taken = entries_.upper_bound(next_);
            if (taken == entries_.end() || taken->second.start >= next_ + length) break;
            next_ = taken->first;
        }
        entries_[next_ + length] = {next_, storage};
        storage->address = std::exchange(next_, next_ + length);
    }

    /// Null if there is none.
    std::shared_ptr<allocation> find(std::uintptr_t address) {
        const std::shared_lock lock(mutex_);
        const auto found = entries_.upper_bound(address);
        return found == entries_.end() || address < found->second.start
                   ? nullptr
                   : found->second.storage.lock();
    }

private:
    struct entry {
        std::uintptr_t start = 0;
        std::weak_ptr<allocation> storage;
    };

    /// A view that strays from its buffer is unlikely to get this far.
    static constexpr std::uintptr_t gap = std::uintptr_t{1} << 24;

    std::shared_mutex mutex_;
    /// By where they end.
    std::map<std::uintptr_t, entry> entries_;
    std::uintptr_t next_ = first_device_address + gap;
    std::size_t next_sweep_ = 0;
};

/// Never destroyed, since a static destructor may still use a view.
address_book& addresses() {
    static auto& book = *new address_book;
    return book;
}

} // namespace

void* device_memory::address() const {
    if (!allocation_) return nullptr;
    refuse_if_forked();
    if (allocation_->address == 0) addresses().add(allocation_);
    return std::bit_cast<void*>(allocation_->address + offset_);
}

std::optional<device_memory> memory_from(const void* address) {
    refuse_if_forked();
    const auto position = std::bit_cast<std::uintptr_t>(address);
    const std::shared_ptr<allocation> storage = addresses().find(position);
    if (!storage || position - storage->address > storage->size) return std::nullopt;
    const std::size_t offset = position - storage->address;
    return access::whole(storage).part(offset, storage->size - offset);
}

device_memory device_memory::at(const void* address, std::size_t size) {
    if (!address && size == 0) return {};
    if (!is_device_address(address))
        throw argument_error("expected a buffer or a view of one, given a view of host memory");
    const std::optional<device_memory> rest = memory_from(address);
    if (!rest) throw argument_error(stray_view_message);
    return rest->part(0, size);
}

void check_contiguous(const argument& array) {
    if (std::ranges::count(array.extents, 0) != 0) return;
    std::int64_t step = 1;
    for (int axis = array.strides.rank(); axis-- > 0; step *= array.extents[axis])
        if (array.extents[axis] > 1 && array.strides[axis] != step)
            throw argument_error("the view of shape " + to_string(array.extents) + " and strides " +
                                 to_string(array.strides) + " is not contiguous");
}

} // namespace cleat::detail
