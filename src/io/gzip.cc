#define ZLIB_CONST
#include <fmt/core.h>
#include <zlib.h>

#include "io/filter.h"
#include "nbayes/io/error.h"

namespace nbayes {
namespace {

constexpr std::string_view kGzipMagic = "\x1f\x8b";

class Inflater : public Filter {
 public:
  Inflater(std::unique_ptr<ByteSource> source, std::string name)
      : Filter(std::move(source), std::string(kGzipMagic)), name_(std::move(name)) {
    if (inflateInit2(&stream_, 16 + MAX_WBITS) != Z_OK) throw std::bad_alloc();
  }
  ~Inflater() override { inflateEnd(&stream_); }

 private:
  size_t convert(std::string_view& input, std::string& output) override {
    while (true) {
      if (between_members_) {
        input.remove_prefix(std::min(input.find_first_not_of('\0'), input.size()));  // tape padding
        if (input.empty()) return 0;
        inflateReset(&stream_);
      }
      stream_.next_in = reinterpret_cast<const Bytef*>(input.data());
      stream_.avail_in = input.size();
      stream_.next_out = reinterpret_cast<Bytef*>(output.data());
      stream_.avail_out = output.size();
      const int status = inflate(&stream_, Z_NO_FLUSH);
      input.remove_prefix(input.size() - stream_.avail_in);
      between_members_ = status == Z_STREAM_END;
      // zlib repeats an error at the next call, so the good bytes before it go out first.
      if (stream_.avail_out < output.size()) return output.size() - stream_.avail_out;
      if (status == Z_OK || status == Z_BUF_ERROR) return 0;
      if (!between_members_) fail("is damaged");
    }
  }

  void check_end(std::string_view /*left*/) override {
    if (!between_members_) fail("ends too early");
  }

  [[noreturn]] void fail(std::string_view how) const {
    throw Error(fmt::format("{}: the gzip data {}. Copy or compress the file again.", name_, how));
  }

  std::string name_;
  z_stream stream_{};
  bool between_members_ = false;
};

// Gives back the bytes that were taken to look for the magic number, then the rest.
class Resumed : public ByteSource {
 public:
  Resumed(std::string taken, std::unique_ptr<ByteSource> rest)
      : taken_(std::move(taken)), rest_(std::move(rest)) {}

  size_t read(char* into, size_t capacity) override {
    if (taken_.empty()) return rest_->read(into, capacity);
    const size_t size = taken_.copy(into, capacity);
    taken_.erase(0, size);
    return size;
  }

  bool ready(int milliseconds) override { return !taken_.empty() || rest_->ready(milliseconds); }

 private:
  std::string taken_;
  std::unique_ptr<ByteSource> rest_;
};

}  // namespace

std::unique_ptr<ByteSource> gunzipped(std::unique_ptr<ByteSource> source, const std::string& name) {
  std::string taken;
  for (char byte = 0; kGzipMagic.starts_with(taken) && source->read(&byte, 1) == 1;) {
    taken += byte;
    if (taken == kGzipMagic) return std::make_unique<Inflater>(std::move(source), name);
  }
  return std::make_unique<Resumed>(std::move(taken), std::move(source));
}

}  // namespace nbayes
