#include "nbayes/model/model_stream.h"

#include <fmt/core.h>

#include <cctype>
#include <utility>

#include "nbayes/io/error.h"
#include "nbayes/model/model_file.h"

namespace nbayes {
namespace {

// Finds the brace that closes a JSON object. Whether the rest is sound is the parser's business.
class ObjectEnd {
 public:
  bool is_at(char byte) {
    if (std::exchange(escaped_, false)) return false;
    if (byte == '"') in_string_ = !in_string_;
    if (in_string_) {
      escaped_ = byte == '\\';
      return false;
    }
    depth_ += byte == '{';
    return byte == '}' && --depth_ == 0;
  }

 private:
  int64_t depth_ = 0;
  bool in_string_ = false;
  bool escaped_ = false;
};

}  // namespace

void for_each_model(const Input& input, const std::function<void(Model, const std::string&)>& take) {
  size_t taken = 0;
  std::string text;
  const auto hand_on = [&] {
    const std::string name = ++taken == 1 ? input.name() : fmt::format("model {} of {}", taken, input.name());
    if (text.starts_with(kByteOrderMark)) text.erase(0, kByteOrderMark.size());
    take(model_from_json(text, name), name);
    text.clear();
  };
  const auto source = input.open();
  ObjectEnd end;
  std::string chunk(1 << 16, '\0');
  while (const size_t size = source->read(chunk.data(), chunk.size())) {
    for (const char byte : std::string_view(chunk.data(), size)) {
      if (text.empty() && std::isspace(static_cast<unsigned char>(byte)) != 0) continue;
      text += byte;
      if (end.is_at(byte)) hand_on();
    }
    if (text.size() > kMostModelBytes) {
      throw Error(fmt::format("{} is over the limit of {} MB for a model. Is it the right file?",
                              input.name(), kMostModelBytes >> 20));
    }
  }
  if (taken == 0 || !text.empty()) hand_on();  // empty or cut short, which the parser will say
}

}  // namespace nbayes
