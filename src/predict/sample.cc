#include "nbayes/predict/sample.h"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "nbayes/cell/names.h"
#include "nbayes/model/kernel.h"
#include "nbayes/model/scorer.h"
#include "nbayes/network/sampler.h"

namespace nbayes {
namespace {

using Random = std::mt19937_64;

// Appends a variable's cell, given the states drawn for the row.
using CellWriter = std::function<void(std::string& out, std::span<const int> states, Random& random)>;

// Draws a number for a class, or for a bin.
using NumberSource = std::function<double(int state, Random& random)>;

// Rounds to a power of ten that is about a thousandth of some scale.
class Rounding {
 public:
  explicit Rounding(double scale)
      : per_unit_(std::pow(10, 2 - std::floor(std::log10(std::max(scale, 1e-150))))) {}
  double operator()(double x) const {
    return per_unit_ >= 1 ? std::round(x * per_unit_) / per_unit_ + 0.0 : std::round(x);
  }

 private:
  double per_unit_;
};

NumberSource bin_source(const Feature& feature, const std::vector<double>& cuts) {
  const Moments overall = feature.overall_moments();
  std::vector<double> edges = cuts;
  edges.insert(edges.begin(), overall.min);
  edges.push_back(overall.max);
  std::vector<Rounding> roundings;
  for (size_t bin = 0; bin + 1 < edges.size(); ++bin) roundings.emplace_back(edges[bin + 1] - edges[bin]);
  return [edges, roundings](int bin, Random& random) {
    const double x = roundings[bin](std::lerp(edges[bin], edges[bin + 1], draw_uniform(random)));
    return x >= edges[bin] && x < edges[bin + 1] ? x : edges[bin];
  };
}

// A class's density is a mixture of normal ones. A gaussian column is the case of a single centre.
NumberSource mixture_source(const std::vector<WeightedValues>& centres,
                            const std::vector<double>& deviations) {
  std::vector<std::discrete_distribution<size_t>> choices;
  choices.reserve(centres.size());
  for (const WeightedValues& points : centres)
    choices.emplace_back(points.weights.begin(), points.weights.end());
  return [=, normal = std::normal_distribution(), rounding = Rounding(std::ranges::min(deviations))](
             int label, Random& random) mutable {
    const double centre = centres[label].values[choices[label](random)];
    return rounding(centre + deviations[label] * normal(random));
  };
}

double parameter(const Summary& summary, size_t label, std::string_view name) {
  return summary.values[label].at(std::ranges::find(summary.items, name) - summary.items.begin());
}

NumberSource class_source(const Model& model, size_t position, const Summary& summary) {
  for (const auto& part : model.fitted) {
    const auto* kernels = dynamic_cast<const Kernels*>(part.get());
    if (kernels != nullptr && kernels->feature == position)
      return mixture_source(kernels->points, kernels->bandwidths);
  }
  if (model.features[position].type == ColumnType::kPoisson) {
    return [&summary](int label, Random& random) {
      const double rate = parameter(summary, label, "rate");
      return rate > 0 && rate < 1e15 ? std::poisson_distribution<int64_t>(rate)(random) : rate;
    };
  }
  std::vector<WeightedValues> means;
  std::vector<double> deviations;
  for (size_t label = 0; label < model.classes.size(); ++label) {
    means.push_back({{parameter(summary, label, "mean")}, {1}});
    deviations.push_back(parameter(summary, label, "deviation"));
  }
  return mixture_source(means, deviations);
}

CellWriter number_writer(const Feature& feature, int deciding_variable, NumberSource draw) {
  return [percent = feature.percent, deciding_variable, draw = std::move(draw)](
             std::string& out, std::span<const int> states, Random& random) {
    const double x = draw(states[deciding_variable], random);
    std::array<char, 32> text{};
    out.append(text.data(), percent ? fmt::format_to(text.data(), "{:.15g}%", 100 * x)
                                    : fmt::format_to(text.data(), FMT_COMPILE("{}"), x));
  };
}

CellWriter state_writer(int variable, const std::vector<std::string>& names, const CsvStyle& csv) {
  std::vector<std::string> cells(names.size());
  for (size_t state = 0; state < names.size(); ++state) csv.append(cells[state], names[state]);
  return [variable, cells](std::string& out, std::span<const int> states, Random& /*random*/) {
    out += cells[states[variable]];
  };
}

class RowWriter {
 public:
  RowWriter(const ModelNetwork& source, const CsvStyle& csv, const Notify& notify)
      : separator_(csv.separator) {
    if (source.model) summaries_ = scorer_.emplace(*source.model).describe();
    std::vector<std::string> left_empty;
    for (int variable = 0; variable < std::ssize(source.network.variables); ++variable) {
      const Feature* feature = source.feature_of(variable);
      if (feature == nullptr || (feature->has_levels() && feature->level_kind != LevelKind::kThreshold)) {
        cells_.push_back(state_writer(variable, source.network.variables[variable].states, csv));
      } else if (feature->type == ColumnType::kText || feature->type == ColumnType::kMultinomial) {
        cells_.push_back(state_writer(variable, {""}, csv));
        left_empty.push_back(feature->name);
      } else if (source.model) {
        cells_.push_back(number_cell(source, *source.model, variable));
      }
    }
    if (!left_empty.empty())
      notify(fmt::format("the model does not say how long a text is, so these columns are left empty: {}.",
                         list_of(left_empty)));
  }

  void append(std::string& out, std::span<const int> states, Random& random) const {
    for (const CellWriter& cell : cells_) {
      cell(out, states, random);
      out += separator_;
    }
    out.back() = '\n';
  }

 private:
  CellWriter number_cell(const ModelNetwork& source, const Model& model, int variable) const {
    const TableNode& column = source.columns[variable];
    const size_t position = column.feature.value_or(0);
    const Feature& feature = model.features[position];
    if (feature.type == ColumnType::kBins)
      return number_writer(feature, variable, bin_source(feature, column.cuts));
    if (feature.has_levels()) {
      return number_writer(feature, variable,
                           [threshold = model.options.binarize.value_or(0)](int above, Random& /*random*/) {
                             return threshold + above;
                           });
    }
    const Summary& summary = *std::ranges::find(summaries_, std::vector{position}, &Summary::features);
    return number_writer(feature, source.target, class_source(model, position, summary));
  }

  char separator_;
  std::optional<Scorer> scorer_;
  std::vector<Summary> summaries_;
  std::vector<CellWriter> cells_;
};

}  // namespace

void write_sample(const ModelNetwork& source, uint64_t rows, uint64_t seed, const CsvStyle& csv,
                  const std::function<void(std::string_view)>& write, const Notify& notify) {
  constexpr size_t kPieceBytes = 1 << 16;
  const Sampler sampler(source.network);
  const RowWriter writer(source, csv, notify);
  Random random(seed);
  std::vector<int> states(source.network.size());
  std::string piece = csv.line(source.network.names());
  for (uint64_t row = 0; row < rows; ++row) {
    sampler.draw(random, states);
    writer.append(piece, states, random);
    if (piece.size() < kPieceBytes) continue;
    write(piece);
    piece.clear();
  }
  write(piece);
}

}  // namespace nbayes
