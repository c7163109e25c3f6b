// The shapes of arrays that come with none: `out` arrays, `local` arrays and generated ones.
#include "metadata/sizing.hpp"
#include "cli/job/job.hpp"
#include "metadata/formula.hpp"

namespace cleat::cli {

void size_open_arrays(stage& step, const std::vector<int>& open) {
    const launch& given = step.overrides;
    metadata::partial_call call{.range = {given.range.begin(), given.range.end()},
                                .offset = {given.offset.begin(), given.offset.end()},
                                .alike = step.swaps};
    for (std::size_t k = 0; k < step.arguments.size(); ++k) {
        call.shapes.push_back(step.arguments[k].extents);
        call.values.push_back(step.is_computed(k) ? nullptr : step.arguments[k].data.get());
    }
    int unsized = -1;
    try {
        unsized = metadata::size_open_arrays(*step.kernel, call, open);
    } catch (const metadata::formula_error&) {
        throw data_error("--offset and --range overflow 64 bits");
    }
    if (unsized >= 0) {
        const metadata::parameter& parameter = step.parameter(unsized);
        throw usage_error("nothing says how large " + quote(parameter.name) + " is; give --shape " +
                          parameter.name + "=" + shape_text(shape(parameter.rank, 64)) +
                          (parameter.kind == metadata::parameter_kind::local ? "" : " or --range") +
                          ", with the size that you need");
    }
    for (const int position : open) step.arguments[position].extents = call.shapes[position];
}

} // namespace cleat::cli
