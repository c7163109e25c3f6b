// Accesses at fixed distances from each other share a pointer, so that the distances become part of
// the instructions.
#include "analysis/loops.hpp"
#include "gpu/addresses.hpp"
#include "gpu/candidate.hpp"

namespace cleat::gpu {
namespace {

using namespace ir;
using analysis::symbolic;
using passes::formula;
using passes::number;
using passes::operation;

/// At least the distance between any two elements of an array, in elements.
formula span_of(const metadata::parameter& array) {
    formula span = number(1);
    for (int axis = 0; axis < array.rank; ++axis) {
        const formula extent = passes::of_array("extent", array.name, axis);
        const formula stride = passes::of_array("stride", array.name, axis);
        const formula step = operation("max", {stride, operation("-", {number(0), stride})});
        if (array.strided)
            span = operation("+", {span, operation("*", {extent, step})});
        else
            span = axis == 0 ? extent : operation("*", {span, extent});
    }
    return span;
}

class pointer_writer {
public:
    explicit pointer_writer(candidate& form) : form_(form), reader_(form.code) {}

    void run() {
        visit(form_.code.body, {});
        // A pointer that is used once needs no name.
        analysis::usage uses(form_.code);
        for (const variable& each : pointers_) each->is_temporary = uses[each.get()].reads == 1;
    }

private:
    struct anchor {
        expr base;
        symbolic start;
        /// Points this many bytes past the start.
        expr pointer;
        std::int64_t distance;
    };

    void visit(block& body, std::vector<anchor> anchors) {
        block out;
        for (stmt& s : body) {
            const analysis::variable_set assigned = analysis::assigned_in(s);
            const auto forget = [&] {
                std::erase_if(anchors, [&](const anchor& each) {
                    return reader_.mentions_any(each.start, assigned);
                });
            };
            const auto counted = analysis::as_counted_loop(s);
            if (s.kind == action::loop) {
                reader_.enter(s);
                forget();
            }
            if (counted) counters_.insert(counted->counter.get());
            for (block& inner : s.blocks) {
                visit(inner, anchors);
                reader_.leave(inner);
            }
            if (counted) counters_.erase(counted->counter.get());
            const expr place =
                has_effects(s) && s.kind != action::barrier ? place_for(s, anchors, out) : nullptr;
            reader_.pass(s);
            forget();
            out.push_back(place ? through(place, std::move(s)) : std::move(s));
        }
        body = std::move(out);
    }

    static stmt through(const expr& place, stmt s) {
        if (s.kind == action::load) return assign(s.where, s.target, place);
        if (s.kind == action::store) return assign(s.where, place, s.operands[2]);
        s.operands.erase(s.operands.begin());
        s.operands[0] = ir::address(place);
        return s;
    }

    /// Whether no part of the sum can be larger than the whole, but for its constant.
    bool only_grows(symbolic index) {
        return std::ranges::all_of(*index, [&](const auto& term) {
            const auto is_size = [&](analysis::atom part) {
                const launch_input* input =
                    form_.inputs().meaning(reader_.symbols()[part].source->named.get());
                return input && (input->what == launch_input::role::extent ||
                                 input->what == launch_input::role::global_index);
            };
            return term.first.empty() ? term.second > -(1 << 16)
                                      : term.second > 0 && std::ranges::all_of(term.first, is_size);
        });
    }

    // In a loop, the driver does better to step a pointer, which it can only from an exact index.
    expr index_of(const address& at) {
        if (reader_.mentions_any(at.index, counters_)) return at.exact_index;
        return convert(int_type(), reader_.symbols().to_expr(
                                       at.index, only_grows(at.index) ? int_type() : uint_type()));
    }

    expr place_for(const stmt& s, std::vector<anchor>& anchors, block& out) {
        const expr& base = s.operands[0];
        const address at = reader_.read(s);
        auto known = std::ranges::find_if(anchors, [&](const anchor& each) {
            return each.start == at.start && same(each.base, base) &&
                   each.pointer->of->element == at.unit;
        });
        if (known == anchors.end()) {
            const expr pointer = pointer_add(convert(pointer_to(at.unit), base), index_of(at));
            const variable& named = pointers_.emplace_back(
                new_variable(at.array ? at.array->name + "_at" : "at", pointer->of));
            out.push_back(assign(s.where, place_of(named), pointer));
            const std::int64_t size = at.unit->size;
            known = anchors.insert(known, {base, at.start, place_of(named),
                                           at.distance - (at.distance % size + size) % size});
            if (const metadata::parameter* array = form_.launch_array(at.array);
                array && array->rank > 0) {
                const std::int64_t units =
                    std::max<std::int64_t>(at.array->of->element->size / size, 1);
                form_.needs.push_back(
                    operation("<=", {span_of(*array), number(2 * largest_input / units)}));
            }
        }
        const type of = tiling::accessed_type(s);
        const std::int64_t bytes = at.distance - known->distance;
        const type step = bytes % scalar_of(of)->size == 0 ? scalar_of(of) : byte_type();
        return deref(convert(pointer_to(of), pointer_add(convert(pointer_to(step), known->pointer),
                                                         long_value(bytes / step->size))));
    }

    candidate& form_;
    address_reader reader_;
    /// Of the loops around the current statement.
    analysis::variable_set counters_;
    std::vector<variable> pointers_;
};

} // namespace

void write_pointers(candidate& form) { pointer_writer(form).run(); }

} // namespace cleat::gpu
