#include "features/codependency/screen_file.hpp"
#include "features/mine/io/graph_files.hpp"
#include "features/mine/search/notation.hpp"
#include "features/mutex/alteration_file.hpp"
#include "features/read/io/paper_file.hpp"
#include "features/read/io/standoff_file.hpp"
#include "features/read/reader/query.hpp"
#include "features/read/reader/reader.hpp"
#include "fuzz/parsers.hpp"
#include "knowledge/belief/belief_file.hpp"
#include "knowledge/io/indra_json.hpp"
#include "knowledge/io/statement_file.hpp"
#include "knowledge/resources/resources.hpp"

namespace tutti::testing {
namespace {

constexpr const char* sentence =
    "MEK1 phosphorylates ERK2 at Thr-185, which inhibits its binding to SOS.";

void write_and_read_back(const Statement& statement) try {
    parse_statement(indra_json_line(statement));
} catch (const InputError& error) {
    throw std::logic_error(error.what());
}

/// Each statement that is read must also be written.
void parse_statements(const std::string& bytes) {
    static const Scratch scratch;
    cut_into_blocks({scratch.write("statements", bytes)}, [](const StatementBlock& block) {
        parse_block(block, {},
                    {[](Statement&& statement, std::size_t) {
                         describe(statement);
                         write_and_read_back(statement);
                     },
                     [](std::size_t, const std::string&) {}});
    });
}

void read_paper(const reading::Reader& reader, const std::string& bytes) {
    const auto paper = parse_paper({"paper", bytes}, {});
    statements_of(paper, reader.read(paper));
    reader.annotate(paper);
}

/// The first byte chooses the kind of file.
void parse_resource(const std::string& bytes) {
    constexpr std::array names{"hgnc.tsv",          "go.obo",     "proteins.fasta", "relations.csv",
                               "grounding_map.csv", "sec_ac.txt", "agents.json"};
    if (bytes.empty()) return;
    static const Scratch scratch;
    const auto* name = names.at(static_cast<unsigned char>(bytes[0]) % names.size());
    write_bundle(open_resources({scratch.write(name, bytes.substr(1))}), [](std::string_view) {});
}

void parse_matrices(const std::string& bytes) {
    std::vector<std::string> warnings;
    if (bytes.size() % 2 == 0) {
        read_alterations({"a.tsv", bytes}, warnings);
    } else {
        SymbolsById symbols;
        read_gene_screen({"s.csv", bytes}, symbols, warnings);
    }
}

}  // namespace

Parsers knowledge_parsers() {
    return {
        {"statements",
         {parse_statements,
          {example_text("discovery/read.jsonl"), example_text("discovery/curated.sif"),
           R"([{"type":"Phosphorylation","residue":"ser","position":9,"sub":{"name":"A","db_refs":{"HGNC":"1"},"mods":[{"mod_type":"methylation"}],"bound_conditions":[{"agent":{"name":"B"}}]}}])",
           R"({"entities":{"frames":[{"frame-id":"a","text":"A","xrefs":[]}]},"events":{"frames":[{"frame-id":"e","type":"activation","subtype":"positive-activation","arguments":[{"type":"controller","arg":"a"},{"type":"controlled","arg":"a"}]}]},"sentences":{"frames":[]}})",
           "ENTITYA;TYPEA;IDA;DATABASEA;ENTITYB;TYPEB;IDB;DATABASEB;EFFECT;MECHANISM;RESIDUE;"
           "PMID\nA;protein;P1;UNIPROT;B;protein;P2;UNIPROT;up-regulates;phosphorylation;Ser9;1\n",
           "A\tB\tRepression\t1;2\n"}}},
        {"papers",
         {[](const std::string& bytes) {
              static const reading::Reader reader({});
              read_paper(reader, bytes);
          },
          {sentence, example_text("demo/papers/stress.txt"),
           "<article><body><sec><title>Results</title><p>TGF-&#946; (TGF) binds A<sup>V6E</sup> "
           "<xref ref-type='bibr'>1</xref>.</p></sec></body></article>"}}},
        {"rules",
         {[](const std::string& bytes) {
              read_paper(reading::Reader({.rules = {{"rules", bytes}}}), sentence);
          },
          {"forms bind = bound\nrule theme own for positive = [@NEED] !{<dobj [:trigger]} (<prep | "
           "dobj)* [VB*] $SUBJECT\n"}}},
        {"query",
         {[](const std::string& bytes) {
              reading::Query(bytes).selects(parse_paper({"paper", sentence}, {}));
          },
          {R"((MEK* OR "binding to") AND NOT yeast)"}}},
        {"standoff",
         {[](const std::string& bytes) {
              parse_standoff(sentence, {"p.a1", bytes});
          },
          {"T1\tProtein 0 4\tMEK1\nT2\tPhosphorylation 5 "
           "19\tphosphorylates\nE1\tPhosphorylation:T2 Theme:T1\n"}}},
        {"graphs",
         {[](const std::string& bytes) {
              read_graphs({"graphs", bytes});
          },
          {"t # 0\nv 0 1\nv 1 2\ne 0 1 0\n",
           "digraph m_0 { node [label=x]; a [label=\"S\"]; a -> b -> {c d} [label=r]; /* c */ "
           "}\n"}}},
        {"reactions",
         {[](const std::string& bytes) {
              static const Scratch scratch;
              read_collection({scratch.write("m.xml", bytes)}, NodeLabels::sbo);
          },
          {example_text("mining/enzyme.xml")}}},
        {"resources",
         {parse_resource,
          {'F' + example_text("assembly/resources/hgnc.tsv"),
           "G[Term]\nid: GO:1\nname: a\nis_a: GO:2 ! b\nrelationship: part_of GO:3\n",
           "H>sp|P1|A OX=9606\nMST\n", 'I' + example_text("assembly/resources/relations.csv"),
           "JERK,FPLX,ERK,UP,P1\n", "KP12345 Q12345\n", R"(L{"a":{"name":"A"}})"}}},
        {"beliefs",
         {[](const std::string& bytes) {
              read_belief_model({"b.json", bytes}).belief({{{"reach", 2}}});
          },
          {belief_model_json(calibrated_belief()),
           R"({"format":"tutti belief model","version":1,"form":"binomial","r":0.5,"features":[{"kind":"mentions","of":"reach","fallback":0}],"forest":[[[0,1,1,2],0.2,0.8]]})"}}},
        {"pattern",
         {[](const std::string& bytes) {
              mining::Collection labels;
              mining::parse_pattern(bytes, labels);
          },
          {"S,R,S; 0>1:r,1>2:p"}}},
        {"matrices",
         {parse_matrices,
          {example_text("discovery/alterations.tsv").substr(0, 1000),
           "gene,a,b,c,d\nA (1),1,0,2,NA\nB (2),0,1,,3\n"}}},
        {"curations",
         {[](const std::string& bytes) {
              Curations curations;
              read_curations({"c.tsv", bytes}, curations);
          },
          {"stmt_hash\ttype\treach\tcorrect\n1\tComplex\t2\t1\n",
           R"([{"pa_hash":1,"source_hash":2,"tag":"correct"}])"}}},
    };
}

}  // namespace tutti::testing
