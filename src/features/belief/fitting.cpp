#include "features/belief/fitting.hpp"

#include <algorithm>
#include <boost/math/tools/minima.hpp>
#include <cmath>
#include <functional>
#include <map>
#include <numeric>

#include "base/core/collections.hpp"

namespace tutti {
namespace {

using Form = ErrorLaw::Form;
/// A law's parameters in the unit square: a beta law by its mean and spread, which are less
/// correlated than a and b, and the program's form by r / (1 - s), so that s + r never passes 1.
using ParameterPair = std::array<double, 2>;

constexpr double edge = 1e-6;

ErrorLaw law_at(Form form, ParameterPair point) {
    if (form == Form::indra) point[0] *= 1 - point[1];
    if (form != Form::beta_binomial) return {form, point};
    const double size = 1 / point[1] - 1;
    return {form, {point[0] * size, (1 - point[0]) * size}};
}

ParameterPair point_of(const ErrorLaw& law) {
    const auto [a, b] = law.parameters;
    if (law.form == Form::indra) return {a / (1 - b), b};
    return law.form == Form::beta_binomial ? ParameterPair{a / (a + b), 1 / (1 + a + b)}
                                           : law.parameters;
}

/// Past a + b = 49 a beta-binomial law is a binomial one.
std::pair<double, double> range_of(Form form, std::size_t axis) {
    if (form == Form::beta_binomial) return {axis == 1 ? 0.02 : 1e-4, 1 - 1e-4};
    return {edge, 1 - edge};
}

double case_loss(double all_wrong, double correct, double wrong) {
    all_wrong = std::clamp(all_wrong, 1e-12, 1 - 1e-12);
    return (correct > 0 ? -correct * std::log(1 - all_wrong) : 0) -
           (wrong > 0 ? wrong * std::log(all_wrong) : 0);
}

std::uint32_t mentions_by(const Support& support, std::string_view source) {
    const auto found = std::ranges::find(support.sources, source, &SourceCount::source);
    return found == support.sources.end() ? 0 : found->own + found->inherited;
}

/// The loss as one source's law varies and the rest stay.
class SourceLoss {
public:
    struct Row {
        std::uint32_t mentions;
        double others_wrong, correct, wrong;
    };

    /// In order of mentions.
    explicit SourceLoss(std::vector<Row> rows) : rows_(std::move(rows)) {}

    double operator()(const ErrorLaw& law) const {
        double loss = 0;
        double wrong_now = 1;
        std::uint32_t mentions_now = 0;
        for (const auto& [mentions, others_wrong, correct, wrong] : rows_) {
            if (std::exchange(mentions_now, mentions) != mentions) {
                wrong_now = law.chance_of_error(mentions);
            }
            loss += case_loss(wrong_now * others_wrong, correct, wrong);
        }
        return loss;
    }

    /// As a function of one coordinate.
    auto along(const ErrorLaw& law, std::size_t axis) const {
        return [this, axis, form = law.form, start = point_of(law)](double value) {
            auto point = start;
            point.at(axis) = value;
            return (*this)(law_at(form, point));
        };
    }

private:
    std::vector<Row> rows_;
};

/// The cases with like ones merged, and the laws of the sources that are being fitted.
class Likelihood {
public:
    Likelihood(std::span<const CuratedCase> cases, std::span<const std::string> sources,
               const BeliefModel& model)
        : laws_(mapped(sources, [&](const std::string& source) { return model.law_of(source); })),
          rows_of_(sources.size()) {
        std::map<std::pair<std::vector<std::uint32_t>, double>, std::pair<double, double>> alike;
        for (const auto& one : cases) {
            double rest_wrong = 1;
            for (const auto& count : one.support.sources) {
                if (std::ranges::count(sources, count.source) > 0) continue;
                rest_wrong *=
                    model.law_of(count.source).chance_of_error(count.own + count.inherited);
            }
            auto& labels = alike[{
                mapped(sources,
                       [&](const std::string& source) { return mentions_by(one.support, source); }),
                rest_wrong}];
            labels.first += one.correct;
            labels.second += one.total - one.correct;
        }
        for (const auto& [kind, labels] : alike) {
            for (std::size_t i = 0; i < sources.size(); ++i) {
                if (kind.first[i] > 0) rows_of_[i].push_back(rows_.size());
            }
            rows_.push_back({kind.first, std::vector(sources.size(), 1.0), kind.second,
                             labels.first, labels.second});
        }
        for (std::size_t i = 0; i < sources.size(); ++i) {
            std::ranges::stable_sort(rows_of_[i], {},
                                     [&](std::size_t row) { return rows_[row].mentions[i]; });
            refresh(i);
        }
    }

    const ErrorLaw& law(std::size_t source) const { return laws_[source]; }

    /// Lets `change` alter one source's law, given its loss.
    void vary(std::size_t source, const std::function<void(ErrorLaw&, const SourceLoss&)>& change) {
        change(
            laws_[source], SourceLoss(mapped(rows_of_[source], [&](std::size_t i) {
                const auto& row = rows_[i];
                double others_wrong = row.rest_wrong;
                for (std::size_t other = 0; other < laws_.size(); ++other) {
                    others_wrong *= other == source ? 1 : row.chances[other];
                }
                return SourceLoss::Row{row.mentions[source], others_wrong, row.correct, row.wrong};
            })));
        refresh(source);
    }

private:
    struct Row {
        std::vector<std::uint32_t> mentions;
        std::vector<double> chances;  ///< that each source is wrong
        double rest_wrong, correct, wrong;
    };

    void refresh(std::size_t source) {
        const Row* last = nullptr;
        for (const auto i : rows_of_[source]) {
            auto& row = rows_[i];
            row.chances[source] = last != nullptr && last->mentions[source] == row.mentions[source]
                                      ? last->chances[source]
                                      : laws_[source].chance_of_error(row.mentions[source]);
            last = &row;
        }
    }

    std::vector<ErrorLaw> laws_;
    std::vector<Row> rows_;
    std::vector<std::vector<std::size_t>> rows_of_;  ///< for each source, in order of its mentions
};

void move_to(ErrorLaw& law, std::size_t axis, double value) {
    auto point = point_of(law);
    point.at(axis) = value;
    law = law_at(law.form, point);
}

/// Returns how far the loss fell.
double descend(ErrorLaw& law, const SourceLoss& loss) {
    const double before = loss(law);
    for (std::size_t axis = 0; axis < parameter_names(law.form).size(); ++axis) {
        const auto [low, high] = range_of(law.form, axis);
        const auto [best, least] =
            boost::math::tools::brent_find_minima(loss.along(law, axis), low, high, 20);
        if (least < loss(law)) move_to(law, axis, best);
    }
    return before - loss(law);
}

/// Neal's slice sampler, shrinking from the whole range, which needs no tuning.
void slice_step(ErrorLaw& law, std::size_t axis, const SourceLoss& loss, RandomStream& random) {
    const auto uniform = [&] { return (random.below(1U << 31U) + 0.5) / 0x1p31; };
    const auto loss_at = loss.along(law, axis);
    const double now = point_of(law).at(axis);
    const double ceiling = loss_at(now) - std::log(uniform());
    auto [low, high] = range_of(law.form, axis);
    while (high - low > 1e-12) {
        const double next = low + uniform() * (high - low);
        if (loss_at(next) <= ceiling) return move_to(law, axis, next);
        (next < now ? low : high) = next;
    }
}

Credible summary_of(std::vector<double> draws) {
    std::ranges::sort(draws);
    const auto tail = draws.size() / 40;
    return {std::reduce(draws.begin(), draws.end()) / static_cast<double>(draws.size()),
            draws[tail], draws[draws.size() - 1 - tail]};
}

}  // namespace

std::vector<std::string> fittable_sources(std::span<const CuratedCase> cases,
                                          std::span<const std::string> kept) {
    std::map<std::string, std::uint64_t> alone;
    for (const auto& one : cases) {
        if (one.support.sources.size() == 1) alone[one.support.sources.front().source] += one.total;
    }
    std::vector<std::string> sources;
    for (const auto& [source, count] : alone) {
        if (count >= least_lone_statements && std::ranges::count(kept, source) == 0) {
            sources.push_back(source);
        }
    }
    return sources;
}

BeliefModel fit_laws(std::span<const CuratedCase> cases, std::span<const std::string> sources,
                     Form form, const BeliefModel& start) {
    BeliefModel model{
        "fitted " + std::string(ErrorLaw::form_names.at(static_cast<std::size_t>(form))),
        Repeats::count_once, start.laws, start.other_sources};
    for (const auto& source : sources) model.laws[source] = law_at(form, {0.3, 0.1});
    Likelihood likelihood(cases, sources, model);
    for (double fall = 1; fall > 1e-6;) {
        fall = 0;
        for (std::size_t i = 0; i < sources.size(); ++i) {
            likelihood.vary(
                i, [&](ErrorLaw& law, const SourceLoss& loss) { fall += descend(law, loss); });
        }
    }
    for (std::size_t i = 0; i < sources.size(); ++i) model.laws[sources[i]] = likelihood.law(i);
    return model;
}

double loss_of(const BeliefModel& model, std::span<const CuratedCase> cases,
               std::string_view source) {
    double loss = 0;
    for (const auto& [support, correct, total] : cases) {
        if (source.empty() || mentions_by(support, source) > 0) {
            loss += case_loss(1 - model.belief(support), correct, total - correct);
        }
    }
    return loss;
}

std::vector<std::array<Credible, 2>> sample_posterior(std::span<const CuratedCase> cases,
                                                      std::span<const std::string> sources,
                                                      const BeliefModel& fitted,
                                                      std::size_t samples, Seed seed) {
    const std::size_t warm_up = samples / 10;
    Likelihood likelihood(cases, sources, fitted);
    std::vector<std::array<std::vector<double>, 2>> draws(sources.size());
    for (std::size_t sweep = 0; sweep < warm_up + samples; ++sweep) {
        for (std::size_t i = 0; i < sources.size(); ++i) {
            RandomStream random({seed}, RandomStream::Use::search, sweep, i);
            likelihood.vary(i, [&](ErrorLaw& law, const SourceLoss& loss) {
                for (std::size_t axis = 0; axis < parameter_names(law.form).size(); ++axis) {
                    slice_step(law, axis, loss, random);
                }
            });
            if (sweep < warm_up) continue;
            draws[i][0].push_back(likelihood.law(i).parameters[0]);
            draws[i][1].push_back(likelihood.law(i).parameters[1]);
        }
    }
    return mapped(draws, [](const auto& pair) {
        return std::array{summary_of(pair[0]), summary_of(pair[1])};
    });
}

}  // namespace tutti
