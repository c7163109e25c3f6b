// C++ types as IR types, with the host's layout.
//
//   reference            a pointer          pointer to function   a ulong that identifies it
//   enum                 its integer        pointer to member     the offset plus one, so 0 is null
//   _Complex, __int128   a record           to member function    {function, adjustment of `this`}
#pragma once

#include "ast/clang_versions.hpp"
#include "ir/type.hpp"

#include <unordered_map>

namespace cleat::lower {

class type_map {
public:
    type_map(const clang::ASTContext& ast, const clang::RecordDecl& wide_integer)
        : ast_(ast), wide_integer_(wide_integer) {}

    /// A type that no device has becomes a record of bytes: it can be copied but not used.
    ir::type lower(clang::QualType of);
    ir::type lower(const clang::RecordDecl& record) { return lower(type_declared_by(record)); }
    ir::type wide() { return lower(wide_integer_); }

    /// What a virtual table pointer points to.
    static ir::type vtable_pointer() { return ir::pointer_to(ir::ulong_type()); }

private:
    ir::type convert(clang::QualType of);
    ir::type pointer(clang::QualType pointee);
    ir::type pair(std::string name, ir::field first, ir::field second);
    ir::type opaque(clang::QualType of);
    ir::type_node* shell(const clang::RecordDecl& record);
    void fill(const clang::RecordDecl& record);
    void add_bases(const clang::CXXRecordDecl& record, std::vector<ir::field>& parts);
    void add_members(const clang::RecordDecl& record, std::vector<ir::field>& parts);
    void add_flattened(const ir::field& part, std::int64_t bytes, std::vector<ir::field>& parts);

    const clang::ASTContext& ast_;
    const clang::RecordDecl& wide_integer_;
    std::unordered_map<const clang::Type*, ir::type> known_;
    std::unordered_map<const clang::RecordDecl*, ir::type_node*> records_;
    std::unordered_map<ir::type, ir::type_node*> editable_;
    llvm::DenseSet<const clang::RecordDecl*> filled_;
    /// Records seen only behind pointers so far. Filling them last breaks cycles.
    std::vector<const clang::RecordDecl*> pointed_to_;
    int depth_ = 0;
};

/// A name for a function or class made of its own and its template arguments', as in max_float.
std::string short_name(const clang::NamedDecl& decl);

/// Whether the type, or what it points to, has the may_alias attribute. Lowering drops typedefs, so
/// this must be asked of the type as written.
bool may_alias(clang::QualType of);

inline bool is_wide(clang::QualType of) {
    if (const auto* enumeration = of->getAs<clang::EnumType>())
        of = enumeration->getDecl()->getIntegerType();
    return of->isSpecificBuiltinType(clang::BuiltinType::Int128) ||
           of->isSpecificBuiltinType(clang::BuiltinType::UInt128);
}

} // namespace cleat::lower
