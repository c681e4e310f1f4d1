#include <random>
#include <set>

#include "base/core/collections.hpp"
#include "features/assemble/assembly.hpp"
#include "features/assemble/sieve.hpp"
#include "knowledge/io/indra_json.hpp"
#include "knowledge/resources/resources.hpp"
#include "knowledge/statement_key.hpp"
#include "support/expect.hpp"

namespace tutti::testing {
namespace {

/// Few enough choices that many statements are related.
class RandomStatements {
public:
    explicit RandomStatements(unsigned seed) : random_(seed) {}

    Statement next() {
        auto statement =
            statement_of_type(
                pick<std::string>({"Phosphorylation", "Dephosphorylation", "Activation",
                                   "Inhibition", "Complex", "Conversion", "ActiveForm"}))
                .value_or(Statement());
        using enum StatementType;
        const auto type = statement.type;
        statement.objects = {agent()};
        if (type != complex && type != active_form &&
            (type == activation || type == inhibition || one_in(2))) {
            statement.subject = agent();
        }
        if (type == modification || type == demodification) statement.site = site();
        if (type == activation) statement.activity.type = pick<std::string>({"activity", "kinase"});
        if (type == active_form) statement.activity.is_active = one_in(2);
        if (type == conversion) statement.products = {agent()};
        while (type == complex && (statement.objects.size() < 2 || one_in(3))) {
            statement.objects.push_back(agent());
        }
        return statement;
    }

private:
    bool one_in(unsigned count) { return random_() % count == 0; }
    template <class T>
    T pick(const std::vector<T>& choices) {
        return choices[random_() % choices.size()];
    }
    Site site() { return {pick<char>({0, 'S'}), pick<std::string>({"", "", "1", "2"})}; }

    Agent agent() {
        const auto name = pick<std::string>({"A", "B", "AB", "ALL", "C"});
        Agent made{name, {{"FPLX", name}}};
        while (one_in(5)) {
            made.modifications.push_back(
                {pick({ModificationType::any, ModificationType::phosphorylation}), site()});
        }
        if (one_in(10)) made.mutations.push_back({pick<std::string>({"", "1"})});
        if (one_in(8)) made.partners.push_back({agent()});
        return made;
    }

    ModificationType pick(std::initializer_list<ModificationType> types) {
        return pick(std::vector(types));
    }

    std::mt19937 random_;
};

TEST(Relations, TheIndexFindsWhatComparingAllPairsFinds) {
    const Scratch scratch;
    const auto ontology = open_resources({scratch.write(
        "relations.csv", "FPLX,A,isa,FPLX,AB\nFPLX,B,partof,FPLX,AB\nFPLX,AB,isa,FPLX,ALL\n")});
    RandomStatements random(1);
    std::vector<Statement> statements;
    for (std::set<Digest> seen; statements.size() < 1200;) {
        if (auto next = random.next(); seen.insert(statement_key(next)).second) {
            statements.push_back(next);
        }
    }
    const Hierarchy hierarchy(statements, ontology);
    std::vector<StatementPair> refinements;
    std::vector<StatementPair> contradictions;
    for (std::uint32_t i = 0; i < statements.size(); ++i) {
        for (std::uint32_t j = 0; j < statements.size(); ++j) {
            if (i != j && hierarchy.refines(statements[i], statements[j])) {
                refinements.emplace_back(i, j);
            }
            if (contradicts(statements[i], statements[j], hierarchy)) {
                contradictions.emplace_back(i, j);
            }
        }
    }
    const Workers workers(Workers::ThisRankOnly{2});
    EXPECT_GT(refinements.size(), 5600U);
    EXPECT_GT(contradictions.size(), 4700U);
    EXPECT_TRUE(find_refinements(workers, statements, hierarchy) == refinements);
    EXPECT_TRUE(find_contradictions(workers, statements, hierarchy) == contradictions);
}

TEST(Statements, SurviveJsonAndKeepTheirKeyInAnyOrder) {
    RandomStatements random(2);
    for (int i = 0; i < 500; ++i) {
        auto statement = random.next();
        statement.evidence = {{.source = "reach",
                               .text = "\"β\"\\\n",
                               .direct = false,
                               .context = {{"organ", "liver"}}}};
        const auto line = indra_json_line(statement);
        auto again = parse_statement(line);
        EXPECT_EQ(indra_json_line(again), line);
        std::ranges::reverse(again.objects);
        for_each_agent(again, [](Agent& agent) {
            agent.name = "renamed";
            std::ranges::reverse(agent.modifications);
        });
        EXPECT_TRUE(statement_key(again) == statement_key(statement));
    }
}

TEST(Statements, SitesAreReadAsPeopleWriteThem) {
    for (const auto* text : {"S473", "Ser-473", "serine 473", "473S", "serine residue 473"}) {
        EXPECT_THAT(sites_in(text), ElementsAre(Site{'S', "473"})) << text;
    }
    EXPECT_THAT(sites_in("Ser218/222 and Thr5"),
                ElementsAre(Site{'S', "218"}, Site{'S', "222"}, Site{'T', "5"}));
    EXPECT_THAT(sites_in("tyrosines"), ElementsAre(Site{'Y'}));
}

class Sifting : public ::testing::Test {
protected:
    Statement about(const std::string& text, const std::string& sentence) {
        Statement statement{StatementType::activation,
                            Agent{text, {{"TEXT", text}, {"HGNC", "1"}}},
                            {Agent{"x", {{"UP", "P00002-2"}}}}};
        statement.evidence = {{.source = "reach", .text = sentence}};
        EXPECT_FALSE(sieve.apply(statement));
        return statement;
    }

    Scratch scratch;
    Sieve sieve{
        paper_steps(),
        open_resources(
            {scratch.write("hgnc.tsv",
                           "hgnc_id\tsymbol\taliases\tuniprot_ids\tname\n1\tAR\t\tP00001\tandrogen "
                           "receptor\n2\tAREG\tAR\tP00002\tamphiregulin\n"),
             scratch.write("p.fasta", ">sp|P00002|X OX=9606\nMS\nTY\n"),
             scratch.write("curated_site_map.csv",
                           "UniprotId,OrigRes,OrigPos,CorrectRes,CorrectPos\nP00002,Y,3,Y,4\n")})};
};

TEST_F(Sifting, ADefinitionSettlesAShortNameAndElseItIsFlagged) {
    const auto defined = about("AR", "We saw that amphiregulin (AR) activates x.");
    EXPECT_EQ(describe(defined), "AREG activates AREG");
    EXPECT_THAT(defined.evidence[0].annotations, IsEmpty());
    EXPECT_THAT(about("AR", "The androgen receptor (AR) activates x.").evidence[0].annotations,
                IsEmpty());

    const auto bare = about("AR", "AR activates x.");
    EXPECT_EQ(describe(bare), "AR activates AREG");
    EXPECT_THAT(bare.evidence[0].annotations, ElementsAre(JsonMember{"ambiguous_name", "true"}));
    EXPECT_EQ(about("ZQ", "The zinc quota (ZQ) activates x.").evidence[0].annotations.size(), 1U);
}

TEST_F(Sifting, SitesAreKeptCorrectedOrDropped) {
    const auto fate_of = [&](const Site& site) {
        Statement statement{.type = StatementType::modification,
                            .objects = {{"AREG", {{"HGNC", "2"}}}},
                            .modification = ModificationType::phosphorylation,
                            .site = site};
        return sieve.apply(statement) ? "dropped" : statement.site.position;
    };
    EXPECT_EQ(fate_of({'T', "3"}), "3");
    EXPECT_EQ(fate_of({'Y', "3"}), "4");
    EXPECT_EQ(fate_of({'S', "3"}), "dropped");
    EXPECT_EQ(fate_of({'S', "99"}), "dropped");
    EXPECT_EQ(fate_of({0, "2b"}), "dropped");
}

}  // namespace
}  // namespace tutti::testing
