#include "parts/plain.hpp"

// Only the files that cleat_offload names are translated.
#if defined(__CLEAT__)
#error
#endif

int plain() { return 7; }
