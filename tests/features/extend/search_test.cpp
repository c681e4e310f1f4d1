#include "base/core/collections.hpp"
#include "bltl/io/property_file.hpp"
#include "features/extend/method/extend.hpp"
#include "features/extend/method/moves.hpp"
#include "features/extend/tables.hpp"
#include "knowledge/io/event_file.hpp"
#include "support/expect.hpp"
#include "support/generator.hpp"

namespace tutti::testing {
namespace {

struct Problem {
    Problem(const std::string& model, const std::string& events, const std::string& property_table)
        : graph(match_events(model_from(model), events_from(events), {})),
          properties(read_properties({"p.csv", property_table}, graph.family.baseline)) {
        options.sampling.runs = 1000;
    }

    ExtensionResult solve(const std::string& required = {}, const std::string& forbidden = {}) {
        Workers workers;
        const auto choice = choose_edges(graph, parse_edge_patterns(required, graph),
                                         parse_edge_patterns(forbidden, graph), contradictions);
        return extend(workers, graph, choice, properties, options);
    }

    std::string best(const std::string& required = {}, const std::string& forbidden = {}) {
        return describe(graph.family, solve(required, forbidden).selection.best);
    }

    EventGraph graph;
    std::vector<Property> properties;
    ExtensionSettings options;
    Contradictions contradictions = Contradictions::set_aside;
};

const std::string two_switches = "A;;;2;1\nB;;;2;1\nOff;;;2;0\nX;;;2;0\nY;;;2;0\n";
const std::string x_on = "element,level\nX,1\n";

TEST(Search, PrefersSupportThenPresentElementsAndNamesTheAlternatives) {
    Problem problem(two_switches, "A,X,+,1\nB,X,+,1\nB,X,+,2\nDrug,X,+,\"1,2,3,4\"\nOff,X,+,5\n",
                    x_on);
    const auto result = problem.solve();
    EXPECT_EQ(describe(problem.graph.family, result.selection.best), "B -> X");
    const auto& reason = result.evaluation.value().explanation.edges.at(0);
    EXPECT_THAT(reason.breaks, ElementsAre(0));
    EXPECT_EQ(describe(problem.graph.family, reason.alternatives), "DRUG_ext -> X; A -> X");

    EXPECT_EQ(problem.best("", "B -> *"), "A -> X");
    EXPECT_EQ(problem.best("", "B -> X; a -> x"), "DRUG_ext -> X");
    problem.options.search.no_new_inputs = true;
    EXPECT_EQ(problem.best("", "B -> X; A -> X"), "");
}

TEST(Search, PrefersTheHigherBelief) {
    Problem problem(two_switches, "", x_on);
    problem.graph = match_events(
        model_from(two_switches),
        read_events({"e.csv", "Regulator,Regulated,Sign,Score\nA,X,+,0.3\nB,X,+,0.9\n"}).events,
        {});
    EXPECT_EQ(problem.best(), "B -> X");
}

TEST(Search, FindsEdgesThatHelpOnlyTogether) {
    EXPECT_EQ(Problem(two_switches, "A,Off,+\nOff,Y,+\nY,X,+\n", x_on).best(),
              "A -> Off; Y -> X; Off -> Y");
}

TEST(Search, JoinsByAndWhereOrCannotServe) {
    EXPECT_EQ(Problem("A;;;2;1\nB;;;2;1\nX;A;;2;0\n", "B,X,+\n",
                      "element,level,perturbations\nX,1\nX,0,B=0\nX,0,A=0\n")
                  .best(),
              "B -> X (AND)");
}

TEST(Search, HeedsRequirementsWeightsAndTheCap) {
    Problem problem(two_switches, "A,X,+\nA,Y,+\n", "element,level,weight\nX,1,1\nY,1,3\n");
    EXPECT_EQ(problem.best("B -| Off"), "B -| Off; A -> X; A -> Y");
    problem.options.search.max_edges = 1;
    const auto result = problem.solve("", "B -| Off");
    EXPECT_EQ(describe(problem.graph.family, result.selection.best), "A -> Y");
    EXPECT_EQ(result.evaluation->best.scores.average_error, 0.25);
    EXPECT_TRUE(result.selection.more_edges_would_help);
    EXPECT_THAT(refusal_of([&] { problem.solve("A -> X", "* -> X"); }),
                HasSubstr("both required and forbidden"));
}

TEST(Search, KeepsARequiredEdgeWhoseOppositeWouldServeBetter) {
    Problem problem(two_switches, "A,X,+\nA,X,-\n", x_on);
    EXPECT_THAT(problem.best("A -| X"), HasSubstr("A -| X"));
}

TEST(Search, UsesContradictionsOnlyOnRequest) {
    Problem problem("A;;;2;1\nX;A;;2;0\n", "A,X,-\n", "element,level\nX,0\n");
    EXPECT_EQ(problem.best(), "");
    problem.contradictions = Contradictions::use;
    EXPECT_EQ(problem.best(), "A -| X");
}

TEST(Search, NamesUnreachableAndTransientProperties) {
    Problem problem(
        "A;;;2;1\nX;;;2;0\nFar;;;2;0\nSlow;;A;2;1\nOther;A;;2;0\n", "A,X,+\n",
        "formula\nF[200]G[9](X==1)\nF[200]G[9](Far==1)\nF[200]G[0](Slow==1)\nF[200]G[9](A==1)\n");
    const auto explanation = problem.solve().evaluation.value().explanation;
    EXPECT_THAT(mapped(explanation.properties, [](PropertyNote note) { return note.transient; }),
                ElementsAre(false, false, true, false));
    EXPECT_TRUE(explanation.properties[0].reachable);
    EXPECT_FALSE(explanation.properties[1].reachable);
    EXPECT_EQ(explanation.floor, 0.25);
}

TEST(Search, CrossValidationShowsWhatDoesNotCarryOver) {
    const auto held_out_error = [](const std::string& second_property) {
        Problem problem(two_switches, "A,X,+\nA,Y,+\n",
                        "element,level,perturbations\nX,1\n" + second_property);
        problem.options.folds = 2;
        const auto folds = problem.solve().evaluation.value().folds;
        EXPECT_EQ(folds.at(0).fitted_error + folds.at(1).fitted_error, 0);
        return (folds[0].held_out_error + folds[1].held_out_error) / 2;
    };
    EXPECT_EQ(held_out_error("X,1,B=0\n"), 0);
    EXPECT_EQ(held_out_error("Y,1\n"), 1);
}

TEST(Search, StopsAtItsLimitOfEffort) {
    Problem problem(two_switches, "A,X,+\nA,Y,+\n", "element,level\nX,1\nY,1\n");
    problem.options.search.max_trajectories = 600;
    EXPECT_EQ(problem.solve().selection.best.size(), 1);
}

TEST(Search, MatchesBruteForceOnSmallRandomProblems) {
    int improved = 0;
    for (std::uint32_t seed = 0; seed < 15; ++seed) {
        Generator generate(seed);
        std::string events;
        std::string properties = "element,level,perturbations,steps\n";
        const auto any = [&] { return "v" + std::to_string(generate.below(6)); };
        for (int i = 0; i < 8; ++i) {
            const std::array cells{any(), any(), any(), any()};
            events += cells[0] + ',' + cells[1] + generate.one_of({",+\n", ",-\n"});
            properties += cells[2] + generate.one_of({",0,", ",1,"}) + cells[3] + "=1,100\n";
        }
        Problem problem(generate.model_text(6, 2).substr(model_header().size()), events,
                        properties);
        problem.options.search.max_edges = 2;
        problem.options.search.edge_cost = 0.001;
        const auto found = problem.solve().evaluation.value();

        auto edges = choose_edges(problem.graph, {}, {}, Contradictions::set_aside).usable;
        append(edges, mapped(edges, [](Edge edge) {
                   return Edge{edge.target, edge.sign, edge.regulator, Join::by_and};
               }));
        std::vector<Variant> all(1);
        for (const auto& first : edges) {
            for (const auto& second : edges) all.push_back({united({first}, std::array{second})});
        }
        Workers workers;
        Checker checker(workers, {problem.graph.family, problem.properties, problem.options.seed});
        double least = 1;
        for (const auto& one : measure(checker, all, {1000})) {
            least = std::min(least, scores_of(problem.properties, one)->average_error);
        }
        EXPECT_LE(found.best.scores.average_error, least + 0.002) << "seed " << seed;
        improved += least < found.baseline.scores.average_error - 0.05 ? 1 : 0;
    }
    EXPECT_GE(improved, 8);
}

TEST(PublishedMethods, EachChoosesInItsOwnWay) {
    Problem problem("A;;;2;1\nX;;;2;0\nY;X;;2;0\n",
                    "A,M,+,1\nM,X,+,1\nX,Y,+,1\nFar,Away,+,2\nAway,Further,+,2\n",
                    "element,level,perturbations\nY,1\nY,0,A=0\n");
    for (const auto method :
         {Method::accordion, Method::clarinet, Method::layered, Method::genetic}) {
        problem.options.method = method;
        EXPECT_THAT(problem.best(), HasSubstr("M_ext -> X"))
            << method_names.at(static_cast<std::size_t>(method));
        EXPECT_EQ(problem.solve().evaluation->best.scores.average_error, 0);
    }
    problem.properties.clear();
    problem.options.method = Method::layered;
    problem.options.layers = 1;
    EXPECT_EQ(problem.best(), "M_ext -> X");
}

}  // namespace
}  // namespace tutti::testing
