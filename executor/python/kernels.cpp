// A call of a kernel. A common one runs no Python code; for the others, cleat.Kernel has the
// methods that are named here.
#include "api/control.hpp"
#include "launch/printing.hpp"
#include "metadata/formula.hpp"
#include "metadata/sizing.hpp"
#include "os/files.hpp"
#include "python/arguments.hpp"

#include <algorithm>

namespace cleat::python {
namespace {

using metadata::parameter_kind;

/// From here on a call may be staged or split, and a thread costs little beside it.
constexpr std::size_t large_call_bytes = std::size_t{64} << 20;

/// The range, the group and the offset follow the parameters among the keywords.
constexpr std::array launch_fields{&launch::range, &launch::group, &launch::offset};

shape as_shape(const metadata::extents& sizes) {
    shape result;
    for (const std::int64_t size : sizes) result.push_back(size);
    return result;
}

struct call {
    launch overrides;
    argument_list arguments;

    void submit(const kernel& target) const {
        const std::span all = arguments.all();
        detail::submit(target, overrides, all.data(), all.size(), detail::completion::automatic);
    }
};

/// Collects what a launch prints, for sys.stdout.
class printed_output {
public:
    printed_output() = default;
    printed_output(const printed_output&) = delete;
    printed_output& operator=(const printed_output&) = delete;
    ~printed_output() {
        if (file_) std::fclose(file_);
    }

    void divert() {
        detail::diverted_output = file_ = std::tmpfile();
        if (!file_) os::fail_to("create", "a temporary file");
    }

    std::string text() const {
        if (!file_) return {};
        std::string all(static_cast<std::size_t>(std::max(std::ftell(file_), 0L)), '\0');
        if (std::fseek(file_, 0, SEEK_SET) != 0) os::fail_to("read", "a temporary file");
        all.resize(std::fread(all.data(), 1, all.size(), file_));
        return all;
    }

private:
    std::FILE* file_ = nullptr;
};

class kernel_caller {
public:
    /// `positions` leads from each keyword to its place among `defaults`, or past them.
    kernel_caller(const loaded_program& loaded, const std::string& name, const nb::list& dtypes,
                  nb::dict positions, nb::list defaults, bool has_structs)
        : owner_(*loaded.owner), target_(loaded.kernels.kernel(name)),
          source_(detail::description(target_)), positions_(std::move(positions)),
          defaults_(std::move(defaults)), has_structs_(has_structs) {
        for (const metadata::parameter& each : source_.parameters) {
            forms_.emplace_back(detail::description(loaded.kernels), each, dtypes[forms_.size()]);
            decides_shapes_.push_back(
                std::ranges::any_of(source_.requirements, [&](const metadata::requirement& needed) {
                    return mentions(needed.condition, "value", each.name);
                }));
        }
    }

    nb::object operator()(nb::handle self, const nb::args& ordered, const nb::kwargs& named) {
        call made{{}, argument_list(forms_.size())};
        nb::list given = match(self, ordered, named, made.overrides);
        if (has_structs_) given = nb::list(self.attr("_flatten")(given));

        std::vector<int> open;
        std::vector<std::size_t> unfit;
        for (std::size_t at = 0; at < forms_.size(); ++at) {
            const nb::handle object = PyList_GET_ITEM(given.ptr(), at);
            const bool is_local = forms_[at].declared->kind == parameter_kind::local;
            if (object.is_none() &&
                (is_local || forms_[at].declared->mode == metadata::access_mode::out))
                open.push_back(static_cast<int>(at));
            else if (is_local || !made.arguments.take(at, forms_[at], object))
                unfit.push_back(at);
        }

        // What the arguments point into: `given`, or what stands in for it.
        nb::list passed = given;
        nb::object copy_back = nb::none();
        if (!unfit.empty()) {
            const nb::object converted = self.attr("_convert")(given, unfit);
            passed = nb::borrow<nb::list>(converted[0]);
            copy_back = converted[1];
            for (const std::size_t at : unfit) take_converted(made.arguments, at, passed[at]);
        }
        if (!open.empty()) make_arrays(self, made, open, given, passed);

        try {
            launch_call(self, made, passed);
        } catch (const kernel_error&) {
            if (!copy_back.is_none()) copy_back();
            throw;
        }
        if (!copy_back.is_none()) copy_back();
        return results(made.arguments, given);
    }

private:
    /// One object for each parameter of the Python signature.
    nb::list match(nb::handle self, const nb::args& ordered, const nb::kwargs& named,
                   launch& overrides) const {
        const std::size_t count = defaults_.size();
        if (ordered.size() > count) self.attr("_refuse_call")(ordered, named);
        auto given = nb::steal<nb::list>(PySequence_List(defaults_.ptr()));
        for (std::size_t at = 0; at < ordered.size(); ++at) given[at] = ordered[at];
        for (const auto [name, object] : named) {
            const nb::handle found = PyDict_GetItem(positions_.ptr(), name.ptr());
            if (!found || nb::cast<std::size_t>(found) < ordered.size())
                self.attr("_refuse_call")(ordered, named);
            const auto at = nb::cast<std::size_t>(found);
            if (at < count)
                given[at] = object;
            else if (!object.is_none())
                overrides.*launch_fields.at(at - count) = to_shape(object);
        }
        return given;
    }

    void take_converted(argument_list& arguments, std::size_t at, nb::handle object) const {
        if (forms_[at].declared->kind == parameter_kind::local)
            arguments.take_local(at, to_shape(object));
        else if (!arguments.take(at, forms_[at], object))
            throw argument_error("kernel '" + source_.name + "': parameter '" +
                                 forms_[at].declared->name + "': cannot take this argument");
    }

    /// Solving for shapes is slow beside a call, so a call like the last one takes its answer.
    const std::vector<metadata::extents>& shapes_for(nb::handle self, const call& made,
                                                     const std::vector<int>& open) {
        const launch& given = made.overrides;
        std::string question;
        const auto add = [&](const void* bytes, std::size_t size) {
            question.append(static_cast<const char*>(bytes), size)
                .push_back(static_cast<char>(size));
        };
        const auto add_shape = [&](const shape& sizes) {
            add(sizes.begin(), sizes.rank() * sizeof(std::int64_t));
        };
        const std::span arguments = made.arguments.all();
        add(open.data(), open.size() * sizeof(int));
        add_shape(given.range);
        add_shape(given.offset);
        for (std::size_t at = 0; at < forms_.size(); ++at) {
            add_shape(arguments[at].extents);
            if (!decides_shapes_[at]) continue;
            const void* value = arguments[at].object;
            add(value ? value : "",
                value ? nb::cast<std::size_t>(forms_[at].dtype.attr("itemsize")) : 0);
        }
        if (question == last_question_) return last_shapes_;

        metadata::partial_call known{.range = {given.range.begin(), given.range.end()},
                                     .offset = {given.offset.begin(), given.offset.end()}};
        for (const detail::argument& each : arguments) {
            known.shapes.emplace_back(each.extents.begin(), each.extents.end());
            known.values.push_back(each.object);
        }
        try {
            if (const int unsized = size_open_arrays(source_, known, open); unsized >= 0)
                self.attr("_refuse_unsized")(unsized);
        } catch (const metadata::formula_error& failure) {
            throw argument_error("kernel '" + source_.name + "': " + failure.what());
        }
        last_question_ = std::move(question);
        return last_shapes_ = std::move(known.shapes);
    }

    void make_arrays(nb::handle self, call& made, const std::vector<int>& open, nb::list& given,
                     nb::list& passed) {
        // A copy, since another thread may call while an array is being made.
        const std::vector<metadata::extents> shapes = shapes_for(self, made, open);
        const int leader = find_parameter(source_, source_.range_from);
        const bool has_own_range =
            made.overrides.range.rank() != 0 || made.overrides.offset.rank() != 0 || leader < 0;
        if (passed.is(given)) passed = nb::steal<nb::list>(PySequence_List(given.ptr()));
        for (const int at : open) {
            const metadata::parameter& declared = *forms_[at].declared;
            if (declared.kind == parameter_kind::local) {
                made.arguments.take_local(at, as_shape(shapes[at]));
                continue;
            }
            const bool is_overwritten =
                declared.covered && !has_own_range && declared.rank == source_.range_rank &&
                forms_[leader].declared->rank == declared.rank && shapes[at] == shapes[leader];
            const nb::object array = self.attr("_make")(
                at, to_tuple(shapes[at]), made.arguments.has_device_array, is_overwritten);
            given[at] = array[0];
            passed[at] = array[1];
            take_converted(made.arguments, at, passed[at]);
        }
    }

    void launch_call(nb::handle self, call& made, nb::handle in_use) {
        const argument_list& arguments = made.arguments;
        const bool is_slow = source_.prints || arguments.host_bytes >= large_call_bytes ||
                             (owner_.has_several && arguments.has_host_array);
        if (is_built_ && !is_slow) {
            run_unlocked([&] { made.submit(target_); }, in_use);
            owner_.is_busy |= !arguments.has_host_array;
            return;
        }

        const auto shared = std::make_shared<call>(std::move(made));
        if (is_slow) {
            launch_aside(self, shared, in_use);
        } else {
            // The launch itself stays on this thread, whose later waits report its failure.
            run_aside(
                [shared, target = target_] {
                    detail::plan_of(target, shared->overrides, shared->arguments.all());
                },
                in_use);
            is_built_ = true;
            launch_call(self, *shared, in_use);
        }
        made = std::move(*shared);
    }

    void launch_aside(nb::handle self, const std::shared_ptr<call>& made, nb::handle in_use) {
        owner_.settle();
        const auto output = std::make_shared<printed_output>();
        const auto show = [&] {
            if (source_.prints) self.attr("_print")(to_text(output->text()));
        };
        if (source_.prints) self.attr("_print")("");
        try {
            run_aside(
                [made, output, target = target_] {
                    if (detail::description(target).prints) output->divert();
                    const std::span all = made->arguments.all();
                    detail::submit(target, made->overrides, all.data(), all.size(),
                                   detail::completion::wait);
                },
                in_use);
        } catch (const error&) {
            show();
            throw;
        }
        show();
    }

    nb::object results(const argument_list& arguments, const nb::list& given) const {
        nb::list all;
        for (std::size_t at = 0; at < forms_.size(); ++at) {
            if (!forms_[at].is_result()) continue;
            const nb::object number = arguments.number_at(at, forms_[at]);
            all.append(number.is_valid() ? number : nb::object(given[at]));
        }
        if (all.size() > 1) return nb::tuple(all);
        return all.size() == 1 ? nb::object(all[0]) : nb::none();
    }

    device& owner_;
    const kernel target_;
    const metadata::kernel& source_;
    std::vector<parameter_form> forms_;
    /// For each parameter, whether a requirement reads its value.
    std::vector<bool> decides_shapes_;
    const nb::dict positions_;
    const nb::list defaults_;
    const bool has_structs_;
    // The GIL guards the rest.
    bool is_built_ = false;
    std::string last_question_;
    std::vector<metadata::extents> last_shapes_;
};

} // namespace

void bind_kernels(nb::module_& core) {
    nb::class_<kernel_caller>(core, "Caller")
        .def(nb::init<const loaded_program&, const std::string&, const nb::list&, nb::dict,
                      nb::list, bool>())
        .def("__call__", [](nb::pointer_and_handle<kernel_caller> self, const nb::args& ordered,
                            const nb::kwargs& named) {
            try {
                return (*self.p)(self.h, ordered, named);
            } catch (const argument_error& failure) {
                return self.h.attr("_refuse")(to_text(failure.what()));
            }
        });
}

} // namespace cleat::python
