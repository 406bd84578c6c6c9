#include "nbayes/report/prediction_formats.h"

#include <algorithm>
#include <cstring>

#include "nbayes/io/json_writer.h"
#include "nbayes/report/text_table.h"

namespace nbayes {
namespace {

// Calls `row` for each row and `gap` for each line between them that has none, in file order.
template <class OnRow, class OnGap>
void for_each_line(const ScoredRows& rows, const OnRow& on_row, const OnGap& on_gap) {
  size_t at = 0;
  for (const Block::Gap& gap : rows.gaps) {
    if (gap.position > rows.rows.size()) break;
    while (at < gap.position) on_row(at++);
    for (size_t line = 0; line < gap.lines; ++line) on_gap(gap.kind);
  }
  while (at < rows.rows.size()) on_row(at++);
}

// Each class's name as it is written, and an empty one for a row without a decision.
class ClassNames {
 public:
  static constexpr size_t kCopied = 16;

  template <class Spell>
  ClassNames(const Model& model, const Spell& spell) : names_(-kAbstained) {
    for (const std::string& label : model.classes)
      longest_ = std::max(longest_, names_.emplace_back(spell(label)).size());
    for (std::string& name : names_) name.reserve(kCopied);
  }

  /// The room that `write` needs.
  size_t room() const { return longest_ + kCopied; }

  char* write(char* out, int32_t decision) const {
    const std::string& name = names_[decision - kAbstained];
    std::memcpy(out, name.data(), kCopied);  // a fixed size needs no call and no branch
    if (name.size() > kCopied) name.copy(out, name.size());
    return out + name.size();
  }

 private:
  std::vector<std::string> names_;
  size_t longest_ = 0;
};

// Gathers short pieces in a buffer, which is much faster than growing a string for each.
class LineBuffer {
 public:
  LineBuffer(std::string& out, size_t longest_line)
      : out_(out), buffer_(kBatch + longest_line, '\0'), end(buffer_.data()) {}

  void end_line() {
    *end++ = '\n';
    if (end >= &buffer_[kBatch]) flush();
  }

  void flush() {
    out_.append(buffer_.data(), end);
    end = buffer_.data();
  }

 private:
  static constexpr size_t kBatch = 8192;

  std::string& out_;
  std::string buffer_;

 public:
  char* end;
};

class LabelFormatter : public RowFormatter {
 public:
  LabelFormatter(const Model& model, const Output& output)
      : output_(output), names_(model, [&](const std::string& label) {
          return output.screen.is_terminal ? printable(label) : label;
        }) {}

  void format(const ScoredRows& rows, std::string& out) const override {
    LineBuffer buffer(out, names_.room() + 1);
    const auto write_label = [&](size_t at) {
      buffer.end = names_.write(buffer.end, rows.decisions[at]);
      buffer.end_line();
    };
    for_each_line(rows, write_label, [&](Block::Gap::Kind) { buffer.end_line(); });
    buffer.flush();
  }

  void write(std::string_view text) override { output_.write(text); }
  size_t bytes_per_row() const override { return names_.room(); }

 private:
  Output output_;
  ClassNames names_;
};

// A table is made as tab-separated lines too, and aligned as they are written.
class PredictionFormatter : public RowFormatter {
 public:
  PredictionFormatter(const Model& model, const Output& output, PredictionColumns columns)
      : model_(model),
        output_(output),
        columns_(std::move(columns)),
        separator_(output.format == Format::kTable ? '\t' : output.csv().separator),
        names_(model, [&](const std::string& label) {
          std::string cell;
          append_cell(cell, label);
          return cell;
        }) {}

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
    const size_t classes = model_.classes.size();
    LineBuffer buffer(out, names_.room() + (2 * classes + 1) * (kMostFixedBytes + 1) + 1);
    std::vector<double> probabilities(classes);
    std::string scratch;
    const auto write_number = [&](double value) {
      *buffer.end++ = separator_;
      buffer.end = write_fixed(buffer.end, value, output_.precision);
    };
    const auto write_row = [&](size_t at) {
      if (!kept_.empty()) buffer.flush();
      for (const size_t column : kept_) {
        append_cell(out, rows.block.column(column, rows.rows).text(at, scratch));
        out += separator_;
      }
      const int32_t best = rows.best[at];
      rows.scores.posterior(at, best, probabilities);
      buffer.end = names_.write(buffer.end, rows.decisions[at]);
      if (best == kRuledOut) {
        *buffer.end++ = separator_;
      } else {
        write_number(probabilities[rows.decisions[at] >= 0 ? rows.decisions[at] : best]);
      }
      for (size_t label = 0; label < classes; ++label) write_number(rows.scores.row(at)[label]);
      for (size_t label = 0; label < classes && columns_.probabilities; ++label)
        write_number(probabilities[label]);
      buffer.end_line();
    };
    for_each_line(rows, write_row, [&](Block::Gap::Kind kind) {
      if (kind != Block::Gap::Kind::kDamaged) return;
      buffer.flush();
      out.append(kept_.size() + 1 + (columns_.probabilities ? 2 : 1) * classes, separator_) += '\n';
    });
    buffer.flush();
  }

  void write(std::string_view text) override {
    if (output_.format != Format::kTable) return output_.write(text);
    for (std::vector<std::string> cells; !text.empty();) {
      const size_t end = text.find_first_of("\t\n");
      cells.emplace_back(text.substr(0, end));
      if (text[end] == '\n') table_.add(std::exchange(cells, {}));
      text.remove_prefix(end + 1);
    }
    output_.write(table_.render());
  }

  size_t bytes_per_row() const override {
    const size_t per_number =
        output_.format == Format::kCsv || output_.format == Format::kTsv ? 6 + output_.precision : 64;
    return names_.room() + 2 * model_.classes.size() * per_number;
  }

 private:
  void append_cell(std::string& out, std::string_view text) const {
    if (output_.format == Format::kTable) {
      out += printable(text);
    } else {
      output_.csv().append(out, text);
    }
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
      return table_.add(std::move(headings));  // printed with the first rows, which may widen it
    }
    output_.write(output_.csv().line(headings));
  }

  void format_json(const ScoredRows& rows, std::string& out) const {
    JsonWriter json(out);
    std::string scratch;
    const auto write_row = [&](size_t at) {
      json.object();
      for (size_t kept = 0; kept < kept_.size(); ++kept) {
        json.key(kept_heading(kept_names_[kept]))
            .text(rows.block.column(kept_[kept], rows.rows).text(at, scratch));
      }
      write_prediction(rows, at, json);
      json.end();
    };
    for_each_line(rows, write_row, [&](Block::Gap::Kind kind) {
      if (kind == Block::Gap::Kind::kDamaged) json.object().key("prediction").null().end();
    });
  }

  const Model& model_;
  Output output_;
  PredictionColumns columns_;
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
  std::vector<double> values(classes.size());
  rows.scores.posterior(at, rows.best[at], values);
  json.key("probabilities").numbers_by_name(classes, values);
}

std::unique_ptr<RowFormatter> make_label_formatter(const Model& model, const Output& output) {
  return std::make_unique<LabelFormatter>(model, output);
}

std::unique_ptr<RowFormatter> make_prediction_formatter(const Model& model, const Output& output,
                                                        const PredictionColumns& columns) {
  return std::make_unique<PredictionFormatter>(model, output, columns);
}

}  // namespace nbayes
