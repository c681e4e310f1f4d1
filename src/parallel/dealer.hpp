#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <optional>
#include <span>

#include "parallel/network.hpp"
#include "tutti/parallel/workers.hpp"

namespace tutti {

/// Hands out the numbers of a round's units, each once, to whoever falls idle.
class Dealer {
public:
    explicit Dealer(std::size_t units) : units_(units) {}

    /// Computes units on a team of threads until none is left.
    void compute_here(int threads, const std::function<void(std::size_t)>& compute,
                      Progress& progress);

    /// Keeps the other ranks supplied until none is left and all have answered.
    void supply(Network& network, std::span<const int> threads_of_rank, const Round& round);

private:
    std::optional<std::size_t> take();
    /// After a failure there is no point in starting more.
    void stop() { next_ = units_; }

    std::size_t units_;
    std::atomic<std::size_t> next_ = 0;
    std::atomic<std::size_t> done_ = 0;
};

}  // namespace tutti
