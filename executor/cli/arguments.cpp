// From NAME=VALUE to arrays: literals, files, generators, shared memory and earlier results.
#include "console.hpp"
#include "files.hpp"
#include "formats/generate.hpp"
#include "formats/text.hpp"
#include "job.hpp"
#include "sizing.hpp"

#include <cleat/shared_array.hpp>

#include <algorithm>

namespace cleat::cli {
namespace {

using metadata::parameter_kind;

constexpr std::string_view shared_prefix = "shm:";

/// Empty if there is none.
std::string value_given(const launch_options& launch, const std::string& name) {
    const auto found = std::ranges::find(launch.arguments, name, &assignment::name);
    return found == launch.arguments.end() ? "" : found->value;
}

std::optional<shape> shape_given(const launch_options& launch,
                                 const metadata::parameter& parameter) {
    const auto found = launch.shapes.find(parameter.name);
    return found == launch.shapes.end() ? std::nullopt : std::optional(found->second);
}

std::optional<generator> recipe_for(const metadata::parameter& parameter,
                                    const std::string& value) {
    if (value.empty()) return generator{};
    return parameter.kind == parameter_kind::array ? parse_generator(value) : std::nullopt;
}

/// Anything else names a file.
bool is_literal(const std::string& value, const element_type& type) {
    const file_spec file = parse_file_spec(value);
    if (file.is_standard_stream() || file.kind) return false;
    if (value.find_first_of("[{\"") == 0 || spells_value(type.scalar, value)) return true;
    std::error_code error;
    return value.find('/') == value.npos && !std::filesystem::exists(value, error);
}

array read_literal(const std::string& value, const read_request& request) {
    if (value.find_first_of("[{\"") == 0)
        return read_array(*format_named("json"), copy_of(value), request);
    const std::vector<leaf> leaves = leaves_of(request.type);
    const bool single = leaves.size() == 1 || request.type.form == type_form::complex;
    array result = zeros(request.type, {});
    if (single && store_text(leaves[0].type, value, result.element(0) + leaves[0].offset))
        return request.extents ? reshaped(std::move(result), *request.extents) : result;

    std::string hint;
    if (value.find(',') != value.npos)
        hint = "; write a list as [1,2,3] and a fraction as 2.5";
    else if (request.rank > 0)
        hint = suggestion(value.substr(0, value.find(':')), {"zeros", "ones", "iota", "random"});
    throw data_error(quote(value) + " is neither " +
                     (single ? expected_value(leaves[0].type) : "JSON for " + request.type.name) +
                     " nor a file that exists" + hint);
}

/// Checks that the array has the parameter's rank, or can be taken to.
void fit_rank(array& data, const metadata::parameter& parameter) {
    if (parameter.rank == 0 && data.count() != 1)
        throw data_error("expected one " + data.type.name + ", but found " +
                         counted(data.count(), "element"));
    if (parameter.rank == 0)
        data.extents.clear();
    else if (data.extents.empty())
        data.extents.assign(parameter.rank, 1);
    else if (parameter.rank > 1 && std::ssize(data.extents) != parameter.rank)
        throw data_error("expected an array of rank " + std::to_string(parameter.rank) +
                         ", but found rank " + std::to_string(data.extents.size()) + ", shape " +
                         shape_text(data.extents) + "; --shape " + parameter.name +
                         "=... gives the same elements another shape");
}

class argument_loader {
public:
    argument_loader(job& work, const metadata::module& description, const options& given)
        : work_(work), description_(description), given_(given) {}

    void load_stage(std::size_t index) {
        stage& step = work_.stages[index];
        const launch_options& launch = given_.launches[index];
        const std::vector<metadata::parameter>& parameters = step.kernel->parameters;
        step.arguments.resize(parameters.size());
        const auto for_each_argument = [&](auto action) {
            for (int k = 0; k < std::ssize(parameters); ++k)
                in_context(parameters[k].name, [&] {
                    action(k, parameters[k], value_given(launch, parameters[k].name));
                });
        };

        std::vector<int> open;
        for_each_argument(
            [&](int k, const metadata::parameter& parameter, const std::string& value) {
                array& argument = step.arguments[k];
                argument.type = resolve_type(description_.types, parameter.type);
                const read_request request = request_for(given_, launch, parameter, argument.type);
                const std::optional<generator> recipe = recipe_for(parameter, value);
                // Shared memory has a size and no shape, which a result can get as any other does.
                const bool shapeless = value.starts_with(shared_prefix) && parameter.rank > 1 &&
                                       parameter.mode == metadata::access_mode::out;
                const std::optional<shape> extents =
                    recipe && recipe->extents ? recipe->extents : request.extents;
                if ((recipe || shapeless) && !extents) return open.push_back(k);
                if (value.starts_with('@')) return;
                if (recipe)
                    argument.extents = *extents;
                else
                    argument = load(value, parameter, request);
                fit_rank(argument, parameter);
            });
        for_each_argument([&](int k, const metadata::parameter&, const std::string& value) {
            if (value.starts_with('@')) refer(index, k, value);
        });
        size_open_arrays(step, open);
        for_each_argument([&](int k, const metadata::parameter& parameter,
                              const std::string& value) {
            array& argument = step.arguments[k];
            if (argument.data || parameter.kind != parameter_kind::array) return;
            const std::optional<generator> recipe = recipe_for(parameter, value);
            // Two random arrays differ unless they are given the same seed.
            argument =
                recipe ? generate(recipe->fill, recipe->seed.value_or(generated_++), argument.type,
                                  argument.extents)
                       : load_shared(value, {.type = argument.type, .extents = argument.extents});
        });
        prepare_swaps(step);
    }

private:
    array load(const std::string& value, const metadata::parameter& parameter,
               const read_request& request) {
        if (value.starts_with(shared_prefix)) return load_shared(value, request);
        return is_literal(value, request.type) ? read_literal(value, request)
                                               : load_file(value, parameter, request);
    }

    array load_file(const std::string& value, const metadata::parameter& parameter,
                    read_request request) {
        const file_spec file = parse_file_spec(value);
        const std::string name = file.is_standard_stream() ? "standard input" : file.path;
        if (file.is_standard_stream() && work_.input_format)
            throw usage_error("only one argument can come from standard input");
        request.note = [&name](const std::string& text) { print_note(name + ": " + text); };
        return in_context(name, [&] {
            const bool parsed =
                file.kind && file.kind != format_named("npy") && file.kind != format_named("bin");
            const blob bytes =
                read_input(file, parsed || !(is_result(parameter) || is_swapped(parameter)));
            const format& kind = detect_format(bytes.view(), file.kind);
            if (file.is_standard_stream()) work_.input_format = &kind;
            return read_array(kind, bytes, request);
        });
    }

    bool is_swapped(const metadata::parameter& parameter) const {
        return std::ranges::any_of(given_.launches, [&](const launch_options& launch) {
            return std::ranges::any_of(launch.swaps, [&](const auto& names) {
                return names.first == parameter.name || names.second == parameter.name;
            });
        });
    }

    bool is_written_anywhere(const std::string& value) const {
        for (std::size_t index = 0; index < work_.stages.size(); ++index)
            for (const metadata::parameter& parameter : work_.stages[index].kernel->parameters)
                if (is_result(parameter) &&
                    value_given(given_.launches[index], parameter.name) == value)
                    return true;
        return false;
    }

    /// An object that is named twice is mapped once, so that the executor sees the overlap.
    array load_shared(const std::string& value, const read_request& request) {
        if (!shared_.contains(value)) {
            const bool writable = is_written_anywhere(value);
            const auto object =
                detail::map_shared_object(value.substr(shared_prefix.size()), writable);
            shared_[value] = object.data
                                 ? blob{std::static_pointer_cast<char>(object.data), object.size}
                                 : allocate(0);
            work_.shared.insert(shared_[value].data.get());
            if (!writable) read_only_.insert(shared_[value].data.get());
        }
        const blob& object = shared_[value];
        return in_context(value, [&] {
            if (!request.extents && request.rank > 0)
                return read_array(*format_named("bin"), object, request);
            const shape extents = request.extents.value_or(shape{});
            const std::int64_t needed = byte_count(extents, request.type.size);
            if (needed > static_cast<std::int64_t>(object.size))
                throw data_error("is too small: it has " + std::to_string(object.size) +
                                 " bytes, and shape " + shape_text(extents) + " of " +
                                 request.type.name + " needs " + std::to_string(needed));
            return array{request.type, extents, object.data};
        });
    }

    /// The array of that name in the nearest earlier stage, or else in this one.
    array find_referent(std::size_t index, const std::string& name) const {
        std::vector<std::string> names;
        for (std::size_t back = 1; back <= index + 1; ++back) {
            const stage& step = work_.stages[back <= index ? index - back : index];
            const std::vector<array> arguments =
                back <= index ? step.final_arguments() : step.arguments;
            for (std::size_t k = 0; k < arguments.size(); ++k) {
                const metadata::parameter& parameter = step.kernel->parameters[k];
                if (parameter.kind != parameter_kind::array || !arguments[k].data) continue;
                if (parameter.name == name) return arguments[k];
                names.push_back(parameter.name);
            }
        }
        throw usage_error("@" + name + ": no earlier launch has an array " + quote(name) +
                          suggestion(name, names));
    }

    void refer(std::size_t index, int position, const std::string& value) {
        stage& step = work_.stages[index];
        const metadata::parameter& parameter = step.kernel->parameters[position];

        if (parameter.kind != parameter_kind::array)
            throw usage_error(quote(parameter.name) + " is a value, and " + value +
                              " is an array that stays on the device; make it a view");
        array referent = find_referent(index, value.substr(1));
        array& argument = step.arguments[position];
        if (referent.type.name != argument.type.name)
            throw data_error("expected elements of type " + argument.type.name + ", but " + value +
                             " holds " + referent.type.name);
        if (is_result(parameter) && read_only_.contains(referent.data.get()))
            throw data_error(value + " is shared memory that is open only for reading; name the "
                                     "object itself to write to it");
        if (const auto extents = shape_given(given_.launches[index], parameter)) {
            referent.extents = {referent.count()};
            referent = reshaped(std::move(referent), *extents);
        }
        fit_rank(referent, parameter);
        argument = std::move(referent);
    }

    /// Each swapped array is written in turn, which must not happen to another process's input.
    void prepare_swaps(stage& step) {
        std::set<int> swapped;
        for (const auto& [a, b] : step.swaps) {
            const shape& first = step.arguments[a].extents;
            const shape& second = step.arguments[b].extents;
            if (first != second)
                throw data_error("--swap needs arrays of one shape, but " +
                                 step.kernel->parameters[a].name + " is " + shape_text(first) +
                                 " and " + step.kernel->parameters[b].name + " is " +
                                 shape_text(second));
            swapped.insert({a, b});
        }
        const std::vector<array> given = step.arguments;
        std::erase_if(swapped, [&](int k) { return !work_.shared.contains(given[k].data.get()); });
        for (const int k : swapped) step.arguments[k].data = copy_of(given[k].bytes()).data;
        for (const int k : swapped)
            if (is_result(step.kernel->parameters[k]))
                work_.write_backs.emplace_back(given[k], step.final_arguments()[k]);
    }

    job& work_;
    const metadata::module& description_;
    const options& given_;
    std::map<std::string, blob> shared_;
    std::set<const char*> read_only_;
    std::uint64_t generated_ = 0;
};

} // namespace

read_request request_for(const options& given, const launch_options& launch,
                         const metadata::parameter& parameter, const element_type& type) {
    return {type,          parameter.rank,  parameter.name, shape_given(launch, parameter),
            given.decimal, given.separator, given.comments};
}

void load_arguments(job& work, const metadata::module& description, const options& given) {
    argument_loader loader(work, description, given);
    for (std::size_t index = 0; index < work.stages.size(); ++index) loader.load_stage(index);
}

} // namespace cleat::cli
