#include "frontend/item_builder.hpp"

namespace cleat::frontend {

using role = ir::launch_input::role;

const clang::ClassTemplateSpecializationDecl* as_cleat(clang::QualType of, llvm::StringRef name) {
    const auto* instance = llvm::dyn_cast_or_null<clang::ClassTemplateSpecializationDecl>(
        of.getNonReferenceType()->getAsCXXRecordDecl());
    return instance && instance->getName() == name && lower::is_in_namespace(*instance, "cleat")
               ? instance
               : nullptr;
}

int rank_argument(const clang::ClassTemplateSpecializationDecl& instance, unsigned position) {
    return static_cast<int>(instance.getTemplateArgs()[position].getAsIntegral().getExtValue());
}

ir::expr field_named(const ir::expr& object, std::string_view name) {
    const auto found = std::ranges::find(object->of->fields, name, &ir::field::name);
    if (found == object->of->fields.end())
        throw ir::internal_error("cleat's headers do not match this translator: no member " +
                                 std::string(name));
    return ir::member(object, *found);
}

void refuse_changeable(clang::QualType written) {
    if (written->isReferenceType() &&
        (written->isRValueReferenceType() || !written.getNonReferenceType().isConstQualified()))
        throw lower::refusal{
            "a kernel cannot take an index, a view or a value by non-const reference",
            "take it by value or by const reference"};
}

ir::location item_builder::locate(const clang::Decl& at) const {
    return lowerer.sources.locate(at.getLocation(), kernel.where ? kernel.where->function : "");
}

ir::expr item_builder::input(std::string name, ir::type of, ir::launch_input source) {
    item.parameters.push_back(ir::new_variable(std::move(name), of));
    kernel.inputs.push_back(source);
    return ir::place_of(item.parameters.back());
}

void item_builder::set(const ir::expr& target, const ir::expr& value) {
    item.body.push_back(ir::assign(kernel.where, target, ir::convert(target->of, value)));
}

void item_builder::fill_axes(const ir::expr& axes, const std::string& name, role what) {
    for (int axis = 0; axis < axes->of->count; ++axis) {
        const bool is_numbered =
            axes->of->count > 1 || what == role::extent || what == role::stride;
        const std::string full = name + (is_numbered ? std::to_string(axis) : "");
        const bool is_fixed = what == role::group_size && kernel.description.group[axis] != 0;
        set(ir::element(axes, ir::long_value(axis)),
            is_fixed ? ir::long_value(kernel.description.group[axis])
                     : input(full, ir::long_type(), {what, kernel.sources.size(), axis}));
    }
}

ir::expr item_builder::new_object(const std::string& name, clang::QualType of) const {
    return ir::place_of(ir::new_temporary(lowerer.types.lower(of.getNonReferenceType()), name));
}

void item_builder::guarded(const clang::Decl& source, llvm::function_ref<void()> read) {
    try {
        read();
    } catch (lower::refusal& why) {
        problems.push_back(
            {why.where.isValid() ? lowerer.sources.locate(why.where, "") : locate(source),
             std::move(why.message), std::move(why.advice)});
    }
}

} // namespace cleat::frontend
