#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "base/table/input_file.hpp"
#include "features/codependency/gene_pairs.hpp"

namespace tutti {

/// For each Entrez id, the symbol that the first screen gave it. Later screens take that one.
using SymbolsById = std::map<std::string, std::string>;

/// Cell lines by genes or genes by cell lines, as DepMap publishes them.
/// Where nothing else tells which way the genes run, the `known_genes` do.
discovery::GeneScreen read_gene_screen(const InputFile& file, SymbolsById& symbols,
                                       std::vector<std::string>& warnings,
                                       std::span<const std::string> known_genes = {});

}  // namespace tutti
