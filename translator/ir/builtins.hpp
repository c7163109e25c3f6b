// The one table of the functions that generated code may call without defining them: OpenCL's own,
// and the helpers of support/prelude.cl.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

namespace cleat::ir {

enum class builtin_kind : std::uint8_t {
    // These depend on their arguments alone, and are expressions.
    elementwise,
    predicate,   ///< gives 1 for a scalar, but -1 in each lane of a vector
    whole_value, ///< has no form that works lane by lane
    // These are expressions too, and ask about the launch.
    item_index,
    group_index,
    launch_size,
    // These have effects, and are statements.
    atomic,
    memory, ///< may read and write through its pointer arguments
    fence,
    warp, ///< the work-items of a warp or a sub-group take it together
    barrier,
};

enum class atomic_op : std::uint8_t {
    none,
    add,
    sub,
    min,
    max,
    bit_and,
    bit_or,
    bit_xor,
    xchg,
    cmpxchg,
    // No device has these.
    multiply,
    least,    ///< as std::min(old, value), where `min` is fmin
    greatest, ///< likewise
};

struct builtin_function {
    static constexpr int quick = 2, slow = 30;

    std::string_view name;
    builtin_kind kind;
    /// In units of an addition.
    int cost = quick;
    atomic_op update = atomic_op::none;
    /// The extension that a device needs for it, if any.
    std::string_view extension = {};
    /// An update of memory that no other work-item reaches, and so a plain load and store.
    bool is_exclusive = false;

    constexpr bool has_effects() const { return kind >= builtin_kind::atomic; }
    /// All the work-items of a group must reach it together, so no pass may move it into a branch.
    constexpr bool is_convergent() const { return kind >= builtin_kind::warp; }
    constexpr bool asks_about_launch() const {
        return kind >= builtin_kind::item_index && !has_effects();
    }
    constexpr bool is_in_prelude() const { return name.starts_with("cleat_"); }
};
using builtin_id = const builtin_function*;

inline constexpr auto builtin_table = [] {
    using enum builtin_kind;
    using enum atomic_op;
    const auto quick = [](std::string_view name) { return builtin_function{name, elementwise}; };
    const auto slow = [](std::string_view name) {
        return builtin_function{name, elementwise, builtin_function::slow};
    };
    const auto word = [](std::string_view name, atomic_op update, std::string_view extension = {}) {
        return builtin_function{name, atomic, 20, update, extension};
    };
    const auto exclusive = [](std::string_view name, atomic_op update) {
        return builtin_function{name, atomic, 3, update, {}, true};
    };
    constexpr std::string_view base = "cl_khr_int64_base_atomics";
    constexpr std::string_view extended = "cl_khr_int64_extended_atomics";
    // clang-format off
    return std::to_array<builtin_function>({
        quick("abs"), quick("ceil"), quick("clamp"), quick("clz"),
        quick("convert_float"), quick("copysign"), quick("fabs"), quick("floor"), quick("fma"),
        quick("fmax"), quick("fmin"), quick("max"), quick("min"), quick("mul24"), quick("mul_hi"),
        quick("popcount"), quick("rint"), quick("rotate"), quick("round"), quick("sub_sat"),
        quick("trunc"), {"sqrt", elementwise, 6},

        slow("acos"), slow("acosh"), slow("asin"), slow("asinh"), slow("atan"), slow("atan2"),
        slow("atanh"), slow("cbrt"), slow("cos"), slow("cosh"), slow("erf"), slow("erfc"),
        slow("exp"), slow("exp10"), slow("exp2"), slow("expm1"), slow("fdim"), slow("fmod"),
        slow("hypot"), slow("ilogb"), slow("ldexp"), slow("lgamma"), slow("log"), slow("log10"),
        slow("log1p"), slow("log2"), slow("logb"), slow("nextafter"), slow("pow"), slow("pown"),
        slow("remainder"), slow("rsqrt"), slow("sin"), slow("sinh"), slow("tan"), slow("tanh"),
        slow("tgamma"), slow("native_cos"), slow("native_divide"), slow("native_exp"),
        slow("native_exp10"), slow("native_exp2"), slow("native_log"), slow("native_log10"),
        slow("native_log2"), slow("native_powr"), slow("native_recip"), slow("native_rsqrt"),
        slow("native_sin"), slow("native_sqrt"), slow("native_tan"),

        {"isfinite", predicate}, {"isgreater", predicate}, {"isgreaterequal", predicate},
        {"isinf", predicate}, {"isless", predicate}, {"islessequal", predicate},
        {"islessgreater", predicate}, {"isnan", predicate}, {"isnormal", predicate},
        {"isunordered", predicate}, {"signbit", predicate},

        {"cleat_any8", whole_value}, {"cleat_any16", whole_value}, {"cleat_bits8", whole_value},
        {"cleat_bits16", whole_value}, {"cleat_divide", whole_value}, {"cleat_space_of", whole_value},
        {"cleat_float_to_half", whole_value, 4}, {"cleat_half_to_float", whole_value, 4},
        {"cleat_has_warps", whole_value}, {"cleat_has_sub_groups", whole_value},
        {"in_scratch", whole_value}, {"cleat_low_bits", whole_value},
        {"cleat_converts_longs", whole_value}, {"cleat_divide_longs", whole_value},

        {"get_global_id", item_index}, {"get_local_id", item_index}, {"get_group_id", group_index},
        {"get_global_offset", group_index}, {"get_global_size", launch_size},
        {"get_local_size", launch_size}, {"get_num_groups", launch_size}, {"get_work_dim", launch_size},

        word("atomic_add", add),       word("atom_add", add, base),
        word("atomic_sub", sub),       word("atom_sub", sub, base),
        word("atomic_xchg", xchg),     word("atom_xchg", xchg, base),
        word("atomic_cmpxchg", cmpxchg), word("atom_cmpxchg", cmpxchg, base),
        word("atomic_min", min),       word("atom_min", min, extended),
        word("atomic_max", max),       word("atom_max", max, extended),
        word("atomic_and", bit_and),   word("atom_and", bit_and, extended),
        word("atomic_or", bit_or),     word("atom_or", bit_or, extended),
        word("atomic_xor", bit_xor),   word("atom_xor", bit_xor, extended),
        exclusive("update_add", add),         exclusive("update_multiply", multiply),
        exclusive("update_min", min),         exclusive("update_max", max),
        exclusive("update_least", least),     exclusive("update_greatest", greatest),
        exclusive("update_and", bit_and),     exclusive("update_or", bit_or),
        exclusive("update_xor", bit_xor),     word("update_by_function", none),
        word("atomic_least", least),          word("atomic_greatest", greatest),
        {"begin_reduction", memory}, {"end_reduction", memory}, {"lane_in_tile", item_index},
        {"cleat_unless_fast", whole_value},
        word("cleat_add_float", add),  word("cleat_add_double", add, base),

        {"frexp", memory}, {"modf", memory}, {"remquo", memory}, {"cleat_load", memory},
        {"cleat_store", memory}, {"cleat_load_where", memory}, {"cleat_store_where", memory},
        {"cleat_load_rows", memory}, {"cleat_store_rows", memory}, {"cleat_prefetch", memory},
        {"cleat_gather", memory}, {"cleat_look_up", memory}, {"cleat_reserve_output", memory},
        {"cleat_fence", fence}, {"cleat_mem_fence", fence}, {"barrier", barrier},
        {"cleat_warp_shuffle", warp}, {"cleat_warp_ballot", warp}, {"cleat_warp_barrier", warp},
        {"cleat_native_sub_group_shuffle", warp}, {"cleat_native_sub_group_ballot", warp},
        {"cleat_native_sub_group_barrier", warp},
        // Its operand is the number of sub-groups. It is written as a barrier of the whole group.
        {"sub_group_barrier", barrier},
    });
    // clang-format on
}();

/// Null if the table has no such function.
constexpr builtin_id find_builtin(std::string_view name) {
    const auto found = std::ranges::find(builtin_table, name, &builtin_function::name);
    return found == builtin_table.end() ? nullptr : &*found;
}

/// The ones that passes make or look for.
namespace fn {
/// Does not compile for a name that the table lacks.
consteval builtin_id named(std::string_view name) { return find_builtin(find_builtin(name)->name); }
// clang-format off
inline constexpr builtin_id
    abs = named("abs"), fabs = named("fabs"), min = named("min"), max = named("max"),
    fmin = named("fmin"), fmax = named("fmax"), clamp = named("clamp"), clz = named("clz"),
    popcount = named("popcount"), rotate = named("rotate"), mul_hi = named("mul_hi"),
    sub_sat = named("sub_sat"), sqrt = named("sqrt"), log = named("log"), log2 = named("log2"),
    isnan = named("isnan"), isinf = named("isinf"), isfinite = named("isfinite"),
    isnormal = named("isnormal"), convert_float = named("convert_float"),
    global_id = named("get_global_id"), local_id = named("get_local_id"),
    group_id = named("get_group_id"), global_size = named("get_global_size"),
    local_size = named("get_local_size"), group_count = named("get_num_groups"),
    atomic_or = named("atomic_or"), atomic_cmpxchg = named("atomic_cmpxchg"),
    add_float = named("cleat_add_float"), add_double = named("cleat_add_double"),
    has_warps = named("cleat_has_warps"), has_sub_groups = named("cleat_has_sub_groups"),
    sub_group_barrier = named("sub_group_barrier"),
    sub_group_shuffle = named("cleat_native_sub_group_shuffle"),
    update_by_function = named("update_by_function"), lane_in_tile = named("lane_in_tile"),
    begin_reduction = named("begin_reduction"), end_reduction = named("end_reduction"),
    unless_fast = named("cleat_unless_fast"),
    in_scratch = named("in_scratch"), low_bits = named("cleat_low_bits"),
    global_offset = named("get_global_offset"),
    barrier = named("barrier"), fence = named("cleat_fence"), mem_fence = named("cleat_mem_fence"),
    to_half = named("cleat_float_to_half"), from_half = named("cleat_half_to_float"),
    space_of = named("cleat_space_of"), reserve_output = named("cleat_reserve_output"),
    any8 = named("cleat_any8"), any16 = named("cleat_any16"), bits8 = named("cleat_bits8"),
    bits16 = named("cleat_bits16"), divide = named("cleat_divide"), prefetch = named("cleat_prefetch"),
    load_vector = named("cleat_load"), store_vector = named("cleat_store"),
    load_where = named("cleat_load_where"), store_where = named("cleat_store_where"),
    load_rows = named("cleat_load_rows"), store_rows = named("cleat_store_rows");
// clang-format on
} // namespace fn

} // namespace cleat::ir
