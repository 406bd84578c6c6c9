#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "nbayes/io/error.h"
#include "nbayes/network/bif.h"

namespace nbayes {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_word_character(char c) {
  return is_digit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

// What both pyAgrum and bnlearn accept: a word that is no keyword or, for a state, a whole number.
bool is_portable(std::string_view name, bool is_state) {
  static const std::set<std::string_view> kKeywords = {"default",  "discrete", "network", "probability",
                                                       "property", "table",    "type",    "variable"};
  if (name.empty() || kKeywords.contains(name) || !std::ranges::all_of(name, is_word_character)) return false;
  return !is_digit(name[0]) || (is_state && name.size() < 10 && std::ranges::all_of(name, is_digit));
}

// "<2.5" becomes "lt_2_5". A name with no ASCII word in it becomes `fallback`.
std::string respelled(std::string_view name, bool is_state, const std::string& fallback) {
  static const std::map<char, std::string_view> kSigns = {
      {'<', "lt_"}, {'>', "gt_"}, {'=', "eq_"}, {'+', "plus_"}};
  std::string word;
  for (size_t i = 0; i < name.size(); ++i) {
    if (is_word_character(name[i])) {
      word += name[i];
      continue;
    }
    const bool starts_word = i == 0 || !is_word_character(name[i - 1]);
    if (!word.empty() && word.back() != '_') word += '_';
    if (const auto sign = kSigns.find(name[i]); sign != kSigns.end()) word += sign->second;
    if (name[i] == '-' && starts_word && i + 1 < name.size() && is_digit(name[i + 1])) word += "minus_";
  }
  while (word.ends_with('_')) word.pop_back();
  if (word.empty()) return fallback;
  return is_portable(word, is_state) ? word : "_" + word;
}

std::vector<std::string> portable_names(std::vector<std::string> names, bool are_states) {
  std::set<std::string> taken(names.begin(), names.end());
  for (size_t i = 0; i < names.size(); ++i) {
    if (is_portable(names[i], are_states)) continue;
    names[i] = respelled(names[i], are_states, fmt::format("{}{}", are_states ? 's' : 'v', i + 1));
    while (!taken.insert(names[i]).second) names[i] = fmt::format("_{}_{}", names[i], i + 1);
  }
  return names;
}

std::string quoted(const std::string& name) {
  const bool is_plain_text = printable(name) == name;
  std::string text = "\"";
  for (const char c : name) {
    const bool escape = c == '"' || c == '\\' || (!is_plain_text && !is_word_character(c));
    text += escape ? fmt::format("\\x{:02x}", static_cast<unsigned char>(c)) : std::string(1, c);
  }
  return text + '"';
}

std::string variable_block(const Variable& original, const Variable& portable) {
  std::string text = fmt::format("variable {} {{\n  type discrete [ {} ] {{ {} }};\n", portable.name,
                                 portable.states.size(), fmt::join(portable.states, ", "));
  if (portable.name != original.name || portable.states != original.states) {
    text += fmt::format("  {} {}", kBifNamesComment, quoted(original.name));
    for (const std::string& state : original.states) text += " " + quoted(state);
    text += ";\n";
  }
  return text + "}\n";
}

std::string probability_block(const Network& network, int child) {
  const Variable& variable = network.variables[child];
  std::vector<std::string_view> words;
  words.reserve(variable.parents.size());
  for (const int parent : variable.parents) words.emplace_back(network.variables[parent].name);
  std::string text = fmt::format("probability ( {}{}{} ) {{\n", variable.name, words.empty() ? "" : " | ",
                                 fmt::join(words, ", "));
  const size_t width = variable.states.size();
  for (size_t row = 0; row * width < variable.table.size(); ++row) {
    const std::vector<int> states = network.parent_states(child, row);
    for (size_t i = 0; i < words.size(); ++i)
      words[i] = network.variables[variable.parents[i]].states[states[i]];
    text += words.empty() ? "  table" : fmt::format("  ({})", fmt::join(words, ", "));
    text += fmt::format(" {};\n", fmt::join(std::span(variable.table).subspan(row * width, width), ", "));
  }
  return text + "}\n";
}

}  // namespace

std::string write_bif(const Network& network) {
  Network portable = network;
  const std::vector<std::string> names = portable_names(network.names(), false);
  std::string text = "network unknown {\n}\n";
  for (size_t i = 0; i < network.size(); ++i) {
    portable.variables[i].name = names[i];
    portable.variables[i].states = portable_names(network.variables[i].states, true);
    text += variable_block(network.variables[i], portable.variables[i]);
  }
  for (size_t i = 0; i < network.size(); ++i) text += probability_block(portable, i);
  return text;
}

}  // namespace nbayes
