#include "base/parallel/dealer.hpp"

#include <numeric>
#include <stdexcept>
#include <thread>
#include <utility>
#include <vector>

#include "base/parallel/stop.hpp"
#include "base/parallel/threads.hpp"

namespace tutti {

bool Dealer::is_halted() const {
    return failed_ || stop_.stop_requested();
}

std::optional<std::size_t> Dealer::take() {
    const auto unit = is_halted() ? units_ : next_++;
    if (unit >= units_) return std::nullopt;
    return unit;
}

void Dealer::guarded(const std::function<void()>& step) {
    try {
        step();
    } catch (const Stopped&) {
        // `finish` reports it, unless some failure was the reason for the stop.
    } catch (...) {
        if (!failed_.exchange(true)) failure_ = std::current_exception();
    }
}

void Dealer::finish() const {
    if (failure_) std::rethrow_exception(failure_);
    if (done_ < units_) throw Stopped();
}

void Dealer::compute_here(int threads, const std::function<void(std::size_t)>& compute,
                          Progress& progress) {
    on_each_thread(threads, [&](int thread) {
        const StopScope scope(stop_);
        guarded([&] {
            while (const auto unit = take()) {
                compute(*unit);
                const auto done = ++done_;
                if (thread == 0) progress.advance(done, units_);
            }
        });
    });
}

void Dealer::supply(Network& network, std::span<const int> threads_of_rank, const Round& round) {
    const auto all_threads = std::reduce(threads_of_rank.begin(), threads_of_rank.end(), 0UL);
    std::vector<int> held(threads_of_rank.size());
    std::size_t outstanding = 0;
    const auto top_up = [&](int rank) {
        // Spare units hide the round trip, but near the end they would leave other threads idle.
        const auto spares = [&] {
            return std::min<int>(
                (units_ - std::min<std::size_t>(next_, units_)) / (all_threads + 1), 2);
        };
        while (held[rank] < threads_of_rank[rank] + spares()) {
            const auto unit = take();
            if (!unit) return;
            network.send({Message::Kind::unit, rank, *unit, round.pack(*unit)});
            ++held[rank];
            ++outstanding;
        }
    };
    const auto receive = [&](const Message& answer) {
        if (answer.kind == Message::Kind::failure) throw std::runtime_error(answer.body);
        if (answer.kind == Message::Kind::stop) return request_stop();
        top_up(answer.peer);
        round.unpack_result(answer.number, answer.body);
        ++done_;
    };

    for (int rank = 1; rank < network.ranks(); ++rank) guarded([&] { top_up(rank); });
    bool told_to_stop = false;
    while (outstanding > 0) {
        if (is_halted() && !std::exchange(told_to_stop, true)) {
            // A unit may be long, and itself made of rounds that can stop.
            request_stop();
            for (int rank = 1; rank < network.ranks(); ++rank) {
                network.send({Message::Kind::stop, rank});
            }
        }
        const auto answer = network.try_receive();
        if (!answer) {
            // While units are left, the ranks hold spare ones; after that, this rank falls idle.
            const bool only_waiting = next_ >= units_ && done_ + outstanding >= units_;
            std::this_thread::sleep_for(only_waiting ? brief_pause : long_pause);
            continue;
        }
        --held[answer->peer];
        --outstanding;
        guarded([&] { receive(*answer); });
    }
}

}  // namespace tutti
