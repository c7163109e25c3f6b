#include "sharing/own_operations.hpp"

#include "analysis/integers/definitions.hpp"
#include "analysis/kernel_inputs.hpp"
#include "ir/print.hpp"
#include "simplify/simplify.hpp"

namespace cleat::sharing {
namespace {

using namespace ir;

/// Takes the code between two marks out of a flat kernel.
class region_reader {
public:
    region_reader(const kernel& kernel, function& flat)
        : inputs_{kernel, flat}, pointers_(flat, inputs_.arrays()), known_(flat), uses_(flat) {
        note_outside(flat.body, 0);
    }

    bool is_in_array(const expr& pointer) const {
        return std::ranges::any_of(pointers_.of(pointer), [&](const analysis::target& each) {
            return pointers_.parameter_for(each.object);
        });
    }

    /// `begin` has the addresses of the element, of a pointer to it, and of the value.
    std::optional<function> read(const stmt& begin, block body) {
        function made{.name = "combine", .where = begin.where, .labels = inputs_.item.labels};
        made.parameters = inputs_.item.parameters;
        own_.clear();
        for (const expr& operand : std::span(begin.operands).subspan(1)) {
            const expr named = deref(operand);
            if (!named->named) return std::nullopt;
            own_.insert(made.parameters.emplace_back(named->named).get());
        }
        into_element_ = {made.parameters.rbegin()[1].get()};
        visit_statements(body, [&](const stmt& s) {
            const variable_node* named = s.target ? variable_of(s.target) : nullptr;
            if (named && !outside_.contains(named) && !inputs_.meaning(named)) own_.insert(named);
            if (named && s.kind == action::assign && is_pointer(named->of) &&
                analysis::mentions_any(s.operands[0], into_element_))
                into_element_.insert(named);
        });
        // A subscript was checked when the item made the value that it comes from.
        erase_statements(body, [](const stmt& s) { return s.kind == action::check || is_mark(s); });
        if (any_statement(body, [&](const stmt& s) { return !is_pure(s); }) ||
            can_jump_out(scope(begin.where, made.new_label(), body)))
            return std::nullopt;

        bool is_closed = true;
        visit_nodes(body, [&](const expr& e) {
            if (!e->named || e->named->kept == storage::constant || is_fixed_input(e) ||
                !own_.insert(e->named.get()).second)
                return;
            const expr value = known_.resolve(e);
            is_closed = is_closed && value && !any_node(value, [&](const expr& part) {
                            return part->named && part->named->kept != storage::constant &&
                                   !is_fixed_input(part);
                        });
            if (is_closed) made.body.push_back(assign(begin.where, e, value));
        });
        if (!is_closed) return std::nullopt;
        append(made.body, std::move(body));
        return clone(made);
    }

private:
    void note_outside(const block& body, int depth) {
        for (const stmt& s : body) {
            if (is_mark(s) && s.operands.empty()) depth = std::max(depth - 1, 0);
            if (s.called == fn::begin_reduction && (depth > 0 || is_in_array(s.operands[0])))
                ++depth;
            if (depth > 0) continue;
            if (s.kind != action::declare)
                visit_expressions(s, [&](const expr& tree) {
                    visit_nodes(tree, [&](const expr& e) { outside_.insert(e->named.get()); });
                });
            for (const block& inner : s.blocks) note_outside(inner, 0);
        }
    }

    bool is_fixed_input(const expr& e) {
        const launch_input* input = inputs_.meaning(e->named.get());
        return input && input->what != launch_input::role::global_index &&
               uses_[e->named.get()].writes == 1;
    }

    /// Whether it is the element, the operation's own, or never written.
    bool may_reach(const expr& place, bool writes) const {
        const expr& root = root_of(place);
        if (root->kind == op::deref && analysis::mentions_any(root, into_element_)) return true;
        return std::ranges::all_of(pointers_.locate(place), [&](const analysis::target& each) {
            const launch_input* array = inputs_.meaning(pointers_.parameter_for(each.object));
            if (!array) return !writes || own_.contains(each.object);
            return inputs_.kernel.description.parameters[array->parameter].mode ==
                   metadata::access_mode::in;
        });
    }

    bool is_pure(const stmt& s) const {
        bool is_allowed = s.kind != action::call && s.kind < action::trap &&
                          (!has_effects(s) || s.called->kind == builtin_kind::memory) &&
                          (!s.target || may_reach(s.target, true));
        visit_loads(s,
                    [&](const expr& place) { is_allowed = is_allowed && may_reach(place, false); });
        return is_allowed;
    }

    const analysis::kernel_inputs inputs_;
    const analysis::points_to pointers_;
    analysis::definitions known_;
    analysis::usage uses_;
    /// Those that are used anywhere but in an operation.
    analysis::variable_set outside_;
    analysis::variable_set own_;
    /// The pointers to the element and its parts.
    analysis::variable_set into_element_;
};

/// The mark that ends the reduction which `begin` starts.
block::iterator end_of(block::iterator begin, block::iterator last) {
    int depth = 0;
    return std::find_if(begin, last, [&](const stmt& s) {
        if (is_mark(s)) depth += s.called == fn::begin_reduction ? 1 : -1;
        return depth == 0;
    });
}

} // namespace

const operation& own_operations::intern(function code) {
    passes::simplify(code, passes::effort::flatten);
    // The copies that unrolling has made differ only in these.
    code.labels = 0;
    renew_labels(code.body, code);
    const std::string text = print(code);
    const auto number = std::ranges::find(texts_, text) - texts_.begin();
    if (number == std::ssize(texts_)) {
        texts_.push_back(text);
        const type of = code.parameters.back()->of;
        all_.push_back({atomic_op::none, of, pool_.add(std::move(code))});
    }
    return all_[number];
}

operation own_operations::logical(atomic_op kind, type of) {
    function made{.name = "combine", .where = kernel_.where};
    made.parameters = kernel_.item->parameters;
    const expr element =
        deref(place_of(made.parameters.emplace_back(new_variable("into", pointer_to(of)))));
    const expr value = place_of(made.parameters.emplace_back(new_variable("value", of)));
    made.body = {
        assign(made.where, element,
               convert(of, binary(kind == atomic_op::bit_and ? op::logical_and : op::logical_or,
                                  convert(bool_type(), element), convert(bool_type(), value))))};
    return intern(clone(made));
}

void own_operations::extract(function& flat) {
    if (!any_statement(flat.body, is_mark)) return;
    region_reader reader(kernel_, flat);
    const auto extract_in = [&](block& body) {
        for (auto s = body.begin(); s != body.end(); ++s) {
            if (s->called != fn::begin_reduction || !reader.is_in_array(s->operands[0])) continue;
            const auto end = end_of(s, body.end());
            std::optional<function> code;
            if (end != body.end()) code = reader.read(*s, block(s + 1, end));
            if (!code) {
                left = s->where;
                continue;
            }
            const auto number = std::ranges::find(all_, intern(std::move(*code))) - all_.begin();
            *s = effect(s->where, nullptr, fn::update_by_function,
                        {s->operands[0], deref(s->operands[2]), integer(int_type(), number)});
            s = body.erase(s + 1, end + 1) - 1;
        }
    };
    extract_in(flat.body);
    visit_statements(flat.body, [&](stmt& s) { std::ranges::for_each(s.blocks, extract_in); });
    erase_statements(flat.body, is_mark);
    passes::simplify(flat, passes::effort::flatten);
}

} // namespace cleat::sharing
