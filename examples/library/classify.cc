// classify TRAINING.csv NEW.csv: prints a label for each row of NEW.csv.
#include <nbayes/io/descriptor.h>
#include <nbayes/report/prediction_formats.h>

int main(int count, char** paths) {
  using namespace nbayes;
  if (count != 3) return 2;
  const Model model = train(Dataset{{Input(paths[1])}, ReadOptions()}, TrainOptions());
  Output output;
  output.write = write_stdout;
  const auto labels = make_label_formatter(model, output);
  predict(Scorer(model), Dataset{{Input(paths[2])}, ReadOptions()}, PredictOptions(), *labels);
}
