#include "os/fork.hpp"

#include <pthread.h>

namespace cleat::os {
namespace {

bool (*ask_parent)() = nullptr;
void (*tell_child)() = nullptr;
thread_local bool parent_said_yes = false;

} // namespace

void watch_forks(bool (*before)(), void (*in_child)()) {
    ask_parent = before;
    tell_child = in_child;
    ::pthread_atfork([] { parent_said_yes = ask_parent(); }, nullptr,
                     [] {
                         if (parent_said_yes) tell_child();
                     });
}

} // namespace cleat::os
