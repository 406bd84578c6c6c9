#include "nbayes/report/model_report.h"

#include "nbayes/report/figures.h"
#include "nbayes/report/text_table.h"

namespace nbayes {

void write_model_report(const Scorer& scorer, const ModelView& /*view*/, const Output& output) {
  for (const Summary& summary : scorer.describe()) {
    TextTable table("lr");
    std::vector<std::string> cells = {fitted(summary.name, 40)};
    for (const std::string& label : scorer.model().classes) cells.push_back(fitted(label, 20));
    table.add(cells);
    for (size_t item = 0; item < summary.items.size(); ++item) {
      cells = {"  " + fitted(summary.items[item], 40)};
      for (const auto& values : summary.values) cells.push_back(decimals(values[item], output.precision));
      table.add(cells);
    }
    output.write(table.render() + '\n');
  }
}

}  // namespace nbayes
