#include "sharing/forms.hpp"

#include "sharing/survey.hpp"
#include "simplify/call_tree.hpp"
#include "simplify/inline_calls.hpp"
#include "simplify/simplify.hpp"
#include "tile/tile.hpp"

namespace cleat::sharing {
namespace {

using namespace ir;

enum class copying : std::uint8_t { none, for_each_worker, for_each_group };

reduction make_reduction(std::string name, const update& first) {
    reduction made{std::move(name), first.by,
                   convert(pointer_to(first.by.of), first.fixed_address)};
    const type of = partial_type(first.by);
    const std::vector parts = leaves(of, 32).value_or(std::vector{field{"", of, 0}});
    for (const field& part : parts) {
        const variable lanes =
            new_variable(made.name + "_lanes", array_of(part.of, reduction::most_lanes));
        lanes->kept = storage::item;
        lanes->is_partial_result = true;
        made.lanes.emplace_back(part, lanes);
    }
    return made;
}

/// Whether the array's updates all go to a few elements, which are the same for every item.
bool is_reduced(const survey& found, std::size_t parameter) {
    // Past this, partial results would not fit in registers, and drivers take long over them.
    constexpr std::size_t most_elements = 32;
    std::set<analysis::symbolic> elements;
    bool are_fixed = true;
    for (const shared_group& group : found.shared)
        for (const update& each : group.updates) {
            if (group.sites->parameter != parameter) break;
            elements.insert(each.where->position);
            are_fixed = are_fixed && each.fixed_address;
        }
    return !found.is_only_updated(parameter) || (are_fixed && elements.size() <= most_elements);
}

bool is_reduction(const survey& found, const shared_group& group) {
    return group.is_pure &&
           std::ranges::all_of(group.updates,
                               [](const update& each) { return each.fixed_address != nullptr; }) &&
           (group.updates[0].by.own || is_reduced(found, group.sites->parameter));
}

/// Nothing unless all that the kernel does to the array can be done to a copy.
std::optional<private_copy> copy_of(const survey& found, std::size_t parameter) {
    const metadata::parameter& array = found.kernel.description.parameters[parameter];
    if (array.strided || !found.is_only_updated(parameter) || is_reduced(found, parameter))
        return std::nullopt;
    const std::int64_t size = found.kernel.sources[parameter].of->size;
    private_copy made{parameter};
    for (const shared_group& group : found.shared) {
        if (group.sites->parameter != parameter) continue;
        const operation& by = group.updates[0].by;
        analysis::offsets at = found.sites.offsets_of(*group.updates[0].where, parameter);
        for (const update& each : group.updates) {
            if (each.by != by) return std::nullopt;
            at = at.join(found.sites.offsets_of(*each.where, parameter));
        }
        if (array.rank > 0) at = at + analysis::offsets::multiples_of(size);
        at = at.within(0, size - by.of->size);
        if (by.own || at.empty() || at.stride % by.of->size != 0 ||
            std::ranges::any_of(made.parts, [&](const private_copy::part& other) {
                return may_overlap(at, by.of->size, other.at, other.by.of->size);
            }))
            return std::nullopt;
        made.parts.push_back({at, by});
    }
    return made;
}

class form_writer {
public:
    form_writer(const survey& found, bool assumes_ownership, copying copies)
        : found_(found), code_(found.code), out_{code_, {}, code_.where}, copying_(copies) {
        for (const variable& each : code_.parameters) out_.inputs.push_back(place_of(each));
        made_.inputs = code_.parameters;
        made_.suits_cpus = copies != copying::for_each_group;
        made_.suits_gpus = copies != copying::for_each_worker;
        visit_statements(found.code.body, [&](const stmt& s) {
            if (s.called == fn::update_by_function)
                replaced_[&s] =
                    out_.plainly(found.operations.of(s), deref(s.operands[0]), s.operands[1]);
        });
        for (const shared_group& group : found.shared) {
            const auto& conditions = group.sites->is_owned_if;
            if (assumes_ownership && conditions)
                made_.needs.insert(made_.needs.end(), conditions->begin(), conditions->end());
            else
                groups_.push_back(&group);
        }
    }

    /// Nothing if copies are wanted, and no array can have them.
    std::optional<form> write(function_pool& pool) {
        for (std::size_t k = 0; k < found_.kernel.sources.size() && copying_ != copying::none;
             ++k) {
            const auto is_left = [&](const shared_group& group) {
                return group.sites->parameter != k || std::ranges::count(groups_, &group) > 0;
            };
            if (const auto copy = copy_of(found_, k);
                copy && std::ranges::all_of(found_.shared, is_left))
                made_.copies.push_back(*copy);
        }
        if (copying_ != copying::none && made_.copies.empty()) return std::nullopt;
        for (const shared_group* group : groups_)
            for (const update& each : group->updates) replace(*group, each);

        code_.body = copy(found_.code.body);
        if (!made_.reductions.empty()) keep_partial_results();
        passes::inline_calls(code_,
                             [&](const function& callee) { return found_.operations.has(callee); });
        made_.item = made_.flat = passes::copy_call_tree(code_, pool);
        for (function* code : callees_first(*made_.flat)) expand_real_extremes(*code);
        passes::simplify(*made_.flat, passes::effort::flatten);
        return std::move(made_);
    }

private:
    block copy(const block& body) const {
        block out;
        for (const stmt& s : body) {
            if (const auto found = replaced_.find(&s); found != replaced_.end()) {
                append(out, found->second);
                continue;
            }
            stmt& made = out.emplace_back(s);
            for (std::size_t k = 0; k < s.blocks.size(); ++k) made.blocks[k] = copy(s.blocks[k]);
        }
        return out;
    }

    /// The item's own partial result for the element of this update.
    expr partial_for(const shared_group& group, const update& each) {
        const auto [found, is_new] = partials_.try_emplace(
            {&group, each.where->position, each.by.kind, each.by.of, each.by.own});
        if (is_new) {
            const std::string& name =
                found_.kernel.description.parameters[group.sites->parameter].name;
            made_.reductions.push_back(make_reduction(name, each));
            found->second =
                own_.emplace_back(place_of(new_variable(name + "_part", partial_type(each.by))));
        }
        return found->second;
    }

    void repeat_until_undisturbed(const update& each) {
        const stmt& store = each.statement();
        const expr result = place_of(new_temporary(store.target->of, "updated"));
        block attempt(each.loads[0] + 1, &store);
        attempt.push_back(assign(store.where, result, store.operands[0]));
        for (const stmt* s = each.loads[0] + 1; s <= &store; ++s) replaced_[s] = {};
        replaced_[each.loads[0]] = out_.until_undisturbed(
            each.loads[0]->operands[0], each.loads[0]->target, std::move(attempt), result);
    }

    void replace(const shared_group& group, const update& each) {
        const stmt& s = each.statement();
        out_.where = s.where;
        if (each.is_repeated) return repeat_until_undisturbed(each);
        for (const stmt* load : each.loads)
            if (!each.needs_old_value)
                replaced_[load] = {assign(load->where, load->target, each.neutral)};
        const bool is_store = s.kind == action::assign;
        const expr pointer =
            convert(pointer_to(each.by.of), is_store ? address(s.target) : s.operands[0]);
        expr value = s.operands[is_store ? 0 : 1];
        if (value->of != each.by.of) value = convert(each.by.of, value);
        if (!is_store && s.called->update == atomic_op::sub) value = unary(op::negate, value);

        const bool has_copy =
            std::ranges::count(made_.copies, group.sites->parameter, &private_copy::parameter) > 0;
        if (has_copy) made_.updates_per_item += is_in_loop(s) ? 16 : 1;
        if (is_reduction(found_, group))
            replaced_[&s] = out_.add(each.by, partial_for(group, each), value);
        else if (has_copy && copying_ == copying::for_each_worker)
            replaced_[&s] = {
                effect(s.where, nullptr, exclusive_update(each.by.kind), {pointer, value})};
        else
            replaced_[&s] = out_.atomically(each.by, deref(pointer), value);
    }

    bool is_in_loop(const stmt& inner) const {
        return any_statement(found_.code.body, [&](const stmt& s) {
            return s.kind == action::loop &&
                   any_statement(s, [&](const stmt& each) { return &each == &inner; });
        });
    }

    /// The item gathers its own updates in variables, and adds those to its lane's at the end.
    void keep_partial_results() {
        out_.where = code_.where;
        tiling::exit_for_returns(code_);
        const expr lane = builtin(fn::lane_in_tile, int_type(), {});
        block start;
        for (std::size_t k = 0; k < own_.size(); ++k) {
            const reduction& each = made_.reductions[k];
            const expr so_far = place_of(new_temporary(own_[k]->of, each.name + "_so_far"));
            append(start, out_.clear(each.by, own_[k]));
            append(code_.body, each.load(out_.where, so_far, lane));
            append(code_.body, out_.merge(each.by, so_far, own_[k]));
            append(code_.body, each.store(out_.where, lane, so_far));
        }
        code_.body.insert(code_.body.begin(), start.begin(), start.end());
    }

    const survey& found_;
    function code_;
    update_writer out_;
    copying copying_;
    form made_;
    std::vector<const shared_group*> groups_;
    std::unordered_map<const stmt*, block> replaced_;
    std::map<std::tuple<const shared_group*, analysis::symbolic, atomic_op, type, const function*>,
             expr>
        partials_;
    /// One for each reduction.
    std::vector<expr> own_;
};

std::optional<order_needed> why_in_order(const survey& found) {
    if (found.in_order) return found.in_order;
    for (const shared_group& group : found.shared)
        for (const update& each : group.updates)
            if (!fits_a_word(each.by.of) && !is_reduction(found, group))
                return order_needed{
                    each.where->where,
                    "no atomic operation is as wide as the element that they update"};
    return std::nullopt;
}

void describe_sharing(kernel& kernel, const survey& found) {
    for (std::size_t k = 0; k < kernel.sources.size(); ++k) {
        bool is_merged = true;
        bool may_be_owned = false;
        for (const shared_group& group : found.shared) {
            if (group.sites->parameter != k) continue;
            is_merged = is_merged && is_reduction(found, group);
            may_be_owned = may_be_owned || group.sites->is_owned_if;
        }
        if (found.is_only_updated(k) && !may_be_owned)
            kernel.description.parameters[k].sharing =
                is_merged ? metadata::sharing_kind::reduction : metadata::sharing_kind::scatter;
    }
}

std::vector<form> forms_of(const survey& found, const form& as_written, function_pool& pool) {
    const bool may_be_owned = std::ranges::any_of(found.shared, [](const shared_group& group) {
        return group.sites->is_owned_if.has_value();
    });
    constexpr std::size_t most_in_tiles = 64;
    std::size_t updates = 0;
    for (const shared_group& group : found.shared) updates += group.updates.size();
    std::vector<form> forms;
    for (const bool assumes_ownership : {false, true}) {
        if (assumes_ownership && !may_be_owned) break;
        for (const copying way :
             {copying::none, copying::for_each_worker, copying::for_each_group}) {
            std::optional<form> made = form_writer(found, assumes_ownership, way).write(pool);
            if (!made) continue;
            made->preference = 2 * assumes_ownership + (way != copying::none);
            // Under the conditions for ownership, the other forms are seldom used.
            made->wants_tiles = updates <= most_in_tiles && may_be_owned == assumes_ownership;
            forms.push_back(std::move(*made));
        }
    }
    // A GPU can then measure whether a rare update is worth the tiles that a reduction gives up.
    const auto is_exact = [](const update& each) {
        return each.is_atomic && is_integer(each.by.of);
    };
    if (!forms[0].reductions.empty() &&
        std::ranges::all_of(found.shared, [&](const shared_group& group) {
            return std::ranges::all_of(group.updates, is_exact);
        }))
        forms.emplace_back(as_written).suits_cpus = false;
    return forms;
}

void refuse_marks_on_arrays(const kernel& kernel, function& item) {
    const analysis::points_to facts(item, analysis::kernel_inputs{kernel, item}.arrays());
    passes::visit_reachable(item, [&](const stmt& s, const location& chain) {
        if (s.called == fn::begin_reduction &&
            facts.spaces(facts.of(s.operands[0])) != analysis::only(space::private_memory))
            throw problem{called_from(s.where, chain),
                          "only an indexed kernel can reduce into memory that work-items share",
                          "take a cleat::index, or use cleat::atomic_update"};
    });
}

} // namespace

block reduction::load(const location& where, const expr& partial, const expr& lane) const {
    block out{declare(where, partial->named)};
    for (const auto& [part, array] : lanes)
        out.push_back(assign(where, member(partial, part), element(place_of(array), lane)));
    return out;
}

block reduction::store(const location& where, const expr& lane, const expr& partial) const {
    block out;
    for (const auto& [part, array] : lanes)
        out.push_back(assign(where, element(place_of(array), lane), member(partial, part)));
    return out;
}

std::vector<form> find_forms(kernel& kernel, function& item, function& flat, function_pool& pool) {
    std::optional<survey> found;
    if (survey::is_needed(kernel, flat)) found.emplace(kernel, flat, pool);
    for (function* root : {&item, &flat})
        for (function* code : callees_first(*root)) {
            expand_real_extremes(*code);
            if (!any_statement(code->body, is_mark)) continue;
            if (!found) refuse_marks_on_arrays(kernel, *root);
            erase_statements(code->body, is_mark);
            passes::simplify(*code,
                             root == &flat ? passes::effort::flatten : passes::effort::readable);
        }

    form as_written{&item, &flat};
    if (const auto why = found ? why_in_order(*found) : std::nullopt) {
        metadata::kernel& described = kernel.description;
        described.not_split = described.not_vectorized =
            "its work-items run one after another, since " + why->reason;
        described.not_split_at = described.not_vectorized_at = to_metadata(why->where);
        as_written.runs_in_order = true;
    }
    std::vector forms{as_written};
    if (found && !found->shared.empty() && !as_written.runs_in_order) {
        describe_sharing(kernel, *found);
        forms = forms_of(*found, as_written, pool);
    }
    if (kernel.scratch.item_bytes > 0 &&
        kernel.description.style == metadata::kernel_style::indexed)
        for (form& each : forms) each.uses_scratch = true;
    return forms;
}

} // namespace cleat::sharing
