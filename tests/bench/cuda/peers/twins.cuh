// The hand-written OpenCL C of the kernels' twins, compiled as CUDA.
#pragma once

#include <map>
#include <string>

namespace twins {

using uchar = unsigned char;
using uint = unsigned int;

__device__ int get_global_id(int dimension) {
    return dimension == 0 ? blockIdx.x * blockDim.x + threadIdx.x
                          : blockIdx.y * blockDim.y + threadIdx.y;
}
__device__ int clamp(int value, int low, int high) { return min(max(value, low), high); }
__device__ uint rotate(uint value, uint count) { return __funnelshift_l(value, value, count); }

#define INDEX int
#define GUARD(in_range) if (!(in_range)) return
// CUDA's own macro is spelt with the word `global`, which is about to mean nothing.
#pragma push_macro("__global__")
#undef __global__
#define kernel __attribute__((__global__))
#define global
#define constant __device__ const
#define static __device__

#include "../../kernels/twins/black_scholes.cl"
#include "../../kernels/twins/blur.cl"
#include "../../kernels/twins/convolve.cl"
#include "../../kernels/twins/escape_counts.cl"
#include "../../kernels/twins/hash.cl"
#include "../../kernels/twins/matmul.cl"
#include "../../kernels/twins/matvec.cl"
#include "../../kernels/twins/nbody.cl"
#include "../../kernels/twins/nearest_centre.cl"
#include "../../kernels/twins/particles.cl"
#include "../../kernels/twins/saxpy.cl"
#include "../../kernels/twins/sobel.cl"
#include "../../kernels/twins/stencil.cl"
#include "../../kernels/twins/transpose.cl"

#undef kernel
#undef global
#undef constant
#undef static
#pragma pop_macro("__global__")

#define TWIN(name) {#name, reinterpret_cast<const void*>(name)}
const std::map<std::string, const void*> by_name{
    TWIN(black_scholes), TWIN(blur),   TWIN(convolve), TWIN(escape_counts),  TWIN(hash),
    TWIN(matmul),        TWIN(matvec), TWIN(nbody),    TWIN(nearest_centre), TWIN(move_particles),
    TWIN(saxpy),         TWIN(sobel),  TWIN(stencil),  TWIN(transpose)};

} // namespace twins
