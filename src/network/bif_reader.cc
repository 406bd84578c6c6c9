#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "nbayes/io/error.h"
#include "nbayes/network/bif.h"
#include "network/bif_scanner.h"

namespace nbayes {
namespace {

using Positions = std::map<std::string, int>;

// The probability of a row that the file has not given yet.
constexpr double kUnset = -1;

class BifReader {
 public:
  BifReader(std::string_view text, const std::string& source) : source_(source), in_(text, source) {}

  Network read() {
    while (!in_.at_end()) {
      if (in_.accept("variable")) {
        read_variable();
      } else if (in_.accept("probability")) {
        read_probability();
      } else if (in_.accept("network")) {
        read_header();
      } else {
        in_.fail_expecting("'network', 'variable' or 'probability'");
      }
    }
    if (network_.variables.empty()) in_.fail(in_.line(), "the network has no variables.");
    Positions final_names;
    for (size_t i = 0; i < network_.size(); ++i) {
      finish(network_.variables[i], declared_[i]);
      declare(final_names, network_.variables[i].name, declared_[i].line);
    }
    refuse_cycle(network_.graph(), network_.names(), source_);
    return std::move(network_);
  }

 private:
  struct Declaration {
    size_t line;
    Positions states;
    std::vector<std::string> original_names;  // the variable's, then its states'
  };

  void read_header() {
    while (in_.at_word()) in_.word("the network's name");
    in_.expect("{");
    while (in_.accept_property()) continue;
    in_.expect("}");
  }

  // Commas are optional in BIF's lists.
  std::vector<std::string> read_words(std::string_view what, std::string_view closer) {
    std::vector<std::string> words;
    do {
      words.push_back(in_.word(what));
      in_.accept(",");
    } while (!in_.accept(closer));
    return words;
  }

  void declare(Positions& positions, const std::string& name, size_t line) const {
    if (!positions.emplace(name, positions.size()).second) {
      in_.fail(line, quote(name) + " is declared twice. Rename or remove one.");
    }
  }

  void read_variable() {
    Declaration& declaration = declared_.emplace_back(Declaration{in_.line(), {}, {}});
    Variable& variable = network_.variables.emplace_back();
    variable.name = in_.word("a variable's name");
    declare(positions_, variable.name, declaration.line);
    in_.expect("{");
    while (variable.states.empty() || !in_.accept("}")) {
      if (in_.accept(kBifNamesComment)) {
        declaration.original_names = read_words("a name", ";");
      } else if (variable.states.empty() && in_.accept("type")) {
        read_states(variable, declaration);
      } else if (!in_.accept_property()) {
        in_.fail_expecting(variable.states.empty() ? "'type'" : "'}'");
      }
    }
  }

  void read_states(Variable& variable, Declaration& declaration) {
    const size_t line = in_.line();
    in_.expect("discrete");
    in_.expect("[");
    const double count = in_.number("the number of states");
    in_.expect("]");
    in_.expect("{");
    variable.states = read_words("a state's name", "}");
    in_.expect(";");
    if (count != variable.states.size()) {
      in_.fail(line, fmt::format("{} is said to have {} but lists {}.", quote(variable.name),
                                 count_of(count, "state"), variable.states.size()));
    }
    for (const std::string& state : variable.states) declare(declaration.states, state, line);
  }

  int variable_named(const std::string& name, size_t line) const {
    if (const auto found = positions_.find(name); found != positions_.end()) return found->second;
    in_.fail(line,
             "no variable " + quote(name) + " is declared above." + did_you_mean(name, network_.names()));
  }

  // ( child | parent, parent )
  int read_family(size_t line) {
    in_.expect("(");
    const int child = variable_named(in_.word("a variable's name"), line);
    Variable& variable = network_.variables[child];
    if (!variable.table.empty()) in_.fail(line, quote(variable.name) + " already has a table.");
    in_.accept("|");
    if (in_.accept(")")) return child;
    Positions parents;
    for (const std::string& name : read_words("a parent's name", ")")) {
      declare(parents, name, line);
      variable.parents.push_back(variable_named(name, line));
    }
    return child;
  }

  void read_probability() {
    const size_t line = in_.line();
    const int child = read_family(line);
    Variable& variable = network_.variables[child];
    cells_ += network_.table_cells(child);
    if (cells_ > kMaxNetworkCells) {
      in_.fail(line, fmt::format("with this table the network has more than {} probabilities, the limit.",
                                 kMaxNetworkCells));
    }
    variable.table.assign(network_.table_cells(child), kUnset);
    std::vector<double> default_row;
    in_.expect("{");
    while (!in_.accept("}")) {
      const size_t entry_line = in_.line();
      if (in_.accept("(")) {
        const size_t row = read_row_label(variable, entry_line);
        set_row(child, row, read_numbers(variable.states.size(), entry_line), entry_line);
      } else if (in_.accept("table")) {
        read_whole_table(child, entry_line);
      } else if (in_.accept("default")) {
        default_row = read_numbers(variable.states.size(), entry_line);
      } else if (!in_.accept_property()) {
        in_.fail_expecting("'(', 'table', 'default' or '}'");
      }
    }
    for (size_t row = 0; row * variable.states.size() < variable.table.size(); ++row) {
      if (variable.table[row * variable.states.size()] != kUnset) continue;
      if (default_row.empty())
        in_.fail(line, "the probabilities of " + describe_row(child, row) + " are missing.");
      set_row(child, row, default_row, line);
    }
  }

  size_t read_row_label(const Variable& variable, size_t line) {
    const std::vector<std::string> states = read_words("a parent's state", ")");
    if (states.size() != variable.parents.size()) {
      in_.fail(line, fmt::format("this row names {}, but {} has {}.", count_of(states.size(), "state"),
                                 quote(variable.name), count_of(variable.parents.size(), "parent")));
    }
    size_t row = 0;
    for (size_t i = 0; i < states.size(); ++i) {
      const Variable& parent = network_.variables[variable.parents[i]];
      const Positions& known = declared_[variable.parents[i]].states;
      const auto found = known.find(states[i]);
      if (found == known.end()) {
        in_.fail(line, fmt::format("{} has no state {}.{}", quote(parent.name), quote(states[i]),
                                   did_you_mean(states[i], parent.states)));
      }
      row = row * known.size() + found->second;
    }
    return row;
  }

  std::vector<double> read_numbers(size_t count, size_t line) {
    std::vector<double> numbers;
    do {
      numbers.push_back(in_.number(numbers.size() < count ? "a probability" : "';'"));
      in_.accept(",");
    } while (!in_.accept(";"));
    if (numbers.size() != count) {
      in_.fail(line, fmt::format("expected {} but found {}.", count_of(count, "probability", "probabilities"),
                                 numbers.size()));
    }
    return numbers;
  }

  // In this form the variable's own state changes slowest.
  void read_whole_table(int child, size_t line) {
    const std::vector<double> numbers = read_numbers(network_.variables[child].table.size(), line);
    std::vector<double> cells(network_.states_of(child));
    const size_t rows = numbers.size() / cells.size();
    for (size_t row = 0; row < rows; ++row) {
      for (size_t state = 0; state < cells.size(); ++state) cells[state] = numbers[state * rows + row];
      set_row(child, row, cells, line);
    }
  }

  void set_row(int child, size_t row, const std::vector<double>& cells, size_t line) {
    constexpr double kRoundingAllowed = 1.001e-3;  // as in 0.333, 0.333, 0.333
    double* first = &network_.variables[child].table[row * cells.size()];
    if (*first != kUnset)
      in_.fail(line, "the probabilities of " + describe_row(child, row) + " are given twice.");
    const double sum = std::accumulate(cells.begin(), cells.end(), 0.0);
    if (std::abs(sum - 1) > kRoundingAllowed) {
      in_.fail(line,
               fmt::format("the probabilities of {} sum to {:.6g}, not 1.", describe_row(child, row), sum));
    }
    // A row that is off only by the rounding of its sum keeps its digits.
    const double divisor = std::abs(sum - 1) < 1e-14 ? 1 : sum;
    std::ranges::transform(cells, first, [&](double cell) { return cell / divisor; });
  }

  std::string describe_row(int child, size_t row) const {
    std::string text = quote(network_.variables[child].name);
    const std::vector<int> states = network_.parent_states(child, row);
    for (size_t i = 0; i < states.size(); ++i) {
      const Variable& parent = network_.variables[network_.variables[child].parents[i]];
      text += (i == 0 ? " given " : ", ") + quote(parent.name + "=" + parent.states[states[i]]);
    }
    return text;
  }

  void finish(Variable& variable, const Declaration& declaration) const {
    if (variable.table.empty())
      in_.fail(declaration.line, quote(variable.name) + " has no probability block.");
    const std::vector<std::string>& names = declaration.original_names;
    if (names.size() != variable.states.size() + 1) return;  // none, or the states were edited since
    variable.name = names[0];
    variable.states.assign(names.begin() + 1, names.end());
    Positions states;
    for (const std::string& state : variable.states) declare(states, state, declaration.line);
  }

  const std::string& source_;
  BifScanner in_;
  Network network_;
  Positions positions_;
  std::vector<Declaration> declared_;
  double cells_ = 0;
};

}  // namespace

Network read_bif(std::string_view text, const std::string& source) { return BifReader(text, source).read(); }

}  // namespace nbayes
