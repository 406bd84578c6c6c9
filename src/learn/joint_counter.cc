#include "nbayes/learn/joint_counter.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace nbayes {
namespace {

double n_log_n(double n) { return n > 0 ? n * std::log(n) : 0; }

}  // namespace

JointCounter::JointCounter(const CodeTable& table)
    : table_(table),
      unweighted_(std::ranges::all_of(table.weights, [](double weight) { return weight == 1; })),
      all_rows_(table.weights.size()),
      cell_of_row_(table.weights.size()) {
  std::iota(all_rows_.begin(), all_rows_.end(), 0);
  for (size_t column = 0; column < table.columns.size(); ++column) {
    RowsByCode& sparse = sparse_.emplace_back();
    sparse.rows.resize(table.states[column] + 1);
    uint32_t row = 0;
    for (const int state : table.columns[column]) sparse.rows[state + 1].push_back(row++);
    sparse.commonest =
        std::ranges::max_element(sparse.rows, {}, &std::vector<uint32_t>::size) - sparse.rows.begin();
    sparse.rows[sparse.commonest] = std::vector<uint32_t>();
  }
}

void JointCounter::tally(const std::vector<uint32_t>& rows, std::span<double> counts) const {
  const auto count_as = [&](auto weight_of) {
    std::vector<decltype(weight_of(0))> sums(counts.size() + 1);
    for (const uint32_t row : rows) sums[cell_of_row_[row]] += weight_of(row);
    std::copy_n(sums.begin(), counts.size(), counts.begin());
  };
  // Neighbouring rows often share a cell, and an integer is ready for the next addition much sooner.
  if (unweighted_) return count_as([](uint32_t) { return 1; });
  count_as([&](uint32_t row) { return table_.weights[row]; });
}

std::span<const double> JointCounter::set_base(std::span<const int> columns) {
  size_t cells = 1;
  for (const int column : columns) cells *= table_.states[column];
  std::ranges::fill(cell_of_row_, 0);
  for (const int column : columns) {
    const size_t states = table_.states[column];
    const int* state = table_.columns[column].data();
    for (uint32_t& cell : cell_of_row_) {
      // kUnobserved is 2^32 - 1 here, so a missing value sends the row past the end, where it stays.
      cell = std::min<uint64_t>(uint64_t{cell} * states + static_cast<uint32_t>(*state++), cells);
    }
  }
  base_.resize(cells);
  tally(all_rows_, base_);
  return base_;
}

std::span<const double> JointCounter::count_with(int column) {
  const RowsByCode& sparse = sparse_[column];
  const size_t cells = base_.size();
  joint_.resize(sparse.rows.size() * cells);
  std::vector<double> rest = base_;
  for (size_t code = 0; code < sparse.rows.size(); ++code) {
    const auto counts = std::span(joint_).subspan(code * cells, cells);
    tally(sparse.rows[code], counts);
    for (size_t cell = 0; cell < cells; ++cell) rest[cell] -= counts[cell];
  }
  std::copy_n(rest.begin(), cells, &joint_[sparse.commonest * cells]);
  return std::span(joint_).subspan(cells, table_.states[column] * cells);
}

double information(std::span<const double> counts, size_t width) {
  std::vector<double> column_sums(width);
  double nats = 0;
  double total = 0;
  for (size_t first = 0; first < counts.size(); first += width) {
    double row_sum = 0;
    for (size_t i = 0; i < width; ++i) {
      nats += n_log_n(counts[first + i]);
      row_sum += counts[first + i];
      column_sums[i] += counts[first + i];
    }
    nats -= n_log_n(row_sum);
    total += row_sum;
  }
  for (const double sum : column_sums) nats -= n_log_n(sum);
  return nats + n_log_n(total);
}

}  // namespace nbayes
