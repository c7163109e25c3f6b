#include "frontend/captures.hpp"

#include "ast/containers.hpp"
#include "ast/held_records.hpp"
#include "frontend/parameters.hpp"

namespace cleat::frontend {
namespace {

using llvm::dyn_cast;
using llvm::dyn_cast_or_null;
using lower::refusal;

/// A capture, or a field of one at any depth.
struct part {
    std::string name;
    clang::QualType type;
    std::size_t object = 0;
    std::int64_t offset = 0;
    capture_route route;
    /// The declarations that lead to it, for their attributes.
    std::vector<const clang::ValueDecl*> path;
    /// The records round it, and those that refer to them.
    std::vector<const clang::CXXRecordDecl*> holders;
    /// The capture that it is a copy in, if it is one.
    std::string copied;
    /// What to say in place of anything about the insides of a library's class.
    std::optional<refusal> in_library;
    /// Set where it is `*this`, or the whole of which that is a base.
    const clang::CXXRecordDecl* this_class = nullptr;
    /// A closure that was made in the same call of the same function as the outermost.
    bool is_neighbour = false;
};

/// Whether it is, holds or refers to a lambda that has captures.
bool holds_closures(clang::QualType of) {
    return lower::holds_record(of, [](const clang::CXXRecordDecl& record) {
        return record.isLambda() ? std::optional(!record.field_empty()) : std::nullopt;
    });
}

bool is_std(const clang::CXXRecordDecl* record, llvm::StringRef name) {
    return record && record->isInStdNamespace() && record->getName() == name;
}

/// The elements of a C array or a std::array, at any depth; or else the type itself.
clang::QualType flat_element(clang::QualType of) {
    if (const clang::ArrayType* array = of->getAsArrayTypeUnsafe())
        return flat_element(array->getElementType());
    const auto* record =
        dyn_cast_or_null<clang::ClassTemplateSpecializationDecl>(of->getAsCXXRecordDecl());
    return is_std(record, "array") ? flat_element(record->getTemplateArgs()[0].getAsType()) : of;
}

/// For `base<derived>`, which may cast itself to that class. The host then hands over only what the
/// kernel uses, so no harm is done where the object is of another.
const clang::CXXRecordDecl* curiously_derived(const clang::CXXRecordDecl& base) {
    const auto* instance = dyn_cast<clang::ClassTemplateSpecializationDecl>(&base);
    if (!instance) return nullptr;
    for (const clang::TemplateArgument& argument : instance->getTemplateArgs().asArray()) {
        if (argument.getKind() != clang::TemplateArgument::Type) continue;
        const clang::CXXRecordDecl* derived = argument.getAsType()->getAsCXXRecordDecl();
        if (derived && derived->hasDefinition() && derived->isDerivedFrom(&base) &&
            derived->getNumVBases() == 0 && !holds_closures(argument.getAsType()))
            return derived->getDefinition();
    }
    return nullptr;
}

const clang::Expr* initializer_of(const clang::ValueDecl* named) {
    const auto* variable = dyn_cast_or_null<clang::VarDecl>(named);
    return variable && variable->hasLocalStorage() && !llvm::isa<clang::ParmVarDecl>(variable) &&
                   variable->hasInit()
               ? variable->getInit()->IgnoreImplicit()
               : nullptr;
}

class capture_reader {
public:
    capture_reader(item_builder& built, lambda_call& call)
        : built_(built), call_(call), kernel_(built.kernel), ast_(built.lowerer.ast) {}

    /// Gives the address of a new object, which holds what `at` does.
    ir::expr read_object(part at) {
        at.object = kernel_.objects.size();
        at.offset = 0;
        const ir::expr object = built_.new_object(at.name.empty() ? "captures" : at.name, at.type);
        object->named->is_rebuilt = true;
        kernel_.objects.push_back({object->named, true});
        read(at);
        return ir::address(object);
    }

private:
    std::int64_t size_of(clang::QualType of) const {
        return of->isReferenceType() ? 8 : ast_.getTypeSizeInChars(of).getQuantity();
    }

    std::string spelled(clang::QualType of) const {
        return of.getCanonicalType().getUnqualifiedType().getAsString(naming_policy(ast_));
    }

    ir::expr place(const part& at) const {
        return ir::member(ir::place_of(kernel_.objects[at.object].named), at.offset,
                          built_.lowerer.types.lower(at.type));
    }

    /// What cannot be passed is an error only if the kernel turns out to reach it.
    void or_gap(const part& at, std::int64_t size, llvm::function_ref<void()> read) {
        try {
            read();
        } catch (const refusal& why) {
            const refusal& said = at.in_library ? *at.in_library : why;
            kernel_.objects[at.object].gaps.push_back(
                {at.offset, size, {nullptr, said.message, said.advice}});
        }
    }

    static std::string quoted(const part& at) {
        return "'" + (at.name.empty() ? "*this" : at.name) + "'";
    }

    /// From here on the host goes by offsets.
    void stop_naming(part& at) const {
        if (!at.route.offsets.empty()) return;
        at.route.size = size_of(at.type);
        at.route.offsets = {0};
    }

    static part inside(const part& at, clang::QualType type, std::int64_t offset) {
        part inner = at;
        inner.type = type.getUnqualifiedType();
        inner.offset += offset;
        inner.is_neighbour = false;
        if (!inner.route.offsets.empty()) inner.route.offsets.back() += offset;
        return inner;
    }

    static std::string joined(const std::string& holder, llvm::StringRef field) {
        return holder + (holder.empty() || field.empty() ? "" : ".") + field.str();
    }

    /// `read` adds the parameter.
    void add_parameter(part at, llvm::function_ref<void(const std::string&)> read) {
        std::string name = at.name.empty() ? "self" : at.name;
        while (llvm::any_of(kernel_.description.parameters,
                            [&](const auto& other) { return other.name == name; }))
            name += '_';
        const std::size_t number = kernel_.sources.size();
        read(name);
        kernel_.objects[at.object].parts.push_back({at.offset, size_of(at.type), number});

        ir::parameter_source& source = kernel_.sources[number];
        const metadata::parameter& described = kernel_.description.parameters[number];
        const bool is_value = described.kind == metadata::parameter_kind::value;
        if (is_value) {
            const clang::QualType element = flat_element(at.type);
            source.flat_type = built_.types.describe(element);
            source.flat_element = built_.lowerer.types.lower(element);
            at.route.elements = size_of(at.type) / size_of(element);
        } else if (at.route.offsets.empty()) {
            at.route.element_size = source.of->size;
        }
        if (!at.copied.empty() &&
            (is_value || described.container == metadata::container_kind::vector))
            source.if_written = {nullptr,
                                 "this changes the lambda's own copy of '" + at.copied +
                                     "', which a loop would carry from one point to the next",
                                 "capture it by reference, or copy it to a variable in the lambda"};
        else if (is_value && !call_.is_loop)
            source.if_written = {nullptr,
                                 "this changes " + quoted(at) +
                                     ", but an algorithm may call its lambda any number of times",
                                 "use cleat::for_each, or cleat::transform_reduce"};
        stop_naming(at);
        call_.routes[name] = std::move(at.route);
    }

    /// Where a base starts that is no virtual one.
    std::int64_t offset_in(const clang::CXXRecordDecl& derived,
                           const clang::CXXRecordDecl& base) const {
        if (derived.getCanonicalDecl() == base.getCanonicalDecl()) return 0;
        const clang::CXXRecordDecl& direct =
            *llvm::find_if(derived.bases(),
                           [&](const clang::CXXBaseSpecifier& each) {
                               const clang::CXXRecordDecl* next =
                                   each.getType()->getAsCXXRecordDecl();
                               return next->getCanonicalDecl() == base.getCanonicalDecl() ||
                                      next->isDerivedFrom(&base);
                           })
                 ->getType()
                 ->getAsCXXRecordDecl();
        return built_.lowerer.base_offset(derived, direct, false) + offset_in(direct, base);
    }

    void read_reference(const part& at, clang::QualType referred) {
        const clang::CXXRecordDecl* record = referred->getAsCXXRecordDecl();
        if (referred->isFunctionType() || referred->isIncompleteType() ||
            !referred->isConstantSizeType())
            throw refusal{quoted(at) + " refers to a '" + spelled(referred) +
                              "', which has no size",
                          "capture a lambda in place of a function, and a std::span for an array"};
        if (record && llvm::is_contained(at.holders, record->getDefinition()))
            throw refusal{quoted(at) + " leads to another '" + spelled(referred) +
                              "', and so on without end",
                          "declare a reference to what is needed before the lambda, and use that"};
        part target = at;
        target.type = referred.getUnqualifiedType();
        target.copied.clear();
        if (!target.route.offsets.empty()) target.route.offsets.push_back(0);
        const clang::CXXRecordDecl* derived = record ? curiously_derived(*record) : nullptr;
        const std::int64_t start = derived ? offset_in(*derived, *record) : 0;
        if (derived) {
            stop_naming(target);
            target.route.offsets.back() -= start;
            target.type = lower::type_declared_by(*derived);
            target.this_class = derived;
        }
        const ir::expr whole = ir::deref(read_object(target));
        built_.set(place(at),
                   ir::address(ir::member(whole, start, built_.lowerer.types.lower(referred))));
    }

    /// For a pointer that is known to point to one object.
    void read_pointer(part at) {
        if (holds_closures(at.type->getPointeeType()))
            throw refusal{quoted(at) + " points to a lambda's captures", "capture a reference"};
        stop_naming(at);
        read_reference(at, at.type->getPointeeType());
    }

    void read_capture(const part& at, const clang::CXXRecordDecl& closure,
                      const clang::FieldDecl& field) {
        const clang::LambdaCapture& capture = closure.captures_begin()[field.getFieldIndex()];
        const clang::ValueDecl* named =
            capture.capturesVariable() ? capture.getCapturedVar() : nullptr;
        const clang::Expr* initializer = initializer_of(named);
        const auto* made = dyn_cast_or_null<clang::LambdaExpr>(initializer);
        part inner = inside(at, field.getType(), offset_of(field));
        inner.name = joined(at.name, named ? named->getName() : "");
        inner.route.names.push_back({&closure, named});
        inner.is_neighbour =
            at.is_neighbour && made && made->getLambdaClass()->getParent() == closure.getParent();
        if (named)
            inner.path = {named};
        else
            inner.this_class = inner.type->isPointerType() ? inner.type->getPointeeCXXRecordDecl()
                                                           : inner.type->getAsCXXRecordDecl();
        const bool is_reference = capture.getCaptureKind() == clang::LCK_ByRef ||
                                  capture.getCaptureKind() == clang::LCK_This;
        or_gap(inner, size_of(inner.type), [&] {
            if (capture.capturesVLAType())
                throw refusal{"a VLA cannot be captured", "use a vector"};
            if (is_reference) {
                // One variable must be one parameter, whichever lambda reaches it.
                if (at.is_neighbour && shared_.contains(named))
                    return built_.set(place(inner), shared_[named]);
                read_reference(inner, inner.type->getPointeeType());
                if (at.is_neighbour) shared_[named] = built_.item.body.back().operands[0];
            } else if (named && named->isInitCapture() &&
                       llvm::isa_and_nonnull<clang::CXXThisExpr>(initializer)) {
                read_pointer(inner);
            } else {
                inner.copied = named ? named->getNameAsString() : "*this";
                read(inner);
            }
        });
    }

    void read_closure(const part& at, const clang::CXXRecordDecl& closure) {
        // Other lambdas come last, so that a variable which they share has its plain name.
        for (const bool are_lambdas : {false, true})
            for (const clang::FieldDecl* field : closure.fields())
                if (holds_closures(field->getType()) == are_lambdas)
                    read_capture(at, closure, *field);
    }

    std::int64_t offset_of(const clang::FieldDecl& field) const {
        return static_cast<std::int64_t>(ast_.getFieldOffset(&field) / 8);
    }

    void name_field(part& at, const clang::CXXRecordDecl& whole, const clang::FieldDecl& field) {
        const auto found = whole.lookup(field.getDeclName());
        const auto& owner = *llvm::cast<clang::CXXRecordDecl>(field.getParent());
        if (field.getAccess() != clang::AS_public) at.route.private_in.push_back(&owner);
        const bool is_closed = llvm::any_of(at.route.private_in, [&](const auto* record) {
            return built_.lowerer.sources.is_library(record->getLocation());
        });
        if (is_closed || field.getName().empty() || (!found.empty() && found.front() != &field))
            throw refusal{quoted(at) + " lies beside a lambda's captures, where it has no name "
                                       "that the host can use",
                          "capture the lambda itself"};
        at.route.names.push_back({&owner, &field});
    }

    /// `at` is `whole`, or a base of it.
    void read_fields(const part& at, const clang::CXXRecordDecl& whole) {
        const clang::CXXRecordDecl& record = *at.type->getAsCXXRecordDecl();
        if (record.isDynamicClass())
            or_gap(at, 8, [&] {
                throw refusal{"this needs the dynamic type of " + quoted(at) +
                                  ", which only the host knows",
                              "make a virtual function final, or for a virtual base's field, "
                              "capture a reference to it"};
            });
        for (const clang::CXXBaseSpecifier& base : record.bases()) {
            const clang::CXXRecordDecl& inherited = *base.getType()->getAsCXXRecordDecl();
            if (base.isVirtual() || inherited.isEmpty()) continue;
            part inner =
                inside(at, base.getType(), built_.lowerer.base_offset(record, inherited, false));
            if (base.getAccessSpecifier() != clang::AS_public && at.route.offsets.empty())
                inner.route.private_in.push_back(&record);
            or_gap(inner, size_of(inner.type), [&] {
                if (at.route.offsets.empty() && (inherited.isLambda() || is_array(inner.type)))
                    throw refusal{quoted(at) + " has a lambda's captures and a base with no name",
                                  "capture each part itself"};
                is_array(inner.type) ? read(inner) : read_fields(inner, whole);
            });
        }
        for (const clang::FieldDecl* field : record.fields()) {
            if (field->isZeroSize(ast_) || field->getType()->isIncompleteType()) continue;
            part inner = inside(at, field->getType(), offset_of(*field));
            inner.path.push_back(field);
            if (!is_std(&record, "array")) inner.name = joined(at.name, field->getName());
            const auto bits = static_cast<std::int64_t>(ast_.getFieldOffset(field) % 8);
            const std::int64_t size = field->isBitField()
                                          ? (bits + lower::bit_width(*field) + 7) / 8
                                          : size_of(inner.type);
            or_gap(inner, size, [&] {
                if (field->isBitField())
                    throw refusal{quoted(inner) + " is a bit-field, which cannot be passed alone",
                                  "copy it to a variable before the lambda"};
                if (at.route.offsets.empty()) name_field(inner, whole, *field);
                read(inner);
            });
        }
    }

    void read_record(part at, const clang::CXXRecordDecl& record) {
        const bool is_buffer = as_cleat(at.type, "buffer") != nullptr;
        if (!at.in_library && built_.lowerer.sources.is_library(record.getLocation()) &&
            !is_std(&record, "array") && !is_std(&record, "pair"))
            at.in_library = {quoted(at) + " is a '" + spelled(at.type) +
                                 "', whose contents a device cannot reach",
                             is_buffer ? "capture a view of it, as in [u = buffer.view()]"
                                       : "capture a vector, a span, a view, a value or a lambda"};
        if (record.isUnion())
            throw refusal{quoted(at) + " is a union that holds more than plain values",
                          "capture the member that is needed"};
        if (!holds_closures(at.type)) stop_naming(at);
        if (is_std(&record, "reference_wrapper") && !at.route.offsets.empty()) {
            at.in_library.reset();
            return read_pointer(inside(at, record.field_begin()->getType(), 0));
        }
        at.holders.push_back(record.getDefinition());
        read_fields(at, record);
    }

    void read_elements(part at, const clang::ConstantArrayType& array) {
        constexpr std::int64_t most = 64;
        if (array.getSExtSize() > most || holds_closures(at.type))
            throw refusal{quoted(at) + " holds lambdas, or more than " + std::to_string(most) +
                              " elements that are no plain values",
                          "use one array with an axis more"};
        stop_naming(at);
        for (std::int64_t k = 0; k < array.getSExtSize(); ++k) {
            part item = inside(at, array.getElementType(), k * size_of(array.getElementType()));
            item.name += "[" + std::to_string(k) + "]";
            or_gap(item, size_of(item.type), [&] { read(item); });
        }
    }

    /// Whether it is passed whole. The fields of `this`, and of a large struct, go one by one.
    bool is_one_value(const part& at) const {
        if (holds_closures(at.type)) return false;
        try {
            built_.types.describe(at.type);
        } catch (const refusal&) {
            if (at.type->isRecordType() || at.type->isArrayType()) return false;
            throw;
        }
        const clang::CXXRecordDecl* record = at.type->getAsCXXRecordDecl();
        const bool is_this = record && at.offset == 0 && record == at.this_class;
        return !record || record->isUnion() ||
               built_.lowerer.sources.is_library(record->getLocation()) ||
               llvm::any_of(record->fields(),
                            [](const auto* each) { return each->isBitField(); }) ||
               (!is_this && size_of(at.type) <= ir::largest_captured_value);
    }

    void read(const part& at) {
        const clang::CXXRecordDecl* record = at.type->getAsCXXRecordDecl();
        if (at.type->isReferenceType()) return read_reference(at, at.type->getPointeeType());
        if ((record && record->isEmpty()) || size_of(at.type) == 0) return;
        if (record && record->isLambda()) return read_closure(at, *record);
        or_gap(at, size_of(at.type), [&] {
            if (at.type->isFunctionPointerType() || at.type->isMemberPointerType())
                throw refusal{quoted(at) + " points to a function or a member of the host's",
                              "capture a lambda, or make it constexpr"};
            if (at.type->isPointerType())
                throw refusal{quoted(at) + " is a raw pointer, whose extent nobody knows",
                              "capture std::span(" + at.name +
                                  ", count) in its place, or a reference for one object"};
            if (is_array(at.type) || is_one_value(at))
                return add_parameter(at, [&](const std::string& name) {
                    read_field(built_, name, at.type, at.path, place(at));
                });
            if (record) return read_record(at, *record);
            read_elements(at, *ast_.getAsConstantArrayType(at.type));
        });
    }

    item_builder& built_;
    lambda_call& call_;
    ir::kernel& kernel_;
    const clang::ASTContext& ast_;
    /// The address of each variable that the neighbours capture by reference.
    std::map<const clang::ValueDecl*, ir::expr> shared_;
};

} // namespace

const clang::CXXRecordDecl* referred_function(clang::QualType of) {
    const auto* instance =
        dyn_cast_or_null<clang::ClassTemplateSpecializationDecl>(of->getAsCXXRecordDecl());
    return instance && instance->getName() == "function_reference" &&
                   lower::is_in_namespace(*instance, "cleat::detail")
               ? instance->getTemplateArgs()[0].getAsType()->getAsCXXRecordDecl()
               : nullptr;
}

ir::expr read_captures(item_builder& built, const clang::FunctionDecl& kernel,
                       const clang::ParmVarDecl& parameter, lambda_call& call) {
    part whole{.name = call.is_loop ? "" : parameter.getNameAsString(),
               .type = lower::type_declared_by(*referred_function(parameter.getType())),
               .is_neighbour = true};
    whole.route.function = llvm::count_if(
        kernel.parameters().take_front(parameter.getFunctionScopeIndex()),
        [](const clang::ParmVarDecl* each) { return referred_function(each->getType()); });
    built.kernel.has_captures = true;
    const ir::expr function = capture_reader(built, call).read_object(whole);
    ir::expr reference = built.new_object("reference", parameter.getType());
    built.set(field_named(reference, "function"), function);
    return reference;
}

} // namespace cleat::frontend
