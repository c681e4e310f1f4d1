#include "tutti/formats/property_file.hpp"

#include <fmt/core.h>

#include "tutti/core/text.hpp"
#include "tutti/table/table.hpp"

namespace tutti {
namespace {

std::optional<double> parse_goal(std::string_view text) {
    if (means_nothing(text)) return std::nullopt;
    if (is_one_of(text, {"true", "false"})) return is_one_of(text, {"true"}) ? 1 : 0;
    const bool percent = text.ends_with('%');
    const double goal =
        parse_number(text.substr(0, text.size() - (percent ? 1 : 0))).value_or(-1) / (percent ? 100 : 1);
    if (goal < 0 || goal > 1) {
        throw InputError(fmt::format("{} is no probability; give one from 0 to 1", excerpt(text)));
    }
    return goal;
}

}  // namespace

std::size_t parse_scenario(std::string_view text, const Model& model) {
    const auto scenario = means_nothing(text) ? 0 : parse_count(text);
    if (!scenario || *scenario >= model.scenarios()) {
        throw InputError(fmt::format("there is no scenario {}; the model has {}, counted from 0",
                                     excerpt(text), counted(model.scenarios(), "scenario")));
    }
    return *scenario;
}

std::vector<Property> read_properties(const InputFile& file, const Model& model) {
    const Headers name_headers{"name", "property"};
    const Headers scenario_headers{"scenario", "scenarios"};
    const Headers formula_headers{"formula", "formulas"};
    const Headers goal_headers{"goal", "goals"};
    const Table table(file, {name_headers, scenario_headers, formula_headers, goal_headers});
    const auto formula = table.require(formula_headers);
    const auto name = table.find(name_headers);
    const auto scenario = table.find(scenario_headers);
    const auto goal = table.find(goal_headers);

    const NameIndex names(variables_of(model));
    std::vector<Property> properties;
    for (const auto row : table.data_rows()) {
        if (table.cell(row, 0).starts_with('#')) continue;
        const auto parse = [&](Table::Column column, auto parse_cell, const auto&... arguments) {
            return parse_at(table.place(row, column),
                            [&] { return parse_cell(table.cell(row, column), arguments...); });
        };
        if (table.cell(row, formula).empty()) {
            throw InputError(table.place(row, formula),
                             "the formula is missing; write one, or start the row with #");
        }
        auto& property = properties.emplace_back(parse(formula, parse_property, names));
        property.scenario = parse(scenario, parse_scenario, model);
        property.goal = parse(goal, parse_goal);
        property.name = table.cell(row, name);
        if (property.name.empty()) property.name = fmt::format("p{}", properties.size());
    }
    if (properties.empty()) {
        throw InputError(table.place(), "holds no property; add a row with a formula");
    }
    return properties;
}

}  // namespace tutti
