#include "support/workspace.h"

#include <sys/wait.h>

#include <cstdlib>
#include <fstream>
#include <sstream>

namespace nbayes {

namespace fs = std::filesystem;

Workspace::Workspace() {
  std::string path = fs::temp_directory_path() / "nbayes-test-XXXXXX";
  if (mkdtemp(path.data()) == nullptr) throw std::runtime_error("cannot create " + path);
  folder_ = fs::path(path) / "work";
  fs::copy(NBAYES_SOURCE_DIR "/datasets", folder_);
}

Workspace::~Workspace() {
  std::error_code ignored;
  fs::remove_all(folder_.parent_path(), ignored);
}

Outcome Workspace::run(const std::string& command) const {
  write("../command", "set -o pipefail; unset COLUMNS; PATH='" +
                          fs::path(NBAYES_BINARY).parent_path().string() + "':$PATH\n" + command);
  const int status =
      std::system(("cd '" + folder_.string() + "' && bash ../command </dev/null >../out 2>../err").c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read("../out"), read("../err")};
}

std::string Workspace::out(const std::string& command) const {
  const Outcome outcome = run(command);
  EXPECT_EQ(outcome.code, 0) << command << "\n" << outcome.err;
  return outcome.out;
}

std::string Workspace::err(const std::string& command, int code) const {
  const Outcome outcome = run(command);
  EXPECT_EQ(outcome.code, code) << command << "\n" << outcome.err;
  return outcome.err;
}

void Workspace::write(const std::string& name, const std::string& content) const {
  std::ofstream(folder_ / name, std::ios::binary) << content;
}

std::string Workspace::read(const std::string& name) const { return read_file(folder_ / name); }

std::string read_file(const fs::path& path) {
  std::ostringstream content;
  content << std::ifstream(path, std::ios::binary).rdbuf();
  return content.str();
}

std::string public_data(const std::string& name) {
  const fs::path path = fs::path(NBAYES_SOURCE_DIR "/../shared/data") / name;
  return fs::exists(path) ? path.string() : "";
}

}  // namespace nbayes
