#include "properties.hpp"

#include "../cli/sample_types.hpp"
#include "cli/data/generate.hpp"
#include "cli/formats/format.hpp"

namespace cleat::fuzz {
namespace {

using namespace cli;

const std::vector<element_type>& element_types() {
    static const std::vector<element_type> result = [] {
        std::vector<element_type> list;
        for (const char* name : {"float", "double", "half", "int", "ulong", "bool", "colour",
                                 "complex", "triple", "point", "nested"})
            list.push_back(sample_type(name));
        return list;
    }();
    return result;
}

/// An input's first byte picks the element type and the rank.
read_request request_for(unsigned char choice) {
    const auto& types = element_types();
    return {
        .type = types[choice % types.size()], .rank = int(choice / types.size() % 3), .name = "x"};
}

std::string written(const format& kind, const array& data) {
    std::string bytes;
    kind.write(data, {[&bytes](std::string_view piece) { bytes += piece; }});
    return bytes;
}

std::vector<std::string> numbers_of(const array& data) {
    std::vector<std::string> numbers;
    const std::vector<leaf> leaves = leaves_of(data.type);
    for (std::int64_t k = 0; k < data.count(); ++k)
        for (const leaf& field : leaves)
            numbers.push_back(number_text(field.type, data.get(k, field)));
    return numbers;
}

/// An input is refused with a data_error, or else survives being written and read again.
bool check_format(const char* extension, std::string_view input) {
    if (input.empty()) return false;
    const format& kind = *format_named(extension);
    read_request request = request_for(input[0]);
    array data;
    try {
        data = read_array(kind, copy_of(input.substr(1)), request);
    } catch (const data_error&) {
        return false;
    }
    array_text(data);
    if (data.count() == 0) return true;
    request.rank = static_cast<int>(data.extents.size());
    request.extents = data.extents;
    request.table.decimal = '.';
    if (numbers_of(read_array(kind, copy_of(written(kind, data)), request)) != numbers_of(data))
        throw std::logic_error("the array changed when it was written and read again");
    return true;
}

/// Generators, shapes and single numbers, as the command line has them.
bool check_argument(std::string_view input) {
    if (input.empty()) return false;
    const element_type type = request_for(input[0]).type;
    const std::string_view text = input.substr(1);
    const leaf field = leaves_of(type).back();
    const array value = zeros(type, {});
    try {
        if (const auto recipe = parse_generator(text)) {
            if (recipe->extents && !recipe->extents->empty() &&
                parse_shape(shape_text(*recipe->extents)) != *recipe->extents)
                throw std::logic_error("the shape changed when it was written and read again");
            return generate(recipe->fill, recipe->seed.value_or(0), type, {3}).count() == 3;
        }
        if (!store_text(field.type, text, value.element(0) + field.offset)) return false;
    } catch (const data_error&) {
        return false;
    }
    const array again = zeros(type, {});
    if (!parse_number(field.type, text) ||
        !store_text(field.type, numbers_of(value).back(), again.element(0) + field.offset) ||
        numbers_of(again) != numbers_of(value))
        throw std::logic_error("the number changed when it was written and read again");
    return true;
}

/// Each text for a few types and ranks, and what cleat writes for each type.
std::vector<std::string> seeds(const char* extension, const std::vector<std::string>& texts) {
    std::vector<std::string> result;
    const std::size_t type_count = element_types().size();
    for (std::size_t choice = type_count; choice < 3 * type_count; ++choice) {
        const auto first = static_cast<char>(choice);
        if (extension)
            result.push_back(first + written(*format_named(extension),
                                             generate(pattern::random, choice,
                                                      request_for(choice).type, {2, 2})));
        for (const std::string& text : texts)
            if (choice % 3 != 1) result.push_back(first + text);
    }
    return result;
}

std::string npy_file(const std::string& header) {
    return std::string("\x93NUMPY\1\0", 8) + char(header.size()) + '\0' + header +
           std::string(48, '\0');
}

} // namespace

const std::vector<parser>& parsers() {
    static const std::vector<parser> all = {
        {"npy", [](std::string_view input) { return check_format("npy", input); },
         seeds("npy", {npy_file("{'descr': '>i2', 'fortran_order': True, 'shape': (4L, 2, 3)}"),
                       npy_file("{'descr': [(('t', 'y'), '<f2'), ('s', '<U2'), ('X', '>c8', (1,))"
                                "], 'fortran_order': False, 'shape': (2,)}")})},
        {"table", [](std::string_view input) { return check_format("csv", input); },
         seeds("csv", {"\xEF\xBB\xBFTitle\r\n\r\n\"Y\";X (m);\r\n1.000;2,5;\r\n# note\r\n3;4e1;",
                       "% red\n 1 0\t1\n0 blue  true\n", "value\n1,5\n'2'\n",
                       std::string("\xFF\xFE"
                                   "1\0|\0"
                                   "0\0",
                                   8)})},
        {"json", [](std::string_view input) { return check_format("json", input); },
         seeds("json", {R"({"x": [[1, nan, "-inf"], [0x1F, 2e0, true]]})", "[{x: 1.5, Y: -2}]",
                        "[[], []]"})},
        {"argument", check_argument,
         seeds(nullptr, {"random:4x5:seed=7", "iota:1e3,2", "-12.50D+01", "colour::blue", "+inf"})},
    };
    return all;
}

} // namespace cleat::fuzz
