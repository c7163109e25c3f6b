// The functions that the translator replaces. Their bodies are what the host runs.
//
// A function in cleat::detail::builtin stands for the OpenCL built-in of the same name, which
// must take and return the same scalar types. check_index and barrier have meanings of their own.
#pragma once

#include <cstdint>

namespace cleat::detail::builtin {

/// In the checked variant, fails unless 0 <= index < extent.
constexpr void check_index(const void* /*array*/, int /*axis*/, std::int64_t /*index*/,
                           std::int64_t /*extent*/) {}

} // namespace cleat::detail::builtin
