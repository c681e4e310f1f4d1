#include <gmock/gmock.h>

#include "base/core/collections.hpp"
#include "base/core/random.hpp"
#include "base/core/text.hpp"
#include "features/read/io/paper_file.hpp"
#include "features/read/reader/reader.hpp"
#include "support/expect.hpp"

namespace tutti::reading {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::UnorderedElementsAreArray;
using Texts = std::vector<std::string>;

Paper paper_of(const std::string& text) {
    return parse_paper({"test.txt", text}, {});
}

/// Knows no lexicon, so the names in these tests are found by the tagger.
const Reader& plain_reader() {
    static const Reader reader({});
    return reader;
}

Texts said_in(const std::string& text, const Reader& reader = plain_reader()) {
    const auto paper = paper_of(text);
    return mapped(statements_of(paper, reader.read(paper)),
                  [](const Statement& one) { return describe(one); });
}

Texts events_in(const std::string& text) {
    const auto reading = plain_reader().read(paper_of(text));
    return mapped(reading.events, [&](const Event& event) {
        return std::string(event.is_negated ? "not " : "") + (event.is_hypothesis ? "maybe " : "") +
               describe(reading, event);
    });
}

void expect_statements(const std::vector<std::pair<std::string, Texts>>& cases) {
    for (const auto& [text, expected] : cases) {
        EXPECT_THAT(said_in(text), UnorderedElementsAreArray(expected)) << text;
    }
}

std::string replaced(std::string text, const std::string& old, const std::string& with) {
    const auto at = text.find(old);
    return at == std::string::npos ? text : text.replace(at, old.size(), with);
}

TEST(Reading, EveryConstructionHoldsForEveryModification) {
    const Texts constructions{"CDK5 STEMes STAT3.",
                              "STAT3 is STEMed by CDK5.",
                              "We observed the STEMion of STAT3 by CDK5.",
                              "STAT3 STEMion by CDK5 was rapid.",
                              "CDK5 STEMion of STAT3 was rapid.",
                              "We studied CDK5, which STEMes STAT3.",
                              "We studied CDK5, an enzyme that STEMes STAT3.",
                              "We studied STAT3, which is STEMed by CDK5.",
                              "A neuronal enzyme, CDK5, STEMes STAT3.",
                              "CDK5 STEMes its substrate, STAT3.",
                              "CDK5 leads to the STEMion of STAT3.",
                              "CDK5 is able to STEMe STAT3.",
                              "CDK5 was shown to STEMe STAT3.",
                              "CDK5-induced STAT3 STEMion was rapid.",
                              "CDK5 is required for STAT3 STEMion.",
                              "STAT3 is STEMed in response to CDK5."};
    for (const std::string stem :
         {"phosphorylat", "dephosphorylat", "acetylat", "ubiquitinat", "methylat", "sumoylat",
          "farnesylat", "deglycosylat", "hydroxylat"}) {
        for (const auto& construction : constructions) {
            const auto text = replaced(construction, "STEM", stem);
            EXPECT_THAT(said_in(text), ElementsAre("CDK5 " + stem + "es STAT3")) << text;
        }
    }
}

TEST(Reading, ListsMultiply) {
    expect_statements({{"JAK1 and JAK2 phosphorylate STAT1 and STAT3.",
                        {"JAK1 phosphorylates STAT1", "JAK1 phosphorylates STAT3",
                         "JAK2 phosphorylates STAT1", "JAK2 phosphorylates STAT3"}},
                       {"JAK1 and JAK2 phosphorylate STAT1 and STAT3, respectively.",
                        {"JAK1 phosphorylates STAT1", "JAK2 phosphorylates STAT3"}},
                       {"JAK1, but not JAK2, phosphorylates STAT1.", {"JAK1 phosphorylates STAT1"}},
                       {"JAK1 activates STAT1 and SOCS3 inhibits STAT3.",
                        {"JAK1 activates STAT1", "SOCS3 inhibits STAT3"}},
                       {"TGFBR1 phosphorylates Smad2/3.",
                        {"TGFBR1 phosphorylates Smad2", "TGFBR1 phosphorylates Smad3"}},
                       {"ATM phosphorylates p53 at serines 15 and 20.",
                        {"ATM phosphorylates p53 on S15", "ATM phosphorylates p53 on S20"}}});
}

TEST(Reading, BindingsPairThemesWithPartners) {
    EXPECT_THAT(events_in("GRB2 and SHC1 bind EGFR."),
                ElementsAre("Binding(GRB2, EGFR)", "Binding(SHC1, EGFR)"));
    for (const auto* text : {"The binding of GRB2 and SOS1 is weak.", "GRB2 interacts with SOS1.",
                             "The GRB2-SOS1 complex is stable.", "GRB2 and SOS1 form a complex.",
                             "We saw an interaction between GRB2 and SOS1."}) {
        EXPECT_THAT(events_in(text), ElementsAre("Binding(GRB2, SOS1)")) << text;
    }
    EXPECT_THAT(events_in("The SHC1-Grb2-SOS1 complex is stable."),
                ElementsAre("Binding(SHC1, Grb2, SOS1)"));
    for (const auto* text :
         {"GRB2 binds GRB2.", "GRB2 binding is weak.", "STAT3 binds the SOCS3 promoter."}) {
        EXPECT_THAT(events_in(text), IsEmpty()) << text;
    }
}

TEST(Reading, WordsOfLessTurnTheSign) {
    expect_statements(
        {{"PTEN loss raises AKT1 phosphorylation.", {"PTEN dephosphorylates AKT1"}},
         {"SRC siRNA blocks FAK activity.", {"SRC activates FAK"}},
         {"Knockdown of MDM2 resulted in increased p53 levels.",
          {"MDM2 decreases the amount of p53"}},
         {"Knockdown of STAT3 resulted in reduced MYC expression.",
          {"STAT3 increases the amount of MYC"}},
         {"Dominant-negative RAC1 inhibited JNK1 activation.", {"RAC1 activates JNK1"}},
         {"MDM2 promotes the degradation of p53.", {"MDM2 decreases the amount of p53"}},
         {"SOCS3 negatively regulates JAK2.", {"SOCS3 inhibits JAK2"}},
         {"MYC expression was reduced in STAT3-deficient cells.",
          {"STAT3 increases the amount of MYC"}},
         {"SOCS3 inhibited IL-6-induced proliferation.",
          {"SOCS3 inhibits cell proliferation", "IL-6 activates cell proliferation"}},
         {"SOCS3 blocks JAK2-mediated STAT3 activation.",
          {"SOCS3 inhibits STAT3", "JAK2 activates STAT3"}},
         {"AKT1 activates mTOR by inhibiting TSC2.",
          {"AKT1 activates mTOR", "AKT1 inhibits TSC2"}}});
}

TEST(Reading, SomeSentencesStateNothing) {
    for (const auto* text :
         {"SOCS3 regulates JAK2.", "JAK2 activates JAK2.", "Apoptosis activates JAK2.",
          "Phosphorylated STAT3 was measured.", "ATR does not phosphorylate H2AX.",
          "An anti-EGFR antibody inhibited AKT1.", "JAK2 activates STAT3 target genes.",
          "JAK2 promotes the cleavage of PARP1."}) {
        EXPECT_THAT(said_in(text), IsEmpty()) << text;
    }
}

TEST(Reading, NegationSitsOnTheRegulation) {
    EXPECT_THAT(events_in("ATR failed to phosphorylate CHK2."),
                ElementsAre("Phosphorylation(CHK2)",
                            "not Positive_regulation(Phosphorylation(CHK2), controller: ATR)"));
    EXPECT_THAT(said_in("PLK1 did not fail to phosphorylate CHK2."),
                ElementsAre("PLK1 phosphorylates CHK2"));
}

TEST(Reading, HedgesAreFlagged) {
    for (const auto* text : {"JAK2 may activate STAT3.", "We propose that JAK2 activates STAT3.",
                             "To test whether JAK2 activates STAT3, we used a reporter."}) {
        EXPECT_THAT(events_in(text),
                    ElementsAre("maybe Positive_activation(STAT3, controller: JAK2)"))
            << text;
    }
}

TEST(Reading, OtherSimpleEventsHaveTheirArguments) {
    EXPECT_THAT(events_in("STAT3 translocates from the cytoplasm to the nucleus."),
                ElementsAre("Translocation(STAT3, source: cytoplasm, destination: nucleus)"));
    EXPECT_THAT(events_in("KRAS converts GTP to GDP."),
                ElementsAre("Conversion(substrate: GTP, product: GDP, controller: KRAS)"));
    EXPECT_THAT(events_in("IL-6 secretion was measured."), ElementsAre("Secretion(IL-6)"));
    EXPECT_THAT(events_in("MDM2 promotes the binding of ubiquitin to p53."),
                Contains("Ubiquitination(p53)"));
    const auto paper = paper_of("EGFR autophosphorylation at Y1068 was rapid.");
    const auto statements = statements_of(paper, plain_reader().read(paper));
    ASSERT_EQ(statements.size(), 1);
    EXPECT_EQ(statements[0].type, StatementType::autophosphorylation);
    EXPECT_EQ(statements[0].site, (Site{'Y', "1068"}));
}

TEST(Reading, PhosphoPrefixesAreRead) {
    for (const auto* form :
         {"phospho-STAT5", "p-STAT5", "pSTAT5", "phosphorylated STAT5", "levels of p-STAT5"}) {
        EXPECT_THAT(said_in(std::string("IL-2 increased ") + form + "."),
                    ElementsAre("IL-2 phosphorylates STAT5"))
            << form;
    }
    EXPECT_THAT(said_in("IL-2 increased p-STAT5 and MYC."), Contains("IL-2 activates MYC"));
}

TEST(Reading, StatesAndMutationsHangOnEntities) {
    const auto subject_of = [](const std::string& text) {
        const auto paper = paper_of(text + " activates MEK1.");
        return statements_of(paper, plain_reader().read(paper)).at(0).subject.value_or(Agent{});
    };
    for (const auto* text :
         {"BRAF V600E", "V600E-BRAF", "BRAF(V600E)", "The Val600Glu mutant of BRAF"}) {
        EXPECT_THAT(subject_of(text).mutations, ElementsAre(Mutation{"600", 'V', 'E'})) << text;
    }
    EXPECT_THAT(subject_of("Acetylated BRAF").modifications,
                ElementsAre(Modification{ModificationType::acetylation}));
    EXPECT_THAT(subject_of("Non-acetylated BRAF").modifications,
                ElementsAre(Modification{ModificationType::acetylation, {}, false}));
    EXPECT_THAT(subject_of("Phosphorylation of BRAF at Ser445").modifications,
                ElementsAre(Modification{ModificationType::phosphorylation, {'S', "445"}}));
    EXPECT_EQ(said_in("KRAS (G12D, G13D) activates MEK1.").size(), 2);
}

TEST(Reading, AnaphorsFindTheirAntecedents) {
    expect_statements(
        {{"CDK5 is abundant. It phosphorylates STAT3.", {"CDK5 phosphorylates STAT3"}},
         {"CDK5 is abundant, and this kinase phosphorylates STAT3.", {"CDK5 phosphorylates STAT3"}},
         {"JAK1 and JAK2 are abundant. They activate STAT3.",
          {"JAK1 activates STAT3", "JAK2 activates STAT3"}},
         {"STAT3 is abundant, and CDK5 promotes its phosphorylation.",
          {"CDK5 phosphorylates STAT3"}},
         {"STAT3 phosphorylation was rapid. SOCS3 blocked this phosphorylation.",
          {"SOCS3 dephosphorylates STAT3"}},
         {"CDK5 is abundant, and a kinase phosphorylates STAT3.", {}},
         {"CDK5 is abundant. Cells were lysed. It phosphorylates STAT3.", {}}});
}

TEST(Reading, ThePapersOwnAbbreviationsOverruleTheLexicon) {
    Knowledge knowledge;
    knowledge.lexicon.add(
        {"CAF", EntityType::protein, Lexicon::Standing::official, "KAT2B", "HGNC:8638"});
    knowledge.lexicon.add(
        {"LPA", EntityType::protein, Lexicon::Standing::official, "LPA", "HGNC:6667"});
    knowledge.lexicon.add({"lysophosphatidic acid", EntityType::chemical, Lexicon::Standing::listed,
                           "", "CHEBI:132742"});
    knowledge.lexicon.add(
        {"TGFB1", EntityType::protein, Lexicon::Standing::official, "TGFB1", "HGNC:11766"});
    const Reader reader(knowledge);
    EXPECT_THAT(said_in("CAF activates TGF-β1.", reader), ElementsAre("KAT2B activates TGFB1"));
    EXPECT_THAT(
        said_in("We grew cancer-associated fibroblasts (CAF). CAF activates TGF-β1.", reader),
        IsEmpty());
    EXPECT_THAT(said_in("LPA activates RAC1. Lysophosphatidic acid (LPA) is a lipid.", reader),
                ElementsAre("lysophosphatidic acid activates RAC1"));
}

TEST(Reading, ContextComesFromThreeSentencesAround) {
    const auto species_in = [](const std::string& text) {
        const auto paper = paper_of(text);
        return statements_of(paper, plain_reader().read(paper))
            .at(0)
            .evidence.at(0)
            .context.at(0)
            .name;
    };
    const std::string humans = "Humans differ. Humans vary. We thought. We waited. We slept. ";
    EXPECT_EQ(species_in(humans + "JAK2 activates STAT3. We used mice."), "Mus musculus");
    EXPECT_EQ(species_in(humans + "JAK2 activates STAT3. We ate. We ran. We sat. We used mice."),
              "Homo sapiens");
}

TEST(Reading, SentencesEndWherePeopleEndThem) {
    const auto paper = paper_of(
        "Signalling in E. coli\nAs Lee et al. found (Fig. 2A), 1.5 mg, i.e. little, sufficed. p53 "
        "rose.It fell.");
    EXPECT_THAT(mapped(plain_reader().read(paper).sentences,
                       [&](auto place) { return std::string(paper.at(place.span)); }),
                ElementsAre("Signalling in E. coli",
                            "As Lee et al. found (Fig. 2A), 1.5 mg, i.e. little, sufficed.",
                            "p53 rose.", "It fell."));
}

TEST(Reading, UsersAddTriggersRulesAndNames) {
    const Reader reader(
        {.rules = {
             {"mine.txt",
              "trigger negative = quench\nwords VERBS = quench\nname chemical CHEBI:1 = Sunshine\n"
              "rule cause behind for regulation = behind\n"}}});
    EXPECT_THAT(said_in("SOCS3 quenched JAK2.", reader), ElementsAre("SOCS3 inhibits JAK2"));
    EXPECT_THAT(said_in("Sunshine activates JAK2.", reader),
                ElementsAre("Sunshine activates JAK2"));
    EXPECT_THAT(said_in("JAK2 is activated behind SRC.", reader),
                ElementsAre("SRC activates JAK2"));
    EXPECT_THAT(said_in("JAK2 is activated behind SRC."), IsEmpty());
}

TEST(Reading, FaultyRulesAreReportedWithTheirLine) {
    for (const auto* rule : {"trigger upward = lift", "rule theme mine for simple = (dobj",
                             "rule theme mine = dobj", "path MINE = $NOWHERE",
                             "trigger positive = @NOTHING", "path MINE = [:odd]", "nonsense"}) {
        try {
            const Reader reader({.rules = {{"mine.txt", std::string("# mine\n\n") + rule}}});
            ADD_FAILURE() << rule;
        } catch (const InputError& error) {
            EXPECT_THAT(error.what(), HasSubstr("mine.txt, line 3")) << rule;
        }
    }
}

void expect_sound(const Paper& paper, const Reading& reading) {
    for (const auto& entity : reading.entities) {
        ASSERT_TRUE(reading.sentences.at(entity.sentence).span.contains(entity.span)) << paper.text;
    }
    for (Index i = 0; i < reading.events.size(); ++i) {
        for (const auto& argument : reading.events[i].arguments) {
            ASSERT_LT(argument.index, argument.is_event ? i : reading.entities.size())
                << paper.text;
        }
    }
}

TEST(Reading, AnyJumbleOfWordsGivesSoundAndBoundedEvents) {
    const auto words = split(
        "JAK2 STAT3 p53 Smad2 ubiquitin GTP apoptosis nucleus phosphorylates phosphorylation "
        "inhibits induced binding complex "
        "of by to and , , ( ) - - / -/- its this which not but neither respectively Ser15 serine "
        "20 V600E mutant p pSTAT5 "
        "anti loss expression following also known as κ Δ ' t . [ ] levels converts translocates "
        "domain the in",
        " ");
    for (std::uint32_t round = 0; round < 3000; ++round) {
        RandomStream random({}, RandomStream::Use::coin, round, 0);
        std::string text;
        for (auto n = 1 + random.below(round % 100 == 0 ? 2000 : 30); n > 0; --n) {
            (text += words[random.below(words.size())]) += random.chance(0.85) ? " " : "";
        }
        const auto paper = paper_of(text);
        const auto reading = plain_reader().read(paper);
        expect_sound(paper, reading);
        EXPECT_LE(statements_of(paper, reading).size(), 256 * reading.sentences.size());
        EXPECT_EQ(plain_reader().annotate(paper).sentences, reading.sentences.size());
    }
}

}  // namespace
}  // namespace tutti::reading
