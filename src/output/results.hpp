#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <limits>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "base/core/collections.hpp"
#include "base/table/input_file.hpp"
#include "base/table/output_file.hpp"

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
            columns.push_back({std::move(header), mapped(rows, [&](const auto& row) {
                                   return static_cast<Stored>(value_of(row));
                               })});
        }
    }
};

/// Counts in rows of equal width, saved in results.h5 only.
struct CountMatrix {
    std::string name;
    std::size_t width = 1;
    std::vector<std::int64_t> values{};
};

/// What it takes to repeat a run. Ranks and threads are not part of it.
struct Provenance {
    struct Input {
        std::string role;
        std::string path;
        std::string sha256;
    };

    std::string command;
    std::string program_version;
    std::uint64_t seed = 0;
    std::vector<std::pair<std::string, std::string>> options{};
    std::vector<Input> inputs{};

    void add_input(std::string role, const InputFile& file);
    void add_stored_input(std::string role, const std::filesystem::path& path);
    /// Equal for runs that must give equal results.
    std::string digest() const;
};

struct Results {
    Provenance provenance;
    std::vector<ResultTable> tables{};
    std::vector<CountMatrix> matrices{};
    std::string answer{};  ///< a sentence or two, with which the report opens
};

void write_tsv(const ResultTable& table, const Sink& sink);

}  // namespace tutti
