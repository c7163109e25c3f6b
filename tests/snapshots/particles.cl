// particles.cl: OpenCL C 1.2, written by cleat. particles.json says how to launch each kernel.
// -DCLEAT_ENTRY=N builds one entry alone; by default all the portable ones are built.
#ifndef CLEAT_ENTRY
#define CLEAT_ENTRY 0
#endif
#ifdef __clang__
#pragma clang diagnostic ignored "-Weverything"
#endif
#define CLEAT_ASSERT_SIZE(T, bytes) typedef char cleat_size_of_##T[sizeof(T) == bytes ? 1 : -1]

typedef struct {
    float x;
    float y;
    float z;
} vector3;
CLEAT_ASSERT_SIZE(vector3, 12);

typedef struct {
    vector3 gravity;
    float bounce;
} environment;
CLEAT_ASSERT_SIZE(environment, 16);

typedef struct {
    vector3 position;
    vector3 velocity;
    float mass;
    int bounces;
} particle;
CLEAT_ASSERT_SIZE(particle, 32);

#if CLEAT_ENTRY == 2
typedef struct {
    int site;
    uchar padding[4];
    long index;
    long extent;
} failure;
CLEAT_ASSERT_SIZE(failure, 24);
#endif

static vector3 vector3_multiply(vector3 self, float factor) {
    return (vector3){self.x * factor, self.y * factor, self.z * factor};
}

static void move_particles_item(long i, float dt, environment world, global particle* particles) {
    global particle* p = particles + i;
    vector3 vector3_multiply_result = vector3_multiply(world.gravity, dt);
    float t_y = p->velocity.y + vector3_multiply_result.y;
    float t_z = p->velocity.z + vector3_multiply_result.z;
    p->velocity.x += vector3_multiply_result.x;
    p->velocity.y = t_y;
    p->velocity.z = t_z;
    vector3 vector3_multiply_result_2 = vector3_multiply(p->velocity, -0.1f / p->mass * dt);
    float t_y_2 = p->velocity.y + vector3_multiply_result_2.y;
    float t_z_2 = p->velocity.z + vector3_multiply_result_2.z;
    p->velocity.x += vector3_multiply_result_2.x;
    p->velocity.y = t_y_2;
    p->velocity.z = t_z_2;
    vector3 vector3_multiply_result_3 = vector3_multiply(p->velocity, dt);
    float t_y_3 = p->position.y + vector3_multiply_result_3.y;
    float t_z_3 = p->position.z + vector3_multiply_result_3.z;
    p->position.x += vector3_multiply_result_3.x;
    p->position.y = t_y_3;
    p->position.z = t_z_3;
    if (p->position.y < 0.0f) {
        p->position.y = -p->position.y;
        p->velocity.y *= -world.bounce;
        ++p->bounces;
    }
}

#if CLEAT_ENTRY == 0 || CLEAT_ENTRY == 1
// move_particles, from particles.cpp:28
kernel void move_particles(float dt, environment world, global particle* particles_buffer,
        long particles_offset, long i_first, long i_end) {
    global particle* particles =
        (global particle*)((global uchar*)particles_buffer + particles_offset);
    long i = i_first + (long)get_global_id(0);
    if (i_first + ((long)get_group_id(0) + 1) * (long)get_local_size(0) <= i_end) {
        move_particles_item(i, dt, world, particles);
    } else if (i < i_end) {
        move_particles_item(i, dt, world, particles);
    }
}
#endif

#if CLEAT_ENTRY == 2
static void move_particles_item_checked(long i, float dt, environment world,
        global particle* particles, long particles_extent0, failure* failed) {
    if ((ulong)i >= (ulong)particles_extent0) {
        failed->site = 1;
        failed->index = i;
        failed->extent = particles_extent0;
        return;
    }
    global particle* p = particles + i;
    vector3 vector3_multiply_result = vector3_multiply(world.gravity, dt);
    float t_y = p->velocity.y + vector3_multiply_result.y;
    float t_z = p->velocity.z + vector3_multiply_result.z;
    p->velocity.x += vector3_multiply_result.x;
    p->velocity.y = t_y;
    p->velocity.z = t_z;
    vector3 vector3_multiply_result_2 = vector3_multiply(p->velocity, -0.1f / p->mass * dt);
    float t_y_2 = p->velocity.y + vector3_multiply_result_2.y;
    float t_z_2 = p->velocity.z + vector3_multiply_result_2.z;
    p->velocity.x += vector3_multiply_result_2.x;
    p->velocity.y = t_y_2;
    p->velocity.z = t_z_2;
    vector3 vector3_multiply_result_3 = vector3_multiply(p->velocity, dt);
    float t_y_3 = p->position.y + vector3_multiply_result_3.y;
    float t_z_3 = p->position.z + vector3_multiply_result_3.z;
    p->position.x += vector3_multiply_result_3.x;
    p->position.y = t_y_3;
    p->position.z = t_z_3;
    if (p->position.y < 0.0f) {
        p->position.y = -p->position.y;
        p->velocity.y *= -world.bounce;
        ++p->bounces;
    }
}

// move_particles (checked), from particles.cpp:28
kernel void move_particles_checked(float dt, environment world, global particle* particles_buffer,
        long particles_offset, long particles_extent0, long i_first, long i_end,
        global long* failure_report) {
    global particle* particles =
        (global particle*)((global uchar*)particles_buffer + particles_offset);
    long i = i_first + (long)get_global_id(0);
    failure failed = {0};
    if (i_first + ((long)get_group_id(0) + 1) * (long)get_local_size(0) <= i_end) {
        move_particles_item_checked(i, dt, world, particles, particles_extent0, &failed);
    } else if (i < i_end) {
        move_particles_item_checked(i, dt, world, particles, particles_extent0, &failed);
    }
    if (failed.site != 0) {
        int earlier = atomic_cmpxchg((global int*)failure_report, 0, failed.site);
        if (earlier == 0) {
            failure_report[1] = i;
            failure_report[4] = failed.index;
            failure_report[5] = failed.extent;
        }
    }
}
#endif
