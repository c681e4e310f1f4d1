#include "base/parallel/network.hpp"

#include <mpi.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <cstring>
#include <list>
#include <stdexcept>
#include <thread>

#include "base/core/collections.hpp"
#include "base/parallel/environment.hpp"

namespace tutti {

// MPI's default error handler ends the whole job, so no call here returns an error.

namespace {

/// MPI counts in an int, so messages travel as blocks of this many bytes and can pass 2 GiB.
constexpr std::size_t block_bytes = 256;

/// Ends the last block.
struct Trailer {
    std::size_t number;
    std::size_t body_bytes;
};

}  // namespace

struct Network::Outbox {
    MPI_Comm ranks = MPI_COMM_NULL;
    MPI_Datatype block = MPI_DATATYPE_NULL;

    struct Pending {
        std::string bytes;
        MPI_Request request = MPI_REQUEST_NULL;
    };

    std::list<Pending> pending;

    void release_sent() {
        pending.remove_if([](Pending& sent) {
            int done = 0;
            MPI_Test(&sent.request, &done, MPI_STATUS_IGNORE);
            return done != 0;
        });
    }
};

bool Network::launched_by_mpi() {
    if (is_mpi_switched_off()) return false;
    // A lone rank gains nothing from MPI, which a job step can start only once.
    for (const auto* size : {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE"}) {
        if (const auto ranks = count_in_environment(size)) return *ranks > 1;
    }
    return (count_in_environment("PMIX_RANK") || count_in_environment("PMI_RANK")) &&
           count_in_environment("SLURM_STEP_NUM_TASKS") != 1U;
}

Network::Network(Communicator communicator) : outbox_(std::make_unique<Outbox>()) {
    int provided = 0;
    int is_main_thread = 0;
    MPI_Query_thread(&provided);
    MPI_Is_thread_main(&is_main_thread);
    const int needed = is_main_thread != 0 ? MPI_THREAD_FUNNELED : MPI_THREAD_SERIALIZED;
    if (provided < needed) {
        throw std::runtime_error(
            is_main_thread != 0 ? "this MPI allows no threads; start it with MPI_THREAD_FUNNELED"
                                : "start MPI with MPI_THREAD_SERIALIZED or higher");
    }
    MPI_Comm_dup(MPI_Comm_f2c(communicator.fortran_handle), &outbox_->ranks);
    MPI_Comm_rank(outbox_->ranks, &rank_);
    MPI_Comm_size(outbox_->ranks, &ranks_);

    MPI_Type_contiguous(block_bytes, MPI_BYTE, &outbox_->block);
    MPI_Type_commit(&outbox_->block);

    MPI_Comm node = MPI_COMM_NULL;
    MPI_Comm_split_type(outbox_->ranks, MPI_COMM_TYPE_SHARED, rank_, MPI_INFO_NULL, &node);
    MPI_Comm_size(node, &ranks_on_this_node_);
    MPI_Comm_free(&node);
}

Network::~Network() {
    while (!outbox_->pending.empty()) outbox_->release_sent();
    MPI_Type_free(&outbox_->block);
    MPI_Comm_free(&outbox_->ranks);
}

void Network::send(Message message) {
    auto& bytes = message.body;
    const Trailer trailer{message.number, bytes.size()};
    const auto blocks = divide_up(bytes.size() + sizeof trailer, block_bytes);
    bytes.resize(blocks * block_bytes);
    std::memcpy(&bytes[bytes.size() - sizeof trailer], &trailer, sizeof trailer);
    auto& sent = outbox_->pending.emplace_back(Outbox::Pending{std::move(bytes)});
    MPI_Isend(sent.bytes.data(), static_cast<int>(blocks), outbox_->block, message.peer,
              static_cast<int>(message.kind), outbox_->ranks, &sent.request);
}

std::optional<Message> Network::try_receive() {
    outbox_->release_sent();
    int arrived = 0;
    MPI_Status status;
    // A probe that finds nothing drives MPI's progress, so a second one may succeed.
    for (int attempt = 0; attempt < 2 && arrived == 0; ++attempt) {
        MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, outbox_->ranks, &arrived, &status);
    }
    if (arrived == 0) return std::nullopt;

    int blocks = 0;
    MPI_Get_count(&status, outbox_->block, &blocks);
    std::string bytes(blocks * block_bytes, '\0');
    MPI_Recv(bytes.data(), blocks, outbox_->block, status.MPI_SOURCE, status.MPI_TAG,
             outbox_->ranks, MPI_STATUS_IGNORE);
    Trailer trailer{};
    std::memcpy(&trailer, &bytes[bytes.size() - sizeof trailer], sizeof trailer);
    bytes.resize(trailer.body_bytes);
    return Message{static_cast<Message::Kind>(status.MPI_TAG), status.MPI_SOURCE, trailer.number,
                   std::move(bytes)};
}

Message Network::receive() {
    for (;; std::this_thread::sleep_for(brief_pause)) {
        if (auto message = try_receive()) return std::move(*message);
    }
}

void Network::abort_all_ranks() {
    MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
    std::abort();
}

}  // namespace tutti
