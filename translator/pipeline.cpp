// The passes that all of a kernel's variants share, in order, with the reason for the order.
#include "pipeline.hpp"

#include "analysis/kernel_inputs.hpp"
#include "describe/describe_kernel.hpp"
#include "describe/refusals.hpp"
#include "legalize/legalize.hpp"
#include "legalize/tidy.hpp"
#include "scratch/scratch.hpp"
#include "simplify/call_tree.hpp"
#include "simplify/inline_calls.hpp"
#include "simplify/prune_doomed.hpp"
#include "simplify/simplify.hpp"
#include "simplify/structure_gotos.hpp"
#include "structs/structs.hpp"
#include "variants.hpp"

namespace cleat {
namespace {

using namespace ir;
using namespace passes;

// Each round of forwarding may show another pointer into a struct of arrays.
void simplify_and_forward(function& code, effort how) {
    do simplify(code, how);
    while (forward_frozen_fields(code));
}

void simplify_readably(function& code) { simplify_and_forward(code, effort::readable); }

// What is the same in every calling context is done once, on the functions as lowered.
void prepare_functions(program& program, std::vector<problem>& problems, const pass_runner& run) {
    const std::vector<function*> functions = program.functions.callees_first();
    for (function* code : functions) run(structure_gotos_contract, *code, structure_gotos);
    // Before inlining, which would blur where a doomed branch starts.
    prune_doomed_code(functions);

    std::unordered_set<const function*> small;
    for (function* code : functions) {
        // A kernel's own body goes into the function that gives it its views.
        const auto owner = std::ranges::find(program.kernels, code, &kernel::item);
        const bool is_item = owner != program.kernels.end();
        try {
            if (is_item && settle_captures(*owner, program.functions, problems))
                freeze_objects(*owner, program.functions, problems);
        } catch (const problem& too_large) {
            problems.push_back(too_large);
        }
        inline_calls(*code,
                     [&](const function& callee) { return is_item || small.contains(&callee); });
        run(simplify_contract, *code, simplify_readably);
        if (is_worth_inlining(*code)) small.insert(code);
    }
}

// A copy with all calls inlined, as far as that stays small, for analyses that need to see through
// them.
function& flatten(const function& item, function_pool& pool, const pass_runner& run) {
    constexpr int heaviest = 20'000;
    // In a long chain of calls, each function takes a copy of all those below it.
    std::int64_t copies_left = 8 * std::int64_t{heaviest};
    function& flat = *copy_call_tree(item, pool);
    run({"flatten", form::structured | form::direct_calls}, flat, [&] {
        for (function* code : callees_first(flat)) {
            int weight = weight_of(code->body);
            inline_calls(*code, [&](const function& callee) {
                const int more = weight_of(callee.body);
                return (weight += more) <= heaviest && (copies_left -= more) >= 0;
            });
            simplify_and_forward(*code, effort::flatten);
        }
    });
    return flat;
}

// The kernel's own copy of all that it calls, with no indirect call and no cycle.
function& call_tree_of(program& program, kernel& kernel, const pass_runner& run) {
    function* item = copy_call_tree(*kernel.item, program.functions);
    run(resolve_indirect_calls_contract, *item, [&] {
        resolve_indirect_calls(*item, analysis::kernel_inputs{kernel, *item}.arrays(),
                               program.functions);
    });
    function* folded = needs_scratch(*item) ? without_scratch(*item, program.functions) : nullptr;
    if (folded) return *folded;
    fold_library_refusals(*item);
    if (!needs_scratch(*item)) return *item;
    run(lay_out_scratch_contract, *item,
        [&] { lay_out_scratch(kernel, *item, program.limits, program.functions); });
    // Scratch memory holds objects of different types in turn.
    program.relaxes_aliasing = true;
    return *item;
}

void translate_kernel(program& program, std::size_t number, variant_maker& variants,
                      std::vector<problem>& problems, const pass_runner& run) {
    kernel& kernel = program.kernels[number];
    function& item = call_tree_of(program, kernel, run);

    // Only now is it known what the kernel can reach.
    const std::size_t known_problems = problems.size();
    const analysis::points_to facts(item, analysis::kernel_inputs{kernel, item}.arrays());
    find_refusals(kernel, item, facts, problems);
    find_escaping_addresses(kernel, item, problems);
    infer_modes(kernel, item, facts, problems, program.casts_away_const);
    if (problems.size() > known_problems) return;

    function& flat = flatten(item, program.functions, run);
    describe_fields(kernel, item, facts, flat);
    std::vector<sharing::form> forms;
    run(sharing::find_forms_contract, flat,
        [&] { forms = sharing::find_forms(kernel, item, flat, program.functions); });
    describe_launch(kernel, flat, problems);
    if (problems.empty()) variants.add_all(number, forms);
}

} // namespace

std::vector<entry> run_pipeline(program& program, std::vector<problem>& problems,
                                std::ostream* dump) {
    const pass_runner run(dump);
    prepare_functions(program, problems, run);
    variant_maker variants{program, run};
    for (std::size_t number = 0; number < program.kernels.size(); ++number) {
        work_in_progress() = program.kernels[number].where;
        try {
            translate_kernel(program, number, variants, problems, run);
        } catch (const problem& refusal) {
            problems.push_back(refusal);
        }
    }
    number_functions(variants.entries);
    merge_duplicates(variants.entries);
    return std::move(variants.entries);
}

} // namespace cleat
