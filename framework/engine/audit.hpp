#pragma once

#include <map>
#include <mutex>
#include <string>

#include "framework/pipeline/graph.hpp"

namespace landweave {

/// Stands between the engine and one pass. It makes each call several times, on copies of the layers with different
/// rubbish around them, and so sees what the pass reads and writes. Give it to a request as its observer.
class Auditor : public Observer {
 public:
  using Body = void (*)(const void* state, const lw_call* call);

  Auditor(std::string id, std::size_t tile_count, Observer* outer)
      : id_(std::move(id)), tile_count_(tile_count), outer_(outer) {}

  void running(const char* pass) override {
    if (outer_ != nullptr) outer_->running(pass);
  }
  void call(const Pass& pass, Body body, const lw_call& call);

  bool was_called() const { return called_; }
  Names problems() const;

 private:
  std::string id_;
  std::size_t tile_count_;
  Observer* outer_;
  std::mutex mutex_;
  bool called_ = false;
  std::map<std::string, Coord> problems_;  ///< With the halo that would mend it, if that is the trouble.
};

}  // namespace landweave
