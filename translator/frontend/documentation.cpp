#include "frontend/documentation.hpp"

#include <llvm/Support/JSON.h>

namespace cleat::frontend {
namespace {

const clang::FunctionDecl* as_written(const clang::FunctionDecl& kernel) {
    const clang::FunctionDecl* pattern = kernel.getTemplateInstantiationPattern();
    return pattern ? pattern : &kernel;
}

/// A source file may be in any encoding, but a module's text is UTF-8.
std::string as_utf8(llvm::StringRef text) {
    return llvm::json::isUTF8(text) ? text.str() : llvm::json::fixUTF8(text);
}

} // namespace

std::string declaration_of(const clang::FunctionDecl& kernel) {
    const clang::FunctionDecl* definition = as_written(kernel)->getDefinition();
    if (!definition || !definition->getBody()) return {};
    const clang::FunctionTemplateDecl* generic = definition->getDescribedFunctionTemplate();
    const clang::SourceLocation start =
        generic ? generic->getBeginLoc() : definition->getBeginLoc();
    const clang::SourceLocation body = definition->getBody()->getBeginLoc();
    const clang::SourceManager& sources = kernel.getASTContext().getSourceManager();
    if (start.isMacroID() || body.isMacroID() || !sources.isWrittenInSameFile(start, body))
        return {};

    const llvm::StringRef text =
        sources.getBufferData(sources.getFileID(start))
            .slice(sources.getFileOffset(start), sources.getFileOffset(body));
    // Later lines stay aligned with the first, which loses what stood before it.
    const std::string indent(sources.getSpellingColumnNumber(start) - 1, ' ');
    llvm::SmallVector<llvm::StringRef> lines;
    text.rtrim().split(lines, '\n');
    for (llvm::StringRef& line : lines) {
        line.consume_front(indent);
        line = line.rtrim();
    }
    return as_utf8(llvm::join(lines, "\n"));
}

std::string comment_of(const clang::FunctionDecl& kernel) {
    const clang::ASTContext& ast = kernel.getASTContext();
    const clang::FunctionDecl& written = *as_written(kernel);
    const clang::RawComment* comment = ast.getRawCommentForAnyRedecl(&written);
    if (const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(&written);
        !comment && method && method->isInstance())
        comment = ast.getRawCommentForAnyRedecl(method->getParent());
    if (!comment) return {};
    const std::string text =
        comment->getFormattedText(ast.getSourceManager(), ast.getDiagnostics());
    return as_utf8(llvm::StringRef(text).trim());
}

std::string default_of(const clang::ValueDecl& parameter) {
    const auto* declared = llvm::dyn_cast<clang::ParmVarDecl>(&parameter);
    if (!declared || !declared->hasDefaultArg() || declared->hasUnparsedDefaultArg()) return {};
    const clang::Expr* given = declared->hasUninstantiatedDefaultArg()
                                   ? declared->getUninstantiatedDefaultArg()
                                   : declared->getDefaultArg();
    clang::Expr::EvalResult result;
    if (given->isInstantiationDependent() ||
        !given->EvaluateAsRValue(result, parameter.getASTContext()) || result.HasSideEffects)
        return {};
    llvm::SmallString<32> text;
    if (result.Val.isInt()) result.Val.getInt().toString(text);
    if (result.Val.isFloat()) result.Val.getFloat().toString(text);
    return text.str().str();
}

} // namespace cleat::frontend
