#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/core/collections.hpp"
#include "base/core/name_key.hpp"
#include "base/table/grid.hpp"
#include "features/mutex/alteration_file.hpp"

namespace tutti {
namespace {

using discovery::AlteredGene;

std::string noted(const Place& place, std::string_view message) {
    return InputError(place, message).what();
}

}  // namespace

discovery::Alterations read_alterations(const InputFile& file, std::vector<std::string>& warnings) {
    const Grid grid(file);
    discovery::Alterations alterations;
    auto& samples = alterations.samples;
    const auto take_header = [&](std::size_t row, const Cells& cells) {
        if (heads_samples(cells[0])) {
            throw InputError(grid.place(row),
                             excerpt(cells[0]) +
                                 " says that the rows are samples; transpose the table to a row "
                                 "for each gene, without cBioPortal's column 'Altered'");
        }
        samples.assign(cells.begin() + 1, cells.end());
        auto sorted = samples;
        std::ranges::sort(sorted);
        if (const auto twice = std::ranges::adjacent_find(sorted); twice != sorted.end()) {
            throw InputError(grid.place(row),
                             fmt::format("the sample {} is named twice; the first row must give "
                                         "each sample a name of its own",
                                         excerpt(*twice)));
        }
    };
    std::map<std::string, std::pair<std::size_t, AlteredGene>> genes;
    const auto take_row = [&](std::size_t row, const Cells& cells) {
        require_gene_name(cells[0], grid.place(row));
        AlteredGene gene{cells[0], {}};
        for (std::size_t i = 1; i < cells.size(); ++i) {
            const auto code = cells[i] == "0" ? 0 : parse_count(cells[i]).value_or(6);
            if (code > 5) {
                throw InputError(
                    grid.place(row, samples[i - 1]),
                    fmt::format("{} is no code for {}; use 0 (unaltered), 1 (mutated), 2 "
                                "(amplified), 3 (deleted), 4 (1 and 2) or 5 (1 and 3)",
                                excerpt(cells[i]), excerpt(gene.name)));
            }
            gene.codes.push_back(code);
        }
        const auto [entry, is_new] = genes.try_emplace(upper_case(gene.name), row, gene);
        if (is_new) return;
        const auto repeat =
            fmt::format("{} is also in row {}", excerpt(gene.name), entry->second.first);
        if (entry->second.second.codes != gene.codes) {
            throw InputError(grid.place(row), repeat + ", with other codes; merge the two rows");
        }
        warnings.push_back(noted(grid.place(row), repeat + ", and counts once"));
    };
    grid.for_each_named_row(take_header, take_row);
    for (auto& entry : genes) alterations.genes.push_back(std::move(entry.second.second));
    return alterations;
}

std::vector<std::uint32_t> read_tissues(const InputFile& file,
                                        const std::vector<std::string>& samples,
                                        std::vector<std::string>& warnings) {
    const Grid grid(file);
    std::map<std::string, std::string> tissue_of;
    for (const auto& sample : samples) tissue_of[sample];
    std::vector<std::pair<std::size_t, std::string>> strangers;
    bool is_first = true;
    grid.for_each_row([&](std::size_t row, const Cells& cells) {
        const auto sample = tissue_of.find(cells[0]);
        const bool may_be_header = std::exchange(is_first, false);
        if (sample == tissue_of.end()) {
            if (!may_be_header) strangers.emplace_back(row, cells[0]);
            return;
        }
        const auto tissue = cells.size() > 1 ? upper_case(cells[1]) : "";
        if (tissue.empty() || (!sample->second.empty() && sample->second != tissue)) {
            throw InputError(grid.place(row), fmt::format("give the sample {} exactly one tissue",
                                                          excerpt(cells[0])));
        }
        sample->second = tissue;
    });
    const auto stranger =
        strangers.empty()
            ? ""
            : fmt::format("{} in row {}", excerpt(strangers[0].second), strangers[0].first);
    auto tissues = mapped(samples, [&](const std::string& sample) {
        if (!tissue_of[sample].empty()) return tissue_of[sample];
        throw InputError(
            {file.name},
            fmt::format("has no row for the sample {}; add it{}", excerpt(sample),
                        stranger.empty() ? "" : ", or correct names such as " + stranger));
    });
    if (!strangers.empty()) {
        warnings.push_back(
            noted({file.name}, fmt::format("passed over {} that the alterations lack, such as {}",
                                           counted(strangers.size(), "sample"), stranger)));
    }
    auto distinct = tissues;
    sort_unique(distinct);
    return mapped(tissues, [&](const std::string& tissue) -> std::uint32_t {
        return rank_in(distinct, tissue);
    });
}

}  // namespace tutti
