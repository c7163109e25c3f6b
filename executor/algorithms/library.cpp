#include "algorithms/library.hpp"

#include "algorithms/packed_files.hpp"
#include "api/control.hpp"
#include "device/executor_state.hpp"
#include "os/process.hpp"

#include <zlib.h>

#include <bit>
#include <map>

namespace cleat::detail {

struct algorithm_state {
    std::atomic<algorithm_form> form;
    std::mutex mutex;
    std::map<std::string, program, std::less<>> modules;
};

namespace {

algorithm_form form_in_environment() {
    const std::string name = os::environment("CLEAT_ALGORITHM_FORM");
    if (name.empty() || name == "auto") return algorithm_form::automatic;
    if (name == "cpu") return algorithm_form::cpu;
    if (name == "gpu") return algorithm_form::gpu;
    throw argument_error("unknown CLEAT_ALGORITHM_FORM '" + name + "': expected auto, cpu or gpu");
}

algorithm_state& state_of(const executor& owner) {
    executor_state& state = *access::state(owner);
    const std::scoped_lock lock(state.algorithms_mutex);
    if (!state.algorithms) {
        const algorithm_form form = form_in_environment();
        state.algorithms = std::make_shared<algorithm_state>();
        state.algorithms->form = form;
    }
    return *state.algorithms;
}

std::string unpack(const std::string& name) {
    const std::span<const packed_file> files = packed_files();
    const auto file = std::ranges::find(files, name, &packed_file::name);
    if (file == files.end())
        throw error("this libcleat was built without the algorithms' kernels. Build it with a "
                    "translator, or set CLEAT_ALGORITHM_MODULES");
    std::string text(file->size, '\0');
    uLongf size = text.size();
    if (uncompress(reinterpret_cast<Bytef*>(text.data()), &size, file->bytes.data(),
                   file->bytes.size()) != Z_OK)
        throw error("cannot unpack the algorithms' " + name);
    return text;
}

std::size_t start_of(const device_memory& memory) {
    return access::storage(memory)->origin + access::offset(memory);
}

} // namespace

executor owner_of(const device_memory& memory) {
    return access::make<executor>(access::storage(memory)->owner);
}

bool overlap(const device_memory& a, const device_memory& b) {
    return a.size() > 0 && b.size() > 0 && access::storage(a)->root == access::storage(b)->root &&
           start_of(a) < start_of(b) + b.size() && start_of(b) < start_of(a) + a.size();
}

bool same_place(const device_memory& a, const device_memory& b) {
    return overlap(a, b) && start_of(a) == start_of(b) && a.size() == b.size();
}

std::size_t alignment_of(const device_memory& memory) {
    return std::size_t{1} << std::countr_zero(access::offset(memory) | sizeof(std::uint64_t));
}

device_memory borrow(const executor& owner, std::size_t size) {
    const std::shared_ptr<executor_state>& state = access::state(owner);
    if (const std::string reason = state->why_too_large(size); !reason.empty())
        throw argument_error("scratch memory: " + reason);
    const sized_buffer taken = state->pool.take(*state->queue, size, 2 * size);
    const std::shared_ptr<allocation> storage(
        new allocation(state, taken.buffer, taken.size), [](allocation* used) {
            used->owner->pool.give_back({std::move(used->buffer), used->size, true});
            delete used;
        });
    return access::whole(storage).part(0, size);
}

algorithm_form form_of(const executor& owner) { return state_of(owner).form; }

const program& ready_module(const executor& owner, std::string_view name) {
    algorithm_state& state = state_of(owner);
    const std::scoped_lock lock(state.mutex);
    if (const auto found = state.modules.find(name); found != state.modules.end())
        return found->second;
    const std::string stem(name);
    module_files files = parse_module(unpack(stem + ".json"), unpack(stem + ".cl"), stem);
    return state.modules.emplace(stem, load(unowned(owner), std::move(files))).first->second;
}

} // namespace cleat::detail

void cleat::set_algorithm_form(const executor& owner, algorithm_form form) {
    detail::state_of(owner).form = form;
}
