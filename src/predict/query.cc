#include "nbayes/predict/query.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "nbayes/cell/level.h"
#include "nbayes/model/encoder.h"
#include "nbayes/model/scorer.h"
#include "nbayes/predict/predict.h"

namespace nbayes {
namespace {

class EvidenceJob : public BlockJob {
 public:
  EvidenceJob(const ColumnMatch& match, Evidence& evidence) : encoder_(match), evidence_(evidence) {}

  void work(const Block& block) override {
    if (block.rows.empty()) return;
    evidence_ = encoder_.encode(block, block.rows);
    encoder_.throw_if_faulty();
  }
  void finish(const Block& /*block*/) override {}

 private:
  Encoder encoder_;
  Evidence& evidence_;
};

Evidence encode_values(const Model& model, const std::vector<std::string>& values) {
  const Dataset data = dataset_of_values(model, values, {});
  const ReadOptions reading = ColumnMatch::read_options(model, data.options);
  TableReader table(data.inputs.front(), reading);
  const ColumnMatch match(model, table, true);
  Evidence evidence = all_missing(model, 1);
  table.run([&] { return std::make_unique<EvidenceJob>(match, evidence); });
  return evidence;
}

class Query {
 public:
  explicit Query(const ModelNetwork& source)
      : source_(source),
        network_(source.network),
        names_(network_.names()),
        states_(network_.size(), kUnobserved) {}

  void read(const std::string& argument) {
    const auto [name, value] = names_.find(argument) ? std::pair(argument, std::optional<std::string>())
                                                     : split_value(argument, names_);
    const auto found = names_.find(name);
    if (!found)
      throw Error(fmt::format("the network has no variable {}.{}", quote(name), names_.advice(name)));
    const int variable = static_cast<int>(*found);
    if (value) {
      if (std::ranges::count(answer_.evidence, variable, &Answer::Observation::variable) > 0)
        throw UsageError(quote(name) + " is given twice.");
      answer_.evidence.push_back({variable, canonical_level(*value)});
      observe(variable, answer_.evidence.back().value);
    } else if (!source_.is_discrete(variable)) {
      const Feature& feature = *source_.feature_of(variable);
      throw Error(fmt::format("{} is {} and has no states to ask about.{}", quote(name),
                              name_of(feature.type),
                              feature.has_numbers() ? " Train with --numeric bins." : ""));
    } else if (std::ranges::count(answer_.variables, variable) == 0) {
      answer_.variables.push_back(variable);
    }
  }

  Answer answer() {
    if (source_.model && !cells_.empty()) observe_cells(*source_.model);
    std::erase_if(answer_.evidence,
                  [&](const Answer::Observation& seen) { return states_[seen.variable] == kUnobserved; });
    answer_.were_named = !answer_.variables.empty();
    for (int variable = 0; !answer_.were_named && variable < std::ssize(states_); ++variable) {
      if (source_.is_discrete(variable)) answer_.variables.push_back(variable);
    }
    answer_.posteriors = infer(network_, states_, answer_.variables);
    answer_.posteriors.log_evidence += log_scale_;
    if (answer_.posteriors.log_evidence == -INFINITY) {
      throw Error(
          "the evidence is impossible: the network gives it probability 0. Check the values, or leave some "
          "out.");
    }
    return std::move(answer_);
  }

 private:
  void observe(int variable, const std::string& value) {
    const auto state = NameFinder(network_.variables[variable].states).find(value);
    if (state && source_.is_discrete(variable)) {
      states_[variable] = static_cast<int>(*state);
    } else if (source_.feature_of(variable) != nullptr) {
      cells_.push_back({variable, value});
    } else if (!MissingWords().has(value)) {
      refuse_state(variable, value);
    }
  }

  [[noreturn]] void refuse_state(int variable, const std::string& value) const {
    const Variable& known = network_.variables[variable];
    const std::string nearest = did_you_mean(value, known.states);
    throw Error(fmt::format("{} has no state {}.{}", quote(known.name), quote(value),
                            nearest.empty() ? " It has " + list_of(known.states) + "." : nearest));
  }

  // Values that are not simply a state's name: numbers, texts and other spellings of levels.
  void observe_cells(const Model& model) {
    std::vector<std::string> values;
    values.reserve(cells_.size());
    for (const auto& [variable, value] : cells_)
      values.push_back(network_.variables[variable].name + '=' + value);
    const Evidence evidence = encode_values(model, values);
    const std::vector<Contribution> terms = Scorer(model).itemize(evidence, 0);
    for (const auto& [variable, value] : cells_) {
      const TableNode& column = source_.columns[variable];
      const std::vector position = {column.feature.value_or(0)};
      if (source_.is_discrete(variable)) {
        if (evidence.columns[position[0]].levels == std::vector{kUnseenLevel}) refuse_state(variable, value);
        states_[variable] = column.state(model, evidence, 0);
      } else if (const auto term = std::ranges::find(terms, position, &Contribution::features);
                 term != terms.end()) {
        observe_likelihood(variable, *term);
      }
    }
  }

  // The variable's one state stands for the value given, and its table for that
  // value's likelihood in each class.
  void observe_likelihood(int variable, const Contribution& term) {
    if (term.status != Contribution::Status::kUsed) return;
    const double largest = std::ranges::max(term.log_likelihood);
    std::ranges::transform(term.log_likelihood, network_.variables[variable].table.begin(),
                           [&](double log) { return log == largest ? 1 : std::exp(log - largest); });
    log_scale_ += largest;
    states_[variable] = 0;
    answer_.has_density |= term.is_density;
  }

  const ModelNetwork& source_;
  Network network_;
  NameFinder names_;
  std::vector<int> states_;
  std::vector<Answer::Observation> cells_;
  double log_scale_ = 0;
  Answer answer_;
};

}  // namespace

Answer query(const ModelNetwork& source, const std::vector<std::string>& arguments) {
  Query asked(source);
  for (const std::string& argument : arguments) asked.read(argument);
  return asked.answer();
}

}  // namespace nbayes
