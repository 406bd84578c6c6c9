#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <string>

namespace nbayes {

struct Outcome {
  int code = 0;
  std::string out;
  std::string err;
};

/// A test that runs the real binary in a scratch folder holding a copy of datasets/.
class Workspace : public testing::Test {
 protected:
  Workspace();
  ~Workspace() override;

  /// Runs a bash command line in the folder, with `nbayes` on the PATH and pipefail set.
  Outcome run(const std::string& command) const;

  /// The output of a command that must succeed.
  std::string out(const std::string& command) const;

  /// The standard error of a command that must exit with `code`.
  std::string err(const std::string& command, int code = 1) const;

  void write(const std::string& name, const std::string& content) const;
  std::string read(const std::string& name) const;

  std::filesystem::path folder_;
};

/// The whole of a file.
std::string read_file(const std::filesystem::path& path);

/// A path in the public data sets beside the checkout, or "" if it is not there.
std::string public_data(const std::string& name);

}  // namespace nbayes
