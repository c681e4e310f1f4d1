#include <fmt/core.h>

#include <random>

#include "base/table/delimited.hpp"
#include "base/table/workbook.hpp"
#include "benchmarks/workloads.hpp"

namespace tutti::testing {
namespace {

std::string bnet(const Scratch& scratch, std::size_t elements) {
    std::mt19937 random(elements);
    return scratch.write(
        "model.bnet", lines_for(elements, [&](std::size_t i) {
            const std::array inputs{random() % elements, random() % elements, random() % elements};
            return fmt::format("N{}, (N{} | N{}) & !N{}", i, inputs[0], inputs[1], inputs[2]);
        }));
}

Arguments study(const Scratch& scratch, std::size_t elements) {
    return {"--model", bnet(scratch, elements), "--properties",
            scratch.write("properties.tsv", "formula\tgoal\n" + lines_for(5, [&](std::size_t i) {
                                                return fmt::format("G[{},{}](N{}=={})\t1",
                                                                   9 * elements, 10 * elements, i,
                                                                   i % 2);
                                            }))};
}

/// Ten from each paper, among the model's elements and a tenth as many new ones as there are
/// events.
std::string event_list(std::size_t events, std::size_t elements) {
    std::mt19937 random(events);
    return "Regulator Name,Regulated Name,Sign,Paper IDs,Statements\n" +
           lines_for(events, [&](std::size_t i) {
               const auto from = random() % (elements + events / 10);
               const auto to = random() % (elements + events / 10);
               return fmt::format(
                   "N{0},N{1},{2},PMC{3},N{0} was found to act on N{1} in these cells.", from, to,
                   i % 3 == 0 ? "negative" : "positive", i / 10);
           });
}

std::string reaction_network(std::mt19937& random) {
    constexpr std::size_t species = 20;
    const auto one = [&] {
        return fmt::format(R"(<speciesReference species="s{}"/>)", random() % species);
    };
    const auto reactions = lines_for(24, [&](std::size_t i) {
        const std::array ends{one(), i % 3 == 0 ? one() : "", one()};
        return fmt::format(
            R"(<reaction id="r{}"><listOfReactants>{}{}</listOfReactants><listOfProducts>{}</listOfProducts></reaction>)",
            i, ends[0], ends[1], ends[2]);
    });
    return fmt::format(
        R"(<sbml xmlns="http://www.sbml.org/sbml/level2" level="2" version="1"><model><listOfSpecies>{}</listOfSpecies><listOfReactions>{}</listOfReactions></model></sbml>)",
        lines_for(species, [](std::size_t i) { return fmt::format(R"(<species id="s{}"/>)", i); }),
        reactions);
}

/// Trees of 25 nodes, written with the patterns for a graph, a node and an edge.
std::string trees(std::size_t count, const char* graph, const char* node, const char* edge) {
    std::mt19937 random(count);
    return lines_for(count, [&](std::size_t number) {
        const auto nodes = lines_for(
            25, [&](std::size_t i) { return fmt::format(fmt::runtime(node), i, random() % 3); });
        const auto edges = lines_for(24, [&](std::size_t i) {
            return fmt::format(fmt::runtime(edge), random() % (i + 1), i + 1);
        });
        return fmt::format(fmt::runtime(graph), number, nodes + edges);
    });
}

void add_conversions(std::vector<Workload>& workloads) {
    for (const std::string format : {"bnet", "csv", "xlsx", "sbml", "bnd", "sif", "graphml"}) {
        workloads.push_back(
            {"`convert`, .bnet to ." + format, "elements", 10, 1000,
             [=](const Scratch& scratch, std::size_t size) {
                 return Arguments{"convert", bnet(scratch, size), "model." + format};
             }});
    }
    for (const std::string format : {"csv", "xlsx", "sbml"}) {
        workloads.push_back({"`convert`, ." + format + " to .sif", "elements", 10, 1000,
                             [=](const Scratch& scratch, std::size_t size) {
                                 return Arguments{
                                     "convert",
                                     made_by(scratch,
                                             {"convert", bnet(scratch, size), "model." + format},
                                             "model." + format),
                                     "model.sif"};
                             }});
    }
}

}  // namespace

std::vector<Workload> model_workloads() {
    const auto runs = [](std::size_t count) { return Arguments{"--runs", std::to_string(count)}; };
    const auto mining = Arguments{"--min-support", "30%"};
    std::vector<Workload> workloads{
        {"`check`", "runs", 1000, 20'000,
         [=](const Scratch& scratch, std::size_t size) {
             return Arguments{"check"} + study(scratch, 50) + runs(size);
         }},
        {"`check --traces`", "runs", 5, 100,
         [=](const Scratch& scratch, std::size_t size) {
             return Arguments{"check", "--formula", "F[900](N1==1)", "--traces",
                              made_by(scratch,
                                      {"simulate", "--model", bnet(scratch, 50), "--steps", "1000",
                                       "--trajectories", std::to_string(size)},
                                      "trajectories.tsv")};
         }},
        {"`simulate`", "runs", 100, 10'000,
         [=](const Scratch& scratch, std::size_t size) {
             return Arguments{"simulate", "--model", bnet(scratch, 50)} + runs(size);
         }},
        {"`simulate --trajectories`", "runs", 5, 100,
         [=](const Scratch& scratch, std::size_t size) {
             return Arguments{"simulate", "--model",        bnet(scratch, 50),   "--steps",
                              "1000",     "--trajectories", std::to_string(size)};
         }},
        {"`screen --order 2`", "runs", 20, 1000,
         [=](const Scratch& scratch, std::size_t size) {
             return Arguments{"screen", "--order", "2"} + study(scratch, 30) + runs(size);
         }},
        {"`extend`, the search", "events", 10, 300,
         [=](const Scratch& scratch, std::size_t size) {
             return Arguments{"extend", "--events",
                              scratch.write("events.csv", event_list(size, 20))} +
                    study(scratch, 20);
         }},
        {"`extend --method clarinet`, .csv", "events", 20, 2000,
         [=](const Scratch& scratch, std::size_t size) {
             return Arguments{"extend",
                              "--method",
                              "clarinet",
                              "--model",
                              bnet(scratch, 50),
                              "--events",
                              scratch.write("events.csv", event_list(size, 50))};
         }},
        {"`extend --method layered`, .xlsx", "events", 20, 2000,
         [=](const Scratch& scratch, std::size_t size) {
             const std::array sheets{Sheet{"", parse_delimited(event_list(size, 50), ',', "")}};
             return Arguments{"extend",
                              "--method",
                              "layered",
                              "--model",
                              bnet(scratch, 50),
                              "--events",
                              scratch.write("events.xlsx", new_workbook(sheets))};
         }},
        {"`run`, a scan", "points", 2, 20,
         [=](const Scratch& scratch, std::size_t size) {
             return Arguments{
                 "run",
                 scratch.write(
                     "scan.toml",
                     fmt::format("command = 'check'\nmodel = '{}'\nformula = 'F[200](N1==1)'\nruns "
                                 "= 1000\n[scan]\nseed = {{ from = 1, to = {} }}\n",
                                 bnet(scratch, 20), size))};
         }},
        {"`mine`, SBML", "models", 10, 300,
         [=](const Scratch& scratch, std::size_t size) {
             std::mt19937 random(size);
             for (std::size_t i = 0; i < size; ++i) {
                 scratch.write(fmt::format("models/{}.xml", i), reaction_network(random));
             }
             return Arguments{"mine", scratch / "models", "--min-support",
                              "90%",  "--max-edges",      "6"};
         }},
        {"`mine`, DOT", "graphs", 20, 2000,
         [=](const Scratch& scratch, std::size_t size) {
             return Arguments{"mine",
                              scratch.write("graphs.dot", trees(size, "digraph g{} {{\n{}}}",
                                                                "{} [label=L{}];", "{} -> {};"))} +
                    mining;
         }},
        {"`mine`, t/v/e lines", "graphs", 20, 2000,
         [=](const Scratch& scratch, std::size_t size) {
             return Arguments{"mine", scratch.write("graphs.lg", trees(size, "t # {}\n{}",
                                                                       "v {} {}", "e {} {} 0"))} +
                    mining;
         }},
    };
    add_conversions(workloads);
    return workloads;
}

}  // namespace tutti::testing
