// cleat's peers: plain CUDA kernels and copies, CUB and cuBLAS.
#include "peers.h"

#include <cub/cub.cuh>
#include <cublas_v2.h>

#include <algorithm>
#include <chrono>
#include <functional>
#include <memory>
#include <stdexcept>
#include <vector>

#include "twins.cuh"

namespace {

using action = std::function<void()>;

void check(cudaError_t status) {
    if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

void check(cublasStatus_t status) {
    if (status != CUBLAS_STATUS_SUCCESS) throw std::runtime_error(cublasGetStatusString(status));
}

std::shared_ptr<void> allocate(std::size_t size) {
    void* memory = nullptr;
    check(cudaMalloc(&memory, size));
    return {memory, cudaFree};
}

double median(const std::function<double()>& seconds_of_a_run) {
    std::vector<double> times(timed_runs);
    std::generate(times.begin(), times.end(), seconds_of_a_run);
    std::sort(times.begin(), times.end());
    return times[timed_runs / 2];
}

/// The run before the timed one keeps the device busy while that is queued.
double by_device_clock(const action& run) {
    cudaEvent_t start, end;
    check(cudaEventCreate(&start));
    check(cudaEventCreate(&end));
    const double seconds = median([&] {
        run();
        check(cudaEventRecord(start));
        run();
        check(cudaEventRecord(end));
        check(cudaEventSynchronize(end));
        float milliseconds = 0;
        check(cudaEventElapsedTime(&milliseconds, start, end));
        return milliseconds / 1e3;
    });
    cudaEventDestroy(start);
    cudaEventDestroy(end);
    return seconds;
}

double by_host_clock(const action& run, int calls) {
    using clock = std::chrono::steady_clock;
    return median([&] {
        const auto start = clock::now();
        for (int call = 0; call < calls; ++call) run();
        check(cudaDeviceSynchronize());
        return std::chrono::duration<double>(clock::now() - start).count() / calls;
    });
}

struct is_below_half {
    __device__ bool operator()(float value) const { return value < 0.5f; }
};

class peer {
public:
    explicit peer(const peer_task& task) : task_(task), name_(task.name) {
        for (int at = 0; at < task.operand_count; ++at) {
            const peer_operand& each = task.operands[at];
            owned_.push_back(each.is_array ? allocate(each.size) : nullptr);
            on_device_.push_back(owned_.back().get());
        }
        for (int at = 0; at < task.operand_count; ++at)
            arguments_.push_back(on_device_[at] ? &on_device_[at] : task.operands[at].bytes);
    }

    double seconds() {
        if (name_ == "host arrays" || name_ == "pinned arrays") return seconds_on_host_arrays();
        const bool waits = name_ == "launch and wait";
        if (waits || name_ == "queued launch") {
            const action run = [&] {
                launch("saxpy");
                if (waits) check(cudaDeviceSynchronize());
            };
            run_from_host(run);
            return by_host_clock(run, calls_in_a_run);
        }
        const action run = twins::by_name.count(name_)     ? action([&] { launch(name_); })
                           : name_.rfind("cuBLAS", 0) == 0 ? with_cublas()
                                                           : with_cub();
        run_from_host(run);
        return by_device_clock(run);
    }

private:
    template <class T>
    T* array(int at) const {
        return static_cast<T*>(on_device_[at]);
    }

    void run_from_host(const action& run) {
        for (int at = 0; at < task_.operand_count; ++at)
            if (const peer_operand& each = task_.operands[at]; each.is_array)
                check(cudaMemcpy(on_device_[at], each.bytes, each.size, cudaMemcpyHostToDevice));
        run();
        for (int at = 0; at < task_.operand_count; ++at)
            if (const peer_operand& each = task_.operands[at]; each.is_result)
                check(cudaMemcpy(each.bytes, on_device_[at], each.size, cudaMemcpyDeviceToHost));
    }

    /// The range is whole blocks.
    void launch(const std::string& twin) {
        const dim3 block = task_.rows == 1 ? dim3(256) : dim3(32, 8);
        const dim3 grid(task_.columns / block.x, task_.rows / block.y);
        if (!function_) function_ = twins::by_name.at(twin);
        check(cudaLaunchKernel(function_, grid, block, arguments_.data(), 0, nullptr));
    }

    /// Of saxpy, whose operands are a, x, y and their length.
    double seconds_on_host_arrays() {
        const peer_operand &x = task_.operands[1], &y = task_.operands[2];
        std::vector<std::shared_ptr<void>> pins;
        if (name_ == "pinned arrays") {
            for (const peer_operand* each : {&x, &y}) {
                check(cudaHostRegister(each->bytes, each->size, cudaHostRegisterDefault));
                pins.emplace_back(each->bytes, cudaHostUnregister);
            }
        }
        const action run = [&] { run_from_host([&] { launch("saxpy"); }); };
        run();
        char* const result = static_cast<char*>(y.bytes);
        const std::vector<char> first(result, result + y.size);
        const double seconds = by_host_clock(run, task_.columns > 4096 ? 1 : calls_in_a_run);
        std::copy(first.begin(), first.end(), result);
        return seconds;
    }

    /// The operands are the twin's. cuBLAS takes a matrix of rows for its transpose.
    action with_cublas() {
        cublasHandle_t handle;
        check(cublasCreate(&handle));
        owned_.emplace_back(handle, cublasDestroy);
        const int depth = *static_cast<const int*>(task_.operands[task_.operand_count - 1].bytes);
        return [this, handle, depth, rows = task_.rows, columns = task_.columns] {
            const float one = 1, zero = 0;
            const float *a = array<float>(0), *b = array<float>(1);
            check(name_ == "cuBLAS matmul"
                      ? cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, columns, rows, depth, &one, b,
                                    columns, a, depth, &zero, array<float>(2), columns)
                      : cublasSgemv(handle, CUBLAS_OP_T, depth, columns, &one, a, depth, b, 1,
                                    &zero, array<float>(2), 1));
        };
    }

    /// The operands are the input and the result. As in cleat, a total or a count reaches the host.
    action with_cub() {
        owned_.push_back(allocate(sizeof(int)));
        const auto call = [this, n = task_.columns, kept = static_cast<int*>(owned_.back().get())](
                              void* scratch, std::size_t& size) {
            const float* reals = array<float>(0);
            const unsigned* words = array<unsigned>(0);
            const void* answer = nullptr;
            if (name_ == "reduce") {
                check(cub::DeviceReduce::Sum(scratch, size, reals, array<float>(1), n));
                answer = array<float>(1);
            } else if (name_ == "inclusive_scan") {
                check(cub::DeviceScan::InclusiveSum(scratch, size, words, array<unsigned>(1), n));
            } else if (name_ == "copy_if") {
                check(cub::DeviceSelect::If(scratch, size, reals, array<float>(1), kept, n,
                                            is_below_half()));
                answer = kept;
            } else if (name_ == "histogram") {
                check(cub::DeviceHistogram::HistogramEven(scratch, size, reals, array<unsigned>(1),
                                                          257, 0.0f, 1.0f, n));
            } else if (name_ == "sort") {
                check(cub::DeviceRadixSort::SortKeys(scratch, size, words, array<unsigned>(1), n));
            } else {
                throw std::runtime_error("there is no peer named " + name_);
            }
            char on_host[4];
            if (scratch && answer)
                check(cudaMemcpy(on_host, answer, sizeof on_host, cudaMemcpyDeviceToHost));
        };
        // Without scratch memory, CUB only says how much it needs.
        std::size_t size = 0;
        call(nullptr, size);
        return [call, size, scratch = allocate(size)]() mutable { call(scratch.get(), size); };
    }

    peer_task task_;
    std::string name_;
    std::vector<std::shared_ptr<void>> owned_;
    std::vector<void*> on_device_;
    std::vector<void*> arguments_;
    const void* function_ = nullptr;
};

} // namespace

const char* peer_device(const char** why_not) {
    static cudaDeviceProp properties;
    const cudaError_t status = cudaGetDeviceProperties(&properties, 0);
    *why_not = cudaGetErrorString(status);
    return status == cudaSuccess ? properties.name : nullptr;
}

const char* run_peer(peer_task* task) try {
    task->seconds = peer(*task).seconds();
    return nullptr;
} catch (const std::exception& failure) {
    static std::string message;
    message = failure.what();
    return message.c_str();
}
