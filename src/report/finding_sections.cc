#include "report/finding_sections.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "nbayes/report/text_table.h"

namespace nbayes {
namespace {

using Ink = Screen::Ink;

constexpr std::string_view kIndent = "  ";

// `blocks` side by side after `margin`, in as many panels as the screen needs. Each block is as wide as its
// widest cell.
std::string in_panels(const std::vector<TextColumn>& margin, const std::vector<TextColumn>& blocks,
                      const Screen& screen) {
  std::string text;
  for (auto next = blocks.begin(); next != blocks.end();) {
    std::vector<TextColumn> columns = margin;
    size_t used = kIndent.size() + width_of(margin);
    size_t lines = 0;
    do {
      used += 2 + width_of({*next});
      lines = std::max(lines, next->size());
      columns.push_back(*next++);
    } while (next != blocks.end() && used + 2 + width_of({*next}) <= screen.width);
    TextTable table("l");
    for (size_t line = 0; line < lines; ++line) table.add(line_of(columns, line));
    text += (text.empty() ? "" : "\n") + table.render(kIndent);
  }
  return text;
}

// Some columns aligned as one, under a heading.
TextColumn block_of(std::string heading, const std::vector<TextColumn>& columns,
                    const std::string& alignments) {
  TextTable table(alignments);
  for (size_t line = 0; line < columns.front().size(); ++line) table.add(line_of(columns, line));
  const std::string text = table.render();
  TextColumn block = {std::move(heading) + ' '};
  for (size_t begin = 0, end = 0; begin < text.size(); begin = end + 1) {
    end = text.find('\n', begin);
    block.push_back(text.substr(begin, end - begin) + ' ');
  }
  return block;
}

class EstimateTable {
 public:
  EstimateTable(const Output& output, const std::vector<std::string>& headings)
      : output_(output), table_(std::string(headings.size(), 'l') + "rrlr") {
    std::vector<std::string> cells = headings;
    cells.insert(cells.end(), {"data", "likeliest", "posterior", "mean", "deviation"});
    for (std::string& cell : cells) cell = output.screen.paint(Ink::kFaint, cell);
    table_.add(std::move(cells));
  }

  void add(std::vector<std::string> cells, const Estimate& estimate) {
    const int precision = output_.precision;
    cells.insert(cells.end(),
                 {tally(estimate.count) + " / " + tally(estimate.total),
                  estimate.likeliest ? measure(*estimate.likeliest, precision) : "-", estimate.posterior,
                  measure(estimate.mean, precision), measure(estimate.deviation, precision)});
    table_.add(std::move(cells));
    is_empty_ = false;
  }

  std::string render() { return is_empty_ ? "  No posterior in closed form.\n" : table_.render(kIndent); }

 private:
  const Output& output_;
  TextTable table_;
  bool is_empty_ = true;
};

}  // namespace

std::vector<Finding> chosen_findings(const Scorer& scorer, const ModelView& view) {
  std::vector<Finding> findings = findings_of(scorer);
  std::erase_if(findings, [&](const Finding& finding) {
    return !view.features.empty() &&
           std::ranges::find_first_of(finding.features, view.features) == finding.features.end();
  });
  if (view.top) rank_findings(findings);
  findings.resize(std::min(findings.size(), view.top.value_or(SIZE_MAX)));
  return findings;
}

std::vector<size_t> chosen_items(const Model& model, const Summary& summary, size_t most) {
  std::vector<size_t> items(summary.items.size());
  std::iota(items.begin(), items.end(), 0);
  if (items.size() <= most || summary.counts.empty()) return items;
  if (summary.kind == Summary::Kind::kWords) {
    items.clear();
    for (size_t label = 0; label < model.classes.size(); ++label) {
      for (const TellingWord& word : telling_words(model, summary, label, most)) items.push_back(word.item);
    }
  } else {
    std::vector<double> totals(items.size());
    for (const std::vector<double>& counts : summary.counts)
      std::ranges::transform(totals, counts, totals.begin(), std::plus());
    std::ranges::stable_sort(items, std::greater(), [&](size_t item) { return totals[item]; });
    items.resize(most);
  }
  std::ranges::sort(items);
  items.erase(std::unique(items.begin(), items.end()), items.end());
  return items;
}

Screen::Ink class_ink(size_t label) {
  static constexpr std::array kInks = {Ink::kYellow, Ink::kCyan, Ink::kMagenta,
                                       Ink::kGreen,  Ink::kBlue, Ink::kRed};
  return kInks.at(label % kInks.size());
}

std::string class_heading(const Model& model, size_t label, const Screen& screen) {
  return screen.paint(class_ink(label), fitted(model.classes[label], screen.width / 5));
}

std::string table_section(const Model& model, const Summary& summary, const std::vector<size_t>& items,
                          const Output& output) {
  const Screen& screen = output.screen;
  TextColumn margin = {""};
  for (const size_t item : items) margin.push_back(fitted(summary.items[item], screen.width / 3));
  std::vector<TextColumn> blocks;
  for (size_t label = 0; label < model.classes.size(); ++label) {
    std::vector<TextColumn> columns(summary.counts.empty() ? 1 : 2);
    for (const size_t item : items) {
      if (columns.size() > 1)
        columns.front().push_back(screen.paint(Ink::kFaint, tally(summary.counts[label][item])));
      columns.back().push_back(decimals(summary.values[label][item], output.precision));
    }
    blocks.push_back(block_of(class_heading(model, label, screen), columns, "r"));
  }
  // Bars take the room that is left if all classes fit side by side.
  const size_t used = kIndent.size() + width_of({margin}) + 2 + width_of(blocks);
  const size_t cells = std::min<size_t>((screen.width - std::min(used, screen.width)) / blocks.size(), 16);
  for (size_t label = 0; label < blocks.size() && summary.kind == Summary::Kind::kProbabilities && cells >= 4;
       ++label) {
    for (size_t line = 0; line < items.size(); ++line) {
      const std::string drawn = bar(summary.values[label][items[line]] * cells);
      blocks[label][line + 1] +=
          screen.paint(class_ink(label), drawn) + std::string(cells - painted_width(drawn), ' ');
    }
  }
  return in_panels({margin}, blocks, screen);
}

std::string words_section(const Model& model, const Summary& summary, size_t most, const Output& output) {
  const Screen& screen = output.screen;
  std::vector<TextColumn> blocks;
  for (size_t label = 0; label < model.classes.size(); ++label) {
    std::vector<TextColumn> columns;
    for (const char* heading : {"word", "count", "ratio"})
      columns.push_back({screen.paint(Ink::kFaint, heading)});
    for (const TellingWord& word : telling_words(model, summary, label, most)) {
      columns[0].push_back(fitted(summary.items[word.item], 20));
      columns[1].push_back(tally(summary.counts[label][word.item]));
      columns[2].push_back(std::isinf(word.ratio) ? "only here"
                                                  : "×" + significant(word.ratio, output.precision));
    }
    blocks.push_back(block_of(class_heading(model, label, screen), columns, "lr"));
    blocks.back().back() += "  ";
  }
  return in_panels({}, blocks, screen);
}

std::string prior_estimates_section(const Model& model, const Output& output) {
  EstimateTable table(output, {"class"});
  for (size_t label = 0; label < model.classes.size(); ++label)
    table.add({class_heading(model, label, output.screen)}, estimate_prior(model, label));
  return table.render();
}

std::string estimates_section(const Model& model, const Summary& summary, const std::vector<size_t>& items,
                              const Output& output) {
  EstimateTable table(output, {"class", "of"});
  for (size_t label = 0; label < model.classes.size(); ++label) {
    const auto estimates = estimate_items(model, summary, label);
    std::string heading = class_heading(model, label, output.screen);
    for (const size_t item : items) {
      if (const auto& estimate = estimates[item])
        table.add({std::exchange(heading, ""), fitted(summary.items[item], output.screen.width / 6)},
                  *estimate);
    }
  }
  return table.render();
}

}  // namespace nbayes
