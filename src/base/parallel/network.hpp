#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "tutti/context.hpp"

namespace tutti {

struct Message {
    enum class Kind : std::uint8_t {
        job,        ///< from rank 0: `body` is an announcement
        stop,       ///< from rank 0; or the answer to a unit that was given up
        unit,       ///< from rank 0
        dismissal,  ///< from rank 0
        ready,      ///< answers a job: `number` is how many units the rank can run at once
        result,     ///< answers unit `number`
        failure,    ///< answers a job or a unit: `body` is the reason
    };

    Kind kind;
    int peer;  ///< the receiver when sent, the sender when received
    std::size_t number = 0;
    std::string body{};
};

/// Messages between ranks. Use it from the thread that made it.
class Network {
public:
    static bool launched_by_mpi();

    /// Works on a copy of the communicator, so that its messages meet none of the caller's.
    explicit Network(Communicator communicator);
    Network(const Network&) = delete;
    Network& operator=(const Network&) = delete;
    ~Network();

    int rank() const { return rank_; }
    int ranks() const { return ranks_; }
    int ranks_on_this_node() const { return ranks_on_this_node_; }

    /// Never blocks, so two ranks that send to each other cannot deadlock.
    void send(Message message);
    std::optional<Message> try_receive();
    /// Waits asleep, where MPI would spin and take a core from the computing threads.
    Message receive();

    [[noreturn]] static void abort_all_ranks();

private:
    struct Outbox;

    std::unique_ptr<Outbox> outbox_;
    int rank_ = 0;
    int ranks_ = 1;
    int ranks_on_this_node_ = 1;
};

/// Pauses between polls. Every wake-up takes time from a computing thread, so they are short only
/// while someone is waiting for the message.
inline constexpr std::chrono::microseconds brief_pause{60};
inline constexpr std::chrono::microseconds long_pause{1000};

}  // namespace tutti
