#include "ir_parser.hpp"

#include "ir/build.hpp"
#include "ir/layout.hpp"

#include <map>
#include <sstream>

namespace cleat::ir {
namespace {

class parser {
public:
    parser(std::string_view text, function_pool& pool) : pool_(pool) {
        std::istringstream input{std::string(text)};
        for (std::string each; std::getline(input, each);)
            if (!each.empty()) lines_.push_back(each);
        for (const std::int64_t size : {1, 2, 4, 8})
            for (const bool is_signed : {false, true}) add_type(integer_type(size, is_signed));
        for (const type of : {void_type(), bool_type(), floating_type(4), floating_type(8)})
            add_type(of);
    }

    std::vector<function*> run() {
        while (next_ < lines_.size()) {
            start_line();
            if (take("struct "))
                read_record();
            else
                read_function();
        }
        return functions_;
    }

private:
    [[noreturn]] void fail(const std::string& why) const {
        throw std::runtime_error("line " + std::to_string(next_) + ": " + why + " at '" +
                                 std::string(rest_) + "'");
    }

    void add_type(type of) { types_[describe(of)] = of; }
    void start_line() {
        rest_ = lines_[next_++];
        rest_.remove_prefix(rest_.find_first_not_of(' '));
    }
    bool is_at(std::size_t depth) const {
        return next_ < lines_.size() && lines_[next_].find_first_not_of(' ') == 2 * depth;
    }

    bool take(std::string_view text) {
        if (!rest_.starts_with(text)) return false;
        rest_.remove_prefix(text.size());
        return true;
    }
    void expect(std::string_view text) {
        if (!take(text)) fail("expected '" + std::string(text) + "'");
    }
    std::string peek_name() const {
        const auto end = std::ranges::find_if(rest_, [](char c) {
            return std::isalnum(c) == 0 && c != '_' && c != '%' && c != '\'';
        });
        return {rest_.begin(), end};
    }
    std::string name() {
        const std::string found = peek_name();
        expect(found);
        return found;
    }
    std::int64_t number() {
        std::size_t used = 0;
        const std::int64_t value = std::stoll(std::string(rest_), &used);
        rest_.remove_prefix(used);
        return value;
    }
    std::string quoted() {
        expect("\"");
        std::string text(rest_.substr(0, rest_.find('"')));
        expect(text + '"');
        return text;
    }

    type read_type() {
        const auto known = types_.find(name());
        if (known == types_.end()) fail("unknown type");
        for (type of = known->second;;) {
            if (take("*"))
                of = pointer_to(of);
            else if (take(" global*"))
                of = pointer_to(of, space::global);
            else if (take(" private*"))
                of = pointer_to(of, space::private_memory);
            else if (take(" local*"))
                of = pointer_to(of, space::local);
            else if (take("[")) {
                of = array_of(of, number());
                expect("]");
            } else
                return of;
        }
    }

    void read_record() {
        type_node* made = new_record(name());
        for (expect("("); !take(")"); take(", ")) {
            const std::string field = name();
            expect(":");
            append_field(*made, field, read_type());
        }
        add_type(made);
    }

    variable read_variable() {
        const std::string written = name();
        variable& named = variables_[written];
        if (!take(":")) return named ? named : (fail("'" + written + "' has no type yet"), nullptr);
        const bool is_temporary = written.starts_with('%');
        named = new_variable(written.substr(is_temporary, written.find('\'') - is_temporary),
                             read_type());
        named->is_temporary = is_temporary;
        if (take("@constant")) named->kept = storage::constant;
        if (take("@group")) named->kept = storage::group;
        if (take("@item")) named->kept = storage::item;
        named->is_reference = take("@reference");
        return named;
    }

    function* function_named(const std::string& wanted) const {
        const auto found = std::ranges::find(functions_, wanted, &function::name);
        return found == functions_.end() ? nullptr : *found;
    }

    std::vector<expr> arguments() {
        std::vector<expr> all;
        if (take("("))
            for (; !take(")"); take(", ")) all.push_back(expression());
        return all;
    }

    expr operation() {
        const expr left = expression();
        for (auto kind = static_cast<int>(op::add); kind <= static_cast<int>(op::logical_or);
             ++kind) {
            if (!take(std::string(" ") + token_of(static_cast<op>(kind)) + " ")) continue;
            const expr right = expression();
            expect(")");
            return binary(static_cast<op>(kind), left, right);
        }
        fail("expected an operator");
    }

    expr conversion() {
        const type to = read_type();
        if (take("()")) return zero(to);
        if (!is_floating(to) || (std::isdigit(rest_.at(1)) == 0 && !rest_.starts_with("(-")) ||
            rest_.starts_with("(-("))
            return convert(to, arguments().at(0));
        const std::size_t end = rest_.find(')');
        const long double value = std::stold(std::string(rest_.substr(1, end - 1)));
        rest_.remove_prefix(end + 1);
        return real(to, value);
    }

    expr call_of(const std::string& called) {
        type result = nullptr;
        if (take("<")) {
            result = read_type();
            expect(">");
        }
        const std::vector<expr> with = arguments();
        if (called == "select") return select(with.at(0), with.at(1), with.at(2));
        if (called == "advance") return pointer_add(with.at(0), with.at(1));
        if (called == "distance") return pointer_difference(with.at(0), with.at(1));
        if (called == "mul_add") return mul_add(with.at(0), with.at(1), with.at(2));
        if (!find_builtin(called)) fail("unknown function '" + called + "'");
        return builtin(find_builtin(called), result ? result : with.at(0)->of, with);
    }

    expr primary() {
        const auto operand = [&] { return arguments().at(0); };
        if (take("(")) return operation();
        if (take("*")) return deref(operand());
        if (take("&"))
            return rest_.starts_with('(') ? address(operand())
                                          : function_address(function_named(name()));
        if (take("!")) return logical_not(operand());
        if (take("~")) return unary(op::bit_not, operand());
        if (rest_.starts_with("-(") && take("-")) return unary(op::negate, operand());
        if (rest_.starts_with('"')) return word(quoted());
        if (rest_.starts_with('-') || std::isdigit(rest_.at(0)) != 0) {
            const std::int64_t value = number();
            return integer(take("L") ? long_type() : int_type(), value);
        }
        const std::string first = peek_name();
        if (first == "true" || first == "false") return boolean(name() == "true");
        if (types_.contains(first)) return conversion();
        if (rest_.size() > first.size() &&
            (rest_[first.size()] == '(' || rest_[first.size()] == '<'))
            return call_of(name());
        return place_of(read_variable());
    }

    expr expression() {
        for (expr e = primary();;) {
            if (take("[")) {
                e = element(e, expression());
                expect("]");
            } else if (take(".<")) {
                const type of = read_type();
                expect("@");
                e = member(e, number(), of);
                expect(">");
            } else {
                return e;
            }
        }
    }

    /// All of a statement's own line but its target. False if it starts with no statement's word.
    bool read_heading(stmt& s) {
        const std::map<std::string, action> words{
            {"call", action::call},       {"load", action::load},    {"store", action::store},
            {"print", action::print},     {"if", action::branch},    {"switch", action::choice},
            {"loop", action::loop},       {"scope", action::scope},  {"exit", action::exit},
            {"next", action::next},       {"return", action::leave}, {"mark", action::mark},
            {"goto", action::jump},       {"trap", action::trap},    {"check", action::check},
            {"require", action::require}, {"refuse", action::refuse}};
        if (const builtin_id called = find_builtin(peek_name()); called && called->has_effects())
            s = effect(s.where, s.target, called, {});
        else if (words.contains(peek_name()))
            s.kind = words.at(peek_name());
        else
            return false;
        name();
        if (take(" #")) s.label = static_cast<int>(number());
        functions_.back()->labels = std::max(functions_.back()->labels, s.label);
        if (take(" ")) {
            if (rest_.starts_with('"'))
                s.text = quoted();
            else
                s.callee = function_named(name());
        }
        s.operands = arguments();
        return true;
    }

    stmt read_statement() {
        start_line();
        stmt s{.where = std::make_shared<const location_node>(
                   location_node{.file = "test", .line = static_cast<int>(next_)})};
        if (take("declare ")) return declare(s.where, read_variable());
        if (!read_heading(s)) {
            s.target = expression();
            expect(" = ");
            if (!read_heading(s)) s.operands = {expression()};
        }
        if (!rest_.empty()) fail("expected the end of the line");
        return s;
    }

    bool take_line(std::size_t depth, std::string_view start) {
        if (!is_at(depth) || !std::string_view(lines_[next_]).substr(2 * depth).starts_with(start))
            return false;
        start_line();
        return take(start);
    }

    block read_block(std::size_t depth) {
        block body;
        while (is_at(depth)) {
            stmt& s = body.emplace_back(read_statement());
            if (s.kind == action::branch || s.kind == action::loop || s.kind == action::scope)
                s.blocks.push_back(read_block(depth + 1));
            if (s.kind == action::branch || s.kind == action::loop)
                s.blocks.push_back(take_line(depth, s.kind == action::loop ? "step" : "else")
                                       ? read_block(depth + 1)
                                       : block());
            for (bool is_default = false;
                 s.kind == action::choice &&
                 ((is_default = take_line(depth, "default")) || take_line(depth, "case"));) {
                case_labels& labels = s.cases.emplace_back(case_labels{.is_default = is_default});
                while (take(" ")) labels.values.push_back(number());
                s.blocks.push_back(read_block(depth + 1));
            }
        }
        return body;
    }

    void read_function() {
        expect("function ");
        std::erase_if(variables_,
                      [](const auto& known) { return known.second->kept == storage::automatic; });
        function& made = *functions_.emplace_back(pool_.add({.name = name()}));
        for (expect("("); !take(")"); take(", ")) made.parameters.push_back(read_variable());
        expect(" -> ");
        made.result = read_type();
        made.body = read_block(1);
    }

    function_pool& pool_;
    std::vector<std::string> lines_;
    std::size_t next_ = 0;
    std::string_view rest_;
    std::map<std::string, type> types_;
    std::map<std::string, variable> variables_;
    std::vector<function*> functions_;
};

} // namespace

std::vector<function*> parse(std::string_view text, function_pool& pool) {
    return parser(text, pool).run();
}

} // namespace cleat::ir
