// A radix sort from the lowest digit up. kernels/library/radix.cpp describes one pass.
#include "algorithms/library.hpp"
#include "algorithms/session.hpp"

namespace cleat::detail {
namespace {

division divide_keys(const session& work, const erased_array& keys, element_layout values) {
    const std::int64_t size = keys.size();
    constexpr std::int64_t least_cpu_piece = 16384;
    if (work.in_gpu_form()) return work.divide_into_few(size, keys.type->size);
    if (work.suits_long_loops()) return work.divide_among_cores(size, least_cpu_piece);
    return work.divide(size, pieces_in(short_loop, values.units + 1));
}

/// `values` may be empty. Each pass moves everything between the buffers and scratch memory.
void sort_in_passes(const request& call, const session& work, const erased_array& keys,
                    const erased_array& values, key_order order) {
    const bool has_values = values.size() > 0;
    const std::array key_sides{keys, work.scratch(*keys.type, keys.size())};
    const std::array value_sides{values,
                                 has_values ? work.scratch(*values.type, values.size()) : values};
    const element_layout layout =
        has_values ? layout_for(values, value_sides[1]) : element_layout{1, 0};
    const division parts = divide_keys(work, keys, layout);
    const erased_array table = work.scratch(type_of<std::int64_t>, radix * parts.pieces);

    const auto passes = static_cast<int>(8 * keys.type->size / radix_bits);
    for (int pass = 0; pass < passes; ++pass) {
        const int from = pass % 2;
        const int shift = pass * radix_bits;
        work.run_form("count_", parts, key_sides[from], table, order.kind, order.is_descending,
                      shift);
        constexpr std::int64_t start = 0;
        scan_from<std::int64_t>(call.name, table, table, &start, true, std::plus<>(), ready());
        work.run_form("move_", parts, key_sides[from], key_sides[1 - from],
                      as_bytes(value_sides[from]), as_bytes(value_sides[1 - from]), layout, table,
                      order.kind, order.is_descending, shift);
    }
    if (passes % 2 == 1) {
        keys.memory.copy_from(key_sides[1].memory);
        values.memory.copy_from(value_sides[1].memory);
    }
}

} // namespace

void run_sort(const request& call, const erased_array& keys, const erased_array* values,
              key_order order) {
    if (values) check_alike(call, keys, *values);
    if (values && overlap(keys.memory, values->memory)) refuse(call, "keys and values overlap");
    if (keys.size() == 0) return;
    session work(call, "radix", keys);
    const erased_array none{{}, keys.type, 0};
    work.in_a_form_that_fits(
        [&] { sort_in_passes(call, work, keys, values ? *values : none, order); });
}

void run_sort_by(const request& call, const erased_array& x, erased_object key,
                 const element_type& key_type, const element_type& key_bits, key_order order) {
    if (x.size() == 0) return;
    const session work(call, "sort", x);
    const erased_array keys = work.scratch(key_type, x.extents);
    work.run("apply", {x.size()}, x, keys, key);
    run_sort({call.name}, {keys.memory, &key_bits, keys.extents}, &x, order);
}

} // namespace cleat::detail
