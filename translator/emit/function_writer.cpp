#include "emit/function_writer.hpp"

#include "analysis/loops.hpp"
#include "analysis/scopes.hpp"
#include "analysis/usage.hpp"
#include "emit/expression_writer.hpp"
#include "emit/line_breaks.hpp"
#include "emit/prelude.hpp"

#include <functional>
#include <map>

namespace cleat::emit {
namespace {

using namespace ir;

bool is_simple(const stmt& s) {
    return s.kind == action::assign || s.kind == action::call || s.kind == action::atomic ||
           s.kind == action::effect;
}

// The prelude's atomics and vector accesses are macros, which must be told the address space, and
// some the type too.
std::vector<expr> arguments_of(const stmt& s) {
    constexpr std::array vector_moves{
        fn::load_vector, fn::store_vector,          fn::load_where,
        fn::store_where, fn::named("cleat_gather"), fn::named("cleat_look_up")};
    const bool is_sum = s.called == fn::add_float || s.called == fn::add_double;
    const bool moves_vector = std::ranges::count(vector_moves, s.called) > 0;
    if (!is_sum && !moves_vector && !is_narrow_atomic(s)) return s.operands;
    constexpr std::array spaces{"global", "private", "constant", "local"};
    std::vector arguments{word(spaces.at(static_cast<std::size_t>(s.operands[0]->of->where)))};
    if (is_narrow_atomic(s)) arguments.push_back(word(describe(s.operands[0]->of->element)));
    if (moves_vector) {
        const type given = (s.target ? s.target : s.operands[1])->of;
        const type vector = is_pointer(given) ? given->element : given;
        arguments.insert(arguments.end(),
                         {word(describe(vector->element)), word(std::to_string(vector->count))});
    }
    arguments.insert(arguments.end(), s.operands.begin(), s.operands.end());
    return arguments;
}

class function_writer {
public:
    function_writer(const function& code, symbols& shared)
        : code_(code), symbols_(shared), expressions_(shared), uses_(code), where_(code.where) {
        for (const variable& parameter : code.parameters) expressions_.name_of(*parameter);
        const std::vector<analysis::home> homes = analysis::find_homes(code);
        // The user's variables get first pick of the names.
        for (const analysis::home& each : homes) {
            if (!each.named->is_temporary) expressions_.name_of(*each.named);
            homes_[&(*each.block)[each.first]].push_back(each);
        }
    }

    std::vector<line> write_entry(const entry& entry, const metadata::kernel& kernel) {
        for (const std::string& text : entry.attributes) add(text);
        if (!entry.required_group.empty()) {
            std::vector<std::int64_t> sizes = entry.required_group;
            sizes.resize(3, 1);
            add("__attribute__((reqd_work_group_size(" + std::to_string(sizes[0]) + ", " +
                std::to_string(sizes[1]) + ", " + std::to_string(sizes[2]) + ")))");
        }
        for (std::size_t k = 0; k < code_.parameters.size(); ++k) {
            const metadata::argument& argument = entry.description.arguments[k];
            if (argument.role != metadata::argument_role::value) continue;
            const std::string& macro =
                std::ranges::find(kernel.parameters, argument.parameter, &metadata::parameter::name)
                    ->buffer_macro;
            if (!macro.empty()) add_buffer_source(code_.parameters[k], macro);
        }
        return write("kernel ", [&](std::size_t k, std::string& declared) {
            const metadata::argument& argument = entry.description.arguments[k];
            if (entry.arrays_are_separate && argument.role == metadata::argument_role::buffer)
                declared.insert(declared.rfind('*') + 1, " restrict");
            // The offset is added by way of a cast that drops the const, which bytes go without.
            if (is_read_only(argument, kernel) && code_.parameters[k]->of->element != byte_type())
                declared.insert(declared.find(' '), " const");
        });
    }

    std::vector<line> write_helper(bool must_be_inlined) {
        // Were it static, LLVM would move the names of local variables into it.
        // The safe passes of PoCL 7 must see its stores, or work-items would share their variables.
        if (code_.is_opaque)
            for (const char* text :
                 {"#if defined(POCL_DEVICE_ADDRESS_BITS) && !defined(CLEAT_SAFE_PASSES)",
                  "__attribute__((noinline))", "#else", "__attribute__((always_inline)) static",
                  "#endif"})
                add(text);
        else if (must_be_inlined)
            add("__attribute__((always_inline))");
        return write(code_.is_opaque ? "" : "static ",
                     [](std::size_t /*parameter*/, std::string& /*declared*/) {});
    }

private:
    std::vector<line> write(const std::string& linkage,
                            const std::function<void(std::size_t, std::string&)>& qualify) {
        std::string parameters;
        for (std::size_t k = 0; k < code_.parameters.size(); ++k) {
            std::string declared = declaration(code_.parameters[k]);
            qualify(k, declared);
            parameters += (k > 0 ? ", " : "") + declared;
        }
        const std::string heading =
            symbols_.name_of(code_) + "(" + (parameters.empty() ? "void" : parameters);
        if (buffer_sources_.empty()) {
            add(linkage + symbols_.declare(code_.result, heading + ")") + " {");
        } else {
            add(linkage + symbols_.declare(code_.result, heading));
            add_for_buffer_sources(&buffer_source::parameters);
            add(") {");
            add_for_buffer_sources(&buffer_source::loads);
        }
        ++depth_;
        declare_local_memory();
        write_statements(code_.body, 0, code_.body.size());
        // Where C++ flows off the end only in a program that is undefined, drivers would warn.
        if (!is_void(code_.result) && !never_falls_through(code_.body))
            add("return " + expressions_.write(zero(code_.result)) + ";");
        --depth_;
        add("}");
        return std::move(lines_);
    }

    /// What an entry gains where a macro says that one of its values lies in a buffer.
    struct buffer_source {
        std::string macro;
        std::vector<std::string> parameters;
        std::vector<std::string> loads;
    };

    void add_buffer_source(const variable& value, const std::string& macro) {
        const variable buffer =
            new_variable(value->name + "_buffer", pointer_to(byte_type(), space::global));
        const variable offset = new_variable(value->name + "_offset", long_type());
        std::string declared = symbols_.declare(buffer->of, expressions_.name_of(*buffer));
        declared.insert(declared.rfind('*') + 1, " restrict");
        const expr source = deref(convert(pointer_to(value->of, space::global),
                                          pointer_add(place_of(buffer), place_of(offset))));
        buffer_source& added = buffer_sources_.emplace_back(
            buffer_source{macro, {", " + declared + ", long " + expressions_.name_of(*offset)}});
        // Member by member, since rusticl 22 crashes at the copy of a whole struct.
        constexpr std::size_t most_members = 256;
        for (const field& leaf :
             leaves(value->of, most_members).value_or(std::vector<field>{{"", value->of}}))
            added.loads.push_back(assignment(member(place_of(value), leaf), member(source, leaf)) +
                                  ";");
    }

    void add_for_buffer_sources(std::vector<std::string> buffer_source::* lines) {
        for (const buffer_source& each : buffer_sources_) {
            add("#ifdef " + each.macro);
            ++depth_;
            for (const std::string& text : each.*lines) add(text);
            --depth_;
            add("#endif");
        }
    }

    struct breakable {
        int label;
        bool takes_break;
        bool is_loop;
        /// Whether `continue` runs the loop's step.
        bool takes_continue;
    };

    static bool is_read_only(const metadata::argument& argument, const metadata::kernel& kernel) {
        if (argument.role != metadata::argument_role::buffer) return false;
        return std::ranges::find(kernel.parameters, argument.parameter, &metadata::parameter::name)
                   ->mode == metadata::access_mode::in;
    }

    void add(const std::string& text) {
        for (std::string& part : break_line(text, 4 * depth_))
            lines_.push_back({std::move(part), where_});
    }

    std::string declaration(const variable& named) {
        return symbols_.declare(named->of, expressions_.name_of(*named),
                                !uses_.is_register(named.get()));
    }

    void declare_local_memory() {
        analysis::variable_set declared;
        visit_nodes(code_.body, [&](const expr& e) {
            if (e->named && e->named->kept == storage::group &&
                declared.insert(e->named.get()).second)
                add("local " + declaration(e->named) + ";");
        });
    }

    std::string assignment(const expr& target, const expr& value) {
        const std::string left = expressions_.write(target);
        const bool is_update =
            (value->kind == op::advance || (is_binary(value->kind) && value->kind < op::equal)) &&
            same(value->operands[0], target);
        if (!is_update) return left + " = " + expressions_.write_implicitly(value);
        const op kind = value->kind == op::advance ? op::add : value->kind;
        const expr& change = value->operands[1];
        if ((kind == op::add || kind == op::subtract) && is_number(change, 1))
            return (kind == op::add ? "++" : "--") + left;
        return left + " " + token_of(kind) + "= " + expressions_.write_implicitly(change);
    }

    // An assignment or call without its semicolon, declaring its target if asked.
    std::string simple_statement(const stmt& s, bool declares) {
        if (s.kind == action::assign && !declares) return assignment(s.target, s.operands[0]);
        std::string left;
        if (s.target)
            left = (declares ? declaration(s.target->named) : expressions_.write(s.target)) + " = ";
        if (s.kind == action::assign) return left + expressions_.write_initializer(s.operands[0]);
        return left + (s.callee ? symbols_.name_of(*s.callee) : function_for(s)) +
               expressions_.write_arguments(arguments_of(s), !s.callee);
    }

    // Declares the variables that start at `s`. Returns the home of one that `s` itself can
    // declare.
    const analysis::home* declare_variables(const stmt& s) {
        const analysis::home* own = nullptr;
        for (const analysis::home& each : homes_[&s]) {
            const bool is_defined_here =
                is_simple(s) && s.target && s.target->named == each.named &&
                std::ranges::none_of(s.operands,
                                     [&](const expr& e) { return mentions(e, each.named.get()); });
            if (is_defined_here)
                own = &each;
            else
                add(declaration(each.named) + ";");
        }
        return own;
    }

    void write_statements(const block& body, std::size_t first, std::size_t end) {
        for (std::size_t k = first; k < end; ++k) {
            const stmt& s = body[k];
            if (s.where) where_ = s.where;
            const analysis::home* own = declare_variables(s);
            // A pointer to the variable may outlive the loop.
            const bool starts_loop = own && uses_.is_register(own->named.get()) &&
                                     own->last == k + 1 && body[k + 1].kind == action::loop &&
                                     homes_[&body[k + 1]].empty() && has_plain_step(body[k + 1]) &&
                                     !body[k + 1].blocks[1].empty();
            if (starts_loop)
                write_loop(body[++k], simple_statement(s, true));
            else if (is_simple(s))
                add(simple_statement(s, own != nullptr) + ";");
            else
                write_control(s);
        }
    }

    void write_nested(const block& body, std::size_t first = 0) {
        ++depth_;
        write_statements(body, first, body.size());
        --depth_;
    }

    bool has_plain_step(const stmt& loop) {
        return std::ranges::all_of(
            loop.blocks[1], [&](const stmt& s) { return is_simple(s) && homes_[&s].empty(); });
    }

    std::string jump(const stmt& s) {
        const bool exits = s.kind == action::exit;
        const auto innermost =
            std::find_if(around_.rbegin(), around_.rend(),
                         [&](const breakable& b) { return exits ? b.takes_break : b.is_loop; });
        if (innermost != around_.rend() && innermost->label == s.label &&
            (exits || innermost->takes_continue))
            return exits ? "break;" : "continue;";
        std::string& label = labels_[{s.kind, s.label}];
        if (label.empty()) label = expressions_.new_label(exits ? "done" : "next");
        return "goto " + label + ";";
    }

    void place_label(action kind, int label) {
        if (const auto used = labels_.extract({kind, label})) add(used.mapped() + ":;");
    }

    void write_loop(const stmt& s, const std::string& start) {
        const block& body = s.blocks[0];
        const block& step = s.blocks[1];
        const expr ends_before = !body.empty() && homes_[body.data()].empty()
                                     ? analysis::exit_condition(body[0], s.label)
                                     : nullptr;
        const expr ends_after = !ends_before && step.size() == 1 && homes_[step.data()].empty()
                                    ? analysis::exit_condition(step[0], s.label)
                                    : nullptr;
        const std::string condition =
            ends_before ? expressions_.write(logical_not(ends_before)) : "";
        const bool is_plain = has_plain_step(s);
        std::string steps;
        for (std::size_t k = 0; is_plain && k < step.size(); ++k)
            steps += (k > 0 ? ", " : " ") + simple_statement(step[k], false);

        if (!s.text.empty()) add("#pragma " + s.text);
        if (s.vectorizing == loop_vectorizing::only_in_order) add("cleat_in_order()");
        if (ends_after)
            add("do {");
        else if (steps.empty() && ends_before)
            add("while (" + condition + ") {");
        else
            add("for (" + start + ";" + (condition.empty() ? "" : " " + condition) + ";" + steps +
                ") {");
        around_.push_back({s.label, true, true, is_plain || ends_after});
        write_nested(body, ends_before ? 1 : 0);
        ++depth_;
        place_label(action::next, s.label);
        --depth_;
        if (!is_plain && !ends_after) write_nested(step);
        around_.pop_back();
        add(ends_after ? "} while (" + expressions_.write(logical_not(ends_after)) + ");" : "}");
        place_label(action::exit, s.label);
    }

    void write_branch(const stmt& s, const std::string& before) {
        const std::string heading = before + "if (" + expressions_.write(s.operands[0]) + ")";
        const block& then = s.blocks[0];
        const block& otherwise = s.blocks[1];
        if (before.empty() && otherwise.empty() && then.size() == 1 && then[0].blocks.empty() &&
            homes_[then.data()].empty()) {
            // On one line, if it fits.
            const std::size_t mark = lines_.size();
            write_statements(then, 0, 1);
            if (lines_.size() == mark + 1 &&
                lines_.back().text.size() + heading.size() < page_width) {
                lines_.back().text.insert(lines_.back().text.find_first_not_of(' '), heading + " ");
                return;
            }
            lines_.resize(mark);
        }
        add(heading + " {");
        write_nested(then);
        if (otherwise.size() == 1 && otherwise[0].kind == action::branch &&
            homes_[otherwise.data()].empty())
            return write_branch(otherwise[0], "} else ");
        if (!otherwise.empty()) add("} else {");
        write_nested(otherwise);
        add("}");
    }

    void write_choice(const stmt& s) {
        add("switch (" + expressions_.write(s.operands[0]) + ") {");
        around_.push_back({s.label, true, false, false});
        for (std::size_t k = 0; k < s.blocks.size(); ++k) {
            for (const std::int64_t value : s.cases[k].values)
                add("case " + expressions_.write_implicitly(integer(s.operands[0]->of, value)) +
                    ":");
            if (s.cases[k].is_default) add("default:");
            const block& body = s.blocks[k];
            const bool needs_braces =
                (body.empty() && k + 1 == s.blocks.size()) ||
                std::ranges::any_of(body, [&](const stmt& inner) {
                    return !homes_[&inner].empty() || inner.kind == action::scope;
                });
            if (needs_braces) lines_.back().text += " {";
            write_nested(body);
            if (needs_braces) add("}");
        }
        around_.pop_back();
        add("}");
        place_label(action::exit, s.label);
    }

    void write_control(const stmt& s) {
        switch (s.kind) {
        case action::declare: return;
        case action::barrier: return add("barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);");
        case action::branch: return write_branch(s, "");
        case action::choice: return write_choice(s);
        case action::loop: return write_loop(s, "");
        case action::scope:
            write_statements(s.blocks[0], 0, s.blocks[0].size());
            return place_label(action::exit, s.label);
        case action::exit:
        case action::next: return add(jump(s));
        case action::leave:
            return add(s.operands.empty()
                           ? "return;"
                           : "return " + expressions_.write_implicitly(s.operands[0]) + ";");
        default:
            throw internal_error("a statement that should have been lowered reached the emitter",
                                 s.where);
        }
    }

    const function& code_;
    symbols& symbols_;
    expression_writer expressions_;
    analysis::usage uses_;
    /// The variables to declare before each statement.
    std::unordered_map<const stmt*, std::vector<analysis::home>> homes_;
    std::vector<buffer_source> buffer_sources_;
    std::vector<breakable> around_;
    std::map<std::pair<action, int>, std::string> labels_;
    std::vector<line> lines_;
    location where_;
    std::size_t depth_ = 0;
};

} // namespace

std::vector<line> write_entry(const entry& entry, const metadata::kernel& kernel, symbols& shared) {
    return function_writer(*entry.code, shared).write_entry(entry, kernel);
}

std::vector<line> write_helper(const function& code, bool must_be_inlined, symbols& shared) {
    return function_writer(code, shared).write_helper(must_be_inlined);
}

} // namespace cleat::emit
