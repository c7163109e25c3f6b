// What cleat throws. Header-only.
#pragma once

#include <cleat/detail/export.hpp>

#include <cstdint>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace cleat {

/// The base of every failure. Thrown itself for a file that is missing or is not a module.
class CLEAT_EXPORT error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The translator refused the source, or could not be run. what() holds its messages.
class CLEAT_EXPORT translation_error : public error {
public:
    using error::error;
};

/// The driver could not build a kernel, or the device lacks a feature that the kernel needs.
class CLEAT_EXPORT build_error : public error {
public:
    using error::error;
};

/// A call was refused before anything was launched.
class CLEAT_EXPORT argument_error : public error {
public:
    using error::error;
};

/// There is no such device, or a call to its driver failed.
class CLEAT_EXPORT device_error : public error {
public:
    using error::error;
};

/// A work-item failed an assertion or a bounds check, threw, or called a [[noreturn]] function.
class CLEAT_EXPORT kernel_error : public error {
public:
    struct details {
        std::string kernel;
        std::string message;
        std::string file;
        int line = 0;
        std::string function;
        /// The work-item's index, in array order.
        std::vector<std::int64_t> work_item;
    };

    explicit kernel_error(details failure)
        : error(describe(failure)), details_(std::move(failure)) {}

    const std::string& kernel() const noexcept { return details_.kernel; }
    const std::string& message() const noexcept { return details_.message; }
    const std::string& file() const noexcept { return details_.file; }
    int line() const noexcept { return details_.line; }
    const std::string& function() const noexcept { return details_.function; }
    const std::vector<std::int64_t>& work_item() const noexcept { return details_.work_item; }

private:
    static std::string describe(const details& failure) {
        // cleat::host::run knows only the message and the work-item.
        std::string text = failure.file;
        if (!text.empty()) text.append(":").append(std::to_string(failure.line)).append(": ");
        text.append(failure.message).append(" (");
        if (!failure.kernel.empty()) {
            text.append("in function '").append(failure.function);
            text.append("', kernel '").append(failure.kernel).append("', ");
        }
        text.append("work-item [");
        for (std::size_t axis = 0; axis < failure.work_item.size(); ++axis)
            text.append(axis == 0 ? "" : ", ").append(std::to_string(failure.work_item[axis]));
        return text.append("])");
    }

    details details_;
};

} // namespace cleat
