#include "subjects.hpp"

#include "gpu/candidate.hpp"
#include "gpu/narrow.hpp"

#include <set>

namespace cleat::test {
namespace {

using namespace ir;
using gpu::candidate;

std::function<void(ir_case&)> on_candidate(const std::function<bool(candidate&)>& step) {
    return [=](ir_case& c) {
        const int rank = c.kernel().description.range_rank;
        candidate form{&c.kernel(), *c.code, {}, std::vector(rank, 1), rank - 1};
        if (!step(form)) throw tiling::obstacle{nullptr, "the step does not apply"};
        std::set<std::string> needs;
        for (const passes::formula& need : form.needs) needs.insert(text_of(need));
        for (const std::string& need : needs) c.findings << "needs " << need << '\n';
        if (!is_number(form.holds, 1)) c.findings << "where " << text_of(form.holds) << '\n';
        *c.code = form.code;
    };
}

std::function<void(ir_case&)> jamming(int count) {
    return on_candidate([=](candidate& form) {
        add_points(form, std::vector(form.sizes.size(), count));
        jam(form);
        return true;
    });
}

} // namespace

std::vector<subject> gpu_subjects() {
    constexpr unsigned tiled = form::flat | form::offsets;
    return {
        {{"jam_points", tiled}, jamming(2)},
        {{"merge_accesses", tiled}, jamming(1)},
        {{"unroll_walks", tiled}, on_candidate(gpu::unroll_walks)},
        {{"stage_loops", tiled},
         on_candidate([](candidate& form) { return stage_loops(form, 1); })},
        {gpu::write_pointers_contract, on_candidate([](candidate& form) {
             write_pointers(form);
             return true;
         })},
        {gpu::narrow_integers_contract,
         [](ir_case& c) {
             gpu::narrow_integers(*c.code, {{c.inputs().index(0).get(), {0, 1000}}});
         }},
    };
}

} // namespace cleat::test
