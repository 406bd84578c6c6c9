#include "report/finding_sections.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "nbayes/report/text_table.h"
#include "nbayes/stats/greatest.h"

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

// One line of estimates. A line without an estimate names the class of those under it.
struct EstimateLine {
  std::string name;
  Ink ink;
  std::optional<Estimate> estimate;
};

std::string estimates_table(const std::vector<EstimateLine>& lines, const Output& output) {
  if (lines.empty()) return "  No posterior in closed form.\n";
  std::vector<TextColumn> columns;
  for (const char* heading : {"data", "likeliest", "posterior", "mean", "deviation"})
    columns.push_back({output.screen.paint(Ink::kFaint, heading)});
  const auto figure = [&](std::optional<double> value) {
    return value ? measure(*value, output.precision) : "-";
  };
  for (const EstimateLine& line : lines) {
    std::vector<std::string> cells(columns.size());
    if (const auto& estimate = line.estimate) {
      const std::string count = estimate->count ? tally(*estimate->count) + " / " : "n = ";
      cells = {count + tally(estimate->total), figure(estimate->likeliest), estimate->posterior,
               figure(estimate->mean), figure(estimate->deviation)};
    }
    for (size_t at = 0; at < cells.size(); ++at) columns[at].push_back(cells[at]);
  }
  const size_t used = kIndent.size() + 2 + width_of(columns);
  TextColumn names = {""};
  for (const EstimateLine& line : lines)
    names.push_back(
        output.screen.paint(line.ink, fitted(line.name, std::max(output.screen.width, used + 10) - used)));
  columns.insert(columns.begin(), names);
  TextTable table("lrrlr");
  for (size_t line = 0; line < names.size(); ++line) table.add(line_of(columns, line));
  return table.render(kIndent);
}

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
    items = greatest(totals, most);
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
  std::vector<EstimateLine> lines;
  for (size_t label = 0; label < model.classes.size(); ++label)
    lines.push_back({model.classes[label], class_ink(label), estimate_prior(model, label)});
  return estimates_table(lines, output);
}

std::string estimates_section(const Model& model, const Summary& summary, const std::vector<size_t>& items,
                              const Output& output) {
  std::vector<EstimateLine> lines;
  for (size_t label = 0; label < model.classes.size(); ++label) {
    const auto estimates = estimate_items(model, summary, label);
    if (std::ranges::none_of(items, [&](size_t item) { return estimates[item].has_value(); })) continue;
    lines.push_back({model.classes[label], class_ink(label), std::nullopt});
    for (const size_t item : items) {
      if (estimates[item]) lines.push_back({"  " + summary.items[item], Ink::kPlain, estimates[item]});
    }
  }
  return estimates_table(lines, output);
}

}  // namespace nbayes
