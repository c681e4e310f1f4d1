#pragma once

#include <span>

#include "base/parallel/network.hpp"
#include "base/parallel/workers.hpp"

namespace tutti {

/// What a rank is told of a new job.
struct Announcement {
    std::string kind;
    int threads = 0;  ///< 0 leaves it to the rank
    int threads_per_unit = 1;
    std::string packed_job;

    void fields(auto&& visit) { visit(kind, threads, threads_per_unit, packed_job); }
};

/// The life of every rank but 0: takes jobs and units until dismissed. Failures go to rank 0.
void serve_root(Network& network, std::span<const JobKind> kinds);

}  // namespace tutti
