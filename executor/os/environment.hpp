// Changes the process's environment while other threads may be reading it.
#pragma once

#include <optional>
#include <string>

namespace cleat::os {

/// Sets the variable, or removes it. Unlike setenv, this frees and moves nothing that a getenv in
/// another thread could be reading. Each real change leaks a copy of the list of variables.
void set_variable(const char* name, const std::optional<std::string>& value);

/// Gives a variable a value for as long as it lives.
class temporary_variable {
public:
    temporary_variable(const char* name, const std::string& value);
    temporary_variable(const temporary_variable&) = delete;
    temporary_variable& operator=(const temporary_variable&) = delete;
    ~temporary_variable();

private:
    const char* name_;
    std::optional<std::string> before_;
};

} // namespace cleat::os
