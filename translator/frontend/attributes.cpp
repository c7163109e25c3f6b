#include "frontend/attributes.hpp"

#include "ast/clang.hpp"

#include <clang/Basic/ParsedAttrInfo.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Sema/ParsedAttr.h>

namespace cleat::frontend {
namespace {

using llvm::isa;

constexpr std::array qualified_names{"cleat::kernel", "cleat::in",         "cleat::out",
                                     "cleat::inout",  "cleat::range",      "cleat::constant",
                                     "cleat::local",  "cleat::specialize", "cleat::disjoint"};

clang::DiagnosticBuilder report(clang::DiagnosticsEngine& diagnostics, clang::SourceLocation where,
                                const std::string& message) {
    return diagnostics.Report(where,
                              diagnostics.getCustomDiagID(clang::DiagnosticsEngine::Error, "%0"))
           << message;
}

// In a file that is offloaded, a variable may be a lambda's capture.
bool may_be_captured(llvm::StringRef attribute, const clang::Decl& decl) {
    return (attribute == "disjoint" || attribute == "specialize") && isa<clang::VarDecl>(decl) &&
           decl.getASTContext().Idents.get("__CLEAT_OFFLOAD__").hasMacroDefinition();
}

// Why the attribute cannot stand on `decl`; empty if it can.
std::string misplacement(llvm::StringRef name, const clang::Decl& decl) {
    if (name == "kernel") return isa<clang::FunctionDecl>(decl) ? "" : "belongs on a function";
    if (isa<clang::ParmVarDecl, clang::FieldDecl>(decl)) return {};
    if (name != "local" && may_be_captured(name, decl)) return {};
    if (name != "local") return "belongs on a kernel's parameter or on a field of a kernel class";
    return isa<clang::VarDecl>(decl) ? "" : "belongs on a static variable or on a view parameter";
}

class cleat_attribute : public clang::ParsedAttrInfo {
public:
    cleat_attribute() {
        for (const char* name : qualified_names)
            spellings_.push_back({clang::ParsedAttr::AS_CXX11, name});
        Spellings = spellings_;
    }

    AttrHandling handleDeclAttribute(clang::Sema& /*sema*/, clang::Decl* decl,
                                     const clang::ParsedAttr& attribute) const override {
        clang::ASTContext& ast = decl->getASTContext();
        const std::string name = attribute.getAttrName()->getName().str();
        if (const std::string why = misplacement(name, *decl); !why.empty()) {
            report(ast.getDiagnostics(), attribute.getLoc(), "[[cleat::" + name + "]] " + why);
            return AttributeNotApplied;
        }
        const auto* variable = llvm::dyn_cast<clang::VarDecl>(decl);
        if (name == "local" && variable && !isa<clang::ParmVarDecl>(variable) &&
            variable->hasLocalStorage()) {
            report(
                ast.getDiagnostics(), variable->getLocation(),
                "a [[cleat::local]] variable must be static, since the whole work-group shares it")
                << clang::FixItHint::CreateInsertion(variable->getInnerLocStart(), "static ");
            return AttributeNotApplied;
        }
        decl->addAttr(clang::AnnotateAttr::Create(ast, "cleat::" + name, nullptr, 0, attribute));
        return AttributeApplied;
    }

private:
    std::vector<Spelling> spellings_;
};

const clang::ParsedAttrInfoRegistry::Add<cleat_attribute> registration("cleat",
                                                                       "cleat's attributes");

// Follows the tokens of [[cleat::name, ...]] and [[using cleat: name, ...]].
struct spelling_watcher {
    clang::DiagnosticsEngine* diagnostics;
    bool in_list = false;
    bool is_using_cleat = false;
    bool after_name = false;
    clang::tok::TokenKind previous = clang::tok::unknown;
    const clang::IdentifierInfo* last_word = nullptr;

    void check_name(const clang::Token& token) const {
        const std::string name = "cleat::" + token.getIdentifierInfo()->getName().str();
        if (llvm::is_contained(qualified_names, name)) return;
        const std::string nearest = *std::ranges::min_element(
            qualified_names, {}, [&](llvm::StringRef known) { return known.edit_distance(name); });
        report(*diagnostics, token.getLocation(),
               "unknown attribute '" + name + "'; did you mean '" + nearest + "'?");
    }

    void operator()(const clang::Token& token) {
        namespace tok = clang::tok;
        const tok::TokenKind before = std::exchange(previous, token.getKind());
        if (token.is(tok::l_square) && before == tok::l_square) in_list = true;
        if (!in_list) return;
        if (token.is(tok::r_square)) in_list = is_using_cleat = false;
        if (std::exchange(after_name, false) && token.is(tok::l_paren))
            report(*diagnostics, token.getLocation(), "cleat's attributes take no arguments");

        const bool after_cleat = last_word && last_word->isStr("cleat");
        if (token.is(tok::colon) && after_cleat) is_using_cleat = true;
        if (token.isAnnotation() || !token.getIdentifierInfo()) return;
        last_word = token.getIdentifierInfo();
        after_name = is_using_cleat || (before == tok::coloncolon && after_cleat);
        if (after_name) check_name(token);
    }
};

} // namespace

std::function<void(const clang::Token&)> attribute_watcher(clang::DiagnosticsEngine& diagnostics) {
    return spelling_watcher{&diagnostics};
}

} // namespace cleat::frontend
