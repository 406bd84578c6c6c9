#include "nbayes/predict/query.h"

#include <unistd.h>

#include "common.h"
#include "nbayes/report/network_report.h"

namespace nbayes::cli {
namespace {

void run(const Arguments& arguments) {
  const Output output = make_output(arguments, isatty(STDOUT_FILENO) != 0 ? Format::kTable : Format::kCsv);
  const ModelNetwork source = ModelNetwork::load(model_input(arguments));
  report_answer(source.network,
                query(source, {arguments.positionals.begin() + 1, arguments.positionals.end()}), output);
}

}  // namespace

Command query_command() {
  return {
      "query",
      "NETWORK [VARIABLE...] [NAME=VALUE...]",
      "Find the probability of any variables given any others.",
      "NETWORK is a model or a BIF file. The answer is exact. With no VARIABLE, all of them are answered.",
      output_options() + general_options(),
      {"nbayes query virus.bif infected test=positive", "nbayes query melon.json 纹理 好瓜=是"},
      run};
}

}  // namespace nbayes::cli
