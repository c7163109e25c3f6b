#include "frontend/parameters.hpp"

#include "ast/containers.hpp"
#include "ast/held_records.hpp"
#include "frontend/documentation.hpp"
#include "metadata/types.hpp"

namespace cleat::frontend {
namespace {

using lower::refusal;
using metadata::access_mode;
using metadata::container_kind;
using metadata::parameter_kind;
using role = ir::launch_input::role;

/// A parameter as it is declared, or a field at any depth.
struct part {
    std::string name;
    /// Const if what holds it is.
    clang::QualType type;
    /// From the parameter down. The attributes of each hold for all the arrays in it.
    std::vector<const clang::ValueDecl*> path;
    /// These two are as in the metadata.
    std::string holder;
    std::optional<std::int64_t> offset;
    /// It lies in a parameter that is taken by value.
    bool is_copy = false;

    bool has(llvm::StringRef attribute) const {
        return llvm::any_of(
            path, [&](const clang::Decl* each) { return lower::has_attribute(*each, attribute); });
    }
};

/// A place in one of ir::kernel::objects.
struct slot {
    std::size_t object = 0;
    std::int64_t offset = 0;
};

const clang::ClassTemplateSpecializationDecl* as_view(clang::QualType of) {
    const auto* view = as_cleat(of, "view");
    return view ? view : as_cleat(of, "strided_view");
}

/// Whether it is a view, a span or a vector, or has one among its fields at any depth.
bool holds_arrays(clang::QualType of) {
    return lower::holds_record(of, [](const clang::CXXRecordDecl& record) -> std::optional<bool> {
        if (is_array(lower::type_declared_by(record))) return true;
        return record.isUnion() ? std::optional(false) : std::nullopt;
    });
}

bool copies_or_destroys(const clang::CXXMethodDecl* method) {
    const auto* constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(method);
    return method->isUserProvided() && (llvm::isa<clang::CXXDestructorDecl>(method) ||
                                        (constructor && constructor->isCopyConstructor()));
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

std::optional<access_mode> declared_mode(const part& at) {
    const bool in = at.has("in") || at.has("constant");
    const bool out = at.has("out");
    if (at.has("inout") || (in && out)) return access_mode::inout;
    if (in || out) return in ? access_mode::in : access_mode::out;
    return std::nullopt;
}

struct parameter_reader {
    item_builder& built;
    ir::kernel& kernel = built.kernel;
    lower::program_lowerer& lowerer = built.lowerer;

    std::string spelled(clang::QualType of) const {
        return of.getCanonicalType().getUnqualifiedType().getAsString(naming_policy(lowerer.ast));
    }

    ir::expr place_at(slot in, clang::QualType of) const {
        return ir::member(ir::place_of(kernel.objects[in.object].named), in.offset,
                          lowerer.types.lower(of));
    }

    slot add_object(const std::string& name, clang::QualType of, bool is_callers) {
        kernel.objects.push_back({built.new_object(name, of)->named, is_callers});
        kernel.objects.back().named->is_rebuilt = true;
        return {kernel.objects.size() - 1};
    }

    void check_attributes(const part& at, const metadata::parameter& parameter,
                          const ir::parameter_source& facts) const {
        const std::string quoted = "'" + parameter.name + "'";
        const bool is_written = facts.declared_mode.value_or(access_mode::in) != access_mode::in;
        if (parameter.kind == parameter_kind::value &&
            (is_written || facts.gives_range || facts.wants_constant_memory || facts.is_disjoint))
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
        if (at.has("local") &&
            (!as_view(at.type) || parameter.strided || facts.declared_mode || facts.gives_range))
            throw refusal{
                "a [[cleat::local]] parameter must be a cleat::view with no other attribute",
                "for a fixed size, declare a [[cleat::local]] static variable or member"};
        if (std::ranges::count(kernel.description.parameters, parameter.name,
                               &metadata::parameter::name) > 0)
            throw refusal{"two parameters are named " + quoted, "rename one"};
    }

    ir::parameter_source source_of(const part& at, const metadata::parameter& parameter,
                                   clang::QualType element) const {
        ir::parameter_source facts{
            .where = at.path.empty() ? kernel.where : built.locate(*at.path.back()),
            .of = lowerer.types.lower(element),
            .declared_mode = declared_mode(at),
            .is_const = element.isConstant(lowerer.ast),
            .gives_range = at.has("range"),
            .wants_constant_memory = at.has("constant"),
            .is_specialized = at.has("specialize"),
            .is_disjoint = at.has("disjoint"),
            .is_copy = at.is_copy && parameter.container == container_kind::vector};
        // A struct's attributes are for those of its fields that they can be for. And one kernel
        // may take as const a struct whose vectors others write.
        if (!at.holder.empty() && (parameter.kind == parameter_kind::value || facts.is_const))
            facts.declared_mode.reset();
        if (!at.holder.empty() && parameter.kind == parameter_kind::value)
            facts.wants_constant_memory = facts.is_disjoint = false;
        check_attributes(at, parameter, facts);
        return facts;
    }

    metadata::parameter describe(const part& at, parameter_kind kind,
                                 clang::QualType element) const {
        return {.name = at.name,
                .kind = kind,
                .type = built.types.describe(element),
                .object_offset = at.offset,
                .holder = at.holder};
    }

    void add(const part& at, metadata::parameter parameter, const ir::parameter_source& facts) {
        built.paths.push_back(at.path);
        kernel.description.parameters.push_back(std::move(parameter));
        kernel.sources.push_back(facts);
    }

    /// A value, a pointer, or a reference to one result.
    ir::expr read_plain(const part& at) {
        const bool is_pointer = at.type->isPointerType();
        const clang::QualType element =
            is_pointer ? at.type->getPointeeType() : at.type.getNonReferenceType();
        const bool is_value =
            !is_pointer && (!at.type->isLValueReferenceType() || element.isConstant(lowerer.ast));
        if (is_pointer && !at.holder.empty())
            throw refusal{"'" + at.name + "' is a pointer, which has no size",
                          "make it a cleat::view or a std::span"};
        if (is_value) check_reference(at);
        metadata::parameter parameter =
            describe(at, is_value ? parameter_kind::value : parameter_kind::array, element);
        parameter.rank = is_pointer ? 1 : 0;
        parameter.pointer = is_pointer;
        if (is_value) parameter.default_value = default_of(*at.path.back());
        const std::size_t number = kernel.sources.size();
        if (is_value && at.type->isReferenceType())
            parameter.buffer_macro = "CLEAT_" + std::to_string(built.number) + "_" +
                                     std::to_string(number) + "_IN_BUFFER";
        const ir::parameter_source facts = source_of(at, parameter, element);
        add(at, std::move(parameter), facts);
        if (!is_value) return built.input(at.name, ir::pointer_to(facts.of), {role::data, number});
        const ir::expr value = ir::member(
            built.input(at.name, passable(facts.of), {role::value, number}), 0, facts.of);
        return at.type->isReferenceType() ? ir::address(value) : value;
    }

    static void check_reference(const part& at) {
        // The metadata would say that the object holds what it only refers to.
        if (at.offset && at.type->isReferenceType())
            throw refusal{"a field cannot hold a value or a view by reference", "drop the &"};
        refuse_changeable(at.type);
    }

    void read_view(const part& at, const ir::expr& object) {
        const auto* view = as_view(at.type);
        const clang::QualType element = view->getTemplateArgs()[0].getAsType();
        metadata::parameter parameter =
            describe(at, at.has("local") ? parameter_kind::local : parameter_kind::array, element);
        parameter.rank = rank_argument(*view, 1);
        parameter.strided = view->getName() != "view";
        const ir::parameter_source facts = source_of(at, parameter, element);
        const ir::expr data =
            built.input(at.name, ir::pointer_to(facts.of), {role::data, kernel.sources.size()});
        built.set(field_named(object, "data_"), data);
        built.fill_axes(field_named(object, "extents_"), at.name + "_extent", role::extent);
        if (parameter.strided)
            built.fill_axes(field_named(object, "strides_"), at.name + "_stride", role::stride);
        add(at, std::move(parameter), facts);
    }

    void read_container(const part& at, const ir::expr& object) {
        const clang::QualType whole = at.type.getNonReferenceType();
        const lower::container form = *lower::as_container(whole);
        const bool is_vector = form.kind == container_kind::vector;
        const clang::QualType element =
            is_vector && whole.isConstQualified() ? form.element.withConst() : form.element;
        metadata::parameter parameter = describe(at, parameter_kind::array, element);
        parameter.rank = 1;
        parameter.by_reference = at.offset && at.type->isReferenceType();
        parameter.container = form.kind;
        parameter.fixed_extent = form.fixed_extent;
        const std::vector<ir::expr> members = members_of(form, object, lowerer.types);
        // Nothing has instantiated a container that nothing uses.
        if ((members.empty() && !whole->isIncompleteType()) ||
            (is_vector && element->isBooleanType()))
            throw refusal{"'" + spelled(whole) + "' holds more than an array's bounds, so it " +
                              "cannot be passed to a device",
                          "use an allocator without state, char in place of bool, or a view"};
        const ir::parameter_source facts = source_of(at, parameter, element);
        const std::size_t number = kernel.sources.size();
        add(at, std::move(parameter), facts);

        const ir::expr data = built.input(at.name, ir::pointer_to(facts.of), {role::data, number});
        const ir::expr size =
            built.input(at.name + "_extent0", ir::long_type(), {role::extent, number});
        for (std::size_t k = 0; k < members.size(); ++k)
            built.set(members[k], k == 0 ? data : is_vector ? ir::pointer_add(data, size) : size);
        if (form.fixed_extent)
            built.item.body.push_back(
                {.kind = ir::action::require,
                 .where = facts.where,
                 .operands = {ir::binary(ir::op::equal, size, *form.fixed_extent)},
                 .text = at.name + ".size() == " + std::to_string(*form.fixed_extent)});
    }

    void read_elements(const part& at, slot in, clang::QualType element, std::int64_t count) {
        constexpr std::int64_t most = 64;
        if (count > most)
            throw refusal{"'" + at.name + "' has more than " + std::to_string(most) +
                              " elements, and each would be a parameter",
                          "use one array with an axis more"};
        const std::int64_t size = lowerer.ast.getTypeSizeInChars(element).getQuantity();
        for (std::int64_t k = 0; k < count; ++k) {
            part item = at;
            item.name += "[" + std::to_string(k) + "]";
            item.type = element;
            item.offset = *at.offset + k * size;
            read_into(item, {in.object, in.offset + k * size});
        }
    }

    /// `at` is the struct, or a base of it, with its offset counted from the struct itself.
    void read_fields(const part& at, slot in) {
        const clang::CXXRecordDecl& record = *at.type->getAsCXXRecordDecl();
        if (record.isDynamicClass() || record.isUnion())
            throw refusal{"a kernel class or a struct of arrays cannot be a union or have virtual "
                          "members or bases",
                          "make it a plain class"};
        if (at.is_copy && llvm::any_of(record.methods(), copies_or_destroys))
            throw refusal{"'" + spelled(at.type) + "' has a copy constructor or destructor of " +
                              "its own, which a device would not run",
                          "take it by reference"};
        const auto moved = [&](clang::QualType to, std::int64_t by, bool is_const) {
            part inner = at;
            inner.type = is_const && !to->isReferenceType() ? to.withConst() : to;
            inner.offset = *at.offset + by;
            return std::pair(inner, slot{in.object, in.offset + by});
        };
        for (const clang::CXXBaseSpecifier& base : record.bases()) {
            const auto [inner, place] =
                moved(base.getType(),
                      lowerer.base_offset(record, *base.getType()->getAsCXXRecordDecl(), false),
                      at.type.isConstQualified());
            is_array(inner.type) && !at.name.empty() ? read_into(inner, place)
                                                     : read_fields(inner, place);
        }
        for (const clang::FieldDecl* field : record.fields())
            built.guarded(*field, [&] {
                if (field->isBitField())
                    throw refusal{"a bit-field cannot be a kernel's parameter",
                                  "use a whole integer"};
                auto [inner, place] =
                    moved(field->getType(),
                          static_cast<std::int64_t>(lowerer.ast.getFieldOffset(field) / 8),
                          at.type.isConstQualified() && !field->isMutable());
                inner.path.push_back(field);
                // The elements of a std::array are named as those of a C array.
                if (!record.isInStdNamespace() || record.getName() != "array")
                    inner.name +=
                        (at.name.empty() ? "" : ".") +
                        (field->getName().empty() ? "arg" + std::to_string(kernel.sources.size())
                                                  : field->getName().str());
                read_into(inner, place, field->isZeroSize(lowerer.ast));
            });
    }

    void read_struct(const part& at, slot in) {
        const clang::QualType whole = at.type.getNonReferenceType();
        const std::string type = spelled(whole);
        for (const auto* outer = find_struct(kernel.description, at.holder); outer;
             outer = find_struct(kernel.description, outer->holder))
            if (outer->type == type)
                throw refusal{"'" + type + "' refers to itself, so its arrays have no end",
                              "store indices in place of references"};
        if (find_struct(kernel.description, at.name))
            throw refusal{"two parameters are named '" + at.name + "'", "rename one"};
        const ir::type lowered = lowerer.types.lower(whole);
        kernel.description.structs.push_back({at.name, type, lowered->size, lowered->alignment,
                                              at.offset, at.holder,
                                              at.offset && at.type->isReferenceType()});
        read_fields({at.name, whole, at.path, at.name, 0, at.is_copy}, in);
    }

    /// Builds what `at` is, or what it refers to.
    void read_arrays(const part& at, slot in) {
        const clang::QualType whole = at.type.getNonReferenceType();
        if (const auto* array = lowerer.ast.getAsConstantArrayType(whole)) {
            if (at.type->isReferenceType())
                throw refusal{"a C array of arrays cannot be taken by reference",
                              "use a std::array"};
            return read_elements(at, in, array->getElementType(), array->getSExtSize());
        }
        if (!is_array(whole)) return read_struct(at, in);
        const ir::expr object = place_at(in, whole);
        kernel.objects[in.object].parts.push_back(
            {in.offset, object->of->size, kernel.sources.size()});
        as_view(whole) ? read_view(at, object) : read_container(at, object);
    }

    void read_into(const part& at, slot in, bool is_empty = false) {
        if (!at.type->isReferenceType() && holds_arrays(at.type)) return read_arrays(at, in);
        const std::size_t number = kernel.sources.size();
        const ir::expr passed = read(at);
        if (is_empty) return;
        built.set(place_at(in, at.type), passed);
        kernel.objects[in.object].parts.push_back({in.offset, passed->of->size, number});
    }

    /// What to pass for a parameter, or to store in a field that is no array and holds none.
    ir::expr read(part at) {
        const clang::QualType whole = at.type.getNonReferenceType();
        if (!holds_arrays(whole)) return read_plain(at);
        const bool is_reference = at.type->isReferenceType();
        const std::optional<lower::container> form = lower::as_container(whole);
        const bool is_vector = form && form->kind == container_kind::vector;
        if (is_vector && !is_reference)
            throw refusal{"'" + spelled(whole) + "' is not trivially copyable, so it cannot be " +
                              "passed by value",
                          "take it by reference"};
        ir::expr object;
        if (is_array(whole) && !is_vector) {
            check_reference(at);
            object = built.new_object(at.name + "_view", whole);
            form ? read_container(at, object) : read_view(at, object);
        } else {
            if (at.type->isRValueReferenceType()) refuse_changeable(at.type);
            at.is_copy = !is_reference;
            const slot in = add_object(at.name, whole, is_reference);
            read_arrays(at, in);
            object = place_at(in, whole);
        }
        return is_reference ? ir::address(object) : object;
    }
};

} // namespace

bool is_array(clang::QualType of) { return as_view(of) || lower::as_container(of); }

void read_field(item_builder& built, const std::string& name, clang::QualType of,
                const std::vector<const clang::ValueDecl*>& path, const ir::expr& place) {
    parameter_reader reader{built};
    // With a holder, an attribute that does not suit it is passed over.
    const part at{.name = name, .type = of, .path = path, .holder = name};
    if (!is_array(of))
        built.set(place, reader.read_plain(at));
    else
        as_view(of) ? reader.read_view(at, place) : reader.read_container(at, place);
    built.kernel.description.parameters.back().holder.clear();
    built.kernel.sources.back().is_disjoint = at.has("disjoint");
}

ir::expr read_parameter(item_builder& built, const clang::FunctionDecl& kernel,
                        const clang::ParmVarDecl& parameter) {
    std::string name = parameter.getNameAsString();
    const bool is_from_pack = std::ranges::count(kernel.parameters(), parameter.getDeclName(),
                                                 &clang::NamedDecl::getDeclName) > 1;
    if (name.empty() || is_from_pack)
        name = (name.empty() ? "arg" : name) + std::to_string(built.kernel.sources.size());
    const ir::expr passed = parameter_reader{built}.read({name, parameter.getType(), {&parameter}});
    return built.lowerer.keeps_address(parameter.getType()) ? ir::address(passed) : passed;
}

ir::expr read_kernel_object(item_builder& built, const clang::CXXRecordDecl& owner) {
    parameter_reader reader{built};
    const clang::QualType type = lower::type_declared_by(owner);
    const slot in = reader.add_object("self", type, false);
    reader.read_fields({.type = type, .offset = 0}, in);
    // A work-item has its own copy of the fields, unless that would be a copy of whole vectors.
    ir::rebuilt_object& self = built.kernel.objects[in.object];
    self.is_callers =
        !owner.isTriviallyCopyable() && llvm::any_of(self.parts, [&](const auto& each) {
            const auto& parameters = built.kernel.description.parameters;
            return each.parameter < parameters.size() &&
                   parameters[each.parameter].container == container_kind::vector;
        });
    built.kernel.description.object_size = self.named->of->size;
    return ir::address(ir::place_of(self.named));
}

} // namespace cleat::frontend
