#include "tile/row_walks.hpp"

#include "analysis/integers/definitions.hpp"
#include "analysis/integers/reader.hpp"
#include "analysis/loops.hpp"

#include <span>

namespace cleat::tiling {
namespace {

using namespace ir;

/// Nothing but its count ends the loop, or a pass of it.
bool runs_each_pass_whole(const stmt& loop) {
    return std::ranges::none_of(std::span(loop.blocks[0]).subspan(1), can_jump_out);
}

/// What each pass adds to the offset, or 0 if that is not a literal.
std::int64_t growth_of(const expr& offset, const variable& counter,
                       analysis::variable_set changing) {
    changing.erase(counter.get());
    analysis::integer_reader reader({counter.get()});
    const analysis::symbolic value =
        analysis::mentions_any(offset, changing) ? nullptr : reader.index(offset);
    return value ? analysis::as_constant(reader.along(value, counter).factor).value_or(0) : 0;
}

using offsets = std::unordered_map<const stmt*, expr>;

/// Of the loads and stores that every pass makes or none, as far as possible in terms of what the
/// variables hold when the pass starts.
void find_offsets(const block& pass, analysis::current_values& values,
                  const analysis::variable_set& changing, offsets& found) {
    for (const stmt& s : pass) {
        if (s.kind == action::load || s.kind == action::store)
            found[&s] = values.resolve(s.operands[1]);
        if (s.kind == action::branch &&
            !analysis::mentions_any(values.resolve(s.operands[0]), changing))
            for (const block& arm : s.blocks) {
                find_offsets(arm, values, changing, found);
                values.forget(s);
            }
        values.pass(s);
    }
}

class walk_finder {
public:
    explicit walk_finder(const tile& work) : work_(work), known_(work.code) {
        known_.keep(work.lane);
    }

    row_walks run() {
        const bool reaches_anywhere = any_statement(work_.code.body, [](const stmt& s) {
            return has_effects(s) && is_literal(s.operands[0]);
        });
        if (reaches_anywhere) return {};
        for (const stmt& top : work_.code.body) {
            stores_so_far_ = stores_so_far_ || any_statement(top, [&](const stmt& s) {
                                 return array_of(s) && s.kind != action::load;
                             });
            any_statement(top, [&](const stmt& s) {
                if (const auto counted = analysis::as_counted_loop(s);
                    counted && runs_each_pass_whole(s))
                    visit(s, *counted);
                return false;
            });
        }
        return std::move(found_);
    }

private:
    /// The launch array that a statement accesses, if any.
    static const variable_node* array_of(const stmt& s) {
        return has_effects(s) ? array_of_access(s) : nullptr;
    }

    /// Loads may move ahead, and stores behind, if the loop at most updates each element in place.
    bool can_move(const stmt& access, const block& pass, const offsets& certain) const {
        return !any_statement(pass, [&](const stmt& other) {
            if (array_of(other) != array_of(access) || &other == &access ||
                (access.kind == action::load && other.kind == action::load))
                return false;
            if (!certain.contains(&other)) return true;
            const stmt* first = nullptr;
            any_statement(
                pass, [&](const stmt& s) { return (first = &s) == &access || first == &other; });
            return first->kind != action::load || accessed_type(other) != accessed_type(access) ||
                   !same(certain.at(&other), certain.at(&access));
        });
    }

    /// The fields of a struct share their rows.
    std::size_t buffer_for(const stmt& access, const expr& offset, const variable& counter,
                           std::int64_t growth) {
        analysis::symbolic start =
            starts_.index(known_.resolve(substitute(offset, counter, zero(counter->of))));
        if (!start) return buffer_count_++;
        const std::int64_t field = start->contains({}) ? start->at({}) % growth : 0;
        if (field % accessed_type(access)->size == 0)
            start = starts_.symbols.subtract(start, starts_.symbols.constant(field));
        const auto [shared, is_new] =
            buffers_.try_emplace({array_of(access), accessed_type(access), start}, buffer_count_);
        if (is_new) ++buffer_count_;
        return shared->second;
    }

    void visit(const stmt& whole, const analysis::loop_count& loop) {
        const block& pass = whole.blocks[0];
        const analysis::variable_set changing = analysis::assigned_in(whole);
        analysis::current_values values = nothing_known_;
        offsets certain;
        find_offsets(pass, values, changing, certain);
        const expr later_passes = binary(op::subtract,
                                         binary(op::subtract, convert(ulong_type(), loop.bound),
                                                convert(ulong_type(), loop.count)),
                                         1);
        visit_statements(pass, [&](const stmt& s) {
            if (!certain.contains(&s) || !array_of(s)) return;
            const bool is_written = any_statement(work_.code.body, [&](const stmt& other) {
                return array_of(other) == array_of(s) && other.kind != action::load;
            });
            const std::int64_t size = accessed_type(s)->size;
            const std::int64_t growth = growth_of(certain.at(&s), loop.counter, changing);
            const std::int64_t apart = std::abs(growth) / size;
            const std::int64_t farthest = is_written ? 1 : 4;
            if (growth % size != 0 || apart < 1 || apart > farthest ||
                (is_written && work_.lanes_communicate) || !can_move(s, pass, certain))
                return;
            found_[&s] = {binary(op::multiply, later_passes, apart),
                          is_written ? buffer_count_++
                                     : buffer_for(s, certain.at(&s), loop.counter, growth),
                          is_written, stores_so_far_, growth < 0};
        });
    }

    const tile& work_;
    analysis::definitions known_;
    const analysis::current_values nothing_known_{work_.code};
    analysis::integer_reader starts_{{work_.lane.get()}};
    /// By the array, the type of an element and where the rows start.
    std::map<std::tuple<const variable_node*, type, analysis::symbolic>, std::size_t> buffers_;
    std::size_t buffer_count_ = 0;
    bool stores_so_far_ = false;
    row_walks found_;
};

} // namespace

row_walks find_row_walks(const tile& work) { return walk_finder(work).run(); }

} // namespace cleat::tiling
