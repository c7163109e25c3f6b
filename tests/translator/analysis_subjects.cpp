#include "subjects.hpp"

#include "analysis/effects.hpp"
#include "analysis/features.hpp"
#include "analysis/integers/accesses.hpp"
#include "analysis/integers/coverage.hpp"
#include "analysis/integers/definitions.hpp"
#include "analysis/integers/reader.hpp"
#include "analysis/loops.hpp"
#include "analysis/private_memory.hpp"
#include "analysis/scopes.hpp"
#include "describe/describe_kernel.hpp"
#include "describe/refusals.hpp"
#include "metadata/types.hpp"
#include "simd/cost.hpp"

namespace cleat::test {
namespace {

using namespace ir;
using namespace analysis;

subject finding(const char* name, std::function<void(ir_case&)> run) {
    return {{name}, std::move(run), false};
}

/// Writes what `say` gives for each statement, if anything, after the statement's line.
void annotate(ir_case& c, const block& body, const std::function<std::string(const stmt&)>& say) {
    visit_statements(body, [&](const stmt& s) {
        if (const std::string text = say(s); !text.empty())
            c.findings << "line " << s.where->line << ": " << text << '\n';
    });
}

void show_pointers(ir_case& c) {
    const points_to facts(*c.code, c.inputs().arrays());
    annotate(c, c.code->body, [&](const stmt& s) {
        std::string names;
        if (s.kind == action::assign && is_pointer(s.target->of))
            for (const target& each : facts.of(s.target))
                names += (names.empty() ? "" : " or ") + (each.object ? each.object->name : "null");
        return names;
    });
}

void show_usage(ir_case& c) {
    usage uses(*c.code);
    for (const variable& each : c.code->parameters) {
        const variable_use use = uses[each.get()];
        c.findings << each->name << ": " << use.reads << " reads, " << use.writes << " writes"
                   << (use.escapes ? ", escapes\n" : "\n");
    }
}

void show_effects(ir_case& c) {
    effect_table table;
    for (const function* each : callees_first(*c.code)) {
        const effects& found = table.of(*each);
        c.findings << each->name << ':' << (found.writes ? " writes" : "")
                   << (found.traps ? " traps" : "")
                   << (found.synchronizes ? " synchronizes\n" : "\n");
    }
}

void show_uniformity(ir_case& c) {
    const tiling::tile work = c.tile();
    const uniformity lanes = work.uniformity();
    annotate(c, work.code.body, [&](const stmt& s) -> std::string {
        constexpr std::array shapes{"uniform", "formula", "varying"};
        if (s.target)
            return shapes.at(static_cast<std::size_t>(lanes.of(s.target))) +
                   std::string(lanes.keeps_other_lanes(s) ? ", blended" : "");
        if (lanes.diverges(s)) return "diverges";
        return lanes.is_partial_jump(s) ? "some lanes jump" : "";
    });
}

void show_integers(ir_case& c) {
    annotate(c, c.code->body, [&](const stmt& s) {
        integer_reader reader({c.code->parameters[0].get()});
        const symbolic value = reader.exact(s.operands[0]);
        std::string text = value ? text_of(reader.symbols.to_expr(value)) : "no polynomial";
        for (const auto& each : reader.conditions)
            text += ", if " + text_of(reader.symbols.to_expr(each.value)) + " fits " +
                    describe(each.in);
        return text;
    });
}

void show_definitions(ir_case& c) {
    definitions anywhere(*c.code);
    current_values here(*c.code);
    for (const stmt& s : c.code->body) {
        if (s.kind == action::leave)
            c.findings << "anywhere: " << text_of(anywhere.resolve(s.operands[0]))
                       << "\nhere: " << text_of(here.resolve(s.operands[0])) << '\n';
        here.pass(s);
    }
}

void show_accesses(ir_case& c) {
    std::vector<problem> problems;
    passes::infer_modes(c.kernel(), *c.code, points_to(*c.code, c.inputs().arrays()), problems);
    for (const metadata::array_access& each :
         array_accesses(c.inputs(), points_to(*c.code, c.inputs().arrays())))
        c.findings << (each.writes ? "writes " : "reads ") << each.parameter << " at "
                   << (each.position ? text_of(*each.position) : "any place") << '\n';
}

void show_description(ir_case& c) {
    std::vector<problem> problems;
    passes::infer_modes(c.kernel(), *c.code, points_to(*c.code, c.inputs().arrays()), problems);
    passes::describe_launch(c.kernel(), *c.code, problems);
    for (const metadata::parameter& each : c.kernel().description.parameters)
        if (each.kind == metadata::parameter_kind::array)
            c.findings << each.name << " is " << metadata::name_of(each.mode) << '\n';
    for (const metadata::requirement& each : c.kernel().description.requirements)
        c.findings << each.text << ": " << text_of(each.condition) << '\n';
    for (const problem& each : problems) c.findings << each.message << '\n';
}

void show_refusals(ir_case& c) {
    std::vector<problem> problems;
    passes::find_refusals(c.kernel(), *c.code, points_to(*c.code, c.inputs().arrays()), problems);
    for (const problem& each : problems)
        c.findings << "line " << each.where->line << ": " << each.message << '\n';
}

void show_plan(ir_case& c) {
    const tiling::tile work = c.tile();
    const simd::tile_plan plan(work);
    annotate(c, work.code.body, [&](const stmt& s) -> std::string {
        constexpr std::array kinds{"scalar",    "broadcast",   "run",      "masked_run",
                                   "own_run",   "strided",     "row_walk", "record",
                                   "in_record", "small_array", "gather",   "gathered_record",
                                   "each_lane"};
        if (s.kind != action::load && s.kind != action::store) return {};
        std::string text = kinds.at(static_cast<std::size_t>(plan[s].kind));
        if (plan[s].offset.first)
            text +=
                " from " + text_of(plan[s].offset.first) + " by " + text_of(plan[s].offset.stride);
        for (const expr& condition : plan[s].offset.assumed) text += "\n  if " + text_of(condition);
        return text;
    });
}

} // namespace

std::vector<subject> analysis_subjects() {
    return {
        finding("points_to", show_pointers),
        finding("usage", show_usage),
        finding("effects", show_effects),
        finding("uniformity", show_uniformity),
        finding("integer_reader", show_integers),
        finding("definitions", show_definitions),
        finding("array_accesses", show_accesses),
        finding("describe_kernel", show_description),
        finding("find_refusals", show_refusals),
        finding("tile_plan", show_plan),
        finding("find_homes",
                [](ir_case& c) {
                    for (const home& each : find_homes(*c.code))
                        c.findings << each.named->name << " before line "
                                   << (*each.block)[each.first].where->line << '\n';
                }),
        finding("as_counted_loop",
                [](ir_case& c) {
                    annotate(c, c.code->body, [](const stmt& s) -> std::string {
                        const auto counted = as_counted_loop(s);
                        if (counted)
                            return counted->counter->name + " counts to " + text_of(counted->bound);
                        return s.kind == action::loop ? "not counted" : "";
                    });
                }),
        finding("barriers_are_uniform",
                [](ir_case& c) {
                    c.findings << (barriers_are_uniform(c.kernel(), *c.code) ? "uniform\n"
                                                                             : "may differ\n");
                }),
        finding("features",
                [](ir_case& c) {
                    for (const metadata::feature& each : features_of(*c.code))
                        c.findings << "line " << each.where.line << ": " << each.name << '\n';
                }),
        finding("private_memory",
                [](ir_case& c) {
                    c.findings << private_bytes_in_use(*c.code) << " in use, "
                               << private_bytes_reserved(*c.code) << " reserved\n";
                }),
        finding("is_covered",
                [](ir_case& c) {
                    c.findings << (is_covered(c.inputs(), points_to(*c.code, c.inputs().arrays()),
                                              0)
                                       ? "covered\n"
                                       : "not covered\n");
                }),
        finding("find_row_walks",
                [](ir_case& c) {
                    const tiling::tile work = c.tile();
                    const tiling::row_walks walks = find_row_walks(work);
                    annotate(c, work.code.body, [&](const stmt& s) -> std::string {
                        if (walks.contains(&s))
                            return "buffer " + std::to_string(walks.at(&s).buffer);
                        return has_effects(s) ? "no walk" : "";
                    });
                }),
        finding("estimate_gain",
                [](ir_case& c) {
                    const tiling::tile work = c.tile();
                    const simd::estimate found = estimate_gain(simd::tile_plan(work));
                    c.findings << (found.gain >= 1.5 ? "pays" : "does not pay") << ", and line "
                               << found.costliest->line << " costs most\n";
                }),
    };
}

} // namespace cleat::test
