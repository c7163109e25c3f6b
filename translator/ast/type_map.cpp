#include "ast/type_map.hpp"

#include <algorithm>

namespace cleat::lower {
namespace {

std::string argument_name(const clang::TemplateArgument& argument) {
    if (argument.getKind() == clang::TemplateArgument::Integral)
        return llvm::toString(argument.getAsIntegral(), 10);
    if (argument.getKind() != clang::TemplateArgument::Type) return {};
    const clang::QualType of = argument.getAsType().getCanonicalType().getUnqualifiedType();
    if (const auto* tag = of->getAsTagDecl()) return tag->getNameAsString();
    return of->isBuiltinType() ? of.getAsString() : std::string();
}

std::string operator_name(const clang::FunctionDecl& function) {
    const std::size_t operands = function.getNumParams() + (function.isCXXInstanceMember() ? 1 : 0);
    switch (function.getOverloadedOperator()) {
    case clang::OO_Plus: return "add";
    case clang::OO_Minus: return operands == 1 ? "negate" : "subtract";
    case clang::OO_Star: return operands == 1 ? "deref" : "multiply";
    case clang::OO_Slash: return "divide";
    case clang::OO_PlusEqual: return "add_to";
    case clang::OO_MinusEqual: return "subtract_from";
    case clang::OO_StarEqual: return "multiply_by";
    case clang::OO_SlashEqual: return "divide_by";
    case clang::OO_Equal: return "assign";
    case clang::OO_EqualEqual: return "equal";
    case clang::OO_Less: return "less";
    case clang::OO_Spaceship: return "compare";
    case clang::OO_PlusPlus: return "increment";
    case clang::OO_MinusMinus: return "decrement";
    case clang::OO_Subscript: return "at";
    case clang::OO_Call: return "call";
    default: return "operator";
    }
}

std::string own_name(const clang::NamedDecl& decl) {
    if (decl.getIdentifier()) return decl.getName().str();
    if (isa<clang::CXXConstructorDecl>(decl)) return "construct";
    if (isa<clang::CXXDestructorDecl>(decl)) return "destroy";
    if (isa<clang::CXXConversionDecl>(decl)) return "convert";
    if (const auto* function = dyn_cast<clang::FunctionDecl>(&decl))
        return operator_name(*function);
    const auto* record = dyn_cast<clang::CXXRecordDecl>(&decl);
    if (record && record->isLambda()) return "lambda";
    if (record && record->getTypedefNameForAnonDecl())
        return record->getTypedefNameForAnonDecl()->getName().str();
    return "unnamed";
}

std::string member_name(const clang::FieldDecl& member) {
    const auto* owner = dyn_cast<clang::CXXRecordDecl>(member.getParent());
    if (!owner || !owner->isLambda()) return own_name(member);
    const clang::LambdaCapture& capture = owner->captures_begin()[member.getFieldIndex()];
    return capture.capturesVariable() ? capture.getCapturedVar()->getNameAsString() : "self";
}

bool is_empty(ir::type of) {
    if (ir::is_array(of)) return of->count == 0 || is_empty(of->element);
    return ir::is_record(of) && of->fields.empty();
}

} // namespace

std::string short_name(const clang::NamedDecl& decl) {
    constexpr std::size_t longest = 32;
    std::string name = own_name(decl);
    llvm::ArrayRef<clang::TemplateArgument> arguments;
    if (const auto* instance = dyn_cast<clang::ClassTemplateSpecializationDecl>(&decl))
        arguments = instance->getTemplateArgs().asArray();
    if (const auto* function = dyn_cast<clang::FunctionDecl>(&decl)) {
        if (const auto* list = function->getTemplateSpecializationArgs())
            arguments = list->asArray();
        const clang::CXXRecordDecl* owner = dyn_cast<clang::CXXRecordDecl>(function->getParent());
        if (!owner && function->isOverloadedOperator())
            for (const clang::ParmVarDecl* parameter : function->parameters())
                if (!owner)
                    owner = parameter->getType().getNonReferenceType()->getAsCXXRecordDecl();
        if (owner) name = own_name(*owner) + "_" + name;
    }
    for (const clang::TemplateArgument& argument : arguments) {
        const std::string part = argument_name(argument);
        if (!part.empty() && name.size() + part.size() < longest) name += "_" + part;
    }
    return name;
}

bool may_alias(clang::QualType of) {
    if (of->isPointerType()) return may_alias(of->getPointeeType());
    if (const clang::TagDecl* tag = of->getAsTagDecl(); tag && tag->hasAttr<clang::MayAliasAttr>())
        return true;
    while (const auto* named = of->getAs<clang::TypedefType>()) {
        if (named->getDecl()->hasAttr<clang::MayAliasAttr>()) return true;
        of = named->desugar();
    }
    return false;
}

ir::type type_map::lower(clang::QualType of) {
    const clang::Type* key = of.getCanonicalType().getTypePtr();
    if (const auto found = known_.find(key); found != known_.end()) return found->second;
    ++depth_;
    const ir::type made = convert(clang::QualType(key, 0));
    known_[key] = made;
    while (depth_ == 1 && !pointed_to_.empty()) {
        const clang::RecordDecl* record = pointed_to_.back();
        pointed_to_.pop_back();
        fill(*record);
    }
    --depth_;
    return made;
}

ir::type type_map::convert(clang::QualType of) {
    if (of->isVoidType() || of->isFunctionType()) return ir::void_type();
    if (of->isBooleanType()) return ir::bool_type();
    if (of->isNullPtrType()) return ir::pointer_to(ir::void_type());
    if (of->isPointerType() || of->isReferenceType()) return pointer(of->getPointeeType());
    if (const auto* enumeration = of->getAs<clang::EnumType>())
        return lower(enumeration->getDecl()->getIntegerType());
    if (is_wide(of)) return wide();
    if (const auto* atomic = of->getAs<clang::AtomicType>()) return lower(atomic->getValueType());
    if (const clang::RecordDecl* record = of->getAsRecordDecl()) {
        fill(*record);
        return shell(*record);
    }
    if (const clang::ArrayType* array = ast_.getAsArrayType(of)) {
        const auto* sized = dyn_cast<clang::ConstantArrayType>(array);
        return ir::array_of(lower(array->getElementType()), sized ? sized->getSExtSize() : 0);
    }
    if (of->isMemberDataPointerType()) return ir::long_type();
    if (of->isMemberFunctionPointerType())
        return pair("method_pointer", {"function", ir::ulong_type()},
                    {"adjustment", ir::long_type()});
    if (const auto* complex = of->getAs<clang::ComplexType>()) {
        const ir::type part = lower(complex->getElementType());
        return pair(ir::describe(part) + "_complex", {"real", part}, {"imag", part});
    }
    if (of->isIncompleteType() || !of->isConstantSizeType()) return ir::void_type();
    const std::int64_t size = ast_.getTypeSizeInChars(of).getQuantity();
    if (of->isIntegerType() && !of->isBitIntType())
        return ir::integer_type(size, of->isSignedIntegerType());
    if (of->isRealFloatingType() && size >= 4) return ir::floating_type(size);
    return opaque(of);
}

ir::type type_map::pointer(clang::QualType pointee) {
    if (pointee->isFunctionType()) return ir::ulong_type();
    const clang::RecordDecl* record = pointee->getAsRecordDecl();
    if (!record) return ir::pointer_to(lower(pointee));
    pointed_to_.push_back(record);
    return ir::pointer_to(shell(*record));
}

ir::type type_map::pair(std::string name, ir::field first, ir::field second) {
    for (const auto& [type, node] : editable_)
        if (node->name == name && node->fields.size() == 2 && node->fields[0].name == first.name &&
            node->fields[0].of == first.of)
            return type;
    ir::type_node* made = ir::new_record(std::move(name));
    second.offset = first.of->size;
    made->size = 2 * first.of->size;
    made->alignment = first.of->alignment;
    made->fields = {std::move(first), std::move(second)};
    return editable_[made] = made;
}

ir::type type_map::opaque(clang::QualType of) {
    ir::type_node* made = ir::new_record("opaque");
    made->size = ast_.getTypeSizeInChars(of).getQuantity();
    made->alignment = ast_.getTypeAlignInChars(of).getQuantity();
    made->fields = {{"bytes", ir::array_of(ir::byte_type(), made->size)}};
    return editable_[made] = made;
}

ir::type_node* type_map::shell(const clang::RecordDecl& record) {
    ir::type_node*& made = records_[cast<clang::RecordDecl>(record.getCanonicalDecl())];
    if (made) return made;
    made = ir::new_record(short_name(record));
    made->size = 1;
    made->is_union = record.isUnion();
    if (const clang::RecordDecl* definition = record.getDefinition()) {
        const clang::ASTRecordLayout& layout = ast_.getASTRecordLayout(definition);
        made->size = layout.getSize().getQuantity();
        made->alignment = layout.getAlignment().getQuantity();
    }
    return editable_[made] = made;
}

void type_map::fill(const clang::RecordDecl& record) {
    const clang::RecordDecl* definition = record.getDefinition();
    if (!definition || !filled_.insert(definition).second) return;
    std::vector<ir::field> parts;
    if (const auto* derived = dyn_cast<clang::CXXRecordDecl>(definition))
        add_bases(*derived, parts);
    add_members(*definition, parts);
    std::erase_if(parts, [](const ir::field& part) { return is_empty(part.of); });
    std::ranges::stable_sort(parts, {}, &ir::field::offset);

    // A later part may sit in an earlier one's tail padding. C cannot say that, so the earlier
    // one is replaced by its own fields.
    ir::type_node* made = shell(record);
    for (std::size_t k = 0; k < parts.size(); ++k) {
        const std::int64_t end = k + 1 < parts.size() ? parts[k + 1].offset : made->size;
        if (made->is_union)
            made->fields.push_back(parts[k]);
        else
            add_flattened(parts[k], end - parts[k].offset, made->fields);
    }
}

void type_map::add_flattened(const ir::field& part, std::int64_t bytes,
                             std::vector<ir::field>& parts) {
    if (part.of->size <= bytes) {
        parts.push_back(part);
        return;
    }
    if (!ir::is_record(part.of)) return;
    editable_.at(part.of)->may_alias = true;
    if (part.of->is_union) {
        parts.push_back({part.name, ir::array_of(ir::byte_type(), bytes), part.offset});
        return;
    }
    for (const ir::field& inner : part.of->fields)
        if (inner.offset < bytes)
            add_flattened({inner.name, inner.of, part.offset + inner.offset}, bytes - inner.offset,
                          parts);
}

void type_map::add_bases(const clang::CXXRecordDecl& record, std::vector<ir::field>& parts) {
    const clang::ASTRecordLayout& layout = ast_.getASTRecordLayout(&record);
    if (layout.hasOwnVFPtr()) parts.push_back({"vtable", vtable_pointer(), 0});
    const auto add = [&](const clang::CXXRecordDecl* base, clang::CharUnits offset) {
        const ir::field part{own_name(*base) + "_base", lower(*base), offset.getQuantity()};
        // Its own virtual bases lie elsewhere in this record.
        const std::int64_t bytes =
            base->getNumVBases() > 0
                ? ast_.getASTRecordLayout(base).getNonVirtualSize().getQuantity()
                : part.of->size;
        add_flattened(part, bytes, parts);
    };
    for (const clang::CXXBaseSpecifier& base : record.bases()) {
        const clang::CXXRecordDecl* decl = base.getType()->getAsCXXRecordDecl();
        if (!base.isVirtual()) add(decl, layout.getBaseClassOffset(decl));
    }
    for (const clang::CXXBaseSpecifier& base : record.vbases()) {
        const clang::CXXRecordDecl* decl = base.getType()->getAsCXXRecordDecl();
        add(decl, layout.getVBaseClassOffset(decl));
    }
}

void type_map::add_members(const clang::RecordDecl& record, std::vector<ir::field>& parts) {
    bool in_bit_fields = false;
    for (const clang::FieldDecl* member : record.fields()) {
        const auto first_bit = static_cast<std::int64_t>(ast_.getFieldOffset(member));
        if (!member->isBitField()) {
            parts.push_back({member_name(*member), lower(member->getType()), first_bit / 8});
            in_bit_fields = false;
        } else if (!member->isUnnamedBitField()) {
            // A run of bit-fields is one array of bytes.
            if (!in_bit_fields) parts.push_back({"bits", nullptr, first_bit / 8});
            const std::int64_t end = (first_bit + bit_width(*member) + 7) / 8;
            parts.back().of = ir::array_of(ir::byte_type(), end - parts.back().offset);
            in_bit_fields = !record.isUnion();
        }
    }
}

} // namespace cleat::lower
