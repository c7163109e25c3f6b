#include "handwritten.h"

typedef float real;
typedef struct {
    float x, y;
    int tag;
} point;

kernel void saxpy(real a, global const real* x, global float* y) {
    size_t i = get_global_id(0);
    y[i] += a * x[i];
}

kernel void move(global point* points, point by) {
    global point* p = &points[get_global_id(0)];
    p->x += by.x;
    p->y += by.y;
    p->tag = TAG + EXTRA;
}

kernel void ids(global unsigned int* out, uint columns) {
    out[get_global_id(0) * columns + get_global_id(1)] = get_global_id(0) * 10 + get_global_id(1);
}

__attribute__((reqd_work_group_size(4, 1, 1)))
kernel void reverse_fours(global int* values, local int* scratch, constant int* add) {
    scratch[get_local_id(0)] = values[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    values[get_global_id(0)] = scratch[3 - get_local_id(0)] + add[0];
}

kernel void add_lanes(global const float4* vectors, global float* sums) {
    float4 v = vload4(get_global_id(0), (global const float*)vectors);
    sums[get_global_id(0)] = v.x + v.y + v.z + v.w;
}
