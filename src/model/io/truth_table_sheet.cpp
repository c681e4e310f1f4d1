#include "model/io/truth_table_sheet.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/core/name_key.hpp"
#include "base/core/text.hpp"
#include "model/condition.hpp"
#include "model/io/biorecipe_cells.hpp"
#include "model/rule_syntax.hpp"
#include "tutti/error.hpp"

namespace tutti {
namespace {

std::string_view cell_of(const Sheet& sheet, std::size_t row, std::size_t column) {
    return row < sheet.rows.size() && column < sheet.rows[row].size()
               ? trim(sheet.rows[row][column])
               : "";
}

bool parse_reset(std::string_view text) {
    const auto key = name_key(text);
    if (is_one_of(key, {"", "r", "reset"})) return true;
    if (is_one_of(key, {"n", "noreset"})) return false;
    throw InputError(fmt::format("{} is not known; write reset or no-reset", excerpt(text)));
}

std::vector<Regulator> read_inputs(const Sheet& sheet, const Model& model, const NameIndex& names) {
    std::vector<Regulator> inputs;
    for (;;) {
        const auto header = cell_of(sheet, 1, inputs.size());
        if (is_one_of(header, {"Value"}) && !inputs.empty()) return inputs;
        const auto rule = parse_rule(header, model, names);
        const auto* input = rule.items.size() == 1
                                ? std::get_if<Regulator>(&rule.items.front().term.form)
                                : nullptr;
        if (input == nullptr || input->negated || input->reading != Regulator::Reading::value) {
            throw InputError(
                "list the regulators, the element itself, 'Value' and 'regulation delays'");
        }
        inputs.push_back(*input);
    }
}

}  // namespace

TruthTable read_truth_table(const Sheet& sheet, const std::string& origin, const Model& model,
                            const NameIndex& names, const Element& element) {
    TruthTable table;
    table.reset = parse_at({origin, 1}, [&] { return parse_reset(cell_of(sheet, 0, 1)); });
    table.inputs = parse_at({origin, 2}, [&] { return read_inputs(sheet, model, names); });

    const auto incomplete = [&] {
        return InputError(
            {origin}, "the truth table is incomplete; give a row for every combination of levels");
    };
    std::size_t combinations = 1;
    for (const auto& input : table.inputs) {
        combinations *= model[input.element].levels;
        if (combinations > sheet.rows.size()) throw incomplete();
    }
    table.entries.resize(combinations);
    std::vector<std::size_t> row_of(combinations);
    for (std::size_t row = 2; row < sheet.rows.size(); ++row) {
        if (is_blank(sheet.rows[row])) continue;
        parse_at({origin, row + 1}, [&] {
            std::size_t entry = 0;
            for (auto column = table.inputs.size(); column-- > 0;) {
                const auto& input = model[table.inputs[column].element];
                entry = entry * input.levels + parse_level(cell_of(sheet, row, column), input);
            }
            if (const auto earlier = std::exchange(row_of[entry], row); earlier != 0) {
                throw InputError(fmt::format("row {} has the same levels; keep one", earlier + 1));
            }
            table.entries[entry] = {parse_level(cell_of(sheet, row, table.inputs.size()), element),
                                    parse_delay(cell_of(sheet, row, table.inputs.size() + 1), 0)};
        });
    }
    if (std::ranges::count(row_of, 0) > 0) throw incomplete();
    return table;
}

}  // namespace tutti
