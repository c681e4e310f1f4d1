#include "parallel/dealer.hpp"

#include <exception>
#include <numeric>
#include <stdexcept>
#include <vector>

#include "parallel/threads.hpp"

namespace tutti {

std::optional<std::size_t> Dealer::take() {
    const auto unit = next_++;
    if (unit >= units_) return std::nullopt;
    return unit;
}

void Dealer::compute_here(int threads, const std::function<void(std::size_t)>& compute,
                          Progress& progress) {
    on_each_thread(threads, [&](int thread) {
        try {
            while (const auto unit = take()) {
                compute(*unit);
                const auto done = ++done_;
                if (thread == 0) progress.advance(done, units_);
            }
        } catch (...) {
            stop();
            throw;
        }
    });
}

void Dealer::supply(Network& network, std::span<const int> threads_of_rank, const Round& round) {
    const auto all_threads = std::reduce(threads_of_rank.begin(), threads_of_rank.end(), 0UL);
    std::vector<int> held(threads_of_rank.size());
    std::size_t outstanding = 0;
    const auto top_up = [&](int rank) {
        // A spare unit hides the round trip, but near the end it would leave other threads idle.
        while (held[rank] < threads_of_rank[rank] + (next_ + 2 * all_threads < units_ ? 1 : 0)) {
            const auto unit = take();
            if (!unit) return;
            network.send({Message::Kind::unit, rank, *unit, round.pack(*unit)});
            ++held[rank];
            ++outstanding;
        }
    };

    // Every answer is collected even after a failure, so that none is left for a later round.
    std::exception_ptr failure;
    const auto guarded = [&](const auto& step) {
        try {
            step();
        } catch (...) {
            stop();
            if (!failure) failure = std::current_exception();
        }
    };
    for (int rank = 1; rank < network.ranks(); ++rank) guarded([&] { top_up(rank); });
    while (outstanding > 0) {
        const auto answer = network.receive();
        --held[answer.peer];
        --outstanding;
        guarded([&] {
            if (answer.kind == Message::Kind::failure) throw std::runtime_error(answer.body);
            top_up(answer.peer);
            round.unpack_result(answer.number, answer.body);
            ++done_;
        });
    }
    if (failure) std::rethrow_exception(failure);
}

}  // namespace tutti
