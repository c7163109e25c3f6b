#include "ir/print.hpp"

#include <array>
#include <sstream>
#include <unordered_map>

namespace cleat::ir {
namespace {

struct printer {
    std::ostringstream out;
    std::unordered_map<const variable_node*, std::string> names;
    std::unordered_map<std::string, int> uses_of_name;

    const std::string& name_of(const variable& named) {
        std::string& name = names[named.get()];
        if (name.empty()) {
            const int earlier = uses_of_name[named->name]++;
            name = named->name + (earlier > 0 ? "'" + std::to_string(earlier) : "");
        }
        return name;
    }

    void list(const std::vector<expr>& items, const std::string& separator = ", ") {
        out << '(';
        for (const expr& item : items) {
            if (&item != items.data()) out << separator;
            print(item);
        }
        out << ')';
    }

    void print(const expr& e) {
        switch (e->kind) {
        case op::integer: out << e->number; return;
        case op::real: out << e->real; return;
        case op::variable: out << name_of(e->named); return;
        case op::verbatim: out << e->text; return;
        case op::function_address: out << '&' << e->callee->name; return;
        case op::member:
            print(e->operands[0]);
            out << ".<" << describe(e->of) << '@' << e->number << '>';
            return;
        case op::element:
            print(e->operands[0]);
            out << '[';
            print(e->operands[1]);
            out << ']';
            return;
        case op::deref: out << '*'; break;
        case op::address: out << '&'; break;
        case op::advance: out << "advance"; break;
        case op::distance: out << "distance"; break;
        case op::select: out << "select"; break;
        case op::mul_add: out << "mul_add"; break;
        case op::reinterpret: out << "as_" << describe(e->of); break;
        case op::zero:
        case op::convert:
        case op::compose: out << describe(e->of); break;
        case op::builtin:
        case op::swizzle: out << e->text; break;
        case op::call: out << e->callee->name; break;
        default:
            if (is_binary(e->kind))
                return list(e->operands, std::string(" ") + token_of(e->kind) + " ");
            out << token_of(e->kind);
        }
        list(e->operands);
    }

    void print_heading(const stmt& s) {
        constexpr std::array words{"declare", "",     "call",  "effect", "barrier", "if",
                                   "switch",  "loop", "scope", "exit",   "next",    "return",
                                   "mark",    "goto", "trap",  "check",  "require", "refuse"};
        if (s.kind == action::declare) {
            out << "declare " << name_of(s.target->named) << ": " << describe(s.target->of);
            return;
        }
        if (s.target) {
            print(s.target);
            out << " = ";
        }
        if (s.kind == action::assign) return print(s.operands[0]);
        out << words.at(static_cast<std::size_t>(s.kind));
        if (s.label != 0) out << " #" << s.label;
        if (s.callee) out << ' ' << s.callee->name;
        if (!s.text.empty()) out << ' ' << s.text;
        if (!s.operands.empty()) list(s.operands);
    }

    void print(const block& body, std::size_t depth) {
        const std::string indent(2 * depth, ' ');
        for (const stmt& s : body) {
            out << indent;
            print_heading(s);
            out << '\n';
            for (std::size_t k = 0; k < s.blocks.size(); ++k) {
                if (s.kind == action::choice) {
                    out << indent << (s.cases[k].is_default ? "default" : "case");
                    for (const std::int64_t value : s.cases[k].values) out << ' ' << value;
                    out << '\n';
                } else if (k > 0 && !s.blocks[k].empty()) {
                    out << indent << (s.kind == action::loop ? "step\n" : "else\n");
                }
                print(s.blocks[k], depth + 1);
            }
        }
    }
};

} // namespace

std::string print(const function& code) {
    printer state;
    state.out << code.name << '(';
    for (const variable& parameter : code.parameters) {
        if (parameter != code.parameters.front()) state.out << ", ";
        state.out << state.name_of(parameter) << ": " << describe(parameter->of);
    }
    state.out << ") -> " << describe(code.result) << '\n';
    state.print(code.body, 1);
    return state.out.str();
}

} // namespace cleat::ir
