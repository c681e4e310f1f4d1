#include "base/parallel/server.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <stdexcept>
#include <thread>
#include <utility>

#include "base/parallel/serialization.hpp"
#include "base/parallel/stop.hpp"
#include "base/parallel/threads.hpp"

namespace tutti {
namespace {

constexpr int root = 0;

Message failure_of(int rank, const std::exception& error) {
    return {Message::Kind::failure, root, 0, fmt::format("on rank {}: {}", rank, error.what())};
}

/// The threads that compute one job's units, while the main thread talks to rank 0.
class Team {
public:
    Team(int rank, int threads, UnitHandler handler)
        : rank_(rank),
          handler_(std::move(handler)),
          leader_([this, threads, source = current_stop_source()](std::stop_token dismissal) {
              on_each_thread(threads, [&](int /*thread*/) {
                  const StopScope scope(source);
                  work(dismissal);
              });
          }) {}

    void add(Message unit) {
        const std::lock_guard lock(mutex_);
        units_.push_back(std::move(unit));
        ++held_;
        unit_arrived_.notify_one();
    }

    /// Waits a moment for some. An idle team polls briefly at first, since more work is likely.
    std::deque<Message> take_answers() {
        constexpr std::size_t eager_polls = 200;
        std::unique_lock lock(mutex_);
        idle_polls_ = held_ == 0 ? idle_polls_ + 1 : 0;
        const auto pause = held_ == 0 && idle_polls_ < eager_polls ? brief_pause : long_pause;
        answered_.wait_for(lock, pause, [&] { return !answers_.empty(); });
        held_ -= answers_.size();
        return std::exchange(answers_, {});
    }

private:
    void work(const std::stop_token& stop) {
        std::unique_lock lock(mutex_);
        while (unit_arrived_.wait(lock, stop, [&] { return !units_.empty(); })) {
            const auto unit = std::move(units_.front());
            units_.pop_front();
            lock.unlock();
            auto answer = answer_to(unit);
            lock.lock();
            answers_.push_back(std::move(answer));
            answered_.notify_one();
        }
    }

    Message answer_to(const Message& unit) const {
        try {
            if (stop_requested()) throw Stopped();
            return {Message::Kind::result, root, unit.number, handler_(unit.body)};
        } catch (const Stopped&) {
            return {Message::Kind::stop, root};
        } catch (const std::exception& error) {
            return failure_of(rank_, error);
        }
    }

    int rank_;
    UnitHandler handler_;
    std::mutex mutex_;
    std::condition_variable_any unit_arrived_;
    std::condition_variable answered_;
    std::size_t held_ = 0;  ///< units whose answers have not been taken
    std::size_t idle_polls_ = 0;
    std::deque<Message> units_;
    std::deque<Message> answers_;
    std::jthread leader_;  // last, so that it stops before the rest is destroyed
};

/// Replaces the team with one for the announced job, and returns the answer for rank 0.
Message start_job(std::optional<Team>& team, const Network& network, const std::string& body,
                  std::span<const JobKind> kinds) {
    try {
        const auto job = from_bytes<Announcement>(body);
        const auto kind = std::ranges::find(kinds, job.kind, &JobKind::name);
        if (kind == kinds.end()) throw std::logic_error(fmt::format("unknown job '{}'", job.kind));
        const int threads =
            job.threads > 0 ? job.threads : allowed_threads(network.ranks_on_this_node());
        const int at_once = std::max(threads / job.threads_per_unit, 1);
        team.emplace(network.rank(), at_once, kind->load(job.packed_job));
        return {Message::Kind::ready, root, static_cast<std::size_t>(at_once)};
    } catch (const std::exception& error) {
        return failure_of(network.rank(), error);
    }
}

}  // namespace

void serve_root(Network& network, std::span<const JobKind> kinds) {
    std::optional<Team> team;
    for (;;) {
        auto message = network.try_receive();
        if (!message) {
            if (!team) std::this_thread::sleep_for(long_pause);
            for (auto& answer : team ? team->take_answers() : std::deque<Message>{}) {
                network.send(std::move(answer));
            }
            continue;
        }
        if (message->kind == Message::Kind::dismissal) return;
        if (message->kind == Message::Kind::stop) request_stop();
        if (message->kind == Message::Kind::job) {
            network.send(start_job(team, network, message->body, kinds));
        }
        if (message->kind == Message::Kind::unit) team.value().add(std::move(*message));
    }
}

}  // namespace tutti
