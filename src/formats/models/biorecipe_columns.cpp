#include "formats/models/biorecipe_columns.hpp"

#include <algorithm>

#include "tutti/core/name_key.hpp"
#include "tutti/core/text.hpp"

namespace tutti {
namespace {

Headers variable_headers() {
    return {"Variable", "Variable Name"};
}

Headers rule_headers(Sign sign) {
    // The Regulator List columns are annotation, and must not be taken for the rules.
    if (sign == Sign::positive) {
        return {"Positive Regulation Rule", "Positive Regulators", "Positive"};
    }
    return {"Negative Regulation Rule", "Negative Regulators", "Negative"};
}

bool is_start_header(std::string_view header) {
    auto key = name_key(header);
    while (!key.empty() && is_digit(key.back())) key.pop_back();
    return is_one_of(key, {"StateList", "Initial", "Scenario"});
}

std::vector<std::size_t> start_columns(const Table& table) {
    std::vector<std::size_t> columns;
    for (std::size_t column = 0; column < table.header().size(); ++column) {
        const auto filled = [&](std::size_t row) {
            return !means_nothing(table.cell(row, column));
        };
        // Templates come with spare columns, and a blank one is no scenario.
        if (is_start_header(table.header()[column]) &&
            std::ranges::any_of(table.data_rows(), filled)) {
            columns.push_back(column);
        }
    }
    return columns;
}

}  // namespace

std::vector<Headers> ModelColumns::landmarks() {
    return {variable_headers(),
            rule_headers(Sign::positive),
            rule_headers(Sign::negative),
            {"State List 0", "Initial 0"}};
}

ModelColumns::ModelColumns(const Table& table)
    : variable(table.require(variable_headers())),
      rules{table.require(rule_headers(Sign::positive)),
            table.require(rule_headers(Sign::negative))},
      starts(start_columns(table)),
      name(table.find({"Element Name"})),
      type(table.find({"Element Type"})),
      ids(table.find({"Element IDs", "Element ID"})),
      compartment(table.find({"Compartment", "Location"})),
      compartment_id(table.find({"Compartment ID", "Location ID"})),
      cell_line(table.find({"Cell Line"})),
      regulator_lists{table.find({"Positive Regulator List"}),
                      table.find({"Negative Regulator List"})},
      connection_lists{table.find({"Positive Connection Type List", "Positive Connection Type",
                                   "Positive Direct"}),
                       table.find({"Negative Connection Type List", "Negative Connection Type",
                                   "Negative Direct"})},
      levels(table.find({"Levels", "Number of Levels", "Number of States", "States"})),
      increment(table.find({"Increment"})),
      spontaneous(table.find({"Spontaneous", "Spontaneous Behavior", "Spontaneous Behaviour"})),
      balancing(table.find({"Balancing", "Balancing Behavior", "Balancing Behaviour"})),
      delay(table.find({"Delay", "Timing (Delay)", "Timing"})),
      noise(table.find({"Noise"})),
      spread(table.find({"Delta"})),
      group(table.find({"Update Group"})),
      rate(table.find({"Update Rate"})),
      rank(table.find({"Update Rank"})),
      probability(table.find({"Update Probability"})),
      const_on(table.find({"Const ON"})),
      const_off(table.find({"Const OFF"})) {}

}  // namespace tutti
