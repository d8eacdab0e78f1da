#include "tools/studio/supervisor.hpp"

#include "landweave/error.hpp"
#include "tools/studio/messages.hpp"

namespace landweave::studio {

std::string Supervisor::ask(const std::string& request) {
  const std::lock_guard lock(mutex_);
  const Watcher::Counts now = watcher_.changes();
  if (!worker_ || now.plugins != seen_.plugins) worker_.emplace(command_);
  worker_->take_errors();
  worker_->send((now.all != seen_.all ? message::kRequestAfterEdit : message::kRequest) + request);
  seen_ = now;
  interrupted_ = false;

  bool abandoned = false;
  while (const auto received = worker_->receive([&] { return abandoned = interrupted_; })) {
    if (received->starts_with(message::kReply)) return received->substr(1);
    watcher_.watch(received->substr(1), received->starts_with(message::kPluginPlace));
  }
  const std::string last_words = worker_->take_errors();
  worker_.reset();
  if (abandoned) throw Error(Status::cancelled, "generation was interrupted by a newer request");
  throw Error(Status::fault, last_words.empty() ? "the process that runs the passes ended without a word" : last_words);
}

}  // namespace landweave::studio
