#include "nbayes/cell/names.h"

#include <fmt/core.h>

#include "nbayes/cell/unicode.h"
#include "nbayes/io/error.h"

namespace nbayes {

void NameFinder::Positions::add(std::string_view text, size_t position) {
  const size_t id = texts.add(text);
  if (id < positions.size()) {
    positions[id] = kSeveral;
  } else {
    positions.push_back(static_cast<int32_t>(position));
  }
}

int32_t NameFinder::Positions::find(std::string_view text) const {
  const int32_t id = texts.find(text);
  return id == StringIndex::kAbsent ? id : positions[id];
}

NameFinder::NameFinder(std::vector<std::string> names) : names_(std::move(names)) {
  for (size_t position = 0; position < names_.size(); ++position) {
    exact_.add(names_[position], position);
    folded_.add(fold(names_[position]), position);
  }
}

int32_t NameFinder::locate(std::string_view name) const {
  const int32_t position = exact_.find(to_nfc(trim(name)));
  return position != StringIndex::kAbsent ? position : folded_.find(fold(trim(name)));
}

std::optional<size_t> NameFinder::find(std::string_view name) const {
  const int32_t position = locate(name);
  return position < 0 ? std::nullopt : std::optional<size_t>(position);
}

std::string NameFinder::advice(std::string_view name) const {
  if (is_ambiguous(name)) return " Several names fit it; make them differ.";
  const std::string nearest = did_you_mean(name, names_);
  return nearest.empty() && !names_.empty() ? fmt::format(" There are {}.", list_of(names_)) : nearest;
}

std::pair<std::string, std::optional<std::string>> split_value(const std::string& argument,
                                                               const NameFinder& names) {
  size_t equals = argument.find('=');
  if (equals == std::string::npos) return {argument, std::nullopt};
  while (equals != std::string::npos && !names.find(argument.substr(0, equals)))
    equals = argument.find('=', equals + 1);
  if (equals == std::string::npos) equals = argument.find('=');
  return {argument.substr(0, equals), argument.substr(equals + 1)};
}

std::string list_of(const std::vector<std::string>& names, size_t most) {
  std::string list;
  for (size_t at = 0; at < std::min(names.size(), most); ++at)
    list += (at > 0 ? ", " : "") + quote(names[at]);
  return names.size() > most ? fmt::format("{} and {} more", list, names.size() - most) : list;
}

}  // namespace nbayes
