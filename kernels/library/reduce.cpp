#include "types.hpp"

#include <cleat/detail/algorithms/reduce.hpp>

namespace cleat {

#define CLEAT_READY_INTO(T, Total)                                                                 \
    template struct reduce_kernels<T, detail::ready_combine<Total>, detail::ready_map<Total>, T>;

#define CLEAT_READY(T) CLEAT_READY_INTO(T, T)
CLEAT_EACH_NUMBER(CLEAT_READY)

// For an initial value that is wider than the elements.
#define CLEAT_READY_INTO_DOUBLE(T) CLEAT_READY_INTO(T, double)
CLEAT_EACH_UNSIGNED(CLEAT_READY_INTO_DOUBLE)
CLEAT_EACH_SIGNED(CLEAT_READY_INTO_DOUBLE)
CLEAT_READY_INTO_DOUBLE(float)
CLEAT_READY_INTO(std::uint8_t, std::int64_t)
CLEAT_READY_INTO(std::uint16_t, std::int64_t)
CLEAT_READY_INTO(std::uint32_t, std::int64_t)
CLEAT_READY_INTO(std::uint32_t, std::uint64_t)
CLEAT_READY_INTO(std::int8_t, std::int64_t)
CLEAT_READY_INTO(std::int16_t, std::int64_t)
CLEAT_READY_INTO(std::int32_t, std::int64_t)

} // namespace cleat
