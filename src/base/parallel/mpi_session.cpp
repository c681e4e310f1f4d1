#include <mpi.h>

#include "base/parallel/network.hpp"
#include "tutti/mpi_session.hpp"

namespace tutti {

MpiSession::MpiSession() {
    if (!Network::launched_by_mpi()) return;
    int provided = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
    int rank = 0;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    is_root_ = rank == 0;
    world_ = Communicator{MPI_Comm_c2f(MPI_COMM_WORLD)};
}

MpiSession::~MpiSession() {
    if (world_) MPI_Finalize();
}

}  // namespace tutti
