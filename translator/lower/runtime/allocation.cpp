// `new`, `delete` and alloca.
#include "lower/function_lowerer.hpp"

namespace cleat::lower {
namespace {

using ir::op;

/// The bytes before an array that hold its length, as in the host's ABI.
std::int64_t cookie_size(clang::QualType element, bool delete_wants_size,
                         const clang::ASTContext& ast) {
    if (!delete_wants_size && !element.isDestructedType()) return 0;
    return std::max<std::int64_t>(8, ast.getTypeAlignInChars(element).getQuantity());
}

ir::expr moved_by(const ir::expr& pointer, std::int64_t bytes, ir::type to) {
    const ir::expr object = ir::deref(ir::convert(ir::pointer_to(ir::byte_type()), pointer));
    return bytes == 0 ? ir::convert(ir::pointer_to(to), pointer)
                      : ir::address(ir::member(object, bytes, to));
}

ir::expr length_before(const ir::expr& first) {
    return ir::deref(moved_by(first, -8, ir::long_type()));
}

bool is_alloca(unsigned builtin) {
    return builtin == clang::Builtin::BIalloca || builtin == clang::Builtin::BI__builtin_alloca ||
           builtin == clang::Builtin::BI__builtin_alloca_uninitialized;
}

} // namespace

ir::stmt program_lowerer::deallocation(const clang::FunctionDecl& callee, const ir::expr& memory,
                                       const ir::expr& bytes, std::int64_t alignment) {
    ir::function* code = function_for(callee);
    if (callee.isDestroyingOperatorDelete())
        return ir::refuse({code->where,
                           "a destroying 'operator delete' is not available on devices",
                           "use a virtual destructor"});
    std::vector arguments{ir::convert(code->parameters[0]->of, memory)};
    for (const clang::ParmVarDecl* each : callee.parameters().drop_front())
        arguments.push_back(ir::convert(
            ir::ulong_type(), each->getType()->isAlignValT() ? ir::long_value(alignment) : bytes));
    return ir::call(nullptr, nullptr, code, std::move(arguments));
}

ir::expr function_lowerer::new_expression(const clang::CXXNewExpr& e) {
    const clang::FunctionDecl& allocator = *e.getOperatorNew();
    const bool takes_address = allocator.isReservedGlobalPlacementOperator();
    const clang::QualType made = e.getAllocatedType();
    const ir::type of = type_of(made);
    const std::int64_t alignment = ast_.getTypeAlignInChars(made).getQuantity();
    const std::vector<const clang::Expr*> placed(e.placement_arg_begin(), e.placement_arg_end());
    const auto size = e.getArraySize();
    const ir::expr count =
        size ? pin(ir::convert(ir::long_type(), value(*size))) : ir::long_value(1);
    const std::int64_t cookie =
        size && !takes_address ? cookie_size(made, e.doesUsualArrayDeleteWantSize(), ast_) : 0;

    const std::size_t outer = cleanups_.size();
    ir::expr memory;
    if (takes_address) {
        memory = value(placed[0]);
    } else {
        const ir::expr bytes = count->kind == op::integer && count->number >> 31 == 0
                                   ? ir::long_value(count->number * of->size)
                                   : call_runtime("product", {count, ir::long_value(of->size)});
        std::vector arguments{ir::binary(op::add, ir::convert(ir::ulong_type(), bytes), cookie)};
        if (allocator.getNumParams() > placed.size() + 1)
            arguments.push_back(ir::integer(ir::ulong_type(), alignment));
        append_arguments(placed, arguments);
        for (ir::expr& each : arguments) each = pin(each);
        ir::function* callee = defined_function(allocator);
        memory = temporary(type_of(allocator.getReturnType()));
        invoke(ir::call(here(), memory, callee,
                        {arguments.begin(), arguments.begin() + std::ssize(callee->parameters)}));
        if (const clang::FunctionDecl* undo = e.getOperatorDelete(); undo && can_be_caught())
            push_action(
                [=, this] {
                    if (placed.empty())
                        return emit(program_.deallocation(*undo, memory, arguments[0], alignment));
                    std::vector passed = arguments;
                    passed[0] = memory;
                    call_function(defined_function(*undo), std::move(passed));
                },
                true);
    }

    ir::expr pointer = pin(moved_by(memory, cookie, of));
    const auto build = [&] {
        if (cookie > 0) emit_assign(length_before(pointer), count);
        if (size && e.getInitializer())
            init_new_array(e, pointer, count);
        else if (e.getInitializer())
            init(e.getInitializer(), ir::deref(pointer));
    };
    // The heap itself never gives null: past its limit the work-item fails.
    if (e.shouldNullCheckAllocation() && allocator.hasBody()) {
        const ir::expr is_given = ir::convert(ir::bool_type(), memory);
        emit(ir::branch(here(), is_given, conditionally(build)));
        if (cookie > 0) pointer = ir::select(is_given, pointer, ir::zero(pointer->of));
    } else {
        build();
    }
    keep_parts(outer);
    return pointer;
}

void function_lowerer::init_new_array(const clang::CXXNewExpr& e, const ir::expr& first,
                                      const ir::expr& count) {
    const clang::Expr* initializer = unwrap(e.getInitializer());
    const ir::type of = first->of->element;
    const auto first_few = [&](std::int64_t length) {
        return ir::member(ir::deref(first), 0, ir::array_of(of, length));
    };
    const auto* literal = dyn_cast<clang::StringLiteral>(initializer);
    const auto* list = dyn_cast<clang::InitListExpr>(initializer);
    if (list && list->isStringLiteralInit())
        literal = cast<clang::StringLiteral>(list->getInit(0)->IgnoreParenImpCasts());
    if (count->kind == op::integer && !literal) return init(initializer, first_few(count->number));

    llvm::ArrayRef<const clang::Expr*> items;
    const clang::Expr* filler = nullptr;
    std::int64_t given = 0;
    if (literal) {
        given = literal->getLength();
        init(literal, first_few(given));
    } else if (list) {
        items = list->inits();
        filler = list->getArrayFiller();
    } else if (const auto* in_parentheses = dyn_cast<clang::CXXParenListInitExpr>(initializer)) {
        items = in_parentheses->getInitExprs();
        filler = in_parentheses->getArrayFiller();
    }
    if (given + std::ssize(items) > 0)
        emit(ir::branch(here(), ir::binary(op::less, count, given + std::ssize(items)),
                        conditionally([&] { throw_standard("bad_array_new_length"); })));
    for (const clang::Expr* item : items) {
        const ir::expr element = ir::deref(ir::pointer_add(first, ir::long_value(given++)));
        init(item, element);
        guard_part(element, e.getAllocatedType());
    }
    build_elements(
        ir::binary(op::subtract, count, given), e.getAllocatedType(),
        [&](const ir::expr& k) {
            return ir::deref(ir::pointer_add(first, ir::binary(op::add, k, given)));
        },
        [&](const ir::expr& element, const ir::expr& /*index*/) {
            if (const auto* construction = dyn_cast<clang::CXXConstructExpr>(initializer))
                construct(*construction, element, {});
            else if (filler)
                init(filler, element);
            else
                emit_assign(element, ir::zero(of));
        });
}

void function_lowerer::delete_expression(const clang::CXXDeleteExpr& e) {
    const clang::QualType destroyed = e.getDestroyedType();
    const ir::expr pointer = pin(value(e.getArgument()));
    const clang::FunctionDecl& deallocator = *e.getOperatorDelete();
    const clang::CXXRecordDecl* record = destroyed->getAsCXXRecordDecl();
    const bool is_complete = !destroyed->isIncompleteType();
    const auto free_it = [&] {
        if (record && is_complete && !e.isArrayForm() && record->getDestructor() &&
            record->getDestructor()->isVirtual()) {
            ir::function* deleter =
                program_.virtual_deleter(*record, deallocator, e.isGlobalDelete());
            call_function(deleter, {pointer});
            return;
        }
        const ir::type of = pointer->of->element;
        const std::int64_t cookie =
            e.isArrayForm() && is_complete
                ? cookie_size(destroyed, e.doesUsualArrayDeleteWantSize(), ast_)
                : 0;
        const ir::expr count = cookie > 0 ? pin(length_before(pointer)) : ir::long_value(1);
        in_scope(&e, [&] {
            push_action([&] {
                const ir::expr bytes = ir::binary(op::multiply, count, of->size);
                ir::stmt freeing =
                    program_.deallocation(deallocator, moved_by(pointer, -cookie, ir::byte_type()),
                                          ir::binary(op::add, bytes, cookie), of->alignment);
                freeing.where = here();
                emit(std::move(freeing));
            });
            if (!is_complete) return;
            if (!e.isArrayForm()) return destroy(ir::deref(pointer), destroyed);
            destroy_elements(count, destroyed, [&](const ir::expr& k) {
                return ir::deref(ir::pointer_add(pointer, k));
            });
        });
    };
    emit(ir::branch(here(), ir::convert(ir::bool_type(), pointer), conditionally(free_it)));
}

void function_lowerer::prepare_for_alloca() {
    bool is_called = false;
    visit_tree(decl_.getBody(), [&](const clang::Stmt& node) {
        const auto* called = dyn_cast<clang::CallExpr>(&node);
        is_called = is_called || (called && is_alloca(called->getBuiltinCallee()));
    });
    if (!is_called) return;
    latest_alloca_ = temporary(ir::uint_type(), "latest_alloca");
    emit_assign(latest_alloca_, ir::zero(ir::uint_type()));
    push_action([this] {
        emit(ir::branch(here(), ir::convert(ir::bool_type(), latest_alloca_),
                        in_block([&] { call_runtime("release_for_call", {latest_alloca_}); })));
    });
}

function_lowerer::intrinsic function_lowerer::heap_intrinsic(const clang::CallExpr& e,
                                                             llvm::StringRef name) {
    if (is_alloca(e.getBuiltinCallee()) && latest_alloca_)
        return call_runtime("allocate_for_call", {ir::address(latest_alloca_), value(e.getArg(0))});
    if (name != "operator_new" && name != "operator_delete") return std::nullopt;
    // The call has the type of the overload that it stands for.
    const auto kind = name == "operator_new" ? clang::OO_New : clang::OO_Delete;
    for (const clang::NamedDecl* found :
         ast_.getTranslationUnitDecl()->lookup(ast_.DeclarationNames.getCXXOperatorName(kind))) {
        const auto* callee = dyn_cast<clang::FunctionDecl>(found);
        if (callee && ast_.hasSameFunctionTypeIgnoringExceptionSpec(callee->getType(),
                                                                    e.getCallee()->getType()))
            return emit_call(e, defined_function(*callee), arguments_of(e), nullptr);
    }
    return std::nullopt;
}

function_lowerer::intrinsic function_lowerer::support_intrinsic(const clang::CallExpr& e,
                                                                llvm::StringRef name) {
    if (name == "scratch") return ir::scratch_start();
    if (name == "heap_limit") return ir::integer(ir::uint_type(), program_.limits.heap_bytes);
    if (name == "low_bits") return ir::builtin(ir::fn::low_bits, ir::uint_type(), arguments_of(e));
    if (name == "new_object") {
        const ir::variable object = ir::new_variable("heap", ir::void_type());
        object->kept = ir::storage::heap;
        return ir::in_scratch(value(e.getArg(0)), object);
    }
    if (name != "heap_is_full") return std::nullopt;
    trap("the work-item needs more than " + std::to_string(program_.limits.heap_bytes) +
         " bytes of heap; define CLEAT_HEAP_BYTES to raise the limit");
    return ir::expr();
}

} // namespace cleat::lower
