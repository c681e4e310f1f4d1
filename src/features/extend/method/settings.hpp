#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "engine/measurement.hpp"
#include "engine/scores.hpp"

namespace tutti {

enum class Method : std::uint8_t { search, accordion, clarinet, layered, genetic };

/// In the order of the enumerators.
inline constexpr std::array<std::string_view, 5> method_names{"search", "accordion", "clarinet",
                                                              "layered", "genetic"};

/// Costs are in properties: an edge of cost 0.05 must repair a twentieth of one property.
struct SearchOptions {
    std::size_t max_edges = 10;
    std::size_t beam = 8;
    double edge_cost = 0.05;
    double input_cost = 0.1;  ///< on top of the cost of its edges
    bool no_new_inputs = false;
    std::optional<std::uint64_t> max_trajectories{};
};

struct ClarinetOptions {
    /// What counts as an event's frequency. The paper prints `count`; its figures follow `degree`.
    enum class Frequency : std::uint8_t { degree, count };
    static constexpr std::array<std::string_view, 2> frequency_names{"degree", "count"};

    enum class Weight : std::uint8_t { inverse_frequency, frequency_class };
    static constexpr std::array<std::string_view, 2> weight_names{"if", "fc"};

    Frequency frequency = Frequency::degree;
    Weight weight = Weight::inverse_frequency;
    std::optional<int> threshold{};  ///< the rarest class kept; by default the mean class
};

struct ExtendOptions {
    Method method = Method::search;
    Seed seed = 0;
    Scheme scheme = Scheme::ra;
    Sampling sampling{};
    double tolerance = default_tolerance;
    std::size_t folds = 0;  ///< of cross-validation
    SearchOptions search{};
    double inflation = 4;
    ClarinetOptions clarinet{};
    std::size_t layers = 3;
};

}  // namespace tutti
