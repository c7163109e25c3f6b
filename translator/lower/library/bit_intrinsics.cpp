// Clang's builtins for bits and for checked arithmetic.
#include "lower/function_lowerer.hpp"

namespace cleat::lower {
namespace {

using ir::op;

// At least an int, since C promotes anything narrower.
ir::expr as_unsigned_word(const ir::expr& x) {
    const ir::expr bits = ir::convert(ir::integer_type(x->of->size, false), x);
    return ir::convert(ir::integer_type(std::max<std::int64_t>(x->of->size, 4), false), bits);
}

ir::expr counted(ir::builtin_id function, const ir::expr& word) {
    return ir::convert(ir::int_type(), ir::builtin(function, word->of, {word}));
}

ir::expr trailing_zeros(const ir::expr& word) {
    return counted(ir::fn::popcount, ir::binary(op::bit_and, ir::unary(op::bit_not, word),
                                                ir::binary(op::subtract, word, 1)));
}

bool is_family(llvm::StringRef name, llvm::StringRef family) {
    return name.consume_front(family) &&
           llvm::is_contained({"", "s", "l", "ll", "g", "8", "16", "32", "64"}, name);
}

} // namespace

function_lowerer::intrinsic function_lowerer::bit_intrinsic(const clang::CallExpr& e,
                                                            llvm::StringRef name) {
    if (llvm::is_contained({"abs", "labs", "llabs", "imaxabs"}, name)) {
        const ir::expr x = value(e.getArg(0));
        return ir::convert(x->of,
                           ir::builtin(ir::fn::abs, ir::integer_type(x->of->size, false), {x}));
    }
    if (llvm::is_contained({"div", "ldiv", "lldiv", "imaxdiv"}, name)) {
        const std::vector<ir::expr> terms = arguments_of(e);
        return make_pair(type_of(&e), ir::binary(op::divide, terms[0], terms[1]),
                         ir::binary(op::remainder, terms[0], terms[1]));
    }
    if (llvm::is_contained({"isalnum", "isalpha", "isblank", "iscntrl", "isdigit", "isgraph",
                            "islower", "isprint", "ispunct", "isspace", "isupper", "isxdigit",
                            "tolower", "toupper"},
                           name))
        return call_support(name, arguments_of(e));
    // Of the rest, the C library has only ffs.
    if (e.getBuiltinCallee() == 0 && !llvm::is_contained({"ffs", "ffsl", "ffsll"}, name))
        return std::nullopt;
    constexpr std::array families{"clz",   "ctz",   "popcount",   "parity",     "ffs",
                                  "clrsb", "bswap", "bitreverse", "rotateleft", "rotateright"};
    const auto* found =
        llvm::find_if(families, [&](const char* family) { return is_family(name, family); });
    if (found == families.end()) return std::nullopt;
    const llvm::StringRef family = *found;
    const std::vector<ir::expr> arguments = arguments_of(e);
    const ir::type of = arguments[0]->of;
    if (!ir::is_integer(of)) unsupported(&e);
    const ir::expr word = pin(as_unsigned_word(arguments[0]));
    const ir::expr is_zero = ir::binary(op::equal, word, 0);
    const std::int64_t spare_bits = 8 * (word->of->size - of->size);

    if (family == "clz" || family == "ctz") {
        const ir::expr count =
            family == "ctz" ? trailing_zeros(word)
                            : ir::binary(op::subtract, counted(ir::fn::clz, word), spare_bits);
        return arguments.size() == 2 ? ir::select(is_zero, arguments[1], count) : count;
    }
    if (family == "popcount") return counted(ir::fn::popcount, word);
    if (family == "parity") return ir::binary(op::bit_and, counted(ir::fn::popcount, word), 1);
    if (family == "ffs")
        return ir::select(is_zero, ir::zero(ir::int_type()),
                          ir::binary(op::add, trailing_zeros(word), 1));
    if (family == "clrsb") {
        const ir::expr sign = ir::binary(op::shift_right, ir::convert(of, word), 8 * of->size - 1);
        return ir::binary(
            op::subtract,
            counted(ir::fn::clz, ir::binary(op::bit_xor, word, ir::convert(word->of, sign))), 1);
    }
    if (family.starts_with("rotate")) {
        const ir::expr count = ir::convert(word->of, arguments[1]);
        const ir::expr left = family == "rotateleft" ? count : ir::unary(op::negate, count);
        return ir::builtin(ir::fn::rotate, of, {ir::convert(of, word), ir::convert(of, left)});
    }
    return ir::convert(of, ir::binary(op::shift_right, call_support(family, {word}), spare_bits));
}

function_lowerer::intrinsic function_lowerer::overflow_intrinsic(const clang::CallExpr& e,
                                                                 llvm::StringRef name) {
    const bool carries =
        (name.starts_with("addc") || name.starts_with("subc")) && e.getNumArgs() == 4;
    if (e.getBuiltinCallee() == 0 || (!carries && !name.ends_with("_overflow")))
        return std::nullopt;
    op kind = name.contains("add") ? op::add : op::subtract;
    if (name.contains("mul")) kind = op::multiply;

    // Compute exactly in a wider type, and see whether the stored result still has that value.
    const std::vector<ir::expr> arguments = arguments_of(e);
    const clang::QualType stored = e.getArg(e.getNumArgs() - 1)->getType()->getPointeeType();
    if (is_wide(stored) || is_wide(e.getArg(0)->getType()) || is_wide(e.getArg(1)->getType()))
        refuse("overflow builtins on 128-bit integers are not available on devices",
               "compare the operands with the limits");
    const bool is_narrow =
        std::max({arguments[0]->of->size, arguments[1]->of->size, type_of(stored)->size}) <= 4;
    const clang::QualType exact = is_narrow ? ast_.UnsignedLongLongTy : ast_.UnsignedInt128Ty;
    const ir::expr destination = pin(arguments.back());
    ir::expr total = convert(arguments[0], e.getArg(0)->getType(), exact);
    for (unsigned k = 1; k + 1 < e.getNumArgs(); ++k)
        total = pin(arithmetic(kind, total, convert(arguments[k], e.getArg(k)->getType(), exact),
                               exact, exact));
    const ir::expr result = pin(convert(total, exact, stored));
    const ir::expr overflowed =
        pin(arithmetic(op::not_equal, convert(result, stored, exact), total, exact, exact));
    emit_assign(ir::deref(destination), carries ? ir::convert(result->of, overflowed) : result);
    return carries ? result : overflowed;
}

} // namespace cleat::lower
