#include "nbayes/report/prediction_formats.h"

#include <algorithm>

#include "nbayes/io/json_writer.h"
#include "nbayes/report/text_table.h"
#include "report/prediction_lines.h"

namespace nbayes {
namespace {

// A table is made as tab-separated lines too, and aligned as they are written.
class PredictionFormatter : public RowFormatter {
 public:
  PredictionFormatter(const Model& model, const Output& output, PredictionColumns columns)
      : model_(model),
        output_(output),
        columns_(std::move(columns)),
        separator_(output.format == Format::kTable ? '\t' : output.csv().separator),
        names_(model, [&](const std::string& label) { return cell_of(label); }) {}

  void open(const TableReader& table) override {
    const NameFinder names(table.names());
    kept_.clear();
    if (std::exchange(opened_, true)) {
      for (const std::string& name : kept_names_) kept_.push_back(find_column(names, name, table.file()));
      return;
    }
    for (size_t column = 0; columns_.keep_all && column < table.names().size(); ++column)
      kept_.push_back(column);
    for (const std::string& pattern : columns_.keep) {
      for (const size_t column : find_columns(names, pattern, "--keep")) kept_.push_back(column);
    }
    for (const size_t column : kept_) kept_names_.push_back(table.names()[column]);
    write_header();
  }

  void format(const ScoredRows& rows, std::string& out) const override {
    if (output_.format == Format::kJson) return format_json(rows, out);
    FixedNumbers numbers(output_.precision);
    LineBuffer buffer(out);
    char* end = buffer.begin();
    const auto write_rows = [&](size_t first, size_t last) {
      for (const size_t batch = 1 + kBatchNumbers / numbers_per_row_; first < last; first += batch)
        end = write_batch(rows, first, std::min(first + batch, last), numbers, buffer, end);
    };
    for_each_line(rows, write_rows, [&](Block::Gap::Kind kind) {
      if (kind != Block::Gap::Kind::kDamaged) return;
      const size_t separators = kept_.size() + numbers_per_row_;
      end = std::fill_n(buffer.make_room(end, separators + 1), separators, separator_);
      *end++ = '\n';
    });
    buffer.flush(end);
  }

  void write(std::string_view text) override {
    if (output_.format != Format::kTable) return output_.write(text);
    table_.add_lines(text);
    output_.write(table_.render());
  }

  size_t bytes_per_row() const override {
    const size_t per_number =
        output_.format == Format::kCsv || output_.format == Format::kTsv ? 6 + output_.precision : 64;
    return names_.room() + 2 * model_.classes.size() * per_number;
  }

 private:
  static constexpr size_t kBatchNumbers = 256;

  std::string cell_of(const std::string& text) const {
    if (output_.format == Format::kTable) return printable(text);
    std::string cell;
    csv_.append(cell, text);
    return cell;
  }

  char* write_kept(const ScoredRows& rows, size_t at, LineBuffer& buffer, char* end) const {
    std::string scratch;
    for (const size_t column : kept_) {
      std::string_view text = rows.block.column(column, rows.rows).text(at, scratch);
      if (output_.format == Format::kTable) text = scratch = printable(text);
      end = buffer.make_room(end, csv_.room_for(text) + 1);
      end = output_.format == Format::kTable ? std::ranges::copy(text, end).out : csv_.write(end, text);
      *end++ = separator_;
    }
    return end;
  }

  char* write_batch(const ScoredRows& rows, size_t first, size_t last, FixedNumbers& numbers,
                    LineBuffer& buffer, char* end) const {
    numbers.clear();
    for (size_t at = first; at < last; ++at) {
      const int32_t label = rows.decisions[at] >= 0 ? rows.decisions[at] : rows.best[at];
      if (label != kRuledOut) numbers.add(rows.probabilities.row(at)[label]);
      numbers.add(rows.scores.row(at));
      if (columns_.probabilities) numbers.add(rows.probabilities.row(at));
    }
    numbers.spell();
    const size_t room = names_.room() + numbers_per_row_ * FixedNumbers::kRoom + 1;
    const char separator = separator_;
    for (size_t at = first; at < last; ++at) {
      if (!kept_.empty()) end = write_kept(rows, at, buffer, end);
      end = names_.write(buffer.make_room(end, room), rows.decisions[at]);
      const bool has_probability = rows.best[at] != kRuledOut;
      if (!has_probability) *end++ = separator;
      end = numbers.write(end, numbers_per_row_ - !has_probability, separator);
      *end++ = '\n';
    }
    return end;
  }

  // A kept column must not be mistaken for one of ours.
  static std::string kept_heading(const std::string& name) {
    const bool ours = name == "prediction" || name == "probability" || name == "log_scores" ||
                      name == "probabilities" || name.starts_with("log_score:") || name.starts_with("p:");
    return ours ? "input:" + name : name;
  }

  void write_header() {
    if (output_.format == Format::kJson) return;
    std::vector<std::string> headings;
    for (const std::string& name : kept_names_) headings.push_back(kept_heading(name));
    headings.insert(headings.end(), {"prediction", "probability"});
    for (const std::string& label : model_.classes) headings.push_back("log_score:" + label);
    for (const std::string& label : model_.classes) {
      if (columns_.probabilities) headings.push_back("p:" + label);
    }
    if (output_.format == Format::kTable) {
      for (std::string& heading : headings)
        heading = output_.screen.paint(Screen::Ink::kBold, printable(heading));
      table_ = TextTable(std::string(kept_.size() + 1, 'l') + 'r');
      return table_.add(headings);  // printed with the first rows, which may widen it
    }
    output_.write(output_.csv().line(headings));
  }

  void format_json(const ScoredRows& rows, std::string& out) const {
    JsonWriter json(out);
    std::string scratch;
    const auto write_rows = [&](size_t first, size_t last) {
      for (size_t at = first; at < last; ++at) {
        json.object();
        for (size_t kept = 0; kept < kept_.size(); ++kept) {
          json.key(kept_heading(kept_names_[kept]))
              .text(rows.block.column(kept_[kept], rows.rows).text(at, scratch));
        }
        write_prediction(rows, at, json);
        json.end();
      }
    };
    for_each_line(rows, write_rows, [&](Block::Gap::Kind kind) {
      if (kind == Block::Gap::Kind::kDamaged) json.object().key("prediction").null().end();
    });
  }

  const Model& model_;
  Output output_;
  PredictionColumns columns_;
  CsvStyle csv_ = output_.csv();
  size_t numbers_per_row_ = 1 + (columns_.probabilities ? 2 : 1) * model_.classes.size();
  char separator_;
  ClassNames names_;
  bool opened_ = false;
  std::vector<std::string> kept_names_;
  std::vector<size_t> kept_;  // their columns in the current file
  TextTable table_{"l"};
};

}  // namespace

void write_prediction(const ScoredRows& rows, size_t at, JsonWriter& json) {
  const std::vector<std::string>& classes = rows.match.model().classes;
  json.key("prediction");
  if (rows.decisions[at] >= 0) {
    json.text(classes[rows.decisions[at]]);
  } else {
    json.null();
  }
  json.key("log_scores").numbers_by_name(classes, rows.scores.row(at));
  json.key("probabilities").numbers_by_name(classes, rows.probabilities.row(at));
}

std::unique_ptr<RowFormatter> make_prediction_formatter(const Model& model, const Output& output,
                                                        const PredictionColumns& columns) {
  return std::make_unique<PredictionFormatter>(model, output, columns);
}

}  // namespace nbayes
