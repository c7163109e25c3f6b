// The JSON form of a module. Members that hold their default are left out, as read.cpp expects.
#include "metadata/types.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace cleat::metadata {
namespace {

using json = nlohmann::ordered_json;

json encode(const argument& source);
json encode(const array_access& source);
json encode(const expression& source);
json encode(const feature& source);
json encode(const field& source);
json encode(const parameter& source);
json encode(const requirement& source);
json encode(const specialization& source);
json encode(const variant& source);
json encode(const kernel& source);
json encode(const failure_site& source);
json encode(const line_mapping& source);

template <class T>
json encode(const std::vector<T>& items) {
    json list = json::array();
    for (const T& item : items) list.push_back(encode(item));
    return list;
}

json encode(const location& source) {
    json result;
    result["file"] = source.file;
    result["line"] = source.line;
    return result;
}

json encode(const expression& source) {
    const std::string& op = source.op;
    if (op == "integer") return source.integer;
    if (op == "real" && std::isfinite(source.real)) return source.real;
    json list = json::array();
    list.push_back(op);
    if (op == "real")
        list.push_back(std::isnan(source.real) ? "nan" : source.real > 0 ? "inf" : "-inf");
    const bool of_axis = op == "extent" || op == "stride";
    if (of_axis || op == "byte_offset" || op == "value") list.push_back(source.parameter);
    if (of_axis || op == "value" || op == "range" || op == "offset" || op == "index")
        list.push_back(source.integer);
    if (op == "value" || op == "convert") list.push_back(source.type);
    for (const expression& operand : source.operands) list.push_back(encode(operand));
    return list;
}

json encode(const field& source) {
    json result;
    result["name"] = source.name;
    result["type"] = source.type;
    result["offset"] = source.offset;
    if (source.bit_width != 0) {
        result["bit_offset"] = source.bit_offset;
        result["bit_width"] = source.bit_width;
    }
    return result;
}

json encode(const type& source) {
    json result;
    result["kind"] = name_of(source.kind);
    result["size"] = source.size;
    result["alignment"] = source.alignment;
    if (source.kind == type_kind::structure || source.kind == type_kind::overlay)
        result["fields"] = encode(source.fields);
    else
        result["element"] = source.element;
    if (source.kind == type_kind::array) result["count"] = source.count;
    if (source.kind == type_kind::enumeration) {
        json& enumerators = result["enumerators"] = json::object();
        for (const auto& [name, value] : source.enumerators) enumerators[name] = value;
    }
    return result;
}

json encode(const parameter& source) {
    json result;
    result["name"] = source.name;
    result["kind"] = name_of(source.kind);
    result["type"] = source.type;
    if (source.kind != parameter_kind::value) result["rank"] = source.rank;
    if (source.kind == parameter_kind::array) result["mode"] = name_of(source.mode);
    if (source.strided) result["strided"] = true;
    if (source.pointer) result["pointer"] = true;
    if (source.covered) result["covered"] = true;
    if (source.object_offset) result["object_offset"] = *source.object_offset;
    return result;
}

json encode(const requirement& source) {
    json result;
    result["condition"] = encode(source.condition);
    result["text"] = source.text;
    result["where"] = encode(source.where);
    if (source.implied) result["implied"] = true;
    return result;
}

json encode(const argument& source) {
    json result;
    result["role"] = name_of(source.role);
    switch (source.role) {
    case argument_role::integer: result["value"] = encode(source.value); break;
    case argument_role::table: result["table"] = source.table; break;
    case argument_role::failure:
    case argument_role::output: break;
    case argument_role::packed:
        result["size"] = source.size;
        result["members"] = encode(source.members);
        for (std::size_t at = 0; at < source.members.size(); ++at)
            result["members"][at]["offset"] = source.members[at].offset;
        break;
    default: result["parameter"] = source.parameter;
    }
    return result;
}

json encode(const feature& source) {
    json result;
    result["name"] = source.name;
    result["where"] = encode(source.where);
    return result;
}

json encode(const specialization& source) {
    json result;
    result["name"] = source.name;
    result["value"] = encode(source.value);
    return result;
}

json encode(const launch_geometry& source) {
    json result;
    result["axes"] = source.axes;
    result["items"] = encode(source.items);
    if (!source.preferred_group.empty()) result["preferred_group"] = source.preferred_group;
    return result;
}

json encode(const variant& source) {
    json result;
    result["name"] = source.name;
    result["checks"] = source.checks;
    result["index_bits"] = source.index_bits;
    result["device_class"] = device_kind_names.at(static_cast<std::size_t>(source.device_class));
    result["priority"] = source.priority;
    result["entry"] = source.entry;
    result["build_options"] = source.build_options;
    if (source.lanes != 1) result["lanes"] = source.lanes;
    if (source.private_bytes != 0) result["private_bytes"] = source.private_bytes;
    if (source.native_width != 1) result["native_width"] = source.native_width;
    if (source.constant_variables != 0) result["constant_variables"] = source.constant_variables;
    if (source.constant_bytes != 0) result["constant_bytes"] = source.constant_bytes;
    if (source.guard) result["guard"] = encode(*source.guard);
    result["features"] = encode(source.features);
    if (!source.specializations.empty()) result["specializations"] = encode(source.specializations);
    result["geometry"] = encode(source.geometry);
    result["arguments"] = encode(source.arguments);
    return result;
}

json encode(const array_access& source) {
    json result;
    result["parameter"] = source.parameter;
    if (source.writes) result["writes"] = true;
    if (source.position) {
        result["position"] = encode(*source.position);
        result["size"] = source.size;
    }
    if (source.condition) result["condition"] = encode(*source.condition);
    result["where"] = encode(source.where);
    return result;
}

json encode(const kernel& source) {
    json result;
    result["name"] = source.name;
    result["entry"] = source.entry;
    result["style"] = name_of(source.style);
    result["where"] = encode(source.where);
    result["range"]["rank"] = source.range_rank != 0 ? json(source.range_rank) : json();
    result["range"]["from"] = source.range_from.empty() ? json() : json(source.range_from);
    if (source.style == kernel_style::grouped) result["group"] = source.group;
    if (source.local_bytes != 0) result["local_bytes"] = source.local_bytes;
    if (source.prints) result["prints"] = true;
    if (source.object_size) result["object_size"] = *source.object_size;
    result["parameters"] = encode(source.parameters);
    result["requirements"] = encode(source.requirements);
    result["variants"] = encode(source.variants);
    if (!source.not_vectorized.empty()) {
        result["not_vectorized"] = source.not_vectorized;
        result["not_vectorized_at"] = encode(source.not_vectorized_at);
    }
    if (source.accesses) result["accesses"] = encode(*source.accesses);
    if (!source.not_split.empty()) {
        result["not_split"] = source.not_split;
        result["not_split_at"] = encode(source.not_split_at);
    }
    return result;
}

json encode(const failure_site& source) {
    json result;
    result["message"] = source.message;
    result["where"] = encode(source.where);
    result["function"] = source.function;
    if (!source.array.empty()) {
        result["array"] = source.array;
        result["axis"] = source.axis;
    }
    return result;
}

json encode(const line_mapping& source) {
    json result;
    result["generated_line"] = source.generated_line;
    result["where"] = encode(source.where);
    return result;
}

json encode(const module& source) {
    json result;
    result["format"] = "cleat.module";
    result["version"] = format_version;
    result["source"] = source.source;
    result["source_digest"] = source.source_digest;
    result["target"] = source.target;
    json& types = result["types"] = json::object();
    for (const auto& [name, definition] : source.types) types[name] = encode(definition);
    result["kernels"] = encode(source.kernels);
    result["failures"] = encode(source.failures);
    result["lines"] = encode(source.lines);
    json& tables = result["tables"] = json::array();
    for (const std::string& bytes : source.tables)
        tables.push_back(std::vector<std::uint8_t>(bytes.begin(), bytes.end()));
    return result;
}

std::string literal(const json& value) {
    return value.dump(-1, ' ', false, json::error_handler_t::replace);
}

std::string on_one_line(const json& value) {
    if (!value.is_structured() || value.empty()) return literal(value);
    std::string text;
    for (auto item = value.begin(); item != value.end(); ++item) {
        if (!text.empty()) text += ", ";
        if (value.is_object()) text += literal(item.key()) + ": ";
        text += on_one_line(*item);
    }
    return value.is_object() ? "{" + text + "}" : "[" + text + "]";
}

/// Expressions and lists of numbers stay on one line, whatever their length.
bool may_break(const json& value) {
    return !value.empty() && value.is_structured() &&
           (value.is_object() || value.front().is_structured());
}

bool holds_records(const json& value) {
    return value.is_array() && !value.empty() && value.front().is_object();
}

void print(const json& value, std::size_t indent, std::string& text) {
    constexpr std::size_t line_width = 120;
    if (!may_break(value) ||
        (!holds_records(value) && std::none_of(value.begin(), value.end(), holds_records))) {
        const std::string line = on_one_line(value);
        if (!may_break(value) || indent + line.size() <= line_width) {
            text += line;
            return;
        }
    }
    text += value.is_object() ? '{' : '[';
    for (auto item = value.begin(); item != value.end(); ++item) {
        text += item == value.begin() ? "\n" : ",\n";
        text.append(indent + 2, ' ');
        if (value.is_object()) text += literal(item.key()) + ": ";
        print(*item, indent + 2, text);
    }
    text += '\n';
    text.append(indent, ' ');
    text += value.is_object() ? '}' : ']';
}

} // namespace

std::string to_json(const module& description) {
    std::string text;
    print(encode(description), 0, text);
    return text + '\n';
}

} // namespace cleat::metadata
