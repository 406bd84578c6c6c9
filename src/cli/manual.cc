// The manual page, in roff.

#include <fmt/core.h>

#include "command.h"
#include "generate.h"

namespace nbayes::cli {
namespace {

// Left alone, roff would set these characters as typographic ones, which a shell does not take when pasted.
std::string roff(std::string_view text) {
  static const std::map<char, std::string_view> escapes = {
      {'\\', "\\e"}, {'-', "\\-"}, {'\'', "\\(aq"}, {'`', "\\(ga"}, {'"', "\\(dq"}};
  std::string out = text.starts_with('.') ? "\\&" : "";
  for (const char& byte : text) {
    const auto escape = escapes.find(byte);
    out += escape != escapes.end() ? escape->second : std::string_view(&byte, 1);
  }
  return out;
}

std::string option_entry(const Option& option) {
  const std::string letter = option.letter != 0 ? fmt::format("\\fB\\-{}\\fR, ", option.letter) : "";
  const std::string value = option.value.empty() ? "" : fmt::format(" \\fI{}\\fR", roff(option.value));
  return fmt::format(".TP\n{}\\fB{}\\fR{}\n{}\n", letter, roff(option.name), value, roff(option.help));
}

std::string synopsis(const Command& command) {
  return fmt::format("\\fBnbayes {}\\fR {} [OPTIONS]\n.br\n", command.name, roff(command.usage));
}

std::string section(const Command& command) {
  std::string text = fmt::format(".SS {}\n{}{}\n", command.name, synopsis(command),
                                 roff(command.summary + " " + command.details));
  for (const Option& option : command.options) text += option_entry(option);
  text += ".PP\nExamples:\n.RS\n";
  for (const std::string& example : command.examples) text += roff(example) + "\n.br\n";
  return text + ".RE\n";
}

constexpr std::string_view kPage = R"(.TH NBAYES 1 "" "nbayes {version}" "User Commands"
.nh
.ad l
.SH NAME
nbayes \- naive Bayes for CSV files, with every prediction explained
.SH SYNOPSIS
{synopses}\fBnbayes \-\-generate\fR man|bash|zsh|fish
.br
\fBnbayes \-\-version\fR
.SH DESCRIPTION
.B nbayes
learns to predict one column of a table from the others.
It finds the separator and the column types by itself, and reads files, pipes and gzip.
Data goes to standard output and everything else to standard error.
.PP
.B \-\-generate
prints this page, or the completions for a shell.
.SH COMMANDS
{sections}.SH EXIT STATUS
0 on success, 1 for bad data or a failure to read or write, 2 for bad usage.
.SH ENVIRONMENT
.TP
.B NO_COLOR
Turns colour off.
.TP
.B NBAYES_SIMD
The highest instruction set to use: baseline, sse4 or avx2.
.TP
.B TMPDIR
Where input is set aside when it must be read twice.
.SH FILES
These are under the prefix of the installation, such as /usr.
.TP
.I share/nbayes/datasets
Small tables to try.
.TP
.I share/doc/nbayes
The full manual.
)";

}  // namespace

std::string manual_page() {
  std::string synopses;
  std::string sections;
  for (const Command& command : commands()) {
    synopses += synopsis(command);
    sections += section(command);
  }
  return fmt::format(kPage, fmt::arg("version", NBAYES_VERSION), fmt::arg("synopses", synopses),
                     fmt::arg("sections", sections));
}

}  // namespace nbayes::cli
