#include "plan/type_match.hpp"

#include <cleat/half.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <span>

namespace cleat::detail {
namespace {

template <class T>
std::uint64_t bytes_of(T value) {
    std::uint64_t bytes = 0;
    std::memcpy(&bytes, &value, sizeof value);
    return bytes;
}

using metadata::type_kind;

/// Takes the kernel's fields in order, each against the caller's next.
class field_walk {
public:
    field_walk(const metadata::module& owner, const element_type& given)
        : module_(owner), list_(*given.fields), probe_(list_, given.size, given.alignment) {}

    /// `field` has its whole path for a name, and its offset in the whole object.
    void compare(const metadata::field& field) {
        if (has_ended_) return;
        const auto found = module_.types.find(field.type);
        const metadata::type* type = found == module_.types.end() ? nullptr : &found->second;
        if (type && skips_closed_field(field, *type)) return;
        if (!type) return compare_number(field);

        if (type->kind == type_kind::overlay) return skip_open_union(*type);
        if (type->kind == type_kind::enumeration)
            return compare(
                {field.name, type->element, field.offset, field.bit_offset, field.bit_width});
        for (const metadata::field& part : type->fields)
            compare({(field.name.empty() ? "" : field.name + ".") + part.name, part.type,
                     field.offset + part.offset, part.bit_offset, part.bit_width});
        const std::int64_t count = type->kind == type_kind::complex ? 2 : type->count;
        for (std::int64_t at = 0; at < count && !has_ended_; ++at)
            compare({field.name + "[" + std::to_string(at) + "]", type->element,
                     field.offset + at * size_of(module_, type->element)});
    }

    /// The fields of a struct of arrays that starts at `offset`.
    void compare_fields(const metadata::kernel& kernel, const declared_part& holder,
                        std::int64_t offset) {
        for (const declared_part& part : holder.fields) {
            if (!part.record) {
                const metadata::parameter& field = kernel.parameters[part.parameter];
                const std::int64_t at = offset + field.object_offset.value_or(0);
                field.kind == metadata::parameter_kind::value
                    ? compare({field.name, field.type, at})
                    : compare_array(field, at);
            } else if (const listed_field* given = peek();
                       given && same_name(part.record->type, given->type->name)) {
                ++next_;
            } else {
                compare_fields(kernel, part, offset + part.record->object_offset.value_or(0));
            }
        }
    }

    std::string difference() && {
        if (!has_ended_ && peek()) return "the caller's type has more fields than the kernel's";
        return std::move(difference_);
    }

private:
    const listed_field* peek() {
        while (next_ < fields_.size() && fields_[next_].is_empty) ++next_;
        return next_ < fields_.size() && fields_[next_].type ? &fields_[next_] : nullptr;
    }

    void end(std::string difference) {
        if (!has_ended_) difference_ = std::move(difference);
        has_ended_ = true;
    }

    void differ(const metadata::field& field, const listed_field& given) {
        end("the kernel's field '" + field.name + "' is " + field.type + ", the caller's " +
            std::string(given.type->name));
    }

    void compare_array(const metadata::parameter& field, std::int64_t offset) {
        const listed_field* given = peek();
        if (has_ended_) return;
        if (!given) return lacks(field.name);
        const bool is_vector = field.container == metadata::container_kind::vector;
        const metadata::field wanted{field.name,
                                     (is_vector ? "a vector of " : "a view of ") + field.type};
        // What a class holds cannot be seen, and so neither can where the next field starts.
        if (!given->array && !is_number(*given->type)) return end("");
        if (!given->array || field.by_reference || given->array->is_vector != is_vector ||
            std::cmp_not_equal(host_size(module_, field), given->type->size) ||
            !same_type(describe_type(module_, field.type, described_), *given->array->element))
            return differ(wanted, *given);
        if (const std::string inner = field_difference(module_, field.type, *given->array->element);
            !inner.empty())
            return end("in the elements of '" + field.name + "', " + inner);
        if (std::cmp_not_equal(probe_.offset_of_array(next_), offset))
            return is_elsewhere(field.name);
        ++next_;
    }

    void lacks(const std::string& field) {
        end(list_.is_complete ? "the caller's type lacks the field '" + field + "'" : "");
    }

    void is_elsewhere(const std::string& field) {
        end("the field '" + field + "' is at another offset in the caller's type");
    }

    // A union, or a class with constructors, is compared as a whole.
    bool skips_closed_field(const metadata::field& field, const metadata::type& type) {
        const listed_field* given = peek();
        if (!given || is_number(*given->type) || field.name.empty()) return false;
        if (given->is_union) {
            if (std::cmp_not_equal(type.size, given->type->size)) return false;
        } else if (unqualified(field.type) != unqualified(given->type->name)) {
            return false;
        } else if (!same_type(describe_type(module_, field.type, described_), *given->type)) {
            differ(field, *given);
        }
        ++next_;
        return true;
    }

    // GCC lists an anonymous union as its first member.
    void skip_open_union(const metadata::type& type) {
        const listed_field* given = peek();
        if (!given || type.fields.empty() ||
            type.fields[0].type != scalar_name(given->type->name) ||
            std::cmp_not_equal(type.size, given->type->size))
            return end("");
        ++next_;
    }

    void compare_number(const metadata::field& field) {
        const listed_field* given = peek();
        if (!given) return lacks(field.name);
        if (given->array) return differ(field, *given);
        const std::int64_t size = size_of(module_, field.type);
        if (!is_number(*given->type)) {
            // What a class holds cannot be seen, and so neither can where the next field starts.
            if (!given->is_union || std::cmp_not_equal(size, given->type->size)) return end("");
        } else if (scalar_name(given->type->name) != field.type) {
            return differ(field, *given);
        } else if (given->type->is_scalar && !is_at_its_place(field, size)) {
            return is_elsewhere(field.name);
        }
        ++next_;
    }

    // Whether a 1 in the caller's next field shows where the kernel looks for it.
    bool is_at_its_place(const metadata::field& field, std::int64_t size) {
        const auto offset = static_cast<std::size_t>(field.offset);
        const std::size_t bytes = field.bit_width != 0 ? 1 : static_cast<std::size_t>(size);
        const std::span object = probe_.mark(next_);
        if (offset + bytes > object.size()) return false;
        if (field.bit_width != 0) return (object[offset] >> field.bit_offset & 1) != 0;
        const auto one = convert_number(metadata::number::of_real(1), *scalar_named(field.type));
        return one && std::memcmp(&object[offset], &*one, bytes) == 0;
    }

    const metadata::module& module_;
    const field_list& list_;
    field_probe probe_;
    const std::vector<listed_field>& fields_ = probe_.fields();
    std::forward_list<element_type> described_;
    std::size_t next_ = 0;
    bool has_ended_ = false;
    std::string difference_;
};

} // namespace

const metadata::scalar_type* scalar_named(std::string_view name) {
    return metadata::find_scalar(scalar_name(name));
}

const element_type& describe_type(const metadata::module& owner, const std::string& name,
                                  std::forward_list<element_type>& storage) {
    const auto found = owner.types.find(name);
    const bool is_array =
        found != owner.types.end() && found->second.kind == metadata::type_kind::array;
    storage.push_front(
        {.name = name,
         .size = static_cast<std::size_t>(size_of(owner, name)),
         .alignment = static_cast<std::size_t>(alignment_of(owner, name)),
         .is_scalar = found == owner.types.end(),
         .has_element = is_array,
         .element = is_array ? &describe_type(owner, found->second.element, storage) : nullptr});
    return storage.front();
}

std::optional<std::uint64_t> convert_number(const metadata::number& value,
                                            const metadata::scalar_type& type) {
    static_assert(std::endian::native == std::endian::little, "modules are little-endian");
    try {
        const metadata::number stored = convert_to(type, value);
        if (!stored.is_real) {
            const bool is_exact =
                value.is_real ? stored.as_real() == value.real : stored.integer == value.integer;
            return is_exact ? std::optional<std::uint64_t>(stored.integer) : std::nullopt;
        }
        if (std::isinf(stored.real) && !std::isinf(value.as_real())) return std::nullopt;
        if (type.size == 2) return bytes_of(half(stored.real));
        return type.size == 4 ? bytes_of(static_cast<float>(stored.real)) : bytes_of(stored.real);
    } catch (const metadata::formula_error&) {
        return std::nullopt;
    }
}

bool shows_fields(const element_type& type) {
    return type.element ? shows_fields(*type.element) : type.has_fields;
}

std::string field_difference(const metadata::module& owner, const std::string& wanted,
                             const element_type& given) {
    const auto found = owner.types.find(wanted);
    if (found == owner.types.end() || !shows_fields(given)) return {};
    if (given.element) return field_difference(owner, found->second.element, *given.element);
    field_walk walk(owner, given);
    walk.compare({"", wanted});
    return std::move(walk).difference();
}

std::string field_difference(const metadata::module& owner, const metadata::kernel& kernel,
                             const declared_part& wanted, const element_type& given) {
    if (!given.has_fields) return {};
    field_walk walk(owner, given);
    walk.compare_fields(kernel, wanted, 0);
    return std::move(walk).difference();
}

} // namespace cleat::detail
