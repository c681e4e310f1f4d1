#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tutti/context.hpp"
#include "tutti/model_options.hpp"
#include "tutti/result.hpp"

namespace tutti {

enum class Method : std::uint8_t { search, accordion, clarinet, layered, genetic };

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

    enum class Weight : std::uint8_t { inverse_frequency, frequency_class };

    Frequency frequency = Frequency::degree;
    Weight weight = Weight::inverse_frequency;
    std::optional<int> threshold{};  ///< the rarest class kept; by default the mean class
};

struct ExtendOptions {
    ModelOptions model{};
    std::vector<std::string> events{};  ///< event lists or statements
    std::optional<std::string> properties{};
    Method method = Method::search;

    double min_belief = 0;
    bool swap_events = false;         ///< exchanges regulator and regulated
    bool use_contradictions = false;  ///< also tries events against the model's signs
    std::vector<std::string> resources{};
    std::optional<std::string> names{};    ///< a table that overrides the matching of names
    std::vector<std::string> required{};   ///< "A -> B", "A -| B"
    std::vector<std::string> forbidden{};  ///< the same, where "*" is any element
    std::optional<int> new_levels{};       ///< of a new element
    std::optional<int> new_start{};

    SearchOptions search{};
    ClarinetOptions clarinet{};
    double inflation = 4;    ///< of ACCORDION's clustering
    std::size_t layers = 3;  ///< of `Method::layered`

    SamplingOptions sampling{};
    double tolerance = 0.3;             ///< the error that the delta score allows
    std::size_t folds = 0;              ///< of cross-validation
    std::optional<std::string> gold{};  ///< a model or edge list to compare with
};

/// Adds literature events to a model until it meets its properties. Among its tables are
/// `added_edges` and `property_results`; the extended model is a file in the result's folder.
Result extend(const Context& context, const ExtendOptions& options,
              const CommonOptions& common = {});

}  // namespace tutti
