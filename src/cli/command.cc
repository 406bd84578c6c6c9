#include "command.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "nbayes/cell/number.h"
#include "nbayes/cell/unicode.h"
#include "nbayes/io/error.h"

namespace nbayes::cli {

const std::vector<Command>& commands() {
  static const std::vector<Command> all = {
      train_command(),    predict_command(), explain_command(), show_command(),
      evaluate_command(), merge_command(),   query_command(),   sample_command(),
  };
  return all;
}

Options operator+(Options first, const Options& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

Option choice_option(std::string name, std::span<const std::string_view> choices, std::string help) {
  return {std::move(name), fmt::format("{}", fmt::join(choices, "|")),
          std::move(help), 0,
          false,           {choices.begin(), choices.end()}};
}

std::vector<std::string> Arguments::all(const std::string& option) const {
  return has(option) ? values.at(option) : std::vector<std::string>();
}

std::vector<std::string> Arguments::items(const std::string& option) const {
  std::vector<std::string> found;
  for (const std::string& list : all(option)) {
    for (size_t begin = 0, end = 0; end != std::string::npos; begin = end + 1) {
      end = list.find(',', begin);
      found.push_back(list.substr(begin, end - begin));
    }
  }
  return found;
}

std::optional<std::string> Arguments::text(const std::string& option) const {
  return has(option) ? std::optional(values.at(option).back()) : std::nullopt;
}

std::optional<double> Arguments::number(const std::string& option, double least, double most) const {
  const auto value = text(option);
  if (!value) return std::nullopt;
  const double number = read_number(*value).under(DecimalMark::kOnlyPoint);
  if (number >= least && number <= most) return number;
  throw UsageError(
      fmt::format("{}: {} is not a number from {:g} to {:g}.", option, quote(*value), least, most));
}

uint64_t Arguments::parse_whole(const std::string& option, const std::string& value, uint64_t least,
                                uint64_t most) {
  uint64_t number = 0;
  const auto [stop, failure] = std::from_chars(value.data(), value.data() + value.size(), number);
  if (failure == std::errc() && *stop == '\0' && number >= least && number <= most) return number;
  throw UsageError(
      fmt::format("{}: {} is not a whole number from {} to {}.", option, quote(value), least, most));
}

std::optional<uint64_t> Arguments::whole(const std::string& option, uint64_t least, uint64_t most) const {
  const auto value = text(option);
  return value ? std::optional(parse_whole(option, *value, least, most)) : std::nullopt;
}

size_t Arguments::position_in(std::span<const std::string_view> names, const std::string& option,
                              const std::string& value) {
  const auto found = std::find(names.begin(), names.end(), fold(value));
  if (found != names.end()) return found - names.begin();
  throw UsageError(fmt::format("{}: {} is not one of {}.{}", option, quote(value), fmt::join(names, ", "),
                               did_you_mean(value, {names.begin(), names.end()})));
}

void Arguments::refuse(const std::vector<std::string>& options, std::string_view reason) const {
  for (const std::string& option : options) {
    if (has(option)) throw UsageError(fmt::format("{} does not apply {}.", option, reason));
  }
}

}  // namespace nbayes::cli
