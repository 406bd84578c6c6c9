#include "nbayes/io/output_file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>

namespace nbayes {
namespace {

namespace fs = std::filesystem;

// The file that a chain of links ends at, whether or not it exists yet.
fs::path behind_links(fs::path path) {
  std::error_code not_a_link;
  for (int hop = 0; hop < 40; ++hop) {
    const fs::path next = fs::read_symlink(path, not_a_link);
    if (not_a_link) break;
    path = path.parent_path() / next;
  }
  return path;
}

// Gives the unnamed file `unnamed` the name `draft` and renames it over `target`. Linux has no single
// call for this, so a child makes the two: killing us between them then cannot leave the draft behind.
bool link_and_rename(const char* unnamed, const char* draft, const char* target) {
  // NOLINTBEGIN(bugprone-unsafe-functions): the child makes only system calls
  const pid_t child = vfork();
  if (child == 0) {
    setsid();
    if (linkat(AT_FDCWD, unnamed, AT_FDCWD, draft, AT_SYMLINK_FOLLOW) != 0) _exit(errno);
    const int failure = rename(draft, target) == 0 ? 0 : errno;
    if (failure != 0) unlink(draft);
    _exit(failure);
  }
  // NOLINTEND(bugprone-unsafe-functions)
  int status = 0;
  if (child < 0 || waitpid(child, &status, 0) < 0) return false;
  errno = WIFEXITED(status) ? WEXITSTATUS(status) : EINTR;
  return errno == 0;
}

}  // namespace

OutputFile::OutputFile(const std::string& path) : name_(path) {
  struct stat status {};
  const bool exists = stat(path.c_str(), &status) == 0;
  if (path.empty() || path == "-" || path == "/dev/stdout") {
    name_ = "standard output";
    file_ = Descriptor(dup(STDOUT_FILENO));
  } else if (exists && (!S_ISREG(status.st_mode) || path == "/dev/stderr" || path.starts_with("/dev/fd/") ||
                        path.starts_with("/proc/"))) {
    file_ = Descriptor(open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
  } else if (exists ? access(path.c_str(), W_OK) == 0 : errno == ENOENT) {
    target_ = behind_links(path);
    open_draft();
    if (exists && file_.is_open()) {
      std::ignore = fchown(file_.number(), status.st_uid, status.st_gid);  // only root may keep another owner
      fchmod(file_.number(), status.st_mode & 0777);
    }
  }
  if (!file_.is_open()) fail_to("write to", name_);
}

OutputFile::~OutputFile() {
  if (draft_is_named_) unlink(draft_.c_str());
}

void OutputFile::open_draft() {
  const fs::path folder = fs::absolute(target_).parent_path();
  draft_ = folder / fmt::format(".nbayes-{}.tmp", getpid());
  if (access("/proc/self/fd", X_OK) == 0) {
    file_ = Descriptor(open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666));
  }
  if (file_.is_open()) return;
  // Some file systems have no unnamed files.
  file_ = Descriptor(open(draft_.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666));
  draft_is_named_ = file_.is_open();
}

void OutputFile::commit(std::string_view bytes) {
  write_all(file_.number(), bytes, name_);
  if (!target_.empty()) put_in_place();
}

void OutputFile::put_in_place() {
  // The old file goes only once the new one is on the disk.
  if (access(target_.c_str(), F_OK) == 0 && fdatasync(file_.number()) != 0) fail_to("write to", name_);
  const std::string unnamed = fmt::format("/proc/self/fd/{}", file_.number());
  const bool placed = draft_is_named_ ? rename(draft_.c_str(), target_.c_str()) == 0
                                      : link_and_rename(unnamed.c_str(), draft_.c_str(), target_.c_str());
  if (!placed) fail_to("replace", name_);
  draft_is_named_ = false;
}

}  // namespace nbayes
