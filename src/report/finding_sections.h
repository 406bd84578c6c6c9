#pragma once

// The parts of `show`.

#include "nbayes/predict/findings.h"
#include "nbayes/report/figures.h"
#include "nbayes/report/model_report.h"
#include "nbayes/report/text_table.h"

namespace nbayes {

/// The findings that `view` asks for: in the order of the columns, or with --top the best first.
std::vector<Finding> chosen_findings(const Scorer& scorer, const ModelView& view);

/// At most `most` items: the commonest, in their own order; or of words, those that tell most for each class.
std::vector<size_t> chosen_items(const Model& model, const Summary& summary, size_t most);

/// Each class has a colour, which comes round again after a few.
Screen::Ink class_ink(size_t label);

/// A class's name in its colour.
std::string class_heading(const Model& model, size_t label, const Screen& screen);

/// Each class's parameters, with its density drawn beside them.
std::string density_section(const Model& model, const Summary& summary, const Output& output);

/// A line for each of `items` and a column for each class.
std::string table_section(const Model& model, const Summary& summary, const std::vector<size_t>& items,
                          const Output& output);

/// Each class's `most` telling words.
std::string words_section(const Model& model, const Summary& summary, size_t most, const Output& output);

/// The two estimates of each class's share, or of each class's value of `items`.
std::string prior_estimates_section(const Model& model, const Output& output);
std::string estimates_section(const Model& model, const Summary& summary, const std::vector<size_t>& items,
                              const Output& output);

}  // namespace nbayes
