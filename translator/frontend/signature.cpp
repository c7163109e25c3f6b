#include "frontend/signature.hpp"

#include "frontend/documentation.hpp"
#include "frontend/parameters.hpp"

#include <set>

namespace cleat::frontend {
namespace {

using llvm::dyn_cast;
using lower::refusal;
using metadata::kernel_style;
using role = ir::launch_input::role;

/// The declarations that `e` names, from a parameter or one of the kernel's fields down, through
/// the copies and conversions that C++ adds. Empty for any other expression.
std::vector<const clang::ValueDecl*> named_by(const clang::Expr* e) {
    e = e->IgnoreParenImpCasts()->IgnoreUnlessSpelledInSource();
    if (const auto* reference = dyn_cast<clang::DeclRefExpr>(e)) return {reference->getDecl()};
    const auto* member = dyn_cast<clang::MemberExpr>(e);
    if (!member) return {};
    if (llvm::isa<clang::CXXThisExpr>(member->getBase()->IgnoreParenImpCasts()))
        return {member->getMemberDecl()};
    std::vector<const clang::ValueDecl*> path = named_by(member->getBase());
    if (!path.empty() && !as_cleat(member->getBase()->getType(), "grouped"))
        path.push_back(member->getMemberDecl());
    else if (member->getMemberDecl()->getName() != "global")
        path.clear();
    return path;
}

std::set<std::vector<const clang::ValueDecl*>>
subscripted_by_index(const clang::FunctionDecl& decl) {
    std::set<std::vector<const clang::ValueDecl*>> arrays;
    const std::vector<const clang::ValueDecl*> own_index{decl.getParamDecl(0)};
    lower::visit_tree(decl.getBody(), [&](const clang::Stmt& node) {
        const auto note = [&](const clang::Expr* array, const clang::Expr* index) {
            if (named_by(index) == own_index) arrays.insert(named_by(array));
        };
        if (const auto* subscript = dyn_cast<clang::ArraySubscriptExpr>(&node))
            note(subscript->getBase(), subscript->getIdx());
        const auto* call = dyn_cast<clang::CXXOperatorCallExpr>(&node);
        if (call && call->getNumArgs() == 2 &&
            (call->getOperator() == clang::OO_Subscript || call->getOperator() == clang::OO_Call))
            note(call->getArg(0), call->getArg(1));
    });
    return arrays;
}

struct signature_reader : item_builder {
    const clang::FunctionDecl& decl;
    lambda_call* call;

    // The first parameter, where it is an index or a group.
    ir::expr read_index(const clang::ParmVarDecl& first) {
        metadata::kernel& description = kernel.description;
        const std::string name = first.getName().empty() ? "at" : first.getName().str();
        const auto* index = as_cleat(first.getType(), "index");
        const auto* grouped = as_cleat(first.getType(), "grouped");
        if (!index && !grouped) return nullptr;
        guarded(first, [&] { refuse_changeable(first.getType()); });
        description.style = index ? kernel_style::indexed : kernel_style::grouped;
        if (grouped)
            for (const clang::TemplateArgument& size :
                 grouped->getTemplateArgs()[0].pack_elements())
                description.group.push_back(size.getAsIntegral().getExtValue());
        description.range_rank =
            index ? rank_argument(*index, 0) : static_cast<int>(description.group.size());
        if (description.range_rank > 3)
            throw refusal{"a launch has at most 3 axes",
                          "use cleat::index<3> and loop over the other axes", first.getLocation()};

        ir::expr object = new_object(name + "_index", first.getType());
        if (index) {
            fill_axes(field_named(object, "axes"), name, role::global_index);
            return object;
        }
        fill_axes(field_named(field_named(object, "global"), "axes"), name + "_global",
                  role::global_index);
        fill_axes(field_named(field_named(object, "local"), "axes"), name + "_local",
                  role::local_index);
        fill_axes(field_named(field_named(object, "group"), "axes"), name + "_group",
                  role::group_index);
        fill_axes(field_named(object, "sizes_"), "group_size", role::group_size);
        fill_axes(field_named(object, "counts_"), "group_count", role::group_count);
        return object;
    }

    void note_subscripts() {
        const auto subscripted = subscripted_by_index(decl);
        for (std::size_t k = 0; k < paths.size(); ++k)
            kernel.sources[k].subscripted_by_index = subscripted.contains(paths[k]);
    }

    void name_after(const clang::NamedDecl& named) {
        llvm::raw_string_ostream name(kernel.description.name);
        named.getNameForDiagnostic(name, naming_policy(lowerer.ast), true);
        kernel.description.entry = lower::short_name(named);
        kernel.description.declaration = declaration_of(decl);
        kernel.description.comment = comment_of(decl);
    }

    void name_after_call() {
        const std::string member = call->is_loop ? "" : decl.getNameAsString();
        const std::string line = std::to_string(lowerer.sources.locate(call->where, "")->line);
        kernel.description.name = call->name + (call->is_loop ? "" : "/" + member);
        kernel.description.entry = "line_" + line + (call->is_loop ? "" : "_" + member);
    }

    ir::expr read_argument(const clang::ParmVarDecl& parameter) {
        return call && referred_function(parameter.getType())
                   ? read_captures(*this, decl, parameter, *call)
                   : read_parameter(*this, decl, parameter);
    }

    void read() {
        const auto* method = dyn_cast<clang::CXXMethodDecl>(&decl);
        const clang::CXXRecordDecl* owner =
            method && method->isInstance() ? method->getParent() : nullptr;
        call ? name_after_call()
             : name_after(owner ? static_cast<const clang::NamedDecl&>(*owner) : decl);
        kernel.where = lowerer.sources.locate(call ? call->where : decl.getLocation(),
                                              lowerer.sources.keep(kernel.description.name));
        kernel.description.where = ir::to_metadata(kernel.where);
        kernel.description.style = kernel_style::plain;

        if (!decl.getReturnType()->isVoidType())
            throw refusal{"a kernel must return void",
                          "return results through a [[cleat::out]] parameter"};
        if (!decl.hasBody())
            throw refusal{"this kernel is declared but not defined in this file",
                          "translate the file that defines it"};
        if (decl.isVariadic())
            throw refusal{"a kernel cannot take C variadic arguments", "use a parameter pack"};
        if (owner && (decl.getOverloadedOperator() != clang::OO_Call || owner->isLambda()))
            throw refusal{"a member kernel must be static, or the operator() of a named class",
                          "make it static, or rename it operator()"};

        std::vector<ir::expr> arguments;
        auto parameters = decl.parameters();
        const ir::expr index = parameters.empty() ? nullptr : read_index(*parameters.front());
        if (owner) arguments.push_back(read_kernel_object(*this, *owner));
        if (index) {
            const bool is_reference = parameters.front()->getType()->isReferenceType();
            arguments.push_back(is_reference ? ir::address(index) : index);
            parameters = parameters.drop_front();
        }
        for (const clang::ParmVarDecl* parameter : parameters)
            guarded(*parameter, [&] { arguments.push_back(read_argument(*parameter)); });
        if (index) note_subscripts();
        item.name = kernel.description.entry + "_item";
        item.where = kernel.where;
        item.body.push_back(
            ir::call(nullptr, nullptr, lowerer.function_for(decl), std::move(arguments)));
    }
};

} // namespace

std::optional<ir::kernel> read_kernel(const clang::FunctionDecl& decl, std::size_t number,
                                      lower::program_lowerer& lowerer, shared_types& types,
                                      std::vector<ir::problem>& problems, lambda_call* call) {
    const std::size_t known_problems = problems.size();
    signature_reader reader{{lowerer, types, problems, number}, decl, call};
    reader.guarded(decl, [&] { reader.read(); });
    if (problems.size() > known_problems) return std::nullopt;
    reader.kernel.item = lowerer.functions.add(std::move(reader.item));
    return std::move(reader.kernel);
}

} // namespace cleat::frontend
