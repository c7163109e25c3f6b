#include "lower/function_lowerer.hpp"

#include "ast/containers.hpp"

#include <llvm/Support/SaveAndRestore.h>

namespace cleat::lower {
namespace {

bool is_fixed_place(const ir::expr& place) {
    return ir::root_of(place)->kind == ir::op::variable && ir::offset_in_root(place);
}

bool cannot_change(const ir::expr& value) {
    if (value->kind == ir::op::address) return is_fixed_place(value->operands[0]);
    if (value->kind == ir::op::variable) return value->named->is_reference;
    return value->operands.empty();
}

} // namespace

function_lowerer::function_lowerer(program_lowerer& program, const clang::FunctionDecl& decl,
                                   placement within, ir::function& made)
    : program_(program), ast_(program.ast), decl_(decl), within_(within), function_(made),
      block_(&made.body), at_(decl.getLocation()) {}

void function_lowerer::bind_parameters() {
    auto next = function_.parameters.begin();
    if (program_.keeps_address(decl_.getReturnType())) result_ = ir::deref(ir::place_of(*next++));
    const auto* method = dyn_cast<clang::CXXMethodDecl>(&decl_);
    if (method && method->isImplicitObjectMemberFunction()) self_ = ir::place_of(*next++);
    for (const clang::ParmVarDecl* parameter : decl_.parameters()) {
        const ir::expr passed = ir::place_of(*next++);
        places_[parameter] =
            program_.keeps_address(parameter->getType()) ? ir::deref(passed) : passed;
    }
    if (!method || !method->isInstance() || !method->getParent()->isLambda()) return;

    llvm::DenseMap<const clang::ValueDecl*, clang::FieldDecl*> captures;
    clang::FieldDecl* captured_this = nullptr;
    method->getParent()->getCaptureFields(captures, captured_this);
    // Without `this`, the closure is the explicit object parameter.
    const ir::expr closure = self_ ? ir::deref(self_) : named_place(*decl_.getParamDecl(0)).place;
    if (closure->of != program_.types.lower(*method->getParent()) &&
        !method->getParent()->field_empty())
        refuse("a lambda with captures cannot take another class as its explicit object on devices",
               "capture what it needs, and drop the 'this' parameter");
    for (const auto& [captured, field] : captures) {
        // named_place follows a captured reference itself.
        const ir::expr object = field_of(closure, *field).place;
        const bool is_reference =
            isa<clang::VarDecl>(captured) && captured->getType()->isReferenceType();
        places_[captured] =
            is_reference && ir::is_place(object) && !captured->getType()->isFunctionReferenceType()
                ? ir::address(object)
                : object;
    }
    if (captured_this) {
        const ir::expr stored = storage_of(closure, *captured_this);
        self_ = ir::is_pointer(stored->of) ? stored : ir::address(stored);
    }
}

void function_lowerer::lower_body(bool unwinds) {
    unwinds_ = unwinds;
    guarded(nullptr, nullptr, [&] {
        bind_parameters();
        const auto* method = dyn_cast<clang::CXXMethodDecl>(&decl_);
        if (method && method->isLambdaStaticInvoker()) return forward_to_call_operator(*method);
        if (!decl_.hasBody()) return is_supplied(decl_) ? supplied_body() : forward_to_c_function();
        if (auto check = subscript_check(decl_, function_, program_.types)) emit(std::move(*check));
        // The `try` of a constructor or destructor is round its bases and members too.
        const bool is_special = isa<clang::CXXConstructorDecl, clang::CXXDestructorDecl>(decl_);
        const auto* attempt = is_special ? dyn_cast<clang::CXXTryStmt>(decl_.getBody()) : nullptr;
        const auto body = [&] {
            if (const auto* constructor = dyn_cast<clang::CXXConstructorDecl>(&decl_))
                constructor_prologue(*constructor);
            if (isa<clang::CXXDestructorDecl>(decl_)) destructor_prologue(*method->getParent());
            statement(attempt ? attempt->getTryBlock() : decl_.getBody());
        };
        in_scope(decl_.getBody(), [&] {
            prepare_for_alloca();
            if (attempt) return try_statement(*attempt, body, true);
            body();
        });
    });
    if (decl_.getIdentifier() && decl_.getName() == "atomic_update" &&
        is_in_namespace(decl_, "cleat"))
        ir::visit_statements(function_.body,
                             [](ir::stmt& s) { s.is_lock_free = s.kind == ir::action::loop; });
}

ir::location function_lowerer::here() {
    const unsigned token = ast_.getSourceManager().getFileLoc(at_).getRawEncoding();
    if (!located_ || located_->token != token)
        located_ = program_.sources.locate(at_, function_.where ? function_.where->function : "");
    if (located_ && !located_->in_library) ir::work_in_progress() = located_;
    return located_;
}

void function_lowerer::emit_assign(const ir::expr& target, const ir::expr& value) {
    // An empty object may share its address with one that is not.
    if (target->of->size == 0 || (ir::is_record(target->of) && target->of->fields.empty())) return;
    emit(ir::assign(here(), target, value));
}

ir::block function_lowerer::in_block(action lower) {
    ir::block made;
    const llvm::SaveAndRestore current(block_, &made);
    lower();
    return made;
}

ir::block function_lowerer::conditionally(action lower) {
    const llvm::SaveAndRestore outermost(unconditional_, unconditional_ ? unconditional_ : block_);
    return in_block(lower);
}

ir::expr function_lowerer::temporary(ir::type of, std::string name) {
    const ir::variable made = ir::new_temporary(of, std::move(name));
    (unconditional_ ? unconditional_ : block_)->push_back(ir::declare(here(), made));
    return ir::place_of(made);
}

ir::expr function_lowerer::pin(const ir::expr& value) {
    if (cannot_change(value)) return value;
    // Pinning the factors leaves the product free to fuse with the sum that it is written in.
    if (value->kind == ir::op::multiply && ir::is_floating(value->of))
        return ir::map_operands(value, [&](const ir::expr& factor) { return pin(factor); });
    ir::expr held = ir::place_of(ir::new_temporary(value->of));
    emit_assign(held, value);
    return held;
}

ir::expr function_lowerer::pin_place(const ir::expr& place) {
    return ir::map_place_operands(place, [&](const ir::expr& operand) { return pin(operand); });
}

void function_lowerer::sequence(llvm::MutableArrayRef<ir::expr> earlier, action later) {
    const auto start = std::ssize(*block_);
    later();
    if (std::ssize(*block_) == start) return;
    ir::block pins = in_block([&] {
        for (ir::expr& value : earlier) value = pin(value);
    });
    block_->insert(block_->begin() + start, pins.begin(), pins.end());
}

ir::expr function_lowerer::choose(const ir::expr& condition, producer if_true, producer if_false) {
    ir::expr first;
    ir::expr second;
    ir::block then = conditionally([&] { first = if_true(); });
    ir::block otherwise = conditionally([&] { second = if_false(); });
    if (first && second && then.empty() && otherwise.empty() && !ir::is_aggregate(first->of))
        return ir::select(condition, first, second);

    // An arm that throws has no value.
    ir::expr chosen = first || second ? temporary((first ? first : second)->of) : nullptr;
    if (first) then.push_back(ir::assign(here(), chosen, first));
    if (second) otherwise.push_back(ir::assign(here(), chosen, second));
    emit(ir::branch(here(), condition, std::move(then), std::move(otherwise)));
    return chosen;
}

void function_lowerer::repeat(const ir::expr& count,
                              llvm::function_ref<void(const ir::expr&)> body) {
    const ir::variable index = ir::new_temporary(ir::long_type(), "k");
    const ir::expr limit = pin(count);
    const llvm::SaveAndRestore<ir::block*> unconditional(unconditional_, nullptr);
    ir::block pass = in_block([&] { full_expression([&] { body(ir::place_of(index)); }); });
    if (!pass.empty())
        ir::append(*block_, ir::counted_loop(function_, here(), index, limit, std::move(pass)));
}

void function_lowerer::refuse(std::string message, std::string advice) const {
    throw refusal{std::move(message), std::move(advice), at_};
}

void function_lowerer::unsupported(const clang::Stmt* node) const {
    const clang::SourceLocation where = node->getBeginLoc();
    if (isa<clang::VAArgExpr>(node))
        throw refusal{"C variadic arguments are not available on devices", "use a parameter pack",
                      where};
    if (isa<clang::CoroutineBodyStmt>(node))
        throw refusal{"coroutines are not available on devices", "keep the state in a class",
                      where};
    std::string what = node->getStmtClassName();
    if (const auto* e = dyn_cast<clang::Expr>(node))
        what += " of type '" + e->getType().getAsString() + "'";
    throw refusal{"this construct (" + what + ") is not available on devices",
                  "use standard C++ and its standard types", where};
}

const clang::Expr* function_lowerer::unwrap(const clang::Expr* e) {
    for (;;) {
        e = e->IgnoreParens();
        if (const auto* full = dyn_cast<clang::ExprWithCleanups>(e))
            e = full->getSubExpr();
        else if (const auto* bound = dyn_cast<clang::CXXBindTemporaryExpr>(e))
            e = bound->getSubExpr();
        else if (const auto* fallback = dyn_cast<clang::CXXDefaultArgExpr>(e))
            e = fallback->getExpr();
        else if (const auto* argument = dyn_cast<clang::SubstNonTypeTemplateParmExpr>(e))
            e = argument->getReplacement();
        else if (const auto* rewritten = dyn_cast<clang::CXXRewrittenBinaryOperator>(e))
            e = rewritten->getSemanticForm();
        else if (const auto* list = dyn_cast<clang::InitListExpr>(e); list && list->isTransparent())
            e = list->getInit(0);
        else
            return e;
    }
}

void function_lowerer::in_default_initializer(action lower) {
    const llvm::SaveAndRestore self(self_, object_being_built_ ? object_being_built_ : self_);
    lower();
}

} // namespace cleat::lower
