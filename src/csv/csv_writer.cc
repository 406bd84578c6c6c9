#include "nbayes/csv/csv_writer.h"

#include <algorithm>

#include "nbayes/io/error.h"

namespace nbayes {
namespace {

bool is_formula(std::string_view text) {
  if (text.starts_with('=')) return true;
  return (text.starts_with('+') || text.starts_with('-') || text.starts_with('@')) &&
         std::ranges::any_of(text, [](char byte) { return byte == '(' || byte == '|' || byte == '!'; });
}

}  // namespace

char* CsvStyle::write(char* out, std::string_view text) const {
  if (for_terminal) return CsvStyle{separator, verbatim}.write(out, printable(text));
  const bool guarded = !verbatim && is_formula(text);
  bool quoted = false;
  char* end = out;
  for (const char parting = separator; const char byte : text) {
    quoted |= (byte == parting) | (byte == '"') | (byte == '\n') | (byte == '\r');
    *end++ = byte;
  }
  if (!quoted && !guarded) return end;
  if (quoted) *out++ = '"';
  if (guarded) *out++ = '\'';
  for (const char byte : text) out = std::fill_n(out, byte == '"' ? 2 : 1, byte);
  if (quoted) *out++ = '"';
  return out;
}

void CsvStyle::append(std::string& out, std::string_view text) const {
  const size_t before = out.size();
  out.resize(before + room_for(text));
  out.resize(write(&out[before], text) - out.data());
}

std::string CsvStyle::line(const std::vector<std::string>& cells) const {
  std::string text;
  for (size_t at = 0; at < cells.size(); ++at) {
    if (at > 0) text += separator;
    append(text, cells[at]);
  }
  return text + '\n';
}

}  // namespace nbayes
