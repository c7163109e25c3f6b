// cleat run.
#include "commands.hpp"
#include "console.hpp"
#include "execute.hpp"
#include "formats/json_tokens.hpp"
#include "formats/print.hpp"
#include "results.hpp"

namespace cleat::cli {
namespace {

void print_json(const std::vector<result>& results) {
    print("{");
    for (const result& each : results) {
        print((&each == results.data() ? "" : ", ") + json_string(each.name) + ": ");
        write_json_value(each.data, {print});
    }
    print("}\n");
}

void print_for_people(const std::vector<result>& results) {
    for (const result& each : results) {
        const array& data = each.data;
        const std::string extents =
            data.extents.empty() ? "" : "[" + shape_text(data.extents) + "]";
        const std::string values = array_text(data);
        print(emphasized(each.name) + ": " + data.type.name + extents + " =" +
              (values.find('\n') == values.npos ? " " : "\n") + values + "\n");
    }
}

} // namespace

int run_command(const options& given) {
    session source(given);
    if ((given.debug || given.sanitize) && !source.wants_host())
        throw usage_error("--debug and --sanitize go with --device host");
    job work = outline_job(source.description(), given);
    output_set outputs(work, source, given);
    load_arguments(work, source.description(), given);
    outputs.attach(work);

    std::vector<result> printed = results_of(work);
    if (!given.json)
        std::erase_if(printed, [&](const result& each) {
            return each.intermediate || outputs.contains(each.data) ||
                   outputs.uses_standard_output() || work.shared.contains(each.data.data.get());
        });
    std::vector<array> wanted = outputs.arrays();
    for (const result& each : printed) wanted.push_back(each.data);
    {
        const output_diversion diversion(given.json || outputs.uses_standard_output());
        if (source.wants_host())
            run_on_host(source, given, work);
        else
            run_on_device(source, work, wanted);
    }
    outputs.write();
    if (given.json)
        print_json(printed);
    else
        print_for_people(printed);
    return 0;
}

} // namespace cleat::cli
