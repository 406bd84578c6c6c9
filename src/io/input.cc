#include "nbayes/io/input.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

#include "nbayes/io/error.h"

namespace nbayes {
namespace {

constexpr size_t kChunk = 1 << 16;

class FileSource : public ByteSource {
 public:
  FileSource(const std::string& path, std::string name, Progress progress)
      : name_(std::move(name)),
        file_(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC)),
        progress_(std::move(progress)) {
    struct stat status {};
    if (!file_.is_open() || fstat(file_.number(), &status) != 0) fail_to("open", name_);
    regular_ = S_ISREG(status.st_mode);
    if (regular_) total_ = status.st_size;
    // A larger pipe lets the writer run ahead while we work. Refusal costs only speed.
    if (S_ISFIFO(status.st_mode)) fcntl(file_.number(), F_SETPIPE_SZ, 1 << 20);
  }

  size_t read(char* into, size_t capacity) override {
    while (!ended_) {
      const ssize_t size = ::read(file_.number(), into, capacity);
      if (size > 0) {
        done_ += size;
        if (progress_) progress_(done_, total_);
        return size;
      }
      ended_ = size == 0;
      if (!ended_ && errno != EINTR && errno != EAGAIN) fail_to("read", name_);
      ready(-1);
    }
    return 0;
  }

  bool ready(int milliseconds) override {
    pollfd request{file_.number(), POLLIN, 0};
    return regular_ || ended_ || poll(&request, 1, milliseconds) > 0;
  }

 private:
  std::string name_;
  Descriptor file_;
  Progress progress_;
  bool regular_ = false;
  bool ended_ = false;
  uint64_t done_ = 0;
  uint64_t total_ = 0;
};

// Keeps the spool alive, so that a stream may outlive its Input.
class SpoolSource : public ByteSource {
 public:
  explicit SpoolSource(std::shared_ptr<const Spool> spool)
      : spool_(std::move(spool)), replay_(spool_->replay()) {}

  size_t read(char* into, size_t capacity) override { return replay_->read(into, capacity); }

 private:
  std::shared_ptr<const Spool> spool_;
  std::unique_ptr<ByteSource> replay_;
};

}  // namespace

Input::Input(const std::string& path)
    : path_(path), name_(path == "-" ? "standard input" : printable(path)) {}

Input Input::from_text(const std::string& name, std::string_view text) {
  auto spool = std::make_shared<Spool>();
  spool->append(text);
  Input input(name);
  input.path_.clear();
  input.spool_ = std::move(spool);
  return input;
}

void Input::make_rereadable() {
  if (spool_ || (path_ != "-" && is_file(path_))) return;
  auto spool = std::make_shared<Spool>();
  FileSource source(path_, name_, {});
  std::string chunk(kChunk, '\0');
  while (const size_t size = source.read(chunk.data(), chunk.size())) spool->append({chunk.data(), size});
  spool_ = std::move(spool);
}

std::unique_ptr<ByteSource> Input::open(const std::string& encoding, const Progress& progress) const {
  auto source = gunzipped(spool_ ? std::unique_ptr<ByteSource>(std::make_unique<SpoolSource>(spool_))
                                 : std::make_unique<FileSource>(path_, name_, progress),
                          name_);
  return encoding.empty() ? std::move(source) : decoded(std::move(source), name_, encoding);
}

std::string Input::read_all(size_t limit, const std::string& encoding) const {
  const auto source = open(encoding);
  std::string text;
  std::string chunk(kChunk, '\0');
  while (const size_t size = source->read(chunk.data(), chunk.size())) {
    if (text.size() + size > limit) {
      throw Error(fmt::format("{} is over the limit of {} MB for this kind of file. Is it the right file?",
                              name_, limit >> 20));
    }
    text.append(chunk, 0, size);
  }
  if (text.starts_with(kByteOrderMark)) text.erase(0, kByteOrderMark.size());
  return text;
}

bool Input::is_file(const std::string& path) const {
  struct stat ours {};
  struct stat theirs {};
  const bool exists = (path_ == "-" ? fstat(STDIN_FILENO, &ours) : stat(path_.c_str(), &ours)) == 0;
  return exists && S_ISREG(ours.st_mode) && stat(path.c_str(), &theirs) == 0 &&
         ours.st_dev == theirs.st_dev && ours.st_ino == theirs.st_ino;
}

}  // namespace nbayes
