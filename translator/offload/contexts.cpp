#include "offload/contexts.hpp"

#include "ast/clang_versions.hpp"

namespace cleat::offload {
namespace {

using clang::TemplateArgument;
using llvm::dyn_cast;
using llvm::isa;

void add_type(context& to, const std::string& written, clang::QualType of) {
    to.items.push_back({written, {TemplateArgument(of)}});
}

void add_pack(context& to, const std::string& each, std::vector<TemplateArgument> arguments) {
    to.items.push_back({in_sites + "pack<" + each + "...>", std::move(arguments), true});
}

bool takes_only_types(const TemplateArgument& argument) {
    const clang::TemplateDecl* named = argument.getAsTemplate().getAsTemplateDecl();
    return named && llvm::all_of(*named->getTemplateParameters(),
                                 llvm::IsaPred<clang::TemplateTypeParmDecl>);
}

void add_template_arguments(context& to, const clang::TemplateParameterList& parameters,
                            llvm::ArrayRef<TemplateArgument> given) {
    for (const auto [parameter, argument] : llvm::zip(parameters, given)) {
        if (parameter->isImplicit() || parameter->getName().empty()) continue;
        const bool is_pack = argument.getKind() == TemplateArgument::Pack;
        const std::vector<TemplateArgument> each =
            is_pack ? argument.pack_elements().vec() : std::vector{argument};
        std::string written = parameter->getNameAsString();
        bool can_be_written = true;
        if (const auto* value = dyn_cast<clang::NonTypeTemplateParmDecl>(parameter)) {
            written = in_sites + "constant<" + written + ">";
            can_be_written = !value->getType().getNonPackExpansionType()->isReferenceType();
        } else if (isa<clang::TemplateTemplateParmDecl>(parameter)) {
            written = in_sites + "template_name<" + written + ">";
            can_be_written = llvm::all_of(each, takes_only_types);
        }
        if (!can_be_written)
            to.is_complete = false;
        else if (is_pack)
            add_pack(to, written, each);
        else
            to.items.push_back({written, each});
    }
}

void add_function(context& to, const clang::FunctionDecl& function) {
    const clang::FunctionDecl* pattern = function.getTemplateInstantiationPattern();
    const clang::FunctionTemplateDecl* primary =
        pattern ? pattern->getDescribedFunctionTemplate() : nullptr;
    if (!primary || !function.getTemplateSpecializationArgs()) return;
    const clang::TemplateParameterList& parameters = *primary->getTemplateParameters();
    add_template_arguments(to, parameters, function.getTemplateSpecializationArgs()->asArray());

    // What `auto` stands for has no name, but the parameter has.
    if (llvm::none_of(parameters, [](const auto* each) { return each->isImplicit(); })) return;
    for (const clang::ParmVarDecl* declared : pattern->parameters()) {
        if (declared->getName().empty() || !declared->getType()->isDependentType()) continue;
        std::vector<TemplateArgument> types;
        for (const clang::ParmVarDecl* each : function.parameters())
            if (each->getDeclName() == declared->getDeclName()) types.emplace_back(each->getType());
        const std::string written = "decltype(" + declared->getNameAsString() + ")";
        if (declared->isParameterPack())
            add_pack(to, written, types);
        else
            to.items.push_back({written, types});
    }
}

void add_templates(context& to, const clang::DeclContext* scope) {
    while (scope && !scope->isFileContext()) {
        const auto* instance = dyn_cast<clang::ClassTemplateSpecializationDecl>(scope);
        if (instance && !instance->isExplicitSpecialization())
            add_type(to, instance->getNameAsString(), lower::type_declared_by(*instance));
        if (const auto* record = dyn_cast<clang::CXXRecordDecl>(scope);
            record && record->isLambda()) {
            const auto* variable = llvm::dyn_cast_or_null<clang::VarTemplateSpecializationDecl>(
                record->getLambdaContextDecl());
            if (variable && isa<clang::VarTemplateDecl*>(variable->getInstantiatedFrom()))
                add_template_arguments(to,
                                       *variable->getSpecializedTemplate()->getTemplateParameters(),
                                       variable->getTemplateArgs().asArray());
            else if (variable)
                to.is_complete = false;
        }
        const auto* function = dyn_cast<clang::FunctionDecl>(scope);
        if (function) add_function(to, *function);
        scope = function && function->getFriendObjectKind() ? scope->getLexicalParent()
                                                            : scope->getParent();
    }
}

/// Appends the declarations that are in scope at the lambda, if it is under `node`.
bool find_scope(const clang::Stmt* node, const clang::CXXRecordDecl& closure,
                std::vector<const clang::Decl*>& found) {
    if (!node) return false;
    if (const auto* lambda = dyn_cast<clang::LambdaExpr>(node))
        if (lambda->getLambdaClass() == &closure) return true;
    const std::size_t outer = found.size();
    for (const clang::Stmt* child : node->children()) {
        if (find_scope(child, closure, found)) return true;
        if (const auto* declaration = llvm::dyn_cast_or_null<clang::DeclStmt>(child))
            llvm::append_range(found, declaration->decls());
    }
    found.resize(outer);
    return false;
}

void add_declaration(context& to, const clang::NamedDecl& decl) {
    const std::string name = decl.getNameAsString();
    const auto* variable = dyn_cast<clang::VarDecl>(&decl);
    if (const auto* type = dyn_cast<clang::TypeDecl>(&decl)) {
        add_type(to, name, lower::type_declared_by(*type));
    } else if (variable && variable->isUsableInConstantExpressions(decl.getASTContext()) &&
               variable->getType()->isScalarType()) {
        to.items.push_back(
            {in_sites + "constant<" + name + ">",
             {TemplateArgument(decl.getASTContext(), variable->getType().getUnqualifiedType(),
                               *variable->evaluateValue())}});
    } else if (!variable || variable->isConstexpr() || !variable->hasLocalStorage()) {
        to.is_complete = false;
    }
}

void add_macros_declarations(context& to, const clang::CXXRecordDecl& closure) {
    const clang::SourceManager& files = closure.getASTContext().getSourceManager();
    const auto is_from_macro = [&](const clang::Decl& decl) {
        return files.getExpansionLoc(decl.getLocation()) ==
               files.getExpansionLoc(closure.getLocation());
    };
    std::vector<const clang::Decl*> in_scope;
    const clang::FunctionDecl* outermost = nullptr;
    for (const clang::DeclContext* scope = closure.getParent(); scope; scope = scope->getParent()) {
        const auto* function = dyn_cast<clang::FunctionDecl>(scope);
        std::vector<const clang::Decl*> found;
        if (function && find_scope(function->getBody(), closure, found))
            in_scope = std::move(found);
        if (function) outermost = function;
    }
    // In another function, any name may mean something else.
    if (!outermost || is_from_macro(*outermost)) to.is_complete = false;

    std::set<clang::DeclarationName> hidden;
    for (const clang::Decl* each : llvm::reverse(in_scope)) {
        const auto* named = dyn_cast<clang::NamedDecl>(each);
        if (named && named->getIdentifier() && is_from_macro(*named) &&
            hidden.insert(named->getDeclName()).second)
            add_declaration(to, *named);
    }
    for (const clang::LambdaCapture& capture : closure.captures()) {
        const clang::ValueDecl* named =
            capture.capturesVariable() ? capture.getCapturedVar() : nullptr;
        if (named && !named->isInitCapture() && is_from_macro(*named) && pack_of(*named).empty())
            add_type(to, "decltype(" + named->getNameAsString() + ")", named->getType());
    }
}

} // namespace

context context_of(const clang::CXXRecordDecl& record, bool has_twins) {
    context made;
    add_templates(made, record.isLambda() ? &record : record.getParent());
    if (has_twins && record.isLambda()) add_macros_declarations(made, record);
    if (!record.isLambda() && (has_twins || isa<clang::ClassTemplateSpecializationDecl>(record)))
        made.is_complete = false;
    return made;
}

std::vector<const clang::ValueDecl*> pack_of(const clang::ValueDecl& variable) {
    const auto* function = dyn_cast<clang::FunctionDecl>(variable.getDeclContext());
    const clang::FunctionDecl* pattern =
        function ? function->getTemplateInstantiationPattern() : nullptr;
    if (!pattern) return {};
    const auto namesakes_in = [&](const clang::FunctionDecl& owner) {
        std::vector<const clang::ValueDecl*> found(owner.param_begin(), owner.param_end());
        if (variable.isInitCapture())
            for (const auto& capture :
                 llvm::cast<clang::CXXRecordDecl>(owner.getParent())->captures())
                if (capture.capturesVariable()) found.push_back(capture.getCapturedVar());
        std::erase_if(
            found, [&](const auto* each) { return each->getDeclName() != variable.getDeclName(); });
        return found;
    };
    const std::vector<const clang::ValueDecl*> all = namesakes_in(*function);
    if (!llvm::is_contained(all, &variable)) return {};
    // Only the text shows that a pack of one is a pack.
    const clang::SourceManager& files = variable.getASTContext().getSourceManager();
    const auto [file, offset] = files.getDecomposedSpellingLoc(variable.getLocation());
    const bool is_pack = files.getBufferData(file).take_front(offset).rtrim().ends_with("...");
    return is_pack || all.size() > 1 ? all : std::vector<const clang::ValueDecl*>();
}

} // namespace cleat::offload
