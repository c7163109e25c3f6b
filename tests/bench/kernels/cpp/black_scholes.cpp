// Prices of European options.
#include <cleat/kernel.hpp>

#include <cmath>

/// Abramowitz and Stegun's formula 26.2.17.
inline float normal_cdf(float d) {
    const float k = 1 / (1 + 0.2316419f * std::fabs(d));
    const float series =
        k * (0.31938153f +
             k * (-0.356563782f + k * (1.781477937f + k * (-1.821255978f + k * 1.330274429f))));
    const float tail = 0.39894228f * std::exp(-0.5f * d * d) * series;
    return d > 0 ? 1 - tail : tail;
}

[[cleat::kernel]]
void black_scholes(cleat::index<1> i, float rate, float volatility, cleat::view<const float> spot,
                   cleat::view<const float> strike, cleat::view<const float> years,
                   cleat::view<float> call, cleat::view<float> put) {
    const float spread = volatility * std::sqrt(years[i]);
    const float d1 =
        (std::log(spot[i] / strike[i]) + (rate + 0.5f * volatility * volatility) * years[i]) /
        spread;
    const float discounted = strike[i] * std::exp(-rate * years[i]);
    const float price = spot[i] * normal_cdf(d1) - discounted * normal_cdf(d1 - spread);
    call[i] = price;
    put[i] = price - spot[i] + discounted;
}
