// A kernel's parameters as C++ declares them, with the fields of each struct of arrays beneath it.
#pragma once

#include "metadata/module.hpp"

namespace cleat::detail {

struct declared_part {
    /// Nothing for one of the metadata's parameters. A class kernel's object has no name.
    std::optional<metadata::array_struct> record;
    /// That parameter's position.
    std::size_t parameter = 0;
    std::vector<declared_part> fields;
};

std::vector<declared_part> declared_parts(const metadata::kernel& kernel);

/// The bytes that the host's C++ takes for a parameter, or for what it refers to if `by_reference`.
std::int64_t host_size(const metadata::module& owner, const metadata::parameter& parameter);

/// Whether the kernel writes to a vector that lies in the struct itself, and so is const with it.
bool has_written_vector(const metadata::kernel& kernel, const declared_part& part);

} // namespace cleat::detail
