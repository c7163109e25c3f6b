// What depends on an object's dynamic type, other than a virtual call. The kernel made the object,
// so its table is one of the program's, and comparing with each tells its class.
#include "ast/clang_versions.hpp"
#include "lower/function_lowerer.hpp"
#include "lower/runtime/subobjects.hpp"

#include <clang/AST/Mangle.h>

#include <set>

namespace cleat::lower {

using ir::op;

struct program_lowerer::dynamic_type {
    const clang::CXXRecordDecl* whole;
    /// Of the part in the whole.
    std::int64_t offset;
    /// The part's table.
    ir::expr table;
    std::vector<base_path> paths;

    /// Where dynamic_cast finds a `wanted` in the whole, starting from this `part`.
    std::optional<std::int64_t> find(const clang::CXXRecordDecl& part,
                                     const clang::CXXRecordDecl& wanted) const {
        std::set<std::int64_t> owners;
        bool is_owned_publicly = false;
        bool is_public = false;
        for (const base_path& path : paths) {
            if (path.base().offset != offset || !is_same_class(path.base().record, &part)) continue;
            is_public = is_public || path.steps[0].leads_publicly;
            for (const base_path::step& each : path.steps) {
                if (!is_same_class(each.record, &wanted)) continue;
                owners.insert(each.offset);
                is_owned_publicly = is_owned_publicly || each.leads_publicly;
            }
        }
        if (owners.size() == 1 && is_owned_publicly) return *owners.begin();
        return is_public ? public_base_offset(paths, wanted) : std::nullopt;
    }
};

namespace {

ir::expr table_of(const ir::expr& pointer) {
    return ir::member(ir::deref(pointer), 0, type_map::vtable_pointer());
}

ir::stmt not_made_here() {
    return {.kind = ir::action::trap,
            .text = "the kernel does not know this object's dynamic type"};
}

} // namespace

std::vector<program_lowerer::dynamic_type>
program_lowerer::dynamic_types_of(const clang::CXXRecordDecl& part) {
    std::vector<dynamic_type> found;
    for (const auto& [whole, within] : classes_with_tables_) {
        if (!is_same_class(whole, &part) && !whole->isDerivedFrom(&part)) continue;
        const std::vector<base_path> paths = paths_to_bases(*this, *whole, within);
        std::set<std::int64_t> offsets;
        for (const base_path& path : paths)
            if (is_same_class(path.base().record, &part)) offsets.insert(path.base().offset);
        for (const std::int64_t offset : offsets)
            found.push_back({whole, offset, vtables_.at({whole, within}).at(offset), paths});
    }
    return found;
}

const clang::CXXRecordDecl* program_lowerer::standard_class(llvm::StringRef name) const {
    for (const clang::NamedDecl* space :
         ast.getTranslationUnitDecl()->lookup(&ast.Idents.get("std")))
        for (const clang::NamedDecl* found :
             cast<clang::NamespaceDecl>(space)->lookup(&ast.Idents.get(name)))
            if (const auto* record = dyn_cast<clang::CXXRecordDecl>(found))
                return record->getDefinition();
    return nullptr;
}

ir::variable program_lowerer::type_info(clang::QualType of) {
    clang::Qualifiers dropped;
    of = ast.getUnqualifiedArrayType(of.getNonReferenceType().getCanonicalType(), dropped);
    ir::variable& made = globals_[of.getTypePtr()];
    if (made) return made;
    std::string mangled;
    llvm::raw_string_ostream out(mangled);
    if (!mangler_) mangler_.reset(ast.createMangleContext());
    mangler_->mangleCXXRTTIName(of, out);
    const llvm::StringRef name = llvm::StringRef(mangled).drop_front(std::size("_ZTS") - 1);
    const ir::variable spelling =
        text(name, ast.getStringLiteralArrayType(ast.CharTy, name.size()));
    made = ir::new_variable("type_info", types.lower(*standard_class("type_info")));
    made->kept = ir::storage::constant;
    made->contents[8] = ir::address(ir::element(ir::place_of(spelling), ir::long_value(0)));
    return made;
}

ir::function* program_lowerer::dynamic_type_finder(const clang::CXXRecordDecl& record) {
    return summary("dynamic_type", {&record, nullptr}, ir::pointer_to(types.lower(record)),
                   ir::pointer_to(types.lower(*standard_class("type_info"))),
                   [this, &record](const ir::expr& object) {
                       ir::block body;
                       for (const dynamic_type& each : dynamic_types_of(record)) {
                           const ir::variable info = type_info(type_declared_by(*each.whole));
                           body.push_back(ir::branch(
                               nullptr, ir::binary(op::equal, table_of(object), each.table),
                               {ir::leave(nullptr, ir::address(ir::place_of(info)))}));
                       }
                       body.push_back(not_made_here());
                       return body;
                   });
}

ir::function* program_lowerer::dynamic_caster(const clang::CXXRecordDecl& record,
                                              const clang::CXXRecordDecl* to) {
    const ir::type result = ir::pointer_to(to ? types.lower(*to) : ir::void_type());
    return summary(
        "dynamic_cast", {&record, to}, ir::pointer_to(types.lower(record)), result,
        [=, this, &record](const ir::expr& object) {
            ir::block body;
            for (const dynamic_type& each : dynamic_types_of(record)) {
                ir::expr found = ir::zero(result);
                if (const auto offset = to ? each.find(record, *to) : 0)
                    found = ir::convert(
                        result, ir::address(ir::member(ir::deref(object), *offset - each.offset,
                                                       types.lower(to ? *to : *each.whole))));
                body.push_back(ir::branch(nullptr,
                                          ir::binary(op::equal, table_of(object), each.table),
                                          {ir::leave(nullptr, found)}));
            }
            body.push_back(not_made_here());
            return body;
        });
}

ir::function* program_lowerer::virtual_deleter(const clang::CXXRecordDecl& record,
                                               const clang::FunctionDecl& usual, bool is_global) {
    const auto write = [=, this, &record, &usual](const ir::expr& object) {
        const ir::expr table = ir::place_of(ir::new_temporary(type_map::vtable_pointer(), "table"));
        ir::block body{
            ir::assign(nullptr, table, table_of(object)),
            ir::call(nullptr, nullptr, nullptr,
                     {object, vtable_entry(ir::deref(object), *record.getDestructor())})};
        for (const dynamic_type& each : dynamic_types_of(record)) {
            const clang::FunctionDecl* own = each.whole->getDestructor()->getOperatorDelete();
            const clang::FunctionDecl& callee = own && !is_global ? *own : usual;
            // The heap's own needs only the address, so most classes need no case.
            if (each.offset == 0 && !callee.hasBody() && !usual.hasBody()) continue;
            const ir::type whole = types.lower(*each.whole);
            body.push_back(ir::branch(
                nullptr, ir::binary(op::equal, table, each.table),
                {deallocation(callee,
                              ir::address(ir::member(ir::deref(object), -each.offset, whole)),
                              ir::long_value(whole->size), whole->alignment),
                 ir::leave(nullptr)}));
        }
        const ir::type own = object->of->element;
        body.push_back(deallocation(usual, object, ir::long_value(own->size), own->alignment));
        return body;
    };
    return summary(is_global ? "delete_globally" : "delete_object", {&record, &usual},
                   ir::pointer_to(types.lower(record)), ir::void_type(), write);
}

ir::expr function_lowerer::type_info_of(const clang::CXXTypeidExpr& e) {
    if (e.isTypeOperand()) return ir::place_of(program_.type_info(e.getTypeOperand(ast_)));
    const clang::Expr* operand = e.getExprOperand();
    if (!e.isPotentiallyEvaluated()) return ir::place_of(program_.type_info(operand->getType()));
    const ir::expr object = pin(reference_to(operand));
    if (e.hasNullCheck())
        emit(ir::branch(here(), ir::logical_not(ir::convert(ir::bool_type(), object)),
                        conditionally([&] { throw_standard("bad_typeid"); })));
    return ir::deref(call_function(
        program_.dynamic_type_finder(*operand->getType()->getAsCXXRecordDecl()), {object}));
}

ir::expr function_lowerer::dynamic_cast_of(const clang::CastExpr& e) {
    const clang::Expr* source = e.getSubExpr();
    const auto class_of = [&](const clang::Expr* each) {
        const clang::QualType of = each->getType();
        return (e.isGLValue() ? of : of->getPointeeType())->getAsCXXRecordDecl();
    };
    ir::function* caster = program_.dynamic_caster(*class_of(source), class_of(&e));
    const ir::expr object = pin(e.isGLValue() ? reference_to(source) : value(source));
    if (!e.isGLValue())
        return choose(
            ir::convert(ir::bool_type(), object), [&] { return call_function(caster, {object}); },
            [&] { return ir::zero(caster->result); });
    ir::expr found = call_function(caster, {object});
    emit(ir::branch(here(), ir::logical_not(ir::convert(ir::bool_type(), found)),
                    conditionally([&] { throw_standard("bad_cast"); })));
    return found;
}

} // namespace cleat::lower
