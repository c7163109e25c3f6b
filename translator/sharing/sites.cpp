#include "sharing/sites.hpp"

#include "analysis/dataflow.hpp"

namespace cleat::sharing {
namespace {

using namespace ir;

class certain_statements : public analysis::forward_walk<bool> {
public:
    std::set<const stmt*> wanted;

private:
    void transfer(const stmt& s, bool& has_passed) override {
        has_passed = has_passed || wanted.contains(&s);
    }
    void join(bool& into, bool other) override { into = into && other; }
};

} // namespace

site_map::site_map(const kernel& kernel, function& flat)
    : inputs{kernel, flat}, pointers(flat, inputs.arrays()),
      trace(analysis::trace_accesses(inputs, pointers)) {
    std::map<std::size_t, std::vector<const site*>> by_array;
    for (const site& each : trace.accesses)
        for (const analysis::target& place : each.objects)
            if (const launch_input* input = inputs.meaning(pointers.parameter_for(place.object)))
                by_array[input->parameter].push_back(&each);
    for (auto& [parameter, sites] : by_array)
        if (!kernel.sources[parameter].is_const && std::ranges::any_of(sites, &site::writes))
            add_groups(parameter, std::move(sites));
}

analysis::offsets site_map::offsets_of(const site& each, std::size_t parameter) const {
    const variable array = inputs.find(launch_input::role::data, parameter);
    if (!each.position) return analysis::offsets::multiples_of(1);
    return std::ranges::find(
               each.objects, array.get(),
               [&](const analysis::target& place) { return pointers.parameter_for(place.object); })
        ->at;
}

bool site_map::may_overlap(const site& a, const site& b, std::size_t parameter) {
    if (is_fixed(a) && is_fixed(b))
        if (const auto gap = analysis::as_constant(trace.symbols.subtract(b.position, a.position)))
            return *gap < a.size && -*gap < b.size;
    return analysis::may_overlap(offsets_of(a, parameter), std::max<std::int64_t>(a.size, 1),
                                 offsets_of(b, parameter), std::max<std::int64_t>(b.size, 1));
}

void site_map::add_groups(std::size_t parameter, std::vector<const site*> sites) {
    const metadata::kernel& kernel = inputs.kernel.description;
    for (auto first = sites.begin(); first != sites.end();) {
        auto end = first + 1;
        for (auto member = first; member != end; ++member)
            end = std::stable_partition(end, sites.end(), [&](const site* other) {
                return may_overlap(**member, *other, parameter);
            });
        // In the order of the code.
        std::sort(first, end);
        site_group made{parameter};
        for (; first != end; ++first)
            ((*first)->writes ? made.writes : made.reads).push_back(*first);
        if (made.writes.empty()) continue;
        made.is_owned_if =
            inputs.kernel.sources[parameter].is_disjoint
                ? std::vector<passes::formula>()
                : conditions_for_ownership(trace.symbols, kernel.parameters[parameter],
                                           kernel.range_rank, made.writes);
        groups.push_back(std::move(made));
    }
}

bool site_map::is_made_by_all(std::set<const stmt*> any_of) const {
    certain_statements walk;
    walk.wanted = std::move(any_of);
    return walk.run(inputs.item.body, false).value_or(false);
}

bool site_map::is_written_by_all(const site_group& group, const site& write) const {
    if (!is_fixed(write)) return false;
    std::set<const stmt*> stores;
    for (const site* each : group.writes)
        if (each->position == write.position && each->objects.size() == 1)
            stores.insert(each->made_by);
    return is_made_by_all(std::move(stores));
}

} // namespace cleat::sharing
