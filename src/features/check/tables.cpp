#include <fmt/core.h>

#include "base/core/text.hpp"
#include "engine/scores.hpp"
#include "features/check/tables.hpp"
#include "features/common/property_table.hpp"

namespace tutti {
namespace {

std::string headline(std::span<const Property> properties, const Measurements& measured) {
    if (properties.size() == 1) {
        const auto& [tally, probability, interval, accepted, test_tally, open] = measured.front();
        const auto* verdict = accepted == true ? " The test accepts it." : " The test rejects it.";
        return fmt::format("{}{} with probability {:.3f} ({:.3f} to {:.3f}).{}",
                           shortened(properties.front().text, 200),
                           properties.front().settled ? "" : " holds", probability, interval.low,
                           interval.high, accepted ? verdict : "");
    }
    std::size_t aimed = 0;
    std::size_t met = 0;
    std::size_t usual = 0;
    for (std::size_t i = 0; i < properties.size(); ++i) {
        usual += measured[i].probability > 0.5 ? 1 : 0;
        if (!aim_of(properties[i])) continue;
        ++aimed;
        met += misses(properties[i], measured[i]) ? 0 : 1;
    }
    const auto scores = scores_of(properties, measured);
    if (!scores) {
        return fmt::format("{} of {} hold in most runs.", usual,
                           counted(properties.size(), "property", "properties"));
    }
    return fmt::format("The model meets {} of {}, with an average error of {:.3f}.", met,
                       counted(aimed, "goal"), scores->average_error);
}

}  // namespace

Results check_results(Provenance provenance, const Model& model,
                      std::span<const Property> properties, const Measurements& measured) {
    auto table = property_table("probabilities", model, properties);
    add_measurements(table, "", properties, measured);
    return {std::move(provenance), {std::move(table)}, {}, headline(properties, measured)};
}

}  // namespace tutti
