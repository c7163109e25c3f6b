// llvmpipe of Mesa 22.3 and 25.0 crashes while it compiles this:
//   cleat run rusticl_char_select.cl 'v=[1,2]' --range 1
kernel void saturate_upwards(global long* v) {
    const size_t i = get_global_id(0);
    const char a = v[i], b = v[i + 1], sum = a + b;
    v[i] = (char)(sum < a ? 127 : sum);
}
