// The kernel file that a command works on, and the device that it runs on.
#pragma once

#include "api/control.hpp"
#include "options.hpp"

namespace cleat::cli {

detail::translate_options translator_options(const options& given);

/// Reads or translates the file at once. OpenCL is touched only when something needs it.
class session {
public:
    explicit session(const options& given);

    const metadata::module& description() const { return *description_; }
    /// Nothing for hand-written OpenCL C.
    const std::optional<detail::module_files>& files() const { return files_; }

    /// Whether --device, CLEAT_DEVICE or a host-only option asks for the original C++.
    bool wants_host() const;

    const executor& device();
    /// Joined by " + ", if the launches are split across several.
    std::string device_names();
    const program& loaded();

private:
    const options& given_;
    std::optional<detail::module_files> files_;
    const metadata::module* description_ = nullptr;
    std::optional<executor> device_;
    std::optional<program> program_;
};

} // namespace cleat::cli
