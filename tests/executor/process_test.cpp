// The process is the user's: its forks, its signals and its environment. Each case needs a process
// in which no driver has started.
#include "device/opencl.hpp"
#include "drivers/workarounds.hpp"
#include "support.hpp"

#include <sys/wait.h>

#include <atomic>
#include <csignal>
#include <set>
#include <thread>

using namespace cleat;

namespace {

void check_alone(const std::string& test_case) {
    const test::fresh_cache cache;
    const os::process_result result = test::run_alone(test_case);
    INFO(test_case, ": ", result.output, result.errors);
    CHECK(result.succeeded());
}

bool adds() {
    std::vector<float> y{2};
    test::suite(executor()).run("saxpy", 1, std::vector<float>{1}, y);
    return y[0] == 3;
}

/// The wait status of a child that runs `action` and exits in the ordinary way. One that hangs is
/// ended by SIGALRM.
template <class Action>
int status_of_child(Action action) {
    std::fflush(stdout);
    const pid_t child = ::fork();
    if (child == 0) {
        ::alarm(100);
        std::exit(action() ? 0 : 1);
    }
    int status = -1;
    ::waitpid(child, &status, 0);
    return status;
}

template <class Call>
bool is_refused_as_forked(const Call& call) {
    try {
        call();
    } catch (const device_error& failure) {
        return std::string_view(failure.what()).find("forked") != std::string_view::npos;
    }
    return false;
}

struct handles {
    executor ex;
    program loaded = test::suite(ex);
    kernel invert = loaded.kernel("invert");
    buffer<int> values{ex, std::vector{1, 2}}, results{ex, 2}, spare{ex, 1};
    mapping<int> mapped = spare.map();
    event queued = invert.run_async(values, results);
};

std::atomic<int> signals_handled = 0;

/// All that sigaction, sigaltstack and the mask say.
std::vector<std::string> signal_handling() {
    std::vector<std::string> all;
    sigset_t blocked{};
    ::pthread_sigmask(SIG_BLOCK, nullptr, &blocked);
    for (int number = 1; number < NSIG; ++number) {
        struct sigaction action = {};
        if (::sigaction(number, nullptr, &action) != 0) continue;
        const int flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART | SA_NODEFER | SA_RESETHAND;
        all.push_back(std::to_string(number) + ": " +
                      std::to_string(reinterpret_cast<std::uintptr_t>(action.sa_handler)) + " " +
                      std::to_string(action.sa_flags & flags) + " " +
                      std::to_string(sigismember(&action.sa_mask, SIGHUP)) + " " +
                      std::to_string(sigismember(&blocked, number)));
    }
    stack_t stack{};
    ::sigaltstack(nullptr, &stack);
    all.push_back("stack: " + std::to_string(reinterpret_cast<std::uintptr_t>(stack.ss_sp)));
    return all;
}

void check_signals_survive_use() {
    const std::vector<std::string> before = signal_handling();
    CHECK(adds());
    CHECK(adds()); // From the cached binary.
    const std::vector<std::string> after = signal_handling();
    for (std::size_t at = 0; at < before.size(); ++at) CHECK(after[at] == before[at]);
}

std::set<std::string> variables() {
    std::set<std::string> all;
    for (char** entry = environ; *entry; ++entry) all.insert(*entry);
    return all;
}

} // namespace

TEST_SUITE_BEGIN("process");

TEST_CASE("forking before and after" * doctest::skip()) {
    CHECK(status_of_child(adds) == 0);
    std::optional<handles> inherited(std::in_place);
    // Its destructor may wait for ever for the threads that the fork left behind.
    const bool is_intel = inherited->ex.device().platform.starts_with("Intel");
    CHECK(status_of_child([&] {
              handles& h = *inherited;
              const std::vector<std::function<void()>> calls{
                  [] { devices(); },
                  [] { adds(); },
                  [&] { h.ex.finish(); },
                  [&] { test::suite(h.ex); },
                  [&] { h.loaded.run("invert", h.values, h.results); },
                  [&] { h.invert(h.values, h.results); },
                  [&] { buffer<int>(h.ex, 1).size(); },
                  [&] { h.results.read(); },
                  [&] { h.results.write(std::vector{1, 2}); },
                  [&] { h.results.fill(1); },
                  [&] { h.results.copy_from(h.values); },
                  [&] { h.results.map(); },
                  [&] { h.queued.wait(); },
                  [&] { h.queued.done(); },
              };
              const bool refused =
                  std::ranges::all_of(calls, is_refused_as_forked<std::function<void()>>);
              inherited.reset();
              if (is_intel) std::_Exit(refused ? 0 : 1);
              return refused;
          }) == 0);
    CHECK(inherited->results.read() == std::vector{100, 50});
}

TEST_CASE("forking after the program's own OpenCL" * doctest::skip()) {
    cl::Context::getDefault();
    CHECK(status_of_child([] {
              bool worked = false;
              return is_refused_as_forked([&] { worked = adds(); }) || worked;
          }) == 0);
}

TEST_CASE("a forked child works if no driver had started, and otherwise gets errors") {
    check_alone("forking before and after");
    check_alone("forking after the program's own OpenCL");
}

TEST_CASE("with default signals" * doctest::skip()) { check_signals_survive_use(); }

TEST_CASE("with handlers" * doctest::skip()) {
    static std::array<char, 32 << 10> memory;
    const stack_t stack{.ss_sp = memory.data(), .ss_flags = 0, .ss_size = memory.size()};
    ::sigaltstack(&stack, nullptr);
    struct sigaction action = {};
    action.sa_sigaction = [](int number, siginfo_t*, void*) {
        if (number == SIGUSR1) ++signals_handled;
        if (number == SIGSEGV || number == SIGFPE) std::_Exit(1);
    };
    action.sa_flags = SA_SIGINFO | SA_RESTART;
    sigaddset(&action.sa_mask, SIGHUP);
    for (int number = 1; number < NSIG; ++number) ::sigaction(number, &action, nullptr);
    std::signal(SIGHUP, SIG_IGN);

    // Signals keep coming while the driver starts, each once the last has been handled.
    int sent = 0;
    std::jthread sender([&, user = ::pthread_self()](const std::stop_token& stop) {
        for (; !stop.stop_requested(); std::this_thread::sleep_for(std::chrono::microseconds(200)))
            if (signals_handled == sent) sent += ::pthread_kill(user, SIGUSR1) == 0 ? 1 : 0;
    });
    devices();
    sender = {};
    ::sched_yield();
    CHECK(signals_handled == sent);
    check_signals_survive_use();
}

TEST_CASE("signals are handled as before, whatever the driver installs") {
    check_alone("with default signals");
    check_alone("with handlers");
}

TEST_CASE("dividing by zero in OpenCL C" * doctest::skip()) {
    std::signal(SIGFPE, SIG_DFL);
    const os::temporary_directory folder;
    os::write_file_atomically(folder.path() / "divide.cl",
                              "kernel void k(global int* v) { v[0] = 7 / v[0]; v[1] = 1; }");
    std::vector<int> values(2);
    executor().load(folder.path() / "divide.cl").run("k", {.range = 1}, values);
    CHECK(values[1] == 1);
}

TEST_CASE("a hand-written kernel may divide by zero") {
    check_alone("dividing by zero in OpenCL C");
}

TEST_CASE("watching the environment" * doctest::skip()) {
    // From now on the list is one that setenv would free to make it longer.
    ::setenv("HOME", "/proc/no home", 1);
    ::setenv("CLEAT_TEST_MARK", "1", 1);
    for (const char* name :
         {"XDG_CACHE_HOME", "POCL_CACHE_DIR", "HWLOC_PLUGINS_PATH", "POCL_WORK_GROUP_METHOD"})
        ::unsetenv(name);
    const std::set<std::string> before = variables();
    char** const list = environ;
    const std::vector<char*> entries(list, list + before.size() + 1);

    const device_info& device = test::tested_device();
    if (device.type != device_type::cpu) return;
    CHECK(variables() == before);
    CHECK(adds());
    CHECK(std::equal(entries.begin(), entries.end(), list));
    const bool needs_variables = detail::quirks_of(device).needs_safe_passes;
    CHECK((variables() != before) == needs_variables);
    if (needs_variables) CHECK(os::environment("POCL_WORK_GROUP_METHOD") == "cbs");
}

TEST_CASE("the environment stays whole for other threads, and is changed only for PoCL 7") {
    check_alone("watching the environment");
}

TEST_CASE("a temporary variable gets back its old value, or its absence") {
    constexpr const char* name = "CLEAT_TEST_VARIABLE";
    {
        const os::temporary_variable outer(name, "a=b");
        {
            const os::temporary_variable inner(name, "");
            CHECK(std::getenv(name) == std::string());
        }
        CHECK(os::environment(name) == "a=b");
    }
    CHECK_FALSE(std::getenv(name));
}

TEST_SUITE_END();
