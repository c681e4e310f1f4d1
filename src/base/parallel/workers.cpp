#include "base/parallel/workers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>
#include <thread>

#include "base/core/collections.hpp"
#include "base/parallel/checkpoint.hpp"
#include "base/parallel/dealer.hpp"
#include "base/parallel/environment.hpp"
#include "base/parallel/network.hpp"
#include "base/parallel/serialization.hpp"
#include "base/parallel/server.hpp"
#include "base/parallel/threads.hpp"

namespace tutti {

Workers::Workers(std::optional<Communicator> communicator) {
    if (communicator) network_ = std::make_unique<Network>(*communicator);
}

Workers::Workers(ThisRankOnly limit) : requested_threads_(limit.threads) {}

Workers::~Workers() {
    if (!network_ || !is_root()) return;
    try {
        for (int rank = 1; rank < network_->ranks(); ++rank) {
            network_->send({Message::Kind::dismissal, rank});
        }
    } catch (const std::exception&) {
        Network::abort_all_ranks();
    }
}

bool Workers::is_root() const {
    return !network_ || network_->rank() == 0;
}

void Workers::serve(std::span<const JobKind> kinds) {
    try {
        serve_root(*network_, kinds);
    } catch (const std::exception& error) {
        // Rank 0 would wait for ever for this rank's answers.
        progress_->warn(fmt::format("rank {}: {}", network_->rank(), error.what()));
        Network::abort_all_ranks();
    }
}

int Workers::threads() const {
    if (requested_threads_ > 0) return requested_threads_;
    return allowed_threads(network_ ? network_->ranks_on_this_node() : 1);
}

std::size_t Workers::ranks() const {
    return network_ ? network_->ranks() : 1;
}

bool Workers::is_bound_to_one_core() const {
    const bool is_launched = network_ || count_in_environment("OMPI_COMM_WORLD_SIZE") == 1U;
    return is_launched && cores_available() == 1 &&
           std::max(requested_threads_, cores_due(network_ ? network_->ranks_on_this_node() : 1)) >
               1;
}

std::size_t Workers::capacity() const {
    return checkpoint_ != nullptr ? checkpoint_->capacity() : threads() * ranks();
}

std::size_t Workers::announce(std::string_view kind, int threads_per_unit,
                              const std::function<std::string()>& pack_job) {
    ++ticket_;
    threads_of_rank_.assign(ranks(), std::max(threads() / threads_per_unit, 1));
    if (ranks() == 1) return ticket_;

    const auto body =
        to_bytes(Announcement{std::string(kind), requested_threads_, threads_per_unit, pack_job()});
    for (int rank = 1; rank < network_->ranks(); ++rank) {
        network_->send({Message::Kind::job, rank, 0, body});
    }
    std::string failure;
    for (int answers = 1; answers < network_->ranks(); ++answers) {
        const auto answer = network_->receive();
        if (answer.kind == Message::Kind::failure) failure = answer.body;
        threads_of_rank_[answer.peer] = static_cast<int>(answer.number);
    }
    if (!failure.empty()) throw std::runtime_error(failure);
    return ticket_;
}

void Workers::run(const Round& round) {
    Dealer dealer(round.units);
    progress_->begin_round();
    const auto compute = [&] {
        dealer.compute_here(threads_of_rank_.front(), round.compute, *progress_);
    };
    if (ranks() == 1) {
        compute();
    } else {
        // Only this thread may call MPI, so the computing moves to another.
        const std::jthread computing(compute);
        dealer.supply(*network_, threads_of_rank_, round);
    }
    dealer.finish();
}

void Workers::for_each(std::size_t count, const std::function<void(std::size_t)>& work) const {
    // In strides, since taking a number costs as much as some of this work.
    constexpr std::size_t stride = 8;
    Progress silence;
    Dealer dealer(divide_up(count, stride));
    dealer.compute_here(
        count > stride ? threads() : 1,
        [&](std::size_t part) {
            for (auto i = part * stride; i < std::min(count, (part + 1) * stride); ++i) work(i);
        },
        silence);
    dealer.finish();
}

}  // namespace tutti
