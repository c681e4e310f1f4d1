#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "base/core/random.hpp"
#include "knowledge/belief/belief_model.hpp"
#include "knowledge/belief/curations.hpp"

// The laws of all sources are fitted together, to whether each curated statement is correct.
namespace tutti {

/// A source's errors can be told from those of others only where it stands alone.
inline constexpr std::uint32_t least_lone_statements = 10;

/// Those with enough curated statements that no other source mentions, except the `kept` ones.
std::vector<std::string> fittable_sources(std::span<const CuratedCase> cases,
                                          std::span<const std::string> kept);

/// `start` with the laws of these sources replaced by those of maximum likelihood.
BeliefModel fit_laws(std::span<const CuratedCase> cases, std::span<const std::string> sources,
                     ErrorLaw::Form form, const BeliefModel& start);

/// The negative log likelihood of the cases that a source mentions, or of all if none is named.
double loss_of(const BeliefModel& model, std::span<const CuratedCase> cases,
               std::string_view source = {});

/// A posterior mean and its central 95% interval.
struct Credible {
    double mean = 0;
    double low = 0;
    double high = 0;
};

/// For each source its parameters, by slice sampling from a fitted model. The priors are flat: on r
/// and s, or on the beta distribution's mean and on 1 / (1 + a + b).
std::vector<std::array<Credible, 2>> sample_posterior(std::span<const CuratedCase> cases,
                                                      std::span<const std::string> sources,
                                                      const BeliefModel& fitted,
                                                      std::size_t samples, Seed seed);

}  // namespace tutti
