#include <fmt/core.h>

#include <algorithm>

#include "base/core/enum_names.hpp"
#include "base/core/text.hpp"
#include "features/belief/curated_cases.hpp"
#include "features/belief/page.hpp"
#include "features/belief/tables.hpp"
#include "features/common/belief_inputs.hpp"
#include "features/common/call.hpp"
#include "features/common/feature.hpp"
#include "features/common/printing.hpp"
#include "features/common/statement_inputs.hpp"
#include "output/table_view.hpp"
#include "tutti/belief.hpp"

namespace tutti {
namespace {

constexpr auto action_names = enum_names<BeliefAction>({{BeliefAction::fit, "fit"},
                                                        {BeliefAction::train, "train"},
                                                        {BeliefAction::evaluate, "evaluate"}});
constexpr auto estimate_names =
    enum_names<PointEstimate>({{PointEstimate::best, "best"}, {PointEstimate::mean, "mean"}});

Json rows_as_json(const ResultTable& table) {
    auto rows = Json::array();
    for (std::size_t row = 0; row < row_count(table); ++row) {
        auto& object = rows.emplace_back();
        for (const auto& column : table.columns) {
            std::visit([&](const auto& values) { object[column.name] = values[row]; },
                       column.values);
        }
    }
    return rows;
}

Product product_of(Results results, std::size_t statements, const std::string& details,
                   const BeliefModel* model, const std::string& folder) {
    Json json{{"statements", statements}};
    for (const auto& table : results.tables) {
        if (is_one_of(table.name, {"fits", "parameters", "evaluation"})) {
            json[table.name] = rows_as_json(table);
        }
    }
    Product product{results.answer + "\n\n" + details, {}, std::move(results)};
    if (model != nullptr) {
        const auto path = (std::filesystem::path(folder) / "belief_model.json").string();
        json["model"] = path;
        product.files.push_back(file_holding("belief_model.json", belief_model_json(*model)));
        product.summary += fmt::format("\nUse it with: tutti assemble --belief {} ...\n", path);
    }
    product.json = std::move(json);
    return product;
}

std::string fit_lines(const Results& results) {
    Rows rows{{"source", "model", "loss", "parameters, with 95% intervals"}};
    for (const auto& fit : TableView(results, "fits")) {
        std::string parameters;
        for (const auto& row : TableView(results, "parameters")
                                   .where("source", fit.text("source"))
                                   .where("model", fit.text("model"))) {
            parameters += fmt::format("{} {:.3f} ({:.3f}-{:.3f})  ", row.text("parameter"),
                                      row.number("best"), row.number("low"), row.number("high"));
        }
        rows.push_back({on_one_line(fit.text("source")), fit.text("model"),
                        fmt::format("{:.2f}", fit.number("neg_log_likelihood")),
                        std::string(trim(parameters))});
    }
    return aligned(rows);
}

Product fit(Workers& workers, const Training& training, const BeliefOptions& arguments,
            const Provenance& provenance, const std::string& folder) {
    const auto& cases = training.cases;
    const auto sources = fittable_sources(cases, training.kept_sources);
    std::vector<LawFit> fits;
    for (std::size_t form = 0; form < ErrorLaw::form_names.size(); ++form) {
        workers.progress().advance(form, ErrorLaw::form_names.size());
        const auto model = fit_laws(cases, sources, ErrorLaw::Form(form), training.start);
        fits.push_back(
            {model, sample_posterior(cases, sources, model, arguments.samples, training.seed)});
    }
    const auto& chosen =
        fits.at(static_cast<std::size_t>(arguments.learner.value_or(Learner::indra_paper)));
    auto model = chosen.model;
    for (std::size_t i = 0; i < sources.size() && arguments.estimate == PointEstimate::mean; ++i) {
        model.laws[sources[i]].parameters = {chosen.posterior[i][0].mean,
                                             chosen.posterior[i][1].mean};
    }
    Results results{provenance, fit_tables(cases, sources, fits)};
    results.answer = fmt::format(
        "The error rates of {} were fitted to {}. The {} model has a loss of {:.1f}, where the {} "
        "belief has {:.1f}.",
        counted(sources.size(), "source"), counted(cases.size(), "curated statement"), model.name,
        loss_of(model, cases), training.start.name, loss_of(training.start, cases));
    const auto lines = fit_lines(results);
    return product_of(std::move(results), cases.size(), lines, &model, folder);
}

std::vector<Recipe> recipes_for(const BeliefOptions& arguments,
                                std::span<const CuratedCase> cases) {
    if (arguments.action == BeliefAction::train) {
        return {{arguments.learner.value_or(Learner::logistic), arguments.features}};
    }
    const bool has_more_than_counts = features_for(cases, arguments.features).size() >
                                      features_for(cases, FeatureSet::counts).size();
    std::vector<Recipe> recipes;
    for (const auto learner : arguments.learner ? std::vector{*arguments.learner}
                                                : std::vector{Learner::indra_paper,
                                                              Learner::logistic, Learner::forest}) {
        recipes.push_back({learner, FeatureSet::counts});
        if (learner >= Learner::logistic && has_more_than_counts) {
            recipes.push_back({learner, FeatureSet::all});
        }
    }
    return recipes;
}

Product evaluate(Workers& workers, const Training& training, const BeliefOptions& arguments,
                 const Provenance& provenance, const std::string& folder) {
    const auto recipes = recipes_for(arguments, training.cases);
    auto evaluations = cross_validate(workers, training, recipes);
    const auto best = std::ranges::max(evaluations, {}, &BeliefEvaluation::auprc);
    evaluations.push_back(evaluate_as_it_is(training, training.start));
    if (training.start.name != "indra") {
        evaluations.push_back(evaluate_as_it_is(training, indra_belief()));
    }

    Results results{provenance, evaluation_tables(evaluations)};
    results.answer = fmt::format(
        "In cross-validation on {}, the {} model ranks with an AUPRC of {:.3f} and has a Brier "
        "score of {:.3f}.",
        counted(training.cases.size(), "curated statement"), best.model, best.auprc, best.brier);
    Rows rows{{"model", "features", "AUPRC", "Brier"}};
    for (const auto& one : evaluations) {
        rows.push_back({on_one_line(one.model) + (one.is_refitted ? ", refitted" : ", as it is"),
                        one.features, fmt::format("{:.3f} ± {:.3f}", one.auprc, one.auprc_sd),
                        fmt::format("{:.3f}", one.brier)});
    }
    if (arguments.action == BeliefAction::evaluate) {
        return product_of(std::move(results), training.cases.size(), aligned(rows), nullptr,
                          folder);
    }

    const auto model = training.train(recipes.front(), training.cases);
    results.tables.push_back(feature_table(model));
    return product_of(std::move(results), training.cases.size(), aligned(rows), &model, folder);
}

void check(const Training& training, const BeliefOptions& arguments) {
    const bool learns = arguments.learner >= Learner::logistic;
    if (arguments.learner && arguments.action != BeliefAction::evaluate &&
        learns != (arguments.action == BeliefAction::train)) {
        throw InputError({"--model"}, fmt::format("this one is made by 'tutti belief {}'",
                                                  learns ? "train" : "fit"));
    }
    const Place place{arguments.data.curations.front()};
    if (arguments.action == BeliefAction::fit) {
        if (!fittable_sources(training.cases, training.kept_sources).empty()) return;
        throw InputError(place, fmt::format("a source can be fitted once it alone mentions {} "
                                            "curated statements, and none does",
                                            least_lone_statements));
    }
    const std::size_t correct = std::ranges::count(training.cases, 1U, &CuratedCase::correct);
    if (std::min(correct, training.cases.size() - correct) < training.folds) {
        throw InputError(place,
                         fmt::format("has {} correct and {} wrong statements; each of the {} folds "
                                     "needs one of each, so curate more or lower --folds",
                                     correct, training.cases.size() - correct, training.folds));
    }
}

Plan prepare(Inputs inputs, const CommonArguments& common, const BeliefOptions& arguments) {
    const Training training{one_by_one(load_cases(inputs, arguments.data)),
                            load_belief_model(inputs, arguments.start),
                            source_names(arguments.kept),
                            arguments.trees,
                            arguments.folds,
                            arguments.repeats,
                            common.seed};
    check(training, arguments);
    return {inputs.provenance, common.output,
            [=, provenance = inputs.provenance](Workers& workers) {
                return (arguments.action == BeliefAction::fit ? fit : evaluate)(
                    workers, training, arguments, provenance, common.output.value());
            },
            static_cast<double>(training.cases.size()) / 50};
}

OptionList bind_belief(Invocation& invocation) {
    auto& belief = invocation.hold(prepare);
    OptionList list;
    auto& action = list.choice("ACTION", belief.action, action_names,
                               "Fit error rates, train a classifier, or compare models");
    action.required = true;
    action.fallback.clear();
    list.texts("CURATION", "FILE", belief.data.curations,
               "Tables of curations, or INDRA's JSON list of them")
        .required = true;
    list.texts("--statements", "FILE", belief.data.statements,
               "The statements that were curated, for their mentions");
    add_resources(list, belief.data.resources, "to link those statements to their refinements");
    list.texts("--sources", "NAME", belief.data.sources,
               "Use only the mentions of these readers and databases");
    list.choice("--model", belief.learner, learner_names,
                "What to fit (default: indra-paper) or train (default: logistic)");
    list.choice("--features", belief.features, feature_set_names, "What a classifier may use");
    list.text("--belief", "NAME|FILE", belief.start,
              fmt::format("To compare with, and for the sources that are not fitted: {}",
                          belief_choices));
    list.texts("--keep", "NAME", belief.kept,
               "Leave these sources' error rates as --belief has them");
    list.choice("--estimate", belief.estimate, estimate_names,
                "fit: save the most likely parameters, or their posterior mean");
    list.count("--samples", belief.samples, 100, 1'000'000, "fit: MCMC samples");
    list.count("--trees", belief.trees, 1, 10'000, "Trees of a forest");
    list.count("--folds", belief.folds, 2, 100, "Folds of the cross-validation");
    list.count("--repeats", belief.repeats, 1, 100, "Repeats of it");
    add_common(list, invocation.common).required = true;
    return list;
}

}  // namespace

Feature belief_feature() {
    return {.name = "belief",
            .purpose = "Fit, train and evaluate models of belief on curated statements",
            .example = "fit curations.tsv --statements assembled -o out",
            .bind = bind_belief,
            .jobs = {cross_validation_job()},
            .files =
                "belief_model.json calibration.tsv calibration.svg curves.tsv curves.svg "
                "evaluation.tsv features.tsv fits.tsv parameters.tsv precision_recall.tsv "
                "precision_recall.svg",
            .page = belief_page()};
}

Result belief(const Context& context, const BeliefOptions& options, const CommonOptions& common) {
    return call_with(context, belief_feature(), options, common);
}

}  // namespace tutti
