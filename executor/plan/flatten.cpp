// From the structs that a caller passes to one argument for each of their fields.
#include "plan/signature.hpp"
#include "plan/type_match.hpp"

#include <cstring>

namespace cleat::detail {
namespace {

template <class T>
T read_word(const char* bytes, int position = 0) {
    T word{};
    std::memcpy(static_cast<void*>(&word), bytes + position * sizeof(void*), sizeof(void*));
    return word;
}

/// A view is a pointer, extents and strides, and a reference to one result only the first.
argument read_array(const metadata::parameter& field, std::int64_t element_size,
                    const char* bytes) {
    argument given{.kind = field.kind == metadata::parameter_kind::local
                               ? argument_kind::local
                               : argument_kind::host_array,
                   .writable = true,
                   .data = read_word<const void*>(bytes)};
    if (field.container == metadata::container_kind::vector) {
        given.extents =
            (read_word<const char*>(bytes, 1) - read_word<const char*>(bytes)) / element_size;
    } else if (field.fixed_extent) {
        given.extents = *field.fixed_extent;
    } else {
        for (int axis = 0; axis < field.rank; ++axis) {
            given.extents.push_back(read_word<std::int64_t>(bytes, 1 + axis));
            if (field.strided)
                given.strides.push_back(read_word<std::int64_t>(bytes, 1 + field.rank + axis));
        }
    }
    return given;
}

std::string subject_of(const metadata::array_struct& record) {
    return record.name.empty() ? "" : "parameter '" + record.name + "': ";
}

} // namespace

argument signature::read_field(std::size_t parameter, const void* bytes) const {
    const metadata::parameter& field = kernel_->parameters[parameter];
    if (field.kind == metadata::parameter_kind::value) return {.object = bytes};
    return read_array(field, types_[parameter].size, static_cast<const char*>(bytes));
}

void signature::add_fields(const declared_part& holder, const char* object,
                           std::vector<argument>& flat) const {
    for (const declared_part& part : holder.fields) {
        const auto find = [&](const auto& field, std::int64_t size) {
            const std::int64_t held = field.by_reference ? std::int64_t{sizeof(void*)} : size;
            if (*field.object_offset + held > holder.record->size)
                refuse("parameter '" + field.name + "': the field ends past its object");
            const char* bytes = object + *field.object_offset;
            return field.by_reference ? read_word<const char*>(bytes) : bytes;
        };
        if (part.record) {
            add_fields(part, find(*part.record, part.record->size), flat);
            continue;
        }
        const metadata::parameter& field = kernel_->parameters[part.parameter];
        if (field.pointer)
            refuse(part.parameter,
                   "a pointer in an object has no size; pass the fields one by one");
        flat.push_back(read_field(part.parameter, find(field, types_[part.parameter].host_size)));
    }
}

bool signature::is_object_for(const declared_part& part, const argument& given) const {
    const metadata::array_struct& wanted = *part.record;
    const element_type* type = given.object_type;
    if (!type || !given.object) return false;
    std::atomic<const element_type*>& agreed =
        agreed_types_[types_.size() + (wanted.name.empty() ? kernel_->structs.size()
                                                           : find_struct(*kernel_, wanted.name) -
                                                                 kernel_->structs.data())];
    if (agreed != type) {
        if (!same_name(wanted.type, type->name)) return false;
        if (std::cmp_not_equal(type->size, wanted.size))
            refuse(subject_of(wanted) + "the kernel's " + wanted.type + " has size " +
                   std::to_string(wanted.size) + ", the caller's " + std::to_string(type->size));
        const std::string difference = field_difference(*module_, *kernel_, part, *type);
        if (!difference.empty()) refuse(subject_of(wanted) + difference);
        agreed = type;
    }
    if (!given.writable && has_written_vector(*kernel_, part))
        refuse(subject_of(wanted) +
               "the kernel writes to a vector in it, but the argument is const or a temporary");
    return true;
}

void signature::take(std::span<const declared_part> parts, std::span<const argument>& rest,
                     std::vector<argument>& flat) const {
    for (const declared_part& part : parts) {
        if (rest.empty()) return;
        if (part.record && !is_object_for(part, rest[0])) {
            take(part.fields, rest, flat);
            continue;
        }
        if (part.record)
            add_fields(part, static_cast<const char*>(rest[0].object), flat);
        else
            flat.push_back(rest[0]);
        rest = rest.subspan(1);
    }
}

std::span<const argument> signature::flatten(std::span<const argument> given,
                                             std::vector<argument>& storage) const {
    const std::size_t count = kernel_->parameters.size();
    std::span<const argument> flat = given;
    if (kernel_->object_size || !kernel_->structs.empty()) {
        storage.reserve(count);
        std::span<const argument> rest = given;
        take(declared_, rest, storage);
        storage.insert(storage.end(), rest.begin(), rest.end());
        flat = storage;
    }
    if (flat.size() == count) return flat;

    const bool has_fields = kernel_->object_size.has_value();
    for (std::size_t at = 0; at < given.size() && given.size() == declared_.size(); ++at)
        if (!has_fields && declared_[at].record && !is_object_for(declared_[at], given[at]))
            refuse(subject_of(*declared_[at].record) + "expected a struct of type " +
                   declared_[at].record->type + ", given " + describe_given(given[at]));
    const std::size_t expected = has_fields ? count : declared_.size();
    refuse("expected " + std::to_string(expected) + (expected == 1 ? " argument" : " arguments") +
           (expected == count ? "" : ", or one for each field") + ", given " +
           std::to_string(given.size()) + ": " + to_string(*kernel_));
}

} // namespace cleat::detail
