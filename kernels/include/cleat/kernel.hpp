// The kernel language. Translation time follows parse time, so this includes next to nothing.
#pragma once

#include <cleat/atomic.hpp>
#include <cleat/collectives.hpp>
#include <cleat/detail/attributes.hpp>
#include <cleat/grouped.hpp>
#include <cleat/half.hpp>
#include <cleat/index.hpp>
#include <cleat/opencl.hpp>
#include <cleat/reduce_into.hpp>
#include <cleat/sub_group.hpp>
#include <cleat/view.hpp>

#include <cassert>

namespace cleat {

/// States what must hold among extents and value parameters. It is checked before the launch.
#ifdef __CLEAT__
constexpr void require(bool /*condition*/) {}
#else
constexpr void require(bool condition, const char* file = __builtin_FILE(),
                       int line = __builtin_LINE()) {
    if (!condition) detail::fail(detail::running.on_unmet_requirement, file, line);
}
#endif

} // namespace cleat
