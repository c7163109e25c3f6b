#include "cli/job/job.hpp"

#include "module/modules.hpp"
#include "plan/signature.hpp"

#include <numeric>

namespace cleat::cli {
namespace {

const metadata::kernel& choose_kernel(const metadata::module& description, const std::string& file,
                                      const std::string& name) {
    std::vector<std::string> names = texts_of(description.kernels, &metadata::kernel::name);
    if (names.empty()) throw data_error(file + " has no kernel; mark a function [[cleat::kernel]]");
    if (name.empty() && names.size() == 1) return description.kernels[0];
    if (name.empty()) throw usage_error(file + " has several kernels; name one: " + join(names));
    try {
        return detail::find_kernel(description, name);
    } catch (const argument_error& problem) {
        for (const metadata::kernel& kernel : description.kernels)
            if (const std::size_t scope = kernel.name.rfind("::", kernel.name.find('<'));
                scope != std::string::npos && !kernel.name.ends_with("::" + name))
                names.push_back(kernel.name.substr(scope + 2));
        throw usage_error(problem.what() + suggestion(name, names));
    }
}

/// A launch that names no file has that of the nearest earlier launch which has its kernel.
session& choose_file(session& first, const job& earlier, const launch_options& launch) {
    if (!launch.file.empty()) return first.with_file(launch.file);
    if (earlier.stages.empty()) return first;
    for (auto step = earlier.stages.rbegin();
         step != earlier.stages.rend() && !launch.kernel.empty(); ++step)
        try {
            detail::find_kernel(step->source->description(), launch.kernel);
            return *step->source;
        } catch (const argument_error&) {
            continue;
        }
    return *earlier.stages.back().source;
}

void check_arguments(const metadata::kernel& kernel, const launch_options& given) {
    using enum metadata::parameter_kind;
    for (const auto& [name, text] : given.arguments)
        if (kernel.parameters[parameter_position(kernel, name)].kind == local)
            throw usage_error(quote(name) + " is local memory and takes no value; give --shape " +
                              name + "=SIZE");
    for (const auto& [name, extents] : given.shapes)
        if (kernel.parameters[parameter_position(kernel, name)].kind == value)
            throw usage_error("--shape is for arrays, and " + quote(name) + " is a value");

    std::vector<std::string> missing;
    for (const metadata::parameter& parameter : kernel.parameters) {
        const bool starts_as_zeros =
            is_result(parameter) &&
            (parameter.mode == metadata::access_mode::out || given.shapes.contains(parameter.name));
        if (!given.arguments.contains(parameter.name) && !starts_as_zeros &&
            parameter.kind != local && (!parameter.unused || is_result(parameter)))
            missing.push_back(quote(parameter.name));
    }
    if (!missing.empty())
        throw usage_error("no value for " + join(missing) + "; give NAME=VALUE for " +
                          detail::to_string(kernel));
}

stage outline_stage(session& source, launch_options given) {
    const options& all = source.given;
    const metadata::module& description = source.description();
    const metadata::kernel& kernel = choose_kernel(description, all.file, given.kernel);
    check_arguments(kernel, given);
    stage result{
        .source = &source, .kernel = &kernel, .overrides = given.overrides, .steps = given.steps};
    for (const metadata::parameter& parameter : kernel.parameters) {
        const std::string& name = parameter.name;
        result.values.push_back(given.arguments[name]);
        result.requests.push_back(
            {in_context(name, [&] { return resolve_type(description.types, parameter.type); }),
             parameter.rank, name,
             given.shapes.contains(name) ? std::optional(given.shapes[name]) : std::nullopt,
             all.table});
        result.arguments.push_back({result.requests.back().type});
    }
    for (const auto& [first, second] : given.swaps) {
        const auto [a, b] = result.swaps.emplace_back(parameter_position(kernel, first),
                                                      parameter_position(kernel, second));
        const metadata::parameter& one = kernel.parameters[a];
        const metadata::parameter& other = kernel.parameters[b];
        if (a == b || one.kind != metadata::parameter_kind::array || other.kind != one.kind ||
            other.type != one.type)
            throw usage_error("--swap needs two arrays of one type, and " + first + "," + second +
                              " are not: " + detail::to_string(kernel));
    }
    return result;
}

} // namespace

std::vector<array> stage::final_arguments() const {
    std::vector<std::size_t> order(arguments.size());
    std::iota(order.begin(), order.end(), 0);
    std::vector<array> result = arguments;
    for (std::int64_t done = 1, left = steps - 1; left-- > 0; ++done) {
        advance(order);
        advance(result);
        if (std::ranges::is_sorted(order)) left %= done; // Back at the start.
    }
    return result;
}

bool stage::has_computed_value() const {
    for (std::size_t k = 0; k < values.size(); ++k)
        if (is_computed(k)) return true;
    return false;
}

bool stage::is_left_out(std::size_t k) const {
    return parameter(k).unused && values[k].empty() && !is_result(parameter(k));
}

job outline_job(session& source) {
    job work;
    for (const launch_options& launch : source.given.launches)
        work.stages.push_back(outline_stage(choose_file(source, work, launch), launch));
    return work;
}

std::map<const char*, std::size_t> sizes_of(const job& work) {
    std::map<const char*, std::size_t> sizes;
    for (const stage& step : work.stages)
        for (const array& argument : step.arguments)
            if (argument.data)
                sizes[argument.data.get()] =
                    std::max(sizes[argument.data.get()], argument.bytes().size());
    return sizes;
}

job duplicate(const job& original) {
    std::map<const char*, blob> copies;
    for (const auto& [data, size] : sizes_of(original)) copies[data] = copy_of({data, size});

    job copy{.stages = original.stages};
    for (stage& step : copy.stages)
        for (array& argument : step.arguments) argument.data = copies[argument.data.get()].data;
    return copy;
}

std::vector<detail::argument> host_arguments(const stage& step) {
    std::vector<detail::argument> result;
    for (const array& given : step.arguments) {
        const metadata::parameter& parameter = step.parameter(result.size());
        detail::argument& erased = result.emplace_back();
        if (parameter.kind == metadata::parameter_kind::value) {
            erased.object = given.data.get();
            continue;
        }
        erased.kind = parameter.kind == metadata::parameter_kind::local
                          ? detail::argument_kind::local
                          : detail::argument_kind::host_array;
        erased.writable = true;
        erased.data = given.data.get();
        if (given.extents.size() > cleat::shape::max_rank)
            erased.extents = given.count();
        else
            for (const std::int64_t extent : given.extents) erased.extents.push_back(extent);
    }
    return result;
}

int parameter_position(const metadata::kernel& kernel, const std::string& name) {
    const int position = metadata::find_parameter(kernel, name);
    if (position >= 0) return position;
    throw usage_error(detail::to_string(kernel) + " has no parameter " + quote(name) +
                      suggestion(name, texts_of(kernel.parameters, &metadata::parameter::name)));
}

} // namespace cleat::cli
