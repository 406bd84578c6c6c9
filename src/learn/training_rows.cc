#include "nbayes/learn/training_rows.h"

namespace nbayes {
namespace {

struct Pass {
  const Model& model;
  Labeller labeller;
  std::vector<int32_t> model_labels;  // by the labeller's
  uint64_t rows = 0;
};

class EncodingJob : public BlockJob {
 public:
  EncodingJob(Pass& pass, const ColumnMatch& match, std::unique_ptr<RowJob> job)
      : pass_(pass), encoder_(match), job_(std::move(job)) {}

  void prepare(const Block& block) override {
    pass_.labeller.read(block, labelled_);
    const StringIndex& seen = pass_.labeller.classes();
    while (pass_.model_labels.size() < seen.size()) {
      const auto label = pass_.model.find_class(seen[pass_.model_labels.size()]);
      pass_.model_labels.push_back(label ? static_cast<int32_t>(*label) : -1);
    }
    for (int32_t& label : labelled_.labels) label = pass_.model_labels[label];
    labelled_.drop_unlabelled();
    rows_before_ = std::exchange(pass_.rows, pass_.rows + labelled_.rows.size());
  }

  void work(const Block& block) override {
    encoder_.encode(block, labelled_.rows);
    encoder_.throw_if_faulty();
    job_->work({encoder_.evidence(), labelled_, rows_before_});
  }

  void finish(const Block& /*block*/) override {
    job_->finish({encoder_.evidence(), labelled_, rows_before_});
  }

 private:
  Pass& pass_;
  Encoder encoder_;
  std::unique_ptr<RowJob> job_;
  LabelledRows labelled_;
  uint64_t rows_before_ = 0;
};

}  // namespace

void TrainingRows::scan(const Model& model, const std::function<std::unique_ptr<RowJob>()>& make_job) const {
  Pass pass{model, Labeller(folds_), {}};
  ReadOptions options = ColumnMatch::read_options(model, data_.options, true);
  options.notify = [](const std::string&) {};  // the first pass has said it all
  for (const Input& input : data_.inputs) {
    TableReader table(input, options);
    if (table.names().empty()) continue;
    const ColumnMatch match(model, table);
    pass.labeller.open(match, true);
    table.run([&] { return std::make_unique<EncodingJob>(pass, match, make_job()); });
  }
}

}  // namespace nbayes
