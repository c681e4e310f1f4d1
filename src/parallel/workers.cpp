#include "tutti/parallel/workers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <future>
#include <stdexcept>

#include "parallel/dealer.hpp"
#include "parallel/network.hpp"
#include "parallel/server.hpp"
#include "parallel/threads.hpp"

namespace tutti {

Workers::Workers() {
    if (Network::launched_by_mpi()) network_ = std::make_unique<Network>();
}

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
        fmt::print(stderr, "rank {}: {}\n", network_->rank(), error.what());
        Network::abort_all_ranks();
    }
}

int Workers::threads() const {
    if (requested_threads_ > 0) return requested_threads_;
    return allowed_threads(network_ ? network_->ranks_on_this_node() : 1);
}

std::size_t Workers::capacity() const {
    return static_cast<std::size_t>(threads()) * (network_ ? network_->ranks() : 1);
}

std::size_t Workers::announce(std::string_view kind, const std::function<std::string()>& pack_job) {
    ++ticket_;
    if (!network_) return ticket_;

    const auto body = fmt::format("{}\n{}", kind, pack_job());
    for (int rank = 1; rank < network_->ranks(); ++rank) {
        network_->send(
            {Message::Kind::job, rank, static_cast<std::size_t>(requested_threads_), body});
    }
    threads_of_rank_.assign(network_->ranks(), threads());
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
    const auto compute = [&] { dealer.compute_here(threads(), round.compute, *progress_); };
    if (threads_of_rank_.size() <= 1) return compute();

    // Only this thread may call MPI, so the computing moves to another.
    auto computed = std::async(std::launch::async, compute);
    dealer.supply(*network_, threads_of_rank_, round);
    computed.get();
}

void Workers::for_each(std::size_t count, const std::function<void(std::size_t)>& work) const {
    Progress silence;
    Dealer(count).compute_here(count > 1 ? threads() : 1, work, silence);
}

}  // namespace tutti
