#pragma once

#include <span>

#include "parallel/network.hpp"
#include "tutti/parallel/workers.hpp"

namespace tutti {

/// The life of every rank but 0: takes jobs and units until dismissed. Failures go to rank 0.
void serve_root(Network& network, std::span<const JobKind> kinds);

}  // namespace tutti
