// Turns the records that a kernel's printf calls leave in its output buffer into the text that the
// host's printf gives. Needs no OpenCL. docs/metadata.md gives the layout.
#pragma once

#include <cstdint>
#include <cstdio>
#include <span>
#include <string>

namespace cleat::detail {

/// Writes the records in the order in which the host would have run their work-items. `texts` are
/// the module's tables. False if it met a damaged record, where it stopped reading.
bool print_records(std::span<const std::uint64_t> words, std::span<const std::string> texts,
                   std::FILE* stream);

} // namespace cleat::detail
