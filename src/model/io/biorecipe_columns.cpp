#include "model/io/biorecipe_columns.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/core/name_key.hpp"
#include "base/core/text.hpp"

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

/// BioRECIPE's columns that describe an element and have no part in a run.
Headers descriptive_headers() {
    return {"Element Subtype", "Element HGNC Symbol",
            "Element HGNC ID", "Element Database",
            "Cell Type",       "Tissue Type",
            "Organism",        "Score List",
            "Source List",     "Statements List",
            "Paper IDs List",  "Score",
            "Source",          "Statements",
            "Paper IDs",       "Value Type",
            "Notes",           "Note",
            "Element Notes",   "Comment",
            "Comments",        "Description"};
}

bool begins_with_any(std::string_view key, std::initializer_list<std::string_view> stems) {
    return std::ranges::any_of(stems, [&](auto stem) { return key.starts_with(stem); });
}

bool is_setting(std::string_view text) {
    const auto first = text.substr(0, text.find(','));
    return parse_number(first) || (!text.empty() && text.size() <= 3 && !is_letter(text[0])) ||
           is_one_of(first, {"r",      "random", "x",    "l",  "low", "m",        "med",
                             "medium", "h",      "high", "on", "off", "true",     "false",
                             "yes",    "no",     "y",    "n",  "ko",  "increase", "decrease"});
}

/// Whether most of a column's filled cells are numbers, levels or marks, and so are no remarks.
bool holds_settings(const Table& table, std::size_t column) {
    std::ptrdiff_t lead = 0;
    for (const auto row : table.data_rows()) {
        const auto text = table.cell(row, column);
        if (!means_nothing(text)) lead += is_setting(text) ? 1 : -1;
    }
    return lead > 0;
}

/// "State List 1", or that with a label, as in "State List 1 (EGF)".
bool is_start_column(const Table& table, std::size_t column) {
    auto key = name_key(table.header()[column]);
    const auto digit = key.find_first_of("0123456789");
    const bool is_labelled = key.find_first_not_of("0123456789", digit) != std::string::npos;
    const auto stem = key.substr(0, digit);
    if (is_one_of(stem, {"StateList", "Initial", "Scenario"})) {
        return !is_labelled || stem == "STATELIST" || holds_settings(table, column);
    }
    return (stem.starts_with("STATELIST") ||
            is_one_of(stem, {"InitialState", "InitialValue", "InitialLevel", "InitialCondition",
                             "Start", "StartState", "StartValue", "StartLevel"})) &&
           holds_settings(table, column);
}

/// Its header has no letters, by which columns are found.
Table::Column number_column(const Table& table) {
    for (std::size_t column = 0; column < table.header().size(); ++column) {
        if (trim(table.header()[column]) != "#") continue;
        table.mark_used(column);
        return column;
    }
    return std::nullopt;
}

std::vector<std::size_t> start_columns(const Table& table) {
    std::vector<std::size_t> columns;
    for (std::size_t column = 0; column < table.header().size(); ++column) {
        const auto filled = [&](std::size_t row) {
            const auto text = table.cell(row, column);
            return !means_nothing(text) || is_spreadsheet_error(text);
        };
        // Templates come with spare columns, and a blank one is no scenario.
        if (is_start_column(table, column) && std::ranges::any_of(table.data_rows(), filled)) {
            columns.push_back(column);
            table.mark_used(column);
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
      number(number_column(table)),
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
      mechanism_lists{table.find({"Positive Mechanism List"}),
                      table.find({"Negative Mechanism List"})},
      site_lists{table.find({"Positive Site List"}), table.find({"Negative Site List"})},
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

void ModelColumns::check_the_rest(const Table& table) const {
    for (const auto column : table.unused_columns()) {
        const auto key = name_key(table.cell(table.header_row(), column));
        const bool bears_on_runs =
            key == "KO" ||
            begins_with_any(key, {"INIT", "START", "STATE", "SCENARIO", "KNOCK", "CONST", "FIXED",
                                  "PINNED", "CLAMP", "PERTURB", "TOGGLE", "LEVEL", "MAXLEVEL",
                                  "DELAY", "INCREMENT", "SPONTANEOUS", "BALANC", "UPDATE"});
        if (bears_on_runs && holds_settings(table, column)) {
            throw InputError(table.place(table.header_row(), column),
                             "this column seems to set how elements start or move, but its header "
                             "is not known or is "
                             "repeated; use a header such as 'State List 1', 'Const OFF' or "
                             "'Levels', or begin it with 'Note' to have it left alone");
        }
    }
    table.note_unused_columns(descriptive_headers());

    for (std::size_t scenario = 0; scenario < starts.size(); ++scenario) {
        const auto key = name_key(table.header()[starts[scenario]]);
        const auto digits =
            std::string_view(key).substr(std::min(key.find_first_of("0123456789"), key.size()));
        const auto own = parse_count(digits.substr(0, digits.find_first_not_of("0123456789")));
        if (starts.size() == 1 || !own || *own == scenario) continue;
        table.note(
            table.place(),
            fmt::format("scenarios count the filled start columns from 0, so {} is scenario {}",
                        table.column_label(starts[scenario]), scenario));
        break;
    }
}

}  // namespace tutti
