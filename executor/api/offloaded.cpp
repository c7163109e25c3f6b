// Launches the kernels that were made of lambdas, with their captures as arguments.
#include "api/control.hpp"
#include "api/device_views.hpp"
#include "launch/kernel_state.hpp"

#include <cleat/detail/offloaded.hpp>

#include <cstring>
#include <map>
#include <memory_resource>

namespace cleat::detail {
namespace {

struct offloaded_kernel {
    kernel target;
    /// For each parameter, its position among the captures, or past their end if it is none.
    std::vector<std::size_t> captures;
};

} // namespace

struct offloaded_state {
    std::map<std::uint64_t, program> programs;
    /// By file, number and member. An address would not do, since a library can be unloaded.
    std::map<std::tuple<std::uint64_t, int, std::string>, offloaded_kernel, std::less<>> kernels;
};

namespace {

const offloaded_kernel& find_offloaded(const executor& owner, const offloaded_kernels& kernels,
                                       std::string_view member) {
    executor_state& device = *access::state(owner);
    const std::scoped_lock lock(device.offloaded_mutex);
    if (!device.offloaded) device.offloaded = std::make_shared<offloaded_state>();
    offloaded_state& known = *device.offloaded;
    const offloaded_file& file = *kernels.file;
    const std::tuple key(file.id, kernels.number, member);
    if (const auto found = known.kernels.find(key); found != known.kernels.end())
        return found->second;

    if (!known.programs.contains(file.id))
        known.programs.emplace(file.id, load_embedded(unowned(owner), file.json, file.source,
                                                      {.checked = file.checked}));
    offloaded_kernel made{known.programs.at(file.id).kernel(
        kernels.name + (member.empty() ? "" : "/" + std::string(member)))};
    for (const metadata::parameter& each : description(made.target).parameters)
        made.captures.push_back(
            std::ranges::find(kernels.captures, each.name, &captured_object::name) -
            kernels.captures.begin());
    return known.kernels.emplace(key, std::move(made)).first->second;
}

argument argument_for(const signature& callee, std::size_t parameter, const captured_object& held,
                      const void* address) {
    const metadata::parameter& wanted = callee.kernel().parameters[parameter];
    if (wanted.kind == metadata::parameter_kind::value || held.elements == 0)
        return callee.read_field(parameter, address);
    return {.kind = argument_kind::host_array,
            .writable = true,
            .data = address,
            .extents = wanted.rank == 0 ? shape() : shape(held.elements)};
}

/// The kernel has a copy of a variable that it only reads. That is wrong if the variable lies in
/// host memory that the kernel then changes.
class value_watch {
public:
    value_watch(const signature& callee, std::span<const argument> arguments,
                std::pmr::memory_resource* memory)
        : callee_(callee), arguments_(arguments), before_(memory) {
        const auto& parameters = callee.kernel().parameters;
        for (std::size_t at = 0; at < parameters.size(); ++at)
            is_needed_ |= parameters[at].mode != metadata::access_mode::in &&
                          arguments[at].kind == argument_kind::host_array &&
                          !is_device_address(arguments[at].data);
        for (std::size_t at = 0; is_needed_ && at < arguments.size(); ++at) before_ += bytes_of(at);
    }

    void check_unchanged() const {
        std::string_view rest = before_;
        for (std::size_t at = 0; is_needed_ && at < arguments_.size(); ++at) {
            if (!rest.starts_with(bytes_of(at)))
                callee_.refuse(at, "the kernel read it, but also changed it under another name, so "
                                   "the results are not a loop's; capture a copy of it");
            rest.remove_prefix(bytes_of(at).size());
        }
    }

private:
    std::string_view bytes_of(std::size_t at) const {
        if (arguments_[at].kind != argument_kind::object) return {};
        return {static_cast<const char*>(arguments_[at].object),
                static_cast<std::size_t>(callee_.type_of(at).size)};
    }

    const signature& callee_;
    std::span<const argument> arguments_;
    bool is_needed_ = false;
    std::pmr::string before_;
};

} // namespace

void refuse_not_offloaded(std::string_view kernels) {
    throw error("this call's file was not built through cleat_offload, so it has no kernel for " +
                std::string(kernels) +
                ". In CMake, add cleat_offload(TARGET FILE) for each file that has or includes the "
                "call. Elsewhere, put 'cleat-translate --offload' before the compiler's command");
}

void submit_offloaded(const executor& owner, const offloaded_kernels& kernels,
                      std::string_view member, const launch& range,
                      const function_addresses& functions, std::span<const argument> arguments) {
    const offloaded_kernel& found = find_offloaded(owner, kernels, member);
    const signature& callee = access::state(found.target)->prepared.callee;
    std::array<std::byte, 4096> stack;
    std::pmr::monotonic_buffer_resource memory(stack.data(), stack.size());
    std::pmr::vector<const void*> addresses(kernels.captures.size(), &memory);
    kernels.find_captures(functions, addresses.data());

    std::pmr::vector<argument> all(&memory);
    all.reserve(found.captures.size());
    auto given = arguments.begin();
    for (const std::size_t capture : found.captures)
        all.push_back(
            capture < addresses.size()
                ? argument_for(callee, all.size(), kernels.captures[capture], addresses[capture])
                : *given++);
    const value_watch values(callee, all, &memory);
    submit(found.target, range, all.data(), all.size(), completion::automatic);
    values.check_unchanged();
}

host_access::host_access(const offloaded_kernels& kernels, const function_addresses& functions,
                         std::size_t count, bool writes)
    : writes_(writes) {
    std::vector<const void*> addresses(kernels.captures.size());
    kernels.find_captures(functions, addresses.data());
    std::vector<void*> mapped;
    for (std::size_t k = 0; k < addresses.size(); ++k) {
        if (kernels.captures[k].elements != 0 || kernels.captures[k].function >= count) continue;
        const void* data = nullptr;
        std::memcpy(static_cast<void*>(&data), addresses[k], sizeof data);
        if (!is_device_address(data)) continue;
        const std::optional<device_memory> memory = memory_from(data);
        if (!memory)
            throw argument_error(std::string(kernels.name) + ": '" + kernels.captures[k].name +
                                 "': " + stray_view_message);
        mapped.push_back(reach(*memory));
        views_.emplace_back(const_cast<void*>(addresses[k]), data);
    }
    // Last, since nothing would change them back after a throw.
    for (std::size_t k = 0; k < views_.size(); ++k)
        std::memcpy(views_[k].first, static_cast<const void*>(&mapped[k]), sizeof(void*));
}

host_access::~host_access() {
    for (const auto& [view, data] : views_)
        std::memcpy(view, static_cast<const void*>(&data), sizeof data);
}

void* host_access::reach(const device_memory& memory) {
    const allocation* storage = access::storage(memory);
    if (!storage) return nullptr;
    auto found = std::ranges::find(mappings_, storage, [](const auto& each) { return each.first; });
    if (found == mappings_.end())
        found = mappings_.emplace(found, storage, access::whole_of(memory).map(writes_));
    return static_cast<char*>(found->second.get()) + access::offset(memory);
}

} // namespace cleat::detail
