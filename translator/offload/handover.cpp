#include "offload/handover.hpp"

#include "ast/clang_versions.hpp"
#include "common/string_literal.hpp"
#include "offload/type_patterns.hpp"

#include <llvm/Support/xxhash.h>

namespace cleat::offload {
namespace {

using detail::string_literal;
using frontend::capture_route;

class handover_writer {
public:
    handover_writer(const ir::program& program, const clang::ASTContext& ast, site_table& sites)
        : program_(program), sites_(sites), patterns_(ast, sites) {}

    std::string write(const std::vector<call>& calls) {
        for (const call& each : calls) write_call(each, &each - calls.data());
        return patterns_.declarations() + text_;
    }

    std::optional<lower::refusal> ambiguity;

private:
    /// Those that some kernel of the call has kept.
    std::vector<std::string> used_captures(const call& used) const {
        std::vector<std::string> names;
        for (const ir::kernel& kernel : program_.kernels) {
            const llvm::StringRef name = kernel.description.name;
            if (name != used.name && !name.starts_with(used.name + "/")) continue;
            for (const metadata::parameter& each : kernel.description.parameters)
                if (used.routes.contains(each.name) && !llvm::is_contained(names, each.name))
                    names.push_back(each.name);
        }
        return names;
    }

    std::string address_by(const capture_route& route, const std::string& function) {
        std::string object = function;
        for (const frontend::named_step& step : route.names)
            object = step.owner->isLambda() ? sites_.capture(object, *step.owner, step.named)
                                            : object + "." + step.named->getNameAsString();
        for (const clang::CXXRecordDecl* record : route.private_in) sites_.befriend(*record);
        std::string address = "bytes_of<" + std::to_string(route.size) + ", " +
                              std::to_string(route.element_size) + ">(" + object + ")";
        for (std::size_t k = 0; k < route.offsets.size(); ++k) {
            if (k > 0) address = "follow(" + address + ")";
            if (route.offsets[k] != 0) address += " + " + std::to_string(route.offsets[k]);
        }
        return address;
    }

    void write_captures(const call& used) {
        std::vector<std::string> arguments;
        std::vector<std::string> functions;
        for (const clang::TemplateArgument& each : used.family->getTemplateArgs().asArray()) {
            const std::string name = "Argument" + std::to_string(arguments.size());
            arguments.push_back("class " + name);
            if (frontend::referred_function(each.getAsType()))
                functions.push_back("static_cast<const " + name + "*>(functions[" +
                                    std::to_string(functions.size()) + "])->function");
        }
        const std::vector<std::string> names = used_captures(used);
        out_ << "    static constexpr std::array<captured_object, " << names.size()
             << "> captures{{\n";
        for (const std::string& name : names)
            out_ << "        {" << string_literal(name) << ", " << used.routes.at(name).elements
                 << ", " << used.routes.at(name).function << "},\n";
        out_ << "    }};\n    template <" << llvm::join(arguments, ", ") << ">\n"
             << "    static void find_captures(const function_addresses& functions, "
             << "const void** found) {\n";
        for (const std::string& name : names) {
            const capture_route& route = used.routes.at(name);
            out_ << "        *found++ = " << address_by(route, functions[route.function]) << ";\n";
        }
        out_ << "    }\n";
    }

    void write_host_forms(const call& used) {
        out_
            << "    template <class Kernels>\n    static void run_on_host(std::string_view member, "
            << "std::int64_t items, const argument* given) {\n";
        for (const clang::CXXMethodDecl* kernel : used.kernels)
            if (!used.is_loop && !kernel->getName().ends_with("on_gpu"))
                out_ << "        if (member == \"" << kernel->getName()
                     << "\") run_items(Kernels::" << kernel->getName() << ", items, given);\n";
        out_ << "    }\n";
    }

    void write_call(const call& used, std::ptrdiff_t number) {
        const type_pattern pattern = patterns_.pattern_for(lower::type_declared_by(*used.family));
        if (!written_.insert(pattern.head + pattern.type).second) {
            // A macro may well use its argument twice, to the same effect.
            if (pattern.is_exact) return;
            ambiguity = {
                "this lambda has several instances that differ only in what has no name outside "
                "a function, so cleat cannot tell their kernels apart",
                "declare the enum or other type at namespace scope, or make the difference an "
                "argument of a template round the lambda",
                used.where};
            return;
        }
        out_ << "\n"
             << pattern.head << "\nstruct access::handover<File, " << pattern.type << "> {\n"
             << "    static constexpr const offloaded_file* file = &this_file<File>;\n"
             << "    static constexpr int number = " << number << ";\n"
             << "    static constexpr const char* name = " << string_literal(used.name) << ";\n";
        write_captures(used);
        write_host_forms(used);
        out_ << "};\n";
    }

    const ir::program& program_;
    site_table& sites_;
    pattern_writer patterns_;
    std::set<std::string> written_;
    std::string text_;
    llvm::raw_string_ostream out_{text_};
};

std::string module_definition(const emit::module_text& module) {
    const auto view = [](const std::string& text) {
        return "{" + string_literal(text) + ", " + std::to_string(text.size()) + "}";
    };
    return "template <unsigned long long File>\n"
           "inline constexpr offloaded_file this_file{File,\n    " +
           view(module.json) + ",\n    " + view(module.opencl) +
           ",\n#ifdef CLEAT_CHECKED\n    true\n#else\n    false\n#endif\n};\n";
}

} // namespace

std::vector<copied_file> write_sources(const std::vector<call>& calls, const ir::program& program,
                                       const emit::module_text& module, source_editor& editor,
                                       const std::filesystem::path& folder) {
    const clang::ASTContext& ast = calls.front().family->getASTContext();
    site_table sites(editor);
    // How a lambda is spelled depends on all its instances, and on whether any needs captures.
    std::string handovers;
    std::optional<lower::refusal> ambiguity;
    do {
        handover_writer writer(program, ast, sites);
        handovers = writer.write(calls);
        ambiguity = writer.ambiguity;
    } while (sites.has_grown());
    if (ambiguity) throw lower::refusal(*ambiguity);
    sites.rewrite();

    const std::string preface =
        "// Written by cleat-translate --offload.\n#pragma GCC system_header\n";
    const bool has_algorithms = llvm::any_of(calls, [](const call& each) { return !each.is_loop; });
    const std::string end = preface + editor.undefinitions() +
                            (has_algorithms ? "#include <cleat/algorithm_kernels.hpp>\n" : "") +
                            "#include <cleat/detail/handover.hpp>\n\n"
                            "namespace cleat::detail::sites {\n\n" +
                            module_definition(module) + handovers + "\n}\n";
    const std::string definitions = editor.definitions();
    // GCC takes a file that #line has renamed for a header, whose types may not be local.
    const std::string start =
        preface + "#include <cleat/detail/closure.hpp>\n" + "#define CLEAT_OFFLOADED_FILE " +
        std::to_string(llvm::xxh3_64bits(definitions + end)) + "ULL\n" + definitions +
        "#ifndef __clang__\n"
        "#pragma GCC diagnostic ignored \"-Wsubobject-linkage\"\n#endif\n";

    std::vector<copied_file> files = editor.copies(folder);
    const std::filesystem::path start_path = folder / "cleat_start.hpp";
    const std::filesystem::path end_path = folder / "cleat_end.hpp";
    files.front().text = "#include " + header_name(start_path) + "\n" + files.front().text +
                         "#include " + header_name(end_path) + "\n";
    files.push_back({.path = start_path, .text = start});
    files.push_back({.path = end_path, .text = end});
    return files;
}

} // namespace cleat::offload
