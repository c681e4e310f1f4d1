#include "output/report/html_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "base/core/text.hpp"

namespace tutti {
namespace {

constexpr std::size_t rows_on_a_page = 20;
/// A table of up to this many rows is held whole. Of a longer one, fewer will do.
constexpr std::size_t most_rows = 25'000;
constexpr std::size_t rows_of_a_sample = 5000;
constexpr std::size_t most_columns = 60;
constexpr std::size_t longest_cell = 1500;
constexpr std::size_t most_papers = 12;

/// Empty unless the id is exactly a PubMed or PubMed Central one.
std::string address_of(std::string_view paper) {
    const auto prefix = paper.substr(0, paper.find_first_of("0123456789"));
    const auto number = paper.substr(prefix.size());
    if (number.empty() || !std::ranges::all_of(number, is_digit)) return {};
    if (is_one_of(prefix, {"PMC"})) {
        return fmt::format("https://pmc.ncbi.nlm.nih.gov/articles/PMC{}/", number);
    }
    if (!is_one_of(prefix, {"", "PMID", "PMID:", "PUBMED:"})) return {};
    return fmt::format("https://pubmed.ncbi.nlm.nih.gov/{}/", number);
}

/// Returns how many it names.
std::size_t write_papers(Markup cell, std::string_view list) {
    const auto papers = split(list, ",;");
    for (std::size_t i = 0; i < std::min(papers.size(), most_papers); ++i) {
        if (i > 0) cell.write(", ");
        if (const auto address = address_of(papers[i]); address.empty()) {
            cell.write(shortened(papers[i], 100));
        } else {
            cell.say("a", papers[i], {{"href", address}, {"rel", "noreferrer"}});
        }
    }
    if (papers.size() > most_papers) {
        cell.write(fmt::format(" and {} more", papers.size() - most_papers));
    }
    return std::min(papers.size(), most_papers);
}

struct ShownColumn {
    std::string name;
    bool holds_papers;
    const char* style;  ///< the class of its cells, if any
};

ShownColumn shown_column(const TableView& rows, const std::string& name) {
    if (!rows.is_text(name)) return {name, false, "n"};
    const bool wordy = std::ranges::any_of(
        rows.first(200), [&](const TableRow& row) { return row.text(name).size() > 60; });
    return {name, is_one_of(name, {"paper", "papers", "pmid", "pmcid"}), wordy ? "w" : nullptr};
}

/// Returns about the size of its markup. The script gives later rows the styles of the first.
std::size_t add_row(Markup parent, const TableRow& row, std::span<const ShownColumn> columns,
                    bool has_styles) {
    constexpr std::size_t tag_bytes = 9;
    constexpr std::size_t link_bytes = 100;
    constexpr std::size_t escape_bytes = 4;
    const auto line = parent.add("tr");
    std::size_t bytes = tag_bytes;
    for (const auto& [name, holds_papers, style] : columns) {
        const auto cell = line.add("td");
        if (has_styles && style != nullptr) cell.set("class", style);
        const auto text = holds_papers ? row.text(name) : shortened(row.text(name), longest_cell);
        if (holds_papers) {
            bytes += link_bytes * write_papers(cell, text);
        } else {
            cell.write(text);
        }
        bytes += tag_bytes + text.size() + escape_bytes * std::ranges::count_if(text, [](char c) {
                                               return c == '&' || c == '<' || c == '>';
                                           });
    }
    return bytes;
}

}  // namespace

std::string heading_of(const TableView& rows, std::string column) {
    // A block's headers are the user's own names.
    if (std::ranges::count(rows.table().columns, column, &ResultTable::Column::name) > 0) {
        std::ranges::replace(column, '_', ' ');
    }
    return column;
}

std::size_t add_table(Markup parent, const TableView& rows, const std::vector<std::string>& columns,
                      std::size_t room) {
    const auto candidates = rows.first(rows.size() <= most_rows ? most_rows : rows_of_a_sample);
    std::vector<ShownColumn> shown;
    for (const auto& name : columns) {
        const auto is_filled = [&](const TableRow& row) { return !row.text(name).empty(); };
        if (shown.size() < most_columns && rows.has(name) &&
            std::ranges::any_of(candidates, is_filled)) {
            shown.push_back(shown_column(candidates, name));
        }
    }
    const auto frame = parent.add("div", {{"class", "table"}, {"data-name", rows.table().name}});
    const auto table = frame.add("div", {{"class", "scroll"}}).add("table");
    const auto header = table.add("thead").add("tr");
    for (const auto& column : shown) {
        header.say("th", heading_of(rows, column.name),
                   {{"scope", "col"}, {"class", rows.is_text(column.name) ? "t" : "n"}});
    }
    // Rows in a template are parsed but not laid out, so that a long table opens at once.
    const auto first_page = table.add("tbody");
    const auto later_pages = frame.add("template");
    std::size_t used = 0;
    std::size_t count = 0;
    for (; count < candidates.size() && (used < room || count < 3); ++count) {
        const bool is_first = count < rows_on_a_page;
        used += add_row(is_first ? first_page : later_pages, candidates[count], shown, is_first);
    }
    frame.set("data-rows", std::to_string(rows.size()));
    if (count < rows.size() || shown.size() == most_columns) {
        const auto& [name, all_columns, block, has_plain_file] = rows.table();
        frame.say("p",
                  fmt::format("This page holds {} of {}{}. All are in {}.", with_commas(count),
                              counted(rows.size(), "row"),
                              shown.size() == most_columns ? ", and the first columns" : "",
                              has_plain_file ? name + ".tsv" : "results.h5"),
                  {{"class", "note"}});
    }
    return used;
}

}  // namespace tutti
