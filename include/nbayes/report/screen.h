#pragma once

#include <string>
#include <string_view>

namespace nbayes {

/// Where readable output goes: how wide it is and whether it takes colour.
struct Screen {
  enum class Ink { kPlain, kBold, kFaint, kGreen, kRed, kYellow, kBlue, kMagenta, kCyan };

  size_t width = 100;
  bool is_terminal = false;
  bool has_colour = false;

  /// The screen behind a file descriptor. COLUMNS sets the width, and NO_COLOR turns colour off.
  static Screen of(int descriptor);

  /// `text` must already be printable.
  std::string paint(Ink ink, std::string_view text) const;
};

/// The columns that printable text fills, its colour codes aside.
size_t painted_width(std::string_view text);

/// A user's text made printable and, if need be, cut to `width` columns with an ellipsis.
std::string fitted(std::string_view text, size_t width);

/// Printable text, which may be painted, as lines of at most `width`
/// columns. Later lines start with `indent`.
std::string wrapped(std::string_view text, size_t width, std::string_view indent = "");

}  // namespace nbayes
