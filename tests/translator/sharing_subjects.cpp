#include "subjects.hpp"

#include "legalize/entries.hpp"
#include "sharing/sites.hpp"
#include "sharing/workers.hpp"

namespace cleat::test {
namespace {

void show_ownership(ir_case& c) {
    for (const sharing::site_group& group : sharing::site_map(c.kernel(), *c.code).groups) {
        c.findings << c.kernel().description.parameters[group.parameter].name
                   << (group.is_owned_if ? " is owned" : " may be shared");
        for (const passes::formula& each :
             group.is_owned_if.value_or(std::vector<passes::formula>()))
            c.findings << " if " << text_of(each);
        c.findings << '\n';
    }
}

std::vector<sharing::form> forms_of(ir_case& c) {
    return sharing::find_forms(c.kernel(), *c.code, *c.code, c.program.functions);
}

/// Leaves the code of the form that a CPU prefers.
void show_forms(ir_case& c) try {
    for (const sharing::form& each : forms_of(c)) {
        c.findings << each.reductions.size() << " reductions, " << each.copies.size() << " copies"
                   << (each.runs_in_order ? ", in order\n" : "\n");
        if (each.suits_cpus) c.code = each.flat;
    }
} catch (const ir::problem& race) {
    c.findings << "line " << race.where->line << ": " << race.message << '\n';
}

void show_workers(ir_case& c) {
    const sharing::form last = forms_of(c).back();
    const metadata::variant variant{.device_class = last.suits_cpus ? metadata::device_kind::any
                                                                    : metadata::device_kind::gpu};
    ir::entry made = passes::make_entry(c.program, 0, variant, *last.item, nullptr, false);
    std::vector<passes::formula> needs;
    add_workers(made, c.kernel(), last, needs);
    c.code = made.code;
}

} // namespace

std::vector<subject> sharing_subjects() {
    return {{{"ownership"}, show_ownership, false},
            {sharing::find_forms_contract, show_forms},
            {{"add_workers"}, show_workers}};
}

} // namespace cleat::test
