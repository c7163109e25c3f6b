#include "tile/tile.hpp"

namespace cleat::tiling {
namespace {

using namespace ir;

bool reaches_partial_result(const stmt& s) {
    return any_node(s, [](const expr& e) { return e->named && e->named->is_partial_result; });
}

/// Which variables and statements differ between two values of one variable.
class dependence {
public:
    dependence(const function& code, const variable& source) {
        analysis::uniformity::sources differing = sources(code, source);
        // The copies share the lanes' partial results, so each must update them in its own turn.
        for (const stmt& s : code.body) {
            if (last_.empty() && !any_statement(s, reaches_partial_result)) continue;
            last_.insert(&s);
            // NOLINTNEXTLINE(bugprone-nondeterministic-pointer-iteration-order): a set.
            for (const variable_node* named : analysis::assigned_in(s))
                differing[named] = analysis::shape::varying;
        }
        // What a repeated statement assigns to needs a copy each time, and so does its first value.
        for (std::size_t known = 0; known != differing.size();) {
            known = differing.size();
            differences_.emplace(code, differing);
            visit_statements(code.body, [&](const stmt& s) {
                if (s.blocks.empty() || !includes(s)) return;
                // NOLINTNEXTLINE(bugprone-nondeterministic-pointer-iteration-order): a set.
                for (const variable_node* named : analysis::assigned_in(s))
                    differing[named] = analysis::shape::varying;
            });
        }
    }

    bool includes(const expr& e) const { return !differences_->is_uniform(e); }

    /// Whether `s` as a whole must be repeated. If not, statements inside it still may be.
    bool includes(const stmt& s) const {
        const auto differs = [&](const expr& e) { return includes(e); };
        return (s.kind == action::store && std::ranges::any_of(s.operands, differs)) ||
               s.kind == action::atomic || last_.contains(&s) || (s.target && includes(s.target)) ||
               differences_->diverges(s) ||
               (s.kind == action::loop && differences_->body_diverges(s));
    }

private:
    static analysis::uniformity::sources sources(const function& code, const variable& source) {
        analysis::uniformity::sources all{{source.get(), analysis::shape::varying}};
        // Each lane or row needs its own copy of whatever lives in memory.
        visit_nodes(code.body, [&](const expr& e) {
            if (e->named && e->named->kept == storage::automatic && is_array(e->of))
                all[e->named.get()] = analysis::shape::varying;
        });
        return all;
    }

    std::optional<analysis::uniformity> differences_;
    std::unordered_set<const stmt*> last_;
};

bool shares_load_in_loop(const block& body, const dependence& on_row, const dependence& on_lane,
                         bool in_loop) {
    return std::ranges::any_of(body, [&](const stmt& s) {
        if (on_row.includes(s)) return false;
        return (in_loop && s.kind == action::load && on_lane.includes(s)) ||
               std::ranges::any_of(s.blocks, [&](const block& inner) {
                   return shares_load_in_loop(inner, on_row, on_lane,
                                              in_loop || s.kind == action::loop);
               });
    });
}

// The weight of the heaviest innermost loop, unless a loop cannot be shared or calls a function
// that is long enough to keep the processor busy.
std::optional<int> heaviest_shared_loop(const block& body, const dependence& on_column) {
    int heaviest = 0;
    const bool fails = any_statement(body, [&](const stmt& s) {
        if (s.kind != action::loop)
            return !s.blocks.empty() && on_column.includes(s) && contains(s, action::loop);
        if (!contains(s.blocks[0], action::loop))
            heaviest = std::max(heaviest, weight_of(s.blocks[0]));
        return any_node(s.blocks[0], is_long_call) || on_column.includes(s);
    });
    return fails || heaviest == 0 ? std::nullopt : std::optional(heaviest);
}

struct jammer {
    function& code;
    const dependence& on_row;
    bool takes_turns = false;
    /// For each row, its own versions of the variables.
    std::vector<std::unordered_map<const variable_node*, expr>> versions;

    block for_row(const block& original, std::size_t row) {
        block copy = original;
        renew_labels(copy, code);
        rewrite_nodes(copy, [&](const expr& e) {
            if (!e->named || !on_row.includes(e)) return e;
            expr& own = versions[row][e->named.get()];
            if (!own) own = place_of(new_temporary(e->of, e->named->name));
            return own;
        });
        return copy;
    }

    void jam(block& body) {
        block out;
        block run;
        const auto repeat_run = [&] {
            for (std::size_t row = 0; row < versions.size(); ++row) append(out, for_row(run, row));
            run.clear();
        };
        for (stmt& s : body) {
            if (on_row.includes(s)) {
                run.push_back(std::move(s));
                if (takes_turns) repeat_run();
                continue;
            }
            repeat_run();
            for (block& inner : s.blocks) jam(inner);
            out.push_back(std::move(s));
        }
        repeat_run();
        body = std::move(out);
    }
};

void jam(function& code, const dependence& on_index, const variable& index, int count, int step) {
    jammer copies{code, on_index};
    for (std::int64_t k = 0; k < count; ++k)
        copies.versions.push_back({{index.get(), binary(op::add, place_of(index), k * step)}});
    copies.jam(code.body);
}

// Four tiles side by side for a loop up to one weight, two up to the other, and otherwise one.
int jam_tiles(tile& work, int heaviest_for_four, int heaviest_for_two) {
    constexpr int heaviest = 500;
    const dependence on_column(work.code, work.first);
    const auto loop = heaviest_shared_loop(work.code.body, on_column);
    if (!loop || *loop > heaviest_for_two || weight_of(work.code.body) > heaviest) return 1;
    const int count = *loop <= heaviest_for_four ? 4 : 2;
    jam(work.code, on_column, work.first, count, work.lanes);
    return count;
}

} // namespace

void jam_statements(function& code, const variable& lane, const std::vector<std::int64_t>& values) {
    const dependence on_lane(code, lane);
    jammer copies{code, on_lane, true};
    for (const std::int64_t value : values)
        copies.versions.push_back({{lane.get(), integer(lane->of, value)}});
    copies.jam(code.body);
}

int jam_columns(tile& work) { return jam_tiles(work, 50, 110); }

int jam_block(tile& work) { return jam_tiles(work, 160, 250); }

bool jam_rows(tile& work, const variable& row, int count) {
    constexpr int heaviest = 400;
    const dependence on_row(work.code, row);
    if (weight_of(work.code.body) > heaviest ||
        !shares_load_in_loop(work.code.body, on_row, dependence(work.code, work.lane), false))
        return false;
    jam(work.code, on_row, row, count, 1);
    return true;
}

} // namespace cleat::tiling
