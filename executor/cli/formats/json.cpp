// Arrays as nested JSON lists, in files and on the command line.
#include "cli/formats/format.hpp"
#include "cli/formats/literal.hpp"

#include <cmath>
#include <span>

namespace cleat::cli {
namespace {

/// A nested type may also be written as one list of all its numbers.
bool is_flat_element(const literal& list, const element_type& type) {
    return list.size() == leaf_count(type) && std::ranges::all_of(list.items, &literal::is_word);
}

/// Whether a value is nested as an element of `type` is, judging by its first parts.
bool resembles(const literal& value, const element_type& type) {
    if (type.form == type_form::scalar) return value.is_word();
    if (value.is_object()) return type.form != type_form::array;
    if (value.is_word()) return type.form == type_form::complex || leaf_count(type) == 1;
    return is_flat_element(value, type) ||
           (value.size() == part_count(type) &&
            (value.items.empty() || resembles(value.items[0], part_type(type, 0))));
}

/// The parameter's rank is the best guess at how deep the elements lie; after that, deeper; after
/// that, shallower.
shape find_shape(const literal& root, const read_request& request) {
    std::vector<const literal*> firsts = {&root};
    shape lengths;
    for (; firsts.back()->is_list(); firsts.push_back(firsts.back()->items.data())) {
        lengths.push_back(firsts.back()->size());
        if (lengths.back() > 0) continue;
        lengths.resize(std::max<std::size_t>(lengths.size(), request.rank));
        return lengths;
    }
    const std::size_t guess = std::min<std::size_t>(request.rank, lengths.size());
    std::size_t rank = guess;
    for (std::size_t depth = 0; depth < guess; ++depth)
        if (resembles(*firsts[depth], request.type)) rank = depth;
    for (std::size_t depth = firsts.size(); depth-- > guess;)
        if (resembles(*firsts[depth], request.type)) rank = depth;
    if (rank > max_rank)
        throw data_error("has more axes than the limit of " + std::to_string(max_rank));
    lengths.resize(rank);
    return lengths;
}

[[noreturn]] void refuse(const literal& value, const std::string& expected) {
    throw data_error("expected " + expected + ", but found " +
                     (value.is_word()   ? quote(value.text)
                      : value.is_list() ? "a list of " + std::to_string(value.size())
                                        : "an object"));
}

void read_number(const literal& value, const leaf& field, char* element) {
    if (!value.is_word() || !store_text(field.type, value.text, element + field.offset))
        refuse(value, expected_value(field.type));
}

class json_reader {
public:
    array read(const literal& root, const read_request& request) {
        const shape extents = find_shape(root, request);
        try {
            // Ragged lists could claim any size, so they are refused before anything is allocated.
            for_each_element(root, extents, [](const literal&) {});
            array result = zeros(request.type, extents);
            std::int64_t next = 0;
            for_each_element(root, extents, [&](const literal& value) {
                read_element(value, request.type, result.element(next++));
            });
            return result;
        } catch (const data_error& problem) {
            throw data_error((path_.empty() ? "" : "at " + path_ + ": ") + problem.what());
        }
    }

private:
    void descend(const std::string& step, auto action) {
        path_ += step;
        action();
        path_.resize(path_.size() - step.size());
    }

    void for_each_item(const literal& list, auto action) {
        for (std::int64_t k = 0; k < list.size(); ++k)
            descend("[" + std::to_string(k) + "]", [&] { action(k, list.items[k]); });
    }

    void for_each_element(const literal& value, std::span<const std::int64_t> extents,
                          const std::function<void(const literal&)>& action) {
        if (extents.empty()) return action(value);
        if (!value.is_list() || value.size() != extents[0])
            refuse(value, "a list of " + std::to_string(extents[0]) + ", like the first");
        for_each_item(value, [&](std::int64_t, const literal& item) {
            for_each_element(item, extents.subspan(1), action);
        });
    }

    void read_element(const literal& value, const element_type& type, char* to) {
        if (type.form == type_form::scalar || (value.is_word() && resembles(value, type)))
            return read_number(value, leaves_of(type)[0], to);
        if (value.is_object() && type.form != type_form::array) return read_fields(value, type, to);
        if (value.is_list() && value.size() == part_count(type))
            return for_each_item(value, [&](std::int64_t k, const literal& item) {
                read_element(item, part_type(type, k), to + part_offset(type, k));
            });
        if (!value.is_list() || !is_flat_element(value, type))
            refuse(value, type.name + " (" +
                              (type.form == type_form::array ? "" : "an object, or ") +
                              "a list of " + std::to_string(part_count(type)) + ")");
        const std::vector<leaf> leaves = leaves_of(type);
        for_each_item(
            value, [&](std::int64_t k, const literal& item) { read_number(item, leaves[k], to); });
    }

    /// Any member of a union stands for the others that it overlaps.
    void read_fields(const literal& object, const element_type& type, char* to) {
        std::vector<std::string> names = texts_of(type.members, &member::name);
        for (const member& alias : type.aliases) names.push_back(alias.name);
        const std::size_t own = type.members.size();
        std::vector<bool> given(names.size());
        for (std::int64_t k = 0; k < object.size(); k += 2) {
            const std::string& key = object.items[k].text;
            const std::optional<std::size_t> found = find_name(names, key);
            if (!found)
                throw data_error(type.name + " has no field " + quote(key) +
                                 suggestion(key, names, "; its fields are " + join(names)));
            if (given[*found]) throw data_error("field " + quote(key) + " is given twice");
            given[*found] = true;
            const member& field = *found < own ? type.members[*found] : type.aliases[*found - own];
            descend("." + field.name,
                    [&] { read_element(object.items[k + 1], field.type, to + field.offset); });
        }
        for (std::size_t k = 0; k < own; ++k) {
            const member& field = type.members[k];
            const auto stands_in = [&](const member& alias) {
                return given[own + (&alias - type.aliases.data())] &&
                       alias.offset < field.offset + field.type.size &&
                       field.offset < alias.offset + alias.type.size;
            };
            if (!given[k] && leaf_count(field.type) > 0 &&
                std::ranges::none_of(type.aliases, stands_in))
                throw data_error("field " + quote(field.name) + " of " + type.name + " is missing");
        }
    }

    /// To the value that is being read, as in "[2].x". An exception leaves it at the fault.
    std::string path_;
};

bool can_read(const literal& root, const read_request& request) {
    try {
        json_reader().read(root, request);
        return true;
    } catch (const data_error&) {
        return false;
    }
}

/// The value that holds the array. An object of named arrays, as `cleat run --json` prints it, is
/// looked into unless it is itself an element.
const literal* find_root(const literal& whole, const read_request& request) {
    const std::vector<std::string> keys = whole.keys();
    const literal* named = whole.find(request.name);
    const auto is_key = [&](const member& field) {
        return find_name(keys, field.name).has_value();
    };
    if (request.type.form != type_form::array && std::ranges::any_of(request.type.members, is_key))
        return named && !can_read(whole, request) && can_read(*named, request) ? named : &whole;
    if (named) return named;
    return keys.size() == 1 && whole.items[1].is_list() ? &whole.items[1] : &whole;
}

bool holds_only_numbers(const literal& value) {
    const std::int64_t step = value.is_object() ? 2 : 1;
    for (std::int64_t k = step - 1; k < value.size(); k += step)
        if (!holds_only_numbers(value.items[k])) return false;
    return !value.is_word() || parse_number({}, value.text);
}

void append_element(std::string& text, const element_type& type, const char* from) {
    if (type.form == type_form::scalar) {
        const number value = load(type.scalar, from);
        if (type.scalar.kind == scalar_kind::boolean)
            text += value != 0 ? "true" : "false";
        else if (std::isfinite(value))
            text += number_text(type.scalar, value);
        else
            text += json_string(number_text(type.scalar, value));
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

array read_json(const blob& file, const read_request& request) {
    return json_reader().read(*find_root(parse_json(decode(file).text.view()), request), request);
}

updater prepare_json_update(const blob& file, const read_request& request, const array& data) {
    const decoded_text old = decode(file);
    if (!trimmed(old.text.view()).starts_with('{')) return {};
    std::vector<std::string_view> sources;
    const literal whole = parse_literal(old.text.view(), &sources);
    const literal& root = *find_root(whole, request);
    if (&root == &whole) return {};
    return [old, data, replaced = sources[&root - whole.items.data()]](const destination& out) {
        std::string text(old.text.view().begin(), replaced.begin());
        write_json_value(data, {[&](std::string_view piece) { text += piece; }});
        out.write(old.encode(text.append(replaced.end(), old.text.view().end())));
    };
}

void write_json(const array& data, const destination& out) {
    write_json_value(data, out);
    out.write("\n");
}

} // namespace

const format json_format = {{"json"}, "", read_json, write_json, nullptr, prepare_json_update};

bool is_json_array(const blob& file, const read_request& request) {
    // A result may be large, and this much shows that it has neither text nor names.
    if (file.view().starts_with('[') && !contains(file.view(), "\"")) return true;
    try {
        const literal whole = parse_json(decode(file).text.view());
        if (!whole.is_object()) return holds_only_numbers(whole);
        const literal& root = *find_root(whole, request);
        return (&root == &whole || whole.keys() == std::vector{request.name}) &&
               can_read(root, request);
    } catch (const data_error&) {
        return false;
    }
}

void write_json_value(const array& data, const destination& out) {
    std::string text;
    std::int64_t next = 0;
    append_axis(text, data, 0, next, out);
    out.write(text);
}

} // namespace cleat::cli
