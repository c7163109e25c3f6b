// Makes a driver preprocess hand-written OpenCL C as a compiler that was given the file would.
#pragma once

#include "os/files.hpp"

#include <vector>

namespace cleat::detail {

/// Must outlive the builds that use it.
class preprocessing {
public:
    /// Takes -I and -D from `flags`.
    preprocessing(const std::filesystem::path& file, const std::vector<std::string>& flags);

    /// Build options, each after a space.
    const std::string& options() const { return options_; }

    /// With a full path in each `#include "..."`. A driver does not know where the source came
    /// from, and would look in the working folder first.
    std::string with_headers_located(std::string_view source) const;

private:
    std::filesystem::path plain_name_for(const std::filesystem::path& folder);
    std::string located(std::string_view line) const;

    std::optional<os::temporary_directory> links_;
    /// In the order of search: the file's own, then those from -I.
    std::vector<std::filesystem::path> folders_;
    std::string options_;
};

} // namespace cleat::detail
