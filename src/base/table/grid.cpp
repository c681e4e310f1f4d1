#include "base/table/grid.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "base/core/collections.hpp"
#include "base/core/name_key.hpp"
#include "base/table/dates.hpp"
#include "base/table/delimited.hpp"
#include "base/table/workbook.hpp"

namespace tutti {
namespace {

constexpr std::size_t rows_sampled = 40;

/// The first that most lines have. Commas come late, since they may be decimal marks.
char separator_of(const std::vector<std::string_view>& lines) {
    std::vector<std::string_view> sample;
    for (const auto line : lines) {
        if (sample.size() < rows_sampled && !trim(line).empty() && !line.starts_with('#')) {
            sample.push_back(line);
        }
    }
    for (const char separator : {'\t', ';', '|', ','}) {
        const std::size_t holders = std::ranges::count_if(sample, [&](std::string_view line) {
            return line.find(separator) != std::string_view::npos;
        });
        if (2 * holders >= sample.size()) return separator;
    }
    return '\t';
}

std::size_t filled(const Cells& cells) {
    return cells.size() - std::ranges::count(cells, "");
}

/// Without the empty cells at its end.
std::size_t length_of(const Cells& cells) {
    return cells.rend() -
           std::find_if_not(cells.rbegin(), cells.rend(), std::mem_fn(&std::string::empty));
}

bool is_remark(const Cells& cells) {
    return !cells.empty() && (cells[0].starts_with('#') || cells[0].starts_with("```")) &&
           filled(cells) == 1;
}

}  // namespace

bool is_summary(std::string_view name) {
    return is_one_of(name, {"total", "totals", "grand total", "sum", "mean", "average"});
}

bool heads_genes(std::string_view corner) {
    return is_one_of(name_key(corner), {"gene", "genes", "symbol", "genesymbol", "genename",
                                        "geneid", "hugosymbol", "hgncsymbol", "hugo", "hgnc"});
}

bool heads_samples(std::string_view corner) {
    const auto key = name_key(corner);
    return key.find("GENE") == std::string::npos &&
           std::ranges::any_of(
               split("SAMPLE PATIENT CELLLINE DEPMAPID MODELID", " "),
               [&](std::string_view word) { return key.find(word) != std::string::npos; });
}

void require_gene_name(std::string_view name, const Place& place) {
    if (!is_spreadsheet_date(name)) return;
    throw InputError(
        place, excerpt(name) + " is a date that a spreadsheet made of a gene; restore the symbol");
}

Grid::Grid(const InputFile& file) : name_(file.name), is_workbook_(is_zip(file.bytes)) {
    if (is_workbook_) {
        auto sheets = Workbook(file).sheets();
        std::erase_if(sheets, [](const Sheet& sheet) { return sheet.rows.empty(); });
        std::ranges::stable_sort(sheets, std::greater{}, [](const Sheet& sheet) {
            return std::pair(!sheet.hidden, sheet.rows.size());
        });
        if (!sheets.empty()) sheet_ = std::move(sheets[0].rows);
        if (sheets.size() > 1) {
            file.note({name_},
                      fmt::format("read the sheet {}, and left out {}", excerpt(sheets[0].name),
                                  counted(sheets.size() - 1, "other sheet")));
        }
    } else {
        text_ = decode_text(file);
        lines_ = lines_of(text_);
        separator_ = separator_of(lines_);
    }
    find_start();
}

Cells Grid::cells_of(std::size_t index) const {
    Cells cells;
    if (is_workbook_) {
        cells = sheet_[index];
    } else {
        try {
            auto rows = parse_delimited(lines_[index], separator_, name_);
            if (!rows.empty()) cells = std::move(rows.front());
        } catch (const InputError&) {
            throw InputError(place(index + 1),
                             "a quotation mark is unpaired; remove it, or add the other");
        }
    }
    for (auto& cell : cells) {
        if (cell.empty() || (is_digit(cell.back()) && (is_digit(cell[0]) || cell[0] == '-'))) {
            continue;
        }
        cell = std::string(from_plain_text(trim(cell)));
    }
    if (const auto margin = std::span(cells).first(std::min(margin_, cells.size()));
        is_blank(margin)) {
        cells.erase(cells.begin(), cells.begin() + std::ssize(margin));
    }
    return cells;
}

/// A title fills far fewer cells than the widest row.
void Grid::find_start() {
    std::vector<std::size_t> widths;
    auto margin = std::numeric_limits<std::size_t>::max();
    for (std::size_t seen = 0; widths.size() < size() && seen < rows_sampled;) {
        const auto cells = cells_of(widths.size());
        if (widths.emplace_back(is_remark(cells) ? 0 : filled(cells)) == 0) continue;
        ++seen;
        margin = std::min<std::size_t>(
            margin, std::ranges::find_if_not(cells, &std::string::empty) - cells.begin());
    }
    const auto widest = widths.empty() ? 0 : std::ranges::max(widths);
    if (widest == 0) throw InputError({name_}, "is empty; check the path");
    margin_ = margin;
    start_ = std::ranges::find_if(widths, [&](std::size_t width) { return 2 * width > widest; }) -
             widths.begin();
}

void Grid::for_each_row(const RowVisitor& visit) const {
    Cells first;
    for (auto index = start_; index < size(); ++index) {
        const auto cells = cells_of(index);
        if (is_blank(cells) || cells == first || is_remark(cells) || is_summary(cells[0])) {
            continue;
        }
        if (first.empty()) first = cells;
        visit(index + 1, cells);
    }
}

void Grid::for_each_named_row(const RowVisitor& take_header, const RowVisitor& take_row) const {
    Cells header;
    std::size_t rows = 0;
    for_each_row([&](std::size_t row, const Cells& cells) {
        if (header.empty()) {
            header = cells;
            header.resize(length_of(cells));
            return;
        }
        if (rows++ == 0) {
            // R writes no corner cell.
            if (length_of(cells) == header.size() + 1 &&
                !is_one_of(header[0], {"", "symbol", "gene", "genes", "hugo_symbol", "depmap_id",
                                       "modelid"})) {
                header.emplace(header.begin());
            }
            if (is_summary(header.back())) {
                throw InputError(place(start_ + 1, header.back()),
                                 "is a column of totals; remove it");
            }
            take_header(start_ + 1, header);
        }
        if (length_of(cells) > header.size() || (cells.size() < header.size() && !is_workbook_)) {
            throw InputError(place(row),
                             fmt::format("{} has {}, but the header names {}; make them match",
                                         excerpt(cells[0]), counted(cells.size() - 1, "value"),
                                         header.size() - 1));
        }
        if (cells[0].empty()) throw InputError(place(row), "this row has no name; add it");
        if (cells.size() == header.size()) {
            take_row(row, cells);
            return;
        }
        auto fitted = cells;
        fitted.resize(header.size());
        take_row(row, fitted);
    });
    if (rows == 0 || header.size() < 2) {
        throw InputError({name_},
                         "is no table of values with names along its top and down its side");
    }
}

}  // namespace tutti
