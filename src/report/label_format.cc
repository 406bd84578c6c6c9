#include <numeric>

#include "nbayes/report/prediction_formats.h"
#include "report/prediction_lines.h"

namespace nbayes {
namespace {

class LabelFormatter : public RowFormatter {
 public:
  LabelFormatter(const Model& model, const Output& output)
      : output_(output), names_(model, [&](const std::string& label) {
          return (output.screen.is_terminal ? printable(label) : label);
        }) {}

  void format(const ScoredRows& rows, std::string& out) const override {
    LineBuffer buffer(out);
    char* end = buffer.begin();
    const auto write_label = [&, room = names_.room() + 1](char* to, int32_t decision) {
      to = names_.write(buffer.make_room(to, room), decision);
      *to = '\n';
      return to + 1;
    };
    const auto write_labels = [&](size_t first, size_t last) {
      end = std::accumulate(rows.decisions.begin() + first, rows.decisions.begin() + last, end, write_label);
    };
    for_each_line(rows, write_labels, [&](Block::Gap::Kind) { end = write_label(end, kAbstained); });
    buffer.flush(end);
  }

  void write(std::string_view text) override { output_.write(text); }
  size_t bytes_per_row() const override { return names_.room(); }
  bool needs_probabilities() const override { return false; }

 private:
  Output output_;
  ClassNames names_;
};

}  // namespace

std::unique_ptr<RowFormatter> make_label_formatter(const Model& model, const Output& output) {
  return std::make_unique<LabelFormatter>(model, output);
}

}  // namespace nbayes
