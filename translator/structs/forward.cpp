#include "analysis/usage.hpp"
#include "structs/structs.hpp"

namespace cleat::passes {
namespace {

using namespace ir;

class forwarder {
public:
    explicit forwarder(function& code) : code_(code) {}

    bool run() {
        std::optional<analysis::usage> uses;
        for (const stmt& s : code_.body) {
            if (s.kind != action::assign || !is_in_frozen(s.target)) continue;
            if (!uses) uses.emplace(code_);
            object& filled = objects_[variable_of(s.target)];
            const auto offset = offset_in_root(s.target);
            if (offset && never_changes(s.operands[0], *uses))
                filled.fields[*offset] = s.operands[0];
            else
                filled.is_known = false;
        }
        if (objects_.empty()) return false;
        expand_statements(code_.body, [&](stmt& s, block& out) {
            if (s.target) s.target = locate(s.target);
            for (expr& operand : s.operands) operand = value(operand);
            if (s.kind != action::assign || !copy_by_fields(s, out)) out.push_back(std::move(s));
        });
        return changed_;
    }

private:
    struct object {
        /// What was stored, by offset.
        std::map<std::int64_t, expr> fields;
        /// Those are all its fields.
        bool is_known = true;
    };

    static bool is_in_frozen(const expr& e) {
        return is_place(e) && variable_of(e) && variable_of(e)->is_frozen;
    }

    static bool never_changes(const expr& stored, analysis::usage& uses) {
        bool is_fixed = !uses.reads_memory(stored);
        visit_loads(stored, [&](const expr& place) {
            is_fixed = is_fixed && variable_of(place) && uses[variable_of(place)].writes == 1;
        });
        return is_fixed;
    }

    /// Null unless the place lies within one field.
    expr stored_at(const expr& place) {
        const auto offset = offset_in_root(place);
        if (!offset) {
            const expr outer = stored_at(place->operands[0]);
            if (!outer) return nullptr;
            return place->kind == op::element ? element(outer, place->operands[1])
                                              : member(outer, place->number, place->of);
        }
        const auto& fields = objects_[variable_of(place)].fields;
        const auto after = fields.upper_bound(*offset);
        if (after == fields.begin()) return nullptr;
        const auto& [start, stored] = *std::prev(after);
        if (start == *offset && stored->of == place->of) return stored;
        return is_place(stored) && find_path(stored->of, *offset - start, place->of)
                   ? member(stored, *offset - start, place->of)
                   : nullptr;
    }

    expr locate(const expr& place) {
        return map_place_operands(place, [&](const expr& operand) { return value(operand); });
    }

    expr value(const expr& e) {
        if (e->kind == op::address)
            return map_operands(e, [&](const expr& place) { return locate(place); });
        if (!is_place(e))
            return map_operands(e, [&](const expr& operand) { return value(operand); });
        const expr place = locate(e);
        const expr stored = is_in_frozen(place) ? stored_at(place) : nullptr;
        changed_ = changed_ || stored;
        return stored ? stored : place;
    }

    /// For the copy of a whole view, or of an inner struct, to a variable.
    bool copy_by_fields(const stmt& s, block& out) {
        const expr& source = s.operands[0];
        if (!is_aggregate(source->of) || !is_in_frozen(source) || !variable_of(s.target) ||
            !offset_in_root(source) || !offset_in_root(s.target))
            return false;
        const object& whole = objects_[variable_of(source)];
        const std::int64_t start = *offset_in_root(source);
        block copies;
        for (const auto& [offset, stored] : whole.fields) {
            if (offset + stored->of->size <= start || offset >= start + source->of->size) continue;
            if (offset < start || !find_path(source->of, offset - start, stored->of)) return false;
            copies.push_back(assign(s.where, member(s.target, offset - start, stored->of), stored));
        }
        if (!whole.is_known || copies.empty()) return false;
        append(out, std::move(copies));
        changed_ = true;
        return true;
    }

    function& code_;
    std::unordered_map<const variable_node*, object> objects_;
    bool changed_ = false;
};

} // namespace

bool forward_frozen_fields(function& code) { return forwarder(code).run(); }

} // namespace cleat::passes
