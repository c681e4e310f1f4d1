#pragma once

#include <optional>

#include "tutti/context.hpp"

namespace tutti {

/// Starts MPI, and ends it again, if a launcher such as mpirun or srun has started this program on
/// several ranks. It is for programs that do not use MPI themselves; no command starts or ends it.
class MpiSession {
public:
    MpiSession();
    MpiSession(const MpiSession&) = delete;
    MpiSession& operator=(const MpiSession&) = delete;
    ~MpiSession();

    /// All ranks, if MPI was started.
    std::optional<Communicator> world() const { return world_; }
    /// Whether this is rank 0, which gets the results.
    bool is_root() const { return is_root_; }

private:
    std::optional<Communicator> world_;
    bool is_root_ = true;
};

}  // namespace tutti
