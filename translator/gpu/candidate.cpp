#include "gpu/candidate.hpp"

#include <numeric>

namespace cleat::gpu {

using namespace ir;
using role = launch_input::role;

const metadata::parameter* candidate::launch_array(const variable_node* named) const {
    const launch_input* input = inputs().meaning(named);
    if (!input || input->what != role::data) return nullptr;
    return &kernel->description.parameters[input->parameter];
}

candidate candidate::copy() const {
    candidate made = *this;
    made.code = clone(code);
    return made;
}

int candidate::points() const {
    return std::accumulate(sizes.begin(), sizes.end(), 1, std::multiplies());
}

// A wish is no condition of being right, so tests can do without.
void candidate::want_points(std::optional<int> axis, std::int64_t count) {
    if (tiling::makes_every_form()) return;
    std::vector<passes::formula> lengths;
    for (int each = 0; each < std::ssize(sizes); ++each)
        if (axis.value_or(each) == each) lengths.push_back(passes::of_launch("range", each));
    needs.push_back(passes::operation(">=", {passes::joined("*", lengths), passes::number(count)}));
}

void add_points(candidate& form, const std::vector<int>& counts) {
    tiling::tile work{std::move(form.code)};
    const analysis::kernel_inputs inputs{*form.kernel, work.code};
    for (std::size_t k = 0; k < form.kernel->inputs.size(); ++k)
        if (form.kernel->inputs[k].what == role::extent)
            work.extents.insert(work.code.parameters[k].get());
    for (int axis = 0; axis < std::ssize(counts); ++axis) {
        const variable first = inputs.index(axis);
        candidate::lane& added = form.lanes.emplace_back(new_variable("lane", int_type()));
        for (int k = 0; k < counts[axis]; ++k) added.values.push_back(k);
        const expr own = binary(op::add, place_of(first), place_of(added.named));
        rewrite_nodes(work.code.body, [&](const expr& e) { return e->named == first ? own : e; });
        form.sizes[axis] = counts[axis];
        form.multiples[first.get()] = counts[axis];
    }
    // Every axis has its lane by now, so a test that involves two of them stays as it is.
    for (int axis = 0; axis < std::ssize(counts); ++axis) {
        work.first = inputs.index(axis);
        work.lane = form.lanes[axis].named;
        work.lanes = counts[axis];
        for (const tiling::edges which : {tiling::edges::borders, tiling::edges::wraps})
            form.holds = both(form.holds, remove_edges(work, which).holds);
    }
    form.code = std::move(work.code);
}

} // namespace cleat::gpu
