#include "landweave/job.hpp"

#include <atomic>
#include <future>

namespace landweave {

class Job::Run : Observer {
 public:
  Run(const Pipeline& pipeline, Request request) : outer_(request.observer), relay_(request.stop, Relay{stop}) {
    request.observer = this;
    request.stop = stop.get_token();
    result = std::async(std::launch::async, [pipeline, request] { return pipeline.generate(request); });
  }
  ~Run() override {
    stop.request_stop();
    result.wait();
  }

  std::stop_source stop;
  std::atomic<double> share = 0;
  std::shared_future<Result> result;

 private:
  struct Relay {
    std::stop_source to;
    void operator()() { to.request_stop(); }
  };

  void running(const char* pass) override {
    if (outer_ != nullptr) outer_->running(pass);
  }
  void progress(double now) override {
    for (double before = share; before < now && !share.compare_exchange_weak(before, now);) continue;
    if (outer_ != nullptr) outer_->progress(now);
  }

  Observer* outer_;
  std::stop_callback<Relay> relay_;
};

Job::Job(const Pipeline& pipeline, const Request& request) : run_(std::make_unique<Run>(pipeline, request)) {}
Job::Job(Job&&) noexcept = default;
Job& Job::operator=(Job&&) noexcept = default;
Job::~Job() = default;

double Job::progress() const { return done() ? 1 : std::min(run_->share.load(), 0.99); }

bool Job::done(std::chrono::milliseconds patience) const {
  // The clock counts nanoseconds, which the longest patience would overflow.
  constexpr std::chrono::milliseconds kYear = std::chrono::years(1);
  return run_->result.wait_for(std::min(patience, kYear)) == std::future_status::ready;
}

void Job::cancel() { run_->stop.request_stop(); }

const Result& Job::result() const { return run_->result.get(); }

}  // namespace landweave
