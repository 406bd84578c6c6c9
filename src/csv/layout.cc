#include "nbayes/csv/layout.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "nbayes/cell/missing.h"
#include "nbayes/cell/names.h"
#include "nbayes/cell/unicode.h"
#include "nbayes/csv/block.h"

namespace nbayes {
namespace {

constexpr size_t kSampleRecords = 200;

struct Record {
  std::vector<std::string_view> cells;  // raw
  size_t begin = 0;
  size_t end = 0;
  size_t filled = 0;       // cells that are not empty
  size_t used = 0;         // cells up to the last of those
  bool after_gap = false;  // an empty line stands above it

  std::string text(size_t column) const {
    std::string scratch;
    return column < cells.size() ? std::string(cell_text(cells[column], scratch)) : "";
  }

  // The first cell may follow a byte order mark.
  bool repeats(const Record& other) const {
    return std::equal(cells.begin() + 1, cells.end(), other.cells.begin() + 1, other.cells.end()) &&
           text(0) == other.text(0);
  }
};

// The first records that are not empty, as one separator would split them.
class Sample {
 public:
  Sample(std::string_view head, char separator) : separator_(separator) {
    FieldIndex index;
    too_wide_ = scan_fields(head, separator, index).too_many_fields;
    std::string scratch;
    bool gap = false;
    for (size_t number = 0, field = 0; number < index.records && records_.size() < kSampleRecords; ++number) {
      Record record;
      record.begin = index.ends[field] + 1;
      for (; field < index.record_ends[number]; ++field) {
        const uint32_t begin = index.ends[field] + 1;
        record.cells.push_back(head.substr(begin, index.ends[field + 1] - begin));
        if (cell_text(record.cells.back(), scratch).empty()) continue;
        ++record.filled;
        record.used = record.cells.size();
      }
      record.end = index.ends[field];
      record.after_gap = gap;
      if (record.end > 0 && head.substr(record.end - 1, 2) == "\r\n") continue;
      gap = record.filled == 0;
      if (!gap) records_.push_back(std::move(record));
    }
    std::map<size_t, size_t> widths;
    for (size_t at = records_.size() / 2; at < records_.size(); ++at) {
      const size_t width = records_[at].cells.size();
      if (++widths[width] >= widths[width_] + (width < width_)) width_ = width;
    }
    for (size_t at = records_.size() / 2; at < records_.size(); ++at) {
      if (records_[at].cells.size() == width_) used_ = std::max(used_, records_[at].used);
    }
  }

  // Chooses the header, and gives marks by which separators are compared: the larger the better.
  std::tuple<size_t, bool, double> choose_header(const ReadOptions& options) {
    for (size_t at = 0; at < records_.size() && !options.expected_names.empty(); ++at) {
      const size_t found = count_expected(records_[at], options.expected_names);
      if (found > expected_found_) std::tie(header_, expected_found_) = std::pair(at, found);
      if (found == options.expected_names.size()) break;
    }
    if (expected_found_ == 0) {
      if (options.has_header != false) header_ = header_after_gap();
      while (header_ + 1 < records_.size() && is_title(header_, options.has_header != false)) ++header_;
    }
    if (records_.empty()) return {};
    const Record& header = records_[header_];
    const size_t fitting =
        std::count_if(records_.begin() + header_, records_.end(), [&](const Record& record) {
          return record.cells.size() >= header.used && record.used <= header.cells.size();
        });
    return {expected_found_, header.cells.size() > 1, static_cast<double>(fitting) / records_.size()};
  }

  Layout layout(std::string_view head, const ReadOptions& options) const {
    Layout layout;
    layout.too_wide = too_wide_;
    if (records_.empty()) return layout;
    const Record& header = records_[header_];
    layout.separator = separator_;
    layout.title_lines = header_;
    layout.expected_found = expected_found_;
    layout.records_seen = records_.size();
    layout.header_begin = layout.data_begin = header.begin;
    size_t width = header.used;  // trailing separators add no columns
    for (size_t at = header_; at < records_.size(); ++at) {
      if (records_[at].used <= header.cells.size()) width = std::max(width, records_[at].used);
    }
    if (options.has_header == false) {
      width = std::max(width, std::min(header.cells.size(), options.expected_names.size()));
      for (size_t column = 0; column < width; ++column) layout.names.push_back(std::to_string(column + 1));
      return layout;
    }
    for (size_t column = 0; column < width; ++column) layout.names.push_back(name_of(header, column));
    layout.header = head.substr(header.begin, header.end - header.begin);
    layout.data_begin = header.end + (head.substr(header.end, 2) == "\r\n" ? 2 : 1);
    if (!options.has_header && expected_found_ == 0) layout.doubt = doubt_about(header_);
    return layout;
  }

  // Whether every record has two cells and the first one's second comes again, as a label would.
  bool ends_with_labels() const {
    const auto is_pair = [](const Record& record) { return record.cells.size() == 2; };
    return records_.size() > 2 && std::all_of(records_.begin(), records_.end(), is_pair) &&
           std::any_of(records_.begin() + 1, records_.end(),
                       [&](const Record& record) { return record.text(1) == records_[0].text(1); });
  }

 private:
  static std::string name_of(const Record& header, size_t column) {
    const std::string name = to_nfc(header.text(column));
    return name.empty() ? fmt::format("Unnamed: {}", column) : name;
  }

  static size_t count_expected(const Record& record, const std::vector<std::string>& expected) {
    std::vector<std::string> names;
    for (size_t column = 0; column < record.cells.size(); ++column) names.push_back(name_of(record, column));
    const NameFinder finder(std::move(names));
    return std::count_if(expected.begin(), expected.end(), [&](const std::string& name) {
      return finder.find(name) || finder.is_ambiguous(name);
    });
  }

  // What the records below one say about its cells.
  struct Likeness {
    size_t number_columns = 0;
    size_t numbers = 0;    // its cells that are numbers above numbers
    size_t fractions = 0;  // those of them that are not plain digits
    size_t word_columns = 0;
    size_t repeated = 0;  // its words that come again below
    bool has_sentence = false;
  };

  Likeness likeness(size_t at) const {
    constexpr size_t kMostColumnsCompared = 200;
    constexpr size_t kMostRowsCompared = 60;
    Likeness like;
    for (size_t column = 0; column < std::min(records_[at].used, kMostColumnsCompared); ++column) {
      const std::string top = records_[at].text(column);
      size_t numbers = 0;
      size_t words = 0;
      bool repeated = false;
      for (size_t below = at + 1; below < std::min(records_.size(), at + kMostRowsCompared); ++below) {
        if (records_[below].repeats(records_[at])) continue;
        const std::string text = records_[below].text(column);
        if (text.empty() || is_number_marker(text)) continue;
        ++(read_number(text).is_number() ? numbers : words);
        repeated |= text == top;
      }
      if (numbers > words && !top.empty() && !is_number_marker(top)) {
        ++like.number_columns;
        if (!read_number(top).is_number()) continue;
        ++like.numbers;
        like.fractions += !is_all_digits(top);
      } else if (words > 0) {
        ++like.word_columns;
        like.repeated += repeated;
        like.has_sentence |= std::count(top.begin(), top.end(), ' ') >= 3 || top.size() > 24;
      }
    }
    return like;
  }

  Layout::Doubt doubt_about(size_t at) const {
    const Likeness like = likeness(at);
    if (like.numbers < like.number_columns) return Layout::Doubt::kNone;
    const bool half_repeat = like.repeated > 0 && 2 * like.repeated >= like.word_columns;
    // One name that is also a value proves little: "message,spam" is a header.
    const bool words_repeat =
        (half_repeat && (like.repeated > 1 || like.has_sentence)) || (like.repeated > 0 && like.numbers > 0);
    if (words_repeat || (like.word_columns == 0 && like.fractions > 0)) return Layout::Doubt::kLooksLikeData;
    return like.numbers > 0 || half_repeat ? Layout::Doubt::kCouldBeData : Layout::Doubt::kNone;
  }

  bool is_full(const Record& record) const {
    return record.used >= used_ && record.filled + record.text(0).empty() >= used_;
  }

  bool is_unlike_data(size_t at) const {
    const Likeness like = likeness(at);
    return like.numbers == 0 && like.repeated == 0 && at + 2 < records_.size();
  }

  // Notes such as "Date,2024-01-01" may be as wide as the table. An empty line and then names above numbers
  // end them.
  size_t header_after_gap() const {
    size_t tried = 0;
    for (size_t at = 1; at + 2 < records_.size() && tried < 3; ++at) {
      if (!records_[at].after_gap || !is_full(records_[at])) continue;
      ++tried;
      if (!is_unlike_data(at) || likeness(at).number_columns == 0) continue;
      // Rows that start as the table's do are data, and then this line is not the first header.
      const auto starts_with_number = [&](size_t line) {
        return read_number(records_[line].text(0)).is_number();
      };
      const bool follows_data = at > 1 && starts_with_number(at - 1) == starts_with_number(at + 1) &&
                                likeness(at - 1).numbers + likeness(at - 1).repeated > 1;
      return follows_data || starts_with_number(at - 1) ? 0 : at;
    }
    return 0;
  }

  // A title, a note or a row of group names: it does not fill the table's width, and a header follows.
  bool is_title(size_t at, bool header_follows) const {
    const Record& record = records_[at];
    const bool fits = record.cells.size() >= used_ && record.used <= width_;
    if (used_ < 2) return false;
    if (record.text(0).starts_with('#') && (!fits || records_[at + 1].text(0).starts_with('#') ||
                                            (record.text(0).starts_with("# ") && is_unlike_data(at + 1))))
      return true;
    if (is_full(record) && fits) return false;
    if (!header_follows) {
      return record.cells.size() == 1 ||
             (record.used == 1 && used_ > 2 && !read_number(record.text(0)).is_number());
    }
    if (record.filled == 1 && !is_full(record)) return true;
    for (size_t later = at + 1; later < records_.size() / 2 + 2 && later + 1 < records_.size(); ++later) {
      const Record& candidate = records_[later];
      if (!is_full(candidate) || candidate.used > width_) continue;
      const Likeness like = likeness(later);
      if (like.numbers > 0 || like.repeated > 0) return false;
      // Names above numbers are a header, unless both lines are full and the lower may be units.
      if (like.number_columns > 0) return true;
      return !is_full(record) && (candidate.after_gap || 2 * record.filled <= used_);
    }
    return false;
  }

  char separator_;
  bool too_wide_ = false;
  std::vector<Record> records_;
  size_t width_ = 0;  // the usual number of cells
  size_t used_ = 0;   // and how many of them hold data
  size_t header_ = 0;
  size_t expected_found_ = 0;
};

}  // namespace

Layout find_layout(std::string_view head, const ReadOptions& options) {
  if (options.separator) {
    Sample sample(head, *options.separator);
    sample.choose_header(options);
    return sample.layout(head, options);
  }
  Sample best(head, ',');
  auto best_marks = best.choose_header(options);
  // A tie goes to the later: commas turn up inside cells far more often than tabs do.
  for (const char separator : {'|', ';', '\t'}) {
    if (head.find(separator) == std::string_view::npos) continue;
    Sample sample(head, separator);
    const auto marks = sample.choose_header(options);
    if (std::get<bool>(marks) && marks >= best_marks)
      std::tie(best, best_marks) = std::pair(std::move(sample), marks);
  }
  if (options.lone_column_has_commas && options.has_header == false && !best.ends_with_labels()) {
    Sample lines(head, '\n');
    lines.choose_header(options);
    return lines.layout(head, options);
  }
  Layout layout = best.layout(head, options);
  if (!std::get<bool>(best_marks) && options.lone_column_has_commas) layout.separator = '\n';
  return layout;
}

}  // namespace nbayes
