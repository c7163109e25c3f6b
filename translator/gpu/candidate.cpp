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

void add_points(candidate& form, int axis, int count) {
    const variable first = form.inputs().index(axis);
    tiling::tile work{form.code, new_variable("lane", int_type()), count, first};
    for (std::size_t k = 0; k < form.kernel->inputs.size(); ++k)
        if (form.kernel->inputs[k].what == role::extent)
            work.extents.insert(form.code.parameters[k].get());
    const expr own = binary(op::add, place_of(first), place_of(work.lane));
    rewrite_nodes(work.code.body, [&](const expr& e) { return e->named == first ? own : e; });
    for (const tiling::edges which : {tiling::edges::borders, tiling::edges::wraps})
        form.holds = both(form.holds, remove_edges(work, which).holds);
    form.code = std::move(work.code);
    form.sizes[axis] = count;
    form.multiples[first.get()] = count;
    std::vector<std::int64_t> values(count);
    std::iota(values.begin(), values.end(), 0);
    form.lanes.push_back({work.lane, std::move(values)});
}

} // namespace cleat::gpu
