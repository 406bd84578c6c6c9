#include "nbayes/learn/training_rows.h"
#include "nbayes/model/encoder.h"

namespace nbayes {
namespace {

struct Pass {
  const Model& model;
  const TrainingRows::Filter& wanted;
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
    if (pass_.wanted) drop_unwanted();
    encoder_.encode(block, labelled_.rows);
    encoder_.throw_if_faulty();
    job_->work({encoder_.evidence(), labelled_, numbers_});
  }

  void finish(const Block& /*block*/) override { job_->finish({encoder_.evidence(), labelled_, numbers_}); }

 private:
  void drop_unwanted() {
    numbers_.clear();
    for (size_t at = 0; at < labelled_.rows.size(); ++at) {
      if (pass_.wanted(rows_before_ + at)) {
        numbers_.push_back(rows_before_ + at);
      } else {
        labelled_.labels[at] = -1;
      }
    }
    labelled_.drop_unlabelled();
  }

  Pass& pass_;
  Encoder encoder_;
  std::unique_ptr<RowJob> job_;
  LabelledRows labelled_;
  uint64_t rows_before_ = 0;
  std::vector<uint64_t> numbers_;
};

}  // namespace

uint64_t TrainingRows::scan(const Model& model, const std::function<std::unique_ptr<RowJob>()>& make_job,
                            const Filter& wanted) const {
  Pass pass{model, wanted, Labeller(folds_), {}};
  ReadOptions options = ColumnMatch::read_options(model, data_.options, true);
  options.notify = [](const std::string&) {};  // the first pass has said it all
  for (const Input& input : data_.inputs) {
    TableReader table(input, options);
    if (table.names().empty()) continue;
    const ColumnMatch match(model, table);
    pass.labeller.open(match, true);
    table.run([&] { return std::make_unique<EncodingJob>(pass, match, make_job()); });
  }
  return pass.rows;
}

uint64_t TrainingRows::visit(const Model& model, const std::function<void(const EncodedRows&)>& on_block,
                             const Filter& wanted) const {
  struct Visit : RowJob {
    explicit Visit(const std::function<void(const EncodedRows&)>& function) : call(function) {}
    void finish(const EncodedRows& rows) override { call(rows); }
    const std::function<void(const EncodedRows&)>& call;
  };
  return scan(
      model, [&] { return std::make_unique<Visit>(on_block); }, wanted);
}

}  // namespace nbayes
