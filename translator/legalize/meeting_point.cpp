#include "legalize/meeting_point.hpp"

#include "ir/walk.hpp"
#include "metadata/types.hpp"
#include "simplify/structure_gotos.hpp"

namespace cleat::passes {
namespace {

using namespace ir;

/// How the group decides, between two stretches of its code, whether to go on.
struct meeting {
    block set_up;
    /// Read just after the barrier with which each round starts.
    expr stops;
    /// Whether the work-item runs the stretch; null if all do.
    expr goes_on;
    block before_stretch;
    block after_stretch;
};

expr shared_by_group(const char* name, type of) {
    const variable made = new_variable(name, of);
    made->kept = storage::group;
    return place_of(made);
}

stmt if_first_item(const location& where, stmt work) {
    expr local_ids = zero(ulong_type());
    for (int dimension = 0; dimension < 3; ++dimension)
        local_ids = binary(op::bit_or, local_ids, ask_launch(fn::local_id, dimension));
    return branch(where, binary(op::equal, local_ids, 0), {std::move(work)});
}

stmt vote_to_stop(const location& where, const expr& flag, const expr& failed_site,
                  const expr& has_returned) {
    return branch(where, binary(op::logical_or, convert(bool_type(), failed_site), has_returned),
                  {effect(where, nullptr, fn::atomic_or, {address(flag), integer(int_type(), 1)})});
}

// Two flags in turn, so that a fast item's vote cannot reach a slow one a barrier early.
meeting vote(const location& where, const expr& failed_site, const expr& has_returned) {
    const expr flags = shared_by_group("group_stops", array_of(int_type(), 2));
    const expr turn = place_of(new_temporary(int_type(), "turn"));
    const expr flag = element(flags, turn);
    return {.set_up = {if_first_item(where, assign(where, flags, zero(flags->of))),
                       assign(where, turn, zero(int_type()))},
            .stops = convert(bool_type(), flag),
            .before_stretch = {assign(where, turn, binary(op::bit_xor, turn, 1))},
            .after_stretch = {vote_to_stop(where, flag, failed_site, has_returned)}};
}

// Each item first compares where it waits with where the first does, so that none goes on without
// what another should have stored. `waits_at` is 0 in an item that has returned.
meeting compare_and_vote(const location& where, const expr& failed_site, const expr& waits_at) {
    const expr flag = shared_by_group("group_stops", int_type());
    const expr first = shared_by_group("first_waits_at", int_type());
    const expr has_failed = convert(bool_type(), failed_site);
    // An item that failed has not missed a barrier, and its own message is the one to give.
    const expr own = select(has_failed, integer(int_type(), -1), waits_at);
    const expr is_apart = binary(op::logical_and, logical_not(has_failed),
                                 binary(op::logical_and, binary(op::not_equal, first, waits_at),
                                        binary(op::greater_equal, first, 0)));
    const expr missed = select(convert(bool_type(), waits_at), waits_at, first);
    return {
        .set_up = {if_first_item(where, assign(where, flag, zero(int_type())))},
        .stops = convert(bool_type(), flag),
        .after_stretch = {if_first_item(where, assign(where, first, own)), barrier(where),
                          branch(where, is_apart, {assign(where, failed_site, missed)}),
                          vote_to_stop(where, flag, failed_site, binary(op::equal, waits_at, 0))}};
}

expr flat_local_id() {
    expr sum = zero(ulong_type());
    for (const int dimension : {2, 1, 0})
        sum = binary(op::add, binary(op::multiply, sum, ask_launch(fn::local_size, dimension)),
                     ask_launch(fn::local_id, dimension));
    return convert(uint_type(), sum);
}

// The same where sub-groups may go different ways. While any waits at a barrier of its own, only
// those go on, and each item compares with the first of its sub-group. The host does likewise.
meeting compare_by_sub_groups(const location& where, const expr& failed_site, const expr& waits_at,
                              const expr& waits_for_sub_group, std::int64_t sub_groups) {
    const expr flag = shared_by_group("group_stops", int_type());
    const expr firsts = shared_by_group("first_waits_at", array_of(int_type(), sub_groups));
    // The number of a round needs no clearing, as a flag would.
    const expr latest = shared_by_group("round_of_sub_groups", uint_type());
    const expr round = place_of(new_temporary(uint_type(), "round"));
    const expr goes_on = place_of(new_temporary(bool_type(), "goes_on"));
    const expr first = place_of(new_temporary(int_type(), "first"));
    const expr own_sub_group = binary(op::divide, flat_local_id(), metadata::sub_group_size);
    const expr is_first =
        binary(op::equal, binary(op::remainder, flat_local_id(), metadata::sub_group_size), 0);
    const expr is_for_group = binary(op::not_equal, latest, round);

    const expr has_failed = convert(bool_type(), failed_site);
    const expr own = select(has_failed, integer(int_type(), -1), waits_at);
    const expr is_apart = both(logical_not(has_failed), both(binary(op::not_equal, first, waits_at),
                                                             binary(op::greater_equal, first, 0)));
    const expr missed =
        select(either(waits_for_sub_group, binary(op::equal, first, 0)), waits_at, first);
    return {
        .set_up = {if_first_item(where, assign(where, flag, zero(int_type()))),
                   if_first_item(where, assign(where, latest, zero(uint_type()))),
                   assign(where, round, zero(uint_type())), assign(where, goes_on, boolean(true)),
                   assign(where, waits_at, zero(int_type())),
                   assign(where, waits_for_sub_group, boolean(false))},
        .stops = convert(bool_type(), flag),
        .goes_on = goes_on,
        .after_stretch = {
            assign(where, round, binary(op::add, round, 1)),
            branch(where, is_first, {assign(where, element(firsts, own_sub_group), own)}),
            branch(where, waits_for_sub_group,
                   {effect(where, nullptr, fn::named("atomic_xchg"), {address(latest), round})}),
            barrier(where),
            assign(where, first,
                   element(firsts, select(is_for_group, zero(uint_type()), own_sub_group))),
            assign(where, goes_on, either(is_for_group, waits_for_sub_group)),
            branch(where, is_apart, {assign(where, failed_site, missed)}),
            vote_to_stop(where, flag, failed_site,
                         both(is_for_group, binary(op::equal, waits_at, 0)))}};
}

} // namespace

void meet_at_one_point(function& item, const expr& failed_site) {
    const location& where = item.where;
    const bool may_differ = any_statement(
        item.body, [](const stmt& s) { return s.kind == action::barrier && s.label != 0; });
    const expr resume_at = place_of(new_temporary(int_type(), "barrier_reached"));
    const expr waits_at = place_of(new_temporary(int_type(), "waits_at"));
    const expr waits_for_sub_group = place_of(new_temporary(bool_type(), "waits_for_sub_group"));
    // Stays 0 where they all go the same way, since their barriers are then the group's.
    std::int64_t sub_groups = 0;
    visit_statements(item.body, [&](const stmt& s) {
        if (may_differ && s.called == fn::sub_group_barrier) sub_groups = s.operands[0]->number;
    });
    const int stretch = item.new_label();
    stmt resume{
        .kind = action::choice, .where = where, .operands = {resume_at}, .label = item.new_label()};
    block body;
    block code = std::move(item.body);
    code.push_back(leave(where));
    expand_statements(code, [&](stmt& s, block& out) {
        if (s.kind == action::declare) return body.push_back(std::move(s));
        if (s.kind != action::barrier && s.kind != action::leave)
            return out.push_back(std::move(s));
        const std::int64_t number = s.kind == action::barrier ? std::ssize(resume.cases) + 1 : 0;
        out.push_back(assign(s.where, resume_at, integer(int_type(), number)));
        if (may_differ) out.push_back(assign(s.where, waits_at, integer(int_type(), s.label)));
        if (sub_groups > 0)
            out.push_back(
                assign(s.where, waits_for_sub_group, boolean(s.called == fn::sub_group_barrier)));
        out.push_back(labelled(action::exit, s.where, stretch));
        if (s.kind == action::leave) return;
        out.push_back(labelled(action::mark, s.where, item.new_label()));
        resume.cases.push_back({{number}});
        resume.blocks.push_back({labelled(action::jump, s.where, out.back().label)});
    });
    code.insert(code.begin(), std::move(resume));

    meeting group = sub_groups > 0 ? compare_by_sub_groups(where, failed_site, waits_at,
                                                           waits_for_sub_group, sub_groups)
                    : may_differ   ? compare_and_vote(where, failed_site, waits_at)
                                   : vote(where, failed_site, binary(op::equal, resume_at, 0));
    // The barrier comes first, or LLVM would merge this loop with those that start the stretch, and
    // PoCL would take their passes for rounds.
    const int rounds = item.new_label();
    block round{barrier(where), exit_if(where, group.stops, rounds)};
    append(round, std::move(group.before_stretch));
    round.push_back(scope(where, stretch, std::move(code)));
    if (group.goes_on) round.back() = branch(where, group.goes_on, {std::move(round.back())});
    append(round, std::move(group.after_stretch));
    append(body, std::move(group.set_up));
    body.push_back(assign(where, resume_at, zero(int_type())));
    body.push_back(loop(where, rounds, std::move(round)));
    item.body = std::move(body);
    structure_gotos(item);
}

} // namespace cleat::passes
