#include "parallel/server.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <stdexcept>
#include <thread>
#include <utility>

#include "parallel/threads.hpp"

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
        : rank_(rank), handler_(std::move(handler)), leader_([this, threads](std::stop_token stop) {
              on_each_thread(threads, [&](int /*thread*/) { work(stop); });
          }) {}

    void add(Message unit) {
        const std::lock_guard lock(mutex_);
        units_.push_back(std::move(unit));
        unit_arrived_.notify_one();
    }

    std::deque<Message> take_answers() {
        const std::lock_guard lock(mutex_);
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
        }
    }

    Message answer_to(const Message& unit) const {
        try {
            return {Message::Kind::result, root, unit.number, handler_(unit.body)};
        } catch (const std::exception& error) {
            return failure_of(rank_, error);
        }
    }

    int rank_;
    UnitHandler handler_;
    std::mutex mutex_;
    std::condition_variable_any unit_arrived_;
    std::deque<Message> units_;
    std::deque<Message> answers_;
    std::jthread leader_;  // last, so that it stops before the rest is destroyed
};

UnitHandler load_job(const std::string& body, std::span<const JobKind> kinds) {
    const auto name = body.substr(0, body.find('\n'));
    const auto kind = std::ranges::find(kinds, name, &JobKind::name);
    if (kind == kinds.end()) throw std::logic_error(fmt::format("unknown job '{}'", name));
    return kind->load(body.substr(name.size() + 1));
}

}  // namespace

void serve_root(Network& network, std::span<const JobKind> kinds) {
    std::optional<Team> team;
    for (Backoff backoff;;) {
        for (auto& answer : team ? team->take_answers() : std::deque<Message>{}) {
            network.send(std::move(answer));
            backoff.reset();
        }
        auto message = network.try_receive();
        if (!message) {
            backoff.wait();
            continue;
        }
        backoff.reset();
        if (message->kind == Message::Kind::dismissal) return;
        if (message->kind == Message::Kind::unit) {
            team.value().add(std::move(*message));
            continue;
        }
        try {
            const int threads = message->number > 0 ? static_cast<int>(message->number)
                                                    : allowed_threads(network.ranks_on_this_node());
            team.emplace(network.rank(), threads, load_job(message->body, kinds));
            network.send({Message::Kind::ready, root, static_cast<std::size_t>(threads)});
        } catch (const std::exception& error) {
            network.send(failure_of(network.rank(), error));
        }
    }
}

}  // namespace tutti
