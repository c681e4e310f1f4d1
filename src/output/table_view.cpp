#include "output/table_view.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <unordered_set>

#include "base/core/overloaded.hpp"
#include "base/core/text.hpp"
#include "tutti/error.hpp"

namespace tutti {
namespace {

const ResultTable& table_named(const Results& results, std::string_view name) {
    static const ResultTable none;
    const auto found = std::ranges::find(results.tables, name, &ResultTable::name);
    return found == results.tables.end() ? none : *found;
}

const ResultTable::Column* find_column(const ResultTable& table, std::string_view name) {
    const auto found = std::ranges::find(table.columns, name, &ResultTable::Column::name);
    return found == table.columns.end() ? nullptr : &*found;
}

template <class Convert>
auto cell(const TableRow& row, std::string_view name, const Convert& convert) {
    if (const auto* column = find_column(*row.table, name)) {
        return std::visit([&](const auto& values) { return convert(values[row.index]); },
                          column->values);
    }
    if (const auto& block = row.table->block) {
        const auto found = std::ranges::find(block->headers, name);
        if (found != block->headers.end()) {
            return convert(row.in_block(found - block->headers.begin()));
        }
    }
    throw InputError({"results.h5"},
                     fmt::format("the table '{}' lacks its column '{}'", row.table->name, name));
}

}  // namespace

std::size_t size_of(const ResultTable::Column& column) {
    return std::visit([](const auto& values) { return values.size(); }, column.values);
}

std::size_t row_count(const ResultTable& table) {
    return table.columns.empty() ? 0 : size_of(table.columns.front());
}

std::string TableRow::text(std::string_view column) const {
    return cell(*this, column,
                Overloaded{[](const std::string& text) { return text; },
                           [](std::int64_t count) { return std::to_string(count); },
                           [](double value) -> std::string {
                               if (std::isnan(value)) return {};
                               const bool whole = std::abs(value) >= 100 && std::abs(value) < 1e15;
                               return whole ? fmt::format("{:.0f}", value)
                                            : fmt::format("{:.3g}", value);
                           }});
}

double TableRow::number(std::string_view column) const {
    return cell(
        *this, column,
        Overloaded{[](const std::string& text) { return parse_number(text).value_or(no_number); },
                   [](auto value) { return static_cast<double>(value); }});
}

double TableRow::in_block(std::size_t place) const {
    const auto& block = table->block.value();
    return block.values.at(index * block.headers.size() + place);
}

TableView::TableView(const ResultTable& table)
    : table_(&table), rows_(mapped(indices(row_count(table)), [&](std::size_t i) {
          return TableRow{&table, i};
      })) {}

TableView::TableView(const Results& results, std::string_view name)
    : TableView(table_named(results, name)) {}

std::vector<std::string> TableView::headers() const {
    auto names =
        mapped(table_->columns, [](const ResultTable::Column& column) { return column.name; });
    if (const auto& block = table_->block) append(names, block->headers);
    return names;
}

bool TableView::has(std::string_view column) const {
    return std::ranges::count(headers(), column) > 0;
}

bool TableView::is_text(std::string_view column) const {
    const auto* found = find_column(*table_, column);
    return found != nullptr && std::holds_alternative<std::vector<std::string>>(found->values);
}

std::vector<std::string> TableView::texts(std::string_view column) const {
    return mapped(rows_, [&](const TableRow& row) { return row.text(column); });
}

std::vector<double> TableView::numbers(std::string_view column) const {
    return mapped(rows_, [&](const TableRow& row) { return row.number(column); });
}

std::vector<std::string> TableView::distinct(std::string_view column) const {
    std::vector<std::string> found;
    std::unordered_set<std::string> seen;
    for (const auto& row : rows_) {
        if (auto text = row.text(column); seen.insert(text).second) {
            found.push_back(std::move(text));
        }
    }
    return found;
}

TableView TableView::where(const std::function<bool(const TableRow&)>& accepts) const {
    auto view = first(0);
    std::ranges::copy_if(rows_, std::back_inserter(view.rows_), accepts);
    return view;
}

TableView TableView::where(std::string_view column, std::string_view text) const {
    return where([&](const TableRow& row) { return row.text(column) == text; });
}

TableView TableView::first(std::size_t count) const {
    auto view = *this;
    view.rows_.resize(std::min(count, size()));
    return view;
}

TableView TableView::highest_first(const std::function<double(const TableRow&)>& rank) const {
    const auto ranks =
        mapped(rows_, [&](const TableRow& row) { return std::fmax(rank(row), -HUGE_VAL); });
    auto order = indices(size());
    std::ranges::stable_sort(order, std::greater{}, [&](std::size_t i) { return ranks[i]; });
    auto view = first(0);
    view.rows_ = mapped(order, [&](std::size_t i) { return rows_[i]; });
    return view;
}

}  // namespace tutti
