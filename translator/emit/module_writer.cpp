// Lays out the .cl file. Whatever the portable entries use comes first and is always compiled;
// the other variants, and what only they use, are compiled only when CLEAT_ENTRY picks them.
#include "emit/module_writer.hpp"

#include "analysis/features.hpp"
#include "emit/function_writer.hpp"
#include "emit/prelude.hpp"
#include "ir/walk.hpp"

#include <set>

namespace cleat::emit {
namespace {

using namespace ir;

// Users' text must not end the comment that it is in.
std::string for_comment(std::string_view text) {
    std::string safe;
    for (const char c : text) safe += c < ' ' || c > '~' || c == '\\' || c == '?' ? '_' : c;
    return safe;
}

std::string defined(const std::vector<metadata::feature>& features) {
    std::string condition;
    for (const metadata::feature& each : features)
        condition += (condition.empty() ? "defined(" : " && defined(") + each.name + ")";
    return condition;
}

class module_writer {
public:
    module_writer(const program& program, std::vector<entry> entries)
        : description_(program.description), entries_(std::move(entries)),
          symbols_(program.relaxes_aliasing) {
        for (const kernel& each : program.kernels) description_.kernels.push_back(each.description);
        std::ranges::stable_partition(entries_, is_portable);
    }

    module_text write(const std::string& name) {
        // Every shared name is given out first, so that no variable can hide one.
        for (const entry& each : entries_) symbols_.name_of(*each.code);
        for (std::size_t number = 0; number < entries_.size(); ++number) {
            for (function* code : callees_first(*entries_[number].code)) collect(*code, number);
        }
        name_shared_things();

        for (const type record : records_)
            if (unwrapped(record) == record)
                add_guarded(condition_for(record, analysis::involves_floating(record, 8) ||
                                                      points_to_double(record)),
                            symbols_.define(record));
        for (const variable& constant : constants_)
            add_guarded(condition_for(constant.get(), analysis::involves_floating(constant->of, 8)),
                        symbols_.define(*constant));
        for (function* code : functions_) {
            if (!is_always_there(code) && !later_helpers_.empty())
                add_guarded(picks_a_user(&later_helpers_),
                            prelude_for(std::exchange(later_helpers_, {})).substr(1));
            write_function(*code);
        }
        add_guarded("", "");

        std::string text = preamble(name);
        auto number = static_cast<int>(std::ranges::count(text, '\n'));
        for (const line& each : lines_) {
            const metadata::location where = to_metadata(each.where);
            ++number;
            const auto& known = description_.lines;
            if (known.empty() || known.back().where.line != where.line ||
                known.back().where.file != where.file)
                description_.lines.push_back({number, where});
            text += each.text + "\n";
        }
        description_.source = name + ".cl";
        description_.source_digest = metadata::digest(text);
        return {std::move(text), metadata::to_json(description_)};
    }

private:
    static bool is_portable(const entry& each) { return ir::is_portable(each.description); }

    static bool points_to_double(type of) {
        if (of->element)
            return analysis::involves_floating(of->element, 8) || points_to_double(of->element);
        return std::ranges::any_of(of->fields,
                                   [](const field& part) { return points_to_double(part.of); });
    }

    // Notes that an entry uses a record, constant or function. Returns whether that is news.
    bool add_user(const void* used, std::size_t entry_number) {
        std::vector<std::size_t>& users = users_[used];
        if (!users.empty() && users.back() == entry_number) return false;
        users.push_back(entry_number);
        return true;
    }

    // The portable entries come first.
    void add_helper(const std::string& name, std::size_t entry_number) {
        if (is_portable(entries_[entry_number])) helpers_.insert(name);
        if (helpers_.contains(name)) return;
        later_helpers_.insert(name);
        add_user(&later_helpers_, entry_number);
    }

    void collect(type of, std::size_t entry_number) {
        if (of->element) collect(of->element, entry_number);
        if (!is_record(of) || !add_user(of, entry_number)) return;
        for (const field& part : of->fields) collect(part.of, entry_number);
        if (users_[of].size() == 1) records_.push_back(of);
    }

    void collect(function& code, std::size_t entry_number) {
        add_user(&code, entry_number);
        if (users_[&code].size() == 1) functions_.push_back(&code);
        collect(code.result, entry_number);
        for (const variable& parameter : code.parameters) collect(parameter->of, entry_number);
        visit_nodes(code.body, [&](const expr& e) {
            collect(e->of, entry_number);
            if (e->called && e->called->is_in_prelude())
                add_helper(std::string(e->called->name), entry_number);
            if (e->kind == op::convert && is_vector(e->operands[0]->of))
                add_helper("cleat_convert", entry_number);
            if (e->kind == op::mul_add) add_helper("cleat_mul_add", entry_number);
            if (!e->named || e->named->kept != storage::constant) return;
            if (add_user(e->named.get(), entry_number) && users_[e->named.get()].size() == 1)
                constants_.push_back(e->named);
        });
        visit_statements(code.body, [&](const stmt& s) {
            if (s.called && (s.called->is_in_prelude() || is_narrow_atomic(s)))
                add_helper(function_for(s), entry_number);
            if (s.vectorizing == loop_vectorizing::only_in_order)
                add_helper("cleat_in_order", entry_number);
        });
    }

    void name_shared_things() {
        // Public names first, so that they stand for the private records that they wrap.
        for (const bool is_private : {false, true})
            for (const type record : records_)
                if (record->name.starts_with('_') == is_private && is_record(unwrapped(record)))
                    symbols_.layout_of(record);
        for (const variable& constant : constants_) symbols_.name_of(*constant);
        for (const function* code : functions_) symbols_.name_of(*code);
    }

    void add_text(std::string_view text) {
        for (std::size_t end = 0; (end = text.find('\n')) != std::string_view::npos;
             text.remove_prefix(end + 1))
            lines_.push_back({std::string(text.substr(0, end)), nullptr});
    }

    // Starts a paragraph that is compiled under this condition. Neighbours share their #if.
    void add_guarded(const std::string& condition, const std::string& text) {
        if (condition != condition_ && !condition_.empty()) add_text("#endif\n");
        if (!text.empty() || !condition.empty()) add_text("\n");
        if (condition != condition_ && !condition.empty()) add_text("#if " + condition + "\n");
        condition_ = condition;
        add_text(text);
    }

    std::string picks_a_user(const void* used) {
        std::string picked;
        for (const std::size_t number : users_[used])
            picked += (picked.empty() ? "CLEAT_ENTRY == " : " || CLEAT_ENTRY == ") +
                      std::to_string(number + 1);
        return picked;
    }

    bool is_always_there(const void* used) { return is_portable(entries_[users_[used].front()]); }

    std::string condition_for(const void* record_or_constant, bool needs_double) {
        if (!is_always_there(record_or_constant)) return picks_a_user(record_or_constant);
        return needs_double ? "defined(cl_khr_fp64)" : "";
    }

    std::string condition_for(function& code, const entry* own) {
        const std::vector<std::size_t>& users = users_[&code];
        std::string picked = picks_a_user(&code);
        if (!is_always_there(&code)) return picked;
        const bool needs_any = std::ranges::any_of(
            users, [&](std::size_t k) { return !entries_[k].description.features.empty(); });
        std::string supported = needs_any ? defined(analysis::features_of(code)) : "";
        if (!own) return supported;
        return (supported.empty() ? "CLEAT_ENTRY == 0 || "
                                  : "(CLEAT_ENTRY == 0 && " + supported + ") || ") +
               picked;
    }

    std::string describe_entry(const entry& each, std::size_t number) {
        metadata::kernel& kernel = description_.kernels[each.kernel];
        metadata::variant& variant = kernel.variants.emplace_back(each.description);
        variant.entry = symbols_.name_of(*each.code);
        variant.build_options = "-DCLEAT_ENTRY=" + std::to_string(number + 1);
        if (is_portable(each)) kernel.entry = variant.entry;

        std::string text;
        for (const metadata::specialization& macro : variant.specializations)
            text += "#ifdef " + macro.name + "\n#define " + macro.name +
                    "_GIVEN 1\n#else\n#define " + macro.name + "_GIVEN 0\n#define " + macro.name +
                    " 0\n#endif\n";
        return text + "// " + for_comment(kernel.name) +
               (is_portable(each) ? "" : " (" + variant.name + ")") + ", from " +
               for_comment(kernel.where.file) + ":" + std::to_string(kernel.where.line) + "\n";
    }

    void write_function(function& code) {
        const std::size_t first_user = users_[&code].front();
        const entry& user = entries_[first_user];
        const entry* own = user.code == &code ? &user : nullptr;
        const std::string condition = condition_for(code, own);
        if (!own && condition.empty()) {
            add_guarded("", "");
            add_text("\n");
        } else {
            add_guarded(condition, own ? describe_entry(user, first_user) : "");
        }
        const bool must_be_inlined = std::ranges::any_of(
            users_[&code], [&](std::size_t number) { return entries_[number].inlines_helpers; });
        std::ranges::move(own ? write_entry(user, description_.kernels[user.kernel], symbols_)
                              : write_helper(code, must_be_inlined, symbols_),
                          std::back_inserter(lines_));
    }

    std::string preamble(const std::string& name) const {
        std::string text = "// " + for_comment(name) + ".cl: OpenCL C 1.2, written by cleat. " +
                           for_comment(name) +
                           ".json says how to launch each kernel.\n"
                           "// -DCLEAT_ENTRY=N builds one entry alone; by default all the portable "
                           "ones are built.\n"
                           "#ifndef CLEAT_ENTRY\n#define CLEAT_ENTRY 0\n#endif\n";
        std::set<std::string> extensions;
        for (const entry& each : entries_)
            for (const metadata::feature& feature : each.description.features)
                extensions.insert(feature.name);
        for (const std::string& extension : extensions)
            text += "#ifdef " + extension + "\n#pragma OPENCL EXTENSION " + extension +
                    " : enable\n#endif\n";
        // The source has had its own compiler's warnings, and some drivers print theirs.
        text += "#ifdef __clang__\n#pragma clang diagnostic ignored \"-Weverything\"\n#endif\n";
        // Left to themselves, drivers fuse a product into any sum that it reaches.
        text += "#ifndef __FAST_RELAXED_MATH__\n#pragma OPENCL FP_CONTRACT OFF\n#endif\n";
        if (!records_.empty())
            text += "#define CLEAT_ASSERT_SIZE(T, bytes) typedef char cleat_size_of_##T[sizeof(T) "
                    "== bytes ? 1 : -1]\n";
        return text + symbols_.aliasing_typedefs() + prelude_for(helpers_);
    }

    metadata::module description_;
    std::vector<entry> entries_;
    symbols symbols_;
    std::vector<type> records_;
    std::vector<variable> constants_;
    std::vector<function*> functions_;
    /// From the prelude: those that a portable entry uses, and the rest.
    std::set<std::string> helpers_;
    std::set<std::string> later_helpers_;
    /// The entries that reach each record, constant and function.
    std::unordered_map<const void*, std::vector<std::size_t>> users_;
    std::vector<line> lines_;
    std::string condition_;
};

} // namespace

module_text write_module(const program& program, const std::vector<entry>& entries,
                         const std::string& name) {
    return module_writer(program, entries).write(name);
}

} // namespace cleat::emit
