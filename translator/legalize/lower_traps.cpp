#include "legalize/lower_traps.hpp"

#include "analysis/effects.hpp"
#include "ir/kernel.hpp"
#include "legalize/meeting_point.hpp"
#include "simplify/call_tree.hpp"
#include "simplify/inline_calls.hpp"
#include "simplify/simplify.hpp"

namespace cleat::passes {
namespace {

using namespace ir;

type failure_type() {
    static const type made = [] {
        type_node* record = new_record("failure");
        record->size = 24;
        record->alignment = 8;
        record->fields = {
            {"site", int_type(), 0}, {"index", long_type(), 8}, {"extent", long_type(), 16}};
        return record;
    }();
    return made;
}

expr field_of(const variable& failure, std::size_t which) {
    return member(place_of(failure), failure->of->fields[which]);
}
expr has_failed(const variable& failure) { return convert(bool_type(), field_of(failure, 0)); }

metadata::failure_site describe_site(const stmt& s, const location& where,
                                     const analysis::points_to& facts) {
    metadata::failure_site site{s.text, to_metadata(where),
                                where ? std::string(users_part(where)->function) : ""};
    if (s.kind == action::barrier)
        site.message = s.called == fn::sub_group_barrier
                           ? "only some work-items of the sub-group make this call"
                           : "only some work-items of the group reach this barrier";
    if (s.kind != action::check) return site;
    site.message = "index out of bounds";
    for (const analysis::target& each : facts.of(s.operands[0]))
        if (each.object) site.array += (site.array.empty() ? "" : " or ") + each.object->name;
    if (site.array.empty()) site.array = "view";
    site.axis = static_cast<int>(s.operands[3]->number);
    return site;
}

int number_site(std::vector<metadata::failure_site>& sites, const metadata::failure_site& site) {
    const auto key = [](const metadata::failure_site& s) {
        return std::tie(s.where.line, s.axis, s.message, s.where.file, s.function, s.array);
    };
    auto found = std::ranges::find_if(
        sites, [&](const metadata::failure_site& known) { return key(known) == key(site); });
    if (found == sites.end()) found = sites.insert(found, site);
    return static_cast<int>(found - sites.begin()) + 1;
}

void return_on_failure(function& code, const variable& failure, analysis::effect_table& effects) {
    const auto give_up = [&](const location& where) {
        return leave(where, is_void(code.result) ? nullptr : zero(code.result));
    };
    expand_statements(code.body, [&](stmt& s, block& out) {
        if (s.kind != action::trap && s.kind != action::check) {
            const bool may_fail = s.callee && effects.of(*s.callee).traps;
            const location where = s.where;
            out.push_back(std::move(s));
            if (may_fail) out.push_back(branch(where, has_failed(failure), {give_up(where)}));
            return;
        }
        block note{assign(s.where, field_of(failure, 0), integer(int_type(), s.label))};
        if (s.kind == action::check) {
            note.push_back(assign(s.where, field_of(failure, 1), s.operands[1]));
            note.push_back(assign(s.where, field_of(failure, 2), s.operands[2]));
        }
        note.push_back(give_up(s.where));
        if (s.kind == action::trap) return append(out, std::move(note));
        const expr is_outside = binary(op::greater_equal, convert(ulong_type(), s.operands[1]),
                                       convert(ulong_type(), s.operands[2]));
        out.push_back(branch(s.where, is_outside, std::move(note)));
    });
}

} // namespace

void remove_requirements(function& code) {
    erase_statements(code.body, [](const stmt& s) { return s.kind == action::require; });
}

void remove_checks(function& code) {
    erase_statements(code.body, [](const stmt& s) { return s.kind == action::check; });
}

variable lower_traps(function& item, const analysis::array_parameters& arrays,
                     std::vector<metadata::failure_site>& sites, bool barriers_may_differ) {
    analysis::effect_table effects;
    const analysis::effects whole = effects.of(item);
    if (!whole.traps && !barriers_may_differ) return nullptr;
    if (whole.synchronizes) {
        // A warp would wait for ever for a work-item that has failed.
        for (function* code : callees_first(item))
            rewrite_nodes(code->body, [](const expr& e) {
                return e->called == fn::has_warps ? boolean(false) : e;
            });
        while (inline_calls(
            item, [&](const function& callee) { return effects.of(callee).synchronizes; })) {
        }
        simplify(item);
    }

    const analysis::points_to facts(item, arrays);
    visit_reachable(item, [&](stmt& s, const location& chain) {
        if (s.kind == action::trap || s.kind == action::check ||
            (s.kind == action::barrier && barriers_may_differ))
            s.label = number_site(sites, describe_site(s, called_from(s.where, chain), facts));
    });
    variable failure = new_variable("failed", failure_type());
    failure->kept = storage::item;
    for (function* code : callees_first(item)) return_on_failure(*code, failure, effects);
    // A failed work-item cannot know which barrier the others will reach.
    if (contains(item.body, action::barrier)) meet_at_one_point(item, field_of(failure, 0));
    return failure;
}

} // namespace cleat::passes
