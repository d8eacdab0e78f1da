#pragma once

#include <deque>
#include <vector>

#include "framework/batch/crew.hpp"
#include "framework/mpi/module.hpp"

namespace landweave::batch {

/// The processes that mpiexec started or, without it, this one alone. Rank 0 leads; the others ask it for units, and
/// run them with a crew of their own.
class Ranks {
 public:
  explicit Ranks(std::string identity);
  Ranks(const Ranks&) = delete;
  ~Ranks() { part(); }

  int size() const { return size_; }
  bool leads() const { return rank_ == 0; }
  /// Dismisses the others or waits to be dismissed, and leaves MPI.
  void part();

  /// For the other ranks: works until dismissed. An error goes to the leader, which reports it.
  void serve(Job& job, const BatchOptions& options);

  /// For the leader: takes in what the others have sent.
  void collect(std::vector<Harvest>& harvests);
  bool wanted() const { return !wanting_.empty(); }
  void assign(const Unit& unit);

 private:
  enum class Word : char { want, unit, harvest, stop, farewell };
  struct Message {
    int rank = 0;
    Word word = Word::want;
    std::string body;
  };

  void send(int rank, Word word, std::string body = {}) const;
  std::optional<Message> receive();
  void await(Word word, int count);

  std::string identity_;
  const MpiModule* mpi_ = nullptr;
  int rank_ = 0, size_ = 1;
  bool dismissed_ = false;
  std::deque<int> wanting_;
};

/// Throws if the caller wants the work to stop.
void report_progress(const BatchOptions& options, const BatchProgress& progress);

}  // namespace landweave::batch
