#include "nbayes/io/spool.h"

#include <unistd.h>

#include <cstdlib>

namespace nbayes {
namespace {

constexpr size_t kMostInMemory = 256 << 10;

std::string temporary_folder() {
  const char* chosen = std::getenv("TMPDIR");
  return chosen != nullptr && *chosen != '\0' ? chosen : "/tmp";
}

std::string temporary_name() { return "a temporary file in " + temporary_folder() + " (TMPDIR moves it)"; }

}  // namespace

class Spool::Replay : public ByteSource {
 public:
  explicit Replay(const Spool& spool) : spool_(spool) {}

  size_t read(char* into, size_t capacity) override {
    const ssize_t size = position_ < spool_.stored_
                             ? pread(spool_.file_.number(), into, capacity, position_)
                             : spool_.recent_.copy(into, capacity, position_ - spool_.stored_);
    if (size < 0) fail_to("read", temporary_name());
    position_ += size;
    return size;
  }

 private:
  const Spool& spool_;
  uint64_t position_ = 0;
};

void Spool::append(std::string_view bytes) {
  recent_ += bytes;
  if (recent_.size() < kMostInMemory) return;
  if (!file_.is_open()) {
    std::string path = temporary_folder() + "/nbayes-XXXXXX";
    file_ = Descriptor(mkstemp(path.data()));
    if (!file_.is_open()) fail_to("create", temporary_name());
    unlink(path.c_str());
  }
  write_all(file_.number(), recent_, temporary_name());
  stored_ += recent_.size();
  recent_.clear();
}

std::unique_ptr<ByteSource> Spool::replay() const { return std::make_unique<Replay>(*this); }

}  // namespace nbayes
