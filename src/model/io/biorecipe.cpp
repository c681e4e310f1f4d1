#include <fmt/core.h>

#include <algorithm>

#include "base/core/collections.hpp"
#include "base/core/name_key.hpp"
#include "base/core/text.hpp"
#include "model/io/biorecipe_cells.hpp"
#include "model/io/biorecipe_columns.hpp"
#include "model/io/biorecipe_file.hpp"
#include "model/io/readers.hpp"
#include "model/io/truth_table_sheet.hpp"
#include "model/rule_syntax.hpp"

namespace tutti {
namespace {

class ModelReader {
public:
    ModelReader(const Table& table, std::string file_name)
        : table_(table), columns_(table), file_name_(std::move(file_name)) {}

    std::vector<std::size_t> element_rows() const {
        std::vector<std::size_t> rows;
        std::vector<std::string> crossed_out;
        std::vector<std::string> unnamed;
        for (const auto row : table_.data_rows()) {
            const auto variable = table_.cell(row, columns_.variable);
            if (is_one_of(table_.cell(row, columns_.number), {"x"})) {
                if (!variable.empty()) crossed_out.emplace_back(variable);
            } else if (!variable.empty()) {
                rows.push_back(row);
            } else if (!text(row, columns_.rules.positive).empty() ||
                       !text(row, columns_.rules.negative).empty()) {
                throw InputError(table_.place(row, columns_.variable),
                                 "this row has a rule but no variable; name it or clear the rule");
            } else if (const auto name = text(row, columns_.name); !name.empty()) {
                unnamed.push_back(excerpt(name));
            }
        }
        note_left_out(crossed_out, "with an X under '#'");
        note_left_out(unnamed, "without a variable");
        parse_at(table_.place(), [&] { check_element_count(rows.size()); });
        return rows;
    }

    Model model(const std::vector<std::size_t>& rows) const {
        Model model;
        for (const auto row : rows) model.elements.push_back(element(row));

        const NameIndex names(variables_of(model));
        for (std::size_t i = 0; i < rows.size(); ++i) {
            auto& element = model.elements[i];
            if (const auto first = names.find(element.variable).value(); first != i) {
                throw InputError(table_.place(rows[i], columns_.variable),
                                 fmt::format("'{}' is also the variable of row {}; rename one or "
                                             "merge the rows",
                                             element.variable, rows[first] + 1));
            }
            for (const auto sign : both_signs) {
                element.rules[sign] =
                    table_.parse(rows[i], columns_.rules[sign], [&](std::string_view rule) {
                        return means_nothing(rule) && !names.find(rule)
                                   ? Rule{}
                                   : parse_rule(rule, model, names);
                    });
                note_indirect_regulators(rows[i], sign, model, names, element);
            }
        }
        table_.note_unread_sheets(add_truth_tables(model, names));
        check_rates(model);
        if (columns_.starts.empty()) start_constants_at_their_values(model);
        columns_.check_the_rest(table_);
        return model;
    }

private:
    void note_left_out(const std::vector<std::string>& names, std::string_view reason) const {
        if (names.empty()) return;
        table_.note(table_.place(), fmt::format("left out {} {}: {}", counted(names.size(), "row"),
                                                reason, first_few(names)));
    }

    std::string_view text(std::size_t row, Table::Column column) const {
        const auto cell = table_.cell(row, column);
        return means_nothing(cell) || is_spreadsheet_error(cell) ? std::string_view{} : cell;
    }

    Identity identity(std::size_t row) const {
        Identity identity{std::string(text(row, columns_.name)),
                          std::string(text(row, columns_.type))};
        for (const auto id : split(text(row, columns_.ids), ",")) {
            if (!means_nothing(id)) identity.ids.emplace_back(id);
        }
        identity.compartment =
            keys_in({text(row, columns_.compartment), text(row, columns_.compartment_id)});
        identity.cell_line = keys_in({text(row, columns_.cell_line)});
        return identity;
    }

    /// Connection types run parallel to the list of regulators, which may name them otherwise than
    /// the rule does; then the rule's order counts.
    void note_indirect_regulators(std::size_t row, Sign sign, const Model& model,
                                  const NameIndex& names, Element& element) const {
        const auto connections = split(text(row, columns_.connection_lists[sign]), ",");
        auto regulators = split(text(row, columns_.regulator_lists[sign]), ",");
        if (regulators.empty() || !names.find(regulators.front())) {
            regulators = mapped(regulators_in(element.rules[sign]), [&](const Regulator& one) {
                return std::string_view(model[one.element].variable);
            });
        }
        for (std::size_t i = 0; i < connections.size() && connections.size() == regulators.size();
             ++i) {
            if (is_one_of(connections[i], {"i", "indirect", "false"})) {
                element.identity.indirect_regulators.emplace_back(regulators[i]);
            }
        }
    }

    Element element(std::size_t row) const {
        const auto parse = [&](Table::Column column, auto parse_cell, const auto&... arguments) {
            return table_.parse(row, column, parse_cell, arguments...);
        };
        parse(columns_.variable, check_variable);
        Element element{std::string(table_.cell(row, columns_.variable))};
        element.identity = identity(row);
        element.levels = parse(columns_.levels, parse_levels);

        const auto [balancing, balancing_delay] = parse(columns_.balancing, parse_balancing);
        const auto spontaneous = parse(columns_.spontaneous, parse_spontaneous);
        element.response = {Style::push, parse(columns_.increment, parse_increment), balancing,
                            spontaneous.has_value()};
        element.delays = {parse(columns_.delay, parse_transition_delays, element.top()),
                          spontaneous.value_or(0), balancing_delay,
                          parse(columns_.noise, parse_delay, element.delays.noise),
                          parse(columns_.spread, parse_delay, element.delays.spread)};
        element.turn = {
            parse(columns_.group,
                  [](auto group) { return std::string(means_nothing(group) ? "" : group); }),
            parse(columns_.rate, parse_rate), parse(columns_.rank, parse_rank),
            parse(columns_.probability, parse_probability).value_or(element.turn.probability)};

        for (const auto column : columns_.starts) {
            element.starts.push_back(parse(column, parse_start, element));
        }
        if (element.starts.empty()) element.starts = {{0, Start::Kind::random}};
        const bool on = parse(columns_.const_on, parse_mark);
        const bool off = parse(columns_.const_off, parse_mark);
        if (on && off) {
            throw InputError(table_.place(row), "both Const ON and Const OFF are set; clear one");
        }
        if (on || off) {
            std::ranges::fill(element.starts, Start{static_cast<Level>(on ? element.top() : 0),
                                                    Start::Kind::pinned});
        }
        return element;
    }

    /// Returns the sheets that it read.
    std::vector<const Sheet*> add_truth_tables(Model& model, const NameIndex& names) const {
        auto sheets = table_.other_sheets();
        std::ranges::stable_sort(sheets, {}, &Sheet::hidden);
        std::vector<const Sheet*> read;
        for (const auto* sheet : sheets) {
            if (sheet->rows.empty() || sheet->rows.front().empty()) continue;
            const auto id = names.find(trim(sheet->rows.front().front()));
            if (!id) continue;
            auto& element = model.elements[*id];
            const auto origin = sheet_place(file_name_, *sheet);
            if (element.table && !sheet->hidden) {
                throw InputError({origin}, fmt::format("'{}' has a truth table already; keep one",
                                                       element.variable));
            }
            if (!element.updatable()) {
                element.table = read_truth_table(*sheet, origin, model, names, element);
                read.push_back(sheet);
            }
        }
        return read;
    }

    void check_rates(const Model& model) const {
        std::size_t total = 0;
        for (const auto& element : model.elements) total += element.turn.rate;
        if (total > max_elements) {
            throw InputError(table_.place(),
                             fmt::format("the update rates add up to more than {}; scale them down",
                                         max_elements));
        }
    }

    const Table& table_;
    ModelColumns columns_;
    std::string file_name_;
};

}  // namespace

BiorecipeFile::BiorecipeFile(const InputFile& file)
    : table_(file, ModelColumns::landmarks(), Table::OtherSheets::for_caller) {
    const ModelReader reader(table_, file.name);
    element_rows_ = reader.element_rows();
    set_model(reader.model(element_rows_));
}

std::unique_ptr<ModelFile> open_biorecipe(const InputFile& file) {
    return std::make_unique<BiorecipeFile>(file);
}

}  // namespace tutti
