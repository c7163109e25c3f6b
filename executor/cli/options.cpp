#include "options.hpp"

#include "commands.hpp"
#include "console.hpp"
#include "formats/table_rows.hpp"
#include "formats/text.hpp"
#include "module/cache.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

namespace cleat::cli {
namespace {

constexpr const char* overview = R"(Examples:
  cleat run saxpy.cpp a=2 x=[1,2,3] y=[10,20,30]
  cleat run blur.cpp source=photo.png -o result=soft.png
  cleat check matmul.cpp a=random:64x64 b=random:64x64
  cleat inspect matmul.cpp

`cleat COMMAND --help` shows a command's options, and `man cleat` the manual.)";

constexpr const char* values_help = R"(Values:
  a=2.5  x=[1,2,3]  p='{"x":1,"y":2}'    a JSON literal; nan and inf too
  x=data.npy                             a file: .npy .csv .tsv .txt .json .png .jpg .bin
  x=-  x=csv:-  x=bin:dump               standard input; FORMAT: overrules an extension
  x=zeros:4x5  x=random:1000:seed=7      a generator: zeros, ones, iota or random
  x=shm:/name                            a POSIX shared-memory object, bound in place
  x=@y                                   an earlier launch's array, still on the device
An `out` array needs no value. It starts as zeros.

)";

constexpr const char* run_examples = R"(Examples:
  cleat run saxpy.cpp a=2 x=x.npy y=y.csv -o y=result.npy
  cleat run mandelbrot.cpp --range 600x800 -o image=set.png
  cleat run heat.cpp now=start.npy --steps 1000 --swap now,next -o next=end.npy
  cleat run stats.cpp square x=data.csv --then sum x=@y total=0 --json)";

using text_action = std::function<void(const std::string&)>;

assignment split_assignment(const std::string& word, const std::string& form) {
    const std::size_t equals = word.find('=');
    if (equals == 0 || equals == std::string::npos || equals + 1 == word.size())
        throw usage_error("expected " + form + ", but found " + quote(word));
    return {word.substr(0, equals), word.substr(equals + 1)};
}

/// Unlike an extent, an offset may be negative.
shape parse_offset(std::string_view text) {
    shape offset;
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t end = std::min(text.find_first_of("xX,", start), text.size());
        const bool negative = text.substr(start).starts_with('-');
        const std::int64_t size =
            parse_shape(text.substr(start + negative, end - start - negative))[0];
        offset.push_back(negative ? -size : size);
        start = end + 1;
    }
    return offset;
}

/// An option that takes one word each time it is given.
CLI::Option* add_option(CLI::App& command, const std::string& names, const std::string& word,
                        const std::string& help, text_action action) {
    const auto each = [names, action = std::move(action)](const CLI::results_t& values) {
        try {
            for (const std::string& value : values) action(value);
        } catch (const data_error& problem) {
            throw usage_error(names + ": " + problem.what());
        }
        return true;
    };
    return command.add_option(names, each, help)->type_name(word)->take_all();
}

/// An option that takes one of a few words.
template <class Value>
void add_choice(CLI::App& command, const std::string& name, const std::string& help,
                const std::vector<std::pair<std::string, Value>>& choices, auto& chosen) {
    std::vector<std::string> words;
    words.reserve(choices.size());
    for (const auto& choice : choices) words.push_back(choice.first);
    add_option(command, name, joined(words, "|"), help, [=, &chosen](const std::string& word) {
        const auto found = std::ranges::find(words, word);
        if (found == words.end()) throw data_error(quote(word) + " is none of " + joined(words));
        chosen = choices[found - words.begin()].second;
    });
}

class parser {
public:
    parser() {
        app_.require_subcommand(0, 1)->allow_extras()->footer(overview);
        app_.set_version_flag("--version", "cleat " + std::string(detail::version()));
        app_.get_formatter()->column_width(28);
        add_translate();
        add_inspect();
        add_run();
        add_check();
        add_bench();
        add_json(add_command("devices", "List the OpenCL devices", devices_command));
        add_cache();
    }

    options parse(std::vector<std::string> words) {
        const auto rest = std::ranges::find(words, "--");
        if (rest != words.end()) result_.clang_arguments.assign(rest + 1, words.end());
        words.erase(rest, words.end());
        for (std::string& word : words)
            if (word.starts_with("-std=")) word.insert(0, "-"); // As compilers spell it.
        if (!words.empty() && words[0] == "help") {
            words.erase(words.begin());
            words.emplace_back("--help");
        }
        try {
            parse_launches(words);
        } catch (const CLI::CallForVersion& version) {
            print(std::string(version.what()) + "\n");
            return {};
        } catch (const CLI::Success&) {
            print(app_.help());
            return {};
        } catch (const CLI::ParseError& problem) {
            throw usage_error(problem.what());
        }
        return result_;
    }

private:
    launch_options& launch() { return result_.launches.back(); }

    /// The words after each --then are parsed as if they followed the command's name.
    void parse_launches(const std::vector<std::string>& words) {
        for (auto start = words.begin();;) {
            const auto end = std::find(start, words.end(), "--then");
            std::vector<std::string> reversed(std::reverse_iterator{end},
                                              std::reverse_iterator{start});
            if (start != words.begin()) reversed.push_back(words[0]);
            result_.launches.emplace_back();
            app_.parse(reversed);
            const CLI::App& command = chosen_command();
            if (command.get_option_no_throw("FILE") && result_.file.empty())
                throw usage_error("FILE is missing; see cleat " + command.get_name() + " --help");
            if (end == words.end()) return;
            if (!command.get_option_no_throw("--then"))
                throw usage_error("--then goes with run and check, not with " + command.get_name());
            start = end + 1;
            if (start == words.end()) throw usage_error("--then needs a kernel and its arguments");
        }
    }

    /// Throws usage_error for an unknown command or option.
    const CLI::App& chosen_command() {
        const std::vector<std::string> unknown = app_.remaining(true);
        if (app_.get_subcommands().empty()) {
            if (unknown.empty()) throw usage_error("a command is missing\n\n" + app_.help());
            std::vector<std::string> names;
            for (const CLI::App* command : app_.get_subcommands({}))
                names.push_back(command->get_name());
            const std::string hint = suggestion(unknown[0], names);
            throw usage_error("unknown command " + quote(unknown[0]) +
                              (hint.empty() ? "; the commands are " + joined(names) : hint));
        }
        const CLI::App& command = *app_.get_subcommands()[0];
        if (!unknown.empty()) {
            std::vector<std::string> names;
            for (const CLI::Option* option : command.get_options())
                for (const std::string& name : option->get_lnames()) names.push_back("--" + name);
            const std::string hint = suggestion(unknown[0].substr(0, unknown[0].find('=')), names);
            throw usage_error(
                "unexpected " + quote(unknown[0]) +
                (hint.empty() ? "; see cleat " + command.get_name() + " --help" : hint));
        }
        return command;
    }

    CLI::App& add_command(const std::string& name, const std::string& help,
                          int (*function)(const options&), const std::string& footer = {}) {
        return *app_.add_subcommand(name, help)->footer(footer)->callback([this, function] {
            result_.command = function;
        });
    }

    /// Once set, a flag stays set through later launches.
    static void add_flag(CLI::App& command, const std::string& name, const std::string& help,
                         bool& flag) {
        command.add_flag_callback(name, [&flag] { flag = true; }, help);
    }

    static CLI::Option* add_text(CLI::App& command, const std::string& names,
                                 const std::string& word, const std::string& help,
                                 std::string& text) {
        return add_option(command, names, word, help, [&text](const auto& value) { text = value; });
    }

    void add_json(CLI::App& command) {
        add_flag(command, "--json", "Print JSON, and nothing else, on standard output",
                 result_.json);
    }

    void add_source(CLI::App& command, const std::string& help) {
        add_option(command, "FILE", "", help, [this](const std::string& word) { add_word(word); });
        const auto pass_on = [&](const char* names, const char* word, const char* meaning,
                                 const std::string& prefix) {
            add_option(command, names, word, meaning, [this, prefix](const std::string& value) {
                result_.compiler_flags.push_back(prefix + value);
            })->group("Source");
        };
        pass_on("-I", "DIR", "Look for headers there", "-I");
        pass_on("-D", "NAME[=VALUE]", "Define a macro", "-D");
        pass_on("--std", "STANDARD", "The C++ standard; c++20 by default", "--std=");
        add_text(command, "-p", "BUILD_DIR",
                 "Take flags from compile_commands.json there. Words after -- go to Clang",
                 result_.build_directory)
            ->group("Source");
    }

    void add_word(const std::string& word) {
        chosen_command(); // The word may be the value of a mistyped option.
        if (result_.file.empty())
            result_.file = word;
        else if (word.find('=') != std::string::npos)
            launch().arguments.push_back(split_assignment(word, "NAME=VALUE"));
        else if (launch().kernel.empty())
            launch().kernel = word;
        else
            throw usage_error("expected NAME=VALUE, but found " + quote(word) +
                              "; put a value that has spaces or braces in quotes");
    }

    void add_launch(CLI::App& command) {
        add_source(command, "A .cpp file, a translated .json file, or OpenCL C in a .cl file");
        add_option(command, "ARGUMENTS", "",
                   "[KERNEL] NAME=VALUE...; KERNEL if the file has several",
                   [this](const std::string& word) { add_word(word); })
            ->expected(0, -1)
            ->allow_extra_args();
        add_json(command);
        add_option(command, "--shape", "NAME=4x5",
                   "The shape of an out or local array, or of raw data",
                   [this](const std::string& word) {
                       const assignment given = split_assignment(word, "--shape NAME=4x5");
                       launch().shapes[given.name] = parse_shape(given.value);
                   });
        add_option(command, "--range", "4x5", "The points to run over",
                   [this](const std::string& text) { launch().range = parse_shape(text); });
        add_option(command, "--group", "16x16", "The size of a work-group",
                   [this](const std::string& text) { launch().group = parse_shape(text); });
        add_option(command, "--offset", "0x8", "Where the range starts",
                   [this](const std::string& text) { launch().offset = parse_offset(text); });
        add_choice<decimal_mark>(command, "--decimal", "The decimal mark in text tables",
                                 {{"point", decimal_mark::point}, {"comma", decimal_mark::comma}},
                                 result_.decimal);
        add_choice<char>(command, "--separator", "What parts the columns of text tables",
                         {{"comma", ','},
                          {"semicolon", ';'},
                          {"tab", '\t'},
                          {"bar", '|'},
                          {"space", ' '},
                          {"none", no_separator}},
                         result_.separator);
        add_choice<bool>(
            command, "--comments",
            "Whether every table row that starts with #, % or // is a comment, or none",
            {{"on", true}, {"off", false}}, result_.comments);
        add_text(command, "--device", "SPEC",
                 "An index, cpu, gpu, host or part of a name; all or 0,1 to split", result_.device);
        add_option(command, "--variant", "NAME", "portable: not the entry tuned for the device",
                   [this](const std::string& name) {
                       std::vector<std::string> names(metadata::variant_names.begin(),
                                                      metadata::variant_names.end());
                       names.emplace_back("auto");
                       if (std::ranges::count(names, name) == 0)
                           throw data_error(quote(name) + " is none of " + joined(names));
                       result_.variant = name;
                   });
        add_flag(command, "--checked", "Check every view access against its extents",
                 result_.checked);
        add_flag(command, "--fast-math", "Allow reassociation and fast math", result_.fast_math);
    }

    void add_pipeline(CLI::App& command) {
        add_option(command, "-o,--output", "NAME=FILE",
                   "Write that result; the extension picks the format",
                   [this](const std::string& word) {
                       launch().outputs.push_back(split_assignment(word, "-o NAME=FILE"));
                   });
        add_option(command, "--steps", "N", "Launch N times", [this](const std::string& text) {
            const shape count = text.find_first_not_of("0123456789e") == std::string::npos
                                    ? parse_shape(text)
                                    : shape{0};
            if (count[0] < 1) throw data_error(quote(text) + " is not a count of 1 or more");
            launch().steps = count[0];
        });
        add_option(command, "--swap", "A,B", "Exchange two arrays between steps",
                   [this](const std::string& pair) {
                       if (std::ranges::count(pair, ',') != 1)
                           throw data_error("expected two names, as in A,B, but found " +
                                            quote(pair));
                       const std::size_t comma = pair.find(',');
                       launch().swaps.emplace_back(pair.substr(0, comma), pair.substr(comma + 1));
                   });
        add_option(command, "--then", "KERNEL ...",
                   "Another launch, with its own arguments and range",
                   [](const std::string&) { throw data_error("put a space after it, not '='"); });
        add_flag(command, "--debug", "Build the host's side for gdb", result_.debug);
        add_flag(command, "--sanitize", "Build the host's side with ASan and UBSan",
                 result_.sanitize);
    }

    void add_translate() {
        CLI::App& command = add_command(
            "translate", "Write a C++ file's kernels as OpenCL C and JSON", translate_command,
            "Example:\n  cleat translate saxpy.cpp -I include -o generated");
        add_source(command, "A .cpp file");
        add_text(command, "-o,--output", "DIR", "Where FILE.cl and FILE.json go; . by default",
                 result_.output_directory);
    }

    void add_inspect() {
        CLI::App& command = add_command(
            "inspect", "Show the kernels' signatures, modes and range rules", inspect_command);
        add_source(command, "A .cpp, .json or .cl file");
        add_json(command);
    }

    void add_run() {
        CLI::App& command = add_command("run", "Translate if need be, build, and run a kernel",
                                        run_command, std::string(values_help) + run_examples);
        add_launch(command);
        add_pipeline(command);
    }

    void add_check() {
        CLI::App& command = add_command(
            "check", "Run on the device and as host C++, and compare", check_command,
            std::string(values_help) +
                "Example:\n  cleat check matmul.cpp a=random:64x64 b=random:64x64 --rtol 1e-5");
        add_launch(command);
        add_pipeline(command);
        const auto add_tolerance = [&](const char* name, const char* help,
                                       std::optional<double>& to) {
            add_option(command, name, "NUMBER", help, [&to](const std::string& text) {
                if (!store_text({}, text, reinterpret_cast<char*>(&to.emplace())) || !(*to >= 0))
                    throw data_error(quote(text) + " is not a number of 0 or more");
            });
        };
        add_tolerance("--rtol", "Allowed difference, as a share of the host's value", result_.rtol);
        add_tolerance("--atol", "Allowed difference besides that", result_.atol);
    }

    void add_bench() {
        CLI::App& command =
            add_command("bench", "Time translation, build, transfers and the kernel", bench_command,
                        std::string(values_help) +
                            "Example:\n  cleat bench saxpy.cpp a=2 x=random:1e7 y=ones --tune");
        add_launch(command);
        add_flag(command, "--tune",
                 "Try widths and group shapes, and keep the best for this device", result_.tune);
    }

    void add_cache() {
        CLI::App& command =
            add_command("cache", "Show the cache, or clear it", cache_command,
                        "CLEAT_CACHE_DIR says where it is, and CLEAT_CACHE_SIZE how "
                        "large it may grow.");
        add_option(command, "ACTION", "", "show (the default) or clear",
                   [this](const std::string& word) {
                       if (word != "show" && word != "clear")
                           throw data_error(quote(word) + " is neither show nor clear");
                       result_.clear_cache = word == "clear";
                   });
        add_json(command);
    }

    CLI::App app_{"Compute kernels in ordinary C++, run on any OpenCL device.", "cleat"};
    options result_;
};

} // namespace

options parse_command_line(std::vector<std::string> words) {
    return parser().parse(std::move(words));
}

} // namespace cleat::cli
