#include "lower/program_lowerer.hpp"

#include "lower/function_lowerer.hpp"

namespace cleat::lower {
namespace {

clang::DeclContextLookupResult find_support(clang::ASTContext& ast, llvm::StringRef name) {
    const auto spaces = ast.getTranslationUnitDecl()->lookup(&ast.Idents.get("__cleat_support"));
    if (spaces.empty()) throw ir::internal_error("the support library is missing");
    return cast<clang::NamespaceDecl>(spaces.front())->lookup(&ast.Idents.get(name));
}

std::string name_in_messages(const clang::FunctionDecl& decl) {
    const auto* closure = dyn_cast<clang::CXXRecordDecl>(decl.getParent());
    if (!closure || !closure->isLambda()) return decl.getQualifiedNameAsString();
    const auto* outer = dyn_cast<clang::FunctionDecl>(closure->getParent());
    return outer ? name_in_messages(*outer) + "::(lambda)" : "(lambda)";
}

} // namespace

program_lowerer::program_lowerer(clang::ASTContext& context, source_map& map,
                                 ir::function_pool& pool)
    : ast(context), sources(map), functions(pool),
      types(context, *cast<clang::RecordDecl>(find_support(context, "int128").front())) {}

bool program_lowerer::keeps_address(clang::QualType of) {
    const clang::RecordDecl* record = of->getAsRecordDecl();
    if (!record) return false;
    // The host builds large objects in place even where C++ would let it copy them, and one that
    // points into itself can tell.
    constexpr std::int64_t largest_in_registers = 16;
    const ir::type lowered = types.lower(of);
    return !record->canPassInRegisters() ||
           (lowered->size > largest_in_registers && ir::holds_pointers(lowered) &&
            !is_in_namespace(*record, "cleat"));
}

ir::function program_lowerer::signature(const clang::FunctionDecl& decl) {
    ir::function made{.name = short_name(decl)};
    made.where = sources.locate(decl.getLocation(), sources.keep(name_in_messages(decl)));
    made.is_plumbing = sources.is_library(decl.getLocation()) || decl.isImplicit() ||
                       isa<clang::CXXConstructorDecl, clang::CXXConversionDecl>(decl);
    if (decl.hasAttr<clang::NoInlineAttr>() && is_in_namespace(decl, "__cleat_support"))
        made.is_plumbing = false;
    const auto add = [&](std::string name, ir::type of, bool is_reference) {
        made.parameters.push_back(ir::new_variable(std::move(name), of));
        made.parameters.back()->is_reference = is_reference;
    };

    const clang::QualType result = decl.getReturnType();
    if (keeps_address(result))
        add("result", ir::pointer_to(types.lower(result)), true);
    else
        made.result = types.lower(result);
    const auto* method = dyn_cast<clang::CXXMethodDecl>(&decl);
    if (method && method->isImplicitObjectMemberFunction()) {
        add("self", types.lower(method->getThisType()), true);
        made.parameters.back()->is_read_only =
            method->isConst() && !method->getParent()->isLambda();
    }
    for (const clang::ParmVarDecl* parameter : decl.parameters()) {
        const clang::QualType of = parameter->getType();
        const std::string name =
            parameter->getName().empty() ? "unused" : parameter->getName().str();
        if (keeps_address(of))
            add(name, ir::pointer_to(types.lower(of)), true);
        else
            add(name, types.lower(of), of->isReferenceType() && !of->isFunctionReferenceType());
        made.parameters.back()->is_read_only =
            !of->getPointeeType().isNull() && of->getPointeeType().isConstQualified();
    }
    return made;
}

ir::function* program_lowerer::function_for(const clang::FunctionDecl& decl, placement within) {
    const auto* method = dyn_cast<clang::CXXMethodDecl>(&decl);
    if (!method || method->getParent()->getNumVBases() == 0) within = {};
    ir::function*& made = known_functions_[{decl.getCanonicalDecl(), within}];
    if (!made) {
        const clang::FunctionDecl* definition = &decl;
        decl.hasBody(definition);
        made = functions.add(signature(*definition));
        origins_[made] = worklist_.emplace_back(pending_function{definition, within, made});
    }
    return made;
}

ir::function* program_lowerer::support(llvm::StringRef name, ir::type first) {
    for (const clang::NamedDecl* found : find_support(ast, name)) {
        const auto* candidate = dyn_cast<clang::FunctionDecl>(found);
        if (candidate && (!first || types.lower(candidate->getParamDecl(0)->getType()) == first))
            return function_for(*candidate);
    }
    throw refusal{"'" + name.str() + "' is not available on devices for this type",
                  "use float, double or an integer of at most 64 bits"};
}

const clang::NamedDecl& program_lowerer::support_declaration(llvm::StringRef name) const {
    return *find_support(ast, name).front();
}

ir::expr program_lowerer::address_of(ir::function* code) {
    address_taken_.insert(code);
    return ir::function_address(code);
}

ir::function* program_lowerer::summary(const std::string& name,
                                       std::pair<const void*, const void*> key, ir::type parameter,
                                       ir::type result,
                                       std::function<ir::block(const ir::expr&)> write) {
    ir::function*& known = summaries_[{name, key}];
    if (known) return known;
    ir::function* made = known =
        functions.add({.name = name,
                       .parameters = {ir::new_variable("object", parameter)},
                       .result = result,
                       .is_plumbing = true});
    summary_writers_.emplace_back([made, write = std::move(write)] {
        made->body = write(ir::place_of(made->parameters[0]));
    });
    return made;
}

void program_lowerer::finish() {
    do {
        while (!worklist_.empty()) {
            const pending_function next = worklist_.front();
            worklist_.pop_front();
            function_lowerer(*this, *next.decl, next.within, *next.made).lower_body(next.unwinds);
        }
        for (const auto& write : summary_writers_) write();
        if (unwinds_indirectly_)
            for (ir::function* code : address_taken_) unwinding(code);
    } while (!worklist_.empty());
    drop_needless_tests();
}

} // namespace cleat::lower
