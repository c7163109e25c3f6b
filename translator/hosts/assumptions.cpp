// On one host std::int64_t is `long`, so a type tells nothing. What counts is how the user's code
// spells it. The standard library and cleat give the same results however they spell theirs.
#include "hosts/assumptions.hpp"

#include "ast/clang_versions.hpp"

#include <clang/Basic/TargetInfo.h>
#include <clang/Basic/Version.h>
#include <clang/Lex/Lexer.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/Regex.h>
#include <llvm/Support/SaveAndRestore.h>

#include <deque>

namespace cleat::hosts {
namespace {

using clang::BuiltinType;
using clang::QualType;
using llvm::dyn_cast;
using llvm::isa;
using llvm::StringRef;
namespace trait = metadata::trait;

/// Parts of the names of macros that a file may test.
constexpr std::pair<const char*, const char*> tested_macros[] = {
    {"WIN32", trait::system},          {"WIN64", trait::system},
    {"__MINGW", trait::system},        {"__linux", trait::system},
    {"__unix", trait::system},         {"__APPLE__", trait::system},
    {"__GLIBC__", trait::system},      {"__x86_64", trait::processor},
    {"__amd64", trait::processor},     {"__SSE", trait::processor},
    {"__aarch64__", trait::processor}, {"__ARM_", trait::processor},
    {"LP64", trait::long_size},        {"LONG_MAX", trait::long_size},
    {"SIZEOF_LONG", trait::long_size}, {"WCHAR_", trait::wide_char},
    {"CHAR_M", trait::char_sign},      {"__CHAR_UNSIGNED__", trait::char_sign}};

metadata::host_traits traits_of(const clang::ASTContext& ast) {
    const clang::TargetInfo& target = ast.getTargetInfo();
    const llvm::Triple& triple = target.getTriple();
    return {llvm::Triple::getArchTypeName(triple.getArch()).str(),
            metadata::system_of(triple.str()),
            static_cast<int>(target.getLongWidth()),
            ast.CharTy->isSignedIntegerType(),
            static_cast<int>(target.getWCharWidth()),
            ast.WCharTy->isSignedIntegerType(),
            static_cast<int>(llvm::APFloat::semanticsPrecision(target.getLongDoubleFormat())),
            ast.getLangOpts().MSBitfields != 0,
            target.useZeroLengthBitfieldAlignment() || ast.getLangOpts().MSBitfields != 0};
}

/// The `T` of `T::name`, or null.
#if CLANG_VERSION_MAJOR >= 22
QualType qualifying_type(clang::NestedNameSpecifier qualifier) {
    const bool is_type = qualifier.getKind() == clang::NestedNameSpecifier::Kind::Type;
    return {is_type ? qualifier.getAsType() : nullptr, 0};
}
#else
QualType qualifying_type(const clang::NestedNameSpecifier* qualifier) {
    return {qualifier ? qualifier->getAsType() : nullptr, 0};
}
#endif

bool has_one_width_everywhere(StringRef name) {
    static const llvm::Regex names(
        "^_*(u?int(_least|_fast)?64|u?int(ptr|max)|s?size|ptrdiff|time)_t$");
    return names.match(name);
}

/// For the names that C libraries give to different types, whatever those are on this host.
const char* trait_of_alias(StringRef name) {
    static const llvm::Regex fast("^u?int_fast(16|32)_t$");
    static const llvm::Regex chosen(
        "^(wint|wctype|wctrans|mbstate|max_align|clock|off|fpos|fenv|fexcept|pid|mode|dev|ino)_t$");
    return fast.match(name) ? trait::long_size : chosen.match(name) ? trait::system : nullptr;
}

bool is_long(QualType of) {
    return of->isSpecificBuiltinType(BuiltinType::Long) ||
           of->isSpecificBuiltinType(BuiltinType::ULong);
}

/// Such as std::numeric_limits<std::int64_t>.
bool is_instance_for_long(const clang::DeclContext& owner) {
    const auto* instance = dyn_cast<clang::ClassTemplateSpecializationDecl>(&owner);
    return instance && llvm::any_of(instance->getTemplateArgs().asArray(), [](const auto& each) {
               return each.getKind() == clang::TemplateArgument::Type && is_long(each.getAsType());
           });
}

bool is_plain_char(QualType of) {
    return of->isSpecificBuiltinType(BuiltinType::Char_S) ||
           of->isSpecificBuiltinType(BuiltinType::Char_U);
}

const char* trait_of_type(QualType of) {
    if (is_long(of)) return trait::long_size;
    if (is_plain_char(of)) return trait::char_sign;
    if (of->isWideCharType()) return trait::wide_char;
    return of->isSpecificBuiltinType(BuiltinType::LongDouble) ? trait::long_double : nullptr;
}

const char* trait_of_macro(StringRef name) {
    if (name.contains("INT_FAST16_") || name.contains("INT_FAST32_")) return trait::long_size;
    if (name.starts_with("LDBL_")) return trait::long_double;
    return llvm::StringSwitch<const char*>(name)
        .Cases("LONG_MIN", "LONG_MAX", "ULONG_MAX", "__SIZEOF_LONG__", trait::long_size)
        .Cases("CHAR_MIN", "CHAR_MAX", trait::char_sign)
        .Cases("WCHAR_MIN", "WCHAR_MAX", trait::wide_char)
        .Cases("RAND_MAX", "WINT_MAX", "WEOF", "MB_LEN_MAX", "CLOCKS_PER_SEC", trait::system)
        .Cases("BUFSIZ", "PATH_MAX", "FILENAME_MAX", trait::system)
        .Cases("FP_NAN", "FP_INFINITE", "FP_ZERO", "FP_SUBNORMAL", "FP_NORMAL", trait::system)
        .Default(nullptr);
}

class assumption_finder {
public:
    assumption_finder(const clang::ASTContext& ast, lower::source_map& sources,
                      std::vector<ir::problem>& problems)
        : ast_(ast), files_(ast.getSourceManager()), sources_(sources), problems_(problems),
          host_(traits_of(ast)) {}

    std::vector<metadata::assumption> find(llvm::ArrayRef<const clang::FunctionDecl*> kernels) && {
        for (const clang::FunctionDecl* each : kernels) {
            reach(each);
            if (each->getTemplateSpecializationKind() == clang::TSK_ExplicitInstantiationDefinition)
                read_instantiation(each->getPointOfInstantiation());
        }
        for (; !worklist_.empty(); worklist_.pop_front()) {
            const clang::Decl& decl = *worklist_.front().first;
            at_ = worklist_.front().second;
            is_users_ = is_users(decl);
            move_to(decl.getLocation());
            look_for_conditions(decl.getLocation());
            visit(decl);
        }
        return std::move(found_);
    }

private:
    /// Other libraries count as the user's, since they may use `long` as the user would.
    bool is_users(const clang::Decl& decl) const {
        if (decl.isImplicit() && !isa<clang::FunctionDecl>(decl)) return false;
        if (!sources_.is_library(decl.getLocation())) return true;
        const auto* outermost = dyn_cast<clang::NamedDecl>(&decl);
        for (const auto* outer = decl.getDeclContext(); outer; outer = outer->getParent())
            if (const auto* named = dyn_cast<clang::NamedDecl>(outer)) outermost = named;
        const StringRef name = outermost && outermost->getIdentifier() ? outermost->getName() : "_";
        return name != "std" && name != "cleat" && !name.starts_with("_");
    }

    void move_to(clang::SourceLocation place) {
        if (place.isValid() && (at_.isInvalid() || !sources_.is_library(place))) at_ = place;
    }

    void note(const char* name) {
        if (!name || llvm::any_of(found_, [&](const auto& each) { return each.trait == name; }))
            return;
        const ir::location where = sources_.locate(at_, "");
        found_.push_back({name, metadata::value_of(name, host_),
                          where ? metadata::location{std::string(where->file), where->line}
                                : metadata::location()});
    }

    void reach(const clang::Decl* decl) {
        if (const auto* function = llvm::dyn_cast_or_null<clang::FunctionDecl>(decl))
            decl = function->getDefinition();
        else if (const auto* tag = llvm::dyn_cast_or_null<clang::TagDecl>(decl))
            decl = tag->getDefinition();
        else if (const auto* variable = llvm::dyn_cast_or_null<clang::VarDecl>(decl))
            if (const clang::VarDecl* defined = variable->getInitializingDeclaration())
                decl = defined;
        if (decl && reached_.insert(decl).second) worklist_.emplace_back(decl, at_);
    }

    /// A file that tests for a system or a processor may say something else on another.
    void look_for_conditions(clang::SourceLocation place) {
        const clang::FileID file = files_.getFileID(files_.getExpansionLoc(place));
        if (sources_.is_library(place) || !searched_.insert(file).second) return;
        const StringRef text = files_.getBufferData(file);
        for (const StringRef line : llvm::split(text, '\n')) {
            StringRef rest = line.ltrim();
            if (!rest.consume_front("#") || !rest.ltrim().take_front(4).contains("if")) continue;
            const auto offset = static_cast<int>(line.data() - text.data());
            const llvm::SaveAndRestore there(
                at_, files_.getLocForStartOfFile(file).getLocWithOffset(offset));
            for (const auto& [macro, name] : tested_macros)
                if (rest.contains(macro)) note(name);
        }
    }

    /// Clang does not keep how `template void f<long>(...);` spells its types, so this reads it.
    void read_instantiation(clang::SourceLocation start) {
        if (start.isInvalid()) return;
        const llvm::SaveAndRestore there(at_, files_.getExpansionLoc(start));
        const StringRef text = StringRef(files_.getCharacterData(at_)).split(';').first;
        llvm::SmallVector<StringRef> words;
        llvm::SplitString(text, words, " \t\r\n<>(),*&[]:");
        for (std::size_t k = 0; k < words.size(); ++k) {
            const StringRef next = k + 1 < words.size() ? words[k + 1] : "";
            if (next == "char" ? words[k].ends_with("signed")
                               : words[k] == "long" && next == "long")
                ++k;
            else if (words[k] == "long" || words[k] == "char" || words[k] == "wchar_t")
                note(words[k].str().c_str());
            else
                for (const clang::NamedDecl* named :
                     ast_.getTranslationUnitDecl()->lookup(&ast_.Idents.get(words[k])))
                    if (const auto* alias = dyn_cast<clang::TypedefNameDecl>(named))
                        visit(lower::type_declared_by(*alias), true);
        }
    }

    void visit_defaults(const clang::TemplateDecl* pattern) {
        if (!pattern || !is_users_) return;
        for (const clang::NamedDecl* each : *pattern->getTemplateParameters()) {
            if (const auto* type = dyn_cast<clang::TemplateTypeParmDecl>(each))
                visit(type->getDefaultArgument().getArgument(), true);
            if (const auto* value = dyn_cast<clang::NonTypeTemplateParmDecl>(each)) {
                visit(value->getType(), true);
                visit(value->getDefaultArgument().getArgument(), true);
            }
        }
    }

    void visit(const clang::Decl& decl) {
        if (const auto* instance = dyn_cast<clang::ClassTemplateSpecializationDecl>(&decl))
            visit_defaults(instance->getSpecializedTemplate());
        if (const auto* value = dyn_cast<clang::DeclaratorDecl>(&decl)) visit_declared(*value);
        if (const auto* function = dyn_cast<clang::FunctionDecl>(&decl)) {
            visit_defaults(function->getPrimaryTemplate());
            for (const clang::ParmVarDecl* each : function->parameters()) reach(each);
            if (const auto* constructor = dyn_cast<clang::CXXConstructorDecl>(function))
                for (const clang::CXXCtorInitializer* each : constructor->inits())
                    visit(each->getInit());
            visit(function->getBody());
        } else if (const auto* variable = dyn_cast<clang::VarDecl>(&decl)) {
            if (!isa<clang::ParmVarDecl>(variable)) visit(variable->getInit());
        } else if (const auto* field = dyn_cast<clang::FieldDecl>(&decl)) {
            if (!field->isBitField()) return;
            note(trait::bit_fields);
            refuse_if_packed(*field);
            if (field->isUnnamedBitField()) note(trait::unnamed_bit_fields);
            visit(field->getBitWidth());
        } else if (const auto* enumeration = dyn_cast<clang::EnumDecl>(&decl)) {
            if (enumeration->getIntegerTypeSourceInfo())
                visit(enumeration->getIntegerTypeSourceInfo()->getType(), is_users_);
            for (const auto* each : enumeration->enumerators()) visit(each->getInitExpr());
        } else if (const auto* record = dyn_cast<clang::CXXRecordDecl>(&decl)) {
            // Its size and alignment are those of an array of longs.
            if (record->isInStdNamespace() && record->getName() == "bitset") note(trait::long_size);
            for (const clang::CXXBaseSpecifier& base : record->bases())
                visit(base.getType(), is_users_);
            for (const clang::FieldDecl* each : record->fields()) reach(each);
            // No expression names these.
            for (const clang::CXXMethodDecl* each : record->methods())
                if (each->isVirtual() || isa<clang::CXXDestructorDecl>(each) || record->isLambda())
                    reach(each);
        }
    }

    /// In Microsoft's layout, GCC packs such a field and Clang does not.
    void refuse_if_packed(const clang::FieldDecl& field) {
        const clang::RecordDecl& owner = *field.getParent();
        if (!owner.isMsStruct(ast_) ||
            !(field.hasAttr<clang::PackedAttr>() || owner.hasAttr<clang::PackedAttr>()) ||
            !refused_.insert(&owner).second)
            return;
        problems_.push_back(
            {sources_.locate(field.getLocation(), ""),
             "compilers for Windows disagree on where a bit-field lies in a struct "
             "with the attribute 'packed'",
             "use #pragma pack(push, 1) in its place, or build with -mno-ms-bitfields"});
    }

    void visit_declared(const clang::DeclaratorDecl& decl) {
        const auto* function = dyn_cast<clang::FunctionDecl>(&decl);
        // A lambda's result has no spelling unless it is written.
        const bool is_deduced = function && function->getReturnTypeSourceRange().isInvalid();
        if (function)
            visit(function->getDeclaredReturnType(), is_users_ && !is_deduced);
        else
            visit(decl.getType(), is_users_);
        const clang::TypeSourceInfo* written = decl.getTypeSourceInfo();
        if (!written) return;
        for (clang::TypeLoc part = written->getTypeLoc(); part; part = part.getNextTypeLoc())
            if (const auto array = part.getAs<clang::ArrayTypeLoc>()) visit(array.getSizeExpr());
    }

    void visit(const clang::TemplateArgument& argument, bool is_spelled) {
        if (argument.getKind() == clang::TemplateArgument::Type)
            visit(argument.getAsType(), is_spelled);
        if (argument.getKind() == clang::TemplateArgument::Expression && is_spelled)
            visit(argument.getAsExpr());
    }

    /// `is_spelled` if the user's code says this type, itself or through names for it.
    void visit(QualType of, bool is_spelled) {
        if (of.isNull() || of->isDependentType()) return;
        const clang::Type* type = of.getTypePtr();
        if (!seen_types_[is_spelled ? 1 : 0].insert(type).second) return;
        if (isa<BuiltinType>(type)) return note(is_spelled ? trait_of_type(of) : nullptr);
        if (const auto* named = dyn_cast<clang::TypedefType>(type)) {
            const StringRef name = named->getDecl()->getName();
            if (has_one_width_everywhere(name)) return;
            if (is_spelled) note(trait_of_alias(name));
            look_for_conditions(named->getDecl()->getLocation());
        }
        if (const auto* instance = dyn_cast<clang::TemplateSpecializationType>(type))
            for (const clang::TemplateArgument& each : instance->template_arguments())
                visit(each, is_spelled);
        // These were spelled somewhere else.
        if (isa<clang::SubstTemplateTypeParmType, clang::DeducedType, clang::DecltypeType,
                clang::UnaryTransformType>(type))
            is_spelled = false;

        const QualType plainer = type->getLocallyUnqualifiedSingleStepDesugaredType();
        if (plainer.getTypePtr() != type) return visit(plainer, is_spelled);
        if (const auto* array = dyn_cast<clang::ArrayType>(type))
            return visit_element(array->getElementType(), is_spelled);
        if (!type->getPointeeType().isNull())
            return visit_element(type->getPointeeType(), is_spelled);
        reach(type->getAsTagDecl());
    }

    /// Text and bytes are the same with either sign, until one of them is widened.
    void visit_element(QualType of, bool is_spelled) {
        if (!is_plain_char(of)) visit(of, is_spelled);
    }

    void visit(const clang::Stmt* root) {
        if (!root || isa<clang::SubstNonTypeTemplateParmExpr>(root)) return;
        // The operand of a literal such as 1.5if is a long double only on its way.
        if (const auto* literal = dyn_cast<clang::UserDefinedLiteral>(root))
            return reach(literal->getDirectCallee());
        if (isa<clang::Expr, clang::DeclStmt>(root) && is_users_) move_to(root->getBeginLoc());
        if (const auto* e = dyn_cast<clang::Expr>(root)) visit_expression(*e);
        if (const auto* declared = dyn_cast<clang::DeclStmt>(root)) {
            for (const clang::Decl* each : declared->decls())
                if (isa<clang::VarDecl>(each)) reach(each);
        } else if (const auto* lambda = dyn_cast<clang::LambdaExpr>(root)) {
            for (const clang::Expr* each : lambda->capture_inits()) visit(each);
        } else {
            for (const clang::Stmt* child : root->children()) visit(child);
        }
    }

    void visit_expression(const clang::Expr& e) {
        if (e.isTypeDependent()) return;
        visit(e.getType(), false);
        if (widens_char(e)) note(trait::char_sign);
        if (const auto* name = dyn_cast<clang::DeclRefExpr>(&e)) visit_name(*name, name->getDecl());
        if (const auto* name = dyn_cast<clang::MemberExpr>(&e))
            visit_name(*name, name->getMemberDecl());
        if (const auto* made = dyn_cast<clang::CXXConstructExpr>(&e)) reach(made->getConstructor());
        if (const auto* made = dyn_cast<clang::CXXInheritedCtorInitExpr>(&e))
            reach(made->getConstructor());
        if (const auto* implied = dyn_cast<clang::CXXDefaultArgExpr>(&e)) visit(implied->getExpr());
        if (const auto* implied = dyn_cast<clang::CXXDefaultInitExpr>(&e))
            visit(implied->getExpr());
        if (!is_users_) return;

        if (const auto* cast = dyn_cast<clang::ExplicitCastExpr>(&e))
            visit(cast->getTypeAsWritten(), true);
        if (const auto* size = dyn_cast<clang::UnaryExprOrTypeTraitExpr>(&e);
            size && size->isArgumentType())
            visit(size->getArgumentType(), true);
        if (const auto* made = dyn_cast<clang::CXXNewExpr>(&e))
            visit(made->getAllocatedType(), true);
        if (isa<clang::CXXTemporaryObjectExpr, clang::CXXScalarValueInitExpr>(e))
            visit(e.getType(), true);
        if (const auto* number = dyn_cast<clang::IntegerLiteral>(&e)) visit_literal(*number);
        if (isa<clang::FloatingLiteral>(e)) note(trait_of_type(e.getType()));
        if (const auto* letter = dyn_cast<clang::CharacterLiteral>(&e);
            letter && letter->getValue() > 127)
            note(trait_of_type(e.getType()));
        if (const auto* text = dyn_cast<clang::StringLiteral>(&e); text && text->isWide())
            note(trait::wide_char);
    }

    bool widens_char(const clang::Expr& e) const {
        if (const auto* update = dyn_cast<clang::CompoundAssignOperator>(&e))
            return is_plain_char(update->getType());
        const auto* cast = dyn_cast<clang::CastExpr>(&e);
        if (!cast || !is_plain_char(cast->getSubExpr()->getType()) ||
            !e.getType()->isArithmeticType() || ast_.getTypeSize(e.getType()) <= 8)
            return false;
        const auto known = e.isValueDependent() ? std::nullopt : e.getIntegerConstantExpr(ast_);
        return !known || *known < 0 || *known > 127;
    }

    template <class Name>
    void visit_name(const Name& name, const clang::ValueDecl* decl) {
        reach(decl);
        if (!is_users_) return;
        for (const clang::TemplateArgumentLoc& each : name.template_arguments())
            visit(each.getArgument(), true);
        visit(qualifying_type(name.getQualifier()), true);
        if (const auto* function = dyn_cast<clang::FunctionDecl>(decl);
            function && function->getIdentifier() && !is_users_own(*function))
            visit_library_call(*function);
    }

    bool is_users_own(const clang::FunctionDecl& function) const {
        return function.isDefined() && is_users(function);
    }

    /// std::lround and labs bring a `long` with them. std::abs only gives back the type that it
    /// got.
    void visit_library_call(const clang::FunctionDecl& callee) {
        // Their results, and ilogb's for 0 and NaN, are the C library's to choose.
        if (callee.getName().contains("fpclassify")) note(trait::system);
        if (callee.getName().contains("ilogb")) {
            note(trait::system);
            note(trait::processor);
        }
        const bool takes_long = llvm::any_of(
            callee.parameters(), [](const auto* each) { return is_long(each->getType()); });
        if (const StringRef name = callee.getName(); name.starts_with("__builtin_")) {
            const StringRef stem = name.drop_back(name.ends_with("_overflow") ? 9 : 0);
            if (takes_long && stem.ends_with("l") && !stem.ends_with("ll")) note(trait::long_size);
        } else if (callee.isExternC() ||
                   !(takes_long || is_instance_for_long(*callee.getParent()))) {
            visit(callee.getDeclaredReturnType(), is_long(callee.getReturnType()));
        }
    }

    void visit_literal(const clang::IntegerLiteral& number) {
        bool has_stated_width = false;
        look_for_conditions(files_.getSpellingLoc(number.getLocation()));
        for (clang::SourceLocation place = number.getLocation(); place.isMacroID();
             place = files_.getImmediateMacroCallerLoc(place)) {
            const StringRef name =
                clang::Lexer::getImmediateMacroName(place, files_, ast_.getLangOpts());
            note(trait_of_macro(name));
            has_stated_width |= name.ends_with("64_C") || name.ends_with("MAX_C");
        }
        // One that needs more bits has them on any host.
        if (has_stated_width || !is_long(number.getType()) || !number.getValue().isIntN(32)) return;
        llvm::SmallString<32> buffer;
        if (clang::Lexer::getSpelling(files_.getSpellingLoc(number.getLocation()), buffer, files_,
                                      ast_.getLangOpts())
                .contains_insensitive('l'))
            note(trait::long_size);
    }

    const clang::ASTContext& ast_;
    const clang::SourceManager& files_;
    lower::source_map& sources_;
    std::vector<ir::problem>& problems_;
    metadata::host_traits host_;

    /// Each with the line of the user's that led to it.
    std::deque<std::pair<const clang::Decl*, clang::SourceLocation>> worklist_;
    llvm::DenseSet<const clang::Decl*> reached_;
    llvm::DenseSet<const clang::Type*> seen_types_[2];
    llvm::DenseSet<clang::FileID> searched_;
    llvm::DenseSet<const clang::RecordDecl*> refused_;
    clang::SourceLocation at_;
    bool is_users_ = false;

    std::vector<metadata::assumption> found_;
};

} // namespace

std::vector<metadata::assumption>
find_assumptions(const clang::ASTContext& ast, lower::source_map& sources,
                 llvm::ArrayRef<const clang::FunctionDecl*> kernels,
                 std::vector<ir::problem>& problems) {
    return assumption_finder(ast, sources, problems).find(kernels);
}

} // namespace cleat::hosts
