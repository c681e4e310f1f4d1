#include <fmt/core.h>

#include <algorithm>

#include "base/core/text.hpp"
#include "features/assemble/grounding.hpp"

namespace tutti {
namespace {

using Part = Ontology::Part;

bool is_plain_integer(std::string_view text) {
    return std::ranges::all_of(text, is_digit) && (text.size() == 1 || !text.starts_with('0'));
}

std::string protein_of(const Agent& agent, const Ontology& ontology) {
    if (const auto own = id_in(agent.references, "UP"); !own.empty()) return std::string(own);
    const auto gene = id_in(agent.references, "HGNC");
    if (gene.empty()) return {};
    References references{{"HGNC", std::string(gene)}};
    ontology.standardize(references);
    return std::string(id_in(references, "UP"));
}

SiteCheck check_site(Site& site, const Agent& agent, const Ontology& ontology) {
    if (site.residue == 0 || site.position.empty()) return SiteCheck::valid;
    const auto protein = protein_of(agent, ontology);
    const auto sequence = ontology[Part::sequences].first(protein);
    const std::size_t position = parse_count(site.position).value_or(0);
    if (sequence.empty() ||
        (position >= 1 && position <= sequence.size() && sequence[position - 1] == site.residue)) {
        return SiteCheck::valid;
    }
    const auto correction = ontology[Part::site_corrections].first(
        fmt::format("{} {}{}", protein, site.residue, site.position));
    if (correction.size() < 2) return SiteCheck::invalid;
    site = {correction.front(), std::string(correction.substr(1))};
    return SiteCheck::corrected;
}

}  // namespace

SiteCheck check_sites(Statement& statement, const Ontology& ontology) {
    if (!is_plain_integer(statement.site.position)) return SiteCheck::invalid;
    auto worst = statement.objects.empty()
                     ? SiteCheck::valid
                     : check_site(statement.site, statement.objects.front(), ontology);
    for_each_agent_and_partner(statement, [&](Agent& agent) {
        for (auto& modification : agent.modifications) {
            worst = std::max(worst, check_site(modification.site, agent, ontology));
        }
    });
    return worst;
}

}  // namespace tutti
