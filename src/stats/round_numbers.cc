#include "nbayes/stats/round_numbers.h"

#include <algorithm>
#include <cmath>

namespace nbayes {

std::vector<double> round_numbers(double low, double high, size_t most, double least_step) {
  // A step must be large enough to tell doubles of this size apart.
  const double finest = 1e-14 * std::max(std::abs(low), std::abs(high));
  const double wanted = std::max({(high - low) / static_cast<double>(most), least_step, finest, 1e-300});
  const double exponent = std::floor(std::log10(wanted));
  const double power = std::pow(10, std::abs(exponent));
  // 3 / 10 is the double nearest to 0.3, and 3 * 0.1 is not.
  const auto scaled = [&](double units) { return exponent < 0 ? units / power : units * power; };
  double units = 10;
  for (const double smaller : {5, 2, 1}) units = scaled(smaller) >= wanted ? smaller : units;
  std::vector<double> numbers;
  const double first = std::floor(low / scaled(units));
  for (size_t at = 0; at <= most + 1; ++at) {
    const double number = scaled((first + static_cast<double>(at)) * units);
    if (number >= low && number <= high) numbers.push_back(number);
  }
  return numbers;
}

}  // namespace nbayes
