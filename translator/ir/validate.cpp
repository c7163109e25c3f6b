#include "ir/validate.hpp"

#include "ir/print.hpp"
#include "ir/walk.hpp"

#include <cstdlib>
#include <ostream>

namespace cleat::ir {
namespace {

/// The forms that a function with this statement cannot have.
unsigned forms_ruled_out(const stmt& s) {
    const auto unless = [](bool holds, unsigned forms) { return holds ? 0 : forms; };
    const type assigned = s.kind == action::assign ? s.target->of : void_type();
    const auto lacks_space = [](const expr& e) {
        return is_pointer(e->of) && e->of->where == space::unknown;
    };
    return unless(s.kind != action::mark && s.kind != action::jump, form::structured) |
           unless(s.kind != action::call || s.callee, form::direct_calls) |
           unless(s.kind < action::trap, form::no_failures) |
           unless(s.kind != action::print, form::no_printing) |
           unless(!is_array(assigned), form::no_array_assignments) |
           unless(!any_node(s, lacks_space), form::address_spaces) |
           unless(s.kind != action::call && s.kind != action::choice && s.kind != action::leave &&
                      !is_aggregate(assigned),
                  form::flat) |
           unless(!is_pointer(assigned) &&
                      !any_node(s, [](const expr& e) { return e->kind == op::deref; }),
                  form::offsets);
}

struct validator {
    const function& code;
    unsigned forms;
    std::vector<const stmt*> around;
    location where;

    void expect(bool holds, const char* what) const {
        if (!holds) throw internal_error("invalid IR in " + code.name + ": " + what, where);
    }

    void check_call(const function& callee, const std::vector<expr>& arguments) const {
        expect(std::ranges::equal(arguments, callee.parameters, {}, &expr_node::of,
                                  &variable_node::of),
               "arguments differ from the parameters");
    }

    void check(const expr& e) const {
        const auto of = [&](std::size_t k) { return e->operands[k]->of; };
        switch (e->kind) {
        case op::variable: return expect(e->of == e->named->of, "a variable changed type");
        case op::deref: return expect(is_pointer(of(0)) && of(0)->element == e->of, "bad deref");
        case op::element: return expect(is_array(of(0)) && is_integer(of(1)), "bad element");
        case op::address: return expect(is_place(root_of(e->operands[0])), "address of a value");
        case op::advance: return expect(is_pointer(of(0)) && is_integer(of(1)), "bad advance");
        case op::convert:
            return expect(!is_aggregate(of(0)) && !is_aggregate(e->of), "bad convert");
        case op::reinterpret: return expect(of(0)->size == e->of->size, "reinterpret changes size");
        case op::select:
            return expect((is_bool(of(0)) || is_vector(of(0))) && of(1) == of(2), "bad select");
        case op::mul_add:
            return expect(is_floating(scalar_of(e->of)) && of(0) == e->of && of(1) == e->of &&
                              of(2) == e->of,
                          "bad mul_add");
        case op::logical_not: return expect(is_bool(of(0)), "! of a number");
        case op::builtin: return expect(e->called && !e->called->has_effects(), "bad builtin");
        case op::call: return check_call(*e->callee, e->operands);
        case op::shift_left:
        case op::shift_right: return;
        default: expect(!is_binary(e->kind) || of(0) == of(1), "operands differ in type");
        }
    }

    void check(const stmt& s) {
        where = s.where;
        visit_expressions(
            s, [&](const expr& tree) { visit_nodes(tree, [&](const expr& e) { check(e); }); });
        expect(!s.target || is_place(root_of(s.target)), "the target is not a place");
        expect((forms & forms_ruled_out(s)) == 0, "a statement breaks the contract of a pass");
        switch (s.kind) {
        case action::atomic:
        case action::effect:
        case action::barrier: expect(s.called && s.called->has_effects(), "bad effect"); break;
        case action::assign: expect(s.target->of == s.operands[0]->of, "bad assignment"); break;
        case action::branch: expect(is_bool(s.operands[0]->of), "bad condition"); break;
        case action::call:
            if (!s.callee) break;
            check_call(*s.callee, s.operands);
            expect(!s.target || s.target->of == s.callee->result, "bad call result");
            break;
        case action::leave:
            expect(code.result == (s.operands.empty() ? void_type() : s.operands[0]->of),
                   "bad return");
            break;
        case action::exit:
        case action::next:
            expect(std::ranges::count(around, s.label, &stmt::label) == 1, "stray exit");
            break;
        default: break;
        }
        around.push_back(&s);
        for (const block& inner : s.blocks)
            for (const stmt& nested : inner) check(nested);
        around.pop_back();
    }
};

} // namespace

void validate(const function& code, unsigned forms) {
    validator state{.code = code, .forms = forms};
    for (const stmt& s : code.body) state.check(s);
}

pass_runner::pass_runner(std::ostream* dump)
    : dump_(dump), validates_(std::getenv("CLEAT_VALIDATE_IR") != nullptr) {}

void pass_runner::check(const contract& terms, const std::vector<function*>& functions,
                        bool has_run) const {
    if (dump_ && has_run) *dump_ << "==== after " << terms.pass << '\n';
    for (const function* code : functions) {
        if (dump_ && has_run) *dump_ << print(*code) << '\n';
        try {
            if (validates_) validate(*code, terms.needs | (has_run ? terms.gives : 0));
        } catch (const internal_error& fault) {
            throw internal_error(fault.what() + std::string(has_run ? ", after " : ", before ") +
                                     terms.pass,
                                 fault.where);
        }
    }
}

void pass_runner::operator()(const contract& terms, function& root,
                             const std::function<void()>& pass) const {
    if (validates_) check(terms, callees_first(root), false);
    pass();
    if (validates_ || dump_) check(terms, callees_first(root), true);
}

void pass_runner::operator()(const contract& terms, function& code, void (&pass)(function&)) const {
    check(terms, {&code}, false);
    pass(code);
    check(terms, {&code}, true);
}

} // namespace cleat::ir
