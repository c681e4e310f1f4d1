#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "output/report/pages.hpp"
#include "base/core/text.hpp"
#include "engine/protocol.hpp"

namespace tutti {
namespace {

/// The options of one command, which in a pipeline's results begin with its name.
class Options {
public:
    Options(const Provenance& provenance, std::string prefix)
        : provenance_(provenance), prefix_(std::move(prefix)) {}

    std::string operator()(const std::string& key, std::string_view otherwise = {}) const {
        for (const auto& [name, value] : provenance_.options) {
            if (name == prefix_ + key && !value.empty()) return value;
        }
        return std::string(otherwise);
    }

private:
    const Provenance& provenance_;
    std::string prefix_;
};

std::string simulated(const Options& option) {
    const auto scheme = option("scheme");
    const auto known = std::ranges::find(scheme_names, lower_case(scheme)) - scheme_names.begin();
    if (known == std::ssize(scheme_names)) return "The update scheme was scanned.";
    return fmt::format("Runs used the {}update scheme '{}', in which {}.",
                       Scheme(known) == Scheme::ra ? "asynchronous " : "", scheme,
                       meaning_of_a_step(Scheme(known)));
}

std::string measured(const Options& option) {
    const auto test = option("test");
    return "Properties were stated as settled levels or in bounded linear temporal logic, and "
           "measured by statistical "
           "model checking " +
           (test.empty() ? std::string("on a fixed number of runs, with 95% Wilson intervals. ")
                         : fmt::format("with the test {}. ", test));
}

std::string extension_method(const Options& option) {
    static const std::map<std::string, std::string_view> methods{
        {"search",
         "a beam search with edge swaps and a genetic breeding phase, which weighs the average "
         "error against the number and support of the edges"},
        {"accordion", "ACCORDION's clustering (Ahmed et al., Front. Syst. Biol. 2024)"},
        {"clarinet", "CLARINET's collaboration graph (Ahmed et al., Bioinformatics Advances 2021)"},
        {"layered", "layers around the model (Liang et al. 2017)"},
        {"genetic", "a genetic algorithm (after Sayed et al. 2018)"}};
    const auto method = methods.find(option("method"));
    auto text = fmt::format(
        "Events were matched to the model's elements by name and id, and edges were chosen by {}. ",
        method != methods.end() ? method->second : "each of the scanned methods");
    if (option("properties").empty()) return text;
    return text + measured(option) + "The reported runs had no part in the choice. " +
           simulated(option);
}

std::string method_of(std::string_view command, const Options& option) {
    if (command == "extend") return extension_method(option);
    if (command == "check") {
        return option("traces").empty()
                   ? measured(option) + simulated(option)
                   : "Saved runs were judged against properties in bounded linear temporal logic.";
    }
    if (command == "simulate") {
        return fmt::format("The model was simulated {} times. {}", option("runs"),
                           simulated(option));
    }
    if (command == "screen") {
        return fmt::format(
            "Each element{} was held at its lowest and at its highest level, and the properties "
            "were measured on {} runs of each mutant. {}",
            option("order") == "2" ? ", and each pair of elements," : "", option("runs"),
            simulated(option));
    }
    if (command == "read") {
        return "Events were read from the text by rules over dependency trees, in the manner of "
               "Reach (Valenzuela-Escárcega et al., Database 2018).";
    }
    if (command == "assemble") {
        return fmt::format(
            "Statements were {}merged, linked by refinement and scored with the belief model '{}', "
            "following INDRA (Bachman et al., Mol. Syst. Biol. 2023).",
            option("plain") == "true" ? "" : "filtered, ",
            std::filesystem::path(option("belief")).filename().string());
    }
    if (command == "belief") {
        return "Belief models were fitted to curated statements, following Bachman et al. (Mol. "
               "Syst. Biol. 2023).";
    }
    if (command == "mutex") {
        return fmt::format(
            "Groups of mutually exclusive alterations were sought with Mutex (Babur et al., Genome "
            "Biology 2015), and their p-values corrected on {} permutations.",
            option("permutations"));
    }
    if (command == "codependency") {
        return "Gene effects were correlated over cell lines, combined across screens by "
               "Stouffer's method and explained by the network, following Bachman et al. (Mol. "
               "Syst. Biol. 2023).";
    }
    if (command == "yield") {
        return "Interactions missing from the database were ranked by belief, and their expected "
               "yield summed by bin, following Bachman et al. (Mol. Syst. Biol. 2023).";
    }
    if (command == "mine") {
        return fmt::format(
            "Connected subgraphs with a support of at least {} were enumerated exactly, by gSpan's "
            "minimum DFS codes (Yan and Han).",
            option("min-support", "1"));
    }
    return {};
}

std::string methods_paragraph(const Provenance& provenance) {
    std::vector<std::string> parts{fmt::format("The analysis was made with tutti {} (seed {}).",
                                               provenance.program_version, provenance.seed),
                                   method_of(provenance.command, {provenance, ""})};
    const auto stages = Options(provenance, "")("stages");
    for (const auto stage : split(stages, ",")) {
        parts.push_back(method_of(stage, {provenance, fmt::format("{}.", stage)}));
    }
    std::erase(parts, "");
    return joined(parts, " ");
}

}  // namespace

void show_methods_and_settings(Page& page, const Provenance& provenance) {
    page.section("Methods", methods_paragraph(provenance));

    page.section("Settings",
                 "With these options and inputs, a run gives the same results on any number of "
                 "ranks and threads.");
    auto set = provenance.options;
    std::erase_if(
        set, [](const auto& option) { return option.second.empty() || option.second == "false"; });
    ResultTable options{.name = "options", .has_plain_file = false};
    options.add("option", set, [](const auto& option) { return option.first; });
    options.add("value", set, [](const auto& option) { return option.second; });
    page.table(TableView(options));
    page.table(TableView(input_table(provenance)));
}

}  // namespace tutti
