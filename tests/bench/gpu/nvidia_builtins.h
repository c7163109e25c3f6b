// OpenCL's built-in functions as NVIDIA's driver has them: single instructions, and the math of
// libdevice. libclc supplies those that are not here.
#define BUILT_IN static inline __attribute__((overloadable, always_inline))

#define BY_DIMENSION(name, d) \
    (d == 0 ? __nvvm_read_ptx_sreg_##name##_x() : d == 1 ? __nvvm_read_ptx_sreg_##name##_y() \
                                                         : __nvvm_read_ptx_sreg_##name##_z())
BUILT_IN size_t get_local_id(uint d) { return (uint)BY_DIMENSION(tid, d); }
BUILT_IN size_t get_local_size(uint d) { return (uint)BY_DIMENSION(ntid, d); }
BUILT_IN size_t get_group_id(uint d) { return (uint)BY_DIMENSION(ctaid, d); }
BUILT_IN size_t get_num_groups(uint d) { return (uint)BY_DIMENSION(nctaid, d); }
BUILT_IN size_t get_global_size(uint d) { return get_num_groups(d) * get_local_size(d); }
BUILT_IN size_t get_global_id(uint d) {
    return get_group_id(d) * get_local_size(d) + get_local_id(d);
}
BUILT_IN void barrier(cl_mem_fence_flags flags) { __syncthreads(); }

// A function of vectors is that of their halves.
#define EACH_WIDTH(F, T, name) \
    F(T##2, name, lo, hi) F(T##3, name, xy, z) F(T##4, name, lo, hi) F(T##8, name, lo, hi) \
    F(T##16, name, lo, hi)
#define HALVES_1(T, name, p, q) BUILT_IN T name(T a) { return (T)(name(a.p), name(a.q)); }
#define HALVES_2(T, name, p, q) \
    BUILT_IN T name(T a, T b) { return (T)(name(a.p, b.p), name(a.q, b.q)); }
#define HALVES_3(T, name, p, q) \
    BUILT_IN T name(T a, T b, T c) { return (T)(name(a.p, b.p, c.p), name(a.q, b.q, c.q)); }

#define DEFINE_1(T, name, from) \
    T from(T); BUILT_IN T name(T a) { return from(a); } EACH_WIDTH(HALVES_1, T, name)
#define DEFINE_2(T, name, from) \
    T from(T, T); BUILT_IN T name(T a, T b) { return from(a, b); } EACH_WIDTH(HALVES_2, T, name)
#define DEFINE_3(T, name, from) \
    T from(T, T, T); BUILT_IN T name(T a, T b, T c) { return from(a, b, c); } \
    EACH_WIDTH(HALVES_3, T, name)
#define MATH(operands, name) \
    DEFINE_##operands(float, name, __nv_##name##f) DEFINE_##operands(double, name, __nv_##name)

MATH(1, acos) MATH(1, asin) MATH(1, atan) MATH(1, cbrt) MATH(1, cos) MATH(1, cosh) MATH(1, erf)
MATH(1, erfc) MATH(1, exp) MATH(1, exp2) MATH(1, expm1) MATH(1, log) MATH(1, log10) MATH(1, log1p)
MATH(1, log2) MATH(1, round) MATH(1, rsqrt) MATH(1, sin) MATH(1, sinh) MATH(1, tan) MATH(1, tanh)
MATH(2, atan2) MATH(2, fmax) MATH(2, fmin) MATH(2, fmod) MATH(2, hypot) MATH(2, pow) MATH(3, fma)
DEFINE_1(float, sqrt, __nv_fsqrt_rn) DEFINE_1(double, sqrt, __nv_dsqrt_rn)
