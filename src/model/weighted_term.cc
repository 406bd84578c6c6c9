#include "nbayes/model/weighted_term.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "nbayes/stats/float_math.h"

namespace nbayes {
namespace {

using Table = std::vector<float>;

constexpr float kTiny = 1e-6F;  // stands in for an empty class in a denominator

// Spreads each count along one axis, whose states lie `stride` entries apart. A sweep up and a sweep down
// give the weights blur^d at a cost that does not depend on how far they reach.
void blur_along(Table& table, size_t stride, size_t states, const Axis& axis) {
  if (axis.blur == 0) return;
  const auto blur = static_cast<float>(axis.blur);
  const size_t last = (axis.groups - 1) * stride;
  for (size_t start = 0; start < table.size(); start += stride * states) {
    float* line = &table[start];
    for (size_t i = 0; i < last; ++i) line[i + stride] += blur * line[i];
    for (size_t end = last; end > 0; end -= stride) {
      for (size_t i = end - stride; i < end; ++i)
        line[i] = (1 - blur * blur) * line[i] + blur * line[i + stride];
    }
  }
}

// The sum of the `parts` equal slices of `table`.
Table sum_slices(std::span<const float> table, size_t parts) {
  Table sum(table.size() / parts);
  for (size_t start = 0; start < table.size(); start += sum.size()) {
    for (size_t i = 0; i < sum.size(); ++i) sum[i] += table[start + i];
  }
  return sum;
}

// Each axis's own blurred counts, at [state · classes + class].
std::vector<Table> margins_of(const Grid& grid, Table table, size_t classes) {
  std::vector<Table> margins(grid.axes().size());
  for (size_t axis = margins.size(); axis-- > 0;) {
    const size_t slice = table.size() / grid.states(axis);
    for (size_t start = 0; start < table.size(); start += slice) {
      const Table by_class = sum_slices(std::span(table).subspan(start, slice), slice / classes);
      margins[axis].insert(margins[axis].end(), by_class.begin(), by_class.end());
    }
    blur_along(margins[axis], classes, grid.states(axis), grid.axes()[axis]);
    table = sum_slices(table, grid.states(axis));
  }
  return margins;
}

// n(class) · P(a | class) · P(b | class) · ...
Table expect_independent(const std::vector<Table>& margins, Table totals, float left_out) {
  const size_t classes = totals.size();
  for (float& total : totals) total = std::max(total - left_out, kTiny);
  Table expected = totals;
  for (const Table& margin : margins) {
    Table wider(expected.size() * (margin.size() / classes));
    for (size_t entry = 0; entry < margin.size(); ++entry) {
      const size_t label = entry % classes;
      const float share = std::max(margin[entry] - left_out, 0.F) / totals[label];
      float* slice = &wider[entry / classes * expected.size()];
      for (size_t i = label; i < expected.size(); i += classes) slice[i] = share * expected[i];
    }
    expected = std::move(wider);
  }
  return expected;
}

// n(cell) · P(class)
Table expect_unrelated(const Table& observed, const Table& shares) {
  Table expected(observed.size());
  for (size_t start = 0; start < observed.size(); start += shares.size()) {
    const float rows = std::accumulate(&observed[start], &observed[start] + shares.size(), 0.F);
    for (size_t label = 0; label < shares.size(); ++label) expected[start + label] = rows * shares[label];
  }
  return expected;
}

}  // namespace

uint32_t Axis::state_of(uint32_t code, const Coding& coding) const {
  if (code >= coding.steps) return groups + code - coding.steps;
  return splits.empty() ? std::min(code, groups - 1)
                        : std::ranges::upper_bound(splits, code) - splits.begin();
}

std::string Axis::state_name(uint32_t state, const Coding& coding, const StringIndex& levels) const {
  if (state >= groups)
    return state == groups && coding.usual ? fmt::format("exactly {}", *coding.usual) : "missing";
  const auto first_step = [&](uint32_t group) {
    return splits.empty() || group == 0 ? group : splits[group - 1];
  };
  const uint32_t first = first_step(state);
  const uint32_t last = (state + 1 == groups ? coding.steps : first_step(state + 1)) - 1;
  if (coding.kind != Coding::Kind::kNumbers) {
    if (first == last) return std::string(levels[coding.levels[first]]);
    if (splits.empty()) return "any other";
    return fmt::format("{} to {}", levels[coding.levels[first]], levels[coding.levels[last]]);
  }
  return coding.name_of_bins(first, last);
}

Grid::Grid(std::vector<Axis> axes, std::span<const Coding> codings) : axes_(std::move(axes)) {
  for (const Axis& axis : axes_) {
    const Coding& coding = codings[axis.column];
    std::vector<uint32_t>& offsets = offsets_.emplace_back(coding.unknown());
    for (uint32_t code = 0; code < offsets.size(); ++code)
      offsets[code] = cells_ * axis.state_of(code, coding);
    cells_ *= states_.emplace_back(axis.states(coding));
  }
  for (std::vector<uint32_t>& offsets : offsets_) offsets.push_back(cells_);
}

void Grid::locate(std::span<const CodeColumn> columns, std::vector<uint32_t>& found) const {
  found.assign(columns[axes_[0].column].codes.size(), 0);
  for (size_t axis = 0; axis < axes_.size(); ++axis) {
    const uint32_t* column = columns[axes_[axis].column].codes.data();
    const uint32_t* offsets = offsets_[axis].data();
    for (size_t row = 0; row < found.size(); ++row) found[row] += offsets[column[row]];
  }
  const uint32_t outside = cells_;
  for (uint32_t& cell : found) cell = std::min(cell, outside);
}

std::vector<float> TermRatio::logs() const {
  const size_t classes = pseudo_rows.size();
  Table ratios(observed.size() + classes, 1);
  // k for every entry first, so that the division runs along the whole table.
  for (size_t i = 0; i < observed.size(); ++i) ratios[i] = i < classes ? pseudo_rows[i] : ratios[i - classes];
  for (size_t i = 0; i < observed.size(); ++i)
    ratios[i] = (observed[i] + ratios[i]) / (expected[i] + ratios[i]);
  take_logs(ratios);
  return ratios;
}

TermRatio term_ratio(const Grid& grid, std::span<const double> counts, size_t classes, float left_out) {
  TermRatio ratio;
  Table& observed = ratio.observed;
  observed.assign(counts.begin(), counts.begin() + grid.cells() * classes);
  const Table totals = sum_slices(observed, grid.cells());
  const float rows = std::accumulate(totals.begin(), totals.end(), kTiny);
  Table shares;
  for (const float total : totals) {
    shares.push_back(std::max(total, kTiny) / rows);
    ratio.pseudo_rows.push_back(kPseudoRows * shares.back());
  }
  const bool single = grid.axes().size() == 1;
  if (!single) ratio.expected = expect_independent(margins_of(grid, observed, classes), totals, left_out);
  for (size_t axis = 0, stride = classes; axis < grid.axes().size(); stride *= grid.states(axis++)) {
    blur_along(observed, stride, grid.states(axis), grid.axes()[axis]);
  }
  if (single) ratio.expected = expect_unrelated(observed, shares);
  for (float& count : observed) count = std::max(count - left_out, 0.F);
  // The class is one row smaller too, while `expected` still reckons with all of it.
  for (size_t i = 0; single && left_out > 0 && i < observed.size(); ++i) {
    observed[i] *= totals[i % classes] / std::max(totals[i % classes] - left_out, left_out);
  }
  return ratio;
}

}  // namespace nbayes
