#include "learn/set_aside.h"

#include <cstring>

#include "nbayes/cell/level.h"

namespace nbayes {

SetAside::SetAside(const ColumnStatistics& counted) {
  if (counted.levels.size() <= kMostLevels) spool_.emplace();
  for (uint32_t group = 0; group < counted.counts.size(); ++group) {
    for (size_t level = 0; level < counted.levels.size(); ++level) {
      if (counted.counts[group][level] > 0) add(counted.levels[level], group, counted.counts[group][level]);
    }
  }
}

void SetAside::add(std::string_view text, uint32_t group, double weight) {
  distinct_.add(TextKey::of(text).hash());
  cells_ += weight;
  if (!spool_) return;
  const Entry entry{group, static_cast<uint32_t>(text.size()), weight};
  recent_.append(reinterpret_cast<const char*>(&entry), sizeof entry).append(text);
}

double SetAside::review() {
  const double distinct = distinct_.value();
  if (distinct > 1.03 * kMostLevels) spool_.reset();  // beyond the estimate's error
  if (spool_) spool_->append(recent_);
  recent_.clear();
  return distinct / cells_;
}

ColumnStatistics SetAside::restore(size_t groups, DecimalMark mark) {
  ColumnStatistics counted;
  counted.fit_counts(groups);
  if (!spool_) return counted;
  const auto source = spool_->replay();
  std::string held;
  std::string chunk(1 << 16, '\0');
  while (const size_t size = source->read(chunk.data(), chunk.size())) {
    held.append(chunk, 0, size);
    size_t at = 0;
    for (Entry entry{}; at + sizeof entry <= held.size(); at += sizeof entry + entry.size) {
      std::memcpy(&entry, &held[at], sizeof entry);
      if (at + sizeof entry + entry.size > held.size()) break;
      const size_t level = counted.levels.add(canonical_level({&held[at + sizeof entry], entry.size}, mark));
      std::vector<double>& counts = counted.counts[entry.group];
      counts.resize(counted.levels.size());
      counts[level] += entry.weight;
    }
    held.erase(0, at);
  }
  counted.fit_counts(groups);
  return counted;
}

}  // namespace nbayes
