#include "results.hpp"

#include "console.hpp"
#include "formats/text.hpp"
#include "metadata/types.hpp"
#include "plan/signature.hpp"
#include "replacing.hpp"

#include <algorithm>

namespace cleat::cli {
namespace {

/// A name after -o means its own launch's array, or else that of the last launch that has one.
std::size_t stage_with(const job& work, std::size_t own, const std::string& name) {
    const auto has = [&](std::size_t index) {
        return metadata::find_parameter(*work.stages[index].kernel, name) >= 0;
    };
    for (std::size_t index = work.stages.size(); !has(own) && index-- > 0;)
        if (has(index)) return index;
    return own;
}

[[noreturn]] void refuse_extension(const std::string& path) {
    std::vector<std::string> known;
    for (const format& kind : formats()) known.push_back("." + kind.extensions[0]);
    throw usage_error("the extension of " + quote(path) + " names no format; use one of " +
                      joined(known) + ", or write FORMAT:FILE");
}

} // namespace

std::vector<result> results_of(const job& work) {
    std::vector<result> results;
    for (const stage& step : work.stages) {
        const std::vector<array> arguments = step.final_arguments();
        for (result& earlier : results)
            earlier.intermediate |=
                std::ranges::count(arguments, earlier.data.data, &array::data) > 0;
        for (std::size_t k = 0; k < arguments.size(); ++k) {
            const metadata::parameter& parameter = step.kernel->parameters[k];
            if (!is_result(parameter)) continue;
            std::erase_if(results,
                          [&](const result& earlier) { return earlier.name == parameter.name; });
            results.push_back({parameter.name, arguments[k]});
        }
    }
    return results;
}

std::vector<result> all_results_of(const job& work) {
    std::vector<result> results = results_of(work);
    std::ptrdiff_t hidden = 0;
    for (std::size_t launch = 0; launch < work.stages.size(); ++launch) {
        const stage& step = work.stages[launch];
        const std::vector<array> arguments = step.final_arguments();
        for (std::size_t k = 0; k < arguments.size(); ++k) {
            const metadata::parameter& parameter = step.kernel->parameters[k];
            const auto holds_it = [&](const result& each) {
                return each.data.data == arguments[k].data &&
                       each.data.bytes().size() >= arguments[k].bytes().size();
            };
            if (!is_result(parameter) || std::ranges::any_of(results, holds_it)) continue;
            const std::string label = " (launch " + std::to_string(launch + 1) + ")";
            results.insert(results.begin() + hidden++, {parameter.name + label, arguments[k]});
        }
    }
    return results;
}

output_set::output_set(const job& outline, const session& source, const options& given) {
    for (std::size_t own = 0; own < given.launches.size(); ++own) {
        for (const assignment& wanted : given.launches[own].outputs) {
            const std::size_t stage = stage_with(outline, own, wanted.name);
            const metadata::kernel& kernel = *outline.stages[stage].kernel;
            const int position = parameter_position(kernel, wanted.name);
            if (!is_result(kernel.parameters[position]))
                throw usage_error("-o is for out and inout arrays, and " + quote(wanted.name) +
                                  " is neither: " + detail::to_string(kernel));
            const file_spec spec = parse_file_spec(wanted.value);
            const metadata::parameter& parameter = kernel.parameters[position];
            const read_request request =
                request_for(given, given.launches[stage], parameter,
                            resolve_type(source.description().types, parameter.type));
            std::optional<file_spec> origin;
            if (spec.is_standard_stream()) {
                if (given.json || uses_standard_output())
                    throw usage_error("standard output takes one thing: one -o NAME=-, or --json");
            } else {
                if (!spec.kind && !spec.path.starts_with("/dev/")) refuse_extension(spec.path);
                origin = check_replacing(wanted, request, source, given);
                for (const output& earlier : outputs_)
                    if (is_same_file(earlier.spec.path, spec.path))
                        throw usage_error("-o names " + quote(spec.path) + " twice");
            }
            output& added = outputs_.emplace_back();
            added.stage = stage;
            added.parameter = position;
            added.spec = spec;
            added.request = request;
            added.origin = origin;
            if (spec.is_standard_stream()) continue;
            in_context(spec.path, [&] { added.file.emplace(spec.path); });
            if (const auto folder = added.file->folder()) spill_into(*folder);
        }
    }
}

void output_set::attach(const job& work) {
    for (output& each : outputs_) {
        each.data = work.stages[each.stage].final_arguments()[each.parameter];
        if (!each.spec.kind)
            each.spec.kind = work.input_format ? work.input_format : format_named("json");
        const format& kind = *each.spec.kind;
        in_context(each.spec.path, [&] {
            if (kind.check) kind.check(each.data.type, each.data.extents);
            if (!each.origin) return;
            const blob old = read_input(each.spec, true);
            const format& old_kind = detect_format(old.view(), each.origin->kind);
            if (old_kind.read != kind.read)
                throw data_error("was read as " + old_kind.extensions[0] +
                                 ", and cannot be updated as " + kind.extensions[0] +
                                 "; name another file");
            if (kind.prepare_update)
                each.update = kind.prepare_update(old, each.request, each.data);
        });
    }
}

std::vector<array> output_set::arrays() const {
    std::vector<array> result;
    for (const output& each : outputs_) result.push_back(each.data);
    return result;
}

bool output_set::contains(const array& data) const {
    return std::ranges::any_of(outputs_,
                               [&](const output& each) { return each.data.data == data.data; });
}

bool output_set::uses_standard_output() const {
    return std::ranges::any_of(outputs_, [](const output& each) {
        return each.spec.is_standard_stream() || each.spec.path == "/dev/stdout";
    });
}

void output_set::write() {
    for (output& each : outputs_) {
        const destination out{
            [&](std::string_view bytes) { each.file ? each.file->write(bytes) : print(bytes); },
            [&](const std::string& text) { print_note(each.spec.path + " " + text); },
            each.request.rank};
        in_context(each.spec.path,
                   [&] { each.update ? each.update(out) : each.spec.kind->write(each.data, out); });
    }
    const interrupt_shield shield;
    for (output& each : outputs_)
        if (each.file) in_context(each.spec.path, [&] { each.file->commit(); });
}

} // namespace cleat::cli
