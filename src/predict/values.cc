#include <fmt/core.h>

#include <set>

#include "nbayes/cell/unicode.h"
#include "nbayes/csv/csv_writer.h"
#include "nbayes/predict/predict.h"

namespace nbayes {

// The values become a CSV file, so that they are read exactly as a file's cells are.
Dataset dataset_of_values(const Model& model, const std::vector<std::string>& arguments,
                          ReadOptions options) {
  std::vector<std::string> names = model.feature_names();
  names.push_back(model.target);
  const NameFinder columns(names);
  const CsvStyle csv{',', true};
  std::string header;
  std::string row;
  std::set<size_t> given;
  for (const std::string& argument : arguments) {
    const auto [name, value] = split_value(argument, columns);
    const auto column = columns.find(name);
    if (!column) throw Error(fmt::format("the model has no column {}.{}", quote(name), columns.advice(name)));
    if (!given.insert(*column).second) throw UsageError(fmt::format("{} is given twice.", quote(name)));
    csv.append(header, names[*column]);
    csv.append(row, trim(value.value_or("")));
    header += ',';
    row += ',';
  }
  options.separator = ',';
  options.has_header = true;
  options.encoding.clear();
  options.is_arguments = true;
  return {{Input::from_text("the values given", header + '\n' + row)}, options};
}

}  // namespace nbayes
