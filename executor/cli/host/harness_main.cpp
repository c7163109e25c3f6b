// The main program of `--device host`: harness REQUEST [REPLY]. cleat carries this text and
// compiles it beside the user's file. Without REPLY it is under a debugger, and a failure aborts.
//
// It is linked with --wrap=main, so the user's file may have a main of its own, and with
// --wrap=__assert_fail. It includes little, since it is compiled on every run.
#include "protocol.hpp"

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <exception>
#include <initializer_list>
#include <new>

#include <unwind.h>

/// Generated: calls a kernel for the running work-item.
void cleat_run_work_item(std::int64_t kernel, void* const* arguments);

namespace {

using namespace cleat::cli::protocol;
using cleat::detail::running;

struct loaded_block : block {
    char* bytes;
};

request job;
loaded_block* blocks = nullptr;
std::FILE* reply_file = nullptr;
reply answer;

[[noreturn]] void give_up(const char* action) {
    std::perror(action);
    std::_Exit(EXIT_FAILURE);
}

void read_exactly(std::FILE* file, void* destination, std::size_t size) {
    if (std::fread(destination, 1, size, file) != size) give_up("cannot read the launch");
}

void load_request(const char* path) {
    std::FILE* file = std::fopen(path, "rb");
    if (!file) give_up(path);
    read_exactly(file, &job, sizeof job);
    blocks = new loaded_block[job.blocks];
    for (loaded_block* each = blocks; each != blocks + job.blocks; ++each) {
        read_exactly(file, static_cast<block*>(each), sizeof(block));
        each->bytes = new (std::align_val_t{4096}) char[each->size];
        read_exactly(file, each->bytes, each->size);
    }
    for (std::int64_t count = 0; count < job.links; ++count) {
        cleat::cli::protocol::link next;
        read_exactly(file, &next, sizeof next);
        const char* address = blocks[next.target].bytes + next.target_offset;
        std::memcpy(blocks[next.block].bytes + next.offset, static_cast<const void*>(&address),
                    sizeof address);
    }
    std::fclose(file);
}

[[noreturn]] void finish() {
    std::fflush(stdout);
    if (reply_file) {
        std::fwrite(&answer, sizeof answer, 1, reply_file);
        for (const loaded_block* each = blocks; each != blocks + job.blocks; ++each)
            std::fwrite(each->bytes, 1, answer.failed ? 0 : each->written, reply_file);
        if (std::ferror(reply_file) || std::fclose(reply_file) != 0)
            give_up("cannot write the results");
    }
    std::_Exit(EXIT_SUCCESS);
}

void record_frames() {
    std::size_t count = 0;
    const auto visit = [](_Unwind_Context* frame, void* state) {
        std::size_t& recorded = *static_cast<std::size_t*>(state);
        int is_exact = 0;
        const std::uint64_t address = _Unwind_GetIPInfo(frame, &is_exact);
        if (address == 0 || recorded == sizeof answer.frames / sizeof answer.frames[0])
            return _URC_END_OF_STACK;
        // A return address can belong to the line after the call.
        answer.frames[recorded++] = is_exact ? address : address - 1;
        return _URC_NO_REASON;
    };
    _Unwind_Backtrace(visit, &count);
}

[[noreturn]] void fail(const char* text, const char* detail = "") {
    if (!reply_file) {
        std::fprintf(stderr, "the work-item failed: %s%s\n", text, detail);
        std::abort();
    }
    answer.failed = true;
    std::memcpy(answer.work_item, running.item.global, sizeof answer.work_item);
    std::snprintf(answer.message, sizeof answer.message, "%s%s", text, detail);
    record_frames();
    finish();
}

void on_bad_index(const cleat::detail::bad_index& access) {
    const char* name = "a view";
    for (const loaded_block* each = blocks; each != blocks + job.blocks; ++each)
        if (std::uintptr_t(access.array) - std::uintptr_t(each->bytes) <=
            std::uintptr_t(each->size))
            name = each->name;
    char text[512];
    std::snprintf(text, sizeof text,
                  "index %ld is out of bounds for axis %ld of %s, whose extent is %ld",
                  access.index, access.axis, name, access.extent);
    fail(text);
}

// Nothing catches a kernel's exceptions, so this runs with the throwing frames still in place.
void on_terminate() {
    if (!std::current_exception()) fail("std::terminate was called");
    try {
        throw;
    } catch (const std::exception& thrown) {
        fail("exception thrown: ", thrown.what());
    } catch (const char* text) {
        fail("exception thrown: ", text);
    } catch (...) {
        fail("exception thrown");
    }
}

void on_signal(int number) {
    if (number != SIGABRT) fail(strsignal(number), "; --checked or --sanitize may say why");
    fail(job.sanitizes ? "aborted; a sanitizer's report, if any, is above" : "abort was called");
}

void catch_signals() {
    static char spare_stack[1 << 17];
    stack_t stack{};
    stack.ss_sp = spare_stack;
    stack.ss_size = sizeof spare_stack;
    sigaltstack(&stack, nullptr);

    for (const int number : {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGTRAP}) {
        struct sigaction action{};
        // A sanitizer's own handler says more, and ends in SIGABRT.
        if (sigaction(number, nullptr, &action) != 0 || action.sa_handler != SIG_DFL) continue;
        action.sa_flags = SA_ONSTACK | SA_RESETHAND;
        action.sa_handler = on_signal;
        sigaction(number, &action, nullptr);
    }
}

} // namespace

extern "C" {

[[gnu::visibility("default")]] const char* __asan_default_options() {
    return "abort_on_error=1:detect_leaks=0";
}
[[gnu::visibility("default")]] const char* __ubsan_default_options() { return "abort_on_error=1"; }

[[noreturn]] void __wrap___assert_fail(const char* condition, const char*, unsigned, const char*) {
    fail("assertion failed: ", condition);
}

int __wrap_main(int count, char** words) {
    if (count < 2) {
        std::fprintf(stderr, "usage: %s REQUEST [REPLY]\n", words[0]);
        return 2;
    }
    load_request(words[1]);
    if (count > 2) {
        reply_file = std::fopen(words[2], "wb");
        if (!reply_file) give_up(words[2]);
        catch_signals();
    }
    std::set_terminate(on_terminate);
    std::atexit([] { fail("exit was called"); });
    running.on_bad_index = on_bad_index;
    running.on_unmet_requirement = [](const char*, int) { fail("requirement not met"); };

    const auto run_item = [](void* table) {
        cleat_run_work_item(job.kernel, static_cast<void* const*>(table));
        return true;
    };
    using cleat::detail::launch_outcome;
    const launch_outcome outcome = cleat::detail::run_grid(job.grid, {run_item, blocks[0].bytes});
    if (outcome == launch_outcome::barrier_missed) fail(cleat::detail::barrier_missed_message);
    if (outcome == launch_outcome::sub_group_call_missed)
        fail(cleat::detail::sub_group_call_missed_message);
    finish();
}

} // extern "C"
