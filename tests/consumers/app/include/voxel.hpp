#pragma once

struct voxel {
    float density;
    int visits;
};

inline constexpr int visit_count = 1;
