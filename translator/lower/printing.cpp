// printf. OpenCL's has no ll, z or *, and its %s takes only literals, so the format is rewritten.
#include "lower/function_lowerer.hpp"

#include <llvm/Support/Format.h>

namespace cleat::lower {
namespace {

std::string quoted(llvm::StringRef text) {
    std::string literal;
    llvm::raw_string_ostream out(literal);
    out << '"';
    for (const unsigned char c : text) {
        if (c == '\n')
            out << "\\n";
        else if (c == '"' || c == '\\' || c == '?')
            out << '\\' << c;
        else if (llvm::isPrint(static_cast<char>(c)))
            out << c;
        else
            out << llvm::format("\\%03o", c);
    }
    out << '"';
    return literal;
}

ir::expr text_literal(llvm::StringRef text) { return ir::verbatim(ir::ulong_type(), quoted(text)); }

std::optional<llvm::StringRef> literal_text(const clang::Expr* e, const clang::ASTContext& ast) {
    clang::Expr::EvalResult result;
    if (!e->EvaluateAsRValue(result, ast) || result.HasSideEffects || !result.Val.isLValue())
        return std::nullopt;
    const auto* source = result.Val.getLValueBase().dyn_cast<const clang::Expr*>();
    if (const auto* name = dyn_cast_or_null<clang::PredefinedExpr>(source))
        source = name->getFunctionName();
    const auto* literal = dyn_cast_or_null<clang::StringLiteral>(source);
    if (!literal || literal->getCharByteWidth() != 1) return std::nullopt;
    return literal->getString()
        .substr(result.Val.getLValueOffset().getQuantity())
        .split('\0')
        .first;
}

// A float that `...` promoted prints the same as it is, and then needs no fp64.
ir::expr without_promotion(const ir::expr& number) {
    const bool is_promoted =
        number->kind == ir::op::convert && number->operands[0]->of == ir::floating_type(4);
    if (number->kind == ir::op::real && static_cast<float>(number->real) == number->real)
        return ir::convert(ir::floating_type(4), number);
    return is_promoted ? number->operands[0] : number;
}

} // namespace

bool function_lowerer::print(const clang::CallExpr& e) {
    const unsigned builtin = e.getBuiltinCallee();
    const clang::FunctionDecl* callee = e.getDirectCallee();
    const bool is_puts =
        callee && callee->isExternC() && callee->getIdentifier() && callee->getName() == "puts";
    if (!is_puts && builtin != clang::Builtin::BIprintf &&
        builtin != clang::Builtin::BI__builtin_printf)
        return false;

    const auto text_of = [&](const clang::Expr* source) {
        const auto text = literal_text(source, ast_);
        if (!text)
            refuse("printf on devices takes only string literals as text",
                   "print each case with its own literal");
        return *text;
    };
    llvm::StringRef rest = is_puts ? "%s\n" : text_of(e.getArg(0));
    unsigned used = is_puts ? 0 : 1;
    const auto next_argument = [&] {
        if (used == e.getNumArgs())
            refuse("this printf has fewer arguments than its format needs", "add them");
        return e.getArg(used++);
    };

    std::string format;
    std::vector<ir::expr> arguments;
    while (!rest.empty()) {
        const char c = rest.front();
        rest = rest.drop_front();
        format += c;
        if (c != '%') continue;
        for (; !rest.empty() && llvm::StringRef("-+ #.*0123456789").contains(rest.front());
             rest = rest.drop_front()) {
            if (rest.front() != '*') {
                format += rest.front();
                continue;
            }
            const ir::expr width = value(next_argument());
            if (width->kind != ir::op::integer)
                refuse("printf on devices needs a constant width", "write it in the format");
            format += std::to_string(width->number);
        }
        const llvm::StringRef length =
            rest.take_while([](char m) { return llvm::StringRef("hlzjtL").contains(m); });
        const char conversion = rest.size() > length.size() ? rest[length.size()] : '?';
        rest = rest.substr(length.size() + 1);

        ir::expr printed;
        if (conversion == 's') {
            printed = text_literal(text_of(next_argument()));
        } else if (llvm::StringRef("diuoxXcfFeEgGaA").contains(conversion)) {
            sequence(arguments, [&] { printed = value(next_argument()); });
            const bool wants_real = llvm::StringRef("fFeEgGaA").contains(conversion);
            if (wants_real ? !ir::is_floating(printed->of) : !ir::is_integer(printed->of))
                refuse("this printf argument does not match %" + std::string(1, conversion),
                       "convert it");
            if (wants_real) {
                printed = without_promotion(printed);
            } else {
                const bool is_signed = conversion == 'd' || conversion == 'i';
                const bool is_long = !length.empty() && length.front() != 'h';
                if (length.starts_with("h"))
                    printed =
                        ir::convert(ir::integer_type(length == "h" ? 2 : 1, is_signed), printed);
                printed = ir::convert(
                    ir::integer_type(is_long ? 8 : 4, is_signed || conversion == 'c'), printed);
                if (is_long) format += 'l';
            }
        } else if (conversion != '%') {
            refuse("printf's %" + std::string(1, conversion) + " is not available on devices",
                   "print a number or a literal");
        }
        format += conversion;
        if (printed) arguments.push_back(printed);
    }
    while (used < e.getNumArgs()) sequence(arguments, [&] { discard(next_argument()); });
    arguments.insert(arguments.begin(), text_literal(format));
    emit(ir::effect(here(), nullptr, "printf", std::move(arguments)));
    return true;
}

} // namespace cleat::lower
