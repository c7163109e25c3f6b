kernel void matvec(global const float* matrix, global const float* vector, global float* product,
                   INDEX rows, INDEX columns) {
    const INDEX i = get_global_id(0);
    GUARD(i < rows);
    float sum = 0;
    for (INDEX k = 0; k < columns; ++k) sum += matrix[i * columns + k] * vector[k];
    product[i] = sum;
}
