#pragma once

#include <cstdint>
#include <vector>

namespace nbayes {

/// How many distinct values there are, to about 1%, in 16 KB: HyperLogLog (Flajolet and others, 2007).
class DistinctEstimate {
 public:
  void add(uint64_t hash);
  double value() const;

 private:
  static constexpr int kBucketBits = 14;

  // For each bucket, the longest run of leading zeros in its hashes, plus one.
  std::vector<uint8_t> ranks_ = std::vector<uint8_t>(1 << kBucketBits);
};

}  // namespace nbayes
