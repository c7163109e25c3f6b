#include "cli/job/results.hpp"

#include "cli/user/console.hpp"
#include "plan/signature.hpp"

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

} // namespace

std::vector<result> results_of(const job& work) {
    std::vector<result> results;
    for (std::size_t index = 0; index < work.stages.size(); ++index) {
        const std::vector<array> arguments = work.stages[index].final_arguments();
        for (result& earlier : results)
            earlier.is_intermediate |=
                std::ranges::count(arguments, earlier.data.data, &array::data) > 0;
        for (std::size_t k = 0; k < arguments.size(); ++k) {
            const metadata::parameter& parameter = work.stages[index].parameter(k);
            if (!is_result(parameter)) continue;
            const auto earlier = std::ranges::find(results, parameter.name, &result::name);
            if (earlier != results.end() && earlier->data.data == arguments[k].data &&
                earlier->data.count() <= arguments[k].count()) {
                results.erase(earlier);
            } else if (earlier != results.end()) {
                earlier->name += " (launch " + std::to_string(earlier->stage + 1) + ")";
                earlier->is_hidden = true;
            }
            results.push_back({parameter.name, arguments[k], index});
        }
    }
    return results;
}

prepared_job::prepared_job(session& source) : work(outline_job(source)) {
    for (std::size_t index = 0; index < work.stages.size(); ++index)
        for (const assignment& wanted : source.given.launches[index].outputs)
            outputs_.push_back(open(wanted, index, source));
    load_arguments(work);
    for (output& each : outputs_) in_context(each.spec.path, [&] { attach(each); });
    // So that a mistake in the last stage is found before the first has run for an hour.
    for (const stage& step : work.stages) {
        const detail::signature callee(step.source->description(), *step.kernel,
                                       !step.source->files);
        bool can_tell = true;
        for (std::size_t k = 0; k < step.values.size(); ++k)
            can_tell = can_tell && !(step.is_computed(k) && callee.type_of(k).must_be_known);
        detail::bound_call call;
        if (can_tell) callee.bind(step.overrides, host_arguments(step), call);
    }
}

prepared_job::output prepared_job::open(const assignment& wanted, std::size_t own_stage,
                                        const session& source) const {
    const std::size_t index = stage_with(work, own_stage, wanted.name);
    const stage& step = work.stages[index];
    output added{index, parameter_position(*step.kernel, wanted.name),
                 parse_file_spec(wanted.value)};
    const std::string& path = added.spec.path;
    if (!is_result(step.parameter(added.parameter)))
        throw usage_error("-o is for out and inout arrays, and " + quote(wanted.name) +
                          " is neither: " + detail::to_string(*step.kernel));
    if (added.spec.is_standard_stream()) {
        if (source.given.json || uses_standard_output())
            throw usage_error("standard output takes one thing: one -o NAME=-, or --json");
        return added;
    }
    if (!added.spec.kind && !path.starts_with("/dev/"))
        throw usage_error(
            "the extension of " + quote(path) + " names no format; use one of " +
            join(
                texts_of(formats(), [](const format* kind) { return "." + kind->extensions[0]; })) +
            ", or write FORMAT:FILE");
    added.origin = check_replacing(wanted, step.requests[added.parameter], source);
    for (const output& earlier : outputs_)
        if (is_same_file(earlier.spec.path, path))
            throw usage_error("-o names " + quote(path) + " twice");
    added.file = std::make_unique<os::output_file>(path);
    if (const auto folder = added.file->folder()) spill_into(*folder);
    return added;
}

void prepared_job::attach(output& each) {
    const stage& step = work.stages[each.stage];
    each.data = written.emplace_back(step.final_arguments()[each.parameter]);
    if (!each.spec.kind) each.spec.kind = work.input_format ? work.input_format : &json_format;
    const format& kind = *each.spec.kind;
    if (kind.check) kind.check(each.data.type, each.data.extents);
    if (!each.origin) return;
    const blob old = read_input(each.spec, true);
    const format& old_kind = detect_format(old, each.origin->kind);
    if (old_kind.read != kind.read)
        throw data_error("was read as " + old_kind.extensions[0] + ", and cannot be updated as " +
                         kind.extensions[0] + "; name another file");
    if (kind.prepare_update)
        each.update = kind.prepare_update(old, step.requests[each.parameter], each.data);
}

bool prepared_job::uses_standard_output() const {
    return std::ranges::any_of(outputs_, [](const output& each) {
        return each.spec.is_standard_stream() || each.spec.path == "/dev/stdout";
    });
}

void prepared_job::write_outputs() {
    for (const auto& [shared, result] : work.write_backs)
        std::ranges::copy(result.bytes(), shared.data.get());
    for (output& each : outputs_) {
        const destination out{
            [&](std::string_view bytes) { each.file ? each.file->write(bytes) : print(bytes); },
            [&](const std::string& text) { print_note(each.spec.path + " " + text); },
            work.stages[each.stage].parameter(each.parameter).rank};
        in_context(each.spec.path,
                   [&] { each.update ? each.update(out) : each.spec.kind->write(each.data, out); });
    }
    const os::interrupt_shield shield;
    for (output& each : outputs_)
        if (each.file) each.file->commit();
}

} // namespace cleat::cli
