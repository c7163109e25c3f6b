static float normal_cdf(float d) {
    const float k = 1 / (1 + 0.2316419f * fabs(d));
    const float series = k * (0.31938153f + k * (-0.356563782f + k * (1.781477937f +
                         k * (-1.821255978f + k * 1.330274429f))));
    const float tail = 0.39894228f * exp(-0.5f * d * d) * series;
    return d > 0 ? 1 - tail : tail;
}

kernel void black_scholes(float rate, float volatility, global const float* spot,
                          global const float* strike, global const float* years,
                          global float* call, global float* put, INDEX n) {
    const INDEX i = get_global_id(0);
    const float s = spot[i], x = strike[i], t = years[i];
    const float spread = volatility * sqrt(t);
    const float d1 = (log(s / x) + (rate + 0.5f * volatility * volatility) * t) / spread;
    const float discounted = x * exp(-rate * t);
    const float price = s * normal_cdf(d1) - discounted * normal_cdf(d1 - spread);
    call[i] = price;
    put[i] = price - s + discounted;
}
