#pragma once

namespace landweave {

/// All that Landweave needs of MPI. It is a module of its own, so that only a launch by mpiexec pays for loading MPI.
/// An error in any call ends the whole job.
struct MpiModule {
  void (*start)(int* rank, int* size);
  /// Copies the bytes, and never blocks.
  void (*send)(int rank, const char* bytes, int size);
  /// Whether a message waits, without blocking.
  bool (*probe)(int* rank, int* size);
  void (*receive)(int rank, char* bytes, int size);
  void (*finish)();
};

}  // namespace landweave
