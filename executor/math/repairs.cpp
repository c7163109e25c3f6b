#include "math/repairs.hpp"

#include "common/text.hpp"

namespace cleat::detail {
namespace {

constexpr const char* overloads_text =
#include "overloads.inc"
    ;

constexpr const char* repairs_text =
#include "repairs.inc"
    ;

class repair_list {
public:
    explicit repair_list(std::string_view source) : source_(source) {}

    /// The parts of repairs.cl that are written for one function.
    void pick(std::initializer_list<const char*> functions, std::string_view fault = "") {
        for (const char* function : functions)
            if (calls(function))
                picked_.append("#define CLEAT_REPAIR_").append(fault).append(function) += '\n';
    }

    /// `opening` starts a use of a macro of overloads.cl, whose last arguments are the two names.
    void wrap(std::initializer_list<const char*> functions, std::string_view opening) {
        for (const std::string function : functions) {
            // The repair of pown calls pow.
            if (!calls(function) && !(function == "pow" && calls("pown"))) continue;
            const std::string ours = "cleat_wrapped_" + function;
            wrapped_.append(opening).append(ours).append(", ").append(function);
            wrapped_.append(")\n#undef ").append(function).append("\n#define ").append(function);
            wrapped_.append(" ").append(ours) += '\n';
        }
    }

    std::string text() const {
        if (picked_.empty()) return wrapped_.empty() ? "" : overloads_text + wrapped_;
        return overloads_text + wrapped_ + picked_ + repairs_text;
    }

private:
    bool calls(const std::string& function) const { return contains(source_, function + "("); }

    std::string_view source_;
    std::string picked_, wrapped_;
};

} // namespace

std::string math_repairs_for(math_faults faults, std::string_view source) {
    repair_list repairs(source);
    switch (faults) {
    case math_faults::none: break;
    case math_faults::pocl:
        // All those whose code in its library converts a real number to an integer.
        repairs.wrap({"ceil", "floor", "rint", "round", "trunc"}, "CLEAT_ROUNDING(");
        repairs.wrap({"cos", "cosh", "erf", "erfc", "exp", "exp10", "exp2", "expm1", "lgamma",
                      "sin", "sinh", "tan", "tanh", "tgamma"},
                     "CLEAT_FOR_REALS(CLEAT_HIDE_ONE, ");
        repairs.wrap(
            {"native_cos", "native_exp", "native_exp10", "native_exp2", "native_sin", "native_tan"},
            "CLEAT_FOR_FLOATS(CLEAT_HIDE_ONE, ");
        repairs.wrap({"fmod", "pow", "remainder"}, "CLEAT_FOR_REALS(CLEAT_HIDE_TWO, ");
        repairs.wrap({"native_powr"}, "CLEAT_FOR_FLOATS(CLEAT_HIDE_TWO, ");
        repairs.wrap({"modf"}, "CLEAT_FOR_SPACES(CLEAT_HIDE_MODF, ");
        repairs.wrap({"remquo"}, "CLEAT_FOR_SPACES(CLEAT_HIDE_REMQUO, ");
        repairs.pick({"sin", "cos", "tan", "pow", "pown", "fmod", "remainder", "exp", "sinh",
                      "cosh", "tgamma"});
        break;
    case math_faults::intel:
        repairs.pick({"fmod"}, "subnormal_");
        repairs.pick({"pown", "fdim"});
        break;
    case math_faults::oclgrind: repairs.pick({"isnormal"}); break;
    case math_faults::rusticl:
        repairs.pick({"tgamma"}, "coarse_");
        repairs.pick({"lgamma", "erfc", "fma", "nextafter"});
        break;
    }
    return repairs.text();
}

} // namespace cleat::detail
