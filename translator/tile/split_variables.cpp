#include "analysis/dataflow.hpp"
#include "tile/tile.hpp"

#include <map>

namespace cleat::tiling {
namespace {

using namespace ir;

/// The definition that each variable has.
using reaching = std::unordered_map<const variable_node*, std::size_t>;

// Joins the assignments that can reach one use. Each group then gets a variable of its own.
class web_finder : analysis::forward_walk<reaching, stmt> {
public:
    explicit web_finder(function& code) : uses_(code) {}

    void rename(function& code) {
        run(code.body, {});
        rewrite_nodes(code.body, [&](const expr& e) {
            const auto found = definition_of_.find(e->named.get());
            return found == definition_of_.end() ? e : definitions_[leader(found->second)].name;
        });
        declare_in_loops(code);
    }

private:
    struct definition {
        expr name;
        std::size_t joined_to;
        /// For the meeting of several paths; they are joined only if something reads it.
        std::vector<std::size_t> sources;
        bool is_read = false;
    };

    // Says which of the new variables no pass of a loop hands to the next, so that they need no
    // register and no blend between passes.
    void declare_in_loops(function& code) {
        const auto count_mentions = [](const block& body) {
            std::unordered_map<const variable_node*, int> counts;
            visit_nodes(body, [&](const expr& e) { ++counts[e->named.get()]; });
            return counts;
        };
        auto everywhere = count_mentions(code.body);
        analysis::usage uses(code);
        expand_statements(code.body, [&](stmt& s, block& out) {
            if (s.kind == action::loop) {
                auto inside = count_mentions(s.blocks[0]);
                for (const auto& [named, meeting] : at_tops_[s.label])
                    if (definitions_[meeting].is_read)
                        inside.erase(definitions_[leader(meeting)].name->named.get());
                block declared;
                visit_statements(s.blocks[0], [&](const stmt& inner) {
                    const variable_node* named = inner.target ? inner.target->named.get() : nullptr;
                    if (!definition_of_.contains(named) || uses[named].writes < 2 ||
                        inside[named] != everywhere[named])
                        return;
                    declared.push_back(declare(inner.where, inner.target->named));
                    everywhere[named] = -1;
                });
                // After the test that ends the loop, where other steps look for it.
                const bool tests_first =
                    !s.blocks[0].empty() && analysis::assigned_in(s.blocks[0][0]).empty();
                s.blocks[0].insert(s.blocks[0].begin() + (tests_first ? 1 : 0), declared.begin(),
                                   declared.end());
            }
            out.push_back(std::move(s));
        });
    }

    bool is_tracked(const variable_node* named) {
        return uses_.is_register(named) && !is_aggregate(named->of) && uses_[named].writes > 1;
    }

    std::size_t define(const variable_node* named) {
        const variable fresh = new_temporary(named->of, named->name);
        definitions_.push_back({place_of(fresh), definitions_.size()});
        return definition_of_[fresh.get()] = definitions_.size() - 1;
    }

    std::size_t leader(std::size_t number) {
        while (definitions_[number].joined_to != number)
            number = definitions_[number].joined_to =
                definitions_[definitions_[number].joined_to].joined_to;
        return number;
    }

    void add_source(std::size_t meeting, std::size_t source) {
        definitions_[meeting].sources.push_back(source);
        if (definitions_[meeting].is_read) merge(meeting, source);
    }

    void merge(std::size_t meeting, std::size_t source) {
        definitions_[leader(source)].joined_to = leader(meeting);
        read(source);
    }

    void read(std::size_t number) {
        if (std::exchange(definitions_[number].is_read, true)) return;
        for (const std::size_t source : std::vector(definitions_[number].sources))
            merge(number, source);
    }

    void join(reaching& into, reaching other) override {
        for (const auto& [named, number] : other) {
            std::size_t& known = into.try_emplace(named, number).first->second;
            if (known == number) continue;
            const std::size_t meeting = define(named);
            add_source(meeting, std::exchange(known, meeting));
            add_source(meeting, number);
        }
    }

    void enter_loop(stmt& s, reaching& now) override {
        for (const variable_node* named : analysis::assigned_in(s)) {
            if (!is_tracked(named)) continue;
            const std::size_t meeting = at_tops_[s.label][named] = define(named);
            if (now.contains(named)) add_source(meeting, now[named]);
            now[named] = meeting;
        }
    }

    void repeat_loop(stmt& s, const reaching& again) override {
        for (const auto& [named, meeting] : at_tops_[s.label]) add_source(meeting, again.at(named));
    }

    void transfer(stmt& s, reaching& now) override {
        const auto with_reaching = [&](const expr& tree) {
            return rewrite(tree, [&](const expr& e) {
                if (!is_tracked(e->named.get())) return e;
                const std::size_t number =
                    now.contains(e->named.get()) ? now[e->named.get()] : define(e->named.get());
                read(number);
                return definitions_[number].name;
            });
        };
        for (expr& operand : s.operands) operand = with_reaching(operand);
        if (s.target) s.target = map_place_operands(s.target, with_reaching);
        if (s.target && is_tracked(s.target->named.get())) {
            const std::size_t number = now[s.target->named.get()] = define(s.target->named.get());
            s.target = definitions_[number].name;
        }
    }

    analysis::usage uses_;
    std::vector<definition> definitions_;
    std::unordered_map<const variable_node*, std::size_t> definition_of_;
    /// By loop, the meetings of the way in and the way around.
    std::map<int, reaching> at_tops_;
};

} // namespace

void split_variables(function& code) { web_finder(code).rename(code); }

} // namespace cleat::tiling
