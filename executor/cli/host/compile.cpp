#include "cli/host/compile.hpp"

#include "harness_text.hpp"
#include "os/process.hpp"

#include <iterator>
#include <sstream>

namespace cleat::cli {
namespace {

namespace fs = std::filesystem;

// The generated code follows the user's file, so it includes nothing that could take their names.
constexpr const char* prologue = R"(#include <cleat/detail/attributes.hpp>
#include <cleat/detail/style.hpp>

template <class CleatFirst>
static auto cleat_first() {
    return ::cleat::detail::style_of<::std::remove_cvref_t<CleatFirst>>::current();
}

template <class CleatParameter>
static auto& cleat_argument(void* cleat_bytes) {
    return *static_cast<::std::remove_reference_t<CleatParameter>*>(cleat_bytes);
}

// Each work-item has its own copy of a class kernel's fields, and no constructor runs.
template <class CleatClass>
struct cleat_object {
    alignas(CleatClass) unsigned char cleat_bytes[sizeof(CleatClass)];
};

void cleat_run_work_item(::std::int64_t cleat_kernel, void* const* cleat_given) {
    switch (cleat_kernel) {
)";

std::string qualified_name(const metadata::kernel& kernel) {
    const std::string_view unnamed = "(anonymous namespace)::";
    std::string name = "::" + kernel.name;
    for (std::size_t at = 0; (at = name.find(unnamed)) != std::string::npos;)
        name.erase(at, unnamed.size());
    return name;
}

void append_item(std::string& list, const std::string& item) {
    list += (list.empty() ? "" : ", ") + item;
}

/// The metadata has no C++ types, so they are deduced. Spelling out the number of parameters
/// tells the kernel from a host function of the same name.
std::string function_call(const metadata::kernel& kernel) {
    std::string names = "class = void";
    std::string types;
    std::string arguments;
    const auto add_parameter = [&](const std::string& type, const std::string& argument) {
        append_item(names, "class " + type);
        append_item(types, type);
        append_item(arguments, argument);
    };
    if (kernel.style != metadata::kernel_style::plain)
        add_parameter("CleatFirst", "cleat_first<CleatFirst>()");
    for (std::size_t position = 0; position < kernel.parameters.size(); ++position) {
        const std::string number = std::to_string(position);
        add_parameter("CleatType" + number,
                      "cleat_argument<CleatType" + number + ">(cleat_given[" + number + "])");
    }
    return "[&]<" + names + ">(void (*cleat_function)(" + types + ")) { cleat_function(" +
           arguments + "); }(" + qualified_name(kernel) + ");";
}

std::string object_call(const metadata::kernel& kernel) {
    std::string first;
    if (kernel.style == metadata::kernel_style::indexed) {
        first = "cleat_first<::cleat::index<" + std::to_string(kernel.range_rank) + ">>()";
    } else if (kernel.style == metadata::kernel_style::grouped) {
        std::string sizes;
        for (const std::int64_t size : kernel.group) append_item(sizes, std::to_string(size));
        first = "cleat_first<::cleat::grouped<" + sizes + ">>()";
    }
    const std::string type = qualified_name(kernel);
    return "auto cleat_copy = cleat_argument<cleat_object<" + type + ">>(cleat_given[0]); " +
           "cleat_argument<" + type + ">(&cleat_copy)(" + first + ");";
}

std::string dispatcher(const metadata::module& description) {
    std::string text = prologue;
    int number = 0;
    for (const metadata::kernel& kernel : description.kernels)
        text += "    case " + std::to_string(number++) + ": { " +
                (kernel.object_size ? object_call(kernel) : function_call(kernel)) + " return; }\n";
    return text + "    }\n}\n";
}

/// $CXX may be several words, as in "ccache g++".
std::vector<std::string> compiler() {
    std::istringstream text(os::environment("CXX"));
    std::vector<std::string> words(std::istream_iterator<std::string>(text), {});
    if (words.empty()) words.emplace_back("c++");
    return words;
}

void run_compiler(const host_options& options,
                  std::initializer_list<std::vector<std::string>> argument_lists) {
    std::vector<std::string> command = compiler();
    command.insert(command.end(), {"-std=c++20", "-w", "-I", kernel_headers()});
    if (options.sanitize)
        command.insert(command.end(),
                       {"-fsanitize=address,undefined", "-fno-sanitize-recover=all"});
    for (const auto& arguments : argument_lists)
        command.insert(command.end(), arguments.begin(), arguments.end());

    os::process_result result;
    try {
        result = os::run_process(command);
    } catch (const error& failure) {
        throw build_error(std::string(failure.what()) +
                          "\nrunning on the host needs a C++ compiler: install g++, or set CXX");
    }
    if (!result.succeeded())
        throw build_error(command.front() + " could not build " + options.source.string() +
                          " for the host:\n" + result.errors);
}

std::vector<std::string> kernel_options(const host_options& options) {
    // Above -O1 compilers merge the calls that report failures, which then have the wrong line.
    std::vector<std::string> flags{options.debug ? "-O0" : "-O1",
                                   // addr2line misreads some of Clang's DWARF 5.
                                   "-gdwarf-4",
                                   // A kernel may be a private member.
                                   "-fno-access-control",
                                   // So that the linker drops host code, and what only it needs.
                                   "-ffunction-sections", "-fdata-sections"};
    if (options.checked) flags.emplace_back("-DCLEAT_CHECKED");
    if (options.fast_math) flags.emplace_back("-ffast-math");
    return flags;
}

} // namespace

fs::path kernel_headers() { return (os::own_directory() / "../include").lexically_normal(); }

void compile_harness(const metadata::module& description, const host_options& options,
                     const fs::path& executable) {
    const fs::path folder = executable.parent_path();
    os::write_file_atomically(folder / "protocol.hpp", protocol_text);
    os::write_file_atomically(folder / "harness.cpp", harness_text);
    os::write_file_atomically(folder / "dispatch.cpp", dispatcher(description));

    const fs::path source = fs::absolute(options.source);
    run_compiler(options, {kernel_options(options),
                           options.compiler_arguments,
                           {"-include", source, "-c", folder / "dispatch.cpp", "-o",
                            folder / "dispatch.o"}});
    // Without PIE, the addresses in a reply are the ones in the file.
    run_compiler(options, {{"-O1", folder / "harness.cpp", folder / "dispatch.o", "-o", executable,
                            "-no-pie", "-Wl,--gc-sections,--wrap=main,--wrap=__assert_fail"}});
}

} // namespace cleat::cli
