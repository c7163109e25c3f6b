#include "math/own_math.hpp"

#include "common/text.hpp"

#include <algorithm>
#include <array>

namespace cleat::detail {
namespace {

constexpr const char* functions_text =
#include "functions.inc"
    ;

constexpr std::array own_functions{"acos", "asin", "atan", "atan2", "cos", "erf",   "erfc",
                                   "exp",  "exp2", "fmod", "hypot", "log", "log10", "log1p",
                                   "log2", "pow",  "sin",  "tan",   "tanh"};

/// `lanes` is empty for a scalar.
std::string functions_of(const std::string& real, const std::string& whole, const std::string& bits,
                         const std::string& lanes) {
    return "#define CLEAT_T " + real + lanes + "\n#define CLEAT_I " + whole + lanes +
           "\n#define CLEAT_U u" + whole + lanes + "\n#define CLEAT_BITS " + bits +
           "\n#define CLEAT_LANES " + (lanes.empty() ? "1" : lanes) + "\n" + functions_text;
}

} // namespace

bool host_suits_own_math() {
#if defined(__x86_64__)
    return __builtin_cpu_supports("fma");
#elif defined(__aarch64__)
    return true;
#else
    return false;
#endif
}

bool is_own_math(std::string_view function) {
    return std::ranges::count(own_functions, function) > 0;
}

std::string own_math_for(std::string_view source) {
    std::string wanted;
    std::string renamed;
    for (const std::string name : own_functions) {
        if (!contains(source, name + "(")) continue;
        wanted.append("#define CLEAT_OWN_").append(name).append(" 1\n");
        renamed.append("#undef ").append(name).append("\n#define ").append(name);
        renamed.append(" cleat_own_").append(name).append("\n");
    }
    if (wanted.empty()) return {};
    // Fast math would undo their careful rounding.
    std::string text = "#ifndef __FAST_RELAXED_MATH__\n" + wanted;
    for (const char* lanes : {"", "8", "16"}) {
        text += functions_of("float", "int", "32", lanes);
        if (contains(source, "cl_khr_fp64")) text += functions_of("double", "long", "64", lanes);
    }
    return text + renamed + "#endif\n";
}

} // namespace cleat::detail
