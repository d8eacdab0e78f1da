#include "framework/capi/boundary.hpp"
#include "landweave/chunk_stream.hpp"
#include "landweave/job.hpp"

struct lw_job {
  static constexpr std::uint64_t kTag = 0x6c77'6a6f'6221'2121;
  static constexpr const char* kName = "job";

  std::uint64_t tag = kTag;
  landweave::Job job;
};

namespace landweave::capi {
namespace {

Request request_from(const lw_request* pointer) {
  const lw_request from = options_or(pointer, "lw_request");
  Request request{.keep = texts(from.keep), .threads = from.threads};
  if (from.seed != nullptr) request.seed = *from.seed;
  if (from.region != nullptr) request.region = *from.region;
  return request;
}

}  // namespace

extern "C" {

lw_status lw_generate(const lw_pipeline* pipeline, const lw_request* request, lw_world** world) {
  return guarded([&] {
    lw_world*& result = cleared(world, "world");
    result = new lw_world(opened(pipeline).pipeline.generate(request_from(request)));
  });
}

lw_status lw_generate_chunk(const lw_pipeline* pipeline, uint64_t seed, int64_t x, int64_t y, int64_t side,
                            lw_world** world) {
  return guarded([&] {
    lw_world*& result = cleared(world, "world");
    const Pipeline& loaded = opened(pipeline).pipeline;
    result = new lw_world(loaded.generate({.seed = seed, .region = chunk_area(loaded, {x, y}, side)}));
  });
}

lw_status lw_job_start(const lw_pipeline* pipeline, const lw_request* request, lw_job** job) {
  return guarded([&] {
    lw_job*& result = cleared(job, "job");
    result = new lw_job{.job = Job(opened(pipeline).pipeline, request_from(request))};
  });
}

lw_status lw_job_progress(const lw_job* job, uint32_t milliseconds, double* progress) {
  return guarded([&] {
    double& result = cleared(progress, "progress");
    result = opened(job).job.done(std::chrono::milliseconds(milliseconds)) ? 1 : job->job.progress();
  });
}

lw_status lw_job_cancel(lw_job* job) {
  return guarded([&] { opened(job).job.cancel(); });
}

lw_status lw_job_result(const lw_job* job, lw_world** world) {
  return guarded([&] {
    lw_world*& result = cleared(world, "world");
    result = new lw_world(opened(job).job.result());
  });
}

void lw_job_free(lw_job* job) { release(job); }

}  // extern "C"
}  // namespace landweave::capi
