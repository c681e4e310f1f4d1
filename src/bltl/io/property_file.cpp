#include "bltl/io/property_file.hpp"

#include <fmt/core.h>

#include "base/core/collections.hpp"
#include "base/core/text.hpp"
#include "base/table/table.hpp"
#include "model/names.hpp"

#include <algorithm>
#include <array>

namespace tutti {
namespace {

struct PropertyHeaders {
    Headers name{"name", "property"};
    Headers scenario{"scenario", "scenarios", "scenario no", "scenario number", "scenario nr"};
    Headers formula{"formula", "formulas"};
    Headers goal{"goal", "goals"};
    Headers element{"element", "variable", "node"};
    Headers level{"level", "expected", "expected level", "settled level"};
    Headers steps{"steps"};
    Headers weight{"weight", "weights"};
    Headers perturbations{"perturbations", "perturbation", "pins"};
    Headers start{"start", "starts", "start state"};
    Headers knock_outs{"knockout", "knockouts", "ko"};
    Headers over_expressions{"overexpression", "overexpressions", "oe"};
    Headers remarks{"note",        "notes",  "comment",   "comments",
                    "description", "source", "reference", "references"};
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

bool suggests_condition(std::string_view header) {
    constexpr std::array stems{"scenario", "condition", "perturb",   "knock", "mutant",
                               "mutation", "genotype",  "treatment", "drug",  "inhibit",
                               "stimul",   "input",     "initial",   "start", "pinned",
                               "fixed",    "delet",     "step",      "time"};
    const auto words = lower_case(header);
    return std::ranges::any_of(stems,
                               [&](auto stem) { return words.find(stem) != std::string::npos; });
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
        account_for_columns(simulated);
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
    bool any_cell(Table::Column column, const auto& fits) const {
        return std::ranges::any_of(table_.data_rows(), [&](std::size_t row) {
            const auto text = table_.cell(row, column);
            return !is_comment(table_.cell(row, 0)) && !means_nothing(text) && fits(text);
        });
    }

    bool is_filled(Table::Column column) const {
        return any_cell(column, [](std::string_view /*text*/) { return true; });
    }

    /// Whether leaving the column out could run an experiment under the wrong condition.
    bool may_set_condition(std::size_t column) const {
        const auto header = column < table_.header().size() ? trim(table_.header()[column]) : "";
        const auto is_remark = [&](std::string_view known) { return is_one_of(header, {known}); };
        if (std::ranges::any_of(headers_.remarks, is_remark) || !is_filled(column)) return false;
        const auto is_element = [&](std::string_view name) {
            return names_.find(name).has_value();
        };
        const auto names_element = [&](std::string_view text) {
            return std::ranges::any_of(split(text, "=,;+"), is_element);
        };
        // Beside a scenario's number, 'Scenario name' only describes it.
        if (scenario_ && lower_case(header).starts_with("scenario")) return false;
        return is_element(header) || any_cell(column, names_element) || suggests_condition(header);
    }

    void account_for_columns(const Model* simulated) const {
        for (const auto column : table_.unused_columns()) {
            if (simulated == nullptr || !may_set_condition(column)) continue;
            throw InputError(
                table_.place(table_.header_row()),
                fmt::format(
                    "the column {} seems to set a condition, but is not understood; put that "
                    "under 'perturbations' (AKT=0), 'start' or 'scenario', or call the column "
                    "'notes'",
                    table_.column_label(column)));
        }
        table_.note_unused_columns(headers_.remarks);
        for (const auto column :
             {scenario_, perturbations_, knock_outs_, over_expressions_, start_}) {
            if (simulated == nullptr && is_filled(column)) {
                table_.note(table_.place(),
                            "saved runs are judged as they are, whatever condition a row gives");
            }
        }
    }

    Property behaviour(std::size_t row) const {
        const bool has_formula = !table_.cell(row, formula_).empty();
        if (has_formula == !table_.cell(row, element_).empty()) {
            throw InputError(table_.place(row),
                             "give either a formula, or an element and its level; "
                             "or start the row with # to leave it out");
        }
        if (has_formula) {
            if (!table_.cell(row, level_).empty() || !table_.cell(row, steps_).empty()) {
                table_.note(
                    table_.place(),
                    "a level or steps beside a formula are not used; the formula sets both");
            }
            return table_.parse(row, formula_, parse_property, names_);
        }

        const auto id =
            table_.parse(row, element_, [&](auto name) { return find_element(observable_, name); });
        const auto level = table_.parse(row, table_.require(headers_.level),
                                        parse_experimental_level, observable_[id]);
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
        const auto is_none = [](std::string_view text) {
            return means_nothing(text) || is_one_of(text, {"-", "wt", "wild type", "wild-type"});
        };
        const auto settings = [&](const std::string& text, Start::Kind kind) {
            return parse_settings(is_none(text) ? "" : text, model, kind);
        };
        Condition condition{table_.parse(row, scenario_, parse_scenario, model),
                            table_.parse(row, start_, [&](std::string_view text) {
                                return settings(std::string(text), Start::Kind::given);
                            })};
        // All pins are read together, so that two columns cannot give one element two levels.
        std::string pins;
        for (const auto& [column, level] :
             {std::pair{perturbations_, ""}, {knock_outs_, "=low"}, {over_expressions_, "=high"}}) {
            table_.parse(row, column, [&, bare_level = level](std::string_view text) {
                for (const auto pin : split(is_none(text) ? "" : text, ",;\n")) {
                    pins += fmt::format("{}{},", pin,
                                        pin.find('=') == std::string_view::npos ? bare_level : "");
                }
                return settings(pins, Start::Kind::pinned);
            });
        }
        append(condition.settings, settings(pins, Start::Kind::pinned));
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
    Table::Column level_ = table_.find(headers_.level);
    Table::Column knock_outs_ = table_.find(headers_.knock_outs);
    Table::Column over_expressions_ = table_.find(headers_.over_expressions);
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
