#include "features/common/property_printing.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/core/text.hpp"
#include "engine/scores.hpp"

namespace tutti {

Json properties_json(std::span<const Property> properties, const Measurements& measured) {
    auto list = Json::array();
    for (std::size_t i = 0; i < properties.size(); ++i) {
        const auto& property = properties[i];
        const auto& [tally, probability, interval, accepted, test_tally, open] = measured[i];
        Json entry{{"name", property.name},        {"scenario", property.condition.scenario},
                   {"formula", property.text},     {"probability", probability},
                   {"successes", tally.successes}, {"runs", tally.runs},
                   {"low", interval.low},          {"high", interval.high}};
        if (property.goal) entry["goal"] = *property.goal;
        if (const auto error = error_of(property, probability)) entry["error"] = *error;
        if (open.undecided > 0) entry["undecided"] = open.undecided;
        if (property.settled) {
            entry["oscillating"] = open.oscillating;
            entry["unsettled"] = open.undecided;
        }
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
    const auto [oscillating, undecided] = measurement.open;
    if (oscillating > 0) parts.push_back("oscillates in " + counted(oscillating, "run"));
    if (undecided > 0) {
        parts.push_back(counted(undecided, "run") +
                        (property.settled ? " not settled" : " too short to tell"));
    }
    return joined(parts, ", ");
}

std::vector<std::string> settling_warnings(std::span<const Property> properties,
                                           const Measurements& measured) {
    std::vector<std::string> names;
    for (std::size_t i = 0; i < properties.size(); ++i) {
        if (properties[i].settled && measured[i].open.undecided > 0) {
            names.push_back(properties[i].name);
        }
    }
    if (names.empty()) return {};
    return {fmt::format(
        "some runs had not settled when they ended, and count as not meeting {}; the interval "
        "allows for them. To judge a level at a fixed time, give its row a number of steps",
        shortened(joined(names, ", "), 200))};
}

std::vector<std::string> speed_warnings(const RunCost& cost) {
    if (!cost.obstacle) return {};
    return {fmt::format(
        "models must be run one at a time, which takes about ten times as long, because {}",
        *cost.obstacle)};
}

}  // namespace tutti
