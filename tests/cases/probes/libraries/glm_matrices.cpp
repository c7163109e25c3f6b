// GLM matrices: translate, rotate, scale, products, inverse, transpose and determinant.
#include <glm/glm.hpp>
#include <glm/gtc/matrix_transform.hpp>

double probe(int x, const int* data) {
    const glm::vec3 offset(data[x] / 500.0f, data[x + 1] / 500.0f, 1.0f);
    glm::mat4 m = glm::translate(glm::mat4(1.0f), offset);
    m = glm::rotate(m, glm::radians(5.0f * x), glm::vec3(1.0f, 2.0f, 3.0f));
    m = glm::scale(m, glm::vec3(1.5f, 0.75f, 1.0f + x / 64.0f));
    const glm::vec4 point(0.5f, -1.0f, 2.0f, 1.0f);
    const glm::mat3 normal_matrix = glm::transpose(glm::inverse(glm::mat3(m)));
    return glm::length(m * point) + glm::length(glm::inverse(m) * point) + glm::determinant(m) +
           glm::length(normal_matrix[x % 3]);
}
