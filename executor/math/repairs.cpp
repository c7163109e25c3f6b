#include "math/repairs.hpp"

#include "common/text.hpp"

namespace cleat::detail {
namespace {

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

    /// One of its macros that serve several.
    void wrap(std::initializer_list<const char*> functions, std::string_view macro) {
        for (const std::string function : functions) {
            if (!calls(function)) continue;
            const std::string ours = "cleat_guarded_" + function;
            wrapped_.append(macro).append("(").append(ours).append(", ").append(function);
            wrapped_.append(")\n#undef ").append(function).append("\n#define ").append(function);
            wrapped_.append(" ").append(ours) += '\n';
        }
    }

    std::string text() const {
        return picked_.empty() && wrapped_.empty() ? "" : picked_ + repairs_text + wrapped_;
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
        repairs.pick({"sin", "cos", "tan", "pow", "pown", "fmod", "remainder", "exp", "sinh",
                      "cosh", "tgamma", "modf"});
        repairs.wrap({"ceil", "floor", "rint", "round", "trunc"}, "CLEAT_ROUNDS_FRACTIONS");
        repairs.wrap({"exp", "exp2", "exp10", "expm1", "sinh", "cosh", "tanh"}, "CLEAT_PASSES_NAN");
        repairs.wrap(
            {"native_sin", "native_cos", "native_tan", "native_exp", "native_exp2", "native_exp10"},
            "CLEAT_PASSES_FLOAT_NAN");
        repairs.wrap({"pow"}, "CLEAT_PASSES_NAN_POWER");
        repairs.wrap({"native_powr"}, "CLEAT_PASSES_FLOAT_NAN_POWER");
        break;
    case math_faults::intel:
        repairs.pick({"fmod"}, "subnormal_");
        repairs.pick({"pown", "fdim"});
        break;
    case math_faults::oclgrind: repairs.pick({"isnormal"}); break;
    }
    return repairs.text();
}

} // namespace cleat::detail
