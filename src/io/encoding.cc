#include <fmt/core.h>
#include <iconv.h>

#include <algorithm>
#include <cerrno>

#include "io/filter.h"
#include "nbayes/io/error.h"

namespace nbayes {
namespace {

class Decoder : public Filter {
 public:
  Decoder(std::unique_ptr<ByteSource> source, std::string name, const std::string& encoding)
      : Filter(std::move(source), ""),
        name_(std::move(name)),
        encoding_(encoding),
        converter_(iconv_open("UTF-8", encoding.c_str())) {
    if (reinterpret_cast<intptr_t>(converter_) == -1) {
      throw UsageError(
          fmt::format("--encoding: {} is not known. `iconv -l` lists the names.", quote(encoding)));
    }
  }
  ~Decoder() override { iconv_close(converter_); }

 private:
  size_t convert(std::string_view& input, std::string& output) override {
    char* from = const_cast<char*>(input.data());
    char* to = output.data();
    size_t unread = input.size();
    size_t room = output.size();
    const bool invalid = iconv(converter_, &from, &unread, &to, &room) == size_t(-1) && errno == EILSEQ;
    input = {from, unread};
    if (invalid && to == output.data()) check_end(input);
    line_ += std::count(output.data(), to, '\n');
    return to - output.data();
  }

  void check_end(std::string_view left) override {
    if (left.empty()) return;
    throw Error(
        fmt::format("{}, line {}: the bytes {} are not {}. Give the file's real encoding with --encoding.",
                    name_, line_, quote(left.substr(0, 2)), printable(encoding_)));
  }

  std::string name_;
  std::string encoding_;
  iconv_t converter_;
  size_t line_ = 1;
};

}  // namespace

std::unique_ptr<ByteSource> decoded(std::unique_ptr<ByteSource> source, const std::string& name,
                                    const std::string& encoding) {
  return std::make_unique<Decoder>(std::move(source), name, encoding);
}

}  // namespace nbayes
