#include "nbayes/report/progress_bar.h"

#include <fmt/core.h>

#include <cstdio>
#include <utility>

namespace nbayes {

void ProgressBar::update(uint64_t done, uint64_t total) {
  constexpr uint64_t kCells = 20;
  const std::lock_guard lock(mutex_);
  if (Clock::now() < next_drawing_) return;
  next_drawing_ = Clock::now() + std::chrono::milliseconds(100);
  std::string line = "\r\x1b[K";
  if (total >= done && total > 0) {
    for (uint64_t cell = 0; cell < kCells; ++cell) line += cell < kCells * done / total ? "█" : "░";
    line += fmt::format(" {:3}%  ", 100 * done / total);
  }
  line += fmt::format("{} MB", done / 1'000'000);
  std::fputs(line.c_str(), stderr);
  drawn_ = true;
}

void ProgressBar::print(std::string_view text) {
  const std::lock_guard lock(mutex_);
  if (std::exchange(drawn_, false)) std::fputs("\r\x1b[K", stderr);
  std::fwrite(text.data(), 1, text.size(), stderr);
}

}  // namespace nbayes
