#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "output/results.hpp"

namespace tutti {

ResultTable input_table(const Provenance& provenance);

std::size_t size_of(const ResultTable::Column& column);
std::size_t row_count(const ResultTable& table);

/// One row of a table, whose cells are found by the names of their columns, the block's included.
struct TableRow {
    const ResultTable* table;
    std::size_t index;

    /// A fraction has three significant digits, and no number gives no text.
    std::string text(std::string_view column) const;
    /// `no_number` for a text that is none.
    double number(std::string_view column) const;
    bool is(std::string_view column) const { return text(column) == "yes"; }
    double in_block(std::size_t place) const;
};

/// Some of a table's rows, in some order. The table must outlive it.
class TableView {
public:
    explicit TableView(const ResultTable& table);
    /// Has no rows if there is no such table.
    TableView(const Results& results, std::string_view name);

    const ResultTable& table() const { return *table_; }
    auto begin() const { return rows_.begin(); }
    auto end() const { return rows_.end(); }
    std::size_t size() const { return rows_.size(); }
    bool empty() const { return rows_.empty(); }
    const TableRow& operator[](std::size_t place) const { return rows_.at(place); }

    /// Those of the block last.
    std::vector<std::string> headers() const;
    bool has(std::string_view column) const;
    bool is_text(std::string_view column) const;

    std::vector<std::string> texts(std::string_view column) const;
    std::vector<double> numbers(std::string_view column) const;
    /// In order of first appearance.
    std::vector<std::string> distinct(std::string_view column) const;

    TableView where(const std::function<bool(const TableRow&)>& accepts) const;
    TableView where(std::string_view column, std::string_view text) const;
    TableView first(std::size_t count) const;
    /// Ties keep their order, and rows without a number come last.
    TableView highest_first(const std::function<double(const TableRow&)>& rank) const;

private:
    const ResultTable* table_;
    std::vector<TableRow> rows_;
};

}  // namespace tutti
