// Any bytes as a model file: it must be refused with an Error, or score without a fault.

#include "fuzzing.h"
#include "nbayes/csv/csv_writer.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
  using namespace nbayes;
  try {
    const Model model = model_from_json({reinterpret_cast<const char*>(bytes), size}, "fuzz");
    std::vector<std::string> cells;
    for (const Feature& feature : model.features)
      cells.emplace_back(feature.levels.empty() ? "2" : feature.levels[0]);
    const CsvStyle csv{',', true};
    const std::string rows = csv.line(cells) + csv.line(std::vector<std::string>(cells.size(), "?"));
    predict_all(model, {{Input::from_text("rows", csv.line(model.feature_names()) + rows)}, {}});
  } catch (const Error&) {
    return 0;
  }
  return 0;
}
