#include <fmt/core.h>

#include "base/core/text.hpp"
#include "features/codependency/page.hpp"
#include "features/codependency/screen_file.hpp"
#include "features/codependency/tables.hpp"
#include "features/common/call.hpp"
#include "features/common/feature.hpp"
#include "features/common/gene_list.hpp"
#include "features/common/network_inputs.hpp"
#include "features/common/printing.hpp"
#include "tutti/codependency.hpp"

namespace tutti {
namespace {

using namespace discovery;

Product codependency_product(const Provenance& provenance, const Codependency& found,
                             const std::string& folder) {
    const auto& usual =
        found.corrections[static_cast<std::size_t>(Correction::benjamini_yekutieli)];
    auto results = codependency_results(provenance, found);
    results.answer = fmt::format(
        "Of {} of genes, {} are co-dependent by Benjamini-Yekutieli. Of the {} that a statement "
        "joins, {} are, {} of them only with that prior.",
        counted(found.tests, "pair"), with_commas(usual.among_all.count),
        with_commas(found.stated_tests), with_commas(usual.with_prior.count),
        with_commas(usual.only_with_prior));
    Json json{{"genes", found.genes.size()},
              {"pairs", found.tests},
              {"pairs_with_prior", found.stated_tests},
              {"excluded", found.excluded},
              {"untestable", found.untestable}};
    Rows counts{{"", "all pairs", "with the prior", "only with it"}};
    for (std::size_t c = 0; c < found.corrections.size(); ++c) {
        const auto& [all, prior, only] = found.corrections[c];
        const std::string name(correction_names[c]);
        json[name] = {
            {"significant", all.count}, {"with_prior", prior.count}, {"only_with_prior", only}};
        counts.push_back(
            {name, with_commas(all.count), with_commas(prior.count), with_commas(only)});
    }
    const auto strongest =
        mapped(std::span(found.pairs).first(std::min<std::size_t>(found.pairs.size(), 10)),
               [&](const GenePair& pair) {
                   return std::vector{found.genes[pair.a], found.genes[pair.b],
                                      fmt::format("z {:.1f}", pair.z), explanations_of(pair)};
               });
    auto summary = results.answer + '\n' + section("Significant", counts) +
                   section("The strongest", strongest) +
                   fmt::format("\nWrote pairs.tsv, explained.tsv and report.html in {}.\n", folder);
    return {std::move(summary), json, std::move(results)};
}

Plan prepare(Inputs inputs, const CommonArguments& common, const CodependencyOptions& arguments) {
    std::vector<std::string> warnings;
    const auto ontology = load_resources(inputs, arguments.resources);
    if (ontology.empty()) {
        warnings.emplace_back("without --resources, no pair is explained by a family or a parent");
    }
    NetworkBuilder builder(NetworkBuilder::Edges::any, arguments.filter);
    stream_statements(inputs, "statements", arguments.statements, ontology, warnings,
                      [&](const Statement& one) { builder.add(one); });
    const auto network = std::make_shared<const GeneNetwork>(std::move(builder).finish());

    const auto screens = std::make_shared<std::vector<GeneScreen>>();
    SymbolsById symbols;
    for (const auto& path : arguments.screens) {
        for (const auto& file : inputs.all("screen", path)) {
            screens->push_back(read_gene_screen(file, symbols, warnings, network->names));
        }
    }
    const auto genes = genes_in_all(*screens);
    if (genes.size() < 2) {
        const auto firsts = mapped(*screens, [](const GeneScreen& one) {
            return fmt::format("{} has {}", one.name,
                               one.genes.empty() ? "none" : excerpt(one.genes[0]));
        });
        throw InputError(
            {"--screens"},
            fmt::format(
                "fewer than two genes vary in all of them ({}); name genes alike, as 'A1BG (1)'",
                joined(firsts, ", ")));
    }
    for (const auto& screen : *screens) {
        const auto is_lost = [&](const auto& gene) {
            return !std::ranges::binary_search(genes, gene);
        };
        if (const auto lost = std::ranges::count_if(screen.genes, is_lost)) {
            warnings.push_back(fmt::format("{}: left out {} that another screen lacks, such as {}",
                                           screen.name, counted(lost, "gene"),
                                           excerpt(*std::ranges::find_if(screen.genes, is_lost))));
        }
    }
    if (std::ranges::none_of(network->names, [&](const auto& name) {
            return std::ranges::binary_search(genes, name);
        })) {
        warnings.push_back(
            fmt::format("no gene of the screens, such as {}, is in the network; if that is a cell "
                        "line, write 'gene' in the table's corner",
                        excerpt(genes[0])));
    }
    CodependencySettings options{arguments.alpha, arguments.max_pairs, {}, common.seed};
    if (arguments.exclude) {
        options.excluded = read_gene_list(inputs.one("excluded genes", *arguments.exclude));
        if (std::ranges::none_of(options.excluded, [&](const auto& gene) {
                return std::ranges::binary_search(genes, gene);
            })) {
            warnings.push_back(*arguments.exclude + " names no gene of the screens");
        }
    }
    const auto compute = [=, provenance = inputs.provenance](Workers& workers) {
        return codependency_product(
            provenance, find_codependencies(workers, *screens, *network, ontology, options),
            common.output.value());
    };
    return {inputs.provenance, common.output, compute,
            1e-7 * static_cast<double>(genes.size() * genes.size()), warnings};
}

OptionList bind_codependency(Invocation& invocation) {
    auto& given = invocation.hold(prepare);
    OptionList list;
    list.texts("--screens", "FILE", given.screens,
               "Gene effects by cell line, such as DepMap's CRISPR and RNAi tables")
        .required = true;
    list.texts("--statements", "FILE", given.statements, "Statements or SIF").required = true;
    add_evidence_filter(list, given.filter);
    add_resources(list, given.resources, "gives families and complexes");
    list.text("--exclude-within", "FILE", given.exclude,
              "Genes whose pairs with each other are not tested");
    list.number("--alpha", given.alpha, 1e-12, 0.5, "Level of significance");
    list.count("--max-pairs", given.max_pairs, 1, 1'000'000'000,
               "How many of the strongest pairs to list");
    add_common(list, invocation.common).required = true;
    return list;
}

}  // namespace

Feature codependency_feature() {
    return {.name = "codependency",
            .purpose = "Find genes whose loss harms the same cell lines, and explain them",
            .example = "--screens crispr.csv rnai.csv --statements statements.jsonl -o out",
            .bind = bind_codependency,
            .jobs = {codependency_job_kind()},
            .files = "pairs.tsv corrections.tsv explained.tsv explained.svg",
            .page = codependency_page()};
}

Result codependency(const Context& context, const CodependencyOptions& options,
                    const CommonOptions& common) {
    return call_with(context, codependency_feature(), options, common);
}

}  // namespace tutti
