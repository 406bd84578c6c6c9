#include "nbayes/stats/distinct_estimate.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace nbayes {

void DistinctEstimate::add(uint64_t hash) {
  hash = (hash ^ hash >> 32) * 0x9FB21C651E98DF25;  // a table's hash is not even enough in its top bits
  hash = (hash ^ hash >> 29) * 0xBF58476D1CE4E5B9;
  uint8_t& rank = ranks_[hash >> (64 - kBucketBits)];
  rank = std::max<uint8_t>(rank, std::countl_zero(hash << kBucketBits | 1) + 1);
}

double DistinctEstimate::value() const {
  std::array<uint32_t, 65> buckets_of_rank{};
  for (const uint8_t rank : ranks_) ++buckets_of_rank[rank];
  double sum = 0;
  for (int rank = 0; rank <= 64; ++rank) sum += std::ldexp(buckets_of_rank[rank], -rank);
  const auto buckets = static_cast<double>(ranks_.size());
  const double estimate = 0.7213 * buckets * buckets / sum;
  // While many buckets are empty, their number tells more.
  return estimate < 3 * buckets && buckets_of_rank[0] > 0 ? buckets * std::log(buckets / buckets_of_rank[0])
                                                          : estimate;
}

}  // namespace nbayes
