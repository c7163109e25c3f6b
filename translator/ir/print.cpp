#include "ir/print.hpp"

#include <array>
#include <iomanip>
#include <sstream>
#include <unordered_map>

namespace cleat::ir {
namespace {

struct printer {
    std::ostringstream out;
    std::unordered_map<const variable_node*, std::string> names;
    std::unordered_map<std::string, int> uses_of_name;

    /// The first mention of a variable says all about it.
    void print(const variable& named) {
        std::string& name = names[named.get()];
        if (!name.empty()) return void(out << name);
        const int earlier = uses_of_name[named->name]++;
        name = (named->is_temporary ? "%" : "") + named->name +
               (earlier > 0 ? "'" + std::to_string(earlier) : "");
        constexpr std::array kept{"", "@constant", "@group", "@item", "@heap", "@stack"};
        out << name << ':' << describe(named->of) << kept.at(static_cast<std::size_t>(named->kept))
            << (named->is_reference ? "@reference" : "");
    }

    void print_literal(const expr& e) {
        if (is_bool(e->of))
            out << (e->number != 0 ? "true" : "false");
        else if (e->of == int_type() || e->of == long_type())
            out << e->number << (e->of->size == 8 ? "L" : "");
        else if (e->kind == op::real)
            out << describe(e->of) << '(' << e->real << ')';
        else
            out << describe(e->of) << '(' << e->number << ')';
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
        case op::integer:
        case op::real: return print_literal(e);
        case op::variable: return print(e->named);
        case op::verbatim: out << std::quoted(e->text); return;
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
            out << e->called->name;
            if (e->operands.empty() || e->of != e->operands[0]->of)
                out << '<' << describe(e->of) << '>';
            break;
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
        constexpr std::array words{"declare", "",      "call",    "load",   "store",  "",
                                   "",        "print", "",        "if",     "switch", "loop",
                                   "scope",   "exit",  "next",    "return", "mark",   "goto",
                                   "trap",    "check", "require", "refuse"};
        if (s.kind == action::declare) {
            out << "declare ";
            return print(s.target);
        }
        if (s.target) {
            print(s.target);
            out << " = ";
        }
        if (s.kind == action::assign) return print(s.operands[0]);
        out << words.at(static_cast<std::size_t>(s.kind));
        if (s.label != 0) out << " #" << s.label;
        if (s.callee) out << ' ' << s.callee->name;
        if (s.called) out << s.called->name;
        if (!s.text.empty()) out << ' ' << std::quoted(s.text);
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
    state.out << "function " << code.name << '(';
    for (const variable& parameter : code.parameters) {
        if (parameter != code.parameters.front()) state.out << ", ";
        state.print(parameter);
    }
    state.out << ") -> " << describe(code.result) << '\n';
    state.print(code.body, 1);
    return state.out.str();
}

} // namespace cleat::ir
