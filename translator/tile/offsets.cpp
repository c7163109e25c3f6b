#include "analysis/usage.hpp"
#include "tile/tile.hpp"

#include <limits>

namespace cleat::tiling {
namespace {

using namespace ir;

// No object has this offset.
constexpr std::int64_t null_offset = std::numeric_limits<std::int64_t>::min();

expr as_bytes(const expr& pointer) { return convert(pointer_to(byte_type()), pointer); }
expr plus(const expr& offset, const expr& count, std::int64_t size) {
    return binary(op::add, offset, binary(op::multiply, convert(long_type(), count), size));
}

// The one scalar type that all of `of` is made of, if there is one.
type only_scalar(type of) {
    if (is_array(of)) return only_scalar(of->element);
    if (!is_record(of)) return of;
    type common = nullptr;
    for (const field& part : of->fields) {
        const type inner = only_scalar(part.of);
        if (!inner || (common && inner != common)) return nullptr;
        common = inner;
    }
    return common;
}

class offset_rewriter {
public:
    offset_rewriter(tile& work, const analysis::array_parameters& arrays)
        : work_(work), facts_(work.code, arrays), uses_(work.code) {
        visit_nodes(work.code.body, [&](const expr& e) {
            if (e->named) variables_[e->named.get()] = e->named;
        });
    }

    void run() {
        expand_statements(work_.code.body, [&](stmt& s, block& out) {
            where_ = s.where;
            if (s.kind != action::declare || !is_memory(s.target))
                out.push_back(rewrite_statement(std::move(s)));
        });
    }

private:
    /// What offsets count from: an object, or with `anywhere_` address 0 of global memory.
    using origin = const variable_node*;

    [[noreturn]] void give_up(const char* why) const { throw obstacle{where_, why}; }

    bool is_parameter(const variable& named) const {
        return std::ranges::count(work_.code.parameters, named) > 0;
    }

    bool is_memory(const expr& e) {
        if (!is_place(e)) return false;
        if (!uses_.is_register(variable_of(e))) return true;
        return is_aggregate(root_of(e)->of) &&
               !(is_parameter(root_of(e)->named) && offset_in_root(e));
    }

    origin origin_of(const analysis::targets& set) const {
        origin found = nullptr;
        for (const analysis::target& each : set) {
            if (!each.object) continue;
            if (found && facts_.spaces(set) != analysis::only(space::global))
                give_up("a pointer there can reach several objects");
            found = found ? anywhere_.get() : each.object;
        }
        if (found == anywhere_.get() && analysis::may_be_null(set))
            give_up("a pointer there can be null or reach several arrays");
        return found;
    }

    /// How the lanes share one of the function's own variables. Interleaving makes an access with
    /// the same index in every lane contiguous, but leaves no object for a pointer to walk through.
    struct lane_storage {
        variable copies;
        bool is_interleaved;
    };

    const lane_storage* storage_of(origin object) {
        const auto known = variables_.find(object);
        if (known == variables_.end() || object->kept != storage::automatic ||
            is_parameter(known->second))
            return nullptr;
        const auto [made, is_new] = storage_.try_emplace(object);
        if (is_new) {
            constexpr std::int64_t most_bytes = 64 << 10;
            if ((private_bytes_ += object->of->size * work_.lanes) > most_bytes)
                give_up("its private arrays are too large");
            made->second = {new_variable(object->name, array_of(object->of, work_.lanes)),
                            !uses_[object].escapes && !uses_[object].is_punned &&
                                only_scalar(object->of)};
        }
        return &made->second;
    }

    expr base_of(origin object) {
        if (!object || object == anywhere_.get()) return zero(pointer_to(byte_type()));
        if (const variable_node* parameter = facts_.parameter_for(object))
            return as_bytes(place_of(variables_.at(parameter)));
        if (!variables_.contains(object))
            give_up("it follows a pointer that is stored in a constant");
        const lane_storage* own = storage_of(object);
        return as_bytes(address(place_of(own ? own->copies : variables_.at(object))));
    }

    expr offset_of_place(const expr& place, origin from) {
        if (place->kind == op::variable) return long_value(0);
        if (place->kind == op::deref) return offset_of(place->operands[0], from);
        const expr& whole = place->operands[0];
        if (place->kind == op::element)
            return plus(offset_of_place(whole, from), value(place->operands[1]), place->of->size);
        const auto path = find_path(whole->of, place->number, place->of);
        if (path && std::ranges::any_of(*path, [](const path_step& step) {
                return step.owner->is_union &&
                       std::ranges::any_of(step.owner->fields, [&](const field& part) {
                           return part.of != step.owner->fields[0].of;
                       });
            }))
            give_up("it keeps a union in memory");
        return binary(op::add, offset_of_place(whole, from), place->number);
    }

    // An empty array starts at the null pointer.
    expr offset_of_null(origin from) {
        if (from == anywhere_.get()) return long_value(0);
        if (!from || !facts_.parameter_for(from)) return long_value(null_offset);
        return select(binary(op::equal, convert(long_type(), base_of(from)), 0), long_value(0),
                      long_value(null_offset));
    }

    expr offset_of(const expr& pointer, origin from) {
        const origin own = origin_of(facts_.of(pointer));
        if (own && own != from) {
            if (from != anywhere_.get() || !facts_.parameter_for(own))
                give_up("it compares pointers to different objects");
            return binary(op::add, convert(long_type(), base_of(own)), offset_of(pointer, own));
        }
        switch (pointer->kind) {
        case op::integer: return offset_of_null(from);
        case op::variable: return is_parameter(pointer->named) ? long_value(0) : renamed(pointer);
        case op::address: return offset_of_place(pointer->operands[0], from);
        case op::advance:
            return plus(offset_of(pointer->operands[0], from), value(pointer->operands[1]),
                        pointer->of->element->size);
        case op::select:
            return select(value(pointer->operands[0]), offset_of(pointer->operands[1], from),
                          offset_of(pointer->operands[2], from));
        case op::convert:
            if (is_pointer(pointer->operands[0]->of)) return offset_of(pointer->operands[0], from);
            give_up("it makes a pointer from an integer");
        default: give_up("it keeps a pointer in memory");
        }
    }

    expr renamed(const expr& pointer) {
        expr& made = offsets_[pointer->named.get()];
        if (!made) made = place_of(new_temporary(long_type(), pointer->named->name + "_offset"));
        return made;
    }

    expr value(const expr& e) {
        if (e->operands.empty() || is_place(e)) return e;
        if (!is_pointer(e->operands[0]->of))
            return map_operands(e, [&](const expr& operand) { return value(operand); });
        if (e->kind == op::convert) give_up("it turns a pointer into an integer");
        origin from = origin_of(facts_.of(e->operands[0]));
        if (!from) from = origin_of(facts_.of(e->operands[1]));
        const expr left = offset_of(e->operands[0], from);
        const expr right = offset_of(e->operands[1], from);
        if (e->kind != op::distance) return binary(e->kind, left, right);
        return binary(op::divide, binary(op::subtract, left, right),
                      e->operands[0]->of->element->size);
    }

    // The base and offset of a lane's access to `place`.
    std::vector<expr> locate(const expr& place) {
        if (is_pointer(place->of)) give_up("it keeps a pointer in memory");
        const origin object = origin_of(facts_.locate(place));
        expr offset = offset_of_place(place, object);
        if (const lane_storage* own = storage_of(object)) {
            if (own->is_interleaved) offset = binary(op::multiply, offset, work_.lanes);
            offset = plus(offset, place_of(work_.lane),
                          own->is_interleaved ? place->of->size : object->of->size);
        }
        return {base_of(object), offset};
    }

    stmt rewrite_statement(stmt s) {
        if (s.kind == action::atomic) {
            std::vector<expr> operands = locate(deref(s.operands[0]));
            for (std::size_t k = 1; k < s.operands.size(); ++k)
                operands.push_back(value(s.operands[k]));
            return effect(s.where, s.target, s.called, std::move(operands));
        }
        if (s.kind == action::assign && is_memory(s.operands[0]))
            return {.kind = action::load,
                    .where = s.where,
                    .target = s.target,
                    .operands = locate(s.operands[0])};
        if (s.kind == action::assign && is_memory(s.target)) {
            if (is_parameter(root_of(s.target)->named)) give_up("it writes to a parameter");
            std::vector<expr> operands = locate(s.target);
            operands.push_back(value(s.operands[0]));
            return {.kind = action::store, .where = s.where, .operands = std::move(operands)};
        }
        const bool sets_pointer = s.target && is_pointer(s.target->of);
        for (expr& operand : s.operands)
            operand =
                sets_pointer ? offset_of(operand, origin_of(facts_.of(s.target))) : value(operand);
        if (sets_pointer) s.target = renamed(s.target);
        return s;
    }

    tile& work_;
    const analysis::points_to facts_;
    analysis::usage uses_;
    const variable anywhere_ = new_variable("anywhere", void_type());
    location where_;
    std::unordered_map<const variable_node*, variable> variables_;
    std::unordered_map<const variable_node*, expr> offsets_;
    std::unordered_map<origin, lane_storage> storage_;
    std::int64_t private_bytes_ = 0;
};

} // namespace

void use_offsets(tile& work, const analysis::array_parameters& arrays) {
    offset_rewriter(work, arrays).run();
}

} // namespace cleat::tiling
