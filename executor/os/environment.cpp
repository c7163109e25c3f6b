#include "os/environment.hpp"

#include <unistd.h>

#include <atomic>
#include <cstdlib>
#include <list>
#include <mutex>
#include <string_view>
#include <vector>

namespace cleat::os {
namespace {

std::optional<std::string> value_of(const char* name) {
    const char* value = std::getenv(name);
    return value ? std::optional<std::string>(value) : std::nullopt;
}

struct published_list {
    std::string assignment;
    std::vector<char*> entries;
};

} // namespace

void set_variable(const char* name, const std::optional<std::string>& value) {
    static std::mutex mutex;
    // Never destroyed, since nothing tells when the last reader has left a list.
    static auto* const lists = new std::list<published_list>;
    const std::scoped_lock lock(mutex);
    if (value_of(name) == value) return;

    const std::string prefix = std::string(name) + "=";
    published_list& next = lists->emplace_back(published_list{prefix + value.value_or("")});
    for (char** entry = environ; entry && *entry; ++entry)
        if (!std::string_view(*entry).starts_with(prefix)) next.entries.push_back(*entry);
    if (value) next.entries.push_back(next.assignment.data());
    next.entries.push_back(nullptr);
    std::atomic_ref(environ).store(next.entries.data(), std::memory_order_release);
}

temporary_variable::temporary_variable(const char* name, const std::string& value)
    : name_(name), before_(value_of(name)) {
    set_variable(name, value);
}

temporary_variable::~temporary_variable() { set_variable(name_, before_); }

} // namespace cleat::os
