// What exceptions need of the whole program: the forms of functions that unwind, the types that are
// thrown, and the places that throw them.
#include "lower/runtime/subobjects.hpp"

#include <unordered_set>

namespace cleat::lower {
namespace {

bool never_throws(const clang::FunctionDecl& decl) {
    const auto* prototype = decl.getType()->getAs<clang::FunctionProtoType>();
    if (!prototype || is_in_namespace(decl, "__cleat_support")) return true;
    if (clang::isUnresolvedExceptionSpec(prototype->getExceptionSpecType()))
        return isa<clang::CXXDestructorDecl>(decl);
    return prototype->isNothrow();
}

ir::expr field_named(const ir::expr& object, llvm::StringRef name) {
    return ir::member(object, *std::ranges::find(object->of->fields, name.str(), &ir::field::name));
}

/// A switch whose cases never fall through.
ir::stmt choice_among(const ir::expr& selector, std::map<std::int64_t, ir::block> cases,
                      int label) {
    ir::stmt made{.kind = ir::action::choice, .operands = {selector}, .label = label};
    for (auto& [value, body] : cases) {
        made.cases.push_back({{value}});
        made.blocks.push_back(std::move(body));
    }
    return made;
}

/// Where a class has its `base`, if a handler of that may catch it. Any other type is only itself.
std::optional<std::int64_t> offset_as(const program_lowerer& program, clang::QualType derived,
                                      clang::QualType base) {
    if (program.ast.hasSameUnqualifiedType(derived, base)) return 0;
    const clang::CXXRecordDecl* whole = derived->getAsCXXRecordDecl();
    const clang::CXXRecordDecl* part = base->getAsCXXRecordDecl();
    if (!whole || !part || !whole->hasDefinition()) return std::nullopt;
    return public_base_offset(paths_to_bases(program, *whole->getDefinition()), *part);
}

bool only_adds_qualifiers(clang::ASTContext& ast, clang::QualType from, clang::QualType to) {
    for (bool is_const_so_far = true; ast.UnwrapSimilarTypes(from, to);
         is_const_so_far &= to.isConstQualified()) {
        const unsigned had = from.getCVRQualifiers();
        const unsigned has = to.getCVRQualifiers();
        if ((had & ~has) != 0 || (had != has && !is_const_so_far)) return false;
    }
    return ast.hasSameUnqualifiedType(from, to) ||
           (from->isFunctionProtoType() && to->isFunctionProtoType() &&
            !to->castAs<clang::FunctionProtoType>()->isNothrow() &&
            ast.hasSameFunctionTypeIgnoringExceptionSpec(from, to));
}

/// The pointer that a handler of the type `caught` gets for this `object`, if it catches it.
ir::expr as_caught_pointer(program_lowerer& program, const ir::expr& object, clang::QualType thrown,
                           clang::QualType caught) {
    const ir::type result = program.types.lower(caught);
    if (thrown->isNullPtrType()) return ir::zero(result);
    if (!thrown->isPointerType() || !caught->isPointerType()) return nullptr;
    const clang::QualType from = thrown->getPointeeType();
    const clang::QualType to = caught->getPointeeType();
    if ((from.getCVRQualifiers() & ~to.getCVRQualifiers()) != 0 || from->isFunctionType())
        return nullptr;
    const ir::expr pointer =
        ir::deref(ir::convert(ir::pointer_to(program.types.lower(thrown)), object));
    if (to->isVoidType()) return ir::convert(result, pointer);
    if (!offset_as(program, from, to)) return nullptr;
    // The pointee need not be a whole object, so only its table knows where a virtual base is.
    clang::CXXBasePaths paths;
    from->getAsCXXRecordDecl()->isDerivedFrom(to->getAsCXXRecordDecl(), paths);
    return program.pointer_to_base(pointer, paths.front());
}

} // namespace

ir::function* program_lowerer::unwinding(ir::function* code) {
    if (code->unwinding) return code->unwinding;
    if (const auto origin = origins_.find(code); origin != origins_.end()) {
        pending_function again = origin->second;
        if (never_throws(*again.decl)) return nullptr;
        again.made = code->unwinding = functions.add(signature(*again.decl));
        again.unwinds = true;
        worklist_.push_back(again);
        return again.made;
    }
    // A thunk only passes its callee's result on, so it needs no test of its own.
    ir::function made = ir::clone(*code);
    bool may_throw = false;
    ir::visit_statements(made.body, [&](ir::stmt& s) {
        if (s.kind == ir::action::call) may_throw |= let_unwind(s);
    });
    return may_throw ? code->unwinding = functions.add(std::move(made)) : nullptr;
}

bool program_lowerer::let_unwind(ir::stmt& call) {
    ir::function* callee = call.callee ? unwinding(call.callee) : nullptr;
    if (call.callee && !callee) return false;
    unwinds_indirectly_ |= !callee;
    call.callee = callee;
    return call.unwinds = true;
}

ir::expr program_lowerer::exception_state(llvm::StringRef field) {
    const auto& state = cast<clang::VarDecl>(support_declaration("exceptions"));
    return field_named(ir::place_of(global(state)), field);
}

ir::expr program_lowerer::type_number(clang::QualType thrown) {
    if (!thrown.isNull()) thrown = thrown.getCanonicalType().getUnqualifiedType();
    auto known = std::ranges::find(thrown_types_, thrown);
    if (known == thrown_types_.end()) known = thrown_types_.insert(known, thrown);
    return ir::integer(ir::int_type(), known - thrown_types_.begin());
}

ir::expr program_lowerer::site_number(ir::stmt trap) {
    auto known = std::ranges::find_if(throw_sites_, [&](const ir::stmt& each) {
        return each.text == trap.text && each.where && trap.where &&
               each.where->token == trap.where->token;
    });
    if (known == throw_sites_.end()) known = throw_sites_.insert(known, std::move(trap));
    return ir::integer(ir::int_type(), known - throw_sites_.begin());
}

ir::function* program_lowerer::uncaught_reporter() {
    ir::function* made = summary(
        "report_uncaught", {}, exception_state("pending")->of, ir::void_type(),
        [this](const ir::expr& exception) -> ir::block {
            std::map<std::int64_t, ir::block> cases;
            for (const ir::stmt& trap : throw_sites_) cases[std::ssize(cases)] = {trap};
            return {choice_among(field_named(ir::deref(exception), "site"), std::move(cases), 1)};
        });
    made->labels = 1;
    return made;
}

ir::function* program_lowerer::matcher(clang::QualType caught) {
    const clang::QualType declared = caught.getNonReferenceType();
    // Nothing is converted for a reference through which the handler could change it.
    const bool converts = !caught->isReferenceType() || declared.isConstQualified();
    const clang::QualType wanted = declared.getCanonicalType().getUnqualifiedType();
    const ir::type result = ir::pointer_to(ir::void_type());
    const auto match = [=, this](const ir::expr& exception, clang::QualType thrown) -> ir::block {
        const ir::expr object = field_named(ir::deref(exception), "object");
        const auto give = [&](const ir::expr& place) {
            return ir::leave(nullptr, ir::convert(result, ir::address(place)));
        };
        const ir::expr start = ir::deref(ir::convert(ir::pointer_to(ir::byte_type()), object));
        if (const auto offset = offset_as(*this, thrown, wanted))
            return {give(ir::member(start, *offset, ir::byte_type()))};
        if (!converts || !(wanted->isPointerType() || wanted->isMemberPointerType())) return {};
        if (only_adds_qualifiers(ast, thrown, wanted)) return {give(start)};
        const ir::expr pointer = as_caught_pointer(*this, object, thrown, wanted);
        if (!pointer) return {};
        const ir::expr kept =
            ir::member(field_named(ir::deref(exception), "as_caught"), 0, pointer->of);
        return {ir::assign(nullptr, kept, pointer), give(kept)};
    };
    ir::function* made = summary(
        converts ? "match" : "match_exactly", {wanted.getTypePtr(), nullptr},
        exception_state("pending")->of, result, [=, this](const ir::expr& exception) -> ir::block {
            std::map<std::int64_t, ir::block> cases;
            for (const auto [number, thrown] : llvm::enumerate(thrown_types_))
                if (ir::block body = thrown.isNull() ? ir::block() : match(exception, thrown);
                    !body.empty())
                    cases[static_cast<std::int64_t>(number)] = std::move(body);
            const ir::stmt none = ir::leave(nullptr, ir::zero(result));
            if (cases.empty()) return {none};
            return {choice_among(field_named(ir::deref(exception), "type"), std::move(cases), 1),
                    none};
        });
    made->labels = 1;
    return made;
}

// Most functions that may throw by their declarations never do.
void program_lowerer::drop_needless_tests() {
    if (!globals_.contains(cast<clang::VarDecl>(&support_declaration("exceptions")))) return;
    const std::vector<ir::function*> all = functions.callees_first();
    std::unordered_set<const ir::function*> throwers;
    for (const auto& [code, origin] : origins_)
        if (is_in_namespace(*origin.decl, "__cleat_support") && origin.decl->getIdentifier() &&
            llvm::is_contained({"raise", "raise_with_text", "rethrow"}, origin.decl->getName()))
            throwers.insert(code);
    const std::unordered_set<const ir::function*> raisers = throwers;
    const auto may_throw = [&](const ir::stmt& s) {
        return raisers.contains(s.callee) ||
               (s.unwinds && (!s.callee || throwers.contains(s.callee)));
    };
    for (std::size_t known = SIZE_MAX; std::exchange(known, throwers.size()) != throwers.size();)
        for (const ir::function* code : all)
            if (ir::any_statement(code->body, may_throw)) throwers.insert(code);

    const ir::expr is_pending = ir::convert(ir::bool_type(), exception_state("pending"));
    for (ir::function* code : all)
        ir::expand_statements(code->body, [&](ir::stmt& s, ir::block& out) {
            const bool is_test = s.kind == ir::action::branch && !out.empty() &&
                                 out.back().unwinds && ir::same(s.operands[0], is_pending);
            if (!is_test || may_throw(out.back())) out.push_back(std::move(s));
        });
}

} // namespace cleat::lower
