#include <fmt/core.h>

#include "base/core/enum_names.hpp"
#include "base/core/text.hpp"
#include "features/common/call.hpp"
#include "features/common/feature.hpp"
#include "features/common/network_inputs.hpp"
#include "features/common/printing.hpp"
#include "features/yield/page.hpp"
#include "features/yield/tables.hpp"
#include "tutti/yield.hpp"

namespace tutti {
namespace {

using namespace discovery;

constexpr auto source_names =
    enum_names<EvidenceSources>({{EvidenceSources::read, "read"}, {EvidenceSources::any, "any"}});

Product yield_product(const Provenance& provenance, const CurationYield& found,
                      const std::string& folder) {
    const auto& total = found.bins.back();
    auto results = yield_results(provenance, found);
    results.answer = fmt::format(
        "Of {} between genes, {} are known and {} are missing. Curating the {} in the bins that "
        "promise any should add about {:.0f}.",
        counted(found.known + found.missing.size(), "interaction"), with_commas(found.known),
        with_commas(found.missing.size()), with_commas(total.curated_so_far),
        total.expected_so_far);
    Rows bins;
    for (const auto& bin : found.bins) {
        if (bin.known + bin.missing == 0) continue;
        bins.push_back({fmt::format("{} to {}", bin.low, bin.high),
                        with_commas(bin.known) + " known", with_commas(bin.missing) + " missing",
                        fmt::format("{:.1f} expected new", bin.expected_new())});
    }
    auto summary = results.answer + '\n' + section("By belief", bins) +
                   fmt::format("\nWrote missing.tsv, yield.tsv and report.html in {}.\n", folder);
    return {std::move(summary),
            Json({{"known", found.known},
                  {"missing", found.missing.size()},
                  {"expected_new", total.expected_so_far}}),
            std::move(results)};
}

Plan prepare(Inputs inputs, const CommonArguments& common, const YieldOptions& arguments) {
    std::vector<std::string> warnings;
    const auto ontology = load_resources(inputs, arguments.resources);
    YieldEstimator estimator(ontology, arguments.filter, arguments.sources);
    stream_statements(inputs, "known", arguments.known, ontology, warnings,
                      [&](const Statement& one) { estimator.add_known(one); });
    stream_statements(inputs, "statements", arguments.statements, ontology, warnings,
                      [&](const Statement& one) { estimator.add(one); });
    const auto found = std::make_shared<const CurationYield>(std::move(estimator).finish());
    if (found->known_pairs == 0) {
        throw InputError({"--known"},
                         "holds no physical interaction between genes; give BioGRID's tab3 file");
    }
    if (found->repeats > 0) {
        warnings.push_back(
            fmt::format("{} repeated others; run tutti assemble first, so that beliefs rest on all "
                        "the evidence",
                        counted(found->repeats, "statement")));
    }
    if (found->known + found->missing.size() == 0) {
        warnings.emplace_back(
            "no complex of genes passes the filters; for those of databases or SIF, give --sources "
            "any");
    }
    const auto compute = [=, provenance = inputs.provenance](Workers& /*workers*/) {
        return yield_product(provenance, *found, common.output.value());
    };
    return {inputs.provenance, common.output, compute, 0, warnings};
}

OptionList bind_yield(Invocation& invocation) {
    auto& given = invocation.hold(prepare);
    OptionList list;
    list.texts("--statements", "FILE", given.statements, "Assembled statements, or SIF").required =
        true;
    list.texts("--known", "FILE", given.known, "BioGRID's tab3 file, or any other interactions")
        .required = true;
    add_evidence_filter(list, given.filter);
    list.choice("--sources", given.sources, source_names, "Evidence that a statement needs");
    add_resources(list, given.resources, "matches genes by their ids, not only their names");
    add_common(list, invocation.common).required = true;
    return list;
}

}  // namespace

Feature yield_feature() {
    return {.name = "yield",
            .purpose =
                "Rank interactions that BioGRID lacks, and estimate what curating them would add",
            .example = "--statements statements.jsonl --known BIOGRID-ALL.tab3.zip -o out",
            .bind = bind_yield,
            .files = "missing.tsv yield.tsv yield.svg",
            .page = yield_page()};
}

Result yield(const Context& context, const YieldOptions& options, const CommonOptions& common) {
    return call_with(context, yield_feature(), options, common);
}

}  // namespace tutti
