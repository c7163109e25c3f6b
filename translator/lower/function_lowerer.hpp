// Lowers one function's body. An expression is asked for in one of three ways:
//
//   value(e)       a tree to be evaluated before the next statement
//   place(e)       the object that a glvalue designates
//   init(e, into)  build the result in `into`, so that objects keep their addresses
//
// Each appends the effects of `e` to the current block, in C++'s order.
#pragma once

#include "lower/program_lowerer.hpp"

namespace cleat::lower {

/// A place, or a bit-field in the record at that place. A function is its identifying ulong.
struct lvalue {
    ir::expr place;
    const clang::FieldDecl* bit_field = nullptr;
};

class function_lowerer {
public:
    function_lowerer(program_lowerer& program, const clang::FunctionDecl& decl, placement within,
                     ir::function& made);

    /// If it `unwinds`, the function returns with an exception pending in place of a trap.
    void lower_body(bool unwinds);

private:
    using action = llvm::function_ref<void()>;
    using producer = llvm::function_ref<ir::expr()>;

    /// An object to destroy when its scope or full-expression ends.
    struct cleanup {
        ir::expr object;
        clang::QualType of;
        /// If set, whether the object was built at all.
        ir::expr is_live;
        /// Bound to a reference, so it outlives its full-expression.
        bool is_extended = false;
        const clang::Stmt* scope = nullptr;
        placement within;
        /// If set, this is done in place of destroying `object`.
        std::function<void()> instead;
        /// It undoes a part of what is being built, so only an exception runs it.
        bool only_on_throw = false;
        /// How many `try` blocks are round it.
        std::size_t catchers = 0;
    };
    /// A `try` block that is being lowered. An exception exits from the scope with this label.
    struct catcher {
        int label;
        std::size_t cleanups;
    };
    /// A statement that break or continue can name.
    struct breakable {
        int label;
        bool is_loop;
        std::size_t cleanups;
    };
    struct goto_target {
        int label = 0;
        std::optional<std::size_t> cleanups;
    };

    // function_lowerer.cpp: the current block and the order of evaluation.
    ir::type type_of(clang::QualType of) { return program_.types.lower(of); }
    ir::type type_of(const clang::Expr* e) { return type_of(e->getType()); }
    void bind_parameters();
    ir::location here();
    void emit(ir::stmt s) { block_->push_back(std::move(s)); }
    void emit_assign(const ir::expr& target, const ir::expr& value);
    ir::block in_block(action lower);
    /// For code that runs only on some paths through its full-expression.
    ir::block conditionally(action lower);
    /// An object that lives to the end of the full-expression.
    ir::expr temporary(ir::type of, std::string name = "t");
    /// `value` as it is now, whatever later statements do.
    ir::expr pin(const ir::expr& value);
    ir::expr pin_place(const ir::expr& place);
    /// Runs `later`; if that has effects, pins the values in `earlier` before them.
    void sequence(llvm::MutableArrayRef<ir::expr> earlier, action later);
    ir::expr choose(const ir::expr& condition, producer if_true, producer if_false);
    void repeat(const ir::expr& count, llvm::function_ref<void(const ir::expr&)> body);
    [[noreturn]] void refuse(std::string message, std::string advice) const;
    [[noreturn]] void unsupported(const clang::Stmt* node) const;
    /// `e` without the wrappers that mean nothing at run time.
    static const clang::Expr* unwrap(const clang::Expr* e);
    /// Runs `lower` on a default member initialiser, in which `this` is the object being built.
    void in_default_initializer(action lower);

    // cleanups.cpp
    void push_cleanup(const ir::expr& object, clang::QualType of, bool is_extended = false);
    void push_action(std::function<void()> instead, bool only_on_throw = false);
    /// Has an exception destroy a part of a larger object, until keep_parts() is called.
    void guard_part(const ir::expr& object, clang::QualType of, placement within = {});
    void keep_parts(std::size_t first_cleanup);
    /// Runs `build` on each element and its index. An exception destroys the elements before it.
    void build_elements(const ir::expr& count, clang::QualType of,
                        const std::function<ir::expr(const ir::expr&)>& element,
                        llvm::function_ref<void(const ir::expr&, const ir::expr&)> build);
    void destroy_elements(const ir::expr& count, clang::QualType of,
                          const std::function<ir::expr(const ir::expr&)>& element);
    void run_cleanups(std::size_t down_to, bool is_unwinding = false);
    void in_scope(const clang::Stmt* scope, action lower);
    void full_expression(action lower);
    ir::expr full_value(const clang::Expr* e);
    void destroy(const ir::expr& object, clang::QualType of, placement within = {});

    // statements.cpp
    void statement(const clang::Stmt* s);
    void unguarded_statement(const clang::Stmt* s);
    void scoped_statement(const clang::Stmt* s);
    bool is_built_in_result(const clang::VarDecl* decl) const;
    void declaration(const clang::VarDecl& decl);
    void if_statement(const clang::IfStmt& s);
    void loop(const clang::Stmt& s, const clang::VarDecl* tested, const clang::Expr* condition,
              action body, const clang::Expr* step);
    void switch_statement(const clang::SwitchStmt& s);
    ir::case_labels labels_of(const clang::SwitchCase& label, ir::type of);
    void break_or_continue(ir::action kind);
    void goto_statement(const clang::GotoStmt& s);
    goto_target& target_of(const clang::Stmt* label);
    void return_statement(const clang::ReturnStmt& s);
    void statement_expression(const clang::StmtExpr& e, const ir::expr& into);

    // places.cpp
    lvalue place(const clang::Expr* e);
    lvalue named_place(const clang::ValueDecl& decl);
    lvalue field_of(const ir::expr& object, const clang::FieldDecl& field);
    /// The field itself: for a reference, the pointer that it is stored as.
    ir::expr storage_of(const ir::expr& object, const clang::FieldDecl& field);
    lvalue operator_place(const clang::BinaryOperator& e);
    ir::expr materialize(const clang::MaterializeTemporaryExpr& e);
    /// The pointer that a reference bound to `e` holds.
    ir::expr reference_to(const clang::Expr* e);
    /// What a pointer or reference refers to.
    static ir::expr referent(const ir::expr& pointer);
    static ir::expr offset_place(const ir::expr& object, const ir::expr& bytes, ir::type of);
    ir::expr load(const lvalue& from);
    void store(const lvalue& to, const ir::expr& value);
    /// Copies no tail padding, where another object may lie.
    void store_object(const ir::expr& to, const ir::expr& value, clang::QualType of);

    // values.cpp
    ir::expr value(const clang::Expr* e);
    ir::expr condition(const clang::Expr* e);
    void discard(const clang::Expr* e);
    /// Null unless Clang can evaluate `e`, with no effects.
    ir::expr folded(const clang::Expr* e);
    ir::expr constant_value(const clang::APValue& constant, clang::QualType of);
    ir::expr conditional_value(const clang::AbstractConditionalOperator& e,
                               llvm::function_ref<ir::expr(const clang::Expr*)> arm);
    void bind_opaque(const clang::OpaqueValueExpr* opaque);
    ir::expr make_pair(ir::type of, const ir::expr& first, const ir::expr& second);
    static ir::expr part(const ir::expr& pair, std::size_t which);

    // conversions.cpp
    ir::expr cast_value(const clang::CastExpr& e);
    lvalue cast_place(const clang::CastExpr& e);
    /// Between any two arithmetic types, complex and 128-bit ones included.
    ir::expr convert(const ir::expr& value, clang::QualType from, clang::QualType to);
    ir::expr convert_wide(const ir::expr& value, clang::QualType from, clang::QualType to);
    ir::expr to_base(ir::expr object, const clang::CastExpr& e, clang::QualType derived);
    std::int64_t path_offset(const clang::CastExpr& e, const clang::CXXRecordDecl* derived);
    ir::expr convert_class_pointer(const clang::CastExpr& e);
    ir::expr convert_member_pointer(const clang::CastExpr& e);

    // operators.cpp
    ir::expr unary_value(const clang::UnaryOperator& e);
    ir::expr binary_value(const clang::BinaryOperator& e);
    ir::expr arithmetic(ir::op kind, const ir::expr& left, const ir::expr& right,
                        clang::QualType left_type, clang::QualType right_type);
    ir::expr complex_arithmetic(ir::op kind, const ir::expr& left, const ir::expr& right);
    ir::expr wide_arithmetic(ir::op kind, const ir::expr& left, const ir::expr& right,
                             bool is_signed);
    ir::expr three_way(const clang::BinaryOperator& e, const ir::expr& left, const ir::expr& right);
    lvalue assignment(const clang::BinaryOperator& e);
    /// Steps the operand of ++ or --; gives its old value too if asked.
    lvalue increment(const clang::UnaryOperator& e, ir::expr* old_value);

    // signed_overflow.cpp
    /// An integer or floating-point operator, whose signed overflow is as the flags say.
    ir::expr scalar_arithmetic(ir::op kind, const ir::expr& left, const ir::expr& right);
    ir::expr negated(const ir::expr& operand);

    // initializers.cpp
    void init(const clang::Expr* e, const ir::expr& into);
    void init_field(const clang::Expr* e, const ir::expr& object, const clang::FieldDecl& field);
    void init_array(llvm::ArrayRef<const clang::Expr*> items, const clang::Expr* filler,
                    const ir::expr& into);
    void init_record(const clang::Expr& e, llvm::ArrayRef<const clang::Expr*> items,
                     const clang::FieldDecl* union_member, const ir::expr& into);
    void init_list(const clang::InitListExpr& e, const ir::expr& into);

    // special_members.cpp
    void construct(const clang::CXXConstructExpr& e, const ir::expr& into, placement within);
    void constructor_prologue(const clang::CXXConstructorDecl& constructor);
    void initialize_base(const clang::Expr* e, const ir::expr& base, placement within);
    void destructor_prologue(const clang::CXXRecordDecl& record);
    void set_vtable_pointers(const clang::CXXRecordDecl& record);
    std::pair<ir::expr, placement> own_base(const clang::CXXRecordDecl& base, bool is_virtual);
    /// The body of a function that has none, for a call through its address.
    void forward_to_c_function();
    void forward_to_call_operator(const clang::CXXMethodDecl& invoker);

    // calls.cpp
    /// The result: a pointer for a glvalue, null for void or where it was built in `into`.
    ir::expr call(const clang::CallExpr& e, const ir::expr& into);
    ir::expr method_call(const clang::CallExpr& e, const clang::CXXMethodDecl& method,
                         const ir::expr& into);
    ir::expr method_pointer_call(const clang::CallExpr& e, const clang::BinaryOperator& access,
                                 const ir::expr& into);
    ir::expr argument(const clang::Expr* e);
    void append_arguments(llvm::ArrayRef<const clang::Expr*> sources, std::vector<ir::expr>& to);
    /// Calls `callee`, or if that is null the function that the last argument identifies.
    ir::expr emit_call(const clang::CallExpr& e, ir::function* callee,
                       std::vector<ir::expr> arguments, const ir::expr& into);
    ir::expr call_support(llvm::StringRef name, std::vector<ir::expr> arguments);
    /// As call_support, for a function that is not overloaded.
    ir::expr call_runtime(llvm::StringRef name, std::vector<ir::expr> arguments = {});
    /// For a callee that never throws.
    ir::expr call_function(ir::function* callee, std::vector<ir::expr> arguments);
    ir::function* defined_function(const clang::FunctionDecl& callee, placement within = {});

    // runtime/allocation.cpp
    ir::expr new_expression(const clang::CXXNewExpr& e);
    void init_new_array(const clang::CXXNewExpr& e, const ir::expr& first, const ir::expr& count);
    void delete_expression(const clang::CXXDeleteExpr& e);
    /// If the function calls alloca, has it free those blocks as it returns.
    void prepare_for_alloca();
    std::optional<ir::expr> heap_intrinsic(const clang::CallExpr& e, llvm::StringRef name);
    std::optional<ir::expr> support_intrinsic(const clang::CallExpr& e, llvm::StringRef name);

    // runtime/exceptions.cpp
    /// Whether a throw here leaves an exception pending. If not, it is a trap.
    bool can_be_caught() const { return !is_unwinding_ && (unwinds_ || !catchers_.empty()); }
    /// Emits a call, and what must follow if it throws.
    void invoke(ir::stmt call);
    /// Takes the pending exception to the handlers that are next.
    void unwind();
    void report_uncaught(const ir::expr& exception);
    void try_statement(const clang::CXXTryStmt& s, action body, bool rethrows_at_end = false);
    void handler(const clang::CXXCatchStmt& s, const ir::expr& object, bool rethrows_at_end);
    void throw_expression(const clang::CXXThrowExpr& e);
    void rethrow(const ir::expr& exception);
    /// The number of the site whose trap `fail` emits, chosen at run time if it emits several.
    ir::expr site_of(action fail);
    /// Throws a class of namespace std, with a message that is formatted as by printf.
    void throw_standard(llvm::StringRef name, std::vector<ir::expr> message, action fail);
    void throw_standard(llvm::StringRef name);
    /// For a call that does not return, of a function without a body.
    void throw_from_library(const clang::CallExpr& e);

    // runtime/dynamic_types.cpp
    ir::expr type_info_of(const clang::CXXTypeidExpr& e);
    /// A pointer, whether `e` casts a pointer or a reference.
    ir::expr dynamic_cast_of(const clang::CastExpr& e);

    // runtime/supplied.cpp: what the standard library keeps out of its headers.
    static bool is_supplied(const clang::FunctionDecl& decl);
    static bool is_standard_exception(llvm::StringRef name);
    void supplied_body();
    void allocation_body();
    void standard_exception_body(const clang::CXXMethodDecl& method);
    ir::expr literal_text(llvm::StringRef text);

    // failures.cpp
    void trap(std::string message);
    void trap_for(const clang::CallExpr& e);
    void trap_for(const clang::CXXThrowExpr& e);
    /// Adds the first literal of `source` to the message: the one that the conditions pick.
    void trap_with_text(const std::string& message, const clang::Stmt* source);
    /// Whether a noreturn function is best called, to see which of its throws runs.
    bool is_explained_by_body(const clang::CallExpr& e) const;
    /// Turns a refusal into a statement, so that the rest of the function is still checked. That
    /// stands for all of `source`, and for setting `result`.
    void guarded(const clang::Stmt* source, const ir::expr& result, action lower);
    /// Pointers to what `source` may change; a null one stands for anything.
    std::vector<ir::expr> changed_by(const clang::Stmt* source);

    // intrinsics.cpp, bit_intrinsics.cpp, memory_intrinsics.cpp, atomics.cpp, printing.cpp.
    // Each gives nothing for a function that it does not know.
    using intrinsic = std::optional<ir::expr>;
    intrinsic any_intrinsic(const clang::CallExpr& e, const clang::FunctionDecl& callee);
    intrinsic cleat_intrinsic(const clang::CallExpr& e, const clang::FunctionDecl& callee);
    intrinsic compiler_intrinsic(const clang::CallExpr& e, llvm::StringRef name);
    intrinsic math_intrinsic(const clang::CallExpr& e, llvm::StringRef name);
    intrinsic bit_intrinsic(const clang::CallExpr& e, llvm::StringRef name);
    intrinsic overflow_intrinsic(const clang::CallExpr& e, llvm::StringRef name);
    intrinsic memory_intrinsic(const clang::CallExpr& e, llvm::StringRef name);
    std::vector<ir::expr> arguments_of(const clang::CallExpr& e);
    void copy_memory(const ir::expr& to, const ir::expr& from, const ir::expr& bytes,
                     bool may_overlap);
    void fence_unless(const ir::expr& order, std::initializer_list<int> weak_orders);
    ir::expr atomic(const clang::AtomicExpr& e);
    ir::expr atomic_update(llvm::StringRef operation, const ir::expr& pointer,
                           const ir::expr& operand);
    ir::expr atomic_call(llvm::StringRef operation, std::vector<ir::expr> arguments);
    /// Whether `e` is a call of printf or puts, which it then lowers.
    bool print(const clang::CallExpr& e);

    program_lowerer& program_;
    clang::ASTContext& ast_;
    const clang::FunctionDecl& decl_;
    placement within_;
    ir::function& function_;

    ir::block* block_;
    /// While in a conditional part of a full-expression, the block of its unconditional part.
    ir::block* unconditional_ = nullptr;
    clang::SourceLocation at_;
    ir::location located_;

    /// `this`, and where the result is to be built.
    ir::expr self_;
    ir::expr result_;
    ir::expr object_being_built_;
    ir::expr array_index_;
    /// The outermost default argument or initialiser being lowered, whose line __builtin_LINE
    /// gives.
    const clang::Expr* default_use_ = nullptr;
    /// The place of each variable, capture and opaque value.
    std::unordered_map<const void*, ir::expr> places_;

    /// In the condition of cleat::require, which is evaluated before the launch.
    bool in_requirement_ = false;

    std::vector<cleanup> cleanups_;
    bool unwinds_ = false;
    std::vector<catcher> catchers_;
    /// In the clean-ups for an exception, where another would end the program.
    bool is_unwinding_ = false;
    bool is_in_handler_ = false;
    /// What alloca gave last.
    ir::expr latest_alloca_;
    const clang::Stmt* scope_ = nullptr;
    std::vector<breakable> breakables_;
    std::unordered_map<const clang::Stmt*, goto_target> goto_targets_;
};

} // namespace cleat::lower
