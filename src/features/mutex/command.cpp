#include <fmt/core.h>

#include <set>

#include "base/core/enum_names.hpp"
#include "base/core/text.hpp"
#include "features/common/call.hpp"
#include "features/common/feature.hpp"
#include "features/common/gene_list.hpp"
#include "features/common/network_inputs.hpp"
#include "features/common/printing.hpp"
#include "features/mutex/alteration_file.hpp"
#include "features/mutex/page.hpp"
#include "features/mutex/tables.hpp"
#include "tutti/mutex.hpp"

namespace tutti {
namespace {

using namespace discovery;

constexpr auto q_value_names =
    enum_names<QValues>({{QValues::cautious, "cautious"}, {QValues::published, "published"}});

/// Keeps the genes that are allowed, and of those the first by rank or else the most altered.
void choose_genes(std::vector<AlteredGene>& genes, Inputs& inputs, const MutexOptions& arguments) {
    std::erase_if(genes,
                  [&](const AlteredGene& gene) { return gene.altered() < arguments.min_altered; });
    if (arguments.genes) {
        const auto listed = read_gene_list(inputs.one("genes", *arguments.genes));
        const std::set allowed(listed.begin(), listed.end());
        std::erase_if(genes, [&](const AlteredGene& gene) {
            return !allowed.contains(upper_case(gene.name));
        });
    }
    if (arguments.ranking && !arguments.gene_limit) {
        throw InputError({"--gene-ranking"}, "serves --gene-limit; give that too");
    }
    std::map<std::string, std::size_t> ranks;
    if (arguments.ranking) {
        for (const auto& name : read_gene_list(inputs.one("gene ranking", *arguments.ranking))) {
            ranks.emplace(name, ranks.size());
        }
    }
    auto order = mapped(indices(genes.size()), [&](std::size_t i) {
        const auto rank = ranks.find(upper_case(genes[i].name));
        return std::tuple(rank == ranks.end() ? ranks.size() : rank->second,
                          -genes[i].altered() - 1, i);
    });
    std::ranges::sort(order);
    for (auto i = arguments.gene_limit.value_or(order.size()); i < order.size(); ++i) {
        genes[std::get<2>(order[i])].codes.clear();
    }
    std::erase_if(genes, [](const AlteredGene& gene) { return gene.codes.empty(); });
    if (genes.size() < 2) {
        throw InputError({arguments.alterations},
                         "fewer than two genes are left to search; add more, or filter less");
    }
}

std::vector<MutexRun> planned_runs(Inputs& inputs, const MutexOptions& arguments,
                                   const Alterations& alterations,
                                   std::vector<std::string>& warnings) {
    if (arguments.networks.empty() && arguments.read_networks.empty()) {
        if (arguments.compare) throw InputError({"--compare"}, "needs a --network");
        return {{"none", nullptr}};
    }
    NetworkBuilder builder(NetworkBuilder::Edges::regulations, arguments.filter);
    stream_statements(inputs, "network", arguments.networks, {}, warnings,
                      [&](const Statement& one) { builder.add(one); });
    stream_statements(
        inputs, "read network", arguments.read_networks, {}, warnings,
        [&](const Statement& one) { builder.add(one, NetworkBuilder::Origin::read); });
    const auto all = std::make_shared<const GeneNetwork>(std::move(builder).finish());
    std::set<std::string> names;
    for (const auto& gene : alterations.genes) names.insert(upper_case(gene.name));
    if (std::ranges::none_of(all->edges, [&](const Interaction& edge) {
            return names.contains(all->names[edge.source]);
        })) {
        throw InputError(
            {"--network"},
            fmt::format("no directed edge starts at a gene of {}, such as {}; check that its rows "
                        "are genes, named as in the network, and that the filters leave edges",
                        arguments.alterations, excerpt(alterations.genes[0].name)));
    }
    if (!arguments.compare) return {{"given", all}};
    return {{"curated and read", all},
            {"curated", std::make_shared<GeneNetwork>(curated_part(*all))},
            {"none", nullptr}};
}

std::string answer_of(const Alterations& alterations, const std::vector<MutexRun>& runs,
                      const MutexSettings& options) {
    const auto& result = runs.front().result;
    auto text = fmt::format("{} of genes altered in different patients, among {} and {}, at {}.",
                            counted(result.modules.size(), "group"), counted(result.genes, "gene"),
                            counted(alterations.samples.size(), "sample"),
                            result.fdr ? fmt::format("a false discovery rate of {}", *result.fdr)
                                       : fmt::format("a score of at most {}",
                                                     options.max_score.value_or(usual_max_score)));
    if (runs.size() == 1) return text;
    const auto only = mapped(drivers_only_of_first(runs), [&](const ReadDriver& one) {
        return alterations.genes[one.gene].name;
    });
    return text + fmt::format(" Found only with read edges: {}.",
                              only.empty() ? "no gene" : shortened(joined(only, ", "), 200));
}

std::string merged_network(const MutexRun& run) {
    std::set<std::string> lines;
    for (const auto& module : run.result.modules) {
        for (const auto& edge : module.edges) {
            const auto& names = run.network->names;
            lines.insert(fmt::format("{}\tis-upstream-of\t{}\n", on_one_line(names[edge.source]),
                                     on_one_line(names[edge.target])));
        }
    }
    return joined({lines.begin(), lines.end()}, "");
}

Product mutex_product(Results results, const Alterations& alterations,
                      const std::vector<MutexRun>& runs, const std::string& folder) {
    const auto& result = runs.front().result;
    auto groups = Json::array();
    for (const auto& group : result.groups) {
        auto& entry = groups.emplace_back(
            Json{{"score", group.score}, {"members", names_of(group, alterations)}});
        if (group.q) entry["q"] = *group.q;
    }
    Json json{{"groups", groups},
              {"selected", result.selected},
              {"genes", result.genes},
              {"samples", alterations.samples.size()}};
    if (result.fdr) json["fdr"] = *result.fdr;
    Rows compared;
    if (runs.size() > 1) {
        json["read_drivers"] = mapped(drivers_only_of_first(runs), [&](const ReadDriver& one) {
            return alterations.genes[one.gene].name;
        });
        compared = mapped(runs, [](const MutexRun& run) {
            return std::vector{run.name, counted(run.result.modules.size(), "group"),
                               counted(drivers_of(run.result).size(), "gene")};
        });
    }
    const auto reported = mapped(result.modules, [&](const Module& module) {
        const auto& group = result.groups[module.group];
        return std::vector{joined(names_of(group, alterations), ", "),
                           fmt::format("score {:.2g}", group.score),
                           fmt::format("{:.0f}% of samples", 100 * group.coverage)};
    });
    auto summary =
        results.answer + '\n' + section("Groups, by coverage", reported) +
        section("By network", compared) +
        fmt::format("\nWrote groups.tsv, merged_network.sif and report.html in {}.\n", folder);
    std::vector files{file_holding("merged_network.sif", merged_network(runs.front()))};
    return {std::move(summary), json, std::move(results), std::move(files)};
}

Plan prepare(Inputs inputs, const CommonArguments& common, const MutexOptions& arguments) {
    const MutexSettings options{arguments.max_group_size,
                                arguments.permutations,
                                arguments.random_runs,
                                arguments.q_values,
                                arguments.fdr,
                                arguments.max_score,
                                common.seed};
    if (options.fdr && options.random_runs == 0) {
        throw InputError({"--fdr"}, "is estimated from random runs; add --random-runs 100");
    }
    std::vector<std::string> warnings;
    const auto alterations = std::make_shared<Alterations>(
        read_alterations(inputs.one("alterations", arguments.alterations), warnings));
    if (arguments.tissues) {
        alterations->tissues =
            read_tissues(inputs.one("tissues", *arguments.tissues), alterations->samples, warnings);
    }
    choose_genes(alterations->genes, inputs, arguments);
    const auto planned = planned_runs(inputs, arguments, *alterations, warnings);
    const auto compute = [=, provenance = inputs.provenance](Workers& workers) {
        auto runs = planned;
        for (auto& run : runs) {
            run.result = find_exclusive_groups(workers, *alterations, run.network.get(), options);
        }
        auto results = mutex_results(provenance, *alterations, runs);
        results.answer = answer_of(*alterations, runs, options);
        return mutex_product(std::move(results), *alterations, runs, common.output.value());
    };
    const auto draws = alterations->genes.size() * options.permutations * (options.random_runs + 1);
    return {inputs.provenance, common.output, compute, 1e-7 * static_cast<double>(draws), warnings};
}

OptionList bind_mutex(Invocation& invocation) {
    auto& mutex = invocation.hold(prepare);
    OptionList list;
    list.text("--alterations", "FILE", mutex.alterations,
              "Genes by samples, with codes from 0 to 5")
        .required = true;
    list.texts("--network", "FILE", mutex.networks,
               "Statements or SIF; without any, all genes may form groups");
    list.texts("--read-network", "FILE", mutex.read_networks,
               "The same, with every edge taken as read, not curated");
    add_evidence_filter(list, mutex.filter);
    list.flag("--compare", mutex.compare,
              "Also search with curated edges alone, and with no network");
    list.count("--permutations", mutex.permutations, 1, 10'000'000,
               "The most shuffles of each gene");
    list.count("--random-runs", mutex.random_runs, 0, 1'000'000,
               "Whole runs on shuffled data, to estimate false discoveries");
    list.choice("--q-values", mutex.q_values, q_value_names, "How false discoveries are estimated");
    list.share("--fdr", mutex.fdr,
               "False discovery rate to select by (default: the best by expectation)");
    list.share("--max-score", mutex.max_score,
               "Score to select by (default without random runs: 0.05)");
    list.count("--max-group-size", mutex.max_group_size, 2, largest_group,
               "The most genes in a group");
    list.text("--tissues", "FILE", mutex.tissues,
              "Samples and their tissues, within which to shuffle");
    list.text("--genes", "FILE", mutex.genes, "Search only the genes in this list");
    list.count("--min-altered", mutex.min_altered, 0, 1'000'000'000,
               "Search only genes altered in this many samples");
    list.count("--gene-limit", mutex.gene_limit, 2, 1'000'000'000,
               "Search only this many genes, the most altered");
    list.text("--gene-ranking", "FILE", mutex.ranking,
              "Genes in the order in which --gene-limit takes them");
    add_common(list, invocation.common).required = true;
    return list;
}

}  // namespace

Feature mutex_feature() {
    return {
        .name = "mutex",
        .purpose = "Find genes that share a target and are altered in different patients",
        .example = "--alterations matrix.tsv --network statements.jsonl --random-runs 100 -o out",
        .bind = bind_mutex,
        .jobs = mutex_job_kinds(),
        .files =
            "groups.tsv groups.svg group_edges.tsv reported_groups.tsv fdr_guide.tsv networks.tsv "
            "oncoprint.tsv oncoprint.svg read_drivers.tsv merged_network.sif",
        .page = mutex_page()};
}

Result mutex(const Context& context, const MutexOptions& options, const CommonOptions& common) {
    return call_with(context, mutex_feature(), options, common);
}

}  // namespace tutti
