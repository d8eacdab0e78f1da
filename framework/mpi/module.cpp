#include "framework/mpi/module.hpp"

#include <mpi.h>

extern "C" const landweave::MpiModule landweave_mpi;

const landweave::MpiModule landweave_mpi{
    .start =
        [](int* rank, int* size) {
          MPI_Init(nullptr, nullptr);
          MPI_Comm_rank(MPI_COMM_WORLD, rank);
          MPI_Comm_size(MPI_COMM_WORLD, size);
        },
    .send = [](int rank, const char* bytes, int size) { MPI_Send(bytes, size, MPI_BYTE, rank, 0, MPI_COMM_WORLD); },
    .probe =
        [](int* rank, int* size) {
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
    .finish = [] { MPI_Finalize(); },
};
