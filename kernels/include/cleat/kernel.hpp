// The kernel language. Translation time follows parse time, so this includes next to nothing.
#pragma once

#if defined(__clang__)
#ifndef __CLEAT__
#pragma clang diagnostic ignored "-Wunknown-attributes"
#endif
#elif defined(__GNUC__)
#pragma GCC diagnostic ignored_attributes "cleat::"
#endif

#include <cleat/index.hpp>
#include <cleat/view.hpp>

namespace cleat {

/// States what must hold among extents and value parameters. It is checked before the launch.
constexpr void require(bool /*condition*/) {}

} // namespace cleat
