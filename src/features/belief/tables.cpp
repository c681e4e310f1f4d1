#include "features/belief/tables.hpp"

#include <algorithm>
#include <map>

namespace tutti {
namespace {

struct SourceFit {
    const std::string& source;
    const BeliefModel& model;
    const std::array<Credible, 2>& posterior;

    const ErrorLaw& law() const { return model.law_of(source); }
};

template <class Row>
ResultTable table_by_fit(std::string name, const std::vector<Row>& rows) {
    ResultTable table{std::move(name)};
    table.add("source", rows, [](const Row& row) { return row.first.source; });
    table.add("model", rows, [](const Row& row) {
        return ErrorLaw::form_names.at(static_cast<std::size_t>(row.first.law().form));
    });
    return table;
}

ResultTable loss_table(std::span<const CuratedCase> cases, const std::vector<SourceFit>& fits) {
    const auto rows = mapped(fits, [&](const SourceFit& fit) {
        return std::pair(fit, loss_of(fit.model, cases, fit.source));
    });
    auto table = table_by_fit("fits", rows);
    table.add("parameter_1", fits, [](const SourceFit& fit) { return fit.law().parameters[0]; });
    table.add("parameter_2", fits, [](const SourceFit& fit) {
        return parameter_names(fit.law().form).size() > 1 ? fit.law().parameters[1] : no_number;
    });
    table.add("neg_log_likelihood", rows, [](const auto& row) { return row.second; });
    return table;
}

ResultTable parameter_table(const std::vector<SourceFit>& fits) {
    std::vector<std::pair<SourceFit, std::size_t>> rows;
    for (const auto& fit : fits) {
        for (std::size_t i = 0; i < parameter_names(fit.law().form).size(); ++i) {
            rows.emplace_back(fit, i);
        }
    }
    auto table = table_by_fit("parameters", rows);
    table.add("parameter", rows,
              [](const auto& row) { return parameter_names(row.first.law().form)[row.second]; });
    table.add("best", rows,
              [](const auto& row) { return row.first.law().parameters.at(row.second); });
    table.add("mean", rows,
              [](const auto& row) { return row.first.posterior.at(row.second).mean; });
    table.add("low", rows, [](const auto& row) { return row.first.posterior.at(row.second).low; });
    table.add("high", rows,
              [](const auto& row) { return row.first.posterior.at(row.second).high; });
    return table;
}

/// Fitted against curated, for the statements that only one source mentions.
ResultTable curve_table(std::span<const CuratedCase> cases, const std::vector<SourceFit>& fits) {
    std::vector<std::pair<SourceFit, CuratedCase>> rows;
    for (const auto& fit : fits) {
        std::map<std::uint32_t, std::pair<std::uint32_t, std::uint32_t>> by_mentions;
        for (const auto& [support, correct, total] : cases) {
            if (support.sources.size() != 1 || support.sources[0].source != fit.source) continue;
            auto& sums = by_mentions[support.sources[0].own + support.sources[0].inherited];
            sums.first += correct;
            sums.second += total;
        }
        for (const auto& [mentions, sums] : by_mentions) {
            rows.emplace_back(fit,
                              CuratedCase{{{{fit.source, mentions}}}, sums.first, sums.second});
        }
    }
    auto table = table_by_fit("curves", rows);
    table.add("mentions", rows, [](const auto& row) { return row.second.support.sources[0].own; });
    table.add("statements", rows, [](const auto& row) { return row.second.total; });
    table.add("correct_share", rows,
              [](const auto& row) { return double(row.second.correct) / row.second.total; });
    table.add("belief", rows,
              [](const auto& row) { return row.first.model.belief(row.second.support); });
    return table;
}

template <class Row>
ResultTable table_by_model(std::string name, const std::vector<Row>& rows) {
    ResultTable table{std::move(name)};
    table.add("model", rows, [](const Row& row) { return row.first->model; });
    table.add("features", rows, [](const Row& row) { return row.first->features; });
    table.add("refitted", rows, [](const Row& row) { return row.first->is_refitted; });
    return table;
}

ResultTable calibration_table(std::span<const BeliefEvaluation> evaluations) {
    constexpr int bins = 10;
    struct Bin {
        double from = 0, statements = 0, belief = 0, correct = 0;
    };
    std::vector<std::pair<const BeliefEvaluation*, Bin>> rows;
    for (const auto& evaluation : evaluations) {
        std::map<int, Bin> filled;
        for (const auto& [belief, is_correct] : evaluation.predictions) {
            const int place = std::min(static_cast<int>(belief * bins), bins - 1);
            auto& bin = filled[place];
            bin = {double(place) / bins, bin.statements + 1, bin.belief + belief,
                   bin.correct + (is_correct ? 1 : 0)};
        }
        for (const auto& [place, bin] : filled) rows.emplace_back(&evaluation, bin);
    }
    auto table = table_by_model("calibration", rows);
    table.add("belief_from", rows, [](const auto& row) { return row.second.from; });
    table.add("statements", rows,
              [](const auto& row) { return static_cast<std::int64_t>(row.second.statements); });
    table.add("mean_belief", rows,
              [](const auto& row) { return row.second.belief / row.second.statements; });
    table.add("correct_share", rows,
              [](const auto& row) { return row.second.correct / row.second.statements; });
    return table;
}

ResultTable precision_recall_table(std::span<const BeliefEvaluation> evaluations) {
    std::vector<std::pair<const BeliefEvaluation*, CurvePoint>> rows;
    for (const auto& evaluation : evaluations) {
        const auto curve = precision_recall(evaluation.predictions);
        const auto stride = divide_up(curve.size(), 200);
        for (auto i = (curve.size() - 1) % stride; i < curve.size(); i += stride) {
            rows.emplace_back(&evaluation, curve[i]);
        }
    }
    auto table = table_by_model("precision_recall", rows);
    table.add("belief", rows, [](const auto& row) { return row.second.threshold; });
    table.add("recall", rows, [](const auto& row) { return row.second.recall; });
    table.add("precision", rows, [](const auto& row) { return row.second.precision; });
    return table;
}

}  // namespace

std::vector<ResultTable> fit_tables(std::span<const CuratedCase> cases,
                                    std::span<const std::string> sources,
                                    std::span<const LawFit> fits) {
    std::vector<SourceFit> rows;
    for (std::size_t i = 0; i < sources.size(); ++i) {
        for (const auto& fit : fits) rows.push_back({sources[i], fit.model, fit.posterior[i]});
    }
    return {loss_table(cases, rows), parameter_table(rows), curve_table(cases, rows)};
}

std::vector<ResultTable> evaluation_tables(std::span<const BeliefEvaluation> evaluations) {
    auto table = table_by_model("evaluation", mapped(evaluations, [](const BeliefEvaluation& one) {
                                    return std::pair(&one, 0);
                                }));
    table.add("auprc", evaluations, std::mem_fn(&BeliefEvaluation::auprc));
    table.add("auprc_sd", evaluations, std::mem_fn(&BeliefEvaluation::auprc_sd));
    table.add("average_precision", evaluations, std::mem_fn(&BeliefEvaluation::average_precision));
    table.add("brier", evaluations, std::mem_fn(&BeliefEvaluation::brier));
    return {table, calibration_table(evaluations), precision_recall_table(evaluations)};
}

ResultTable feature_table(const BeliefModel& model) {
    ResultTable table{"features"};
    table.add("feature", model.features, [](const BeliefFeature& one) {
        return BeliefFeature::kind_names.at(static_cast<std::size_t>(one.kind));
    });
    table.add("of", model.features, [](const BeliefFeature& one) { return one.of; });
    if (!model.weights.empty()) {
        table.add("weight", indices(model.features.size()),
                  [&](std::size_t i) { return model.weights[i]; });
    }
    return table;
}

}  // namespace tutti
