#include "command/crashes.hpp"

#include "ir/location.hpp"

#include <llvm/Support/Signals.h>
#include <llvm/Support/raw_ostream.h>
#include <llvm/Support/thread.h>

#include <cstdlib>

namespace cleat::frontend {
namespace {

// Allocates nothing, since the heap may be what broke.
void report_crash(void* /*context*/) {
    if (const ir::location where = ir::users_part(ir::work_in_progress()))
        llvm::errs() << where->file << ':' << where->line << ": ";
    llvm::errs() << "error: internal error in cleat: the translator crashed. This is a fault in "
                    "cleat, not in your code; please report it.\n";
    std::_Exit(1);
}

} // namespace

int run_reporting_crashes(const std::function<int()>& work) {
    // Clang and the passes recurse over expressions, which generated code can nest deeply.
    constexpr std::optional<unsigned> stack_bytes = 1U << 30;
    int status = 1;
    llvm::thread(stack_bytes, [&] {
        // This also gives the thread a second stack, for the handler to use after an overflow.
        llvm::sys::AddSignalHandler(report_crash, nullptr);
        status = work();
    }).join();
    return status;
}

} // namespace cleat::frontend
