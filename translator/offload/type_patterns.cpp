#include "offload/type_patterns.hpp"

#include "ast/clang_versions.hpp"

namespace cleat::offload {
namespace {

using clang::TemplateArgument;
using llvm::dyn_cast;
using llvm::isa;

std::string literal(const llvm::APSInt& value) {
    const std::string bits = std::to_string(value.extOrTrunc(64).getZExtValue()) + "ULL";
    return value.isNegative() ? "static_cast<long long>(" + bits + ")" : bits;
}

} // namespace

struct pattern_writer::speller {
    pattern_writer& owner;
    std::vector<std::string> parameters{"unsigned long long File"};
    std::vector<std::string> conditions;
    bool is_exact = true;

    type_pattern finish(std::string type) const {
        return {"template <" + llvm::join(parameters, ", ") + ">" +
                    (conditions.empty() ? "" : " requires " + llvm::join(conditions, " && ")),
                std::move(type), is_exact};
    }

    std::string parameter(const std::string& kind) {
        std::string name = "Any" + std::to_string(parameters.size());
        parameters.push_back(kind + " " + name);
        return name;
    }

    std::string anything(const std::string& kind) {
        is_exact = false;
        return parameter(kind);
    }

    /// Nothing if `spell` needs a parameter, which could not be deduced there.
    std::optional<std::string> exactly(llvm::function_ref<std::string(speller&)> spell) const {
        speller apart{owner};
        std::string text = spell(apart);
        return apart.parameters.size() == 1 ? std::optional(std::move(text)) : std::nullopt;
    }

    /// With its scopes, and without template arguments of its own.
    std::optional<std::string> full_name(const clang::NamedDecl& decl) const {
        const auto* tag = dyn_cast<clang::TagDecl>(&decl);
        const clang::NamedDecl* named =
            tag && tag->getTypedefNameForAnonDecl() ? tag->getTypedefNameForAnonDecl() : &decl;
        if (!named->getIdentifier()) return std::nullopt;
        std::string name = "::" + named->getNameAsString();
        for (const auto* scope = decl.getDeclContext(); scope; scope = scope->getParent()) {
            if (scope->isFunctionOrMethod()) return std::nullopt;
            if (const auto* record = dyn_cast<clang::CXXRecordDecl>(scope)) {
                const auto outer = full_name(*record);
                const auto given =
                    outer ? exactly([&](speller& apart) { return apart.arguments_of(*record); })
                          : std::nullopt;
                return given ? std::optional(*outer + *given + name) : std::nullopt;
            }
            if (const auto* space = dyn_cast<clang::NamespaceDecl>(scope);
                space && !space->isAnonymousNamespace())
                name.insert(0, "::" + space->getNameAsString());
        }
        return name;
    }

    std::string arguments_of(const clang::TagDecl& tag) {
        const auto* instance = dyn_cast<clang::ClassTemplateSpecializationDecl>(&tag);
        return instance ? "<" + arguments(instance->getTemplateArgs().asArray()) + ">" : "";
    }

    std::string arguments(llvm::ArrayRef<TemplateArgument> given) {
        std::vector<std::string> each;
        for (const TemplateArgument& one : given) each.push_back(argument(one));
        std::erase(each, "");
        return llvm::join(each, ", ");
    }

    void require_equal(const std::string& name, const clang::APValue& value, clang::QualType of) {
        if (value.isInt()) {
            conditions.push_back("(static_cast<long long>(" + name +
                                 ") == static_cast<long long>(" + literal(value.getInt()) + "))");
        } else if (value.isFloat()) {
            std::array<char, 64> digits{};
            value.getFloat().convertToHexString(digits.data(), 0, false,
                                                llvm::APFloat::rmNearestTiesToEven);
            if (value.getFloat().isFiniteNonZero() || value.getFloat().isPosZero())
                conditions.push_back("(" + name + " == " + digits.data() + "L)");
            else
                is_exact = false;
        } else if (value.isArray()) {
            for (unsigned k = 0; k < value.getArraySize(); ++k)
                require_equal(name + "[" + std::to_string(k) + "]",
                              k < value.getArrayInitializedElts() ? value.getArrayInitializedElt(k)
                                                                  : value.getArrayFiller(),
                              of->getAsArrayTypeUnsafe()->getElementType());
        } else if (value.isStruct()) {
            is_exact = is_exact && value.getStructNumBases() == 0;
            for (const clang::FieldDecl* field : of->getAsRecordDecl()->fields())
                require_equal(name + "." + field->getNameAsString(),
                              value.getStructField(field->getFieldIndex()), field->getType());
        } else {
            is_exact = false;
        }
    }

    std::string equal_to(const clang::APValue& value, clang::QualType of) {
        std::string name = parameter("auto");
        require_equal(name, value, of);
        return name;
    }

    std::string declaration(const TemplateArgument& given) {
        if (const auto* object = dyn_cast<clang::TemplateParamObjectDecl>(given.getAsDecl()))
            return equal_to(object->getValue(), object->getType());
        const auto* function = dyn_cast<clang::FunctionDecl>(given.getAsDecl());
        const auto name = full_name(*given.getAsDecl());
        const clang::QualType of = given.getParamTypeForDecl();
        if (!name || of->isReferenceType()) return anything("auto");
        if (!function) return (given.getAsDecl()->getType()->isArrayType() ? "" : "&") + *name;
        // The cast chooses among overloads.
        const auto address = exactly([&](speller& apart) {
            const clang::TemplateArgumentList* own = function->getTemplateSpecializationArgs();
            return "static_cast<" + apart.type(of) + ">(&" + *name +
                   (own ? "<" + apart.arguments(own->asArray()) + ">" : "") + ")";
        });
        return address ? *address : anything("auto");
    }

    std::string argument(const TemplateArgument& given) {
        switch (given.getKind()) {
        case TemplateArgument::Type: return type(given.getAsType());
        case TemplateArgument::Pack: return arguments(given.pack_elements());
        case TemplateArgument::Declaration: return declaration(given);
        case TemplateArgument::StructuralValue:
            return equal_to(given.getAsStructuralValue(), given.getStructuralValueType());
        case TemplateArgument::Integral:
            if (const auto of =
                    exactly([&](speller& apart) { return apart.type(given.getIntegralType()); }))
                return "static_cast<" + *of + ">(" + literal(given.getAsIntegral()) + ")";
            return equal_to(clang::APValue(given.getAsIntegral()), given.getIntegralType());
        case TemplateArgument::Template:
            if (const auto name = full_name(*given.getAsTemplate().getAsTemplateDecl()))
                return *name;
            return anything("template <class...> class");
        default: return anything("auto");
        }
    }

    /// As context_of() writes it.
    std::string wrapped(const TemplateArgument& given) {
        if (given.getKind() == TemplateArgument::Type) return argument(given);
        return (given.getKind() == TemplateArgument::Template ? "template_name<" : "constant<") +
               argument(given) + ">";
    }

    std::string site(const site_table::instance& found) {
        is_exact = is_exact && found.in.is_complete;
        std::string text = "site<File, " + std::to_string(found.number);
        for (const context_item& item : found.in.items) {
            std::vector<std::string> each;
            each.reserve(item.arguments.size());
            for (const TemplateArgument& one : item.arguments) each.push_back(wrapped(one));
            text += item.is_pack ? ", pack<" + llvm::join(each, ", ") + ">" : ", " + each.front();
        }
        return text + ">";
    }

    std::string local_class(const clang::CXXRecordDecl& record) {
        if (!owner.local_classes_.contains(&record)) {
            speller apart{owner};
            const type_pattern own = apart.finish(apart.site(owner.sites_.identify(record)));
            const std::size_t number = owner.local_classes_.size();
            owner.local_classes_[&record] = {number, own.is_exact};
            owner.declarations_ += own.head + "\ninline constexpr bool is_site<File, " +
                                   std::to_string(number) + ", " + own.type + "> = true;\n";
        }
        const auto [number, is_own_exact] = owner.local_classes_[&record];
        is_exact = is_exact && is_own_exact;
        std::string name = parameter("class");
        conditions.push_back("is_site<File, " + std::to_string(number) + ", typename " + name +
                             "::cleat_site>");
        return name;
    }

    std::string tag(const clang::TagDecl& decl) {
        const auto* record = dyn_cast<clang::CXXRecordDecl>(&decl);
        if (record && record->isLambda()) {
            // A library's own lambdas stay as they are unless a kernel needs their captures.
            if (!owner.sites_.is_known(*record) &&
                owner.ast_.getSourceManager().isInSystemHeader(decl.getLocation()))
                return anything("class");
            const site_table::instance found = owner.sites_.identify(*record);
            const std::string identity = site(found);
            return (found.is_wrapped ? "closure<" : "tagged<") + identity + ", " +
                   parameter("class") + ">";
        }
        if (const auto name = full_name(decl))
            // The keyword passes over a function or a variable of the same name.
            return (decl.getIdentifier() ? decl.getKindName().str() + " " : "") + *name +
                   arguments_of(decl);
        if (record && record->hasDefinition() &&
            !owner.ast_.getSourceManager().isInSystemHeader(decl.getLocation()))
            return local_class(*record->getDefinition());
        return anything("class");
    }

    std::string function(const clang::FunctionProtoType& signature) {
        if (signature.isVariadic() || signature.isNothrow() ||
            !signature.getMethodQuals().empty() || signature.getRefQualifier() != clang::RQ_None)
            return anything("class");
        std::string text = "function_type<" + type(signature.getReturnType());
        for (const clang::QualType each : signature.param_types()) text += ", " + type(each);
        return text + ">";
    }

    std::string type(clang::QualType written) {
        const clang::QualType of = written.getCanonicalType();
        if (const auto* array = owner.ast_.getAsConstantArrayType(of))
            return "array_type<" + type(array->getElementType()) + ", " +
                   std::to_string(array->getZExtSize()) + ">";
        if (of.hasLocalQualifiers())
            return type(of.getLocalUnqualifiedType()) + " " + of.getLocalQualifiers().getAsString();
        if (of->isNullPtrType()) return "decltype(nullptr)";
        if (of->isBuiltinType()) return of.getAsString(owner.ast_.getPrintingPolicy());
        if (of->isPointerType()) return type(of->getPointeeType()) + "*";
        if (of->isReferenceType())
            return type(of->getPointeeType()) + (of->isLValueReferenceType() ? "&" : "&&");
        if (const auto* signature = of->getAs<clang::FunctionProtoType>())
            return function(*signature);
        return of->getAsTagDecl() ? tag(*of->getAsTagDecl()) : anything("class");
    }
};

type_pattern pattern_writer::pattern_for(clang::QualType of) {
    speller whole{*this};
    return whole.finish(whole.type(of));
}

} // namespace cleat::offload
