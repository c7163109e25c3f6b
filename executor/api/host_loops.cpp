// Indexed lambdas as plain loops. This is compiled here once, and not in each file that has one.
#include <cleat/for_each.hpp>

namespace cleat::detail {

void run_points_on_host(const launch& range, int rank,
                        void (*call)(const void* body, const std::int64_t* point),
                        const void* body) {
    const auto run = [&]<int Rank>() {
        host::run([&](index<Rank> at) { call(body, at.axes); }, range);
    };
    if (rank == 1) run.operator()<1>();
    if (rank == 2) run.operator()<2>();
    if (rank == 3) run.operator()<3>();
}

} // namespace cleat::detail
