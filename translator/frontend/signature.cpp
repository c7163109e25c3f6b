#include "frontend/signature.hpp"

namespace cleat::frontend {
namespace {

using llvm::dyn_cast;
using lower::has_attribute;
using lower::refusal;
using metadata::access_mode;
using metadata::kernel_style;
using metadata::parameter_kind;
using role = ir::launch_input::role;

/// `of` as an instance of the class template cleat::name, or null.
const clang::ClassTemplateSpecializationDecl* as_cleat(clang::QualType of, llvm::StringRef name) {
    const auto* instance = llvm::dyn_cast_or_null<clang::ClassTemplateSpecializationDecl>(
        of.getNonReferenceType()->getAsCXXRecordDecl());
    return instance && instance->getName() == name && lower::is_in_namespace(*instance, "cleat")
               ? instance
               : nullptr;
}

int rank_argument(const clang::ClassTemplateSpecializationDecl& instance, unsigned position) {
    return static_cast<int>(instance.getTemplateArgs()[position].getAsIntegral().getExtValue());
}

ir::expr field_named(const ir::expr& object, std::string_view name) {
    const auto found = std::ranges::find(object->of->fields, name, &ir::field::name);
    if (found == object->of->fields.end())
        throw ir::internal_error("cleat's headers do not match this translator: no member " +
                                 std::string(name));
    return ir::member(object, *found);
}

// C passes an array by value only inside a struct.
ir::type passable(ir::type of) {
    if (!ir::is_array(of)) return of;
    ir::type_node* wrapper = ir::new_record("array");
    wrapper->size = of->size;
    wrapper->alignment = of->alignment;
    wrapper->fields = {{"items", of}};
    return wrapper;
}

// Work-items share a launch's arguments on the host, so none may have a way to change them.
void refuse_changeable(const clang::ValueDecl& source) {
    const clang::QualType written = source.getType();
    if (written->isReferenceType() &&
        (written->isRValueReferenceType() || !written.getNonReferenceType().isConstQualified()))
        throw refusal{"a kernel cannot take an index, a view or a value by non-const reference",
                      "take it by value or by const reference", source.getLocation()};
}

std::optional<access_mode> declared_mode(const clang::Decl& decl) {
    const bool in = has_attribute(decl, "in") || has_attribute(decl, "constant");
    const bool out = has_attribute(decl, "out");
    if (has_attribute(decl, "inout") || (in && out)) return access_mode::inout;
    if (in || out) return in ? access_mode::in : access_mode::out;
    return std::nullopt;
}

// The parameter or field that `e` names, through the copies and conversions that C++ adds.
const clang::ValueDecl* named_by(const clang::Expr* e) {
    for (;;) {
        e = e->IgnoreParenImpCasts()->IgnoreUnlessSpelledInSource();
        const auto* member = dyn_cast<clang::MemberExpr>(e);
        if (!member) break;
        if (llvm::isa<clang::CXXThisExpr>(member->getBase()->IgnoreParenImpCasts()))
            return member->getMemberDecl();
        if (member->getMemberDecl()->getName() != "global") return nullptr;
        e = member->getBase();
    }
    const auto* reference = dyn_cast<clang::DeclRefExpr>(e);
    return reference ? reference->getDecl() : nullptr;
}

llvm::DenseSet<const clang::ValueDecl*> subscripted_by_index(const clang::FunctionDecl& decl) {
    llvm::DenseSet<const clang::ValueDecl*> arrays;
    lower::visit_tree(decl.getBody(), [&](const clang::Stmt& node) {
        const auto note = [&](const clang::Expr* array, const clang::Expr* index) {
            if (named_by(index) == decl.getParamDecl(0)) arrays.insert(named_by(array));
        };
        if (const auto* subscript = dyn_cast<clang::ArraySubscriptExpr>(&node))
            note(subscript->getBase(), subscript->getIdx());
        const auto* call = dyn_cast<clang::CXXOperatorCallExpr>(&node);
        if (call && call->getNumArgs() == 2 &&
            (call->getOperator() == clang::OO_Subscript || call->getOperator() == clang::OO_Call))
            note(call->getArg(0), call->getArg(1));
    });
    return arrays;
}

struct signature_reader {
    const clang::FunctionDecl& decl;
    lower::program_lowerer& lowerer;
    shared_types& types;
    std::vector<ir::problem>& problems;
    ir::kernel kernel;
    ir::function item;
    llvm::DenseSet<const clang::ValueDecl*> subscripted;

    ir::location locate(const clang::Decl& at) const {
        return lowerer.sources.locate(at.getLocation(), kernel.where ? kernel.where->function : "");
    }

    ir::expr input(std::string name, ir::type of, ir::launch_input source) {
        item.parameters.push_back(ir::new_variable(std::move(name), of));
        kernel.inputs.push_back(source);
        return ir::place_of(item.parameters.back());
    }

    void set(const ir::expr& target, const ir::expr& value) {
        item.body.push_back(ir::assign(kernel.where, target, ir::convert(target->of, value)));
    }

    void fill_axes(const ir::expr& axes, const std::string& name, role what) {
        for (int axis = 0; axis < axes->of->count; ++axis) {
            const bool is_numbered =
                axes->of->count > 1 || what == role::extent || what == role::stride;
            const std::string full = name + (is_numbered ? std::to_string(axis) : "");
            const bool is_fixed = what == role::group_size && kernel.description.group[axis] != 0;
            set(ir::element(axes, ir::long_value(axis)),
                is_fixed ? ir::long_value(kernel.description.group[axis])
                         : input(full, ir::long_type(), {what, kernel.sources.size(), axis}));
        }
    }

    ir::expr new_object(const std::string& name, clang::QualType of) const {
        return ir::place_of(ir::new_temporary(lowerer.types.lower(of.getNonReferenceType()), name));
    }

    // The first parameter, where it is an index or a group.
    ir::expr read_index(const clang::ParmVarDecl& first) {
        metadata::kernel& description = kernel.description;
        const std::string name = first.getName().empty() ? "at" : first.getName().str();
        const auto* index = as_cleat(first.getType(), "index");
        const auto* grouped = as_cleat(first.getType(), "grouped");
        if (!index && !grouped) return nullptr;
        refuse_changeable(first);
        description.style = index ? kernel_style::indexed : kernel_style::grouped;
        if (grouped)
            for (const clang::TemplateArgument& size :
                 grouped->getTemplateArgs()[0].pack_elements())
                description.group.push_back(size.getAsIntegral().getExtValue());
        description.range_rank =
            index ? rank_argument(*index, 0) : static_cast<int>(description.group.size());
        if (description.range_rank > 3)
            throw refusal{"a launch has at most 3 axes",
                          "use cleat::index<3> and loop over the other axes", first.getLocation()};
        subscripted = subscripted_by_index(decl);

        ir::expr object = new_object(name + "_index", first.getType());
        if (index) {
            fill_axes(field_named(object, "axes"), name, role::global_index);
            return object;
        }
        fill_axes(field_named(field_named(object, "global"), "axes"), name + "_global",
                  role::global_index);
        fill_axes(field_named(field_named(object, "local"), "axes"), name + "_local",
                  role::local_index);
        fill_axes(field_named(field_named(object, "group"), "axes"), name + "_group",
                  role::group_index);
        fill_axes(field_named(object, "sizes_"), "group_size", role::group_size);
        fill_axes(field_named(object, "counts_"), "group_count", role::group_count);
        return object;
    }

    void check_attributes(const clang::ValueDecl& source, const metadata::parameter& parameter,
                          const ir::parameter_source& facts, bool is_view) const {
        const std::string quoted = "'" + parameter.name + "'";
        const bool is_written = facts.declared_mode.value_or(access_mode::in) != access_mode::in;
        if (parameter.kind == parameter_kind::value &&
            (is_written || facts.gives_range || facts.wants_constant_memory))
            throw refusal{quoted + " is a value, and this attribute is for arrays",
                          "use a cleat::view, or T& for one result"};
        if (is_written && (facts.is_const || facts.wants_constant_memory))
            throw refusal{quoted + " is read-only, so it cannot be out or inout",
                          "drop const, or mark it [[cleat::in]]"};
        if (facts.gives_range && parameter.rank < std::max(kernel.description.range_rank, 1))
            throw refusal{quoted + " has fewer axes than the index, so it cannot give the range",
                          "mark an array of the index's rank"};
        if (facts.gives_range &&
            std::ranges::any_of(kernel.sources, &ir::parameter_source::gives_range))
            throw refusal{"only one array can give the range", "remove one [[cleat::range]]"};
        if (has_attribute(source, "local") &&
            (!is_view || parameter.strided || facts.declared_mode || facts.gives_range))
            throw refusal{
                "a [[cleat::local]] parameter must be a cleat::view with no other attribute",
                "for a fixed size, declare a [[cleat::local]] static variable or member"};
        if (std::ranges::count(kernel.description.parameters, parameter.name,
                               &metadata::parameter::name) > 0)
            throw refusal{"two parameters are named " + quoted, "rename one"};
    }

    // Describes a parameter or field, and gives what to pass or store for it.
    ir::expr read_parameter(const clang::ValueDecl& source) {
        const clang::QualType written = source.getType();
        const std::size_t number = kernel.sources.size();
        metadata::parameter parameter{.name = source.getNameAsString(),
                                      .kind = parameter_kind::array};
        const auto* declared = dyn_cast<clang::ParmVarDecl>(&source);
        const bool is_from_pack =
            declared && std::ranges::count(decl.parameters(), source.getDeclName(),
                                           &clang::NamedDecl::getDeclName) > 1;
        if (parameter.name.empty() || is_from_pack)
            parameter.name =
                (parameter.name.empty() ? "arg" : parameter.name) + std::to_string(number);

        const auto* view = as_cleat(written, "view");
        parameter.strided = as_cleat(written, "strided_view") != nullptr;
        if (parameter.strided) view = as_cleat(written, "strided_view");
        clang::QualType element = written.getNonReferenceType();
        if (view) {
            element = view->getTemplateArgs()[0].getAsType();
            parameter.rank = rank_argument(*view, 1);
            if (has_attribute(source, "local")) parameter.kind = parameter_kind::local;
        } else if (written->isPointerType()) {
            element = written->getPointeeType();
            parameter.rank = 1;
            parameter.pointer = true;
        } else if (!written->isLValueReferenceType() || element.isConstant(lowerer.ast)) {
            parameter.kind = parameter_kind::value;
        }
        if (view || parameter.kind == parameter_kind::value) {
            // The metadata would say that the object holds what it only refers to.
            if (!declared && written->isReferenceType())
                throw refusal{"a kernel class cannot hold a value or a view by reference",
                              "drop the &"};
            refuse_changeable(source);
        }
        parameter.type = types.describe(element);
        const ir::parameter_source facts{.where = locate(source),
                                         .of = lowerer.types.lower(element),
                                         .declared_mode = declared_mode(source),
                                         .is_const = element.isConstant(lowerer.ast),
                                         .gives_range = has_attribute(source, "range"),
                                         .wants_constant_memory = has_attribute(source, "constant"),
                                         .is_specialized = has_attribute(source, "specialize"),
                                         .subscripted_by_index = subscripted.contains(&source)};
        check_attributes(source, parameter, facts, view != nullptr);

        const bool is_value = parameter.kind == parameter_kind::value;
        ir::expr passed =
            is_value ? ir::member(input(parameter.name, passable(facts.of), {role::value, number}),
                                  0, facts.of)
                     : input(parameter.name, ir::pointer_to(facts.of), {role::data, number});
        if (view) {
            const ir::expr object = new_object(parameter.name + "_view", written);
            set(field_named(object, "data_"), passed);
            fill_axes(field_named(object, "extents_"), parameter.name + "_extent", role::extent);
            if (parameter.strided)
                fill_axes(field_named(object, "strides_"), parameter.name + "_stride",
                          role::stride);
            passed = object;
        }
        kernel.description.parameters.push_back(std::move(parameter));
        kernel.sources.push_back(facts);
        return view || is_value ? as_passed(passed, written) : passed;
    }

    ir::expr as_passed(const ir::expr& object, clang::QualType written) const {
        return written->isReferenceType() ? ir::address(object) : object;
    }

    template <class Read>
    void guarded(const clang::Decl& source, const Read& read) {
        try {
            read();
        } catch (refusal& why) {
            problems.push_back(
                {why.where.isValid() ? lowerer.sources.locate(why.where, "") : locate(source),
                 std::move(why.message), std::move(why.advice)});
        }
    }

    void read_fields(const clang::CXXRecordDecl& record, const ir::expr& object,
                     std::int64_t offset) {
        if (record.isDynamicClass() || record.isUnion())
            throw refusal{"a kernel class cannot be a union or have virtual members or bases",
                          "make it a plain class"};
        for (const clang::CXXBaseSpecifier& base : record.bases()) {
            const clang::CXXRecordDecl& inherited = *base.getType()->getAsCXXRecordDecl();
            read_fields(inherited, object, offset + lowerer.base_offset(record, inherited, false));
        }
        for (const clang::FieldDecl* field : record.fields())
            guarded(*field, [&] {
                if (field->isBitField())
                    throw refusal{"a bit-field cannot be a kernel's parameter",
                                  "use a whole integer"};
                const std::int64_t at =
                    offset + static_cast<std::int64_t>(lowerer.ast.getFieldOffset(field) / 8);
                const ir::expr passed = read_parameter(*field);
                if (!field->isZeroSize(lowerer.ast))
                    set(ir::member(object, at, passed->of), passed);
                kernel.description.parameters.back().object_offset = at;
            });
    }

    void read() {
        const auto* method = dyn_cast<clang::CXXMethodDecl>(&decl);
        const clang::CXXRecordDecl* owner =
            method && method->isInstance() ? method->getParent() : nullptr;
        llvm::raw_string_ostream name(kernel.description.name);
        const clang::NamedDecl& named = owner ? static_cast<const clang::NamedDecl&>(*owner) : decl;
        named.getNameForDiagnostic(name, naming_policy(lowerer.ast), true);
        kernel.where = lowerer.sources.locate(decl.getLocation(),
                                              lowerer.sources.keep(kernel.description.name));
        kernel.description.where = ir::to_metadata(kernel.where);
        kernel.description.entry = lower::short_name(named);
        kernel.description.style = kernel_style::plain;

        if (!decl.getReturnType()->isVoidType())
            throw refusal{"a kernel must return void",
                          "return results through a [[cleat::out]] parameter"};
        if (!decl.hasBody())
            throw refusal{"this kernel is declared but not defined in this file",
                          "translate the file that defines it"};
        if (decl.isVariadic())
            throw refusal{"a kernel cannot take C variadic arguments", "use a parameter pack"};
        if (owner && (decl.getOverloadedOperator() != clang::OO_Call || owner->isLambda()))
            throw refusal{"a member kernel must be static, or the operator() of a named class",
                          "make it static, or rename it operator()"};

        std::vector<ir::expr> arguments;
        auto parameters = decl.parameters();
        const ir::expr index = parameters.empty() ? nullptr : read_index(*parameters.front());
        if (owner) {
            const ir::expr object =
                ir::place_of(ir::new_temporary(lowerer.types.lower(*owner), "self"));
            kernel.description.object_size = object->of->size;
            read_fields(*owner, object, 0);
            arguments.push_back(ir::address(object));
        }
        if (index) {
            arguments.push_back(as_passed(index, parameters.front()->getType()));
            parameters = parameters.drop_front();
        }
        for (const clang::ParmVarDecl* parameter : parameters)
            guarded(*parameter, [&] {
                const ir::expr passed = read_parameter(*parameter);
                arguments.push_back(
                    lowerer.keeps_address(parameter->getType()) ? ir::address(passed) : passed);
            });
        item.name = kernel.description.entry + "_item";
        item.where = kernel.where;
        item.body.push_back(
            ir::call(nullptr, nullptr, lowerer.function_for(decl), std::move(arguments)));
    }
};

} // namespace

std::optional<ir::kernel> read_kernel(const clang::FunctionDecl& decl,
                                      lower::program_lowerer& lowerer, shared_types& types,
                                      std::vector<ir::problem>& problems) {
    const std::size_t known_problems = problems.size();
    signature_reader reader{decl, lowerer, types, problems};
    reader.guarded(decl, [&] { reader.read(); });
    if (problems.size() > known_problems) return std::nullopt;
    reader.kernel.item = lowerer.functions.add(std::move(reader.item));
    return std::move(reader.kernel);
}

} // namespace cleat::frontend
