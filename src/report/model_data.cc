#include "nbayes/report/model_report.h"

namespace nbayes {

void write_model_data(const Scorer& scorer, const ModelView& /*view*/, const Output& output) {
  output.write(output.csv().line({"feature", "type", "item", "class", "value"}));
  for (const Summary& summary : scorer.describe()) {
    for (size_t item = 0; item < summary.items.size(); ++item) {
      for (size_t label = 0; label < summary.values.size(); ++label) {
        std::string value;
        append_fixed(value, summary.values[label][item], output.precision);
        output.write(output.csv().line(
            {summary.name, summary.type, summary.items[item], scorer.model().classes[label], value}));
      }
    }
  }
}

}  // namespace nbayes
