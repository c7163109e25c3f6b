// Arrays as nested JSON lists, in files and on the command line.
#include "formats/format.hpp"
#include "formats/json_tokens.hpp"
#include "formats/text.hpp"

#include <algorithm>
#include <cmath>

namespace cleat::cli {
namespace {

/// A data_error that gathers the path to the value, such as "[2].x", on its way out.
struct misfit : data_error {
    using data_error::data_error;
    std::string path;
};

template <class Step, class Action>
void at_step(Step step, Action action) {
    try {
        action();
    } catch (misfit& problem) {
        problem.path.insert(0, step());
        throw;
    }
}

class json_reader {
public:
    json_reader(json_document document, const read_request& request)
        : document_(std::move(document)), request_(request) {}

    /// The token of the value that holds the array. An object of named arrays, as
    /// `cleat run --json` prints it, is looked into unless it is itself an element.
    std::size_t find_root() const {
        if (token(0).kind != json_kind::object) return 0;
        const std::vector<std::string> keys = keys_of(0);
        std::size_t named = 0;
        for (std::size_t key = 1; key < document_.after(0); key = document_.after(key + 1))
            if (named == 0 && document_.text(key) == request_.name) named = key + 1;
        const auto is_key = [&](const member& field) {
            return find_name(keys, field.name).has_value();
        };
        if (request_.type.form != type_form::array &&
            std::ranges::any_of(request_.type.members, is_key))
            return named != 0 && !can_read(0) && can_read(named) ? named : 0;
        return named == 0 && keys.size() == 1 && token(2).kind == json_kind::list ? 2 : named;
    }

    bool can_read(std::size_t root) const {
        try {
            return read(root).count() >= 0;
        } catch (const data_error&) {
            return false;
        }
    }

    /// Lists of numbers, or of records of numbers, or else this very array under its name.
    bool holds_only_an_array() const {
        if (token(0).kind == json_kind::object) {
            const std::size_t root = find_root();
            return (root == 0 || keys_of(0) == std::vector{request_.name}) && can_read(root);
        }
        return holds_only_numbers(0);
    }

    array read(std::size_t root) const {
        const shape extents = find_shape(root);
        // Every element is at least one token. More means ragged lists, which fill() will place.
        const bool possible = element_count(extents) <= std::ssize(document_.tokens);
        array result = zeros(request_.type, possible ? extents : shape{0});
        char* next = possible ? result.data.get() : nullptr;
        try {
            fill(root, extents, next);
        } catch (const misfit& problem) {
            throw data_error((problem.path.empty() ? "" : "at " + problem.path + ": ") +
                             problem.what());
        }
        return result;
    }

private:
    const json_token& token(std::size_t at) const { return document_.tokens[at]; }

    std::vector<std::string> keys_of(std::size_t object) const {
        std::vector<std::string> keys;
        for (std::size_t key = object + 1; key < document_.after(object);
             key = document_.after(key + 1))
            keys.emplace_back(document_.text(key));
        return keys;
    }

    bool holds_only_numbers(std::size_t at) const {
        if (token(at).kind == json_kind::text) return spells_value({}, document_.text(at));
        const std::size_t key = token(at).kind == json_kind::object ? 1 : 0;
        for (std::size_t item = at + 1; item < document_.after(at);
             item = document_.after(item + key))
            if (!holds_only_numbers(item + key)) return false;
        return true;
    }

    /// Whether a value is nested as an element of `type` is, judging by its first parts.
    bool resembles(std::size_t at, const element_type& type) const {
        const json_kind kind = token(at).kind;
        const std::int64_t count = token(at).count;
        if (type.form == type_form::scalar) return kind == json_kind::text;
        if (kind == json_kind::object) return type.form != type_form::array;
        if (kind == json_kind::text)
            return type.form == type_form::complex || leaf_count(type) == 1;
        return (count == part_count(type) &&
                (count == 0 || resembles(at + 1, part_type(type, 0)))) ||
               is_flat_element(at, type);
    }

    /// A nested type may also be written as one list of all its numbers.
    bool is_flat_element(std::size_t list, const element_type& type) const {
        return token(list).count == leaf_count(type) &&
               document_.after(list) == list + 1 + token(list).count;
    }

    shape find_shape(std::size_t root) const {
        shape lengths;
        for (std::size_t at = root; token(at).kind == json_kind::list; ++at) {
            lengths.push_back(token(at).count);
            if (token(at).count > 0) continue;
            lengths.resize(std::max<std::size_t>(lengths.size(), request_.rank));
            return lengths;
        }
        // The first value at depth d is token root + d. The parameter's rank is the best guess at
        // how deep the elements lie; after that, deeper; after that, shallower.
        const std::size_t guess = std::min<std::size_t>(request_.rank, lengths.size());
        const auto axes_to = [&](std::size_t depth) {
            if (depth > max_rank)
                throw data_error("has more axes than the limit of " + std::to_string(max_rank));
            return shape(lengths.data(), lengths.data() + depth);
        };
        for (std::size_t depth = guess; depth <= lengths.size(); ++depth)
            if (resembles(root + depth, request_.type)) return axes_to(depth);
        for (std::size_t depth = guess; depth-- > 0;)
            if (resembles(root + depth, request_.type)) return axes_to(depth);
        return axes_to(guess);
    }

    [[noreturn]] void refuse(std::size_t at, const std::string& expected) const {
        std::string found = "an object";
        if (token(at).kind == json_kind::text) found = quote(document_.text(at));
        if (token(at).kind == json_kind::list)
            found = "a list of " + std::to_string(token(at).count);
        throw misfit("expected " + expected + ", but found " + found);
    }

    template <class Action>
    void for_each_item(std::size_t list, Action action) const {
        std::size_t item = list + 1;
        for (std::int64_t k = 0; k < token(list).count; ++k, item = document_.after(item))
            at_step([k] { return "[" + std::to_string(k) + "]"; }, [&] { action(k, item); });
    }

    /// With `next` null, checks only the lengths of the lists.
    void fill(std::size_t at, std::span<const std::int64_t> extents, char*& next) const {
        if (extents.empty()) {
            if (!next) return;
            read_element(at, request_.type, next);
            next += request_.type.size;
            return;
        }
        if (token(at).kind != json_kind::list || token(at).count != extents[0])
            refuse(at, "a list of " + std::to_string(extents[0]) + ", like the first");
        for_each_item(
            at, [&](std::int64_t, std::size_t item) { fill(item, extents.subspan(1), next); });
    }

    void read_number(std::size_t at, const scalar_type& type, char* to) const {
        try {
            if (token(at).kind == json_kind::text && store_text(type, document_.text(at), to))
                return;
        } catch (const data_error& problem) {
            throw misfit(problem.what());
        }
        refuse(at, expected_value(type));
    }

    void read_element(std::size_t at, const element_type& type, char* to) const {
        const json_kind kind = token(at).kind;
        if (type.form == type_form::scalar) return read_number(at, type.scalar, to);
        if (kind == json_kind::object && type.form != type_form::array)
            return read_fields(at, type, to);
        if (kind == json_kind::text && resembles(at, type)) {
            const leaf first = leaves_of(type).front();
            return read_number(at, first.type, to + first.offset);
        }
        if (kind == json_kind::list && token(at).count == part_count(type))
            return for_each_item(at, [&](std::int64_t k, std::size_t item) {
                read_element(item, part_type(type, k), to + part_offset(type, k));
            });
        if (kind != json_kind::list || !is_flat_element(at, type))
            refuse(at, type.name + " (" + (type.form == type_form::array ? "" : "an object, or ") +
                           "a list of " + std::to_string(part_count(type)) + ")");
        const std::vector<leaf> leaves = leaves_of(type);
        for_each_item(at, [&](std::int64_t k, std::size_t item) {
            read_number(item, leaves[k].type, to + leaves[k].offset);
        });
    }

    static const member& field_named(const element_type& type, std::string_view key) {
        for (const member& field : type.members)
            if (field.name == key) return field;
        std::vector<const member*> fields;
        std::vector<std::string> names;
        for (const auto* group : {&type.members, &type.aliases}) {
            for (const member& field : *group) {
                fields.push_back(&field);
                names.push_back(field.name);
            }
        }
        if (const auto position = find_name(names, key)) return *fields[*position];
        const std::string hint = suggestion(key, names);
        throw misfit(type.name + " has no field " + quote(key) +
                     (hint.empty() ? "; its fields are " + joined(names) : hint));
    }

    void read_fields(std::size_t object, const element_type& type, char* to) const {
        std::vector<const member*> given;
        for (std::size_t key = object + 1; key < document_.after(object);
             key = document_.after(key + 1)) {
            const member& field = field_named(type, document_.text(key));
            if (std::ranges::count(given, &field) > 0)
                throw misfit("field " + quote(field.name) + " is given twice");
            given.push_back(&field);
            at_step([&] { return "." + field.name; },
                    [&] { read_element(key + 1, field.type, to + field.offset); });
        }
        for (const member& field : type.members) {
            const auto stands_for_field = [&](const member* other) {
                const bool alias = std::ranges::any_of(
                    type.aliases, [other](const member& name) { return &name == other; });
                return other == &field ||
                       (alias && other->offset < field.offset + field.type.size &&
                        field.offset < other->offset + other->type.size);
            };
            if (leaf_count(field.type) > 0 && std::ranges::none_of(given, stands_for_field))
                throw misfit("field " + quote(field.name) + " of " + type.name + " is missing");
        }
    }

    json_document document_;
    const read_request& request_;
};

void append_element(std::string& text, const element_type& type, const char* from) {
    if (type.form == type_form::scalar) {
        const number value = load(type.scalar, from);
        if (type.scalar.kind == scalar_kind::boolean) {
            text += to_double(value) != 0 ? "true" : "false";
            return;
        }
        const std::string_view quotes = std::isfinite(to_double(value)) ? "" : "\"";
        text += quotes;
        append_number(text, type.scalar, value);
        text += quotes;
        return;
    }
    const bool object = type.form == type_form::record;
    text += object ? '{' : '[';
    for (std::int64_t k = 0; k < part_count(type); ++k) {
        if (k > 0) text += ", ";
        if (object) text += json_string(type.members[k].name) + ": ";
        append_element(text, part_type(type, k), from + part_offset(type, k));
    }
    text += object ? '}' : ']';
}

void append_axis(std::string& text, const array& data, std::size_t axis, std::int64_t& next,
                 const destination& out) {
    out.drain(text);
    if (axis == data.extents.size()) return append_element(text, data.type, data.element(next++));
    text += '[';
    for (std::int64_t k = 0; k < data.extents[axis]; ++k) {
        if (k > 0) text += ", ";
        append_axis(text, data, axis + 1, next, out);
    }
    text += ']';
}

} // namespace

array read_json(const blob& file, const read_request& request) {
    std::string converted;
    const json_reader reader(tokenize_json(as_utf8(file.view(), converted)), request);
    return reader.read(reader.find_root());
}

bool is_json_array(const blob& file, const read_request& request) {
    // A result may be large, and this much shows that it has neither text nor names.
    if (file.view().starts_with('[') && file.view().find('"') == std::string_view::npos)
        return true;
    std::string converted;
    try {
        return json_reader(tokenize_json(as_utf8(file.view(), converted)), request)
            .holds_only_an_array();
    } catch (const data_error&) {
        return false;
    }
}

updater prepare_json_update(const blob& file, const read_request& request, const array& data) {
    std::string converted;
    const std::string_view text = as_utf8(file.view(), converted);
    if (!trimmed(text).starts_with('{')) return {};
    const std::string_view old =
        source_of(text, json_reader(tokenize_json(text), request).find_root());
    return [file, data, before = std::string(text.data(), old.data()),
            after = std::string(old.end(), text.end())](const destination& out) {
        std::string updated = before;
        write_json_value(data, {[&](std::string_view piece) { updated += piece; }});
        out.write(encoded_like(file.view(), std::move(updated += after)));
    };
}

void write_json_value(const array& data, const destination& out) {
    std::string text;
    std::int64_t next = 0;
    append_axis(text, data, 0, next, out);
    out.write(text);
}

} // namespace cleat::cli
