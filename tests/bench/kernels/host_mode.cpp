#include "host_mode.hpp"

#include <cleat/host.hpp>

// NOLINTBEGIN(bugprone-suspicious-include)
#include "dot_product.cpp"
#include "histogram.cpp"
#include "moving_average.cpp"
#include "polynomial.cpp"
#include "tiled_matmul.cpp"
// NOLINTEND(bugprone-suspicious-include)

#include <map>

namespace bench {
namespace {

/// The operands of one run.
struct host_call {
    cleat::launch geometry;
    std::vector<cleat::shape> extents;
    std::span<void* const> addresses;

    template <class T>
    cleat::view<T> vector(std::size_t at) const {
        return {static_cast<T*>(addresses[at]), extents[at][0]};
    }
    template <class T>
    cleat::view<T, 2> matrix(std::size_t at) const {
        return {static_cast<T*>(addresses[at]), extents[at][0], extents[at][1]};
    }
    template <class T>
    T& scalar(std::size_t at) const {
        return *static_cast<T*>(addresses[at]);
    }
};

using cleat::host::run;

const std::map<std::string, void (*)(const host_call&)>& host_runs() {
    static const std::map<std::string, void (*)(const host_call&)> runs{
        {"dot_product",
         [](const host_call& call) {
             run(dot_product, call.geometry, call.vector<const float>(0),
                 call.vector<const float>(1), call.scalar<float>(2));
         }},
        {"histogram",
         [](const host_call& call) {
             run(histogram, call.geometry, call.vector<const std::uint8_t>(0),
                 call.vector<unsigned>(1));
         }},
        {"moving_average",
         [](const host_call& call) {
             run(moving_average{call.vector<const float>(0), call.vector<float>(1)}, call.geometry);
         }},
        {"polynomial",
         [](const host_call& call) {
             run(polynomial, call.geometry, call.vector<const float>(0),
                 call.vector<const float>(1), call.scalar<int>(2), call.vector<float>(3));
         }},
        {"tiled_matmul",
         [](const host_call& call) {
             run(tiled_matmul, call.geometry, call.matrix<const float>(0),
                 call.matrix<const float>(1), call.matrix<float>(2));
         }},
    };
    return runs;
}

} // namespace

workload in_host_mode(workload work) {
    host_call call{.geometry = {.range = work.range}};
    for (const operand& each : work.operands) call.extents.push_back(each.extents);
    work.on_host = [call, body = host_runs().at(work.file)](std::span<void* const> given) mutable {
        call.addresses = given;
        body(call);
    };
    return work;
}

} // namespace bench
