#include "ast/containers.hpp"

#include "ir/build.hpp"

namespace cleat::lower {

using metadata::container_kind;

std::optional<container> as_container(clang::QualType of) {
    const auto* instance =
        dyn_cast_or_null<clang::ClassTemplateSpecializationDecl>(of->getAsCXXRecordDecl());
    if (!instance || !instance->isInStdNamespace()) return std::nullopt;
    const clang::TemplateArgumentList& arguments = instance->getTemplateArgs();
    if (instance->getName() == "vector")
        return container{container_kind::vector, arguments[0].getAsType()};
    if (instance->getName() != "span") return std::nullopt;
    container span{container_kind::span, arguments[0].getAsType()};
    if (const llvm::APSInt extent = arguments[1].getAsIntegral(); !extent.isAllOnes())
        span.fixed_extent = extent.getExtValue();
    return span;
}

std::vector<ir::expr> members_of(const container& form, const ir::expr& object, type_map& types) {
    const ir::type pointer = ir::pointer_to(types.lower(form.element));
    std::vector wanted{pointer};
    if (form.kind == container_kind::vector)
        wanted.resize(3, pointer);
    else if (!form.fixed_extent)
        wanted.push_back(ir::ulong_type());
    const auto found = ir::leaves(object->of, wanted.size());
    if (!found || object->of->size != pointer->size * std::ssize(wanted) ||
        !std::ranges::equal(*found, wanted, {}, &ir::field::of))
        return {};
    std::vector<ir::expr> members;
    for (const ir::field& each : *found) members.push_back(ir::member(object, each));
    return members;
}

std::optional<ir::stmt> subscript_check(const clang::FunctionDecl& decl, const ir::function& code,
                                        type_map& types) {
    const auto* method = dyn_cast<clang::CXXMethodDecl>(&decl);
    if (!method || decl.getOverloadedOperator() != clang::OO_Subscript) return std::nullopt;
    const std::optional<container> form = as_container(type_declared_by(*method->getParent()));
    if (!form || !decl.getReturnType()->isReferenceType()) return std::nullopt;
    const std::vector<ir::expr> members =
        members_of(*form, ir::deref(ir::place_of(code.parameters[0])), types);
    if (members.empty()) return std::nullopt;
    const ir::expr extent = form->fixed_extent ? ir::long_value(*form->fixed_extent)
                            : form->kind == container_kind::span
                                ? ir::convert(ir::long_type(), members[1])
                                : ir::pointer_difference(members[1], members[0]);
    return ir::stmt{.kind = ir::action::check,
                    .where = code.where,
                    .operands = {ir::convert(ir::pointer_to(ir::void_type()), members[0]),
                                 ir::convert(ir::long_type(), ir::place_of(code.parameters[1])),
                                 extent, ir::integer(ir::int_type(), 0)}};
}

} // namespace cleat::lower
