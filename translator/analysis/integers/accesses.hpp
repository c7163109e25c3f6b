// Where in its arrays a work-item of an indexed kernel can be.
#pragma once

#include "analysis/integers/access_list.hpp"

namespace cleat::analysis {

struct traced_access : memory_access {
    const ir::stmt* made_by = nullptr;
    /// In bytes from the array's first element. Null where it may be anywhere.
    symbolic position = nullptr;
    /// The conditions that lead there.
    std::vector<symbolic> path;
};

struct access_trace {
    symbol_table symbols;
    std::vector<traced_access> accesses;
};

access_trace trace_accesses(const kernel_inputs& flat, const points_to& pointers);

/// Every access that `flat`, or what it still calls, can make to an array parameter. It assumes
/// that signed arithmetic does not overflow. A view's subscript that it cannot bound is cut to its
/// axis, in the form that metadata::with_stray_subscripts knows.
std::vector<metadata::array_access> array_accesses(const kernel_inputs& flat,
                                                   const points_to& pointers);

} // namespace cleat::analysis
