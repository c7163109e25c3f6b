#include "command/crashes.hpp"

#include "ir/location.hpp"

#include <llvm/Support/thread.h>

#include <array>
#include <charconv>
#include <csignal>
#include <unistd.h>

namespace cleat::frontend {
namespace {

void say(std::string_view text) { std::ignore = write(STDERR_FILENO, text.data(), text.size()); }

// Allocates nothing, since the heap may be what broke.
void report_crash(int /*signal*/) {
    if (const ir::location where = ir::users_part(ir::work_in_progress())) {
        std::array<char, 16> line{};
        say(where->file);
        say(":");
        say({line.data(), std::to_chars(line.data(), line.data() + line.size(), where->line).ptr});
        say(": ");
    }
    say("error: internal error in cleat: the translator crashed. This is a fault in cleat, not in "
        "your code; please report it.\n");
    _exit(1);
}

void catch_crashes_of_this_thread() {
    // After an overflow the handler has no room on the thread's own stack.
    static std::array<char, 1 << 17> spare;
    const stack_t alternate{.ss_sp = spare.data(), .ss_flags = 0, .ss_size = spare.size()};
    sigaltstack(&alternate, nullptr);
    struct sigaction action{};
    action.sa_handler = report_crash;
    action.sa_flags = SA_ONSTACK;
    for (const int fatal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP})
        sigaction(fatal, &action, nullptr);
}

} // namespace

int run_reporting_crashes(const std::function<int()>& work) {
    // Clang and the passes recurse over expressions, which generated code can nest deeply.
    constexpr std::optional<unsigned> stack_bytes = 1U << 30;
    int status = 1;
    llvm::thread(stack_bytes, [&] {
        catch_crashes_of_this_thread();
        status = work();
    }).join();
    return status;
}

} // namespace cleat::frontend
