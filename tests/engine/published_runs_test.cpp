#include <cmath>

#include "base/core/text.hpp"
#include "bltl/io/trace_file.hpp"
#include "support/expect.hpp"
#include "support/runs.hpp"

namespace tutti::testing {
namespace {

/// Files are named "<folder>_<model>.<detail>.tsv".
struct Recorded {
    fs::path path;
    Model model;
    std::string detail;
};

std::vector<Recorded> recorded_in(const std::string& folder) {
    std::vector<Recorded> all;
    for (const auto& entry : fs::directory_iterator(reference("extension/expected") / folder)) {
        if (entry.path().extension() != ".tsv") continue;
        const auto stem = entry.path().stem();
        auto name = stem.stem().string();
        name[name.find('_')] = '/';
        all.push_back(
            {entry, model_at(reference("extension") / (name + ".xlsx")), stem.extension()});
    }
    return all;
}

void expect_recorded_trace(const Recorded& recorded, Protocol protocol) {
    SCOPED_TRACE(recorded.path.filename().string());
    protocol.condition.scenario = std::stoi(recorded.detail.substr(2));
    auto rows = records(recorded.path);
    const auto course =
        course_of(recorded.model, protocol, rows.front()["levels_at_steps_0_onward"].size() - 1, 1);
    for (auto& row : rows) {
        EXPECT_EQ(digits_of(course, find_element(recorded.model, row["element"])),
                  row["levels_at_steps_0_onward"])
            << row["element"];
    }
}

TEST(PublishedRuns, AllDeterministicTracesMatch) {
    REQUIRE_REFERENCE_DATA();
    const auto simultaneous = recorded_in("simultaneous");
    for (const auto& recorded : simultaneous) {
        expect_recorded_trace(recorded, {.scheme = Scheme::sync});
    }
    const auto replays = recorded_in("replay");
    for (const auto& recorded : replays) {
        const auto order = file_at(fs::path(recorded.path).replace_extension(".order.txt"));
        expect_recorded_trace(recorded, {.scheme = Scheme::fixed_updates,
                                         .orders = read_orders(order, recorded.model)});
    }
    EXPECT_EQ(simultaneous.size() + replays.size(), 52);
}

/// How many standard errors apart their mean level and ours are, less one level in one run.
double distance(const TimeCourse& ours, std::size_t step, ElementId id, double sum, double runs) {
    const auto counts = ours.level_counts(step, id);
    const double mean = ours.mean(step, id).mean;
    double variance = 1 / runs;
    for (std::size_t level = 0; level < counts.size(); ++level) {
        variance += std::pow(static_cast<double>(level) - mean, 2) *
                    static_cast<double>(counts[level]) / static_cast<double>(ours.runs);
    }
    return (std::abs(sum / runs - mean) - 1 / runs) /
           std::sqrt(variance * (1 / runs + 1 / static_cast<double>(ours.runs)));
}

void expect_recorded_means(const Recorded& recorded) {
    const auto name = recorded.detail.empty() ? "ra" : recorded.detail.substr(1);
    const auto scheme =
        static_cast<Scheme>(std::ranges::find(scheme_names, name) - scheme_names.begin());
    std::map<std::uint32_t, TimeCourse> courses;
    for (auto& row : records(recorded.path)) {
        if (row["statistic"] != "sum") continue;
        std::map<Row, double> sums;
        for (const auto& [header, cell] : row) {
            if (const auto step = parse_count(header)) sums[*step] = std::stod(cell);
        }
        const std::uint32_t scenario = std::stoi(row["scenario"]);
        if (!courses.contains(scenario)) {
            courses[scenario] =
                course_of(recorded.model, {1, {scenario}, scheme}, sums.rbegin()->first, 5000);
        }
        const auto id = find_element(recorded.model, row["element"]);
        // That program's summary of random starts is wrong in row 0.
        if (recorded.model[id].starts[scenario].kind == Start::Kind::random) sums.erase(0);
        for (const auto& [step, sum] : sums) {
            // Some 15,000 comparisons are made in all.
            EXPECT_LT(distance(courses[scenario], step, id, sum, std::stod(row["runs"])), 4.5)
                << recorded.path.filename() << " " << row["element"] << " at " << step;
        }
    }
}

TEST(PublishedRuns, MeanLevelsMatchWithinSamplingError) {
    REQUIRE_REFERENCE_DATA();
    const auto all = recorded_in("random");
    EXPECT_EQ(all.size(), 11);
    for (const auto& recorded : all) expect_recorded_means(recorded);
}

TEST(PublishedRuns, ProbabilitiesMatchWithinBinomialError) {
    REQUIRE_REFERENCE_DATA();
    for (const auto* file : {"probabilities.tsv", "probabilities_shipped.tsv"}) {
        std::map<std::string, std::vector<Record>> by_model;
        for (auto& row : records(reference("extension/expected") / file)) {
            by_model[row["model"]].push_back(row);
        }
        ASSERT_GE(by_model.size(), 5);
        for (auto& [name, rows] : by_model) {
            const auto model = model_at(reference("extension") / (name + ".xlsx"));
            std::vector<Property> properties;
            for (auto& row : rows) {
                properties.push_back(property_from(row["formula"], model));
                properties.back().condition.scenario = std::stoi(row["scenario"]);
            }
            const auto ours = measured(model, properties, {4000});
            for (std::size_t i = 0; i < rows.size(); ++i) {
                const double n = std::stod(rows[i]["samples"]);
                const double p = ours[i].probability;
                EXPECT_NEAR(std::stod(rows[i]["successes"]), n * p,
                            3 * std::sqrt(n * p * (1 - p)) + 0.5)
                    << name << " " << rows[i]["formula"];
            }
        }
    }
}

}  // namespace
}  // namespace tutti::testing
