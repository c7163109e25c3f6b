// Virtual methods and bases. No polymorphic object crosses to the host, so the tables need not be
// the host's: each is an array of ulong, with one slot numbering for the whole program.
#include "lower/program_lowerer.hpp"

namespace cleat::lower {
namespace {

struct subobject {
    const clang::CXXRecordDecl* record;
    std::int64_t offset;
    /// The subobjects that this one is a base of, the whole object first.
    std::vector<std::pair<const clang::CXXRecordDecl*, std::int64_t>> owners;
};

// A virtual base is listed once for each path to it, and each listing knows its own owners.
void list_subobjects(const program_lowerer& program, const clang::CXXRecordDecl& whole,
                     placement within, subobject part, std::vector<subobject>& all) {
    part.owners.emplace_back(part.record, part.offset);
    for (const clang::CXXBaseSpecifier& base : part.record->bases()) {
        const clang::CXXRecordDecl* decl = base.getType()->getAsCXXRecordDecl();
        const std::int64_t offset =
            base.isVirtual() ? program.base_offset(whole, *decl, true, within)
                             : part.offset + program.base_offset(*part.record, *decl, false);
        list_subobjects(program, whole, within, {decl, offset, part.owners}, all);
    }
    all.push_back(std::move(part));
}

std::pair<const clang::CXXMethodDecl*, std::int64_t>
final_overrider(const clang::CXXMethodDecl& method, const subobject& part,
                const std::vector<subobject>& all) {
    std::pair best{&method, part.offset};
    for (const subobject& path : all) {
        if (path.record != part.record || path.offset != part.offset) continue;
        for (const auto& [owner, offset] : path.owners) {
            const clang::CXXMethodDecl* found = method.getCorrespondingMethodDeclaredInClass(owner);
            if (found && owner->isDerivedFrom(best.first->getParent())) best = {found, offset};
        }
    }
    return best;
}

std::size_t self_position(program_lowerer& program, const clang::CXXMethodDecl& method) {
    return program.keeps_address(method.getReturnType()) ? 1 : 0;
}

std::vector<ir::expr> own_arguments(const ir::function& caller) {
    std::vector<ir::expr> arguments;
    arguments.reserve(caller.parameters.size());
    for (const ir::variable& parameter : caller.parameters)
        arguments.push_back(ir::place_of(parameter));
    return arguments;
}

// A covariant result, as the class that the overridden method returns.
ir::expr as_declared_result(program_lowerer& program, const ir::expr& result, clang::QualType from,
                            clang::QualType to) {
    const clang::CXXRecordDecl* derived = from->getPointeeCXXRecordDecl();
    clang::CXXBasePaths paths;
    if (!derived || !derived->isDerivedFrom(to->getPointeeCXXRecordDecl(), paths)) return result;
    return program.pointer_to_base(result, paths.front());
}

} // namespace

ir::expr program_lowerer::pointer_to_base(const ir::expr& pointer, const clang::CXXBasePath& path) {
    ir::expr object = ir::deref(pointer);
    for (const clang::CXXBasePathElement& step : path) {
        const clang::CXXRecordDecl& next = *step.Base->getType()->getAsCXXRecordDecl();
        const ir::type lowered = types.lower(next);
        if (step.Base->isVirtual()) {
            const ir::expr bytes =
                ir::convert(ir::pointer_to(ir::byte_type()), ir::address(object));
            const ir::expr offset = ir::convert(ir::long_type(), vtable_entry(object, next));
            object =
                ir::deref(ir::convert(ir::pointer_to(lowered), ir::pointer_add(bytes, offset)));
        } else {
            object = ir::member(object, base_offset(*step.Class, next, false), lowered);
        }
    }
    const ir::expr converted = ir::address(object);
    return ir::select(ir::convert(ir::bool_type(), pointer), converted, ir::zero(converted->of));
}

std::int64_t program_lowerer::slot_of(const clang::Decl& method_or_base) {
    return slots_.try_emplace(method_or_base.getCanonicalDecl(), slots_.size()).first->second;
}

std::int64_t program_lowerer::base_offset(const clang::CXXRecordDecl& record,
                                          const clang::CXXRecordDecl& base, bool is_virtual,
                                          placement within) const {
    if (!is_virtual) return ast.getASTRecordLayout(&record).getBaseClassOffset(&base).getQuantity();
    const clang::CXXRecordDecl* complete = within.complete ? within.complete : &record;
    return ast.getASTRecordLayout(complete).getVBaseClassOffset(&base).getQuantity() -
           within.offset;
}

ir::expr program_lowerer::vtable_entry(const ir::expr& object, const clang::Decl& method_or_base) {
    const ir::expr table = ir::member(object, 0, type_map::vtable_pointer());
    return ir::deref(ir::pointer_add(table, ir::long_value(slot_of(method_or_base))));
}

ir::function* program_lowerer::thunk(const clang::CXXMethodDecl& declared,
                                     const clang::CXXMethodDecl& overrider,
                                     std::int64_t adjustment) {
    ir::function made = signature(declared);
    made.name = short_name(overrider);
    made.is_plumbing = true;
    if (overrider.isPureVirtual()) {
        made.body.push_back(
            {.kind = ir::action::trap, .text = "a pure virtual function was called"});
        return functions.add(std::move(made));
    }
    ir::function* target = function_for(overrider);
    std::vector<ir::expr> arguments = own_arguments(made);
    ir::expr& self = arguments[self_position(*this, declared)];
    self =
        ir::address(ir::member(ir::deref(self), adjustment, types.lower(*overrider.getParent())));
    const ir::expr result =
        ir::is_void(target->result) ? nullptr : ir::place_of(ir::new_temporary(target->result));
    made.body.push_back(ir::call(nullptr, result, target, std::move(arguments)));
    if (result)
        made.body.push_back(
            ir::leave(nullptr, as_declared_result(*this, result, overrider.getReturnType(),
                                                  declared.getReturnType())));
    return functions.add(std::move(made));
}

ir::function* program_lowerer::method_pointer_target(const clang::CXXMethodDecl& method) {
    if (!method.isVirtual()) return function_for(method);
    ir::function*& known = dispatchers_[method.getCanonicalDecl()];
    if (known) return known;
    ir::function made = signature(method);
    made.is_plumbing = true;
    std::vector<ir::expr> arguments = own_arguments(made);
    arguments.push_back(vtable_entry(ir::deref(arguments[self_position(*this, method)]), method));
    const ir::expr result =
        ir::is_void(made.result) ? nullptr : ir::place_of(ir::new_temporary(made.result));
    made.body.push_back(ir::call(nullptr, result, nullptr, std::move(arguments)));
    made.body.push_back(ir::leave(nullptr, result));
    return known = functions.add(std::move(made));
}

const std::map<std::int64_t, ir::expr>&
program_lowerer::vtable_pointers(const clang::CXXRecordDecl& record, placement within) {
    if (record.getNumVBases() == 0) within = {};
    const auto [known, is_new] = vtables_.try_emplace({&record, within});
    if (!is_new || !record.isDynamicClass()) return known->second;

    classes_with_tables_.emplace_back(&record, within);
    std::vector<subobject> all;
    list_subobjects(*this, record, within, {&record, 0}, all);
    // Subobjects that start at one address share their table.
    std::map<std::int64_t, std::map<std::int64_t, ir::expr>> tables;
    for (const subobject& part : all) {
        if (!part.record->isDynamicClass()) continue;
        auto& entries = tables[part.offset];
        for (const clang::CXXBaseSpecifier& base : part.record->vbases()) {
            const clang::CXXRecordDecl& decl = *base.getType()->getAsCXXRecordDecl();
            entries[8 * slot_of(decl)] = ir::integer(
                ir::ulong_type(), base_offset(record, decl, true, within) - part.offset);
        }
        for (const clang::CXXMethodDecl* method : part.record->methods()) {
            if (!method->isVirtual() || method->isDeleted() || method->isConsteval()) continue;
            const auto [overrider, offset] = final_overrider(*method, part, all);
            entries[8 * slot_of(*method)] =
                address_of(thunk(*method, *overrider, offset - part.offset));
        }
    }
    for (auto& [offset, entries] : tables) {
        const std::int64_t count = entries.empty() ? 1 : entries.rbegin()->first / 8 + 1;
        const ir::variable table =
            ir::new_variable(short_name(record) + "_vtable", ir::array_of(ir::ulong_type(), count));
        table->kept = ir::storage::constant;
        table->contents = std::move(entries);
        known->second[offset] = ir::address(ir::element(ir::place_of(table), ir::long_value(0)));
    }
    return known->second;
}

} // namespace cleat::lower
