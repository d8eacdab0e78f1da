#pragma once

#include "framework/batch/ranks.hpp"
#include "framework/batch/summary.hpp"

namespace landweave::batch {

struct Exhibit {
  std::string section, caption;
  Request request;
  std::string png{};  ///< Empty if there is no world to show.
};

/// Failing, matching, typical and extreme worlds. They are drawn in workers, like any other job.
std::vector<Exhibit> draw_gallery(const Pipeline& pipeline, const Summary& summary, BatchOptions options, Ranks& ranks);

/// A page that needs no other file, and no script.
std::string html_report(const Summary& summary, const std::vector<Exhibit>& gallery, const std::string& stamp);

}  // namespace landweave::batch
