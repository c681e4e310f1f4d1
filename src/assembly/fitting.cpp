#include "tutti/assembly/fitting.hpp"

#include <algorithm>
#include <boost/math/tools/minima.hpp>
#include <cmath>
#include <map>
#include <numeric>

#include "tutti/core/collections.hpp"

namespace tutti {
namespace {

using Form = ErrorLaw::Form;
/// A law's parameters in the unit square, where they are also less correlated than a and b.
using Point = std::array<double, 2>;

constexpr double edge = 1e-6;

ErrorLaw law_at(Form form, Point point) {
    if (form != Form::beta_binomial) return {form, point};
    const double size = 1 / point[1] - 1;
    return {form, {point[0] * size, (1 - point[0]) * size}};
}

Point point_of(const ErrorLaw& law) {
    const auto [a, b] = law.parameters;
    return law.form == Form::beta_binomial ? Point{a / (a + b), 1 / (1 + a + b)} : law.parameters;
}

/// Past a + b = 49 a beta-binomial law is a binomial one.
std::pair<double, double> range_of(Form form, std::size_t axis) {
    if (form == Form::beta_binomial) return {axis == 1 ? 0.02 : 1e-4, 1 - 1e-4};
    return {edge, 1 - edge};
}

double case_loss(double all_wrong, double correct, double wrong) {
    all_wrong = std::clamp(all_wrong, 1e-12, 1 - 1e-12);
    return (correct > 0 ? -correct * std::log1p(-all_wrong) : 0) -
           (wrong > 0 ? wrong * std::log(all_wrong) : 0);
}

std::uint32_t mentions_by(const Support& support, std::string_view source) {
    const auto found = std::ranges::find(support.sources, source, &SourceCount::source);
    return found == support.sources.end() ? 0 : found->own + found->inherited;
}

/// The loss as one source's law varies and the rest stay.
class SourceLoss {
public:
    SourceLoss(std::span<const CuratedCase> cases, std::string_view source,
               const BeliefModel& model) {
        std::map<std::pair<std::uint32_t, double>, std::pair<double, double>> alike;
        for (const auto& [support, correct, total] : cases) {
            const auto mentions = mentions_by(support, source);
            if (mentions == 0) continue;
            double others_wrong = 1;
            for (const auto& count : support.sources) {
                if (count.source != source) {
                    others_wrong *=
                        model.law_of(count.source).chance_of_error(count.own + count.inherited);
                }
            }
            auto& labels = alike[{mentions, others_wrong}];
            labels.first += correct;
            labels.second += total - correct;
        }
        for (const auto& [kind, labels] : alike) {
            rows_.push_back({kind.first, kind.second, labels.first, labels.second});
        }
    }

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
    struct Row {
        std::uint32_t mentions;
        double others_wrong, correct, wrong;
    };

    std::vector<Row> rows_;  ///< by mentions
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
void slice_step(ErrorLaw& law, std::size_t axis, const SourceLoss& loss, Dice& dice) {
    const auto uniform = [&] { return (dice.below(1U << 31U) + 0.5) / 0x1p31; };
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
    for (double fall = 1; fall > 1e-6;) {
        fall = 0;
        for (const auto& source : sources) {
            fall += descend(model.laws[source], {cases, source, model});
        }
    }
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
    auto model = fitted;
    std::vector<std::array<std::vector<double>, 2>> draws(sources.size());
    for (std::size_t sweep = 0; sweep < warm_up + samples; ++sweep) {
        for (std::size_t i = 0; i < sources.size(); ++i) {
            Dice dice({seed}, Dice::Use::search, sweep, i);
            const SourceLoss loss(cases, sources[i], model);
            auto& law = model.laws[sources[i]];
            for (std::size_t axis = 0; axis < parameter_names(law.form).size(); ++axis) {
                slice_step(law, axis, loss, dice);
            }
            if (sweep < warm_up) continue;
            draws[i][0].push_back(law.parameters[0]);
            draws[i][1].push_back(law.parameters[1]);
        }
    }
    return mapped(draws, [](const auto& pair) {
        return std::array{summary_of(pair[0]), summary_of(pair[1])};
    });
}

}  // namespace tutti
