#include <gmock/gmock.h>

#include "base/core/collections.hpp"
#include "features/read/io/paper_file.hpp"
#include "features/read/io/standoff_file.hpp"
#include "features/read/reader/query.hpp"
#include "features/read/reader/reader.hpp"
#include "support/files.hpp"
#include "tutti/error.hpp"

namespace tutti::reading {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

std::vector<std::string> passages_of(const Paper& paper) {
    return mapped(paper.passages, [&](const Passage& one) {
        return one.section + ": " + std::string(paper.at(one.span));
    });
}

constexpr auto article = R"(<article><front><article-meta>
<article-id pub-id-type="pmc">12</article-id><article-id pub-id-type="pmid">34</article-id>
<title-group><article-title>A made-up paper</article-title></title-group>
<abstract><sec><title>Methods</title><p>We looked.</p></sec></abstract></article-meta></front><body>
<sec><title>2. Results</title><p>IKK<italic>&#x3b2;</italic> phosphorylates
  I&kappa;B<sub>α</sub><sup><xref ref-type="bibr">7</xref></sup> on <xref ref-type="fig">S22</xref>.</p>
<fig><label>Figure 1</label><caption><p>A caption.</p></caption></fig></sec>
<sec sec-type="materials|methods"><title>How</title><p>We stirred.</p></sec></body>
<back><ref-list><ref>A source.</ref></ref-list></back></article>)";

TEST(Papers, JatsGivesPassagesWithTheirSections) {
    const auto paper = parse_paper({"a.nxml", article}, {});
    EXPECT_EQ(paper.id, "PMC12");
    EXPECT_EQ(id_in(paper.references, "PMID"), "34");
    EXPECT_THAT(passages_of(paper),
                ElementsAre("title: A made-up paper", "abstract: Methods", "abstract: We looked.",
                            "results: 2. Results", "results: IKKβ phosphorylates IκBα[7] on S22.",
                            "figure: A caption."));
    EXPECT_EQ(passages_of(parse_paper({"a.nxml", article}, {.all_sections = true})).back(),
              "methods: We stirred.");
}

TEST(Papers, CrossReferencesAreNeitherNamesNorSites) {
    const auto paper = parse_paper({"a.nxml", article}, {});
    const auto statements = statements_of(paper, Reader({}).read(paper));
    ASSERT_EQ(statements.size(), 1);
    EXPECT_EQ(describe(statements[0]), "IKKbeta phosphorylates IkappaBalpha");
}

TEST(Papers, XmlEntitiesOpenNothing) {
    const testing::Scratch scratch;
    const auto other = scratch.write("other.txt", "hidden words");
    const auto paper = parse_paper(
        {"a.xml", "<!DOCTYPE article [<!ENTITY other SYSTEM 'file://" + other.string() +
                      "'>]><article><body><p>Before &other; after.</p></body></article>"},
        {});
    EXPECT_THAT(passages_of(paper), ElementsAre("body: Before after."));
}

TEST(Papers, PlainTextIsTheSameWrappedOrNot) {
    const auto sentences_in = [](const std::string& text) {
        return Reader({}).read(parse_paper({"a.txt", text}, {})).sentences.size();
    };
    EXPECT_EQ(sentences_in("Results\nA heading\nJAK2 strongly activates STAT3 in all of the cells "
                           "that we have tried."),
              3);
    EXPECT_EQ(sentences_in("Results\r\nA heading\r\nJAK2 strongly activates\r\nSTAT3 in all of the "
                           "cells\r\nthat we have tried."),
              3);
    EXPECT_THAT(
        parse_paper({"a.txt", "Found.\nMaterials and Methods\nStirred.\nDiscussion\nMused."}, {})
            .passages,
        ::testing::SizeIs(3));
}

TEST(Papers, SetsAreCutIntoRecordsAndAFaultSpoilsOnlyItsOwn) {
    std::string set = "<?xml version='1.0'?>\n<PubmedArticleSet>";
    for (int id = 1; id <= 2000; ++id) {
        set += "<PubmedArticle><MedlineCitation><PMID>" + std::to_string(id) +
               "</PMID><Article><ArticleTitle>Title" + (id == 7 ? "<b>" : "") +
               "</ArticleTitle></Article></MedlineCitation></PubmedArticle>\n";
    }
    const testing::Scratch scratch;
    std::vector<std::string> outcomes;
    for_each_paper(scratch.write("set.xml", set + "<PubmedArticle>"), {},
                   [&](const PaperFile& file) {
                       try {
                           outcomes.push_back(parse_paper(file, {}).id);
                       } catch (const InputError& error) {
                           outcomes.emplace_back(error.what());
                       }
                   });
    ASSERT_EQ(outcomes.size(), 2001);
    EXPECT_THAT(outcomes[6], HasSubstr("record 7"));
    EXPECT_EQ(outcomes[1999], "2000");
    EXPECT_THAT(outcomes[2000], HasSubstr("ends in the middle"));
}

TEST(Papers, QueriesAreBoolean) {
    const auto paper =
        parse_paper({"a.txt", "TGF-β and IL6 drive phosphorylation in T cells."}, {});
    for (const auto* query : {"", "il-6", "TGFbeta AND phosphoryl*", "\"T cells\" NOT yeast",
                              "yeast OR (drive cells)", "not (yeast or fly)"}) {
        EXPECT_TRUE(Query(query).selects(paper)) << query;
    }
    for (const auto* query :
         {"phosphoryl", "IL-61", "\"cells T\"", "drive AND NOT cells", "yeast OR drive AND fly"}) {
        EXPECT_FALSE(Query(query).selects(paper)) << query;
    }
    for (const auto* query : {"(a", "a)", "a AND", "OR a", "\"a", "a[Title]"}) {
        EXPECT_THROW(Query{query}, InputError) << query;
    }
}

TEST(Standoff, PlacesCountCharactersAndSubWordEventsAreFound) {
    const InputFile a1{"a.a1", "T1\tProtein 0 4\tIKKβ\nT4\tProtein 16 21\tSTAT5\n"};
    const auto paper =
        parse_paper({"a.txt", "IKKβ increased pSTAT5.", a1.bytes}, {.as_standoff = true});
    EXPECT_EQ(a2_text(paper.text, Reader({}).annotate(paper), a1),
              "T5\tPhosphorylation 15 16\tp\nT6\tPositive_regulation 5 14\tincreased\n"
              "E1\tPhosphorylation:T5 Theme:T4\nE2\tPositive_regulation:T6 Theme:E1 Cause:T1\n");
    EXPECT_THROW(parse_standoff("short", {"a.a1", "T1\tProtein 2 9\tx"}), InputError);
}

TEST(Standoff, TheScoreIsApproximateInSpanAndRecursion) {
    const std::string text = "A1 (B1) strongly blocks C1-induced expression of D1";
    const std::string spans =
        "T1\tProtein 0 2\nT2\tProtein 4 6\nT3\tProtein 24 26\nT4\tProtein 49 "
        "51\nT5\tNegative_regulation 17 23\n"
        "T6\tPositive_regulation 27 34\nT7\tGene_expression 35 45\nT8\tNegative_regulation 8 "
        "16\nT9\tNegative_regulation 35 45\n"
        "E1\tGene_expression:T7 Theme:T4\n";
    const auto gold = parse_standoff(
        text, {"gold", spans + "*\tEquiv T1 T2\nE2\tPositive_regulation:T6 Theme:E1 Cause:T3\n"
                               "E3\tNegative_regulation:T5 Theme:E2 Cause:T1\n"});
    const auto score = [&](const std::string& outer) {
        return score_events(
            text, gold,
            parse_standoff(text,
                           {"answer", spans + "E2\tPositive_regulation:T6 Theme:E1\n" + outer}));
    };
    auto near = score("E3\tNegative_regulation:T8 Theme:E2 Cause:T2\n");
    EXPECT_EQ(near["Gene_expression"].f1(), 100);
    EXPECT_EQ(near["Positive_regulation"].f1(), 0);
    EXPECT_EQ(near["Negative_regulation"].f1(), 100);
    EXPECT_EQ(score("E3\tNegative_regulation:T9 Theme:E2 Cause:T1\n")["Negative_regulation"].f1(),
              0);
    EXPECT_EQ(score("E3\tNegative_regulation:T5 Theme:E2\n")["Negative_regulation"].f1(), 0);
}

}  // namespace
}  // namespace tutti::reading
