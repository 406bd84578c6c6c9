#include "nbayes/report/figures.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "nbayes/csv/fixed_numbers.h"

namespace nbayes {
namespace {

std::string full_blocks(long count) {
  std::string blocks;
  for (long at = 0; at < count; ++at) blocks += "█";
  return blocks;
}

}  // namespace

std::string decimals(double value, int precision) {
  if (std::isfinite(value) && std::abs(value) >= 1e12) return fmt::format("{:.{}e}", value, precision);
  std::string text;
  append_fixed(text, value, precision);
  return text;
}

std::string significant(double value, int digits) {
  if (value == 0 || !std::isfinite(value)) return decimals(value, 0);
  digits = std::max(digits, 1);
  std::string scientific = fmt::format("{:.{}e}", value, digits - 1);
  const int exponent = std::stoi(scientific.substr(scientific.find('e') + 1));
  if (exponent < -3 || exponent >= std::max(digits, 5)) return scientific;
  return fmt::format("{:.{}f}", value, std::max(digits - 1 - exponent, 0));
}

std::string measure(double value, int precision) {
  const bool is_small = value != 0 && std::abs(value) < 0.01;
  return is_small ? significant(value, precision) : decimals(value, precision);
}

std::string tally(double count) {
  return count >= 1e5 && count < 1e15 ? fmt::format("{:.0f}", count) : fmt::format("{:g}", count);
}

std::string power_of_e(double log, int digits) {
  if (std::abs(log) < 700 || std::isinf(log)) return significant(std::exp(log), digits);
  if (std::abs(log) > 1e9) return "e^" + significant(log, digits);  // the log no longer fixes the digits
  // e^x = 10^(x / ln 10): the whole part of that is the exponent, and the fraction gives the digits.
  const double tens = log / std::numbers::ln10;
  const double exponent = std::floor(tens);
  const std::string mantissa = significant(std::pow(10, tens - exponent), digits);
  const bool carries = mantissa.starts_with("10");
  return fmt::format("{}e{:+.0f}", carries ? significant(1, digits) : mantissa, exponent + carries);
}

std::string percent(double probability) {
  if (probability <= 0) return "0%";
  if (probability >= 1) return "100%";
  if (probability < 0.0005) return "<0.1%";
  if (probability >= 0.9995) return ">99.9%";
  return fmt::format("{:.1f}%", 100 * probability);
}

std::string bar(double cells) {
  static constexpr std::array kEighths = {"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
  const long eighths = std::lround(8 * std::max(cells, 0.0));
  return full_blocks(eighths / 8) + kEighths.at(eighths % 8);
}

std::string leftward_bar(double cells) {
  // Only an eighth and a half of a block exist on the right of a cell.
  static constexpr std::array kEighths = {"", "▕", "▕", "▐", "▐", "▐", "▐", "█"};
  const long eighths = std::lround(8 * std::max(cells, 0.0));
  return kEighths.at(eighths % 8) + full_blocks(eighths / 8);
}

}  // namespace nbayes
