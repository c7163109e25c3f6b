kernel void polynomial(global const float* x, constant float* coefficients, int count,
                       global float* y, INDEX n) {
    const INDEX i = get_global_id(0);
    float sum = 0;
    for (int k = 0; k < count; ++k) sum = sum * x[i] + coefficients[k];
    y[i] = sum;
}
