#include <algorithm>

#include "base/core/collections.hpp"
#include "base/core/name_key.hpp"
#include "base/core/text.hpp"
#include "model/io/biorecipe_cells.hpp"
#include "model/io/biorecipe_columns.hpp"
#include "model/io/biorecipe_file.hpp"
#include "model/io/readers.hpp"
#include "model/rule_syntax.hpp"

namespace tutti {
namespace {

/// Collects the edits that turn a model's table into that of a model which extends it.
class TableEditor {
public:
    TableEditor(Table table, std::vector<std::size_t> rows, const Model& baseline,
                const Model& extended)
        : table_(std::move(table)),
          rows_(std::move(rows)),
          baseline_(baseline),
          extended_(extended) {}

    std::string bytes() {
        // New rows follow the elements and any that are crossed out, and so come before a legend.
        auto first_new_row = rows_.back() + 1;
        while (std::ranges::binary_search(table_.data_rows(), first_new_row) &&
               !table_.cell(first_new_row, columns_.variable).empty()) {
            ++first_new_row;
        }
        const auto new_rows = extended_.size() - baseline_.size();
        if (!columns_.levels && new_rows > 0 &&
            extended_.elements.back().levels != default_levels) {
            columns_.levels = add_column("Levels");
        }
        if (columns_.starts.empty() && (new_rows > 0 || gives_a_constant_a_regulator())) {
            add_start_column();
        }
        for (std::size_t i = 0; i < new_rows; ++i) add_row(first_new_row + i);
        for (std::size_t id = 0; id < extended_.size(); ++id) {
            for (const auto sign : both_signs) write_rule(id, sign);
        }
        return table_.edited(edits_, first_new_row, new_rows);
    }

private:
    void put(std::size_t row, Table::Column column, std::string text) {
        if (column && !text.empty()) edits_.push_back({row, *column, std::move(text)});
    }

    std::size_t add_column(const char* header) {
        put(table_.header_row(), next_column_, header);
        return next_column_++;
    }

    /// Such an element's start then no longer follows from its rule.
    bool gives_a_constant_a_regulator() const {
        return std::ranges::any_of(indices(baseline_.size()), [&](std::size_t id) {
            return has_constant_rule(baseline_.elements[id]) &&
                   !has_constant_rule(extended_.elements[id]);
        });
    }

    void add_start_column() {
        columns_.starts.push_back(add_column("State List 0"));
        for (std::size_t id = 0; id < baseline_.size(); ++id) {
            put(rows_[id], columns_.starts.front(), print_start(baseline_.elements[id].starts[0]));
        }
    }

    std::uint32_t highest_number() const {
        std::uint32_t highest = 0;
        for (const auto row : table_.data_rows()) {
            highest = std::max(highest, parse_count(table_.cell(row, columns_.number)).value_or(0));
        }
        return highest;
    }

    void add_row(std::size_t row) {
        const auto& element = extended_.elements[rows_.size()];
        rows_.push_back(row);
        // BioRECIPE's own reader drops a row without a number.
        put(row, columns_.number, std::to_string(++last_number_));
        put(row, columns_.variable, element.variable);
        put(row, columns_.name, element.identity.name);
        put(row, columns_.type, element.identity.type);
        put(row, columns_.ids, joined(element.identity.ids, ","));
        put(row, columns_.levels, std::to_string(element.levels));
        for (std::size_t scenario = 0; scenario < columns_.starts.size(); ++scenario) {
            put(row, columns_.starts[scenario], print_start(element.starts[scenario]));
        }
    }

    void write_rule(std::size_t id, Sign sign) {
        const auto& rule = extended_.elements[id].rules[sign];
        const auto old_rule = id < baseline_.size() ? baseline_.elements[id].rules[sign] : Rule{};
        if (rule == old_rule) return;
        put(rows_[id], columns_.rules[sign], print_rule(rule, extended_));

        const auto old_names = regulator_names(old_rule);
        auto added = regulator_names(rule);
        std::erase_if(added, [&](auto& name) { return std::ranges::count(old_names, name) > 0; });
        if (!added.empty()) extend_lists(id, sign, old_names, added);
    }

    std::vector<std::string> regulator_names(const Rule& rule) const {
        std::vector<std::string> names;
        for (const auto& regulator : regulators_in(rule)) {
            const auto& name = extended_[regulator.element].variable;
            if (std::ranges::count(names, name) == 0) names.push_back(name);
        }
        return names;
    }

    /// The list of regulators gains the new ones, and the lists that run parallel to it a blank
    /// each.
    void extend_lists(std::size_t id, Sign sign, const std::vector<std::string>& old_names,
                      const std::vector<std::string>& added) {
        const auto old_text = [&](Table::Column column) {
            const auto text = id < baseline_.size() ? table_.cell(rows_[id], column) : "";
            return std::string(means_nothing(text) ? "" : text);
        };
        const auto listed = old_text(columns_.regulator_lists[sign]);
        auto names = listed.empty() ? old_names : std::vector{listed};
        append(names, added);
        put(rows_[id], columns_.regulator_lists[sign], joined(names, ","));
        for (const auto column : {columns_.connection_lists[sign], columns_.mechanism_lists[sign],
                                  columns_.site_lists[sign]}) {
            std::vector<std::string> entries(added.size() + 1, "N/A");
            entries.front() = old_text(column);
            if (!entries.front().empty()) put(rows_[id], column, joined(entries, ","));
        }
    }

    Table table_;
    ModelColumns columns_{table_};
    std::vector<std::size_t> rows_;  ///< by element
    const Model& baseline_;
    const Model& extended_;
    std::size_t next_column_ = table_.end_column();
    std::uint32_t last_number_ = highest_number();
    std::vector<CellEdit> edits_;
};

}  // namespace

std::string BiorecipeFile::rewritten(const Model& extended) const {
    return TableEditor(table_, element_rows_, model(), extended).bytes();
}

std::vector<Sheet> BiorecipeFile::as_sheets() const {
    const auto table = table_;  // finding columns marks them, and threads may share the file
    const ModelColumns columns(table);
    std::vector sheets{table.own_sheet()};
    auto& rows = sheets.front().rows;

    // BioRECIPE's own reader needs these columns, under their present headers.
    auto next_column = table.end_column();
    const auto add_column = [&](const char* header, const auto& text_of) {
        const auto put = [&](Cells& cells, std::string text) {
            cells.resize(next_column);
            cells.push_back(std::move(text));
        };
        put(rows.front(), header);
        for (std::size_t id = 0; id < element_rows_.size(); ++id) {
            put(rows[element_rows_[id] - table.header_row()], text_of(model().elements[id]));
        }
        ++next_column;
    };
    const auto blank = [](const Element&) { return ""; };
    if (!columns.name) add_column("Element Name", [](const Element& one) { return one.variable; });
    if (!columns.type) add_column("Element Type", blank);
    if (!columns.ids) add_column("Element IDs", blank);
    if (columns.starts.empty()) {
        add_column("State List 0", [](const Element& one) { return print_start(one.starts[0]); });
    }
    rows.front()[columns.rules.positive] = "Positive Regulation Rule";
    rows.front()[columns.rules.negative] = "Negative Regulation Rule";
    for (std::size_t scenario = 0; scenario < columns.starts.size(); ++scenario) {
        auto& header = rows.front()[columns.starts[scenario]];
        if (!name_key(header).starts_with("STATELIST")) {
            header = "State List " + std::to_string(scenario);
        }
    }
    for (const auto* other : table.other_sheets()) sheets.push_back(*other);
    return sheets;
}

}  // namespace tutti
