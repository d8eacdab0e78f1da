#include "framework/mpi/module.hpp"

#include <mpi.h>

#include <list>
#include <string>

namespace {

struct Parcel {
  std::string bytes;
  MPI_Request request = MPI_REQUEST_NULL;
};

/// MPI need not buffer a message, so two ranks in MPI_Send could wait for each other. Sends wait here instead.
std::list<Parcel>& outbox() {
  static std::list<Parcel> parcels;
  return parcels;
}

bool has_left(Parcel& parcel) {
  int done = 0;
  MPI_Test(&parcel.request, &done, MPI_STATUS_IGNORE);
  return done != 0;
}

void send_later(int rank, const char* bytes, int size) {
  Parcel& parcel = outbox().emplace_back(Parcel{{bytes, static_cast<std::size_t>(size)}});
  MPI_Isend(parcel.bytes.data(), size, MPI_BYTE, rank, 0, MPI_COMM_WORLD, &parcel.request);
}

}  // namespace

extern "C" const landweave::MpiModule landweave_mpi;

const landweave::MpiModule landweave_mpi{
    .start =
        [](int* rank, int* size) {
          MPI_Init(nullptr, nullptr);
          MPI_Comm_rank(MPI_COMM_WORLD, rank);
          MPI_Comm_size(MPI_COMM_WORLD, size);
        },
    .send = send_later,
    .probe =
        [](int* rank, int* size) {
          outbox().remove_if(has_left);
          int waiting = 0;
          MPI_Status status;
          MPI_Iprobe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &waiting, &status);
          if (waiting == 0) return false;
          *rank = status.MPI_SOURCE;
          MPI_Get_count(&status, MPI_BYTE, size);
          return true;
        },
    .receive = [](int rank, char* bytes,
                  int size) { MPI_Recv(bytes, size, MPI_BYTE, rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE); },
    .finish =
        [] {
          for (Parcel& parcel : outbox()) MPI_Wait(&parcel.request, MPI_STATUS_IGNORE);
          outbox().clear();
          MPI_Finalize();
        },
};
