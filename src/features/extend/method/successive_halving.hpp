#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "engine/measurement.hpp"
#include "features/extend/method/candidate.hpp"

namespace tutti {

/// Tests whether a candidate moves one property from its parent's probability toward the aim.
struct GainTest {
    std::size_t property;
    bool upward;
    SequentialTest test;
};

using GainTests = std::shared_ptr<const std::vector<GainTest>>;

struct Proposal {
    Extension edges;
    double cost = 0;
    std::string origin{};
    /// If set, the proposal is discarded once SPRT finds that it gains nothing on its parent.
    GainTests gains{};
};

/// Compares candidates with few runs for all and more for those that stay in contention.
/// Every round has runs of its own.
class SuccessiveHalving {
public:
    /// `tolerance` serves the delta score only.
    SuccessiveHalving(Checker& checker, double tolerance)
        : checker_(checker), tolerance_(tolerance) {}

    /// The best few, best first.
    std::vector<Candidate> select_best(std::vector<Proposal> proposals, std::size_t places);

    /// Gives every proposal the same number of runs, and keeps their order.
    std::vector<Candidate> score(std::vector<Proposal> proposals, std::uint64_t runs,
                                 Scrutiny scrutiny = Scrutiny::search);

    /// Notes a candidate that was scored elsewhere.
    void note(const Candidate& candidate);

    GainTests gain_tests(const Candidate& parent) const;

    Checker& checker() const { return checker_; }
    CandidateLog take_log() { return std::move(log_); }

private:
    struct Contender;
    using Contenders = std::vector<Contender>;

    static Contenders enter(std::span<Proposal> proposals);
    void run_round(Contenders& contenders, RunRange runs, Scrutiny scrutiny = Scrutiny::search);
    RunRange next_runs(std::uint64_t count);
    void record(Contender& contender, const Verdicts& verdicts, std::size_t place) const;
    void cut(Contenders& contenders, std::size_t kept, std::size_t places);

    Checker& checker_;
    double tolerance_;
    std::uint64_t next_run_ = first_run_for(Purpose::selecting);
    CandidateLog log_;
};

}  // namespace tutti
