#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "features/codependency/gene_pairs.hpp"
#include "features/mutex/exclusive_groups.hpp"
#include "base/table/input_file.hpp"

// Tables whose rows and columns are the user's genes and samples. What is passed over in them is
// added to `warnings`.
namespace tutti {

/// A row for each gene and a column for each sample.
discovery::Alterations read_alterations(const InputFile& file, std::vector<std::string>& warnings);

/// From rows of a sample and its tissue: a number for each of `samples`.
std::vector<std::uint32_t> read_tissues(const InputFile& file,
                                        const std::vector<std::string>& samples,
                                        std::vector<std::string>& warnings);

/// The column of symbols, or else the first, in upper case.
std::vector<std::string> read_gene_list(const InputFile& file);

/// For each Entrez id, the symbol that the first screen gave it. Later screens take that one.
using SymbolsById = std::map<std::string, std::string>;

/// Cell lines by genes or genes by cell lines, as DepMap publishes them.
/// Where nothing else tells which way the genes run, the `known_genes` do.
discovery::GeneScreen read_gene_screen(const InputFile& file, SymbolsById& symbols,
                                       std::vector<std::string>& warnings,
                                       std::span<const std::string> known_genes = {});

}  // namespace tutti
