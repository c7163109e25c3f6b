#include "command/flag_meanings.hpp"

#include <clang/Basic/Version.h>
#if CLANG_VERSION_MAJOR >= 22
#include <clang/Options/Options.h>
#else
#include <clang/Driver/Options.h>
#endif
#include <llvm/ADT/StringExtras.h>
#include <llvm/Option/ArgList.h>

#include <map>

namespace cleat::frontend {
namespace {

namespace fs = std::filesystem;
using llvm::StringRef;

#if CLANG_VERSION_MAJOR >= 22
using clang::getDriverOptTable;
namespace ids = clang::options;
#else
using clang::driver::getDriverOptTable;
namespace ids = clang::driver::options;
#endif

constexpr StringRef folder_flags[] = {"-I",        "-isystem", "-iquote",   "-idirafter",
                                      "-isysroot", "-iprefix", "--sysroot="};
constexpr StringRef header_flags[] = {"-include", "-imacros"};

// Each of these also has a form with "no-".
constexpr StringRef switches[] = {"-fsigned-char",
                                  "-funsigned-char",
                                  "-fwrapv",
                                  "-ftrapv",
                                  "-fstrict-overflow",
                                  "-fstrict-aliasing",
                                  "-fshort-enums",
                                  "-fshort-wchar",
                                  "-fpack-struct",
                                  "-mms-bitfields",
                                  "-fms-extensions",
                                  "-fchar8_t",
                                  "-fexceptions",
                                  "-frtti",
                                  "-foperator-names",
                                  "-faccess-control",
                                  "-felide-constructors"};

constexpr StringRef others[] = {"-D",
                                "-U",
                                "-iwithprefix",
                                "-iwithprefixbefore",
                                "-nostdinc",
                                "-nostdinc++",
                                "-pthread",
                                "-trigraphs",
                                "-ffp-contract=",
                                "-fpack-struct=",
                                "-ftemplate-depth=",
                                "-fconstexpr-depth=",
                                "-mlong-double-64",
                                "-mlong-double-80",
                                "-mlong-double-128",
                                "-m32",
                                "-mx32",
                                "-m64",
                                "--target=",
                                "--gcc-toolchain=",
                                "--gcc-install-dir=",
                                "-stdlib="};

/// Something that GCC can change and Clang cannot.
struct gcc_setting {
    /// The flags that set it start with one of these.
    std::vector<StringRef> prefixes;
    /// The values that Clang agrees with. The first is what an error suggests.
    std::vector<StringRef> agreed;
    const char* subject;
};

const gcc_setting* gcc_setting_of(StringRef flag) {
    static const gcc_setting settings[] = {
        {{"-fsingle-precision-constant", "-fno-single-precision-constant"},
         {"-fno-single-precision-constant"},
         "the type of floating-point literals"},
        {{"-fsigned-bitfields", "-fno-signed-bitfields", "-funsigned-bitfields",
          "-fno-unsigned-bitfields"},
         {"-fsigned-bitfields", "-fno-unsigned-bitfields"},
         "the sign of bit-fields"},
        {{"-fexec-charset="},
         {"-fexec-charset=UTF-8", "-fexec-charset=UTF8"},
         "the encoding of literals"},
        {{"-finput-charset="},
         {"-finput-charset=UTF-8", "-finput-charset=UTF8"},
         "the encoding of the source"},
        {{"-fwide-exec-charset="},
         {"-fwide-exec-charset=UTF-32LE"},
         "the encoding of wide literals"},
        {{"-mfpmath="}, {"-mfpmath=sse"}, "the precision of floating-point arithmetic"}};
    for (const gcc_setting& each : settings)
        if (llvm::any_of(each.prefixes, [&](StringRef start) { return flag.starts_with(start); }))
            return &each;
    return nullptr;
}

bool is_switch(const std::string& name) {
    const bool is_negated = name.size() > 2 && StringRef(name).substr(2).starts_with("no-");
    return llvm::is_contained(switches, is_negated ? name.substr(0, 2) + name.substr(5) : name);
}

// Without the flags that hand a word on to one stage of the compiler.
std::vector<std::string> unwrapped(std::span<const std::string> words) {
    std::vector<std::string> plain;
    for (StringRef word : words) {
        if (word.consume_front("-Wp,"))
            for (const StringRef part : llvm::split(word, ',')) plain.push_back(part.str());
        else if (word != "-Xclang" && word != "-Xpreprocessor")
            plain.push_back(word.str());
    }
    return plain;
}

void add_if_meaningful(const llvm::opt::Arg& flag, const fs::path& folder,
                       std::vector<std::string>& kept) {
    const std::string name(flag.getOption().getPrefixedName());
    // In a file of flags, a value may be on its flag's line, after a space.
    const StringRef value = flag.getNumValues() > 0 ? StringRef(flag.getValue()).ltrim() : "";
    const fs::path resolved = folder / value.str();
    const auto keep = [&](const std::string& text) {
        if (name.ends_with('=') || name == "-D" || name == "-U" || flag.getNumValues() == 0)
            kept.push_back(name + text);
        else
            kept.insert(kept.end(), {name, text});
    };
    if (llvm::is_contained(folder_flags, name)) {
        const bool is_in_sysroot = value.starts_with("=") || value.starts_with("$SYSROOT");
        keep(is_in_sysroot ? value.str() : resolved.string());
    } else if (llvm::is_contained(header_flags, name)) {
        keep(fs::exists(resolved) ? resolved.string() : value.str());
    } else if (name == "-std=") {
        // Kernels need C++20, whatever the rest of the project is written in.
        if (value.contains("++2")) keep(value.str());
    } else if (name == "-ffp-model=") {
        if (value == "strict") kept.emplace_back("-ffp-contract=off");
    } else if (is_switch(name) || llvm::is_contained(others, name)) {
        // Fortifying changes no result, and makes glibc call functions that devices lack.
        if (name != "-D" || !value.starts_with("_FORTIFY_SOURCE")) keep(value.str());
    }
}

// Clang's own table knows every spelling of a flag, and which flags take a value.
llvm::opt::InputArgList parse(std::span<const std::string> words) {
    std::vector<const char*> texts;
    texts.reserve(words.size());
    for (const std::string& word : words) texts.push_back(word.c_str());
    unsigned missing_at = 0;
    unsigned missing_count = 0;
    llvm::opt::InputArgList parsed = getDriverOptTable().ParseArgs(
        texts, missing_at, missing_count, llvm::opt::Visibility(llvm::opt::DefaultVis));
    if (missing_count > 0)
        throw std::runtime_error("the build's flag " + words[missing_at] + " has no value");
    return parsed;
}

bool has_extension(const fs::path& file, std::initializer_list<StringRef> extensions) {
    return llvm::is_contained(extensions, file.extension().string());
}

} // namespace

compile_command take_apart(std::span<const std::string> words) {
    const llvm::opt::InputArgList parsed = parse(words);
    compile_command parts{.output = parsed.getLastArgValue(ids::OPT_o).str(),
                          .depfile = parsed.getLastArgValue(ids::OPT_MF).str(),
                          .writes_depfile = parsed.hasArg(ids::OPT_MD, ids::OPT_MMD)};
    StringRef language = "none";
    for (const llvm::opt::Arg* flag : parsed) {
        const llvm::opt::Option option = flag->getOption();
        const std::string& word = words[flag->getIndex()];
        if (option.matches(ids::OPT_x)) language = flag->getValue();
        if (option.matches(ids::OPT_INPUT)) {
            if (language == "none"
                    ? has_extension(word, {".cpp", ".cc", ".cxx", ".c++", ".cp", ".C", ".CPP"})
                    : language == "c++" && word != "-")
                parts.sources.push_back(flag->getIndex());
            else if (flag->getIndex() == parts.compiler_words &&
                     !has_extension(word, {".c", ".o", ".obj", ".a", ".so"}))
                ++parts.compiler_words;
        } else if (option.matches(ids::OPT_march_EQ) ||
                   option.matches(ids::OPT_m_x86_Features_Group)) {
            parts.processor_flags.push_back(word);
        } else if (word.starts_with("-fopenmp") || word == "-fopenacc" ||
                   word.starts_with("-fsanitize=") || word.starts_with("-fno-openmp")) {
            parts.macro_flags.push_back(word);
        }
        parts.wants_color |= word == "-fdiagnostics-color=always" ||
                             word == "-fdiagnostics-color" || word == "-fcolor-diagnostics";
    }
    if (parts.compiler_words == 0)
        throw std::runtime_error("the command starts with '" + words.front() + "', not a compiler");
    if (parsed.hasArg(ids::OPT_E, ids::OPT_M, ids::OPT_MM)) parts.sources.clear();
    return parts;
}

std::vector<std::string> meaningful_flags(std::span<const std::string> words,
                                          const fs::path& folder) {
    const std::vector<std::string> plain = unwrapped(words);
    const llvm::opt::InputArgList parsed = parse(plain);
    std::vector<std::string> kept;
    for (const llvm::opt::Arg* flag : parsed) {
        if (const std::string& word = plain[flag->getIndex()]; gcc_setting_of(word))
            kept.push_back(word);
        else
            add_if_meaningful(*flag, folder, kept);
    }
    return kept;
}

std::vector<std::string> spelled_for_clang(std::span<const std::string> flags) {
    std::vector<std::string> spelled;
    std::map<const gcc_setting*, std::string> last_values;
    for (std::size_t k = 0; k < flags.size(); ++k) {
        const bool is_wrapped = k > 0 && flags[k - 1].starts_with("-X");
        if (const gcc_setting* setting = gcc_setting_of(flags[k]))
            last_values[setting] = flags[k];
        else if (flags[k] == "-include" && k + 1 < flags.size() && !is_wrapped)
            // Clang's driver would take another compiler's precompiled header in its place.
            spelled.insert(spelled.end(), {"-Xclang", "-include", "-Xclang", flags[++k]});
        else
            spelled.push_back(flags[k]);
    }
    for (const auto& [setting, flag] : last_values) {
        const auto is_same = [text = StringRef(flag)](StringRef value) {
            return text.equals_insensitive(value);
        };
        if (llvm::none_of(setting->agreed, is_same))
            throw std::runtime_error(flag + " changes " + setting->subject +
                                     ", which cleat cannot follow; drop it, or put " +
                                     setting->agreed.front().str() + " after it");
    }
    return spelled;
}

} // namespace cleat::frontend
