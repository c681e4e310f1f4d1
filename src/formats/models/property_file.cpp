#include "tutti/formats/property_file.hpp"

#include <fmt/core.h>

#include "tutti/core/collections.hpp"
#include "tutti/core/text.hpp"
#include "tutti/model/names.hpp"
#include "tutti/table/table.hpp"

namespace tutti {
namespace {

struct PropertyHeaders {
    Headers name{"name", "property"};
    Headers scenario{"scenario", "scenarios"};
    Headers formula{"formula", "formulas"};
    Headers goal{"goal", "goals"};
    Headers element{"element", "variable", "node"};
    Headers level{"level", "expected", "expected level", "settled level"};
    Headers steps{"steps"};
    Headers weight{"weight", "weights"};
    Headers perturbations{"perturbations", "perturbation", "pins"};
    Headers start{"start", "starts", "start state"};
};

std::optional<Row> parse_steps(std::string_view text) {
    if (means_nothing(text)) return std::nullopt;
    const auto steps = parse_count(text);
    if (!steps) {
        throw InputError(
            fmt::format("{} is no number of steps; give a whole number", excerpt(text)));
    }
    return steps;
}

double parse_weight(std::string_view text) {
    const auto weight = means_nothing(text) ? 1 : parse_number(text).value_or(-1);
    if (weight < 0 || weight > 1e9) {
        throw InputError(excerpt(text) + " is no weight; give a number of 0 or more");
    }
    return weight;
}

/// "#1" is a name, and "#NAME?" is a spreadsheet's complaint about a cell.
bool is_comment(std::string_view cell) {
    if (!cell.starts_with('#')) return false;
    const bool error_value =
        cell == upper_case(cell) && (cell.ends_with('?') || cell.ends_with('!'));
    return !error_value && (cell.size() == 1 || !is_digit(cell[1]));
}

class PropertyReader {
public:
    PropertyReader(const InputFile& file, const Model& observable)
        : table_(file, {headers_.name, headers_.scenario, headers_.formula, headers_.goal,
                        headers_.element, headers_.level, headers_.perturbations}),
          observable_(observable),
          names_(element_index(observable)) {
        if (!table_.find(headers_.formula)) {
            table_.require(table_.find(headers_.element) ? headers_.level : headers_.formula);
        }
    }

    std::vector<Property> read(const Model* simulated) const {
        std::vector<Property> properties;
        for (const auto row : table_.data_rows()) {
            if (is_comment(table_.cell(row, 0))) continue;
            auto& property = properties.emplace_back(behaviour(row));
            if (simulated != nullptr) property.condition = condition(row, *simulated);
            if (const auto goal = table_.parse(row, goal_, parse_probability)) property.goal = goal;
            property.weight = table_.parse(row, weight_, parse_weight);
            property.name = table_.cell(row, name_);
            if (property.name.empty()) property.name = fmt::format("p{}", properties.size());
        }
        if (properties.empty()) {
            throw InputError(table_.place(), "holds no property; add a row with a formula");
        }
        if (std::ranges::max(properties, {}, &Property::weight).weight == 0) {
            throw InputError(table_.place(), "every weight is 0; raise one");
        }
        return properties;
    }

private:
    Property behaviour(std::size_t row) const {
        const bool has_formula = !table_.cell(row, formula_).empty();
        if (has_formula == !table_.cell(row, element_).empty()) {
            throw InputError(table_.place(row),
                             "give either a formula, or an element and its level; "
                             "or start the row with # to leave it out");
        }
        if (has_formula) return table_.parse(row, formula_, parse_property, names_);

        const auto id =
            table_.parse(row, element_, [&](auto name) { return find_element(observable_, name); });
        const auto level =
            table_.parse(row, table_.require(headers_.level), parse_level, observable_[id]);
        auto property = table_.parse(row, steps_, [&](auto text) {
            const auto steps = parse_steps(text);
            return steps ? parse_property(late_level_formula(observable_, {id, level}, *steps),
                                          names_)
                         : settling_property(observable_, names_, {id, level});
        });
        property.goal = 1;
        return property;
    }

    Condition condition(std::size_t row, const Model& model) const {
        const auto settings = [&](Table::Column column, Start::Kind kind) {
            return table_.parse(row, column, [&](std::string_view text) {
                const bool none =
                    means_nothing(text) || is_one_of(text, {"-", "wt", "wild type", "wild-type"});
                return parse_settings(none ? "" : text, model, kind);
            });
        };
        Condition condition{table_.parse(row, scenario_, parse_scenario, model),
                            settings(start_, Start::Kind::given)};
        append(condition.settings, settings(perturbations_, Start::Kind::pinned));
        return condition;
    }

    PropertyHeaders headers_;
    Table table_;
    const Model& observable_;
    NameIndex names_;
    Table::Column name_ = table_.find(headers_.name);
    Table::Column scenario_ = table_.find(headers_.scenario);
    Table::Column formula_ = table_.find(headers_.formula);
    Table::Column goal_ = table_.find(headers_.goal);
    Table::Column element_ = table_.find(headers_.element);
    Table::Column weight_ = table_.find(headers_.weight);
    Table::Column steps_ = table_.find(headers_.steps);
    Table::Column perturbations_ = table_.find(headers_.perturbations);
    Table::Column start_ = table_.find(headers_.start);
};

}  // namespace

std::uint32_t parse_scenario(std::string_view text, const Model& model) {
    const auto scenario = means_nothing(text) ? 0 : parse_count(text);
    if (!scenario || *scenario >= model.scenarios()) {
        throw InputError(fmt::format("there is no scenario {}; the model has {}, counted from 0",
                                     excerpt(text), counted(model.scenarios(), "scenario")));
    }
    return *scenario;
}

std::vector<Property> read_properties(const InputFile& file, const Model& observable,
                                      const Model* simulated) {
    return PropertyReader(file, observable).read(simulated);
}

}  // namespace tutti
