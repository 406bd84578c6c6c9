#pragma once

#include <functional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace nbayes {

/// Bad data or failed I/O. The message says where, what, and what to do.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Options or arguments that cannot be right whatever the data holds.
class UsageError : public Error {
 public:
  using Error::Error;
};

/// Receives a remark about the input that does not stop the work.
using Notify = std::function<void(const std::string&)>;

/// `text` with control characters and invalid bytes spelled out, so that a terminal shows it as text.
std::string printable(std::string_view text);

/// A user's text for a message: printable, shortened if long, in quotes.
std::string quote(std::string_view text);

/// A count. Weights can make it a fraction, whose last digits are then only rounding and are left off.
std::string amount(double count);

/// "1 row", "2 rows"; `plural` is for nouns that do not just add an s.
std::string count_of(double count, std::string_view noun, std::string_view plural = {});

/// " Did you mean 'x'?" for the choice nearest to `typed`, or nothing if none is near.
std::string did_you_mean(std::string_view typed, const std::vector<std::string>& choices);

}  // namespace nbayes
