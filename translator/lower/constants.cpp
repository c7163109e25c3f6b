// Globals, and the values that Clang's evaluator computes.
#include "ast/declarations.hpp"
#include "lower/program_lowerer.hpp"

namespace cleat::lower {

struct constant_builder {
    program_lowerer& program;
    std::map<std::int64_t, ir::expr> scalars;

    void put(std::int64_t offset, const ir::expr& scalar) {
        if (!ir::is_literal(scalar) || scalar->real != 0 || ir::bits_of(scalar) != 0)
            scalars[offset] = scalar;
    }

    void add_integer(const llvm::APSInt& value, ir::type of, std::int64_t offset) {
        const llvm::APInt bits = value.extend(std::max(128U, value.getBitWidth()));
        const auto word = [&](unsigned k) {
            return static_cast<std::int64_t>(bits.extractBitsAsZExtValue(64, 64 * k));
        };
        if (!ir::is_record(of)) return put(offset, ir::integer(of, word(0)));
        if (of != program.types.wide()) refuse_type();
        put(offset, ir::integer(ir::ulong_type(), word(0)));
        put(offset + 8, ir::integer(ir::ulong_type(), word(1)));
    }

    void add_real(const llvm::APFloat& value, ir::type of, std::int64_t offset) {
        if (!ir::is_floating(of)) refuse_type();
        if (value.isSignaling() && of->size <= 8) {
            const auto bits = static_cast<std::int64_t>(value.bitcastToAPInt().getZExtValue());
            ir::expr_node literal{.kind = ir::op::real, .of = of, .number = bits};
            literal.real = value.convertToDouble();
            return put(offset, ir::make(std::move(literal)));
        }
        if (of->size == 4) return put(offset, ir::real(of, value.convertToFloat()));
        if (of->size == 8) return put(offset, ir::real(of, value.convertToDouble()));
        std::array<char, 64> text{};
        value.convertToHexString(text.data(), 0, false, llvm::APFloat::rmNearestTiesToEven);
        put(offset, ir::real(of, std::strtold(text.data(), nullptr)));
    }

    [[noreturn]] static void refuse_type() {
        throw refusal{"a constant of this type is not available on devices",
                      "use float, double or a standard integer type"};
    }

    void add_bit_field(const llvm::APSInt& value, std::int64_t first_bit, unsigned width) {
        for (unsigned bit = 0; bit < std::min(width, value.getBitWidth()); ++bit) {
            if (!value[bit]) continue;
            ir::expr& byte = scalars[(first_bit + bit) / 8];
            byte = ir::integer(ir::byte_type(),
                               (byte ? byte->number : 0) | 1 << (first_bit + bit) % 8);
        }
    }

    void add_field(const clang::APValue& value, const clang::FieldDecl& member,
                   std::int64_t offset) {
        const std::int64_t bit =
            8 * offset + static_cast<std::int64_t>(program.ast.getFieldOffset(&member));
        if (!member.isBitField())
            add(value, member.getType(), bit / 8);
        else if (value.isInt())
            add_bit_field(value.getInt(), bit, bit_width(member));
    }

    void add_record(const clang::APValue& value, const clang::CXXRecordDecl& record,
                    std::int64_t offset) {
        unsigned number = 0;
        for (const clang::CXXBaseSpecifier& base : record.bases()) {
            const auto& decl = *base.getType()->getAsCXXRecordDecl();
            add(value.getStructBase(number++), base.getType(),
                offset + program.base_offset(record, decl, false));
        }
        for (const clang::FieldDecl* member : record.fields())
            add_field(value.getStructField(member->getFieldIndex()), *member, offset);
        for (const auto& [at, table] : program.vtable_pointers(record, {})) put(offset + at, table);
    }

    void add_array(const clang::APValue& value, clang::QualType item, std::int64_t offset) {
        const std::int64_t stride = program.types.lower(item)->size;
        const unsigned given = value.getArrayInitializedElts();
        for (unsigned k = 0; k < value.getArraySize(); ++k) {
            const std::size_t before = scalars.size();
            add(k < given ? value.getArrayInitializedElt(k) : value.getArrayFiller(), item,
                offset + k * stride);
            if (k >= given && scalars.size() == before) break;
        }
    }

    ir::variable object_of(const clang::APValue::LValueBase& base) {
        if (const auto* decl = base.dyn_cast<const clang::ValueDecl*>()) {
            if (const auto* object = dyn_cast<clang::TemplateParamObjectDecl>(decl))
                return program.constant(*object);
            if (const auto* unnamed = dyn_cast<clang::UnnamedGlobalConstantDecl>(decl))
                return program.constant_for(decl, "value", decl->getType(), unnamed->getValue());
            const auto* variable = dyn_cast<clang::VarDecl>(decl);
            if (variable && variable->hasGlobalStorage() &&
                !program.initializer_to_repeat(*variable))
                return program.global(*variable);
        }
        if (const auto info = base.dyn_cast<clang::TypeInfoLValue>())
            return program.type_info(clang::QualType(info.getType(), 0));
        const auto* source = base.dyn_cast<const clang::Expr*>();
        if (const auto* name = dyn_cast_or_null<clang::PredefinedExpr>(source))
            source = name->getFunctionName();
        if (const auto* literal = dyn_cast_or_null<clang::StringLiteral>(source))
            return program.text(literal->getBytes(), literal->getType());
        const auto* temporary = dyn_cast_or_null<clang::MaterializeTemporaryExpr>(source);
        if (temporary && temporary->getStorageDuration() == clang::SD_Static &&
            temporary->getOrCreateValue(false))
            return program.constant_for(temporary, "value", temporary->getType(),
                                        *temporary->getOrCreateValue(false));
        throw refusal{"this constant points to an object that does not exist on devices",
                      "point to a constexpr variable"};
    }

    ir::expr pointer(const clang::APValue& value, ir::type of) {
        const clang::APValue::LValueBase base = value.getLValueBase();
        const std::int64_t offset = value.getLValueOffset().getQuantity();
        if (!base) return ir::convert(of, ir::long_value(offset));
        if (const auto* function =
                dyn_cast_or_null<clang::FunctionDecl>(base.dyn_cast<const clang::ValueDecl*>()))
            return program.address_of(program.function_for(*function));
        const bool is_typed = ir::is_pointer(of) && !ir::is_void(of->element);
        const ir::expr object = ir::place_of(object_of(base));
        const ir::type part = is_typed ? of->element : ir::byte_type();
        return ir::convert(of, address_in(object, offset, part));
    }

    // As an element where it is one, or is one past the last, so that pointer arithmetic folds.
    static ir::expr address_in(const ir::expr& object, std::int64_t offset, ir::type part) {
        for (const std::int64_t past : {0, 1}) {
            const std::int64_t start = offset - past * part->size;
            const auto path = ir::find_path(object->of, start, part);
            if (!path) continue;
            if (path->empty() || !ir::is_array(path->back().owner))
                return ir::pointer_add(ir::address(ir::member(object, start, part)),
                                       ir::long_value(past));
            const auto [array, index] = path->back();
            return ir::address(ir::element(ir::member(object, start - index * part->size, array),
                                           ir::long_value(index + past)));
        }
        return ir::address(ir::member(object, offset, part));
    }

    void add_member_pointer(const clang::APValue& value, std::int64_t offset) {
        const clang::ValueDecl* member = value.getMemberPointerDecl();
        if (!member) return;
        const std::int64_t adjustment =
            program.ast.getMemberPointerPathAdjustment(value).getQuantity();
        if (const auto* method = dyn_cast<clang::CXXMethodDecl>(member)) {
            put(offset, program.address_of(program.method_pointer_target(*method)));
            put(offset + 8, ir::long_value(adjustment));
        } else {
            const auto bits = static_cast<std::int64_t>(program.ast.getFieldOffset(member));
            put(offset, ir::long_value(bits / 8 + adjustment + 1));
        }
    }

    void add(const clang::APValue& value, clang::QualType of, std::int64_t offset) {
        const ir::type lowered = program.types.lower(of);
        switch (value.getKind()) {
        case clang::APValue::None:
        case clang::APValue::Indeterminate: return;
        case clang::APValue::Int: return add_integer(value.getInt(), lowered, offset);
        case clang::APValue::Float: return add_real(value.getFloat(), lowered, offset);
        case clang::APValue::ComplexInt:
            add_integer(value.getComplexIntReal(), lowered->fields[0].of, offset);
            return add_integer(value.getComplexIntImag(), lowered->fields[0].of,
                               offset + lowered->size / 2);
        case clang::APValue::ComplexFloat:
            add_real(value.getComplexFloatReal(), lowered->fields[0].of, offset);
            return add_real(value.getComplexFloatImag(), lowered->fields[0].of,
                            offset + lowered->size / 2);
        case clang::APValue::LValue: return put(offset, pointer(value, lowered));
        case clang::APValue::MemberPointer: return add_member_pointer(value, offset);
        case clang::APValue::Struct: return add_record(value, *of->getAsCXXRecordDecl(), offset);
        case clang::APValue::Array:
            return add_array(value, program.ast.getAsArrayType(of)->getElementType(), offset);
        case clang::APValue::Union:
            if (value.getUnionField())
                add_field(value.getUnionValue(), *value.getUnionField(), offset);
            return;
        default: refuse_type();
        }
    }
};

namespace {

// Each work-item has its own {value, is_ready}, which named_place fills.
ir::variable computed_on_first_use(const std::string& name, ir::type of) {
    ir::type_node* record = ir::new_record(name + "_once");
    record->fields = {{"value", of, 0}, {"is_ready", ir::bool_type(), of->size}};
    record->alignment = of->alignment;
    record->size = of->size + of->alignment;
    ir::variable made = ir::new_variable(name, record);
    made->kept = ir::storage::item;
    made->contents[of->size] = ir::boolean(false);
    return made;
}

ir::variable zeroed_for_each_item(const std::string& name, ir::type of) {
    ir::variable made = ir::new_variable(name, of);
    made->kept = ir::storage::item;
    for (const ir::field& part : of->fields) made->contents[part.offset] = ir::zero(part.of);
    return made;
}

bool is_stream(clang::QualType of) {
    const clang::RecordDecl* record =
        of->isPointerType() ? of->getPointeeType()->getAsRecordDecl() : of->getAsRecordDecl();
    return record && record->getIdentifier() &&
           (record->getName() == "_IO_FILE" ||
            (record->isInStdNamespace() && record->getName().ends_with("stream")));
}

} // namespace

std::map<std::int64_t, ir::expr> program_lowerer::scalars(const clang::APValue& value,
                                                          clang::QualType of) {
    constant_builder builder{*this};
    builder.add(value, of, 0);
    return std::move(builder.scalars);
}

ir::variable program_lowerer::constant_for(const void* key, std::string name, clang::QualType of,
                                           const clang::APValue& value) {
    if (const auto found = globals_.find(key); found != globals_.end()) return found->second;
    const ir::variable made = ir::new_variable(std::move(name), types.lower(of));
    made->kept = ir::storage::constant;
    constexpr std::int64_t most_bytes = 64 << 20;
    if (made->of->size > most_bytes)
        throw refusal{"the constant '" + made->name + "' has " + std::to_string(made->of->size) +
                          " bytes, and the limit is " + std::to_string(most_bytes),
                      "pass it to the kernel as an array"};
    // Known before it is filled, since a constant may point to itself.
    if (key) globals_[key] = made;
    try {
        made->contents = scalars(value, of);
    } catch (const refusal&) {
        globals_.erase(key);
        throw;
    }
    return made;
}

ir::variable program_lowerer::constant(std::string name, clang::QualType of,
                                       const clang::APValue& value) {
    return constant_for(nullptr, std::move(name), of, value);
}

ir::variable program_lowerer::constant(const clang::TemplateParamObjectDecl& decl) {
    return constant_for(&decl, "argument", decl.getType(), decl.getValue());
}

ir::variable program_lowerer::text(llvm::StringRef bytes, clang::QualType of) {
    const ir::type lowered = types.lower(of);
    ir::variable& made = texts_[{bytes.str(), lowered}];
    if (made) return made;
    made = ir::new_variable("text", lowered);
    made->kept = ir::storage::constant;
    const std::int64_t unit = lowered->element->size;
    for (std::int64_t at = 0; at < std::min<std::int64_t>(std::ssize(bytes), lowered->size);
         at += unit) {
        std::int64_t value = 0;
        std::memcpy(&value, bytes.data() + at, unit);
        if (value != 0) made->contents[at] = ir::integer(lowered->element, value);
    }
    return made;
}

ir::variable program_lowerer::global(const clang::VarDecl& decl) {
    const clang::VarDecl* key = decl.getCanonicalDecl();
    if (const auto found = globals_.find(key); found != globals_.end()) return found->second;
    const std::string name = decl.getNameAsString();
    if (has_attribute(decl, "local")) {
        const ir::variable made =
            ir::new_variable(name, aligned_for(decl, types.lower(decl.getType())));
        made->kept = ir::storage::group;
        return globals_[key] = made;
    }
    if (is_in_namespace(decl, "__cleat_support") && !decl.isConstexpr())
        return globals_[key] = zeroed_for_each_item(name, types.lower(decl.getType()));
    // No other thread sees a work-item's heap, so a std::shared_ptr needs no atomic operations.
    if (name == "__libc_single_threaded" && decl.isExternC())
        return constant_for(key, name, decl.getType(),
                            clang::APValue(ast.MakeIntValue(1, decl.getType())));
    if (is_stateless(decl)) return constant_for(key, name, decl.getType(), clang::APValue());
    if (initializer_to_repeat(decl))
        return globals_[key] = computed_on_first_use(name, types.lower(decl.getType()));

    const std::string quoted = "'" + decl.getQualifiedNameAsString() + "'";
    if (is_stream(decl.getType()))
        throw refusal{"stream I/O through " + quoted + " is not available on devices",
                      "write to an out array, or call printf"};
    if (is_written(decl))
        throw refusal{"the mutable " + std::string(decl.isStaticLocal() ? "static" : "global") +
                          " variable " + quoted + " does not exist on devices",
                      "make it constexpr, or pass it to the kernel as a parameter"};

    const clang::VarDecl* definition = decl.getDefinition();
    if (!decl.getAnyInitializer(definition)) {
        if (!definition || !definition->isThisDeclarationADefinition())
            throw refusal{quoted + " is declared but not defined in this file",
                          "define it here as constexpr, or pass it to the kernel as a parameter"};
        return constant_for(key, name, definition->getType(), clang::APValue());
    }
    const clang::APValue* value = definition->evaluateValue();
    if (!value)
        throw refusal{"the global or static variable " + quoted + " is initialised at run time",
                      "make it const or constexpr, or pass it to the kernel as a parameter"};
    return constant_for(key, name, definition->getType(), *value);
}

} // namespace cleat::lower
