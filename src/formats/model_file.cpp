#include "tutti/formats/model_file.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "formats/model_cells.hpp"
#include "formats/model_columns.hpp"
#include "tutti/core/text.hpp"
#include "tutti/model/rule_syntax.hpp"

namespace tutti {
namespace {

class ModelReader {
public:
    explicit ModelReader(const Table& table) : table_(table), columns_(table) {}

    std::vector<std::size_t> element_rows() const {
        std::vector<std::size_t> rows;
        for (const auto row : table_.data_rows()) {
            if (!table_.cell(row, columns_.variable).empty()) {
                rows.push_back(row);
            } else if (!text(row, columns_.rules.positive).empty() ||
                       !text(row, columns_.rules.negative).empty()) {
                throw InputError(table_.place(row, columns_.variable),
                                 "this row has a rule but no variable; name it or clear the rule");
            }
        }
        if (rows.empty() || rows.size() > max_elements) {
            throw InputError(table_.place(),
                             fmt::format("has {}; a model needs from 1 to {}",
                                         counted(rows.size(), "element"), max_elements));
        }
        if (columns_.starts.empty()) {
            throw InputError(table_.place(table_.header_row()),
                             "the column 'State List 0' is missing or blank; add it, with each "
                             "element's start level");
        }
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
                                             "merge the rows", element.variable, rows[first] + 1));
            }
            for (const auto sign : both_signs) {
                element.rules[sign] = parse(rows[i], columns_.rules[sign], [&](std::string_view rule) {
                    return means_nothing(rule) && !names.find(rule) ? Rule{} : parse_rule(rule, model, names);
                });
            }
        }
        refuse_truth_tables(model, names);
        return model;
    }

private:
    std::string_view text(std::size_t row, Table::Column column) const {
        const auto cell = table_.cell(row, column);
        return means_nothing(cell) ? std::string_view{} : cell;
    }

    template <class Parse, class... Arguments>
    std::invoke_result_t<Parse, std::string_view, Arguments...> parse(
        std::size_t row, Table::Column column, Parse parse_cell, Arguments... arguments) const {
        return parse_at(table_.place(row, column),
                        [&] { return parse_cell(table_.cell(row, column), arguments...); });
    }

    Element element(std::size_t row) const {
        parse(row, columns_.variable, check_variable);
        Element element{std::string(table_.cell(row, columns_.variable))};
        element.identity.name = text(row, columns_.name);
        element.identity.type = text(row, columns_.type);
        for (const auto id : split(text(row, columns_.ids), ",")) {
            if (!means_nothing(id)) element.identity.ids.emplace_back(id);
        }
        element.levels = parse(row, columns_.levels, parse_levels);
        element.response = {parse(row, columns_.increment, parse_increment),
                            parse(row, columns_.balancing, parse_balancing),
                            parse(row, columns_.spontaneous, parse_spontaneous)};
        for (const auto column : columns_.starts) {
            element.starts.push_back(parse(row, column, parse_start, element.levels));
        }

        using Words = std::initializer_list<std::string_view>;
        parse(row, columns_.delay, require_unused, "delays", Words{"0"});
        parse(row, columns_.group, require_unused, "update groups", Words{});
        parse(row, columns_.rate, require_unused, "update rates", Words{"1"});
        for (const auto column : {columns_.const_on, columns_.const_off}) {
            parse(row, column, require_unused, "pinned elements", Words{"0", "false", "no"});
        }
        return element;
    }

    void refuse_truth_tables(const Model& model, const NameIndex& names) const {
        for (const auto* sheet : table_.other_sheets()) {
            if (sheet->rows.empty() || sheet->rows.front().empty()) continue;
            const auto id = names.find(trim(sheet->rows.front().front()));
            if (!id || model.elements[*id].updatable()) continue;
            throw InputError(table_.place(),
                             fmt::format("truth tables (sheet '{}') are not supported; give '{}' "
                                         "a rule", sheet->name, model.elements[*id].variable));
        }
    }

    const Table& table_;
    ModelColumns columns_;
};

}  // namespace

ModelFile::ModelFile(const InputFile& file) : table_(file, ModelColumns::landmarks()) {
    const ModelReader reader(table_);
    element_rows_ = reader.element_rows();
    model_ = reader.model(element_rows_);
}

std::string ModelFile::rewritten(const Model& extended) const {
    ModelColumns columns(table_);
    std::vector<CellEdit> edits;
    const auto put = [&](std::size_t row, Table::Column column, std::string text) {
        if (column && !text.empty()) edits.push_back({row, *column, std::move(text)});
    };

    auto rows = element_rows_;
    for (auto row = table_.end_row(); rows.size() < extended.size(); ++row) {
        const auto& element = extended.elements[rows.size()];
        rows.push_back(row);
        if (!columns.levels && element.levels != default_levels) {
            columns.levels = table_.end_column();
            put(table_.header_row(), columns.levels, "Levels");
        }
        put(row, columns.variable, element.variable);
        put(row, columns.name, element.identity.name);
        put(row, columns.type, element.identity.type);
        put(row, columns.ids, fmt::format("{}", fmt::join(element.identity.ids, ",")));
        put(row, columns.levels, std::to_string(element.levels));
        for (std::size_t scenario = 0; scenario < columns.starts.size(); ++scenario) {
            put(row, columns.starts[scenario], std::to_string(element.starts[scenario].level));
        }
    }
    for (std::size_t i = 0; i < extended.size(); ++i) {
        for (const auto sign : both_signs) {
            auto rule = print_rule(extended.elements[i].rules[sign], extended);
            if (i >= model_.size() || rule != print_rule(model_.elements[i].rules[sign], model_)) {
                put(rows[i], columns.rules[sign], std::move(rule));
            }
        }
    }
    return table_.edited(edits);
}

}  // namespace tutti
