// What all functions of a translation share: the worklist, types, constants and virtual tables.
#pragma once

#include "ast/source_map.hpp"
#include "ast/type_map.hpp"
#include "ir/kernel.hpp"
#include "ir/walk.hpp"

#include <functional>

namespace cleat::lower {

/// Thrown at a construct that no device can run. It becomes a `refuse` statement, which is an
/// error only if a kernel turns out to reach it.
struct refusal {
    std::string message;
    std::string advice;
    clang::SourceLocation where;
};

/// Where an object under construction or destruction lies. It matters only to classes with
/// virtual bases, whose constructors and destructors are lowered once for each placement.
struct placement {
    /// Null for a complete object.
    const clang::CXXRecordDecl* complete = nullptr;
    std::int64_t offset = 0;

    auto operator<=>(const placement&) const = default;
};

class program_lowerer {
public:
    program_lowerer(clang::ASTContext& context, source_map& map, ir::function_pool& pool);

    /// The function, with its signature. Its body is lowered by finish().
    ir::function* function_for(const clang::FunctionDecl& decl, placement within = {});
    /// A function of support/support.hpp, picked by the type of its first parameter if overloaded.
    ir::function* support(llvm::StringRef name, ir::type first = nullptr);
    /// Lowers every function asked for, and those that they ask for.
    void finish();

    /// Whether values of this type are passed and returned through a pointer, which keeps their
    /// address, as opposed to being copied.
    bool keeps_address(clang::QualType of);

    // constants.cpp
    /// A variable with static storage, or a constant local of another function.
    ir::variable global(const clang::VarDecl& decl);
    /// A constant object that holds `value`.
    ir::variable constant(std::string name, clang::QualType of, const clang::APValue& value);
    ir::variable constant(const clang::TemplateParamObjectDecl& decl);
    ir::variable text(llvm::StringRef bytes, clang::QualType of);
    /// The scalars of `value` that are not zero, by offset.
    std::map<std::int64_t, ir::expr> scalars(const clang::APValue& value, clang::QualType of);

    // virtual_tables.cpp
    /// The slot of a virtual method or a virtual base, the same in every table.
    std::int64_t slot_of(const clang::Decl& method_or_base);
    /// The table pointers that an object has while `record`'s constructor or destructor runs, by
    /// their offsets from it.
    const std::map<std::int64_t, ir::expr>& vtable_pointers(const clang::CXXRecordDecl& record,
                                                            placement within);
    /// From an object of class `record` to one of its direct or virtual bases.
    std::int64_t base_offset(const clang::CXXRecordDecl& record, const clang::CXXRecordDecl& base,
                             bool is_virtual, placement within = {}) const;
    /// What a pointer to this method calls: the method, or a function that dispatches it.
    ir::function* method_pointer_target(const clang::CXXMethodDecl& method);
    /// The entry of `object`'s table in this slot.
    ir::expr vtable_entry(const ir::expr& object, const clang::Decl& method_or_base);

    clang::ASTContext& ast;
    source_map& sources;
    ir::function_pool& functions;
    type_map types;
    /// Whether any function has reached an object through a may_alias type.
    bool uses_may_alias = false;

private:
    friend struct constant_builder;

    ir::function signature(const clang::FunctionDecl& decl);
    ir::function* thunk(const clang::CXXMethodDecl& declared, const clang::CXXMethodDecl& overrider,
                        std::int64_t adjustment);
    ir::variable constant_for(const void* key, std::string name, clang::QualType of,
                              const clang::APValue& value);

    struct pending_function {
        const clang::FunctionDecl* decl;
        placement within;
        ir::function* made;
    };
    std::map<std::pair<const clang::FunctionDecl*, placement>, ir::function*> known_functions_;
    std::deque<pending_function> worklist_;
    std::unordered_map<const void*, ir::variable> globals_;
    std::map<std::pair<std::string, ir::type>, ir::variable> texts_;
    std::optional<llvm::DenseSet<const clang::VarDecl*>> written_globals_;
    std::unordered_map<const clang::Decl*, std::int64_t> slots_;
    std::map<std::pair<const clang::CXXRecordDecl*, placement>, std::map<std::int64_t, ir::expr>>
        vtables_;
    std::unordered_map<const clang::CXXMethodDecl*, ir::function*> dispatchers_;
};

} // namespace cleat::lower
