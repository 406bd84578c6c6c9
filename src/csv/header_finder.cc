#include "csv/header_finder.h"

#include <algorithm>

#include "nbayes/cell/missing.h"
#include "nbayes/cell/number.h"

namespace nbayes {

namespace {

class HeaderRules {
 public:
  explicit HeaderRules(const RecordSample& sample)
      : records_(sample.records), width_(sample.width), used_(sample.used) {}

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
      const Likeness above = likeness(at - 1);
      const bool follows_data = at > 1 && starts_with_number(at - 1) == starts_with_number(at + 1) &&
                                above.numbers + above.repeated > 1;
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

 private:
  const std::vector<Record>& records_;
  size_t width_;
  size_t used_;
};

}  // namespace

size_t count_titles(const RecordSample& sample, bool has_header) {
  const HeaderRules rules(sample);
  size_t titles = has_header ? rules.header_after_gap() : 0;
  while (titles + 1 < sample.records.size() && rules.is_title(titles, has_header)) ++titles;
  return titles;
}

Layout::Doubt doubt_about_header(const RecordSample& sample, size_t at) {
  return HeaderRules(sample).doubt_about(at);
}

}  // namespace nbayes
