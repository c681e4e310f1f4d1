#include "features/common/property_table.hpp"

#include <fmt/core.h>

#include "base/core/text.hpp"
#include "engine/scores.hpp"

namespace tutti {

ResultTable property_table(std::string name, const Model& model,
                           std::span<const Property> properties) {
    ResultTable table{std::move(name)};
    table.add("name", properties, [](const Property& one) { return one.name; });
    table.add("scenario", properties, [](const Property& one) { return one.condition.scenario; });
    const auto settings = [&](Start::Kind kind) {
        return [&model, kind](const Property& one) {
            return print_settings(one.condition.settings, model, kind);
        };
    };
    table.add("perturbations", properties, settings(Start::Kind::pinned));
    table.add("start", properties, settings(Start::Kind::given));
    table.add("formula", properties, [](const Property& one) { return one.text; });
    table.add("goal", properties, [](const Property& one) { return one.goal.value_or(no_number); });
    table.add("weight", properties, [](const Property& one) { return one.weight; });
    return table;
}

void add_measurements(ResultTable& table, const std::string& suffix,
                      std::span<const Property> properties, const Measurements& measured) {
    const auto add = [&](const char* header, auto value_of) {
        table.add(header + suffix, measured, value_of);
    };
    add("probability", [](const Measurement& one) { return one.probability; });
    add("low", [](const Measurement& one) { return one.interval.low; });
    add("high", [](const Measurement& one) { return one.interval.high; });
    add("successes", [](const Measurement& one) { return one.tally.successes; });
    add("runs", [](const Measurement& one) { return one.tally.runs; });
    table.add("error" + suffix, indices(measured.size()), [&](std::size_t i) {
        return error_of(properties[i], measured[i].probability).value_or(no_number);
    });
    add("verdict", [](const Measurement& one) {
        if (!one.accepted) return "";
        return *one.accepted ? "accepted" : "rejected";
    });
    add("test_runs", [](const Measurement& one) { return one.test_tally.runs; });
    add("undecided", [](const Measurement& one) { return one.open.undecided; });
    add("oscillating", [](const Measurement& one) { return one.open.oscillating; });
}

std::string describe(const Model& model, const Condition& condition) {
    std::vector<std::string> parts;
    if (model.scenarios() > 1) parts.push_back(fmt::format("scenario {}", condition.scenario));
    const auto pins = print_settings(condition.settings, model, Start::Kind::pinned);
    const auto starts = print_settings(condition.settings, model, Start::Kind::given);
    if (!pins.empty()) parts.push_back(pins);
    if (!starts.empty()) parts.push_back("from " + starts);
    return shortened(joined(parts, ", "), 50);
}

bool misses(const Property& property, const Measurement& measured) {
    return error_of(property, measured.probability) > notable_error ||
           (property.threshold && measured.accepted == false);
}

}  // namespace tutti
