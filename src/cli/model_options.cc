#include "model_options.h"

#include <algorithm>

#include "common.h"
#include "nbayes/cell/unicode.h"
#include "nbayes/predict/priors.h"

namespace nbayes::cli {
namespace {

constexpr auto kNumericNames = std::to_array<std::string_view>({"gaussian", "poisson", "kernel", "bins"});

StructureOptions structure_options(const Arguments& arguments) {
  StructureOptions structure;
  if (fold(arguments.text("--method").value_or("")).find("network") == std::string::npos) {
    arguments.refuse({"--max-parents", "--edges"}, "without --method network");
  }
  structure.max_parents = arguments.whole("--max-parents", 0, 100).value_or(structure.max_parents);
  if (const auto path = arguments.text("--edges")) {
    arguments.refuse({"--max-parents"}, "with --edges, which settles the graph");
    structure.edges =
        SmallTable::read(Input(*path), {"from", "to"}, arguments.text("--encoding").value_or(""));
  }
  return structure;
}

}  // namespace

Options model_options() {
  return {
      {"--target", "COLUMN", "The column to predict. Default: the last.", 't'},
      {"--type", "COLUMN=TYPE",
       "Set a column's type: gaussian, categorical, bernoulli, text, multinomial, poisson, kernel, bins or "
       "ignore. "
       "COLUMN may be a glob. May be repeated.",
       0, true},
      {"--ignore", "COLUMNS", "Leave columns out: names or globs, parted by commas. May be repeated.", 0,
       true},
      {"--weight", "COLUMN", "Count each row as often as this column says."},
      choice_option("--method", kMethodNames, "The kind of model. Default: naive."),
      choice_option("--numeric", kNumericNames,
                    "The type of the columns found to be numbers. Default: gaussian."),
      {"--max-parents", "N", "With --method network, the most parents that a column may get. Default: 4."},
      {"--edges", "FILE",
       "With --method network, take the graph from a file of from,to instead of learning it."},
      {"--alpha", "A",
       "The pseudo-count added to every count. Default: 1 (Laplace); 0 is maximum likelihood."},
      choice_option("--variance", kVarianceNames, "Divide by n - 1 (sample, the default) or by n."),
      {"--prior", "KIND|FILE", "P(class): counts (the default), laplace, uniform, or a file of class,prior."},
      {"--binarize", "THRESHOLD", "In columns typed bernoulli, a number above this is 1 and any other 0."},
      choice_option("--text-model", kTextModelNames, "How words are scored. Default: multinomial."),
      {"--ngrams", "N", "Also count runs of up to N words. Default: 1."},
      {"--min-count", "N", "Drop words counted fewer than N times."},
      {"--max-words", "N", "Keep only each text column's N most frequent words."},
  };
}

std::vector<std::string> model_option_names() {
  std::vector<std::string> names;
  for (const Option& option : model_options()) names.push_back(option.name);
  return names;
}

TrainOptions make_train_options(const Arguments& arguments, Method method) {
  TrainOptions options;
  options.target = arguments.text("--target");
  for (const std::string& choice : arguments.all("--type"))
    options.types.push_back(parse_type_choice(choice));
  for (const std::string& pattern : arguments.all("--ignore"))
    options.types.push_back({pattern, ColumnType::kIgnore});
  if (const auto numeric = arguments.choice<size_t>("--numeric", kNumericNames)) {
    options.numeric = static_cast<ColumnType>(
        Arguments::position_in(kColumnTypeNames, "--numeric", std::string(kNumericNames.at(*numeric))));
  }

  options.structure = structure_options(arguments);

  if (method == Method::kWeighted && arguments.items("--method").size() == 1) {
    arguments.refuse({"--alpha", "--variance", "--numeric"},
                     "to --method weighted, which sets its own bins and smoothing");
  }
  // Methods that are compared share their counts of words, and this would change the weighted one's.
  if (method == Method::kWeighted) arguments.refuse({"--text-model"}, "to --method weighted");

  ModelOptions& model = options.model;
  model.method = method;
  if ((model.method == Method::kTan || model.method == Method::kNetwork) &&
      options.numeric == ColumnType::kGaussian) {
    arguments.refuse(
        {"--numeric"},
        "as gaussian to a graph, which bins numbers; --type COLUMN=gaussian keeps one outside it");
  }
  model.alpha = arguments.number("--alpha", 0, 1e15).value_or(model.alpha);
  model.variance = arguments.choice<Variance>("--variance", kVarianceNames).value_or(model.variance);
  model.missing = arguments.all("--missing");
  model.weight = arguments.text("--weight").value_or("");
  model.binarize = arguments.number("--binarize", -kLargestNumber, kLargestNumber);
  model.text_model = arguments.choice<TextModel>("--text-model", kTextModelNames).value_or(model.text_model);
  model.ngrams = arguments.whole("--ngrams", 1, ModelOptions::kMostNgrams).value_or(model.ngrams);
  model.min_count = static_cast<double>(arguments.whole("--min-count", 1, UINT32_MAX).value_or(0));
  model.max_words = arguments.whole("--max-words", 1, UINT32_MAX).value_or(0);
  const bool complement = model.text_model == TextModel::kComplement;
  if (complement && model.alpha == 0)
    throw UsageError("--alpha 0 does not apply to the complement model, whose scores would be infinite.");
  model.prior =
      prior_option(arguments).value_or(Prior{complement ? Prior::Kind::kUniform : Prior::Kind::kCounts, {}});
  return options;
}

void check_options_apply(const Arguments& arguments, Model& model) {
  const auto has = [&](ColumnType type) {
    return std::any_of(model.features.begin(), model.features.end(),
                       [&](const Feature& feature) { return feature.type == type; });
  };
  if (!has(ColumnType::kText)) {
    const char* reason = "without a text column; --type COLUMN=text makes one";
    arguments.refuse({"--ngrams", "--min-count", "--max-words"}, reason);
    if (!has(ColumnType::kMultinomial) || model.options.text_model == TextModel::kBernoulli)
      arguments.refuse({"--text-model"}, reason);
  }
  if (std::none_of(model.features.begin(), model.features.end(),
                   [](const Feature& feature) { return feature.level_kind == LevelKind::kThreshold; })) {
    arguments.refuse({"--binarize"}, "without --type COLUMN=bernoulli");
  }
  if (arguments.has("--prior")) model.options.prior = match_prior(model.options.prior, model);
}

}  // namespace nbayes::cli
