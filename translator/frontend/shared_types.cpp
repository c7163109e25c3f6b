#include "frontend/shared_types.hpp"

#include "lower/program_lowerer.hpp"
#include "metadata/types.hpp"

namespace cleat::frontend {
namespace {

using llvm::dyn_cast_or_null;

const clang::TemplateArgumentList* std_arguments(clang::QualType of, llvm::StringRef name) {
    const auto* instance =
        dyn_cast_or_null<clang::ClassTemplateSpecializationDecl>(of->getAsCXXRecordDecl());
    return instance && instance->isInStdNamespace() && instance->getName() == name
               ? &instance->getTemplateArgs()
               : nullptr;
}

std::string scalar_name(const clang::ASTContext& ast, clang::QualType of) {
    const clang::CXXRecordDecl* record = of->getAsCXXRecordDecl();
    if (record && record->getName() == "half" && lower::is_in_namespace(*record, "cleat"))
        return "half";
    if (!of->isBuiltinType() || lower::is_wide(of)) return {};
    if (of->isBooleanType()) return "bool";
    const std::int64_t size = of->isVoidType() ? 0 : ast.getTypeSizeInChars(of).getQuantity();
    if (of->isIntegerType()) return ir::describe(ir::integer_type(size, of->isSignedIntegerType()));
    if (of->isRealFloatingType() && (size == 4 || size == 8))
        return ir::describe(ir::floating_type(size));
    return {};
}

// As in GLM's union { float x, r, s; }, which is one field with three names.
bool is_synonyms(const clang::RecordDecl& record) {
    return !record.field_empty() &&
           llvm::all_of(record.fields(), [&](const clang::FieldDecl* field) {
               return !field->isBitField() &&
                      field->getType().getCanonicalType() ==
                          record.field_begin()->getType().getCanonicalType();
           });
}

} // namespace

clang::PrintingPolicy naming_policy(const clang::ASTContext& ast) {
    clang::PrintingPolicy policy = ast.getPrintingPolicy();
    policy.AnonymousTagLocations = false;
    policy.SuppressUnwrittenScope = true;
    policy.SuppressTagKeyword = true;
    return policy;
}

std::string shared_types::describe(clang::QualType of) {
    clang::Qualifiers ignored;
    of = const_cast<clang::ASTContext&>(ast_).getUnqualifiedArrayType(of.getCanonicalType(),
                                                                      ignored);
    if (std::string scalar = scalar_name(ast_, of); !scalar.empty()) return scalar;
    if (const auto known = names_.find(of.getTypePtr()); known != names_.end())
        return known->second;

    metadata::type made = structure_of(of);
    made.size = ast_.getTypeSizeInChars(of).getQuantity();
    made.alignment = ast_.getTypeAlignInChars(of).getQuantity();
    const std::string written = of.getAsString(naming_policy(ast_));
    std::string name = written;
    for (int clash = 2; described_.contains(name) || metadata::find_scalar(name); ++clash)
        name = (clash == 2 ? "::" + written : written + "#" + std::to_string(clash));
    described_[name] = std::move(made);
    return names_[of.getTypePtr()] = name;
}

metadata::type shared_types::structure_of(clang::QualType of) {
    using metadata::type_kind;
    const std::string quoted = "'" + of.getAsString(naming_policy(ast_)) + "'";
    if (of->isPointerType() || of->isReferenceType() || of->isMemberPointerType() ||
        of->isNullPtrType())
        throw lower::refusal{
            "the pointer type " + quoted + " cannot be passed inside a value or an array",
            "use a cleat::view for an array in a struct, and indices among elements"};
    if (of->isIncompleteType())
        throw lower::refusal{quoted + " is incomplete, so it cannot be passed",
                             "use a complete type"};
    if (!of.isTriviallyCopyableType(ast_))
        throw lower::refusal{quoted +
                                 " is not trivially copyable, so it cannot be passed to a device",
                             "pass a cleat::view for an array, and plain structs for values"};

    if (const auto* enumeration = of->getAs<clang::EnumType>();
        enumeration && !lower::is_wide(of)) {
        metadata::type made{.kind = type_kind::enumeration,
                            .element = describe(enumeration->getDecl()->getIntegerType())};
        for (const clang::EnumConstantDecl* item : enumeration->getDecl()->enumerators())
            made.enumerators[item->getNameAsString()] =
                item->getInitVal().extend(65).trunc(64).getSExtValue();
        return made;
    }
    if (lower::is_wide(of))
        return {.fields = {{"low", "ulong", 0},
                           {"high", of->isSignedIntegerOrEnumerationType() ? "long" : "ulong", 8}}};
    if (const clang::ConstantArrayType* array = ast_.getAsConstantArrayType(of))
        return {.kind = type_kind::array,
                .element = describe(array->getElementType()),
                .count = array->getSExtSize()};
    if (const auto* arguments = std_arguments(of, "array");
        arguments && !arguments->get(1).getAsIntegral().isZero())
        return {.kind = type_kind::array,
                .element = describe(arguments->get(0).getAsType()),
                .count = arguments->get(1).getAsIntegral().getExtValue()};
    if (const auto* complex = of->getAs<clang::ComplexType>())
        return {.kind = type_kind::complex, .element = describe(complex->getElementType())};
    if (const auto* arguments = std_arguments(of, "complex"))
        return {.kind = type_kind::complex, .element = describe(arguments->get(0).getAsType())};
    const clang::CXXRecordDecl* record = of->getAsCXXRecordDecl();
    if (!record)
        throw lower::refusal{quoted + " is not available on devices",
                             "use float, double or a standard integer type"};

    metadata::type made{.kind = record->isUnion() ? type_kind::overlay : type_kind::structure};
    add_fields(*record, 0, made);
    return made;
}

void shared_types::add_fields(const clang::CXXRecordDecl& record, std::int64_t offset,
                              metadata::type& to) {
    const clang::ASTRecordLayout& layout = ast_.getASTRecordLayout(&record);
    for (const clang::CXXBaseSpecifier& base : record.bases()) {
        const clang::CXXRecordDecl* decl = base.getType()->getAsCXXRecordDecl();
        add_fields(*decl, offset + layout.getBaseClassOffset(decl).getQuantity(), to);
    }
    for (const clang::FieldDecl* field : record.fields()) {
        if (field->isUnnamedBitField() || field->isZeroSize(ast_)) continue;
        const auto bit = static_cast<std::int64_t>(layout.getFieldOffset(field->getFieldIndex()));
        if (field->isAnonymousStructOrUnion()) {
            const clang::CXXRecordDecl& inner = *field->getType()->getAsCXXRecordDecl();
            if (!inner.isUnion() && to.kind != metadata::type_kind::overlay) {
                add_fields(inner, offset + bit / 8, to);
                continue;
            }
            if (inner.isUnion() && is_synonyms(inner)) field = *inner.field_begin();
        }
        std::string name = field->getName().empty() ? "unnamed" : field->getName().str();
        // A derived class may hide a base's field.
        while (llvm::any_of(to.fields,
                            [&](const metadata::field& other) { return other.name == name; }))
            name += '_';
        to.fields.push_back({name, describe(field->getType()), offset + bit / 8,
                             static_cast<int>(bit % 8),
                             field->isBitField() ? static_cast<int>(lower::bit_width(*field)) : 0});
    }
}

} // namespace cleat::frontend
