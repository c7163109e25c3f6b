#include "ast/declarations.hpp"
#include "lower/function_lowerer.hpp"

#include <llvm/Support/SaveAndRestore.h>

namespace cleat::lower {
namespace {

using clang::Stmt;

bool is_inside(const Stmt* wanted, const Stmt* root) {
    bool found = false;
    visit_tree(root, [&](const Stmt& node) { found = found || &node == wanted; });
    return found;
}

// The statements of a switch's body, with each case label as an item of its own.
std::vector<const Stmt*> switch_items(const Stmt* body) {
    std::vector<const Stmt*> items;
    const auto add = [&](const Stmt* item) {
        while (const auto* label = dyn_cast<clang::SwitchCase>(item)) {
            items.push_back(label);
            item = label->getSubStmt();
        }
        items.push_back(item);
    };
    if (const auto* compound = dyn_cast<clang::CompoundStmt>(body))
        llvm::for_each(compound->body(), add);
    else
        add(body);
    return items;
}

// A table that is the same in every call needs no copy of its own.
bool is_constant_table(const clang::VarDecl& decl) {
    const clang::QualType of = decl.getType();
    const clang::CXXRecordDecl* record = of->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
    if (record && (record->hasMutableFields() || !record->hasTrivialDestructor())) return false;
    const bool is_table = decl.isConstexpr()
                              ? of->isArrayType() || of->isRecordType()
                              : of->isArrayType() && of.isConstant(decl.getASTContext());
    if (!is_table || !decl.getInit() || decl.isNRVOVariable()) return false;
    return decl.isConstexpr() ||
           (!record && decl.getInit()->isCXX11ConstantExpr(decl.getASTContext()));
}

// Libraries steer the optimiser, and mark their listings, with assembly that does nothing.
bool is_only_a_hint(const clang::GCCAsmStmt& s) {
    const std::string whole = assembly_text(s);
    const llvm::StringRef text = llvm::StringRef(whole).trim();
    const bool is_comment =
        text.starts_with("#") && text.find_first_of(";\n") == llvm::StringRef::npos;
    return (text.empty() || is_comment) && !s.isAsmGoto() &&
           s.getNumPlusOperands() == s.getNumOutputs();
}

// The OpenCL C pragma for `#pragma unroll` and its other spellings, or nothing.
std::string unroll_hint(const clang::AttributedStmt& s, const clang::ASTContext& ast) {
    using hint = clang::LoopHintAttr;
    for (const clang::Attr* attribute : s.getAttrs()) {
        const auto* given = dyn_cast<hint>(attribute);
        if (given && given->getOption() == hint::UnrollCount)
            return "unroll " +
                   std::to_string(given->getValue()->EvaluateKnownConstInt(ast).getZExtValue());
        if (given && given->getOption() == hint::Unroll)
            return given->getState() == hint::Disable ? "unroll 1" : "unroll";
    }
    return {};
}

// The loop is the last one at its level, after those that its variables may need.
bool hint_loop(ir::block& lowered, const std::string& pragma) {
    for (auto s = lowered.rbegin(); s != lowered.rend() && !pragma.empty(); ++s) {
        if (s->kind == ir::action::loop) s->text = pragma;
        if (s->kind == ir::action::loop ||
            (s->kind == ir::action::scope && hint_loop(s->blocks[0], pragma)))
            return true;
    }
    return false;
}

} // namespace

void function_lowerer::statement(const Stmt* s) {
    if (!s) return;
    const auto* e = dyn_cast<clang::Expr>(s);
    const llvm::SaveAndRestore position(at_, e ? e->getExprLoc() : s->getBeginLoc());
    const llvm::SaveAndRestore<ir::block*> unconditional(unconditional_, nullptr);
    guarded(s, nullptr, [&] { unguarded_statement(s); });
}

void function_lowerer::scoped_statement(const Stmt* s) {
    in_scope(s, [&] { statement(s); });
}

void function_lowerer::unguarded_statement(const Stmt* s) {
    if (const auto* e = dyn_cast<clang::Expr>(s)) {
        const llvm::SaveAndRestore holds_temporaries(scope_, s);
        return full_expression([&] { discard(e); });
    }
    switch (s->getStmtClass()) {
    case Stmt::NullStmtClass: return;
    case Stmt::CompoundStmtClass:
        return in_scope(s, [&] {
            for (const Stmt* item : s->children()) statement(item);
        });
    case Stmt::AttributedStmtClass: {
        const auto& attributed = *cast<clang::AttributedStmt>(s);
        ir::block lowered = in_block([&] { statement(attributed.getSubStmt()); });
        hint_loop(lowered, unroll_hint(attributed, ast_));
        for (ir::stmt& each : lowered) emit(std::move(each));
        return;
    }
    case Stmt::DeclStmtClass:
        for (const clang::Decl* decl : cast<clang::DeclStmt>(s)->decls())
            if (const auto* variable = dyn_cast<clang::VarDecl>(decl)) declaration(*variable);
        return;
    case Stmt::IfStmtClass: return in_scope(s, [&] { if_statement(*cast<clang::IfStmt>(s)); });
    case Stmt::SwitchStmtClass:
        return in_scope(s, [&] { switch_statement(*cast<clang::SwitchStmt>(s)); });
    case Stmt::WhileStmtClass:
        return in_scope(s, [&] {
            const auto& pass = *cast<clang::WhileStmt>(s);
            loop(
                pass, pass.getConditionVariable(), pass.getCond(),
                [&] { scoped_statement(pass.getBody()); }, nullptr);
        });
    case Stmt::DoStmtClass: {
        const auto& pass = *cast<clang::DoStmt>(s);
        return loop(
            pass, nullptr, nullptr, [&] { scoped_statement(pass.getBody()); }, pass.getCond());
    }
    case Stmt::ForStmtClass:
        return in_scope(s, [&] {
            const auto& pass = *cast<clang::ForStmt>(s);
            statement(pass.getInit());
            loop(
                pass, pass.getConditionVariable(), pass.getCond(),
                [&] { scoped_statement(pass.getBody()); }, pass.getInc());
        });
    case Stmt::CXXForRangeStmtClass:
        return in_scope(s, [&] {
            const auto& pass = *cast<clang::CXXForRangeStmt>(s);
            statement(pass.getInit());
            statement(pass.getRangeStmt());
            statement(pass.getBeginStmt());
            statement(pass.getEndStmt());
            const auto body = [&] {
                in_scope(pass.getBody(), [&] {
                    statement(pass.getLoopVarStmt());
                    statement(pass.getBody());
                });
            };
            loop(pass, nullptr, pass.getCond(), body, pass.getInc());
        });
    case Stmt::BreakStmtClass: return break_or_continue(ir::action::exit);
    case Stmt::ContinueStmtClass: return break_or_continue(ir::action::next);
    case Stmt::ReturnStmtClass: return return_statement(*cast<clang::ReturnStmt>(s));
    case Stmt::GotoStmtClass: return goto_statement(*cast<clang::GotoStmt>(s));
    case Stmt::LabelStmtClass:
    case Stmt::CaseStmtClass:
    case Stmt::DefaultStmtClass: {
        goto_target& target = target_of(s);
        target.cleanups = cleanups_.size();
        emit(ir::labelled(ir::action::mark, here(), target.label));
        const auto* label = dyn_cast<clang::SwitchCase>(s);
        return statement(label ? label->getSubStmt() : cast<clang::LabelStmt>(s)->getSubStmt());
    }
    case Stmt::CXXTryStmtClass: {
        const auto& attempt = *cast<clang::CXXTryStmt>(s);
        return try_statement(attempt, [&] { statement(attempt.getTryBlock()); });
    }
    case Stmt::GCCAsmStmtClass:
        if (!is_only_a_hint(*cast<clang::GCCAsmStmt>(s)))
            refuse("inline assembly is not available on devices",
                   "write it in C++ or with a builtin");
        for (const Stmt* operand : s->children()) statement(operand);
        return;
    default: unsupported(s);
    }
}

bool function_lowerer::is_built_in_result(const clang::VarDecl* decl) const {
    return result_ && decl && decl->isNRVOVariable() && ast_.getLangOpts().ElideConstructors;
}

void function_lowerer::declaration(const clang::VarDecl& decl) {
    if (!decl.hasLocalStorage()) {
        // Its initialiser would run here, whether or not anything uses it.
        if (!decl.isStaticLocal() || !decl.getInit() || !decl.getInit()->HasSideEffects(ast_))
            return;
        if (decl.getType()->isArithmeticType() && program_.initializer_to_repeat(decl))
            statement(decl.getInit());
        else
            named_place(decl);
        return;
    }
    const clang::QualType of = decl.getType();
    const std::string name = decl.getName().empty() ? "parts" : decl.getName().str();
    if (is_constant_table(decl) && decl.evaluateValue()) {
        places_[&decl] = ir::place_of(program_.constant(name, of, *decl.evaluateValue()));
    } else if (is_built_in_result(&decl)) {
        places_[&decl] = result_;
    } else {
        const ir::variable made = ir::new_variable(name, aligned_for(decl, type_of(of)));
        made->is_temporary = decl.isImplicit() || decl.getName().empty();
        made->is_reference = of->isReferenceType();
        places_[&decl] = ir::member(ir::place_of(made), 0, type_of(of));
        emit(ir::declare(here(), made));
    }
    if (of->isVariablyModifiedType())
        refuse("an array whose size is not a constant is not available on devices",
               "give it a constant size, or pass a view");
    if (decl.hasAttr<clang::CleanupAttr>())
        refuse("the 'cleanup' attribute is not available on devices", "use a destructor");

    const ir::expr object = places_[&decl];
    const ir::variable_node* root = ir::variable_of(object);
    // Its initialiser is constant-evaluated, which std::is_constant_evaluated() can tell.
    const bool is_constant = (of->isArithmeticType() || of->isEnumeralType()) &&
                             decl.isUsableInConstantExpressions(ast_) && decl.evaluateValue();
    if (is_constant)
        emit_assign(object, constant_value(*decl.evaluateValue(), of));
    else if (decl.getInit() && !(root && root->kept == ir::storage::constant))
        full_expression([&] {
            if (of->isReferenceType())
                emit_assign(object, reference_to(decl.getInit()));
            else
                init(decl.getInit(), object);
        });
    push_cleanup(object, of);
    if (const auto* decomposed = dyn_cast<clang::DecompositionDecl>(&decl))
        for (const clang::BindingDecl* binding : decomposed->bindings())
            if (binding->getHoldingVar()) declaration(*binding->getHoldingVar());
}

void function_lowerer::if_statement(const clang::IfStmt& s) {
    if (s.isConsteval())
        return scoped_statement(s.isNegatedConsteval() ? s.getThen() : s.getElse());
    statement(s.getInit());
    statement(s.getConditionVariableDeclStmt());
    if (const auto kept = s.getNondiscardedCase(ast_)) return scoped_statement(*kept);
    // The branches are checked even if the condition is refused.
    ir::expr condition = ir::place_of(ir::new_temporary(ir::bool_type()));
    guarded(s.getCond(), condition, [&] { condition = full_value(s.getCond()); });
    ir::block then = in_block([&] { scoped_statement(s.getThen()); });
    ir::block otherwise = in_block([&] { scoped_statement(s.getElse()); });
    emit(ir::branch(here(), condition, std::move(then), std::move(otherwise)));
}

void function_lowerer::loop(const Stmt& s, const clang::VarDecl* tested,
                            const clang::Expr* condition, action body, const clang::Expr* step) {
    const int label = function_.new_label();
    const std::size_t outer = cleanups_.size();
    const auto exit_unless = [&](const clang::Expr* e) {
        ir::expr holds = ir::place_of(ir::new_temporary(ir::bool_type()));
        guarded(e, holds, [&] { holds = full_value(e); });
        emit(ir::branch(here(), ir::logical_not(holds), in_block([&] {
                            run_cleanups(outer);
                            emit(ir::labelled(ir::action::exit, here(), label));
                        })));
    };
    // The condition's variable lives through the step, so `continue` leaves it alone.
    ir::block stepping;
    ir::block pass = in_block([&] {
        if (tested) declaration(*tested);
        if (condition) exit_unless(condition);
        breakables_.push_back({label, false, outer});
        breakables_.push_back({label, true, cleanups_.size()});
        body();
        breakables_.resize(breakables_.size() - 2);
        stepping = in_block([&] {
            if (isa<clang::DoStmt>(s))
                exit_unless(step);
            else
                statement(step);
            run_cleanups(outer);
        });
        cleanups_.resize(outer);
    });
    emit(ir::loop(here(), label, std::move(pass), std::move(stepping)));
}

ir::case_labels function_lowerer::labels_of(const clang::SwitchCase& label, ir::type of) {
    const auto* numbered = dyn_cast<clang::CaseStmt>(&label);
    if (!numbered) return {.is_default = true};
    const auto number = [&](const clang::Expr* e) {
        return ir::integer(of, e->EvaluateKnownConstInt(ast_).extOrTrunc(64).getSExtValue())
            ->number;
    };
    const std::int64_t first = number(numbered->getLHS());
    const std::int64_t last = numbered->getRHS() ? number(numbered->getRHS()) : first;
    constexpr std::uint64_t widest_range = 1024;
    const std::uint64_t span = static_cast<std::uint64_t>(last) - static_cast<std::uint64_t>(first);
    if (span > widest_range)
        refuse("this case range is too wide for a device", "use an if statement");
    ir::case_labels made;
    for (std::uint64_t k = 0; k <= span; ++k)
        made.values.push_back(static_cast<std::int64_t>(static_cast<std::uint64_t>(first) + k));
    return made;
}

void function_lowerer::switch_statement(const clang::SwitchStmt& s) {
    statement(s.getInit());
    statement(s.getConditionVariableDeclStmt());
    ir::expr selector = full_value(s.getCond());
    if (ir::is_record(selector->of))
        refuse("a switch on a 128-bit integer is not available on devices", "use if statements");
    if (selector->of->size < 4) selector = ir::convert(ir::int_type(), selector);
    const int label = function_.new_label();
    ir::stmt choice{
        .kind = ir::action::choice, .where = here(), .operands = {selector}, .label = label};
    breakables_.push_back({label, false, cleanups_.size()});

    const std::vector<const Stmt*> items = switch_items(s.getBody());
    std::vector<const clang::SwitchCase*> labels;
    for (const clang::SwitchCase* next = s.getSwitchCaseList(); next;
         next = next->getNextSwitchCase())
        labels.insert(labels.begin(), next);
    const bool is_structured =
        !items.empty() && isa<clang::SwitchCase>(items.front()) &&
        llvm::count_if(items, llvm::IsaPred<clang::SwitchCase>) == std::ssize(labels) &&
        llvm::none_of(items, llvm::IsaPred<clang::DeclStmt>);

    if (is_structured) {
        for (const Stmt* item : items) {
            if (const auto* next = dyn_cast<clang::SwitchCase>(item)) {
                choice.cases.push_back(labels_of(*next, selector->of));
                choice.blocks.emplace_back();
            } else {
                ir::append(choice.blocks.back(), in_block([&] { statement(item); }));
            }
        }
        emit(std::move(choice));
    } else {
        // Labels in nested statements, or variables that span cases: the cases become gotos.
        choice.label = function_.new_label();
        for (const clang::SwitchCase* next : labels) {
            choice.cases.push_back(labels_of(*next, selector->of));
            choice.blocks.push_back(
                {ir::labelled(ir::action::jump, here(), target_of(next).label)});
        }
        emit(ir::scope(here(), label, in_block([&] {
                           emit(std::move(choice));
                           emit(ir::labelled(ir::action::exit, here(), label));
                           scoped_statement(s.getBody());
                       })));
    }
    breakables_.pop_back();
}

void function_lowerer::break_or_continue(ir::action kind) {
    const auto target =
        std::find_if(breakables_.rbegin(), breakables_.rend(),
                     [&](const breakable& b) { return b.is_loop == (kind == ir::action::next); });
    if (target == breakables_.rend())
        refuse("a jump out of a loop's own condition or step is not available on devices",
               "move it into the loop's body");
    run_cleanups(target->cleanups);
    emit(ir::labelled(kind, here(), target->label));
}

function_lowerer::goto_target& function_lowerer::target_of(const Stmt* label) {
    goto_target& target = goto_targets_[label];
    if (target.label == 0) target.label = function_.new_label();
    return target;
}

void function_lowerer::goto_statement(const clang::GotoStmt& s) {
    const clang::LabelStmt* label = s.getLabel()->getStmt();
    const goto_target target = target_of(label);
    // A jump leaves the scopes that do not hold its label, and a backward one also what was
    // declared since the label.
    std::size_t kept = std::min(cleanups_.size(), target.cleanups.value_or(cleanups_.size()));
    while (kept > 0 && !is_inside(label, cleanups_[kept - 1].scope)) --kept;
    run_cleanups(kept);
    emit(ir::labelled(ir::action::jump, here(), target.label));
}

void function_lowerer::return_statement(const clang::ReturnStmt& s) {
    const clang::Expr* e = s.getRetValue();
    const bool is_in_place = is_built_in_result(s.getNRVOCandidate());
    ir::expr result;
    if (e && !is_in_place) {
        if (result_)
            full_expression([&] { init(e, result_); });
        else if (ir::is_void(function_.result))
            statement(e);
        else
            result = full_value(e);
    }
    if (result && !cleanups_.empty()) result = pin(result);

    const llvm::SaveAndRestore all(cleanups_);
    for (cleanup& each : cleanups_)
        if (is_in_place && each.object == result_) each.only_on_throw = true;
    run_cleanups(0);
    emit(ir::leave(here(), result));
}

void function_lowerer::statement_expression(const clang::StmtExpr& e, const ir::expr& into) {
    const clang::CompoundStmt* body = e.getSubStmt();
    const llvm::SaveAndRestore<ir::block*> unconditional(unconditional_, nullptr);
    const Stmt* result = nullptr;
    for (const Stmt* item : body->body())
        if (!isa<clang::NullStmt>(item)) result = item;
    in_scope(body, [&] {
        for (const Stmt* item : body->body()) {
            if (!into || item != result)
                statement(item);
            else if (isa<clang::Expr>(item))
                full_expression([&] { init(cast<clang::Expr>(item), into); });
            else
                unsupported(item);
        }
    });
}

} // namespace cleat::lower
