// Accesses at fixed distances from one start form a run. Its loads move up and its stores down, to
// meet those of the same aligned piece of memory.
#include "gpu/addresses.hpp"
#include "gpu/candidate.hpp"
#include "gpu/wide_moves.hpp"
#include "simplify/simplify.hpp"

#include <list>
#include <numeric>

namespace cleat::gpu {
namespace {

using namespace ir;
using analysis::symbolic;
using passes::formula;
using passes::number;
using passes::operation;

struct member_access {
    /// Of the statement in its block.
    std::size_t position;
    std::int64_t distance;
    std::int64_t size;
    bool is_store;
};

struct run {
    const variable_node* array;
    symbolic start;
    std::vector<member_access> members;
};

/// The arrays of which each point touches only one run, wherever it is in the code. Two runs of
/// such an array belong to different points, so their order does not matter.
analysis::variable_set arrays_with_one_run(const candidate& form) {
    analysis::variable_set changing;
    for (const stmt& s : form.code.body) changing.merge(analysis::assigned_in(s));
    address_reader reader(form.code);
    std::unordered_map<const variable_node*, symbolic> starts;
    const std::function<void(const block&)> visit = [&](const block& body) {
        for (const stmt& s : body) {
            if (has_effects(s) && s.kind != action::barrier) {
                const address at = reader.read(s);
                symbolic& known = starts.try_emplace(at.array, at.start).first->second;
                if (known != at.start || reader.mentions_any(at.start, changing)) known = nullptr;
            }
            if (s.kind == action::loop) reader.enter(s);
            for (const block& inner : s.blocks) {
                visit(inner);
                reader.leave(inner);
            }
            reader.pass(s);
        }
    };
    visit(form.code.body);
    analysis::variable_set found;
    // NOLINTNEXTLINE(bugprone-nondeterministic-pointer-iteration-order): each stands alone.
    for (const auto& [array, start] : starts)
        if (start) found.insert(array);
    return found;
}

class access_merger {
public:
    access_merger(candidate& form, analysis::variable_set with_one_run)
        : form_(form), reader_(form.code), written_(arrays_written(form.code.body)),
          with_one_run_(std::move(with_one_run)) {}

    void visit(block& body) {
        std::list<run> open;
        std::vector<block> before(body.size());
        const auto close_if = [&](const auto& test) {
            std::erase_if(open, [&](const run& each) {
                if (!test(each)) return false;
                merge(each, body, before);
                return true;
            });
        };
        for (std::size_t k = 0; k < body.size(); ++k) {
            stmt& s = body[k];
            const analysis::variable_set assigned = analysis::assigned_in(s);
            if (is_load_or_store(s) && tiling::array_of_access(s) &&
                !is_bool(tiling::accessed_type(s))) {
                const address at = reader_.read(s);
                const member_access added{k, at.distance, tiling::accessed_type(s)->size,
                                          s.kind == action::store};
                close_if([&](const run& each) { return must_precede(each, at, added); });
                auto own = std::ranges::find_if(open, [&](const run& each) {
                    return each.array == at.array && each.start == at.start;
                });
                if (own == open.end()) own = open.insert(own, {at.array, at.start});
                own->members.push_back(added);
            } else if (!s.blocks.empty() || is_jump(s) || has_effects(s)) {
                const bool ends_all = can_jump_out(s) || contains(s, action::barrier);
                close_if([&](const run& each) { return ends_all || touches_written(s, each); });
            }
            if (s.kind == action::loop) reader_.enter(s);
            for (block& inner : s.blocks) {
                visit(inner);
                reader_.leave(inner);
            }
            reader_.pass(s);
            close_if([&](const run& each) { return reader_.mentions_any(each.start, assigned); });
        }
        close_if([](const run&) { return true; });

        block out;
        for (std::size_t k = 0; k < body.size(); ++k) {
            append(out, std::move(before[k]));
            out.push_back(std::move(body[k]));
        }
        body = std::move(out);
    }

private:
    bool touches_written(const stmt& outer, const run& subject) const {
        return written_.contains(subject.array) && any_statement(outer, [&](const stmt& s) {
                   return has_effects(s) && tiling::array_of_access(s) == subject.array;
               });
    }

    bool must_precede(const run& earlier, const address& at, const member_access& added) const {
        if (earlier.array != at.array || !written_.contains(at.array)) return false;
        // The work-items fill a panel's cells once each between two barriers.
        if (earlier.start != at.start)
            return !with_one_run_.contains(at.array) && form_.launch_array(at.array);
        return std::ranges::any_of(earlier.members, [&](const member_access& each) {
            return each.is_store && each.distance < added.distance + added.size &&
                   added.distance < each.distance + each.size;
        });
    }

    std::int64_t multiple_of(const expr& e) const {
        const auto known = form_.multiples.find(e->named.get());
        return known == form_.multiples.end() ? 1 : known->second;
    }

    /// Whether a run's start is a multiple of `bytes` in memory, once `form_.needs` say so.
    bool require_alignment(const run& subject, std::int64_t bytes) {
        std::vector<formula> needs;
        bool goes_along_row = false;
        bool moves = false;
        for (const auto& [factors, coefficient] : *subject.start) {
            std::int64_t known = std::gcd(coefficient, bytes);
            std::optional<formula> input;
            for (const analysis::atom part : factors) {
                const expr& source = reader_.symbols()[part].source;
                known = std::gcd(known * multiple_of(source), bytes);
                const auto as_input = passes::to_formula(source, form_.inputs());
                moves = moves || !as_input;
                if (as_input && (!input || as_input->integer > input->integer)) input = as_input;
            }
            goes_along_row = goes_along_row || (factors.size() == 1 && !input);
            if (known == bytes) continue;
            if (!input) return false;
            needs.push_back(
                operation("==", {operation("%", {*input, number(bytes / known)}), number(0)}));
        }
        // A short row, such as a point's coordinates, is as likely to have any other length.
        if (!needs.empty() && !goes_along_row) return false;
        if (const metadata::parameter* array = form_.launch_array(subject.array)) {
            // All work-items read a fixed place at once, so it is not worth a condition.
            if (!form_.may_need_alignment || !moves) return false;
            needs.push_back(
                operation("==", {passes::of_array("misalignment", array->name), number(0)}));
        } else if (!form_.multiples.contains(subject.array)) {
            return false;
        }
        form_.needs.insert(form_.needs.end(), needs.begin(), needs.end());
        return true;
    }

    /// Whether the whole piece may be loaded although only some of it is wanted.
    bool may_load_gaps(const run& subject, std::int64_t from, std::int64_t bytes) {
        const std::int64_t element = subject.array->of->element->size;
        const auto [lowest, highest] =
            std::ranges::minmax(subject.members, {}, &member_access::distance);
        return !written_.contains(subject.array) &&
               ((from >= lowest.distance && from + bytes <= highest.distance + highest.size) ||
                (element > 0 && element % bytes == 0 &&
                 reader_.symbols().divide_exactly(subject.start, element)));
    }

    void merge(const run& subject, block& body, std::vector<block>& before) {
        std::vector<member_access> left = subject.members;
        for (std::int64_t bytes = widest_access; bytes > 0 && left.size() > 1; bytes /= 2) {
            std::map<std::tuple<bool, std::int64_t, std::int64_t>, std::vector<member_access>>
                pieces;
            for (const member_access& each : std::exchange(left, {})) {
                const std::int64_t from =
                    each.size == bytes ? each.distance : each.distance & -bytes;
                pieces[{each.is_store, each.size, from}].push_back(each);
            }
            for (auto& [key, members] : pieces) {
                const auto [is_store, size, from] = key;
                std::ranges::sort(members, {}, &member_access::position);
                if (!can_merge(subject, members, from, bytes))
                    left.insert(left.end(), members.begin(), members.end());
                else if (is_store)
                    merge_stores(members, from, bytes, body, before);
                else
                    merge_loads(members, from, bytes, body, before);
            }
        }
    }

    bool can_merge(const run& subject, const std::vector<member_access>& members, std::int64_t from,
                   std::int64_t bytes) {
        const std::int64_t size = members[0].size;
        if (size == bytes) return members.size() > 1;
        std::set<std::int64_t> wanted;
        for (const member_access& each : members) {
            if (each.distance % size != 0) return false;
            wanted.insert(each.distance);
        }
        const std::int64_t used = std::ssize(wanted) * size;
        return size < bytes && bytes >= 4 && wanted.size() > 1 &&
               (used == bytes || (2 * used >= bytes && may_load_gaps(subject, from, bytes))) &&
               require_alignment(subject, bytes);
    }

    static void move_to(stmt& access, const member_access& own, std::int64_t from) {
        access.operands[1] = binary(op::add, access.operands[1], from - own.distance);
    }

    static void merge_loads(const std::vector<member_access>& members, std::int64_t from,
                            std::int64_t bytes, block& body, std::vector<block>& before) {
        const member_access& first = members.front();
        stmt& wide = before[first.position].emplace_back(body[first.position]);
        const type scalar = wide.target->of;
        move_to(wide, first, from);
        wide.target = place_of(
            new_temporary(first.size == bytes ? scalar : carrier_for(scalar, bytes), "loaded"));
        for (const member_access& each : members) {
            stmt& s = body[each.position];
            s = assign(s.where, s.target,
                       unpack(wide.target, (each.distance - from) / each.size, s.target->of));
        }
    }

    static void merge_stores(const std::vector<member_access>& members, std::int64_t from,
                             std::int64_t bytes, block& body, std::vector<block>& before) {
        const member_access& last = members.back();
        stmt wide = body[last.position];
        std::vector<expr> values(members.size());
        for (const member_access& each : members) {
            stmt& s = body[each.position];
            s = assign(s.where, place_of(new_temporary(s.operands[2]->of, "result")),
                       s.operands[2]);
            values[(each.distance - from) / each.size] = s.target;
        }
        move_to(wide, last, from);
        wide.operands[2] = pack(carrier_for(values[0]->of, bytes), values);
        before[last.position].push_back(std::exchange(body[last.position], std::move(wide)));
    }

    candidate& form_;
    address_reader reader_;
    const analysis::variable_set written_;
    const analysis::variable_set with_one_run_;
};

} // namespace

void jam(candidate& form) {
    analysis::variable_set with_one_run = arrays_with_one_run(form);
    for (const candidate::lane& each : std::exchange(form.lanes, {}))
        tiling::jam_statements(form.code, each.named, each.values);
    passes::remove_dead_code(form.code);
    access_merger(form, std::move(with_one_run)).visit(form.code.body);
}

} // namespace cleat::gpu
