// Staging. What a loop reads for several points of a group, or along each point's own row, is
// copied into a panel of local memory by the whole group, with neighbours reading neighbouring
// addresses.
//
// All of a group must reach its barriers, so the last group on an axis is moved back until it fits
// the range. The points that it then shares with the group before run the loops, but store nothing.
#include "gpu/addresses.hpp"
#include "gpu/candidate.hpp"
#include "gpu/chunks.hpp"

#include <numeric>

namespace cleat::gpu {
namespace {

using namespace ir;
using analysis::symbolic;
using passes::number;
using passes::operation;

/// The points of a work-item lie in blocks of this many, so that its reads of a panel are wide and
/// do not collide with its neighbours'.
constexpr int block_points = 4;

/// Loads of a loop that differ only by a constant, such as a struct's fields. A cell holds them for
/// one pass and one point.
struct panel {
    const variable_node* array;
    symbolic start;
    std::int64_t field_size;
    /// The axis whose index the loads depend on, if any.
    std::optional<int> axis;
    /// The next pass reads next to this one, and not the next point.
    bool runs_along_passes;
    /// By distance. Their offsets name only parameters and the loop's counter.
    std::map<std::int64_t, stmt> fields = {};
    /// The statements of the loop's body, with their distances.
    std::map<std::size_t, std::int64_t> readers = {};

    std::int64_t cell_size() const { return field_size * std::ssize(fields); }
};

struct staged_loop {
    std::size_t position;
    std::vector<panel> panels;
    std::vector<passes::formula> needs;
    passes::formula passes;
};

class stager {
public:
    stager(candidate& form, int count)
        : form_(form), code_(form.code), where_(form.code.where), reader_(form.code),
          written_(arrays_written(form.code.body)), count_(count),
          rank_(static_cast<int>(form.sizes.size())) {
        for (const stmt& s : code_.body) changing_.merge(analysis::assigned_in(s));
    }

    bool run() {
        const std::vector<staged_loop> loops = find_loops();
        if (loops.empty() || !can_repeat(loops.back().position)) return false;
        form_.walks_rows = std::ranges::any_of(loops, [](const staged_loop& each) {
            return std::ranges::any_of(each.panels,
                                       [](const panel& part) { return bool(part.axis); });
        });
        if (rank_ > 1 && !form_.walks_rows) return false;
        lay_out_group();

        block body = std::move(code_.body);
        code_.body.clear();
        rewrite_nodes(body, [&](const expr& e) {
            for (const auto& [axis, point] : points_)
                if (e->named == index(axis)) return binary(op::add, e, point);
            return e;
        });
        auto next = loops.begin();
        const std::size_t end = loops.back().position + 1;
        for (std::size_t k = 0; k < end; ++k) {
            stmt& s = body[k];
            if (k == next->position) {
                if (!stage(s, *next++, std::ssize(loops))) return false;
            } else if (s.kind == action::load && is_result(s)) {
                code_.body.push_back(
                    branch(s.where, is_own_, {s}, {assign(s.where, s.target, zero(s.target->of))}));
            } else {
                code_.body.push_back(std::move(s));
            }
        }
        code_.body.push_back(
            branch(where_, is_own_, {body.begin() + static_cast<std::ptrdiff_t>(end), body.end()}));
        tiling::split_variables(code_);
        return true;
    }

private:
    variable index(int axis) const { return form_.inputs().index(axis); }
    int first_axis() const { return std::max(rank_ - 2, 0); }
    std::int64_t span(std::optional<int> axis) const {
        return axis ? std::int64_t{form_.group[*axis]} * count_ : 1;
    }
    /// Padded, so that a column of cells lies in different banks.
    std::int64_t pitch(const panel& part) const {
        const bool is_turned = part.axis && part.runs_along_passes;
        return span(part.axis) + (is_turned ? std::min(count_, block_points) : 0);
    }
    bool is_result(const stmt& s) const {
        return has_effects(s) && tiling::array_of_access(s) &&
               written_.contains(tiling::array_of_access(s));
    }

    /// Those that come before anything that another group could see.
    std::vector<staged_loop> find_loops() {
        constexpr std::size_t most = 3;
        std::vector<staged_loop> loops;
        for (std::size_t k = 0; k < code_.body.size() && loops.size() < most; ++k) {
            const stmt& s = code_.body[k];
            if (can_jump_out(s) ||
                (s.kind != action::load &&
                 any_statement(s, [&](const stmt& inner) { return is_result(inner); })))
                break;
            if (auto found = examine(s, k)) loops.push_back(std::move(*found));
            reader_.pass(s);
        }
        return loops;
    }

    /// Whether it is harmless to run up to there with 0 for what is loaded from the results.
    bool can_repeat(std::size_t last) const {
        analysis::uniformity::sources zeroed;
        for (std::size_t k = 0; k < last; ++k)
            if (code_.body[k].kind == action::load && is_result(code_.body[k]))
                zeroed[code_.body[k].target->named.get()] = analysis::shape::varying;
        const analysis::uniformity shapes(code_, zeroed);
        const auto divides = [&](const expr& e) {
            return divides_integers(e) && !shapes.is_uniform(e);
        };
        const auto is_led_astray = [&](const stmt& s) {
            return (has_effects(s) && (!shapes.is_uniform(s.operands[1]) || shapes.masked_by(s))) ||
                   (s.kind == action::store && !zeroed.empty()) ||
                   (s.kind == action::loop && shapes.diverges(s)) || any_node(s, divides);
        };
        return std::none_of(code_.body.begin(),
                            code_.body.begin() + static_cast<std::ptrdiff_t>(last) + 1,
                            [&](const stmt& s) { return any_statement(s, is_led_astray); });
    }

    std::optional<staged_loop> examine(const stmt& loop, std::size_t position) {
        const auto counted = as_whole_loop(loop);
        if (!counted || contains(loop.blocks[0], action::loop)) return std::nullopt;
        const auto as_input = [&](const expr& e) {
            return passes::to_formula(reader_.resolve(e), form_.inputs());
        };
        const auto start = as_input(counted->count);
        const auto bound = as_input(counted->bound);
        if (!start || !bound) return std::nullopt;
        staged_loop found{position,
                          {},
                          {operation(">=", {*start, number(0)}),
                           operation("<=", {*bound, number(largest_input)})},
                          operation("-", {*bound, *start})};
        reader_.enter(loop);
        const block& body = loop.blocks[0];
        for (std::size_t k = 1; k < body.size() && !can_jump_out(body[k]); ++k) {
            if (body[k].kind == action::load)
                add_reader(found.panels, body[k], k, counted->counter);
            reader_.pass(body[k]);
        }
        reader_.leave(body);
        if (found.panels.empty()) return std::nullopt;
        return found;
    }

    void add_reader(std::vector<panel>& panels, stmt load, std::size_t position,
                    const variable& counter) {
        const address at = reader_.read(load);
        const expr offset = load.operands[1] = reader_.resolve(load.operands[1]);
        const bool is_open = any_node(offset, [&](const expr& e) {
            return e->named != counter && changing_.contains(e->named.get());
        });
        if (!form_.launch_array(at.array) || is_open || !mentions(offset, counter.get()) ||
            is_bool(load.target->of))
            return;
        std::optional<int> axis;
        for (int each = first_axis(); each < rank_; ++each)
            if (mentions(offset, index(each).get()) && std::exchange(axis, each)) return;
        const std::int64_t step = std::abs(reader_.slope(at.start, counter).value_or(0));
        const bool runs_along_passes = !axis || (step > 0 && step <= 2 * widest_access);
        // A row of work-items reads this well as it is, and no two read the same.
        if (rank_ == 1 && !runs_along_passes) return;

        const std::int64_t size = load.target->of->size;
        auto own = std::ranges::find_if(panels, [&](const panel& each) {
            return each.array == at.array && each.start == at.start && each.field_size == size &&
                   each.axis == axis;
        });
        if (own == panels.end())
            own = panels.insert(own, {at.array, at.start, size, axis, runs_along_passes});
        own->readers[position] = at.distance;
        own->fields.try_emplace(at.distance, std::move(load));
    }

    expr add_parameter(const std::string& name, type of) {
        return place_of(code_.parameters.emplace_back(new_variable(name, of)));
    }

    expr add_lane(std::int64_t count, std::int64_t step) {
        candidate::lane& made = form_.lanes.emplace_back(new_variable("lane", int_type()));
        for (std::int64_t k = 0; k < count; ++k) made.values.push_back(k * step);
        return place_of(made.named);
    }

    void lay_out_group() {
        const int side = rank_ > 1 ? 16 : (form_.walks_rows ? 128 : 256);
        const int in_block = std::min(count_, block_points);
        form_.group.assign(rank_, 1);
        for (int axis = first_axis(); axis < rank_; ++axis) {
            form_.group[axis] = side;
            form_.sizes[axis] = count_;
            items_ *= side;
            const expr local = add_parameter(index(axis)->name + "_local", int_type());
            const expr own_start = add_parameter(index(axis)->name + "_own", int_type());
            item_ = binary(op::add, binary(op::multiply, item_, side), local);
            const expr block = binary(op::add, binary(op::multiply, local, in_block),
                                      add_lane(count_ / in_block, std::int64_t{side} * in_block));
            const expr point = points_[axis] = binary(op::add, block, add_lane(in_block, 1));

            // Where the range is whole blocks, each is stored or not as a whole.
            const bool is_aligned = form_.may_need_alignment && in_block > 1;
            is_own_ = both(
                is_own_, binary(op::greater_equal,
                                binary(op::add, place_of(index(axis)), is_aligned ? block : point),
                                own_start));
            const passes::formula range = passes::of_launch("range", axis);
            form_.needs.push_back(operation(">=", {range, number(span(axis))}));
            if (!is_aligned) continue;
            form_.multiples[index(axis).get()] = in_block;
            const passes::formula bits = operation("|", {range, passes::of_launch("offset", axis)});
            form_.needs.push_back(
                operation("==", {operation("%", {bits, number(in_block)}), number(0)}));
        }
    }

    expr cell_offset(const panel& part, const expr& pass, const expr& point,
                     std::int64_t distance) const {
        const std::int64_t field = std::distance(part.fields.begin(), part.fields.find(distance));
        const expr cell = binary(op::add, binary(op::multiply, pass, pitch(part)), point);
        return binary(op::add, binary(op::multiply, convert(long_type(), cell), part.cell_size()),
                      field * part.field_size);
    }

    /// Each work-item takes pieces of as many cells as one access can hold.
    block fill(const panel& part, const expr& base, std::int64_t passes, const variable& counter,
               const expr& first) {
        const std::int64_t line = part.runs_along_passes ? passes : span(part.axis);
        const std::int64_t cells = passes * span(part.axis);
        const bool is_wide = form_.may_need_alignment && widest_access % part.cell_size() == 0;
        const std::int64_t piece = is_wide
                                       ? std::min({widest_access / part.cell_size(), line,
                                                   part.runs_along_passes ? line : block_points})
                                       : 1;
        const expr along = binary(op::multiply, binary(op::remainder, item_, line / piece), piece);
        const expr across = binary(op::divide, item_, line / piece);
        block loads;
        block stores;
        for (std::int64_t taken = 0; taken < cells; taken += items_ * piece)
            for (std::int64_t k = 0; k < piece; ++k) {
                expr pass = binary(op::add, along, k);
                expr point = part.axis ? binary(op::add, across, taken / line) : zero(int_type());
                if (!part.runs_along_passes) std::swap(pass, point);
                for (const auto& [distance, original] : part.fields) {
                    stmt& load = loads.emplace_back(original);
                    load.target = place_of(new_temporary(original.target->of, "copied"));
                    load.operands[1] = rewrite(load.operands[1], [&](const expr& e) {
                        if (e->named == counter)
                            return binary(op::add, first, convert(e->of, pass));
                        return part.axis && e->named == index(*part.axis)
                                   ? binary(op::add, e, point)
                                   : e;
                    });
                    stores.push_back({.kind = action::store,
                                      .where = load.where,
                                      .operands = {base, cell_offset(part, pass, point, distance),
                                                   load.target}});
                }
            }
        append(loads, std::move(stores));
        if (cells >= items_ * piece) return loads;
        return {branch(where_, binary(op::less, item_, cells / piece), std::move(loads))};
    }

    /// The most passes whose panels fit, or 0.
    std::int64_t passes_at_a_time(const staged_loop& plan, std::int64_t sharers) const {
        // Every device has 32 KiB, of which a driver may keep a little.
        const std::int64_t room = (30 << 10) / sharers;
        std::int64_t bytes = 0;
        std::int64_t passes = items_;
        for (const panel& part : plan.panels) {
            bytes += pitch(part) * part.cell_size();
            if (part.axis) passes = rank_ > 1 ? 16 : 32;
        }
        while (passes * bytes > room) passes /= 2;
        return passes >= 4 ? passes : 0;
    }

    bool stage(const stmt& loop, const staged_loop& plan, std::int64_t sharers) {
        const std::int64_t passes = passes_at_a_time(plan, sharers);
        if (passes == 0) return false;
        form_.needs.insert(form_.needs.end(), plan.needs.begin(), plan.needs.end());
        form_.needs.push_back(operation(">=", {plan.passes, number(passes)}));
        const variable counter = loop.blocks[1][0].target->named;
        const expr pass = place_of(new_variable("pass", int_type()));
        append(code_.body, in_chunks(code_, loop, passes, "unroll 1", [&](const expr& first) {
                   block out;
                   stmt reading = loop;
                   for (const panel& part : plan.panels) {
                       const expr base = add_panel(part, passes);
                       append(out, fill(part, base, passes, counter, first));
                       const expr point = part.axis ? points_.at(*part.axis) : zero(int_type());
                       for (const auto& [position, distance] : part.readers)
                           reading.blocks[0][position].operands = {
                               base, cell_offset(part, pass, point, distance)};
                   }
                   out.push_back(barrier(loop.where));
                   const expr count = binary(op::add, first, convert(first->of, pass));
                   append(out, counted_loop(code_, loop.where, pass->named, long_value(passes),
                                            one_pass(code_, reading, count)));
                   const bool is_short =
                       passes * weight_of(loop.blocks[0]) * form_.points() <= 100'000;
                   out.back().text = passes <= 32 && is_short ? "unroll" : "unroll 8";
                   out.push_back(barrier(loop.where));
                   return out;
               }));
        return true;
    }

    expr add_panel(const panel& part, std::int64_t passes) {
        const std::string name = part.array->name + "_panel";
        const std::int64_t bytes = passes * pitch(part) * part.cell_size();
        const variable& memory = form_.panels.emplace_back(
            new_variable(name, array_of(vector_of(uint_type(), 4),
                                        (bytes + widest_access - 1) / widest_access)));
        memory->kept = storage::group;
        const expr pointer =
            add_parameter(name, pointer_to(part.fields.begin()->second.target->of));
        form_.multiples[pointer->named.get()] = widest_access;
        return convert(pointer_to(byte_type()), pointer);
    }

    candidate& form_;
    function& code_;
    location where_;
    address_reader reader_;
    const analysis::variable_set written_;
    analysis::variable_set changing_;
    int count_;
    int rank_;
    /// By axis: how far the lane's point is from the group's first.
    std::map<int, expr> points_;
    /// The work-item's number among the group's `items_`.
    expr item_ = zero(int_type());
    std::int64_t items_ = 1;
    expr is_own_ = boolean(true);
};

} // namespace

bool stage_loops(candidate& form, int count) { return stager(form, count).run(); }

} // namespace cleat::gpu
