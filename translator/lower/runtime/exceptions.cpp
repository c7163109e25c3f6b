// `try` and `throw`. Only what a `try` can reach pays for them: there a throw leaves its exception
// pending, and each call is followed by a test. Anywhere else a throw is a trap.
#include "lower/function_lowerer.hpp"

#include "ast/clang_versions.hpp"

#include <llvm/Support/SaveAndRestore.h>

namespace cleat::lower {
namespace {

/// A library's way to clean up, which matters only if something further out catches.
bool only_rethrows(const clang::CXXCatchStmt& handler) {
    const auto& body = *cast<clang::CompoundStmt>(handler.getHandlerBlock());
    const auto* last = body.body_empty() ? nullptr : dyn_cast<clang::Expr>(body.body_back());
    const auto* thrown = last ? dyn_cast<clang::CXXThrowExpr>(last->IgnoreImplicit()) : nullptr;
    bool has_way_out = false;
    visit_tree(&body, [&](const clang::Stmt& node) {
        has_way_out =
            has_way_out ||
            isa<clang::ReturnStmt, clang::GotoStmt, clang::BreakStmt, clang::ContinueStmt>(node);
    });
    return thrown && !thrown->getSubExpr() && !has_way_out;
}

} // namespace

void function_lowerer::invoke(ir::stmt call) {
    const bool may_throw = can_be_caught() && program_.let_unwind(call);
    emit(std::move(call));
    if (!may_throw) return;
    emit(ir::branch(here(), ir::convert(ir::bool_type(), program_.exception_state("pending")),
                    in_block([&] { unwind(); })));
}

void function_lowerer::unwind() {
    if (!can_be_caught()) return report_uncaught(program_.exception_state("pending"));
    const llvm::SaveAndRestore<ir::block*> unconditional(unconditional_, nullptr);
    run_cleanups(catchers_.empty() ? 0 : catchers_.back().cleanups, true);
    if (!catchers_.empty())
        return emit(ir::labelled(ir::action::exit, here(), catchers_.back().label));
    emit(ir::leave(here(), ir::is_void(function_.result) ? nullptr : ir::zero(function_.result)));
}

void function_lowerer::report_uncaught(const ir::expr& exception) {
    call_function(program_.uncaught_reporter(), {exception});
    trap("an exception was not caught");
}

void function_lowerer::try_statement(const clang::CXXTryStmt& s, action body,
                                     bool rethrows_at_end) {
    std::vector<const clang::CXXCatchStmt*> handlers;
    for (const clang::Stmt* child : llvm::drop_begin(s.children()))
        handlers.push_back(cast<clang::CXXCatchStmt>(child));
    if (!can_be_caught() && program_.sources.is_library(s.getTryLoc()) &&
        llvm::all_of(handlers, [](const auto* each) { return only_rethrows(*each); }))
        return body();

    const ir::expr pending = program_.exception_state("pending");
    const int done = function_.new_label();
    const auto attempt = [&] {
        const int thrown = function_.new_label();
        emit(ir::scope(here(), thrown, in_block([&] {
                           catchers_.push_back({thrown, cleanups_.size()});
                           in_scope(s.getTryBlock(), body);
                           catchers_.pop_back();
                           emit(ir::labelled(ir::action::exit, here(), done));
                       })));
        for (const clang::CXXCatchStmt* each : handlers) {
            const clang::QualType caught = each->getCaughtType();
            const ir::expr object =
                caught.isNull() ? nullptr : call_function(program_.matcher(caught), {pending});
            emit(ir::branch(here(),
                            object ? ir::convert(ir::bool_type(), object) : ir::boolean(true),
                            in_block([&] {
                                handler(*each, object, rethrows_at_end);
                                emit(ir::labelled(ir::action::exit, here(), done));
                            })));
            if (!object) return;
        }
        unwind();
    };
    in_scope(&s, [&] {
        // This may be in a destructor that another exception is running.
        if (!can_be_caught()) {
            const ir::expr outer = pin(pending);
            emit_assign(pending, ir::zero(pending->of));
            push_action([=, this] { emit_assign(pending, outer); });
        }
        emit(ir::scope(here(), done, in_block(attempt)));
    });
}

void function_lowerer::handler(const clang::CXXCatchStmt& s, const ir::expr& object,
                               bool rethrows_at_end) {
    const llvm::SaveAndRestore position(at_, s.getCatchLoc());
    const llvm::SaveAndRestore in_handler(is_in_handler_, true);
    in_scope(&s, [&] {
        const ir::expr outer = call_runtime("begin_catch");
        push_action([=, this] { call_runtime("end_catch", {outer}); });
        if (const clang::VarDecl* decl = s.getExceptionDecl()) {
            const clang::QualType of = decl->getType();
            const ir::variable made = ir::new_variable(
                decl->getName().empty() ? "caught" : decl->getName().str(), type_of(of));
            made->is_reference = of->isReferenceType();
            const ir::expr named = places_[decl] = ir::place_of(made);
            const ir::expr source =
                ir::deref(ir::convert(ir::pointer_to(type_of(of.getNonReferenceType())), object));
            emit(ir::declare(here(), made));
            if (const clang::Expr* copy = decl->getInit()) {
                // Clang writes the copy in terms of an opaque value, which stands for the object.
                visit_tree(copy, [&](const clang::Stmt& node) {
                    if (isa<clang::OpaqueValueExpr>(node))
                        places_[cast<clang::Expr>(&node)] = source;
                });
                const llvm::SaveAndRestore ends_program(is_unwinding_, true);
                full_expression([&] { init(copy, named); });
            } else {
                emit_assign(named, of->isReferenceType() ? ir::address(source) : source);
            }
            push_cleanup(named, of);
        }
        statement(s.getHandlerBlock());
        if (rethrows_at_end) rethrow(program_.exception_state("caught"));
    });
}

void function_lowerer::rethrow(const ir::expr& exception) {
    if (!is_in_handler_ || !ir::same(exception, program_.exception_state("caught")))
        emit(ir::branch(here(), ir::logical_not(ir::convert(ir::bool_type(), exception)),
                        in_block([&] { trap("there is no exception to rethrow"); })));
    if (!can_be_caught()) return report_uncaught(exception);
    call_runtime("rethrow", {exception});
    unwind();
}

ir::expr function_lowerer::site_of(action fail) {
    ir::expr site = temporary(ir::int_type(), "site");
    ir::block choosing = in_block(fail);
    ir::visit_statements(choosing, [&](ir::stmt& s) {
        if (s.kind == ir::action::trap) s = ir::assign(s.where, site, program_.site_number(s));
    });
    ir::append(*block_, std::move(choosing));
    return site;
}

void function_lowerer::throw_expression(const clang::CXXThrowExpr& e) {
    const clang::Expr* operand = e.getSubExpr();
    if (!operand && (can_be_caught() || is_in_handler_))
        return rethrow(program_.exception_state("caught"));
    if (!can_be_caught()) return trap_for(e);

    const clang::QualType thrown = operand->getType().getUnqualifiedType();
    const ir::type of = type_of(thrown);
    // Choosing the message evaluates its conditions, which must not have their effects twice.
    bool chooses_with_effects = false;
    visit_tree(operand, [&](const clang::Stmt& node) {
        const auto* choice = dyn_cast<clang::ConditionalOperator>(&node);
        chooses_with_effects |= choice && choice->getCond()->HasSideEffects(ast_);
    });
    const ir::expr site = site_of([&] {
        if (!chooses_with_effects) return trap_for(e);
        trap("'" + thrown.getAsString(ast_.getPrintingPolicy()) + "' was thrown");
    });

    constexpr std::int64_t usual_alignment = 16;
    const ir::expr memory = of->alignment <= usual_alignment
                                ? call_runtime("allocate", {ir::long_value(of->size)})
                                : call_runtime("allocate_aligned", {ir::long_value(of->size),
                                                                    ir::long_value(of->alignment)});
    const std::size_t outer = cleanups_.size();
    push_action([=, this] { call_runtime("release", {memory}); }, true);
    init(operand, ir::deref(ir::convert(ir::pointer_to(of), memory)));
    keep_parts(outer);
    const ir::expr destroy =
        thrown.isDestructedType()
            ? program_.address_of(defined_function(*thrown->getAsCXXRecordDecl()->getDestructor()))
            : ir::zero(ir::ulong_type());
    call_runtime("raise", {memory, destroy, program_.type_number(thrown), site});
    unwind();
}

void function_lowerer::throw_standard(llvm::StringRef name, std::vector<ir::expr> message,
                                      action fail) {
    if (!can_be_caught()) return fail();
    // Without its header a handler can only take it as a std::exception, which has what().
    const clang::CXXRecordDecl* record = program_.standard_class(name);
    ir::expr table = record ? program_.vtable_pointers(*record, {}).at(0) : nullptr;
    if (!record) {
        record = program_.standard_class("exception");
        std::int64_t slot = 0;
        if (record) slot = program_.slot_of(*record->lookup(&ast_.Idents.get("what")).front());
        const ir::variable made =
            ir::new_variable(name.str() + "_vtable", ir::array_of(ir::ulong_type(), slot + 1));
        made->kept = ir::storage::constant;
        made->contents[8 * slot] = program_.address_of(program_.support("text_of"));
        table = ir::address(ir::element(ir::place_of(made), ir::long_value(0)));
    }
    message.resize(4, ir::long_value(0));
    message.insert(message.begin(),
                   {table,
                    program_.type_number(record ? type_declared_by(*record) : clang::QualType()),
                    site_of(fail)});
    call_runtime("raise_with_text", std::move(message));
    unwind();
}

void function_lowerer::throw_standard(llvm::StringRef name) {
    const std::string qualified = "std::" + name.str();
    throw_standard(name, {literal_text("%s"), literal_text(qualified)},
                   [&] { trap("'" + qualified + "' was thrown"); });
}

void function_lowerer::throw_from_library(const clang::CallExpr& e) {
    const clang::FunctionDecl& callee = *e.getDirectCallee();
    const auto* prototype = callee.getType()->getAs<clang::FunctionProtoType>();
    if (callee.isExternC() || callee.getBuiltinID() != 0 ||
        clang::isNoexceptExceptionSpec(prototype->getExceptionSpecType()))
        return trap_for(e);
    llvm::StringRef name = callee.isInStdNamespace() ? callee.getName() : "";
    if (name == "rethrow_exception") {
        const ir::type held = program_.exception_state("caught")->of;
        return rethrow(pin(ir::member(ir::deref(argument(e.getArg(0))), 0, held)));
    }
    const bool is_format = name.consume_back("_fmt");
    if (!name.consume_front("__throw_") || !is_standard_exception(name)) {
        defined_function(callee); // Refuses, with the reason.
        return;
    }
    // A format, a text for it, and then its numbers.
    std::vector message{literal_text("%s"), literal_text("std::" + name.str())};
    std::size_t texts = is_format ? 0 : 1;
    for (const ir::expr& each : arguments_of(e)) {
        if (ir::is_pointer(each->of))
            message.at(texts++) = each;
        else
            message.push_back(each);
    }
    throw_standard(name, std::move(message), [&] { trap_for(e); });
}

} // namespace cleat::lower
