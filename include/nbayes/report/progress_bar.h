#pragma once

#include <chrono>
#include <cstdint>
#include <mutex>
#include <string_view>

namespace nbayes {

/// Standard error: messages, and below them a progress bar once work has taken over a second.
class ProgressBar {
 public:
  ProgressBar() = default;
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { print(""); }

  /// `total` is 0 if it is not known.
  void update(uint64_t done, uint64_t total);

  /// Wipes the bar and writes `text`.
  void print(std::string_view text);

 private:
  using Clock = std::chrono::steady_clock;

  std::mutex mutex_;
  Clock::time_point next_drawing_ = Clock::now() + std::chrono::seconds(1);
  bool drawn_ = false;
};

}  // namespace nbayes
