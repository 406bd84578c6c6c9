#pragma once

#include <span>

// Arithmetic on long arrays of floats, written so that the compiler uses vector instructions. Only +, -, ×
// and ÷ are used, in a fixed order, so every processor gives the same bits; the C library's log and exp
// promise no such thing.
namespace nbayes {

/// sum[i] += scale · x[i]
void add_scaled(std::span<float> sum, float scale, std::span<const float> x);

/// Σ a[i] · b[i]
double dot(std::span<const float> a, std::span<const float> b);

/// Replaces each value, which is positive, by its natural log, good to 6 digits.
void take_logs(std::span<float> values);

/// Replaces each value, which is at most 0, by its exponential, good to 6 digits and never under e^-40.
void take_exps(std::span<float> values);

}  // namespace nbayes
