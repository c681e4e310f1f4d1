#pragma once

#include <string>
#include <string_view>
#include <vector>

// What the mere form of a gene's name or id tells.
namespace tutti {

/// A `name_key` that keeps numbers apart: "CDK1/2" and "Cdk1_2" give "CDK1_2", which is not
/// "CDK12".
std::string gene_key(std::string_view name);

/// Whether it lists numbers, as "CDK1/2" and "CDK1_2" do, and "NKX2-5" and "Nav1.5" do not.
bool lists_numbers(std::string_view name);

/// CDK1 and CDK2 for "CDK1/2" or "CDK1/CDK2"; none for a name that is no such list.
std::vector<std::string> listed_genes(std::string_view name);

/// "P04637", but not "D003094", which is an id of MeSH.
bool is_uniprot_accession(std::string_view id);

}  // namespace tutti
