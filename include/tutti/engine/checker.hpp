#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "tutti/bltl/property.hpp"
#include "tutti/engine/protocol.hpp"
#include "tutti/engine/verdicts.hpp"
#include "tutti/model/extension.hpp"
#include "tutti/parallel/workers.hpp"

namespace tutti {

/// All that a rank needs to judge any candidate.
struct Study {
    ModelFamily family;
    std::vector<Property> properties;
    Seed seed = 0;
    Scheme scheme = Scheme::ra;

    void fields(auto&& visit) { visit(family, properties, seed, scheme); }
};

/// Judges candidates × properties on all ranks and threads, each on the kernel that suits it.
class Checker {
public:
    /// What the other ranks must be ready to serve.
    static JobKind job_kind();

    Checker(Workers& workers, Study study);
    ~Checker();

    const Study& study() const;
    Workers& workers() const { return workers_; }

    /// All properties of a condition are judged on the same runs. With `wanted`, conditions with
    /// no wanted property are skipped, and their verdicts left false.
    Verdicts judge(std::span<const Variant> candidates, RunRange runs,
                   const std::vector<bool>& wanted = {});

    /// Candidate-runs so far.
    std::uint64_t trajectories() const { return trajectories_; }

private:
    struct Map;

    Workers& workers_;
    std::unique_ptr<Map> map_;
    std::uint64_t trajectories_ = 0;
};

}  // namespace tutti
