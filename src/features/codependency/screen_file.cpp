#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <set>

#include "base/table/grid.hpp"
#include "features/codependency/screen_file.hpp"

namespace tutti {
namespace {

/// From "KRAS (3845)", or from "KRAS..3845." as R rewrites it. The id may be empty.
std::pair<std::string, std::string> symbol_and_id(const std::string& name) {
    const auto end = std::min({name.find(" ("), name.find(".."), name.size()});
    const auto id = end + 3 < name.size() ? name.substr(end + 2, name.size() - end - 3) : "";
    return {upper_case(name.substr(0, end)), parse_count(id).value_or(0) > 0 ? id : ""};
}

/// How much names look like "A1BG (1)", and how little like DepMap's cell lines.
double likeness_to_genes(const std::vector<std::string>& names) {
    double sum = 0;
    for (const auto& name : names) {
        if (symbol_and_id(name).first.size() < name.size()) {
            sum += 1;
        } else if (name.starts_with("ACH-") || name.find('_') != std::string::npos) {
            sum -= 1;
        }
    }
    return sum / static_cast<double>(names.size());
}

/// One side of the table.
struct Side {
    std::vector<std::string> names{};
    std::vector<Place> places{};
    std::size_t stride = 1;
};

/// The corner cell decides, then the form of the names, then the side with more known genes.
bool genes_run_down(std::string_view corner, const Side& top, const Side& side,
                    std::span<const std::string> known_genes) {
    if (heads_genes(corner)) return true;
    const auto lead = likeness_to_genes(side.names) - likeness_to_genes(top.names);
    if (std::abs(lead) > 0.5 || heads_samples(corner)) return lead > 0.5;
    const std::set<std::string_view> known(known_genes.begin(), known_genes.end());
    const auto is_known = [&](const std::string& name) {
        return known.contains(symbol_and_id(name).first);
    };
    return std::ranges::count_if(side.names, is_known) > std::ranges::count_if(top.names, is_known);
}

void refuse_repeated_lines(const Side& lines) {
    std::set<std::string_view> seen;
    for (std::size_t i = 0; i < lines.names.size(); ++i) {
        if (seen.insert(lines.names[i]).second) continue;
        throw InputError(lines.places[i], fmt::format("the cell line {} is there twice; remove one",
                                                      excerpt(lines.names[i])));
    }
}

bool varies(const std::vector<double>& effects) {
    const auto first =
        std::ranges::find_if(effects, [](double effect) { return !std::isnan(effect); });
    return std::any_of(first, effects.end(),
                       [&](double effect) { return !std::isnan(effect) && effect != *first; });
}

/// An id that one screen gives to several symbols tells nothing.
std::set<std::string> ambiguous_ids(const Side& genes) {
    SymbolsById symbols;
    std::set<std::string> ids;
    for (const auto& name : genes.names) {
        const auto [symbol, id] = symbol_and_id(name);
        if (symbols.try_emplace(id, symbol).first->second != symbol) ids.insert(id);
    }
    return ids;
}

discovery::GeneScreen by_gene(const std::vector<double>& values, const Side& genes,
                              const Side& lines, SymbolsById& symbols,
                              std::vector<std::string>& warnings) {
    refuse_repeated_lines(lines);
    discovery::GeneScreen screen{.lines = lines.names.size()};
    screen.effects.reserve(values.size());
    std::map<std::string_view, std::vector<std::size_t>> left_out;
    std::set<std::string> seen;
    const auto ambiguous = ambiguous_ids(genes);
    std::vector<double> effects(screen.lines);
    for (std::size_t gene = 0; gene < genes.names.size(); ++gene) {
        require_gene_name(genes.names[gene], genes.places[gene]);
        auto [symbol, id] = symbol_and_id(genes.names[gene]);
        if (!id.empty() && !ambiguous.contains(id)) {
            symbol = symbols.try_emplace(id, symbol).first->second;
        }
        for (std::size_t line = 0; line < screen.lines; ++line) {
            effects[line] = values[gene * genes.stride + line * lines.stride];
        }
        if (symbol.empty()) throw InputError(genes.places[gene], "a gene has no name; add it");
        if (!seen.insert(symbol).second) {
            left_out["repeats an earlier symbol"].push_back(gene);
        } else if (!varies(effects)) {
            left_out["has the same effect in every cell line"].push_back(gene);
        } else {
            screen.genes.push_back(symbol);
            screen.effects.insert(screen.effects.end(), effects.begin(), effects.end());
        }
    }
    for (const auto& [reason, which] : left_out) {
        const auto more = which.size() > 1 ? fmt::format(", as are {} more", which.size() - 1) : "";
        warnings.emplace_back(InputError(genes.places[which[0]],
                                         fmt::format("{} {}, and is left out{}",
                                                     excerpt(genes.names[which[0]]), reason, more))
                                  .what());
    }
    return screen;
}

}  // namespace

discovery::GeneScreen read_gene_screen(const InputFile& file, SymbolsById& symbols,
                                       std::vector<std::string>& warnings,
                                       std::span<const std::string> known_genes) {
    const Grid grid(file);
    Side top;
    Side side;
    std::string corner;
    std::vector<double> values;
    const auto take_header = [&](std::size_t row, const Cells& cells) {
        corner = cells[0];
        top.names.assign(cells.begin() + 1, cells.end());
        for (const auto& name : top.names) top.places.push_back(grid.place(row, name));
        side.stride = top.names.size();
    };
    const auto take_row = [&](std::size_t row, const Cells& cells) {
        side.names.push_back(cells[0]);
        side.places.push_back(grid.place(row));
        for (std::size_t i = 1; i < cells.size(); ++i) {
            const auto value = parse_number(cells[i]);
            if (!value && !means_nothing(cells[i]) && !is_one_of(cells[i], {"na", "-"})) {
                throw InputError(grid.place(row, top.names[i - 1]),
                                 fmt::format("{} is no number; correct it, or leave the cell empty",
                                             excerpt(cells[i])));
            }
            values.push_back(value.value_or(std::numeric_limits<double>::quiet_NaN()));
        }
    };
    grid.for_each_named_row(take_header, take_row);
    auto screen = genes_run_down(corner, top, side, known_genes)
                      ? by_gene(values, side, top, symbols, warnings)
                      : by_gene(values, top, side, symbols, warnings);
    if (screen.lines < 3) {
        throw InputError({file.name}, "has fewer than three cell lines, so nothing can be tested");
    }
    screen.name = file.name;
    return screen;
}

}  // namespace tutti
