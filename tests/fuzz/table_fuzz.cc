// Any bytes as a table: training and predicting must succeed or throw an Error. The first bytes choose the
// options.

#include "fuzzing.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
  using namespace nbayes;
  if (size < 2) return 0;
  Dataset data{{Input::from_text("fuzz", {reinterpret_cast<const char*>(bytes) + 2, size - 2})}, {}};
  data.options.threads = 1;
  data.options.block_bytes = bytes[0];
  data.options.lenient = (bytes[1] & 1) != 0;
  if ((bytes[1] & 2) != 0) data.options.has_header = (bytes[1] & 4) != 0;
  TrainOptions options;
  if ((bytes[1] & 8) != 0) options.types.push_back({"*", static_cast<ColumnType>((bytes[1] >> 4) % 6)});
  options.model.ngrams = 1 + (bytes[1] >> 7);
  std::string saved;
  try {
    saved = model_to_json(train(data, options));
  } catch (const Error&) {
    return 0;
  }
  predict_all(model_from_json(saved, "fuzz"), data);  // what training wrote must load
  return 0;
}
