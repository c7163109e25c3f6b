// Rusticl 22.3 ignores the attribute, and so gives a remainder other than 0:
//   cleat run rusticl_alignment.cl 'v=[0]' --range 1
typedef struct __attribute__((aligned(8))) {
    uchar bytes[8];
} room;
kernel void remainder_of_address(global int* v) {
    volatile uchar odd[3] = {0};
    room aligned;
    aligned.bytes[v[0]] = odd[v[0]];
    v[0] = aligned.bytes[0] + (int)((size_t)&aligned % 8);
}
