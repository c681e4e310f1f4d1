#include "base/core/collections.hpp"
#include "base/core/text.hpp"
#include "model/dynamics.hpp"
#include "model/io/convert.hpp"
#include "model/names.hpp"
#include "support/expect.hpp"
#include "support/generator.hpp"
#include "support/runs.hpp"

namespace tutti::testing {
namespace {

std::string converted(const ModelFile& source, const std::string& name, std::size_t part = 0) {
    std::string bytes;
    convert_model(source, name, 0).files.at(part).write([&](std::string_view piece) {
        bytes += piece;
    });
    return bytes;
}

std::unique_ptr<ModelFile> through(const ModelFile& source, const std::string& name) {
    return open_model({name, converted(source, name)});
}

/// Compares successors in random states, and which elements are drawn at all.
void expect_same_dynamics(const Model& first, const Model& second) {
    ASSERT_EQ(first.size(), second.size());
    const NameIndex names(variables_of(second));
    const auto twins = mapped(first.elements, [&](const Element& one) {
        return ElementId(names.find(one.variable).value());
    });
    Generator generate(1);
    for (int trial = 0; trial < 40; ++trial) {
        std::vector<Level> state;
        std::vector<Level> twin_state(first.size());
        for (const auto& element : first.elements) {
            const auto twin = twins[state.size()];
            twin_state[twin] = state.emplace_back(generate.below(element.levels));
            ASSERT_EQ(element.updatable(), second[twin].updatable()) << element.variable;
        }
        for (const auto id : updatable_elements(first)) {
            ASSERT_EQ(next_level(first, id, state), next_level(second, twins[id], twin_state))
                << first[id].variable;
        }
    }
}

struct Published {
    std::string name;
    std::unique_ptr<ModelFile> file;
    std::vector<ElementId> order;

    std::vector<Level> state_from(const std::string& digits) const {
        std::vector<Level> state(order.size());
        for (std::size_t i = 0; i < order.size(); ++i) state[order[i]] = digits.at(i) - '0';
        return state;
    }
};

std::vector<Published> published_models() {
    std::vector<Published> all;
    for (auto& row : records(reference("logical-models/expected/node_order.tsv"))) {
        for (const auto* ending : {"", ".bnet", ".sbml"}) {
            const auto path = reference("logical-models/" + row["model"] + ending);
            if (!fs::exists(path)) continue;
            auto file = open_model(file_at(path));
            const auto names = element_index(file->model());
            auto order = mapped(split(row["node_order"], ","),
                                [&](auto name) { return ElementId(names.find(name).value()); });
            all.push_back({row["model"], std::move(file), std::move(order)});
        }
    }
    return all;
}

TEST(LogicalModels, GiveThePublishedSuccessorsAndKeepTheirFixedPoints) {
    REQUIRE_REFERENCE_DATA();
    const auto steps = records(reference("logical-models/expected/one_step.tsv"));
    const auto fixed_points = records(reference("logical-models/expected/fixed_points.tsv"));
    const auto models = published_models();
    EXPECT_EQ(models.size(), 68);
    for (const auto& published : models) {
        SCOPED_TRACE(published.name);
        const auto& model = published.file->model();
        ASSERT_EQ(model.size(), published.order.size());
        const auto targets_in = [&](const std::string& digits) {
            const auto state = published.state_from(digits);
            auto targets = state;
            for (const auto id : updatable_elements(model)) {
                targets[id] = target_level(model, id, state);
            }
            return targets;
        };
        int compared = 0;
        for (const auto& row : steps) {
            if (row.at("model") != published.name) continue;
            EXPECT_EQ(targets_in(row.at("state")), published.state_from(row.at("target")));
            ++compared;
        }
        EXPECT_EQ(compared, 8);
        for (const auto& row : fixed_points) {
            if (row.at("model") != published.name) continue;
            const auto state = published.state_from(row.at("state"));
            Protocol protocol;
            for (const auto id : published.order) {
                protocol.condition.settings.push_back({id, state[id], Start::Kind::given});
            }
            const auto ends = course_of(model, protocol, 20, 1).end_states;
            EXPECT_TRUE(ends[0].levels == state && ends[0].fixed_point);
        }
    }
}

TEST(LogicalModels, KeepTheirDynamicsInEveryFormat) {
    REQUIRE_REFERENCE_DATA();
    for (const auto& published : published_models()) {
        for (const auto* name : {"m.sbml", "m.bnet", "m.csv", "m.xlsx"}) {
            SCOPED_TRACE(published.name + " as " + name);
            if (name == std::string("m.bnet") && published.name.starts_with("multivalued")) {
                EXPECT_THAT(refusal_of([&] { converted(*published.file, name); }),
                            HasSubstr("levels"));
            } else {
                expect_same_dynamics(published.file->model(),
                                     through(*published.file, name)->model());
            }
        }
    }
}

TEST(Convert, KeepsRandomBiorecipeRulesOrRefuses) {
    int kept = 0;
    for (std::uint32_t seed = 0; seed < 120; ++seed) {
        SCOPED_TRACE(seed);
        Generator generate(seed);
        auto text = generate.model_text(5, seed % 2 == 0 ? 2 : 3);
        text += "sum;0.5*v0+0.5*v1;0.75*v2;2;0\nstepwise;v0;v1;4;0;0\n";
        const auto source = open_model({"m.csv", text});
        const auto* name = seed % 2 == 0 ? "m.sbml" : "m.xml";
        const auto refusal = refusal_of([&] {
            const auto sbml = through(*source, name);
            expect_same_dynamics(source->model(), sbml->model());
            expect_same_dynamics(source->model(), through(*sbml, "m.tsv")->model());
            ++kept;
        });
        if (refusal != "(accepted)") {
            EXPECT_THAT(refusal, HasSubstr("several levels in one update"));
        }
    }
    EXPECT_GT(kept, 70);
}

TEST(Convert, RefusesWithTheElementAndTheReason) {
    const auto refusal = [](const std::string& row, const std::string& name) {
        const auto source = open_model(
            {"m.csv",
             "Variable,Positive,Negative,Levels,Delay,Update Group,Update Rate\nA,,,2\n" + row});
        return refusal_of([&] { converted(*source, name); });
    };
    EXPECT_THAT(refusal("X,A,,3", "m.bnet"),
                HasSubstr(".bnet cannot keep the rules of 'X': it has 3 levels"));
    EXPECT_THAT(refusal("X,A,,2,5", "m.sbml"), HasSubstr("'X': it has delays"));
    EXPECT_THAT(refusal("X,A,,2,,g", "m.bnd"), HasSubstr("'X': it is in an update group"));
    EXPECT_THAT(refusal("X,A,,2,,,3", "m.bnet"), HasSubstr("'X': it has an update rate"));
    EXPECT_THAT(refusal("4EBP1,A,,2", "m.sbml"), HasSubstr("'4EBP1' cannot be an id"));
    EXPECT_THAT(refusal("X,A,,2", "m.pdf"), HasSubstr("not known"));
}

const InputFile small_bnet{
    "m.bnet",
    "# mine\ntargets,factors\nOn, true\nOff, 0 # never\nIn, In\nSame, (Same)\n"
    "X, On && (In or not Free) & !(Off | Same)\n# tutti start: In=1\n"};

TEST(Convert, KeepsConstantsInputsAndStartsInEveryFormat) {
    const auto source = open_model(small_bnet);
    for (const auto* name : {"m.bnet", "m.sbml", "m.csv", "m.tsv", "m.xlsx"}) {
        SCOPED_TRACE(name);
        const auto copy = through(*source, name)->model();
        expect_same_dynamics(source->model(), copy);
        const auto course = course_of(copy, {.scheme = Scheme::sync}, 1, 1000);
        EXPECT_EQ(course.mean(1, 0).mean, 1);
        EXPECT_EQ(course.mean(1, 1).mean, 0);
        EXPECT_EQ(course.mean(0, 2).mean, 1);
        EXPECT_NEAR(course.mean(0, 5).mean, 0.5, 0.06);
    }
}

TEST(Convert, ExportsNetworksAndMaboss) {
    const auto source =
        open_model({"m.bnet", "A, 1\nB, A & !C\nC, C\nAlone, 0\n# tutti start: C=0\n"});
    EXPECT_EQ(converted(*source, "m.sif"), "A\tactivates\tB\nC\tinhibits\tB\nAlone\n");
    EXPECT_THAT(
        converted(*source, "m.graphml"),
        HasSubstr("<edge source=\"C\" target=\"B\">\n      <data key=\"interaction\">inhibits"));
    EXPECT_THAT(converted(*source, "m.bnd"),
                AllOf(HasSubstr("Node A {\n  logic = 1;"),
                      HasSubstr("logic = A & !C;\n  rate_up = @logic ? $u_B : 0;"),
                      HasSubstr("Node C {\n  rate_up = 0;")));
    EXPECT_THAT(converted(*source, "m.bnd", 1),
                AllOf(HasSubstr("$u_B = 1;"), HasSubstr("C.istate = 0;")));
}

TEST(LogicalModels, AreExtendedInTheirOwnFormat) {
    const auto bnet = open_model(small_bnet);
    const ModelFamily family{bnet->model(), {{"N_ext"}}};
    const Extension edges{{ElementId(1), Sign::positive, ElementId(6)},
                          {ElementId(1), Sign::negative, ElementId(2), Join::by_and},
                          {ElementId(5), Sign::negative, ElementId(0)}};
    const auto extended = extend_model(family, edges).model;
    const auto text = bnet->rewritten(extended);
    EXPECT_THAT(
        text,
        AllOf(
            HasSubstr("# mine\ntargets,factors\nOn, true\nOff, N_ext & !In  # never\nIn, In\n"),
            HasSubstr("Free, !On\nN_ext, N_ext\n# tutti start: Off=0\n# tutti start: N_ext=1\n")));
    expect_same_dynamics(extended, open_model({"e.bnet", text})->model());
    expect_same_dynamics(
        extended, open_model({"e.sbml", through(*bnet, "m.sbml")->rewritten(extended)})->model());
}

TEST(LogicalModels, NameTheirFaultsByLine) {
    const auto refusal = [](const std::string& name, const std::string& text) {
        return refusal_of([&] { open_model({name, text}); });
    };
    EXPECT_THAT(refusal("m.bnet", "A, B\n\nA, !B\n"),
                HasSubstr("m.bnet, line 3: 'A' is also defined on line 1"));
    EXPECT_THAT(refusal("m.bnet", "A, B &\n"), HasSubstr("line 1: at position 7"));
    EXPECT_THAT(refusal("m.bnet", "A, " + std::string(100'000, '(')),
                HasSubstr("nested more than 200"));
    EXPECT_THAT(refusal("m.txt", "targets, factors, probabilities\nA, B, 0.5\n"),
                HasSubstr("probabilistic"));

    auto sbml = converted(*open_model({"m.bnet", "A, B\nB, A\n"}), "m.sbml");
    const std::string output = "qual:output qual:qualitativeSpecies=\"";
    sbml[sbml.rfind(output) + output.size()] = 'A';
    EXPECT_THAT(refusal("m.sbml", sbml),
                ::testing::ContainsRegex("line [0-9]+: 'A' is also defined on line [0-9]+"));
    EXPECT_THAT(refusal("m.sbml", "<sbml>\n<model>"), HasSubstr("line 2: this is not XML"));
    EXPECT_THAT(refusal("m.sbml", "<!DOCTYPE sbml [<!ENTITY a 'b'>]><sbml/>"),
                HasSubstr("DOCTYPE"));
    EXPECT_THAT(refusal("m.xml", "<sbml/>"), HasSubstr("no logical model"));
}

}  // namespace
}  // namespace tutti::testing
