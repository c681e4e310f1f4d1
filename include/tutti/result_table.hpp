#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

namespace tutti {

/// Stands in a column of numbers where there is none.
inline constexpr double no_number = std::numeric_limits<double>::quiet_NaN();

/// Named columns of equal length. A table is saved in results.h5 and, as a rule, as `<name>.tsv`.
struct ResultTable {
    struct Column {
        std::string name;
        std::variant<std::vector<std::string>, std::vector<double>, std::vector<std::int64_t>>
            values;
    };

    /// Further columns of numbers, whose headers are the user's own names.
    struct Block {
        std::string name;
        std::vector<std::string> headers;
        std::vector<double> values;  ///< row by row
    };

    std::string name;
    std::vector<Column> columns{};
    std::optional<Block> block{};
    bool has_plain_file = true;

    /// `Value` is `std::string`, `double` or `std::int64_t`. Throws if there is no such column.
    template <class Value>
    const std::vector<Value>& values(std::string_view header) const {
        for (const auto& column : columns) {
            if (column.name == header) return std::get<std::vector<Value>>(column.values);
        }
        throw std::out_of_range("there is no column " + std::string(header));
    }

    /// Adds a column with one value, a text, a number or a truth, for each of `rows`.
    template <class Rows, class ValueOf>
    void add(std::string header, const Rows& rows, ValueOf value_of) {
        using Given = std::decay_t<decltype(value_of(*rows.begin()))>;
        if constexpr (std::is_same_v<Given, bool>) {
            add(std::move(header), rows,
                [&](const auto& row) { return value_of(row) ? "yes" : "no"; });
        } else {
            using Number = std::conditional_t<std::is_integral_v<Given>, std::int64_t, double>;
            using Stored = std::conditional_t<std::is_arithmetic_v<Given>, Number, std::string>;
            std::vector<Stored> values;
            values.reserve(rows.size());
            for (const auto& row : rows) values.push_back(static_cast<Stored>(value_of(row)));
            columns.push_back({std::move(header), std::move(values)});
        }
    }
};

}  // namespace tutti
