#include "base/core/collections.hpp"
#include "features/mine/io/graph_files.hpp"
#include "features/mine/search/notation.hpp"
#include "support/expect.hpp"

namespace tutti::testing {
namespace {

using namespace mining;

std::vector<std::string> in_brief(const Collection& collection) {
    const Notation notation(collection);
    return mapped(collection.graphs, [&](const NamedGraph& graph) {
        return notation.nodes(graph) + "; " + notation.edges(graph);
    });
}

std::vector<std::string> graphs_in(const std::string& text, NodeLabels labels = NodeLabels::kind) {
    const Scratch scratch;
    return in_brief(read_collection({scratch.write("model", text)}, labels).collection);
}

std::string refusal(const std::string& text) {
    return refusal_of([&] { graphs_in(text); });
}

TEST(GraphFiles, SbmlOfLevelOne) {
    EXPECT_THAT(
        graphs_in(R"(<sbml xmlns="http://www.sbml.org/sbml/level1" level="1" version="1"><model>
        <listOfSpecies><specie name="a"/><specie name="b"/><specie name="idle"/></listOfSpecies>
        <listOfReactions><reaction name="v">
        <listOfReactants><specieReference specie="a" stoichiometry="2"/></listOfReactants>
        <listOfProducts><specieReference specie="b"/></listOfProducts>
        </reaction></listOfReactions></model></sbml>)"),
        ElementsAre("R,S,S; 1>0:r,0>2:p"));
}

TEST(GraphFiles, SbmlByNamespaceWithRepeatsAndTerms) {
    const std::string text = R"(<s:sbml xmlns:s="core" xmlns="other" level="3" version="2"><s:model>
        <listOfSpecies><species id="a"/></listOfSpecies>
        <s:listOfSpecies><s:species id="a" sboTerm="SBO:1"/><s:species id="b"/></s:listOfSpecies>
        <s:listOfReactions><s:reaction id="empty"/><s:reaction id="v" sboTerm="SBO:1">
        <s:listOfProducts><s:speciesReference species="b"/></s:listOfProducts>
        <s:listOfModifiers><s:modifierSpeciesReference species="a"/>
        <s:modifierSpeciesReference species="a"/></s:listOfModifiers>
        </s:reaction></s:listOfReactions></s:model></s:sbml>)";
    EXPECT_THAT(graphs_in(text), ElementsAre("R,S,S; 0>2:p,1>0:m,1>0:m"));
    EXPECT_THAT(graphs_in(text, NodeLabels::sbo), ElementsAre("R:SBO:1,S:SBO:1; 1>0:m,1>0:m"));
    EXPECT_THAT(graphs_in(R"(<sbml level="3" version="2"/>)"), IsEmpty());
}

TEST(GraphFiles, DotInItsDialects) {
    EXPECT_THAT(
        graphs_in("\xEF\xBB\xBF# a comment\r\nstrict DiGraph G_cc_0 { graph [bgcolor=white]\r\n"
                  "rankdir=LR; node [label=A]; edge [label=x] /* b -> a */\r\n"
                  "a -> b:n -> {c; \"d\"} [color=red][label=\"y\" + \"z\"]; a->b;\r\n"
                  "subgraph s { node [label=B] e } d [label=<<b>,</b>>] }# => 2[x ,y]\r\n"
                  "graph { -1.5 }"),
        ElementsAre("A,A,A,<b>%2C</b>,B; 0>1:yz,1>2:yz,1>3:yz,0>1:x", "_; "));
}

TEST(GraphFiles, WrittenPatternsReadBack) {
    auto collection = read_graphs(
        {"a.dot",
         R"(digraph { 0 [label="say \"a;b\" \\"]; 0 -> 0 [label=IS_REACTANT]; 1 -> 0 [label=r] })"});
    const auto& graph = collection.graphs[0];
    EXPECT_EQ(collection.node_labels[0], R"(say "a;b" \)");
    EXPECT_EQ(in_brief(read_graphs({"b", write_dot(graph, collection, "P1", 3)})),
              in_brief(collection));
    const auto parsed = parse_pattern(in_brief(collection)[0], collection);
    EXPECT_EQ(parsed.nodes, graph.nodes);
    EXPECT_EQ(parsed.edges, graph.edges);
}

TEST(GraphFiles, LinesWithAnyIds) {
    EXPECT_THAT(graphs_in("t # 7\r\nv 5 C\r\nv\t2  O\r\n\r\ne 2 5 1\r\nt # 3\nv 0 N\nt # -1\n"),
                ElementsAre("C,O; 1-0:1", "N; "));
}

TEST(GraphFiles, LogicalModelsAreSignedGraphs) {
    const Scratch scratch;
    const auto path = scratch.write("m.bnet", "targets, factors\nA, A & !B\nB, A\n");
    EXPECT_THAT(in_brief(read_collection({path}, NodeLabels::kind).collection),
                ElementsAre("E,E; 0>0:+,1>0:-,0>1:+"));
}

TEST(GraphFiles, FaultsHaveTheirLines) {
    EXPECT_THAT(refusal("t # 0\nv 0 a\ne 0 1 x\n"),
                AllOf(HasSubstr("line 3"), HasSubstr("node '1'")));
    EXPECT_THAT(refusal("t # 0\nv 0 a\nv 0 b\n"), HasSubstr("listed twice"));
    EXPECT_THAT(refusal("digraph {\n a -- b }"),
                AllOf(HasSubstr("line 2"), HasSubstr("written ->")));
    EXPECT_THAT(refusal("digraph { a -> b"), HasSubstr("ends inside a graph"));
    EXPECT_THAT(refusal("digraph { a -> b } graph { a -- b }"),
                HasSubstr("cannot be mined together"));
    EXPECT_THAT(refusal("digraph " + std::string(1000, '{')), HasSubstr("nest too deeply"));
    std::string crowd;
    for (int node = 0; node < 4000; ++node) crowd += std::to_string(node) + ' ';
    EXPECT_THAT(refusal("digraph { {" + crowd + "} -> {" + crowd + "} }"),
                HasSubstr("10 million edges"));
    EXPECT_THAT(refusal("<sbml>\n<model>\n</sbml>"),
                AllOf(HasSubstr("line 3"), HasSubstr("not sound XML")));
    EXPECT_THAT(refusal("<html/>"), HasSubstr("not SBML"));
    EXPECT_THAT(
        refusal("<sbml><model><listOfReactions><reaction id='v'><listOfProducts>\n"
                "<speciesReference "
                "species='x'/></listOfProducts></reaction></listOfReactions></model></sbml>"),
        AllOf(HasSubstr("line 2"), HasSubstr("uses 'x'")));
}

TEST(GraphFiles, OneBadMemberLeavesTheRest) {
    const Scratch scratch;
    const auto good = file_at(example("mining/cascade.xml")).bytes;
    const auto read = read_collection(
        {scratch.write(
            "all.zip",
            zip({{"b/m.xml", good}, {"cut.xml", good.substr(0, 400)}, {"a/m.xml", good}}))},
        NodeLabels::kind);
    ASSERT_EQ(read.collection.models.size(), 2);
    EXPECT_THAT(read.collection.models[0].name, HasSubstr("a/m.xml"));
    ASSERT_EQ(read.skipped.size(), 1);
    EXPECT_THAT(read.skipped[0].file, HasSubstr("cut.xml"));
}

}  // namespace
}  // namespace tutti::testing
