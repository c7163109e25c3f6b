#include "emit/namer.hpp"

#include <algorithm>
#include <array>
#include <ranges>

namespace cleat::emit {
namespace {

constexpr std::string_view keywords = "auto break case const continue default do else enum extern "
                                      "for goto if inline register restrict return signed "
                                      "sizeof static struct switch typedef union unsigned void "
                                      "volatile while asm typeof true false main defined "
                                      "global local constant private generic kernel read_only "
                                      "write_only read_write uniform pipe vec_step complex "
                                      "imaginary size_t ptrdiff_t intptr_t uintptr_t sampler_t "
                                      "event_t queue_t ndrange_t clk_event_t reserve_id_t "
                                      "kernel_exec linux unix i386 NULL NAN INFINITY MAXFLOAT "
                                      "HUGE_VAL HUGE_VALF MAX_WORK_DIM IMG_RO_AQ IMG_WO_AQ "
                                      "IMG_RW_AQ INTTYPE ";

constexpr std::string_view functions =
    "abs abs_diff acos acosh acospi add_sat all any asin asinh asinpi atan atan2 atan2pi atanh "
    "atanpi barrier "
    "bitselect cbrt ceil clamp clz copysign cos cosh cospi cross ctz degrees distance dot erf erfc "
    "exp exp10 exp2 "
    "expm1 fabs fast_distance fast_length fast_normalize fdim floor fma fmax fmin fmod fract frexp "
    "hadd hypot ilogb "
    "isequal isfinite isgreater isgreaterequal isinf isless islessequal islessgreater isnan "
    "isnormal isnotequal "
    "isordered isunordered ldexp length lgamma lgamma_r log log10 log1p log2 logb mad mad24 mad_hi "
    "mad_sat max "
    "maxmag mem_fence memcpy memmove memset min minmag mix modf mul24 mul_hi nan nextafter "
    "normalize popcount pow "
    "pown powr prefetch printf radians read_mem_fence remainder remquo rhadd rint rootn rotate "
    "round rsqrt select "
    "shuffle shuffle2 sign signbit sin sincos sinh sinpi smoothstep sqrt step sub_sat tan tanh "
    "tanpi tgamma "
    "to_global to_local to_private trunc upsample wait_group_events write_mem_fence ";

// Whole families, which a suffix would not get a name out of.
constexpr std::array reserved_prefixes{
    "CL_",          "CLK_",         "cl_",           "cles_",
    "FLT_",         "DBL_",         "HALF_",         "FP_",
    "M_",           "CHAR_",        "SCHAR_",        "UCHAR_",
    "SHRT_",        "USHRT_",       "INT_",          "UINT_",
    "LONG_",        "ULONG_",       "ATOMIC_",       "POCL",
    "pocl_",        "LLVM_",        "CLANG_",        "CLEAT_",
    "cleat_",       "image1d",      "image2d",       "image3d",
    "vload",        "vstore",       "atom_",         "atomic_",
    "memory_order", "memory_scope", "native_",       "async_work_group",
    "work_group_",  "sub_group_",   "read_image",    "write_image",
    "get_global_",  "get_local_",   "get_group_id",  "get_num_",
    "get_work_dim", "get_image_",   "get_enqueued_", "get_sub_group",
    "get_max_sub",  "get_fence",    "intel_",        "amd_",
    "arm_"};

constexpr std::array scalar_types{"bool", "char",  "uchar",  "short", "ushort",
                                  "int",  "uint",  "long",   "ulong", "ulonglong",
                                  "half", "float", "double", "quad"};

bool is_listed(std::string_view list, std::string_view name) {
    for (std::size_t at = list.find(name); at != std::string_view::npos;
         at = list.find(name, at + 1))
        if ((at == 0 || list[at - 1] == ' ') && list[at + name.size()] == ' ') return true;
    return false;
}

// float, float4 or float4x4.
bool is_type_name(std::string_view name) {
    return std::ranges::any_of(scalar_types, [&](std::string_view scalar) {
        return name.starts_with(scalar) &&
               name.find_first_not_of("0123456789x", scalar.size()) == std::string_view::npos;
    });
}

bool has_reserved_prefix(std::string_view name) {
    for (const std::string_view family : {"as_", "convert_"})
        if (name.starts_with(family) &&
            is_type_name(name.substr(family.size(), name.find('_', family.size()) - family.size())))
            return true;
    return std::ranges::any_of(reserved_prefixes,
                               [&](std::string_view prefix) { return name.starts_with(prefix); });
}

// libstdc++ marks its members _M_ and _S_.
std::string without_library_marks(std::string_view wish) {
    std::string name = "_" + std::string(wish);
    for (const std::string_view mark : {"__M_", "__S_"})
        for (std::size_t at = 0; (at = name.find(mark, at)) != std::string::npos;)
            name.replace(at, mark.size(), "_");
    return name;
}

std::string legal_spelling(std::string_view wish) {
    std::string name;
    for (const char c : without_library_marks(wish)) {
        const bool is_plain =
            (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
        // Names that start with an underscore are the implementation's.
        if (is_plain || (!name.empty() && name.back() != '_')) name += is_plain ? c : '_';
    }
    if (name.empty() || (name[0] >= '0' && name[0] <= '9')) name.insert(0, "v");
    if (has_reserved_prefix(name)) return "my_" + name;
    return is_reserved(name) ? name + "_" : name;
}

} // namespace

bool is_reserved(std::string_view name) {
    const bool is_half_math =
        name.starts_with("half_") &&
        (is_listed(functions, name.substr(5)) || name == "half_divide" || name == "half_recip");
    return is_listed(keywords, name) || is_listed(functions, name) || is_type_name(name) ||
           is_half_math || has_reserved_prefix(name);
}

std::string namer::claim(std::string_view wish) {
    const std::string base = legal_spelling(wish);
    std::string name = base;
    int& number = last_number_.try_emplace(base, 1).first->second;
    while (is_taken(name) || (name != base && is_reserved(name)))
        name = (has_reserved_prefix(base + "_") ? "my_" + base : base) +
               (base.back() == '_' ? "" : "_") + std::to_string(++number);
    taken_.insert(name);
    return name;
}

} // namespace cleat::emit
