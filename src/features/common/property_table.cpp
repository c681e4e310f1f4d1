#include "features/common/property_table.hpp"

#include <fmt/core.h>

#include "base/core/text.hpp"
#include "engine/scores.hpp"
#include "features/extend/tables.hpp"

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

Results check_results(Provenance provenance, const Model& model,
                      std::span<const Property> properties, const Measurements& measured) {
    auto table = property_table("probabilities", model, properties);
    add_measurements(table, "", properties, measured);
    return {std::move(provenance), {std::move(table)}, {}, headline(properties, measured)};
}

}  // namespace tutti
