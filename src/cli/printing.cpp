#include "cli/printing.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "tutti/core/text.hpp"
#include "tutti/engine/scores.hpp"

namespace tutti {

std::string print_json(const Json& object) {
    // A path need not be UTF-8.
    return object.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

Json properties_json(std::span<const Property> properties, const Measurements& measured) {
    auto list = Json::array();
    for (std::size_t i = 0; i < properties.size(); ++i) {
        const auto& property = properties[i];
        const auto& [tally, probability, interval, accepted, test_tally] = measured[i];
        Json entry{{"name", property.name},        {"scenario", property.scenario},
                   {"formula", property.text},     {"probability", probability},
                   {"successes", tally.successes}, {"runs", tally.runs},
                   {"low", interval.low},          {"high", interval.high}};
        if (property.goal) entry["goal"] = *property.goal;
        if (const auto error = error_of(property, probability)) entry["error"] = *error;
        if (accepted) {
            entry["accepted"] = *accepted;
            entry["test_runs"] = test_tally.runs;
        }
        list.push_back(std::move(entry));
    }
    return list;
}

std::string aligned(const std::vector<std::vector<std::string>>& rows) {
    std::vector<std::size_t> widths;
    for (const auto& cells : rows) {
        widths.resize(std::max(widths.size(), cells.size()));
        for (std::size_t i = 0; i < cells.size(); ++i) widths[i] = std::max(widths[i], cells[i].size());
    }
    std::string text;
    for (const auto& cells : rows) {
        std::string line;
        for (std::size_t i = 0; i < cells.size(); ++i) {
            if (widths[i] > 0) line += fmt::format("  {:{}}", cells[i], widths[i]);
        }
        // A cell's line breaks and terminal codes must not reach the screen.
        std::ranges::replace_if(line, [](unsigned char c) { return c < ' '; }, ' ');
        text += line.erase(line.find_last_not_of(' ') + 1) + '\n';
    }
    return text;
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
    return fmt::format("{}", fmt::join(parts, ", "));
}

}  // namespace tutti
