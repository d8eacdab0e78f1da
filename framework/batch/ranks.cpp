#include "framework/batch/ranks.hpp"

#include <fmt/format.h>

#include <thread>

#include "framework/platform/launcher.hpp"

namespace landweave::batch {

void report_progress(const BatchOptions& options, const BatchProgress& progress) {
  if (options.progress && !options.progress(progress)) throw Error(Status::cancelled, "interrupted");
}

Ranks::Ranks(std::string identity) : identity_(std::move(identity)) {
  const int launched = platform::launched_ranks();
  if (launched == 1) return;
  mpi_ = &platform::load_mpi();
  mpi_->start(&rank_, &size_);
  if (size_ == launched) return;
  mpi_->finish();
  throw Error(Status::fault, "this launcher is not MPICH's, so the ranks cannot find each other; use mpiexec.mpich");
}

void Ranks::send(int rank, Word word, std::string body) const {
  body += static_cast<char>(word);
  mpi_->send(rank, body.data(), static_cast<int>(body.size()));
}

std::optional<Ranks::Message> Ranks::receive() {
  Message message;
  int size = 0;
  // A probe that finds nothing may itself fetch a message from the network.
  if (mpi_ == nullptr || (!mpi_->probe(&message.rank, &size) && !mpi_->probe(&message.rank, &size)))
    return std::nullopt;
  message.body.resize(static_cast<std::size_t>(size));
  mpi_->receive(message.rank, message.body.data(), size);
  message.word = static_cast<Word>(message.body.back());
  message.body.pop_back();
  dismissed_ |= message.word == Word::stop;
  return message;
}

void Ranks::await(Word word, int count) {
  // MPI's own blocking calls spin, which would take a core from the workers.
  while (count > 0) {
    const std::optional<Message> message = receive();
    if (!message) std::this_thread::sleep_for(std::chrono::milliseconds(1));
    if (message && message->word == word) --count;
  }
}

void Ranks::part() {
  if (mpi_ == nullptr) return;
  if (leads()) {
    for (int rank = 1; rank < size_; ++rank) send(rank, Word::stop);
    await(Word::farewell, size_ - 1);
  } else {
    await(Word::stop, dismissed_ ? 0 : 1);
    send(0, Word::farewell);
  }
  mpi_->finish();
  mpi_ = nullptr;
  size_ = 1;
  wanting_.clear();
}

void Ranks::serve(Job& job, const BatchOptions& options) {
  try {
    Crew crew(job, Limits(options));
    for (int asked = 0; !dismissed_;) {
      report_progress(options, {});
      for (; asked < crew.room(); ++asked) send(0, Word::want, identity_);
      for (const Harvest& harvest : crew.collect(2)) send(0, Word::harvest, harvest.message());
      for (auto message = receive(); message && message->word == Word::unit; message = receive(), --asked) {
        Unpacker from{message->body};
        crew.assign({from.number(), from.number()});
      }
    }
  } catch (const Error& error) {
    send(0, Word::harvest, Harvest::message(error));
  }
}

void Ranks::collect(std::vector<Harvest>& harvests) {
  while (const std::optional<Message> message = receive()) {
    if (message->word == Word::harvest) {
      harvests.push_back(Harvest::from(message->body));
    } else if (message->body == identity_) {
      wanting_.push_back(message->rank);
    } else {
      throw Error(Status::bad_input, fmt::format("rank {} has another pipeline, other settings or another build of "
                                                 "the plugins than rank 0",
                                                 message->rank));
    }
  }
}

void Ranks::assign(const Unit& unit) {
  send(wanting_.front(), Word::unit, Packer().number(unit.first).number(unit.count).bytes);
  wanting_.pop_front();
}

}  // namespace landweave::batch
