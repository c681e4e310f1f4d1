#include <fmt/core.h>

#include <cmath>
#include <random>

#include "base/core/collections.hpp"
#include "benchmarks/workloads.hpp"
#include "support/cancer_data.hpp"

namespace tutti::testing {
namespace {

/// Lines written with a pattern for two genes, a paper and a row's number.
std::string pair_lines(std::size_t count, const char* pattern) {
    std::mt19937 random(count);
    const auto genes = 20 + count / 20;
    return lines_for(count, [&](std::size_t i) {
        const auto first = random() % genes;
        const auto second = (first + 1 + random() % (genes - 1)) % genes;
        return fmt::format(fmt::runtime(pattern), 1 + first, 1 + second, 1000 + i / 10, i);
    });
}

std::string statements(const Scratch& scratch, std::size_t count) {
    return scratch.write(
        "statements.jsonl",
        pair_lines(
            count,
            R"({{"type":"Complex","members":[{{"name":"G{0}","db_refs":{{"HGNC":"{0}"}}}},)"
            R"({{"name":"G{1}","db_refs":{{"HGNC":"{1}"}}}}],"evidence":[{{"source_api":"reach","pmid":"{2}","text":"G{0} binds G{1} in experiment {3}."}}]}})"));
}

std::string biogrid(const Scratch& scratch, std::size_t rows) {
    return scratch.write(
        "biogrid.tab3.txt",
        "#BioGRID Interaction ID\tEntrez Gene Interactor A\tEntrez Gene Interactor B\tOfficial "
        "Symbol Interactor A\tOfficial Symbol Interactor B\t"
        "Experimental System Type\tPublication Source\tOrganism ID Interactor A\tOrganism ID "
        "Interactor B\n" +
            pair_lines(rows, "{3}\t{0}\t{1}\tG{0}\tG{1}\tphysical\tPUBMED:{2}\t9606\t9606"));
}

std::string network(const Scratch& scratch, std::size_t edges) {
    return scratch.write("network.sif",
                         pair_lines(edges, "G{0}\tcontrols-phosphorylation-of\tG{1}"));
}

/// Papers of 90 sentences, each written with a pattern for its number and its text.
std::string papers(const Scratch& scratch, std::size_t count, const std::string& ending,
                   const char* pattern) {
    std::mt19937 random(count);
    for (std::size_t paper = 1; paper <= count; ++paper) {
        const auto text = lines_for(30, [&](std::size_t /*i*/) {
            const std::array numbers{random() % 9 + 1, random() % 9 + 1, random() % 50};
            return fmt::format(
                "In cells treated for {2} min, phosphorylation of STAT{1} by CDK{0} was strongly "
                "reduced. The samples were then washed "
                "twice and compared with {2} untreated controls. We found that SMAD{0}, which "
                "binds CDK{1}, inhibits the expression of FGF{1}.",
                numbers[0], numbers[1], numbers[2]);
        });
        scratch.write(fmt::format("papers/PMC{}{}", paper, ending),
                      fmt::format(fmt::runtime(pattern), paper, text));
    }
    return scratch / "papers";
}

void add_reading(std::vector<Workload>& workloads) {
    for (const std::string output : {"indra", "fries", "biorecipe", "bionlp"}) {
        workloads.push_back(
            {"`read`, text to " + output, "papers", 1, 20,
             [=](const Scratch& scratch, std::size_t size) {
                 return Arguments{"read", papers(scratch, size, ".txt", "{1}"), "--to", output};
             }});
    }
    for (
        const auto& [format, pattern] :
        {std::pair{
             "JATS",
             R"(<article><front><article-meta><article-id pub-id-type="pmc">{0}</article-id></article-meta></front><body><p>{1}</p></body></article>)"},
         {"PubMed XML",
          "<PubmedArticleSet><PubmedArticle><MedlineCitation><PMID>{0}</"
          "PMID><Article><Abstract><AbstractText>{1}</AbstractText></Abstract></Article></"
          "MedlineCitation></PubmedArticle></PubmedArticleSet>"}}) {
        workloads.push_back({fmt::format("`read`, {}", format), "papers", 1, 20,
                             [own = pattern](const Scratch& scratch, std::size_t size) {
                                 return Arguments{"read", papers(scratch, size, ".xml", own)};
                             }});
    }
}

void add_assembly(std::vector<Workload>& workloads) {
    const auto add = [&](const std::string& format,
                         const std::function<std::string(const Scratch&, std::size_t)>& write) {
        workloads.push_back({"`assemble`, " + format, "records", 50, 20'000,
                             [=](const Scratch& scratch, std::size_t size) {
                                 return Arguments{"assemble", write(scratch, size), "--plain"};
                             }});
    };
    const auto table = [](const char* name, const char* header, const char* row) {
        return [=](const Scratch& scratch, std::size_t size) {
            return scratch.write(name, header + pair_lines(size, row)).string();
        };
    };
    add("INDRA JSON Lines", statements);
    add("SIF", network);
    add("BioGRID", biogrid);
    add("TRRUST",
        table("trrust.tsv", "TF\tTarget\tRegulation\tReference\n", "G{0}\tG{1}\tRepression\t{2}"));
    add("SIGNOR", table("signor.csv",
                        "ENTITYA;TYPEA;IDA;DATABASEA;ENTITYB;TYPEB;IDB;DATABASEB;EFFECT;MECHANISM;"
                        "RESIDUE;PMID;DIRECT;SENTENCE;SIGNOR_ID\n",
                        "G{0};protein;P{0};UNIPROT;G{1};protein;P{1};UNIPROT;up-regulates;"
                        "phosphorylation;Ser9;{2};YES;G{0} acts on G{1}.;SIGNOR-{3}"));
    add("BioRECIPE", table("events.csv", "Regulator Name,Regulated Name,Sign,Paper IDs\n",
                           "G{0},G{1},positive,PMC{2}"));
    workloads.push_back(
        {"`assemble`, FRIES", "papers", 1, 20, [](const Scratch& scratch, std::size_t size) {
             const auto folder = made_by(
                 scratch, {"read", papers(scratch, size, ".txt", "{1}"), "--to", "fries"}, {});
             Arguments command{"assemble", "--plain"};
             for (const auto& file : list_files(folder)) {
                 if (file.extension() == ".json") command.push_back(file);
             }
             return command;
         }});
}

Arguments cohort(const Scratch& scratch, std::size_t permutations) {
    std::mt19937 random(permutations);
    const auto row = [&](const std::string& name,
                         const std::function<std::string(std::size_t)>& cell) {
        auto text = name;
        for (std::size_t sample = 0; sample < 200; ++sample) text += '\t' + cell(sample);
        return text;
    };
    const auto matrix =
        row("gene", [](std::size_t sample) { return fmt::format("S{}", sample); }) + '\n' +
        lines_for(40, [&](std::size_t gene) {
            return row(fmt::format("G{}", gene + 1), [&](std::size_t sample) {
                return (gene < 3 ? sample % 4 == gene : random() % 10 == 0) ? "1" : "0";
            });
        });
    return {"mutex",
            "--alterations",
            scratch.write("alterations.tsv", matrix),
            "--network",
            network(scratch, 400),
            "--random-runs",
            std::to_string(permutations),
            "--permutations",
            "1000"};
}

std::string curations(const Scratch& scratch, std::size_t count) {
    std::mt19937 random(count);
    return scratch.write(
        "curations.tsv",
        "stmt_hash\ttype\treach\tsparser\tcorrect\n" + lines_for(count, [&](std::size_t i) {
            const std::array mentions{1 + random() % 6, random() % 3};
            return fmt::format("{}\t{}\t{}\t{}\t{:d}", i + 1, i % 3 == 0 ? "Complex" : "Activation",
                               mentions[0], mentions[1], random() % 10 < 3 + mentions[0]);
        }));
}

}  // namespace

std::vector<Workload> knowledge_workloads() {
    std::vector<Workload> workloads;
    add_reading(workloads);
    add_assembly(workloads);
    for (const std::string action : {"fit", "train", "evaluate"}) {
        workloads.push_back({"`belief " + action + '`', "curations", 50, 500,
                             [=](const Scratch& scratch, std::size_t size) {
                                 return Arguments{"belief", action, curations(scratch, size)};
                             }});
    }
    append(workloads,
           std::vector<Workload>{
               {"`resources`", "genes", 20, 40'000,
                [](const Scratch& scratch, std::size_t size) {
                    scratch.write("resources/ontology/hgnc.tsv",
                                  "hgnc_id\tsymbol\taliases\tuniprot_ids\n" +
                                      pair_lines(size, "{3}\tG{3}\tA{0}|B{1}\tP{3}"));
                    return Arguments{"resources", scratch / "resources"};
                }},
               {"`mutex`", "random runs", 1, 20, cohort},
               {"`codependency`", "pairs", 200, 2'000'000,
                [](const Scratch& scratch, std::size_t size) {
                    std::mt19937 random(size);
                    const auto genes =
                        static_cast<std::size_t>(std::sqrt(2.0 * static_cast<double>(size)));
                    return Arguments{"codependency", "--screens",
                                     scratch.write("screen.csv", screen_text(generated_screen(
                                                                     random, genes, 200, 0.02))),
                                     "--statements", statements(scratch, 5 * genes)};
                }},
               {"`yield`", "statements", 50, 20'000,
                [](const Scratch& scratch, std::size_t size) {
                    return Arguments{"yield", "--statements", statements(scratch, size), "--known",
                                     biogrid(scratch, size + 1)};
                }},
               {"`report`", "statements", 50, 20'000,
                [](const Scratch& scratch, std::size_t size) {
                    return Arguments{
                        "report",
                        made_by(scratch, {"assemble", statements(scratch, size), "--plain"},
                                "results.h5")};
                }},
           });
    return workloads;
}

}  // namespace tutti::testing
