#include "legalize/tidy.hpp"

#include "analysis/effects.hpp"
#include "analysis/usage.hpp"
#include "simplify/simplify.hpp"

namespace cleat::passes {
namespace {

using namespace ir;

void calls_as_expressions(function& code, analysis::effect_table& effects) {
    expand_statements(code.body, [&](stmt& s, block& out) {
        if (!s.callee || effects.of(*s.callee).writes)
            out.push_back(std::move(s));
        else if (s.target)
            out.push_back(assign(s.where, s.target,
                                 make({.kind = op::call,
                                       .of = s.target->of,
                                       .operands = s.operands,
                                       .callee = s.callee})));
    });
}

// Reads the values of a `part` of `whole` from consecutive assignments to its scalars.
struct composer {
    const variable& whole;
    block::const_iterator next;
    block::const_iterator end;
    analysis::usage& uses;

    expr read(type part, std::int64_t offset) {
        if (next == end || next->kind != action::assign || variable_of(next->target) != whole.get())
            return nullptr;
        if (next->target->of == part && offset_in_root(next->target) == offset) {
            const expr& value = next->operands[0];
            const bool sees_whole = mentions(value, whole.get()) ||
                                    (!uses.is_register(whole.get()) && uses.reads_memory(value));
            return sees_whole ? nullptr : (next++)->operands[0];
        }
        if (!is_record(part) || part->is_union || part->fields.empty()) return nullptr;
        std::vector<expr> values;
        for (const field& inner : part->fields)
            if (!values.emplace_back(read(inner.of, offset + inner.offset))) return nullptr;
        return compose(part, std::move(values));
    }
};

void join_statements(block& body, analysis::usage& uses) {
    block out;
    for (auto s = body.begin(); s != body.end();) {
        for (block& inner : s->blocks) join_statements(inner, uses);
        const variable root = s->kind == action::assign ? root_of(s->target)->named : nullptr;
        composer fields{root, s, body.end(), uses};
        if (const expr whole =
                root && s->target->kind == op::member ? fields.read(root->of, 0) : nullptr) {
            out.push_back(assign(s->where, place_of(root), whole));
            s += fields.next - s;
            continue;
        }
        // t = f(); x = t
        const variable_node* copied =
            s->kind == action::assign && s->target->named ? s->operands[0]->named.get() : nullptr;
        const bool takes_result = uses.is_register(copied) && copied->is_temporary &&
                                  uses[copied].reads == 1 && !out.empty() &&
                                  out.back().kind != action::declare && out.back().target &&
                                  out.back().target->named.get() == copied;
        if (takes_result)
            out.back().target = s->target;
        else
            out.push_back(std::move(*s));
        ++s;
    }
    body = std::move(out);
}

// Two functions with the same key compute the same, and fail with the same messages.
class function_key {
public:
    explicit function_key(const function& code) : text_(code.name) {
        add(code.result);
        for (const variable& parameter : code.parameters) add(place_of(parameter));
        add(code.body);
    }

    const std::string& text() const { return text_; }

private:
    void add(std::int64_t number) {
        text_.append(reinterpret_cast<const char*>(&number), sizeof number);
    }
    void add(const void* identity) { add(reinterpret_cast<std::int64_t>(identity)); }
    void add_label(int label) { add(labels_.try_emplace(label, labels_.size()).first->second); }

    void add(const expr& tree) {
        visit_nodes(tree, [&](const expr& e) {
            add(static_cast<std::int64_t>(e->kind) << 32 | std::ssize(e->operands));
            add(e->of);
            add(e->kind == op::real ? static_cast<std::int64_t>(bits_of(e)) : e->number);
            if (e->callee) add(e->callee);
            if (e->called) add(e->called);
            if (e->named && e->named->kept != storage::automatic)
                add(e->named.get());
            else if (e->named)
                add(variables_.try_emplace(e->named.get(), variables_.size()).first->second);
            text_ += e->text + '\0';
        });
    }

    void add(const block& body) {
        add(std::ssize(body));
        for (const stmt& s : body) {
            add(static_cast<std::int64_t>(s.kind) << 48 | std::ssize(s.blocks) << 24 |
                std::ssize(s.operands) << 1 | (s.target ? 1 : 0));
            add(s.callee);
            add(s.called);
            add_label(s.label);
            text_ += s.text + '\0';
            visit_expressions(s, [&](const expr& e) { add(e); });
            for (const case_labels& labels : s.cases) {
                add(std::ssize(labels.values) << 1 | (labels.is_default ? 1 : 0));
                for (const std::int64_t value : labels.values) add(value);
            }
            for (const block& inner : s.blocks) add(inner);
        }
    }

    std::string text_;
    std::unordered_map<const variable_node*, std::int64_t> variables_;
    std::unordered_map<int, std::int64_t> labels_;
};

} // namespace

void tidy(function& root) {
    analysis::effect_table effects;
    effects.of(root);
    for (function* code : callees_first(root)) {
        calls_as_expressions(*code, effects);
        constexpr int rounds = 3;
        for (int round = 0; round < rounds; ++round) {
            bool changed = propagate(*code, effort::readable);
            changed = remove_dead_code(*code) || changed;
            analysis::usage uses(*code);
            join_statements(code->body, uses);
            if (!simplify_control(*code, effort::readable) && !changed && round > 0) break;
        }
    }
}

void merge_duplicates(std::vector<entry>& entries) {
    std::unordered_map<std::string, function*> by_key;
    std::unordered_map<const function*, function*> survivor;
    for (const entry& each : entries)
        for (function* code : callees_first(*each.code)) {
            visit_statements(code->body, [&](stmt& s) {
                if (s.callee) s.callee = survivor.at(s.callee);
            });
            rewrite_nodes(code->body, [&](const expr& e) {
                if (e->kind != op::call) return e;
                expr_node redirected = *e;
                redirected.callee = survivor.at(e->callee);
                return make(std::move(redirected));
            });
            survivor[code] = by_key.try_emplace(function_key(*code).text(), code).first->second;
        }
}

} // namespace cleat::passes
