#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "nbayes/report/text_table.h"
#include "nbayes/stats/round_numbers.h"
#include "report/finding_sections.h"

namespace nbayes {
namespace {

using Ink = Screen::Ink;

// The class densities of one feature, on one axis and one scale of height.
class DensityChart {
 public:
  DensityChart(const Feature& feature, const Summary& summary, size_t width)
      : width_(width), is_counted_(feature.type == ColumnType::kPoisson), heights_(summary.values.size()) {
    std::tie(low_, high_) = density_range(feature);
    const bool has_gaps = is_counted_ && 4 * (high_ - low_) <= width;  // between the bars of whole numbers
    for (size_t label = 0; label < heights_.size(); ++label) {
      std::vector<double>& heights = heights_[label];
      for (size_t cell = 0; cell < width; ++cell) {
        const double x = low_ + (high_ - low_) * (cell + 0.5) / width;
        heights.push_back(has_gaps && std::abs(x - std::round(x)) > 0.35 ? 0 : summary.density(label, x));
      }
      // A peak narrower than a cell must not slip through.
      if (const Moments& own = feature.moments[label]; own.count > 0 && !is_counted_)
        heights[cell_of(own.mean)] = std::max(heights[cell_of(own.mean)], summary.density(label, own.mean));
      highest_ = std::max(highest_, std::ranges::max(heights));
    }
  }

  // One of the `lines` lines of a class's curve; line 0 is the lowest.
  std::string curve(size_t label, long line, long lines) const {
    static constexpr std::array kEighths = {" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    const double visible = std::ranges::max(heights_[label]) / 20;  // a flat class still shows where it lies
    std::string text;
    for (const double height : heights_[label]) {
      const long eighths =
          height > 0 ? std::max<long>(std::lround(height / highest_ * 8 * lines), height > visible) : 0;
      text += kEighths.at(std::clamp(eighths - 8 * line, 0L, 8L));
    }
    return text.erase(text.find_last_not_of(' ') + 1);
  }

  // The axis, and the numbers under its ticks.
  std::pair<std::string, std::string> axis() const {
    std::vector<std::string_view> marks(width_, "─");
    std::string numbers;
    for (const double tick :
         round_numbers(low_, high_, std::max<size_t>(width_ / 6, 2), is_counted_ ? 1 : 0)) {
      const std::string number = fmt::format("{:.12g}", tick);
      const size_t begin = cell_of(tick) - std::min(cell_of(tick), (number.size() - 1) / 2);
      if ((!numbers.empty() && begin <= numbers.size()) || begin + number.size() > width_) continue;
      marks[cell_of(tick)] = "┬";
      numbers.append(begin - numbers.size(), ' ') += number;
    }
    std::string line;
    for (const std::string_view mark : marks) line += mark;
    return {line, numbers};
  }

 private:
  size_t cell_of(double x) const {
    return high_ > low_
               ? static_cast<size_t>(std::clamp((x - low_) / (high_ - low_) * width_, 0.0, width_ - 1.0))
               : 0;
  }

  size_t width_;
  bool is_counted_;
  double low_ = 0;
  double high_ = 0;
  std::vector<std::vector<double>> heights_;  // [class][cell]
  double highest_ = 0;
};

std::vector<TextColumn> parameter_columns(const Model& model, const Summary& summary, const Output& output) {
  std::vector<TextColumn> columns = {{""}};
  for (size_t label = 0; label < model.classes.size(); ++label)
    columns.front().push_back(class_heading(model, label, output.screen));
  for (size_t item = 0; item < summary.items.size(); ++item) {
    TextColumn& column = columns.emplace_back(1, output.screen.paint(Ink::kFaint, summary.items[item]));
    for (const std::vector<double>& values : summary.values)
      column.push_back(summary.items[item] == "count" ? tally(values[item])
                                                      : measure(values[item], output.precision));
  }
  return columns;
}

}  // namespace

std::string density_section(const Model& model, const Summary& summary, const Output& output) {
  const Screen& screen = output.screen;
  const std::vector<TextColumn> parameters = parameter_columns(model, summary, output);
  const size_t room = screen.width - std::min(width_of(parameters) + 4, screen.width);
  const DensityChart chart(model.features[summary.features.front()], summary,
                           std::clamp<size_t>(room, 12, 72));
  const long lines = model.classes.size() <= 3 ? 3 : model.classes.size() <= 6 ? 2 : 1;

  TextTable table('l' + std::string(summary.items.size(), 'r') + 'l');
  const auto add = [&](std::vector<std::string> cells, Ink ink, const std::string& drawing) {
    cells.resize(parameters.size());
    cells.push_back(screen.paint(ink, drawing));
    table.add(cells);
  };
  table.add(line_of(parameters, 0));
  for (size_t label = 0; label < model.classes.size(); ++label) {
    for (long line = lines - 1; line > 0; --line) {
      if (const std::string curve = chart.curve(label, line, lines); !curve.empty())
        add({}, class_ink(label), curve);
    }
    add(line_of(parameters, label + 1), class_ink(label), chart.curve(label, 0, lines));
  }
  const auto [axis, numbers] = chart.axis();
  add({}, Ink::kFaint, axis);
  add({}, Ink::kFaint, numbers);
  return table.render("  ");
}

}  // namespace nbayes
