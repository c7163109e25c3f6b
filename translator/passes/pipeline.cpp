// Every pass, in order, with the reason for the order.
#include "passes/pipeline.hpp"

#include "analysis/features.hpp"
#include "analysis/kernel_inputs.hpp"
#include "analysis/private_memory.hpp"
#include "analysis/uniformity.hpp"
#include "ir/print.hpp"
#include "ir/validate.hpp"
#include "passes/address_spaces.hpp"
#include "passes/call_tree.hpp"
#include "passes/describe_kernel.hpp"
#include "passes/entries.hpp"
#include "passes/inline_calls.hpp"
#include "passes/legalize.hpp"
#include "passes/lower_printing.hpp"
#include "passes/lower_traps.hpp"
#include "passes/parameters.hpp"
#include "passes/place_globals.hpp"
#include "passes/prune_doomed.hpp"
#include "passes/refusals.hpp"
#include "passes/simplify.hpp"
#include "passes/structure_gotos.hpp"
#include "passes/tidy.hpp"
#include "passes/workarounds.hpp"
#include "vectorize/vectorize.hpp"

#include <cstdlib>
#include <ostream>

namespace cleat::passes {
namespace {

using namespace ir;

class pipeline {
public:
    pipeline(program& lowered, std::vector<problem>& problems, std::ostream* dump)
        : program_(lowered), problems_(problems), dump_(dump) {}

    std::vector<entry> run() {
        prepare_functions();
        for (std::size_t number = 0; number < program_.kernels.size(); ++number) {
            work_in_progress() = program_.kernels[number].where;
            try {
                translate_kernel(number);
            } catch (const problem& too_large) {
                problems_.push_back(too_large);
            }
        }
        number_functions(entries_);
        merge_duplicates(entries_);
        return std::move(entries_);
    }

private:
    void done(const char* pass, const std::vector<function*>& functions) const {
        if (dump_) *dump_ << "==== after " << pass << '\n';
        for (const function* code : functions) {
            if (dump_) *dump_ << print(*code) << '\n';
            if (validates_) validate(*code);
        }
    }

    void done(const char* pass, function& root) const {
        if (dump_ || validates_) done(pass, callees_first(root));
    }

    // What is the same in every calling context is done once, on the functions as lowered.
    void prepare_functions() {
        const std::vector<function*> functions = program_.functions.callees_first();
        done("lowering", functions);
        for (function* code : functions) structure_gotos(*code);
        // Before inlining, which would blur where a doomed branch starts.
        prune_doomed_code(functions);
        done("structure_gotos and prune_doomed_code", functions);

        std::unordered_set<const function*> small;
        for (function* code : functions) {
            // A kernel's own body goes into the function that gives it its views.
            const bool is_item = std::ranges::count(program_.kernels, code, &kernel::item) > 0;
            inline_calls(
                *code, [&](const function& callee) { return is_item || small.contains(&callee); });
            simplify(*code);
            if (is_worth_inlining(*code)) small.insert(code);
        }
        done("inline_calls and simplify", functions);
    }

    analysis::array_parameters arrays(const kernel& owner, const function& item) const {
        return analysis::kernel_inputs{owner, item}.arrays();
    }

    void translate_kernel(std::size_t number) {
        kernel& kernel = program_.kernels[number];
        function& item = *copy_call_tree(*kernel.item, program_.functions);
        resolve_indirect_calls(item, arrays(kernel, item), program_.functions);
        fold_library_refusals(item);
        done("resolve_indirect_calls", item);

        // Only now is it known what the kernel can reach.
        const std::size_t known_problems = problems_.size();
        const analysis::points_to facts(item, arrays(kernel, item));
        find_refusals(kernel, item, facts, problems_);
        infer_modes(kernel, item, facts, problems_);
        if (problems_.size() > known_problems) return;

        function& flat = flatten(item);
        describe_launch(kernel, flat, problems_);
        if (!problems_.empty()) return;

        const bool in_step = analysis::barriers_are_uniform(kernel, flat);
        add_entry(number, "portable", item, in_step);
        if (std::ranges::any_of(kernel.sources, &parameter_source::wants_constant_memory))
            add_entry(number, "constant", item, in_step);
        if (std::ranges::any_of(callees_first(item), [](const function* code) {
                return contains(code->body, action::check);
            }))
            add_entry(number, "checked", item, in_step);
        add_vector_entries(number, flat);
    }

    // They only add speed, so a fault in making them must not cost the kernel.
    void add_vector_entries(std::size_t number, const function& flat) {
        const auto scalar_entries = std::ssize(entries_);
        try {
            for (entry& made : vectorize::vector_entries(program_, number, flat)) {
                done("vectorize", *made.code);
                finish(std::move(made));
            }
        } catch (const std::logic_error& fault) {
            if (validates_) throw;
            entries_.erase(entries_.begin() + scalar_entries, entries_.end());
            metadata::kernel& kernel = program_.kernels[number].description;
            kernel.not_vectorized = std::string("internal error in cleat: ") + fault.what();
            kernel.not_vectorized_at = kernel.where;
        }
    }

    // A copy with all calls inlined, as far as that stays small, for analyses that need to see
    // through them.
    function& flatten(const function& item) {
        constexpr int heaviest = 20'000;
        // In a long chain of calls, each function takes a copy of all those below it.
        std::int64_t copies_left = 8 * std::int64_t{heaviest};
        function& flat = *copy_call_tree(item, program_.functions);
        for (function* code : callees_first(flat)) {
            int weight = weight_of(code->body);
            inline_calls(*code, [&](const function& callee) {
                const int more = weight_of(callee.body);
                return (weight += more) <= heaviest && (copies_left -= more) >= 0;
            });
            simplify(*code, effort::flatten);
        }
        done("flatten", flat);
        return flat;
    }

    void add_entry(std::size_t number, const std::string& variant, const function& original,
                   bool keeps_in_step) {
        function& item = *copy_call_tree(original, program_.functions);
        for (function* code : callees_first(item)) {
            remove_requirements(*code);
            if (variant != "checked") remove_checks(*code);
        }
        if (variant != "portable") item.name += "_" + variant;
        // Before traps become stores, which would make every function that has one impure.
        simplify_call_tree(item);
        const variable failure = lower_traps(item, arrays(program_.kernels[number], item),
                                             program_.description.failures, !keeps_in_step);
        done("lower_traps", item);
        finish(make_entry(program_, number, variant, item, failure));
    }

    void finish(entry made) {
        function& root = *made.code;
        lower_printing(made, program_.kernels[made.kernel].description.style,
                       program_.description.tables);
        // Again, to drop the extents and indices that the kernel never reads.
        simplify_call_tree(root);
        std::int64_t& local_bytes = program_.kernels[made.kernel].description.local_bytes;
        const std::int64_t needed = place_globals(made, program_.description.tables);
        if (made.description.name == "portable") local_bytes = needed;
        fit_arguments(made);
        done("place_globals", root);

        // Last of the passes that make pointers.
        inline_mixed_pointers(root, arrays_of(made));
        for (function* code : callees_first(root)) expand_array_assignments(*code);
        if (made.description.name != "vector") avoid_faulty_copies(root, arrays_of(made));
        assign_address_spaces(root, arrays_of(made), record_versions_, program_.functions);
        if (made.description.name != "vector") avoid_shared_arguments(root);
        done("assign_address_spaces", root);

        tidy(root);
        avoid_driver_faults(root);
        for (function* code : callees_first(root)) {
            shift_unsigned(*code);
            if (made.description.name == "vector") vectorize::use_native_vectors(*code);
            validate(*code);
        }
        done("tidy", root);
        made.description.features = analysis::features_of(root);
        made.description.private_bytes = analysis::private_bytes_reserved(root);
        if (program_.kernels[made.kernel].description.style == metadata::kernel_style::indexed)
            fit_group_to_stack(made.description);
        entries_.push_back(std::move(made));
    }

    program& program_;
    std::vector<problem>& problems_;
    std::ostream* dump_;
    bool validates_ = std::getenv("CLEAT_VALIDATE_IR") != nullptr;
    record_versions record_versions_;
    std::vector<entry> entries_;
};

} // namespace

std::vector<entry> run_pipeline(program& program, std::vector<problem>& problems,
                                std::ostream* dump) {
    return pipeline(program, problems, dump).run();
}

} // namespace cleat::passes
