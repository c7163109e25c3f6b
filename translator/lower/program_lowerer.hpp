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

    /// The number that identifies a function, for a call through a pointer or a table.
    ir::expr address_of(ir::function* code);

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
    /// Converts a pointer that may be null.
    ir::expr pointer_to_base(const ir::expr& pointer, const clang::CXXBasePath& path);
    /// What a pointer to this method calls: the method, or a function that dispatches it.
    ir::function* method_pointer_target(const clang::CXXMethodDecl& method);
    /// The entry of `object`'s table in this slot.
    ir::expr vtable_entry(const ir::expr& object, const clang::Decl& method_or_base);

    // runtime/statics.cpp
    /// See lower::repeatable_initializer. One that is not const counts too if nothing writes it.
    const clang::Expr* initializer_to_repeat(const clang::ValueDecl& decl);
    /// Adds a refusal to the code of that initialiser, if it allocates what the kernel could write.
    void refuse_if_writable(const clang::ValueDecl& decl, const ir::location& where,
                            ir::block& initializing);

    // runtime/unwinding.cpp
    /// The form of a function that returns with an exception pending, in place of a trap. Null if
    /// it cannot throw.
    ir::function* unwinding(ir::function* code);
    /// A field of the work-item's exceptions: see support/exceptions.hpp.
    ir::expr exception_state(llvm::StringRef field);
    /// Marks a call whose exceptions may be caught. False if it can have none.
    bool let_unwind(ir::stmt& call);
    /// For a type that is thrown; a null one stands for a type that no handler can name.
    ir::expr type_number(clang::QualType thrown);
    /// For a place that throws, given as the trap that it comes to if nothing catches it.
    ir::expr site_number(ir::stmt trap);
    /// Takes an exception, and traps as its site would have.
    ir::function* uncaught_reporter();
    /// Takes an exception, and gives the address of what a handler of this type catches, or null.
    ir::function* matcher(clang::QualType caught);

    // runtime/dynamic_types.cpp
    /// A class of namespace std, if this file defines it.
    const clang::CXXRecordDecl* standard_class(llvm::StringRef name) const;
    /// The std::type_info of a type.
    ir::variable type_info(clang::QualType of);
    // Each of these takes a pointer to a polymorphic `record`, which is not null.
    ir::function* dynamic_type_finder(const clang::CXXRecordDecl& record);
    /// `to` is null for void.
    ir::function* dynamic_caster(const clang::CXXRecordDecl& record,
                                 const clang::CXXRecordDecl* to);
    ir::function* virtual_deleter(const clang::CXXRecordDecl& record,
                                  const clang::FunctionDecl& usual, bool is_global);
    /// A call of a usual `operator delete`, with the size and alignment if it takes them.
    ir::stmt deallocation(const clang::FunctionDecl& callee, const ir::expr& memory,
                          const ir::expr& bytes, std::int64_t alignment);

    clang::ASTContext& ast;
    source_map& sources;
    ir::function_pool& functions;
    type_map types;
    /// Whether any function has reached an object through a may_alias type.
    bool uses_may_alias = false;
    /// As in ir::program.
    bool casts_away_const = false;
    ir::scratch_limits limits;

private:
    friend struct constant_builder;

    ir::function signature(const clang::FunctionDecl& decl);
    ir::function* thunk(const clang::CXXMethodDecl& declared, const clang::CXXMethodDecl& overrider,
                        std::int64_t adjustment);
    ir::variable constant_for(const void* key, std::string name, clang::QualType of,
                              const clang::APValue& value);

    bool is_written(const clang::VarDecl& decl);
    const clang::NamedDecl& support_declaration(llvm::StringRef name) const;
    /// A function whose body depends on all the classes or throws of the program. finish() has it
    /// written, once those are known. It is made once for each name and key.
    ir::function* summary(const std::string& name, std::pair<const void*, const void*> key,
                          ir::type parameter, ir::type result,
                          std::function<ir::block(const ir::expr&)> write);
    void drop_needless_tests();

    /// A class that some constructor gives a table, as seen from one of its polymorphic parts.
    struct dynamic_type;
    std::vector<dynamic_type> dynamic_types_of(const clang::CXXRecordDecl& part);

    struct pending_function {
        const clang::FunctionDecl* decl;
        placement within;
        ir::function* made;
        bool unwinds = false;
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

    std::unordered_map<const ir::function*, pending_function> origins_;
    llvm::SetVector<ir::function*> address_taken_;
    /// One for all types, since it numbers those without names.
    std::shared_ptr<clang::MangleContext> mangler_;
    bool unwinds_indirectly_ = false;
    std::vector<clang::QualType> thrown_types_;
    std::vector<ir::stmt> throw_sites_;
    std::map<std::pair<std::string, std::pair<const void*, const void*>>, ir::function*> summaries_;
    std::deque<std::function<void()>> summary_writers_;
    /// The keys of `vtables_`, in an order that is the same in every run.
    std::vector<std::pair<const clang::CXXRecordDecl*, placement>> classes_with_tables_;
};

} // namespace cleat::lower
