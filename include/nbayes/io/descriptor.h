#pragma once

#include <string>
#include <string_view>
#include <utility>

namespace nbayes {

/// The reader of our output has gone, as after `| head`. This ends the program quietly.
struct ClosedPipe : std::exception {};

/// An open file descriptor, closed with its owner.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  int number() const { return number_; }
  bool is_open() const { return number_ >= 0; }

 private:
  int number_;
};

/// Throws "cannot ACTION NAME: the reason in errno".
[[noreturn]] void fail_to(std::string_view action, std::string_view name);

/// Writes all of `bytes` or throws.
void write_all(int descriptor, std::string_view bytes, std::string_view name);

void write_stdout(std::string_view bytes);

}  // namespace nbayes
