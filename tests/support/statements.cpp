#include "support/statements.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <fstream>
#include <random>
#include <vector>

namespace tutti::testing {
namespace {

constexpr unsigned genes = 20'000;
constexpr unsigned family_size = 8;
constexpr unsigned genes_in_families = 5000;

using Random = std::mt19937_64;
/// Quick to seed, so that each mention can make its statement again.
using SmallRandom = std::minstd_rand;

double uniform(auto& random) {
    return std::generate_canonical<double, 30>(random);
}

std::string agent_json(SmallRandom& random, bool has_state) {
    const auto gene = static_cast<unsigned>(genes * std::pow(uniform(random), 3));
    const auto kind = random() % 100;
    const auto position = 1 + random() % 30;
    if (gene < genes_in_families && kind < 15 && !has_state) {
        return fmt::format(R"({{"name":"FAM{0}","db_refs":{{"FPLX":"FAM{0}","TEXT":"Fam-{0}"}}}})",
                           gene / family_size);
    }
    const auto state =
        !has_state
            ? ""
            : fmt::format(
                  R"("mods":[{{"mod_type":"phosphorylation","residue":"S","position":"{}","is_modified":true}}],)",
                  position);
    return fmt::format(
        R"({{"name":"G{0}",{1}"db_refs":{{"UP":"P{0:05}","HGNC":"{0}","TEXT":"G{0}"}}}})", gene,
        state);
}

/// The two lowest bits of the seed give a state to the first or the second agent.
std::string mechanism_json(std::uint32_t seed) {
    SmallRandom random(seed >> 2U);
    constexpr std::array types{"Activation", "Activation",     "Activation",    "Inhibition",
                               "Inhibition", "IncreaseAmount", "DecreaseAmount"};
    const auto a = agent_json(random, (seed & 1U) != 0);
    const auto b = agent_json(random, (seed & 2U) != 0);
    const auto kind = random() % 11;
    if (kind < types.size()) {
        return fmt::format(R"("type":"{}","subj":{},"obj":{})", types.at(kind), a, b);
    }
    if (kind < 10) return fmt::format(R"("type":"Complex","members":[{},{}])", a, b);
    const auto site = random() % 2 == 0
                          ? ""
                          : fmt::format(R"(,"residue":"S","position":"{}")", 1 + random() % 30);
    return fmt::format(R"("type":"Phosphorylation","enz":{},"sub":{}{})", a, b, site);
}

std::string evidence_json(Random& random, const std::string& prose) {
    constexpr std::array sources{"reach",   "reach",   "reach", "sparser",
                                 "sparser", "medscan", "trips", "signor"};
    const auto paper = 10'000'000 + random() % 2'000'000;
    const auto text =
        std::string_view(prose).substr(random() % (prose.size() - 1000), 220 + random() % 300);
    return fmt::format(
        R"({{"source_api":"{0}","pmid":"{1}","text":"{2}.","annotations":{{"found_by":"Positive_activation_syntax_{3}_verb",)"
        R"("agents":{{"coords":[[{3},{4}],[120,128]]}},"content_source":"pmc_oa"}},"epistemics":{{"direct":false,"section_type":null}},)"
        R"("text_refs":{{"PMID":"{1}","PMCID":"PMC{1}"}},"context":{{"species":{{"name":null,"db_refs":{{"TAXONOMY":"9606"}}}},"type":"bio"}}}})",
        sources.at(random() % sources.size()), paper, text, paper % 20, paper % 20 + 4);
}

void write_resources(const fs::path& folder) {
    fs::create_directories(folder);
    std::ofstream table(folder / "hgnc.tsv");
    std::ofstream relations(folder / "relations.csv");
    std::ofstream sequences(folder / "proteins.fasta");
    table << "hgnc_id\tsymbol\tuniprot_ids\tentrez_id\n";
    for (unsigned gene = 0; gene < genes; ++gene) {
        table << fmt::format("{0}\tG{0}\tP{0:05}\t{0}\n", gene);
        sequences << fmt::format(">sp|P{:05}|G OX=9606\n{}\n", gene, std::string(400, 'S'));
        if (gene >= genes_in_families) continue;
        relations << fmt::format("HGNC,G{},isa,FPLX,FAM{}\n", gene, gene / family_size);
        if (gene % family_size == 0 && gene >= 100 * family_size) {
            relations << fmt::format("FPLX,FAM{},isa,FPLX,FAM{}\n", gene / family_size,
                                     gene / family_size % 100);
        }
    }
}

}  // namespace

void generate_corpus(const fs::path& folder, std::size_t statements) {
    write_resources(folder / "resources");
    Random random(1);
    std::string prose(1U << 22U, ' ');
    for (auto& letter : prose) {
        letter = random() % 7 == 0 ? ' ' : static_cast<char>('a' + random() % 26);
    }

    // With this exponent and cut-off the mean is that of the paper's raw corpus.
    std::vector<std::uint32_t> seeds;
    while (seeds.size() < statements) {
        const auto base = static_cast<std::uint32_t>(random()) << 2U;
        const std::uint32_t variants = random() % 10 < 3 ? 3 : 1;
        for (std::uint32_t variant = 0; variant < variants; ++variant) {
            const double mentions = std::min(std::pow(1 - uniform(random), -1 / 1.075), 10'000.0);
            seeds.insert(seeds.end(), static_cast<std::size_t>(mentions), base | variant);
        }
    }
    seeds.resize(statements);
    std::ranges::shuffle(seeds, random);

    std::ofstream out(folder / "statements.jsonl");
    for (const auto seed : seeds) {
        out << fmt::format(R"({{{},"id":"{:016x}{:016x}","evidence":[{}]}})", mechanism_json(seed),
                           random(), seed, evidence_json(random, prose))
            << '\n';
    }
}

std::string statement_line(const std::string& type, const std::string& subject,
                           const std::string& object, const std::string& evidence) {
    const auto agent = [](const std::string& text) {
        return text.starts_with('{') ? text : fmt::format(R"({{"name":"{}"}})", text);
    };
    const bool modifies = type.ends_with("ylation");
    return fmt::format(R"({{"type":"{}","{}":{},"{}":{},"evidence":[{}]}})", type,
                       modifies ? "enz" : "subj", agent(subject), modifies ? "sub" : "obj",
                       agent(object), evidence) +
           '\n';
}

}  // namespace tutti::testing
