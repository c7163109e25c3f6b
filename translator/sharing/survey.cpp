#include "sharing/survey.hpp"

#include "simplify/canonical_loops.hpp"
#include "simplify/inline_calls.hpp"
#include "simplify/simplify.hpp"
#include "tile/tile.hpp"

#include <set>

namespace cleat::sharing {
namespace {

using namespace ir;
using role = launch_input::role;

bool any_reachable(function& root, const std::function<bool(const stmt&)>& test) {
    return std::ranges::any_of(
        callees_first(root), [&](const function* code) { return any_statement(code->body, test); });
}

/// Brings in the calls that were too large to flatten, where they may hide an update.
void inline_writers(const kernel& kernel, function& code) {
    for (bool has_changed = contains(code.body, action::call); has_changed;) {
        const analysis::points_to pointers(code, analysis::kernel_inputs{kernel, code}.arrays());
        const auto writes_array = [&](const stmt& s) {
            return is_mark(s) ||
                   (s.target &&
                    std::ranges::any_of(pointers.locate(s.target), [&](const auto& place) {
                        return pointers.parameter_for(place.object);
                    }));
        };
        std::set<const function*> writers;
        for (function* each : callees_first(code))
            if (any_reachable(*each, writes_array)) writers.insert(each);
        has_changed = passes::inline_calls(
            code, [&](const function& callee) { return writers.contains(&callee); });
        if (has_changed) passes::simplify(code, passes::effort::flatten);
    }
}

function prepared(const kernel& kernel, const function& flat, own_operations& operations) {
    function code = clone(flat);
    inline_writers(kernel, code);
    operations.extract(code);
    expand_statements(code.body, [&](stmt& s, block& out) {
        if (s.kind == action::atomic && s.target) {
            const expr result = place_of(new_temporary(s.target->of));
            const stmt kept = assign(s.where, std::exchange(s.target, result), result);
            return append(out, {std::move(s), kept});
        }
        if (s.kind != action::assign || !is_aggregate(s.target->of) || !leaves(s.target->of, 32))
            return out.push_back(std::move(s));
        const expr to = pin_operands(s.where, s.target, out);
        copy_scalars(code, s.where, to, pin_operands(s.where, s.operands[0], out), out);
    });
    passes::simplify(code, passes::effort::flatten);
    // Two pointers that walk together then have one counter.
    passes::canonicalize_loops(code);
    passes::simplify(code, passes::effort::flatten);
    tiling::hoist_loads(code);
    return code;
}

bool is_aligned(const analysis::offsets& at, type element, type of) {
    return element->alignment >= of->alignment && at.phase % of->alignment == 0 &&
           at.stride % of->alignment == 0;
}

bool uses_index(const analysis::kernel_inputs& inputs) {
    return any_node(inputs.item.body, [&](const expr& e) {
        const launch_input* input = e->named ? inputs.meaning(e->named.get()) : nullptr;
        return input && input->what == role::global_index;
    });
}

/// Whether all from the load to the store can be done again.
bool can_repeat(const function& code, const update& each) {
    const auto has_both = [&](const block& body) {
        const auto load = std::ranges::find(body, each.loads[0], [](const stmt& s) { return &s; });
        analysis::variable_set read;
        for (auto s = load; s != body.end(); ++s) {
            if (&*s == &each.statement()) return true;
            if (s->kind == action::check || s->kind == action::declare) continue;
            if (s->kind != action::assign || !s->target->named) return false;
            visit_nodes(s->operands[0], [&](const expr& e) { read.insert(e->named.get()); });
            if (read.contains(s->target->named.get()) ||
                (s != load && is_place(s->operands[0]) && !variable_of(s->operands[0]) &&
                 s->target->of == load->target->of))
                return false;
        }
        return false;
    };
    return each.loads.size() == 1 &&
           (has_both(code.body) || any_statement(code.body, [&](const stmt& s) {
                return std::ranges::any_of(s.blocks, has_both);
            }));
}

} // namespace

bool survey::is_needed(const ir::kernel& kernel, function& flat) {
    if (kernel.description.style != metadata::kernel_style::indexed) return false;
    if (any_reachable(flat, is_mark)) return true;
    site_map sites(kernel, flat);
    return std::ranges::any_of(sites.groups, [&](const site_group& group) {
        return !group.is_owned() &&
               (!group.reads.empty() || std::ranges::any_of(group.writes, [&](const site* each) {
                   return each->made_by->kind == action::atomic ||
                          sites.is_written_by_all(group, *each);
               }));
    });
}

survey::survey(ir::kernel& subject, const function& flat, function_pool& pool)
    : kernel(subject), operations(subject, pool), code(prepared(subject, flat, operations)),
      sites(subject, code), requirements_(subject.description.requirements),
      values_(sites.inputs, sites.pointers), variables_(code), definitions_(code) {
    for (const value_use& each : values_.uses) uses_[each.by] = &each;
    has_fences_ = any_reachable(
        code, [](const stmt& s) { return s.called && s.called->kind == builtin_kind::fence; });
    if (operations.left)
        in_order = {operations.left, "the operation of this reduction can fail, or uses more than "
                                     "its operands and the kernel's parameters"};
    for (const site_group& group : sites.groups)
        if (!group.is_owned() && !operations.left) examine(group);
    if (is_for_one_point_) in_order.reset();
    if (is_for_one_point_ || in_order) shared.clear();
}

std::optional<update> survey::as_stored_update(const site_group& group, const site& write) {
    const value_use& store = *uses_.at(write.made_by);
    const type of = write.made_by->target->of;
    for (const value load : store.replaced) {
        const std::vector<bool> derived = values_.dependents_of(load);
        const auto whole = form_of_update(values_, store, load, derived);
        // As in `if (bins[b] < 255) ++bins[b]`.
        const value_use regardless{store.by, store.operands, {}, store.replaced};
        const auto form = whole ? whole : form_of_update(values_, regardless, load, derived);
        const bool is_rounded = !form && is_rounded_update(values_, store.operands[1], load);
        // Counters and flags have many spellings, such as min(count + 1, 255) and !flag.
        const bool is_other = !form && !is_rounded && (is_integer(of) || is_bool(of)) &&
                              derived[store.operands[1]] &&
                              values_.depends_on(store.operands[0], {origin::loaded});
        if (!is_rounded && !is_other && (!form || form->operation == atomic_op::none)) continue;

        update made{.where = &write, .needs_old_value = !whole};
        for (const site* read : group.reads)
            if (const auto found = values_.results.find(read->made_by);
                found != values_.results.end() && found->second == load)
                made.loads.push_back(read->made_by);
        if (made.loads.empty() || (is_other && !can_repeat(code, made))) continue;
        made.is_ordered = !form || form->narrows;
        made.needs_old_value = made.needs_old_value || made.is_ordered;
        const auto is_derived = [&](value each) { return derived[each]; };
        for (const value_use& use : values_.uses) {
            if (&use == &store ||
                (std::ranges::none_of(use.operands, is_derived) &&
                 std::ranges::none_of(use.path, is_derived)) ||
                (whole && form_of_update(values_, use, load, derived) == whole))
                continue;
            made.needs_old_value = true;
            made.decides_results = made.decides_results ||
                                   (use.by->kind != action::check && !stores_constant(*use.by));
        }
        if (!form || form->narrows) {
            made.by.of = of;
        } else if (form->is_logical) {
            made.neutral = convert(of, boolean(form->operation == atomic_op::bit_and));
            made.by = is_bool(of) ? operation{form->operation, byte_type()}
                                  : operations.logical(form->operation, of);
        } else {
            made.neutral = identity_of(form->operation, of);
            made.by = {form->operation, of};
        }
        return made;
    }
    return std::nullopt;
}

std::optional<update> survey::as_update(const site_group& group, const site& write) {
    const stmt& s = *write.made_by;
    if (!write.position || !uses_.contains(&s)) return std::nullopt;
    std::optional<update> made;
    if (s.kind == action::assign) {
        made = as_stored_update(group, write);
    } else if (s.called == fn::update_by_function) {
        made = {.where = &write, .by = operations.of(s)};
    } else if (s.kind == action::atomic && !has_fences_) {
        const atomic_op kind =
            s.called->update == atomic_op::sub ? atomic_op::add : s.called->update;
        if (can_regroup(kind) && (!s.target || variables_[variable_of(s.target)].reads == 0))
            made = {.where = &write, .by = {kind, s.operands[1]->of}, .is_atomic = true};
    }
    if (made && site_map::is_fixed(write) && write.objects.size() == 1)
        made->fixed_address =
            definitions_.resolve(s.kind == action::assign ? address(s.target) : s.operands[0]);
    if (made && made->fixed_address && any_node(made->fixed_address, [&](const expr& e) {
            const launch_input* input = e->named ? sites.inputs.meaning(e->named.get()) : nullptr;
            return e->named && (!input || input->what == role::global_index);
        }))
        made->fixed_address = nullptr;
    return made;
}

bool survey::stores_constant(const stmt& s) const {
    return s.kind == action::assign &&
           !values_.depends_on(uses_.at(&s)->operands[1],
                               {origin::index, origin::loaded, origin::unknown});
}

/// Whether the neighbours that make this write also see each other's. It is certain only if they
/// all make the access that it races with, too.
survey::race survey::race_of(const site_group& group, const std::vector<update>& updates,
                             const site& write, std::span<const site* const> readers) {
    const unsigned axes = sites.axes_left_out(write);
    const auto own = std::ranges::find(updates, &write, &update::where);
    const bool is_update = own != updates.end();
    if (axes == 0 || !uses_.contains(write.made_by) ||
        (is_update ? own->is_atomic : write.made_by->kind != action::assign))
        return race::none;
    // Neighbours that all store the same, as in `if (!found && ...) found = true`, do no harm.
    if (!is_update && stores_constant(*write.made_by)) return race::none;

    race found = race::none;
    const auto meets = [&](const site& other, bool is_by_all) {
        found = std::max(found, is_by_all && other.position == write.position ? race::certain
                                                                              : race::possible);
    };
    for (const site* each : readers)
        if (const bool is_alike = (sites.axes_left_out(*each) & axes) != 0;
            is_alike || (is_update && each->position == write.position))
            meets(*each, is_alike);
    for (const site* each : group.writes) {
        const auto other = std::ranges::find(updates, each, &update::where);
        if (is_update && each->position == write.position &&
            (other == updates.end() || other->by.kind != own->by.kind))
            meets(*each,
                  sites.is_made_by_all({each->made_by}) && sites.is_made_by_all({write.made_by}));
    }
    const bool is_own_value =
        !is_update && values_.depends_on(uses_.at(write.made_by)->operands[1], {origin::index});
    if (found == race::none && !is_own_value) return found;
    if (!sites.is_written_by_all(group, write) || (is_update && own->is_ordered))
        return std::min(found, race::possible);
    return found == race::none ? race::certain : found;
}

void survey::note_race(const site_group& group, const site& write, race found) {
    const std::string name = "'" + kernel.description.parameters[group.parameter].name + "'";
    const bool is_whole = kernel.description.parameters[group.parameter].rank == 0;
    const std::string element = is_whole ? name : "the same element of " + name;
    if (found == race::possible) {
        if (!in_order) in_order = {write.where, "they read and write " + element};
        return;
    }
    const bool is_read = std::ranges::count(group.reads, write.position, &site::position) > 0;
    if (is_read && uses_index(sites.inputs))
        throw problem{write.where,
                      "every work-item reads and writes " + element +
                          ", so the result would depend on their order",
                      "only update it, with += and its like, min, max or cleat::reduce_into, and "
                      "read it in a later kernel"};
    if (std::exchange(is_for_one_point_, true)) return;
    std::vector<passes::formula> sizes;
    sizes.reserve(kernel.description.range_rank);
    for (int axis = 0; axis < kernel.description.range_rank; ++axis)
        sizes.push_back(
            passes::operation("==", {passes::of_launch("range", axis), passes::number(1)}));
    requirements_.push_back({passes::joined("&&", sizes),
                             "the range is one point, since every work-item writes " + element,
                             to_metadata(write.where), true});
}

/// Whether its subscript comes from data, or leaves out an axis.
bool survey::may_meet(const update& each) {
    return sites.axes_left_out(*each.where) != 0 ||
           values_.depends_on(uses_.at(&each.statement())->operands[0],
                              {origin::loaded, origin::unknown});
}

/// Repeating an update gives it a true old value. Where it cannot be repeated, a stale one still
/// does for min and its like, to which it makes no difference.
void survey::keep_old_values(const site_group& group, std::vector<update>& updates) {
    for (update& each : updates) {
        if (!each.needs_old_value) continue;
        each.is_repeated = can_repeat(code, each);
        const atomic_op kind = each.by.kind;
        const bool is_idempotent = kind != atomic_op::none && kind != atomic_op::add &&
                                   kind != atomic_op::multiply && kind != atomic_op::bit_xor &&
                                   std::ranges::all_of(updates, [&](const update& other) {
                                       return other.by.kind == kind;
                                   });
        if (!each.is_repeated && (!is_idempotent || each.decides_results) && !in_order)
            in_order = {each.where->where, "they act on the old value of an element of '" +
                                               kernel.description.parameters[group.parameter].name +
                                               "' that they update"};
    }
}

void survey::examine(const site_group& group) {
    shared_group made{&group};
    std::vector<update>& updates = made.updates;
    std::vector<const site*> readers = group.reads;
    for (const site* write : group.writes) {
        std::optional<update> found = as_update(group, *write);
        if (!found) continue;
        if (!found->needs_old_value)
            std::erase_if(readers, [&](const site* each) {
                return std::ranges::count(found->loads, each->made_by) > 0;
            });
        updates.push_back(std::move(*found));
    }
    for (const site* write : group.writes)
        if (const race found = has_fences_ ? race::none : race_of(group, updates, *write, readers);
            found != race::none)
            return note_race(group, *write, found);

    const bool is_only_updated = readers.empty() && updates.size() == group.writes.size();
    // Elsewhere a race is only possible, as in a red-black sweep, and the user's to rule out.
    if (!is_only_updated)
        std::erase_if(updates, [&](const update& each) {
            return each.is_atomic || !(each.by.own || may_meet(each)) ||
                   (each.needs_old_value && has_fences_);
        });
    keep_old_values(group, updates);
    if (updates.empty()) return;
    const bool is_fixed = std::ranges::all_of(
        updates, [](const update& each) { return each.fixed_address != nullptr; });
    made.is_pure = is_only_updated && std::ranges::all_of(updates, [&](const update& each) {
                       return each.where->objects.size() == 1 &&
                              (is_fixed || (each.by.of == updates[0].by.of &&
                                            each.by.kind == updates[0].by.kind));
                   });
    for (const update& each : updates) {
        const auto is_array = [&](const analysis::target& place) {
            return sites.pointers.parameter_for(place.object);
        };
        if (!each.is_atomic && !in_order &&
            (!std::ranges::all_of(each.where->objects, is_array) ||
             !is_aligned(sites.offsets_of(*each.where, group.parameter),
                         kernel.sources[group.parameter].of, each.by.of)))
            in_order = {each.where->where,
                        "no atomic operation reaches the element that they update"};
    }
    shared.push_back(std::move(made));
}

bool survey::is_only_updated(std::size_t parameter) const {
    std::size_t covered = 0;
    for (const shared_group& group : shared)
        if (group.is_pure && group.sites->parameter == parameter)
            covered += group.sites->reads.size() + group.sites->writes.size();
    const variable array = sites.inputs.find(role::data, parameter);
    return covered > 0 &&
           std::cmp_equal(
               covered, std::ranges::count_if(sites.trace.accesses, [&](const site& each) {
                   return std::ranges::any_of(each.objects, [&](const analysis::target& place) {
                       return sites.pointers.parameter_for(place.object) == array.get();
                   });
               }));
}

} // namespace cleat::sharing
