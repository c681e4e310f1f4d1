#include "features/belief/curated_cases.hpp"

#include <algorithm>
#include <map>

#include "base/core/text.hpp"
#include "features/assemble/assembly.hpp"
#include "features/common/belief_inputs.hpp"
#include "features/common/statement_inputs.hpp"
#include "knowledge/statement_key.hpp"
#include "tutti/error.hpp"

namespace tutti {
namespace {

using CasesByHash = std::map<std::int64_t, CuratedCase>;

CasesByHash cases_from_statements(Inputs& inputs, const CurationOptions& arguments,
                                  const std::vector<Judgement>& judgements) {
    const auto ontology = load_resources(inputs, arguments.resources);
    Assembly assembly;
    std::map<Digest, std::size_t> places;
    read_statements(
        inputs, "statements", arguments.statements, ontology, [&](Statement&& statement) {
            const auto mentions = mapped(std::exchange(statement.evidence, {}), mention_of);
            const auto [entry, is_new] =
                places.try_emplace(statement_key(statement), places.size());
            if (is_new) {
                assembly.facts.push_back({entry->first, matches_hash(statement)});
                assembly.statements.push_back(std::move(statement));
            }
            append(assembly.facts[entry->second].mentions, mentions);
        });
    assembly.refinements = find_refinements(Workers(Workers::ThisRankOnly{1}), assembly.statements,
                                            Hierarchy(assembly.statements, ontology));
    const auto refiners = assembly.refiners();
    CasesByHash cases;
    for (std::size_t i = 0; i < refiners.size(); ++i) {
        const auto verdicts = judgements_on(assembly.facts[i].hash, judgements);
        if (verdicts.empty()) continue;
        cases[assembly.facts[i].hash] = {assembly.support(i, refiners[i], Repeats::count_once),
                                         counts_as_correct(verdicts) ? 1U : 0U};
    }
    return cases;
}

/// The number of papers is not taken from these: curators often stop at the first correct mention,
/// so it would give the label away.
void describe_sentences(Support& support,
                        const std::map<std::int64_t, Curations::Sentence>& sentences) {
    double words = 0;
    double promoters = 0;
    for (const auto& [hash, sentence] : sentences) {
        words += sentence.words;
        promoters += sentence.names_promoter ? 1 : 0;
    }
    support.mean_words = words / static_cast<double>(sentences.size());
    support.promoter_share = promoters / static_cast<double>(sentences.size());
}

}  // namespace

std::vector<std::string> source_names(const std::vector<std::string>& lists) {
    const auto list = lower_case(joined(lists, ","));
    return mapped(split(list, ","), [](std::string_view name) { return std::string(name); });
}

std::vector<CuratedCase> load_cases(Inputs& inputs, const CurationOptions& arguments) {
    auto curations = load_curations(inputs, arguments.curations);
    const auto known = arguments.statements.empty()
                           ? CasesByHash()
                           : cases_from_statements(inputs, arguments, curations.judgements);
    auto cases = mapped(known, [](const auto& entry) { return entry.second; });
    for (std::size_t i = 0; i < curations.cases.size(); ++i) {
        const auto hash = curations.hashes[i];
        if (hash && known.contains(*hash)) continue;
        auto& added = cases.emplace_back(std::move(curations.cases[i]));
        if (hash && curations.sentences.contains(*hash)) {
            describe_sentences(added.support, curations.sentences[*hash]);
        }
    }
    if (cases.empty()) {
        throw InputError({arguments.curations.front()},
                         arguments.statements.empty()
                             ? "does not say how often each statement is mentioned; give the "
                               "statements with --statements"
                             : "judges none of the statements; give the assembly that was curated");
    }
    const auto sources = source_names(arguments.sources);
    for (auto& one : cases) {
        std::erase_if(one.support.sources, [&](const SourceCount& count) {
            return count.own + count.inherited == 0 ||
                   (!sources.empty() && std::ranges::count(sources, count.source) == 0);
        });
    }
    std::erase_if(cases, [](const CuratedCase& one) { return one.support.sources.empty(); });
    if (cases.empty()) {
        throw InputError({"--sources"},
                         "no curated statement is mentioned by these; check their names");
    }
    return cases;
}

}  // namespace tutti
