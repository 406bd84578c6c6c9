#include "nbayes/csv/text_feed.h"

#include <chrono>

#include "nbayes/io/error.h"

namespace nbayes {

bool TextFeed::fill(PaddedText& text, size_t size, int patience) {
  const size_t before = text.size();
  if (ended_ || before >= size) return false;
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(50);
  size_t filled = before;
  text.resize(size);
  try {
    while (filled < size && !ended_ && (patience == kForever || source_->ready(patience))) {
      const size_t count = source_->read(text.data() + filled, size - filled);
      filled += count;
      ended_ = count == 0;
      if (patience != kForever && std::chrono::steady_clock::now() > deadline) break;
    }
  } catch (const Error&) {
    failure_ = std::current_exception();
    ended_ = true;
  }
  text.resize(filled);
  if (ended_ && !failure_) text.append("\n");
  return ended_ || filled > before;
}

}  // namespace nbayes
