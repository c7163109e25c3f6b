// Moves and lights vertices, with GLM as it is installed.
#include <cleat/kernel.hpp>

#include <glm/glm.hpp>

struct vertex {
    glm::vec3 position;
    glm::vec3 normal;
};

[[cleat::kernel]]
void glm_shading(cleat::index<1> i, glm::mat4 model, cleat::view<const vertex> vertices,
                 cleat::view<glm::vec3> colours) {
    const glm::vec3 position(model * glm::vec4(vertices[i].position, 1));
    const glm::vec3 normal = glm::normalize(glm::mat3(model) * vertices[i].normal);
    const glm::vec3 to_light = glm::normalize(glm::vec3(4, 9, 2) - position);
    const glm::vec3 to_eye = glm::normalize(glm::vec3(0, 0, 8) - position);
    const float diffuse = glm::max(glm::dot(normal, to_light), 0.0f);
    const float glint = glm::max(glm::dot(glm::reflect(-to_light, normal), to_eye), 0.0f);
    colours[i] = glm::clamp(glm::vec3(0.8f, 0.4f, 0.2f) * diffuse + glint * glint, 0.0f, 1.0f);
}
