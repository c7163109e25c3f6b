// Runs the files in ir/. Each has the cases of one pass or analysis: a line that starts with `==`
// and says what is shown, the input, a line `--`, and what must come of it. With CLEAT_UPDATE_IR=1
// the results are written to the files instead, to be read in the diff.
#include "ir/print.hpp"
#include "ir_parser.hpp"
#include "subjects.hpp"

#include <doctest/doctest.h>

#include <filesystem>
#include <fstream>
#include <regex>

namespace cleat::test {

using namespace ir;
using role = launch_input::role;

ir_case::ir_case(std::string_view text) : code(parse(text, program.functions).back()) {
    ir::kernel& made =
        program.kernels.emplace_back(ir::kernel{.description = {.entry = "entry"}, .item = code});
    std::vector<metadata::parameter>& parameters = made.description.parameters;
    for (const variable& each : code->parameters) {
        const std::size_t split = each->name.find("_extent");
        if (each->name == "i" || each->name == "j" || each->name == "first") {
            made.inputs.push_back({role::global_index, 0, made.description.range_rank++});
        } else if (each->name == "local") {
            made.inputs.push_back({role::local_index});
            made.description.style = metadata::kernel_style::grouped;
        } else if (split != std::string::npos) {
            made.inputs.push_back({role::extent, parameters.size() - 1, each->name.back() - '0'});
            parameters.back().rank = made.inputs.back().axis + 1;
            parameters.back().pointer = false;
        } else {
            const bool is_array = is_pointer(each->of);
            made.inputs.push_back({is_array ? role::data : role::value, parameters.size()});
            made.sources.push_back({.of = is_array ? each->of->element : each->of});
            parameters.push_back({.name = each->name,
                                  .kind = is_array ? metadata::parameter_kind::array
                                                   : metadata::parameter_kind::value,
                                  .rank = is_array,
                                  .pointer = is_array});
        }
    }
}

tiling::tile ir_case::tile() {
    tiling::tile work{.code = *code, .lanes = 8};
    for (const variable& each : code->parameters) {
        if (each->name == "lane") work.lane = each;
        if (each->name == "first") work.first = each;
        if (each->name.find("_extent") != std::string::npos) work.extents.insert(each.get());
    }
    std::erase(work.code.parameters, work.lane);
    return work;
}

std::string text_of(const expr& e) {
    if (!e) return "none";
    const std::string text = print({.body = {leave(nullptr, e)}});
    const std::size_t start = text.find("return(") + 7;
    return std::regex_replace(text.substr(start, text.size() - start - 2), std::regex(R"(:\w+\*?)"),
                              "");
}

std::string text_of(const metadata::expression& formula) {
    if (formula.op == "integer") return std::to_string(formula.integer);
    std::string text =
        formula.op + "(" + formula.parameter + (formula.parameter.empty() ? formula.type : "");
    if (formula.operands.empty() && formula.op != "any" && formula.op != "separate")
        text += (text.ends_with('(') ? "" : ", ") + std::to_string(formula.integer);
    for (const metadata::expression& operand : formula.operands)
        text += (text.ends_with('(') ? "" : ", ") + text_of(operand);
    return text + ")";
}

namespace {

std::string result_of(const subject& tested, const std::string& input) {
    ir_case run(input);
    for (const function* each : callees_first(*run.code)) validate(*each, tested.terms.needs);
    try {
        tested.run(run);
    } catch (const tiling::obstacle& why) {
        return "obstacle: " + why.reason + "\n";
    }
    for (const function* each : callees_first(*run.code)) {
        validate(*each, tested.terms.needs | tested.terms.gives);
        if (tested.changes_code) run.findings << print(*each);
    }
    return run.findings.str();
}

std::string read_file(const std::filesystem::path& path) {
    std::ostringstream text;
    text << std::ifstream(path).rdbuf();
    return text.str();
}

void check_file(const subject& tested, const std::filesystem::path& path) {
    const std::string text = read_file(path);
    INFO(path.string());
    REQUIRE(text.starts_with("== "));
    std::string updated;
    for (std::size_t start = 0; start < text.size();) {
        const std::size_t input = text.find('\n', start) + 1;
        const std::size_t output = text.find("\n--\n", start) + 4;
        const std::size_t end = std::min(text.find("\n== ", output - 1), text.size());
        const std::string result = result_of(tested, text.substr(input, output - 3 - input));
        INFO(text.substr(start, input - start));
        if (!std::getenv("CLEAT_UPDATE_IR")) CHECK(result == text.substr(output, end - output));
        updated += (start == 0 ? "" : "\n") + text.substr(start, output - start) + result;
        start = end + 1;
    }
    if (std::getenv("CLEAT_UPDATE_IR")) std::ofstream(path) << updated;
}

TEST_CASE("each pass and analysis gives what its file shows") {
    std::vector<subject> all = pass_subjects();
    std::ranges::move(analysis_subjects(), std::back_inserter(all));
    std::ranges::move(gpu_subjects(), std::back_inserter(all));
    std::ranges::move(sharing_subjects(), std::back_inserter(all));
    const std::filesystem::path folder = IR_FOLDER;
    for (const subject& tested : all)
        check_file(tested, folder / (std::string(tested.terms.pass) + ".ir"));
    CHECK(std::ranges::distance(std::filesystem::directory_iterator(folder)) == std::ssize(all));
}

TEST_CASE("printed code reads back as it was") {
    const std::string text = R"(function f(p:int*, n:uint, x:float) -> float
  declare a:int[2]
  %t:long = (long(n) * -3L)
  switch #1(n)
  case 1 2
    a[1] = *(advance(p, %t))
    exit #1
  default
    old:int = atomic_add(p, clz<int>(n))
  return(select((x < float(0.5)), -(x), sqrt(x)))
)";
    CHECK(print(*ir_case(text).code) == text);
}

TEST_CASE("the validator rejects wrong types, stray exits and broken contracts") {
    const auto check = [](const char* body, unsigned forms = 0) {
        validate(*ir_case(std::string("function f(x:int, p:int*) -> void\n") + body).code, forms);
    };
    CHECK_THROWS_AS(check("  x = true"), internal_error);
    CHECK_THROWS_AS(check("  exit #3"), internal_error);
    CHECK_THROWS_AS(check("  x = (1 + atomic_add<int>(p, 1))"), internal_error);
    const std::vector<std::pair<const char*, unsigned>> breaches{
        {"  mark #1", form::structured},
        {"  call(ulong(x))", form::direct_calls},
        {"  trap \"no\"", form::no_failures},
        {"  print(x)", form::no_printing},
        {"  a:int[2] = int[2]()", form::no_array_assignments},
        {"  x = *(p)", form::address_spaces},
        {"  return", form::flat},
        {"  *(p) = x", form::offsets}};
    for (const auto& breach : breaches) {
        CHECK_NOTHROW(check(breach.first));
        CHECK_THROWS_AS(check(breach.first, breach.second), internal_error);
    }
}

} // namespace
} // namespace cleat::test
