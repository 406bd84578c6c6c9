#include "nbayes/report/screen.h"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "nbayes/cell/unicode.h"
#include "nbayes/io/error.h"

namespace nbayes {
namespace {

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

// Takes a colour code or a character off `text`.
std::string_view take_piece(std::string_view& text) {
  const std::string_view whole = text;
  if (text.front() == '\x1b') {
    text.remove_prefix(std::min(text.find('m'), text.size() - 1) + 1);
  } else {
    take_character(text);
  }
  return whole.substr(0, whole.size() - text.size());
}

}  // namespace

Screen Screen::of(int descriptor) {
  Screen screen;
  screen.is_terminal = isatty(descriptor) != 0;
  screen.has_colour = screen.is_terminal && environment("NO_COLOR").empty() && environment("TERM") != "dumb";
  winsize window{};
  if (screen.is_terminal && ioctl(descriptor, TIOCGWINSZ, &window) == 0 && window.ws_col > 0)
    screen.width = window.ws_col;
  if (const size_t columns = std::strtoul(environment("COLUMNS").data(), nullptr, 10); columns > 0)
    screen.width = columns;
  screen.width = std::clamp<size_t>(screen.width, 40, 1000);
  return screen;
}

std::string Screen::paint(Ink ink, std::string_view text) const {
  static constexpr std::array kCodes = {0, 1, 2, 32, 31, 33, 34, 35, 36};
  if (!has_colour || ink == Ink::kPlain || text.empty()) return std::string(text);
  return fmt::format("\x1b[{}m{}\x1b[0m", kCodes.at(static_cast<size_t>(ink)), text);
}

size_t painted_width(std::string_view text) {
  size_t width = 0;
  for (size_t code = 0; (code = text.find('\x1b')) != std::string_view::npos;) {
    width += display_width(text.substr(0, code));
    text.remove_prefix(std::min(text.find('m', code), text.size() - 1) + 1);
  }
  return width + display_width(text);
}

std::string fitted(std::string_view text, size_t width) {
  std::string shown = printable(text);
  if (display_width(shown) <= width) return shown;
  std::string_view rest = shown;
  size_t end = 0;
  for (size_t used = 0; !rest.empty(); end = shown.size() - rest.size()) {
    take_character(rest);
    used += display_width(std::string_view(shown).substr(end, shown.size() - rest.size() - end));
    if (used >= width) break;
  }
  return shown.substr(0, end) + "…";
}

std::string wrapped(std::string_view text, size_t width, std::string_view indent) {
  std::string lines;
  for (size_t used = 0; !text.empty();) {
    std::string_view word = text.substr(0, text.find(' ', 1));  // with the space before it
    text.remove_prefix(word.size());
    const auto new_line = [&] {
      (lines += '\n') += indent;
      used = indent.size();
    };
    // A word that fills much of a line, as Chinese does, is broken where the line ends.
    const size_t size = painted_width(word);
    if (word.front() == ' ' && used + (size > width * 2 / 3 ? 3 : size) > width) {
      new_line();
      word.remove_prefix(1);
    }
    while (!word.empty()) {
      const std::string_view piece = take_piece(word);
      if (used + painted_width(piece) > width) new_line();
      lines += piece;
      used += painted_width(piece);
    }
  }
  return lines + '\n';
}

}  // namespace nbayes
