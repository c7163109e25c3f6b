#include "sharing/value_graph.hpp"

#include "analysis/dataflow.hpp"
#include "analysis/usage.hpp"

#include <set>
#include <span>

namespace cleat::sharing {
namespace {

using namespace ir;

struct graph_state {
    std::unordered_map<const variable_node*, value> registers;
    /// A number that changes with each store to an object.
    std::map<const variable_node*, int> versions;
    /// Likewise for each address.
    std::map<value, int> stores;
    std::vector<value> path;
};

struct earlier_load {
    value loaded;
    std::vector<value> path;
    int last_store;
    int time;
};

class graph_builder : analysis::forward_walk<graph_state> {
public:
    graph_builder(const analysis::kernel_inputs& flat, const analysis::points_to& pointers,
                  value_graph& graph)
        : flat_(flat), pointers_(pointers), uses_(flat.item), graph_(graph) {}

    void build() {
        graph_state start;
        for (const variable& each : flat_.item.parameters) {
            const launch_input* input = flat_.meaning(each.get());
            const bool is_index = input && input->what == launch_input::role::global_index;
            start.registers[each.get()] = fresh(is_index ? origin::index : origin::given, each->of);
        }
        find_control(flat_.item.body, {}, nullptr);
        run(flat_.item.body, std::move(start));
    }

private:
    /// `inside` has the labels within the innermost loop, and that loop's own, negated.
    void find_control(const block& body, const std::set<int>& inside, const stmt* loop) {
        for (std::size_t k = 0; k < body.size(); ++k) {
            const stmt& s = body[k];
            loops_[&s] = loop;
            if (k > 0 && !can_jump_out(body[k - 1])) follows_[&s] = &body[k - 1];
            if (is_jump(s) && loop && !inside.contains(s.label) &&
                (s.kind != action::next || !inside.contains(-s.label)))
                loop_exits_.insert(&s);
            if (s.blocks.empty()) continue;
            const bool is_loop = s.kind == action::loop;
            std::set<int> labels = is_loop ? std::set{-s.label} : inside;
            if (!is_loop && s.label != 0) labels.insert(s.label);
            for (const block& inner : s.blocks) find_control(inner, labels, is_loop ? &s : loop);
        }
    }

    value add(value_node node) {
        graph_.nodes.push_back(std::move(node));
        return static_cast<value>(graph_.nodes.size()) - 1;
    }
    value fresh(origin from, type of, std::vector<value> operands = {}) {
        return add({.from = from, .of = of, .operands = std::move(operands)});
    }

    value intern(const value_node& node) {
        const auto [found, is_new] = known_.try_emplace(node, graph_.nodes.size());
        if (is_new) graph_.nodes.push_back(node);
        return found->second;
    }

    value logic(op kind, std::vector<value> operands) {
        return intern({.kind = kind, .of = bool_type(), .operands = std::move(operands)});
    }
    value truth(bool holds) {
        return intern({.kind = op::integer, .of = bool_type(), .number = holds});
    }
    value negated(value condition) {
        const value_node& node = graph_.nodes[condition];
        return node.kind == op::logical_not ? node.operands[0]
                                            : logic(op::logical_not, {condition});
    }
    value all_of(std::span<const value> conditions) {
        value all = conditions.empty() ? truth(true) : conditions[0];
        for (std::size_t k = 1; k < conditions.size(); ++k)
            all = logic(op::logical_and, {all, conditions[k]});
        return all;
    }

    /// What is left of an && or || that needed statements becomes one again.
    value choose(value test, value if_true, value if_false) {
        if (if_true == if_false) return if_true;
        if (graph_.nodes[test].kind == op::logical_not)
            return choose(negated(test), if_false, if_true);
        const type of = graph_.nodes[if_true].of;
        if (is_bool(of) && (if_false == test || if_false == truth(false)))
            return logic(op::logical_and, {test, if_true});
        if (is_bool(of) && (if_true == test || if_true == truth(true)))
            return logic(op::logical_or, {test, if_false});
        return intern({.kind = op::select, .of = of, .operands = {test, if_true, if_false}});
    }

    value address_of(const expr& place, graph_state& state) {
        if (place->kind == op::deref) return evaluate(place->operands[0], state);
        if (place->named) return intern({.from = origin::given, .identity = place->named.get()});
        if (!is_place(place)) return evaluate(place, state);
        value_node part{.kind = place->kind,
                        .operands = {address_of(place->operands[0], state)},
                        .number = place->kind == op::member ? place->number : place->of->size};
        if (place->kind == op::element)
            part.operands.push_back(evaluate(place->operands[1], state));
        return part.number == 0 ? part.operands[0] : intern(part);
    }

    bool is_register(const expr& place) {
        return place->named && uses_.is_register(place->named.get()) && !is_aggregate(place->of);
    }

    value load(const expr& place, graph_state& state) {
        const value address = address_of(place, state);
        std::int64_t version = 0;
        for (const analysis::target& each : pointers_.locate(place))
            version = std::max<std::int64_t>(version, state.versions[each.object]);
        const variable_node* root = variable_of(place);
        const bool is_given = root && (root->kept == storage::constant || flat_.meaning(root));
        value_node node{.from = is_given ? origin::given : origin::loaded,
                        .of = place->of,
                        .operands = {address},
                        .number = version};
        if (root) return intern(node);
        // Two arms of a branch may store different things to one element, each from its own load.
        std::vector<earlier_load>& earlier = loads_[address];
        const auto twin = std::ranges::find_if(earlier, [&](const earlier_load& each) {
            return graph_.nodes[each.loaded] == node &&
                   (each.time > last_stores_[address] || !contradict(each.path, state.path));
        });
        const value loaded = twin != earlier.end() ? twin->loaded : add(node);
        earlier.push_back({loaded, state.path, state.stores[address], ++clock_});
        return loaded;
    }

    bool contradict(const std::vector<value>& one, const std::vector<value>& other) {
        const auto [first, second] = std::ranges::mismatch(one, other);
        return first != one.end() && second != other.end() && negated(*first) == *second;
    }

    /// The loads that no store to the address can come after, on the way to this one.
    std::vector<value> replaced_by(const stmt& store, value address, graph_state& state) {
        int& loop_start = last_loops_[address];
        loop_start = std::max(loop_start, loop_starts_[loops_[&store]]);
        const int last_store =
            std::exchange(state.stores[address], last_stores_[address] = ++clock_);
        std::vector<value> found;
        for (const earlier_load& each : loads_[address])
            if (each.last_store == last_store && each.time > loop_start)
                found.push_back(each.loaded);
        return found;
    }

    value evaluate(const expr& e, graph_state& state) {
        if (is_register(e)) {
            const auto found = state.registers.find(e->named.get());
            return found != state.registers.end() ? found->second : fresh(origin::unknown, e->of);
        }
        if (is_place(e)) return load(e, state);
        if (e->kind == op::address) return address_of(e->operands[0], state);
        std::vector<value> operands;
        operands.reserve(e->operands.size());
        for (const expr& operand : e->operands) operands.push_back(evaluate(operand, state));
        if (e->kind == op::select && is_bool(e->operands[0]->of))
            return choose(operands[0], operands[1], operands[2]);
        if (e->kind == op::not_equal && is_literal(e->operands[1]) && bits_of(e->operands[1]) == 0)
            return logic(op::convert, {operands[0]});
        if (e->kind == op::logical_not) return negated(operands[0]);
        if (e->kind == op::convert && is_pointer(e->of)) return operands[0];
        if (e->callee || !e->text.empty())
            return fresh(origin::unknown, e->of, std::move(operands));
        return intern({.kind = e->kind,
                       .of = e->of,
                       .operands = std::move(operands),
                       .number = is_literal(e) ? static_cast<std::int64_t>(bits_of(e)) : 0,
                       .identity = e->called});
    }

    void note_writes(const stmt& s, graph_state& state) {
        const auto change = [&](const analysis::targets& objects) {
            for (const analysis::target& each : objects) state.versions[each.object] = ++clock_;
        };
        if (s.target && !is_register(s.target)) change(pointers_.locate(s.target));
        if (has_effects(s) || s.kind == action::call)
            for (const expr& operand : s.operands) change(pointers_.of(operand));
    }

    void transfer(const stmt& s, graph_state& state) override {
        // The ways through a statement that all come out at its end tell nothing any more.
        if (const auto last = follows_.find(&s); last != follows_.end())
            state.path = paths_.at(last->second);
        paths_[&s] = state.path;
        if (loop_exits_.contains(&s)) graph_.uses.push_back({.by = &s, .path = state.path});
        if (s.kind == action::declare) state.registers.erase(s.target->named.get());
        if (s.kind == action::declare || s.kind == action::loop || s.kind == action::scope ||
            is_jump(s) || s.kind == action::require)
            return;
        value_use use{.by = &s};
        if (s.target && !is_register(s.target)) use.operands.push_back(address_of(s.target, state));
        for (const expr& operand : s.operands) use.operands.push_back(evaluate(operand, state));
        if (!s.blocks.empty()) {
            graph_.results[&s] = use.operands[0];
            return;
        }
        if (s.target && is_register(s.target)) {
            graph_.results[&s] = state.registers[s.target->named.get()] =
                s.kind == action::assign ? use.operands[0] : fresh(origin::unknown, s.target->of);
            if (s.kind == action::assign) return;
        } else if (s.kind == action::assign) {
            use.replaced = replaced_by(s, use.operands[0], state);
        }
        note_writes(s, state);
        if (s.kind != action::check) use.path = state.path;
        graph_.uses.push_back(std::move(use));
    }

    graph_state split(const stmt& s, graph_state& rest) override {
        const value tested = graph_.results.at(&s);
        const value test =
            s.kind == action::branch ? tested : fresh(origin::computed, bool_type(), {tested});
        graph_state taken = rest;
        taken.path.push_back(test);
        rest.path.push_back(negated(test));
        return taken;
    }

    void join(graph_state& first, graph_state second) override {
        const auto [own, others] = std::ranges::mismatch(first.path, second.path);
        const value came_first = all_of({own, first.path.end()});
        const value came_second = all_of({others, second.path.end()});
        first.path.erase(own, first.path.end());
        if (came_first != negated(came_second))
            first.path.push_back(logic(op::logical_or, {came_first, came_second}));
        for (const auto& [named, other] : second.registers) {
            value& held = first.registers.try_emplace(named, other).first->second;
            held = choose(came_first, held, other);
        }
        for (const auto& [object, version] : second.versions)
            if (first.versions[object] != version) first.versions[object] = ++clock_;
        for (const auto& [address, version] : second.stores) first.stores.try_emplace(address);
        for (auto& [address, version] : first.stores)
            if (version != second.stores[address]) version = ++clock_;
    }

    void enter_loop(const stmt& loop, graph_state& state) override {
        // NOLINTNEXTLINE(bugprone-nondeterministic-pointer-iteration-order): each stands alone.
        for (const variable_node* named : analysis::assigned_in(loop)) {
            const auto before = state.registers.find(named);
            const value carried = fresh(origin::carried, named->of);
            if (before != state.registers.end()) graph_.nodes[carried].operands = {before->second};
            carried_[&loop].emplace_back(named, state.registers[named] = carried);
        }
        any_statement(loop, [&](const stmt& s) {
            if (s.kind != action::declare) note_writes(s, state);
            return false;
        });
        loop_starts_[&loop] = ++clock_;
    }

    void repeat_loop(const stmt& loop, const graph_state& state) override {
        for (const auto& [named, carried] : carried_[&loop])
            if (const auto last = state.registers.find(named); last != state.registers.end())
                graph_.nodes[carried].operands.push_back(last->second);
    }

    const analysis::kernel_inputs& flat_;
    const analysis::points_to& pointers_;
    analysis::usage uses_;
    value_graph& graph_;
    std::map<value_node, value> known_;
    std::map<const stmt*, std::vector<std::pair<const variable_node*, value>>> carried_;
    std::map<const stmt*, const stmt*> follows_;
    std::map<const stmt*, std::vector<value>> paths_;
    std::set<const stmt*> loop_exits_;
    /// The innermost one around each statement, and when the walk came to each.
    std::map<const stmt*, const stmt*> loops_;
    std::map<const stmt*, int> loop_starts_;
    /// By address: its loads, its latest store on any path, and the start of the latest loop that
    /// stores to it.
    std::map<value, std::vector<earlier_load>> loads_;
    std::map<value, int> last_stores_;
    std::map<value, int> last_loops_;
    int clock_ = 0;
};

template <class Next>
std::vector<bool> reach(std::size_t count, value start, const Next& next) {
    std::vector<bool> reached(count);
    reached[start] = true;
    for (std::vector pending{start}; !pending.empty();) {
        const value at = pending.back();
        pending.pop_back();
        for (const value other : next(at)) {
            if (!reached[other]) pending.push_back(other);
            reached[other] = true;
        }
    }
    return reached;
}

} // namespace

value_graph::value_graph(const analysis::kernel_inputs& flat, const analysis::points_to& pointers) {
    graph_builder(flat, pointers, *this).build();
    users_.resize(nodes.size());
    for (value at = 0; at < std::ssize(nodes); ++at)
        for (const value operand : nodes[at].operands) users_[operand].push_back(at);
}

std::vector<bool> value_graph::dependents_of(value source) const {
    return reach(nodes.size(), source, [&](value at) -> const auto& { return users_[at]; });
}

bool value_graph::depends_on(value subject, std::initializer_list<origin> sources) const {
    const std::vector<bool> parts =
        reach(nodes.size(), subject, [&](value at) -> const auto& { return nodes[at].operands; });
    for (std::size_t at = 0; at < nodes.size(); ++at)
        if (parts[at] && std::ranges::count(sources, nodes[at].from) > 0) return true;
    return false;
}

} // namespace cleat::sharing
