#pragma once

#include <atomic>
#include <cstddef>
#include <exception>
#include <functional>
#include <optional>
#include <span>

#include "base/parallel/network.hpp"
#include "base/parallel/stop.hpp"
#include "base/parallel/workers.hpp"

namespace tutti {

/// Hands out the numbers of a round's units, each once, to whoever falls idle. After a failure or
/// a stop request it hands out no more.
class Dealer {
public:
    explicit Dealer(std::size_t units) : units_(units) {}

    /// Computes units on a team of threads until none is left.
    void compute_here(int threads, const std::function<void(std::size_t)>& compute,
                      Progress& progress);

    /// Keeps the other ranks supplied until none is left and all have answered.
    void supply(Network& network, std::span<const int> threads_of_rank, const Round& round);

    /// Throws the first failure, or `Stopped` if units were left undone.
    void finish() const;

private:
    bool is_halted() const;
    std::optional<std::size_t> take();
    void guarded(const std::function<void()>& step);

    std::size_t units_;
    std::stop_source stop_ = current_stop_source();
    std::atomic<std::size_t> next_ = 0;
    std::atomic<std::size_t> done_ = 0;
    std::atomic<bool> failed_ = false;
    std::exception_ptr failure_;
};

}  // namespace tutti
