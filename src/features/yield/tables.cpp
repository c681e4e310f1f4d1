#include "features/yield/tables.hpp"
#include "base/core/text.hpp"

namespace tutti {

using discovery::BeliefBin;
using discovery::ReadComplex;

Results yield_results(Provenance provenance, const discovery::CurationYield& found) {
    ResultTable bins{"yield"};
    bins.add("belief_low", found.bins, std::mem_fn(&BeliefBin::low));
    bins.add("belief_high", found.bins, std::mem_fn(&BeliefBin::high));
    bins.add("known", found.bins, std::mem_fn(&BeliefBin::known));
    bins.add("missing", found.bins, std::mem_fn(&BeliefBin::missing));
    bins.add("expected_new", found.bins, std::mem_fn(&BeliefBin::expected_new));
    bins.add("yield", found.bins, [](const BeliefBin& bin) {
        return bin.missing == 0 ? no_number : bin.expected_new() / static_cast<double>(bin.missing);
    });
    bins.add("curated_so_far", found.bins, std::mem_fn(&BeliefBin::curated_so_far));
    bins.add("expected_so_far", found.bins, std::mem_fn(&BeliefBin::expected_so_far));

    const auto& rows = found.missing;
    ResultTable missing{"missing"};
    missing.add("rank", indices(rows.size()), [](std::size_t i) { return i + 1; });
    missing.add("genes", rows, [](const ReadComplex& one) { return joined(one.genes, ", "); });
    missing.add("belief", rows, std::mem_fn(&ReadComplex::belief));
    missing.add("mentions", rows, std::mem_fn(&ReadComplex::mentions));
    missing.add("papers", rows, std::mem_fn(&ReadComplex::papers));
    missing.add("statement", rows, std::mem_fn(&ReadComplex::statement));
    missing.add("hash", rows, [](const ReadComplex& one) { return one.citation.statement; });
    missing.add("paper", rows, [](const ReadComplex& one) { return one.citation.paper; });
    missing.add("sentence", rows, [](const ReadComplex& one) { return one.citation.sentence; });
    Results results{std::move(provenance), {std::move(bins)}};
    results.tables.push_back(std::move(missing));
    return results;
}

}  // namespace tutti
