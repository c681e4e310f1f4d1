#include "cli/models/property_printing.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tutti/core/text.hpp"
#include "tutti/engine/scores.hpp"

namespace tutti {

Json properties_json(std::span<const Property> properties, const Measurements& measured) {
    auto list = Json::array();
    for (std::size_t i = 0; i < properties.size(); ++i) {
        const auto& property = properties[i];
        const auto& [tally, probability, interval, accepted, test_tally, undecided] = measured[i];
        Json entry{{"name", property.name},        {"scenario", property.condition.scenario},
                   {"formula", property.text},     {"probability", probability},
                   {"successes", tally.successes}, {"runs", tally.runs},
                   {"low", interval.low},          {"high", interval.high}};
        if (property.goal) entry["goal"] = *property.goal;
        if (const auto error = error_of(property, probability)) entry["error"] = *error;
        if (undecided > 0) entry["undecided"] = undecided;
        if (accepted) {
            entry["accepted"] = *accepted;
            entry["test_runs"] = test_tally.runs;
        }
        list.push_back(std::move(entry));
    }
    return list;
}

std::vector<Condition> conditions_of(std::span<const Property> properties) {
    auto conditions =
        mapped(properties, [](const Property& property) { return property.condition; });
    sort_unique(conditions);
    return conditions;
}

std::string random_start_note(const Model& model, std::span<const Condition> conditions) {
    std::ptrdiff_t most = 0;
    for (const auto& condition : conditions) {
        most = std::max(most, std::ranges::count(starts_under(model, condition),
                                                 Start::Kind::random, &Start::kind));
    }
    if (most == 0) return {};
    return fmt::format(
        "Each run draws a uniformly random start for {}; --start and --pin set them.\n",
        counted(most, "element"));
}

std::string with_interval(const Measurement& measurement) {
    return fmt::format("{:.3f} ({:.3f}-{:.3f})", measurement.probability, measurement.interval.low,
                       measurement.interval.high);
}

std::string verdict_of(const Property& property, const Measurement& measurement) {
    std::vector<std::string> parts;
    if (property.goal) parts.push_back(fmt::format("goal {:.3g}", *property.goal));
    if (measurement.accepted) {
        parts.push_back(fmt::format("{} after {}", *measurement.accepted ? "accepted" : "rejected",
                                    counted(measurement.test_tally.runs, "run")));
    }
    if (measurement.undecided > 0) {
        parts.push_back(counted(measurement.undecided, "run") + " too short to tell");
    }
    return joined(parts, ", ");
}

}  // namespace tutti
