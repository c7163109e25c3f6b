// The queue of a device on another machine. When its server dies, PoCL-Remote fails every new call,
// but never ends one that is waiting. So calls that wait are made by a thread that can be left
// behind. Such a server may come back, and must not find the caller's memory then.
//
// Retaining a lost device's queue fails too, while releasing it works: never copy its wrapper.
#include "device/queue.hpp"

#include <cstring>
#include <future>
#include <thread>

namespace cleat::detail {
namespace {

class remote_queue final : public device_queue {
public:
    remote_queue(const device_traits& device, const cl::Context& context, command_queue& commands,
                 meter& usage, std::stop_token stop)
        : device_queue(context, commands, usage), device_(device), stop_(std::move(stop)) {}

    cl_int call(const std::function<cl_int()>& blocking) const override {
        using namespace std::chrono_literals;
        check_alive();
        std::packaged_task<cl_int()> task(blocking);
        std::future<cl_int> status = task.get_future();
        std::thread helper(std::move(task));
        try {
            while (status.wait_for(100ms) != std::future_status::ready) {
                check_alive();
                if (stop_.stop_requested()) fail(" was not waited for");
            }
        } catch (const device_error&) {
            helper.detach();
            throw;
        }
        helper.join();
        const cl_int result = status.get();
        if (result != CL_SUCCESS) check_alive();
        return result;
    }

    cl::Buffer create_buffer(cl_mem_flags flags, std::size_t size,
                             const void* host) const override {
        // The device shares no memory, so `host` can only be there to be copied.
        std::string copy(host ? static_cast<const char*>(host) : "", host ? size : 0);
        const auto made = std::make_shared<cl::Buffer>();
        const auto make = [=, owner = context]() mutable {
            cl_int status = CL_SUCCESS;
            *made = cl::Buffer(owner, flags, host ? size : in_whole_words(size),
                               copy.empty() ? nullptr : copy.data(), &status);
            return status;
        };
        check(call(make), "clCreateBuffer");
        return std::move(*made);
    }

    void release(cl::Buffer& buffer) const noexcept override {
        if (!buffer()) return;
        ignoring_failure([&] {
            call([last = std::exchange(buffer(), nullptr)] { return clReleaseMemObject(last); });
        });
    }

private:
    cl_int enqueue_copy(direction way, const cl::Buffer& buffer, const block& part, char* host,
                        bool /*blocks*/, cl_event* done) const override {
        const std::shared_ptr<char[]> staged(new char[part.width * part.rows]);
        for (std::size_t row = 0; row < part.rows && way == direction::upload; ++row)
            std::memcpy(staged.get() + row * part.width, host + row * part.pitch, part.width);
        const auto event = std::make_shared<cl::Event>();
        const cl_int status = call([=, queue = commands.current()] {
            return enqueue_rows(queue, way, buffer, part, staged.get(), part.width, true,
                                &(*event)());
        });
        if (status != CL_SUCCESS) return status;
        for (std::size_t row = 0; row < part.rows && way == direction::download; ++row)
            std::memcpy(host + row * part.pitch, staged.get() + row * part.width, part.width);
        if (done) *done = std::exchange((*event)(), nullptr);
        return status;
    }

    [[noreturn]] void fail(const char* how) const {
        throw named_device_error(label_of(device_) + how);
    }

    void check_alive() const {
        cl_bool available = CL_FALSE;
        device_.handle.getInfo(CL_DEVICE_AVAILABLE, &available);
        if (!available) fail(" is lost: its server no longer answers");
    }

    const device_traits& device_;
    std::stop_token stop_;
};

} // namespace

std::unique_ptr<device_queue> make_queue(const device_traits& device, const cl::Context& context,
                                         command_queue& commands, meter& usage, staging* stages,
                                         std::stop_token stop) {
    if (!device.is_remote) return std::make_unique<device_queue>(context, commands, usage, stages);
    return std::make_unique<remote_queue>(device, context, commands, usage, std::move(stop));
}

} // namespace cleat::detail
