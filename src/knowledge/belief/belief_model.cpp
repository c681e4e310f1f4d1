#include "knowledge/belief/belief_model.hpp"

#include <algorithm>
#include <boost/math/special_functions/gamma.hpp>
#include <cmath>

#include "base/core/collections.hpp"

namespace tutti {
namespace {

using Form = ErrorLaw::Form;

bool speaks_for(const BeliefModel& model, const std::string& source) {
    return std::ranges::any_of(model.features, [&](const BeliefFeature& feature) {
        return feature.kind <= BeliefFeature::Kind::inherited_mentions && feature.of == source;
    });
}

double leaf_value(const Tree& tree, const std::vector<double>& values) {
    const auto* node = tree.data();
    // Trees are grown on single-precision numbers.
    while (node->left != 0) {
        node = &tree[static_cast<float>(values[node->feature]) <= node->value ? node->left
                                                                              : node->right];
    }
    return node->value;
}

double learned_belief(const BeliefModel& model, const Support& support) {
    const auto values = mapped(model.features, [&](const BeliefFeature& feature) {
        return feature.in(support).value_or(feature.fallback);
    });
    double sum = 0;
    if (!model.forest.empty()) {
        for (const auto& tree : model.forest) sum += leaf_value(tree, values);
        return sum / static_cast<double>(model.forest.size());
    }
    for (std::size_t i = 0; i < values.size(); ++i) sum += model.weights[i] * std::log1p(values[i]);
    return 1 / (1 + std::exp(-sum - model.weights.back()));
}

}  // namespace

double ErrorLaw::chance_of_error(double mentions) const {
    if (mentions == 0) return 1;
    const auto [first, second] = parameters;
    if (form == Form::beta_binomial) {
        // By default Boost works in long double, which is several times as slow.
        const auto in_double =
            boost::math::policies::make_policy(boost::math::policies::promote_double<false>());
        return boost::math::tgamma_delta_ratio(second + mentions, first, in_double) /
               boost::math::tgamma_delta_ratio(second, first, in_double);
    }
    const double all_wrong = std::pow(first, mentions);
    if (form == Form::binomial) return all_wrong;
    return form == Form::indra ? std::min(second + all_wrong, 1.0)
                               : second + (1 - second) * all_wrong;
}

std::span<const std::string_view> parameter_names(Form form) {
    static constexpr std::array<std::string_view, 4> names{"r", "s", "a", "b"};
    return std::span(names).subspan(form == Form::beta_binomial ? 2 : 0,
                                    form == Form::binomial ? 1 : 2);
}

std::optional<double> BeliefFeature::in(const Support& support) const {
    switch (kind) {
        case Kind::type:
            return support.type == of ? 1 : 0;
        case Kind::papers:
            return support.papers;
        case Kind::inherited_papers:
            return support.inherited_papers;
        case Kind::promoter_share:
            return support.promoter_share;
        case Kind::mean_words:
            return support.mean_words;
        default:
            const auto count = std::ranges::find(support.sources, of, &SourceCount::source);
            if (count == support.sources.end()) return 0;
            return (kind == Kind::inherited_mentions ? 0 : count->own) +
                   (kind == Kind::own_mentions ? 0 : count->inherited);
    }
}

const ErrorLaw& BeliefModel::law_of(std::string_view source) const {
    const auto found = laws.find(source);
    return found == laws.end() ? other_sources : found->second;
}

double BeliefModel::belief(const Support& support) const {
    double all_wrong = 1;
    double all_denials_wrong = 1;
    bool has_learned_source = false;
    for (const auto& [source, own, inherited, negated, discount, negated_discount] :
         support.sources) {
        const auto& law = law_of(source);
        all_denials_wrong *= law.chance_of_error(negated - negated_discount);
        if (own + inherited > 0 && speaks_for(*this, source)) {
            has_learned_source = true;
        } else {
            all_wrong *= law.chance_of_error(own + inherited - discount);
        }
    }
    if (has_learned_source) all_wrong *= 1 - learned_belief(*this, support);
    return (1 - all_wrong) * all_denials_wrong;
}

BeliefModel indra_belief(Form form) {
    BeliefModel model{std::string(ErrorLaw::form_names.at(static_cast<std::size_t>(form))),
                      Repeats::count_each,
                      {},
                      {form, {0.3, 0.05}}};
    const auto set = [&](double random, double systematic,
                         std::initializer_list<const char*> sources) {
        for (const auto* source : sources) model.laws[source] = {form, {random, systematic}};
    };
    set(0.3, 0.05,
        {"eidos", "trips", "sparser", "isi", "reach", "rlimsp", "medscan", "geneways", "tees",
         "semrep"});
    set(0.3, 0.1, {"gnbr"});
    set(0.1, 0.05, {"r3"});
    set(0.2, 0.01, {"biopax"});
    set(0.1, 0.01,
        {"bel", "tas", "hprd", "trrust", "phosphoelm", "hypothes.is", "virhostnet", "ctd",
         "drugbank", "omnipath", "biofactoid", "minerva", "dgi", "creeds", "ubibrowser", "acsn",
         "wormbase", "sif"});
    set(0.049, 0.01, {"ndex", "signor"});
    set(0.01, 0.01, {"phosphosite", "biogrid", "crog"});
    set(0, 0, {"assertion"});
    return model;
}

const BeliefModel& calibrated_belief() {
    static const auto calibrated = [] {
        auto model = indra_belief(Form::indra_paper);
        model.name = "calibrated";
        model.repeats = Repeats::by_paper;
        // docs/belief.md has the two commands that give these. A reader without curations is taken
        // to be like Reach; no database has any of its own, so those keep INDRA's priors.
        model.other_sources.parameters = {0.3556, 0.2659};
        for (auto& [source, law] : model.laws) {
            if (!is_database(source)) law = model.other_sources;
        }
        model.laws["isi"].parameters = {0.660, 0.718};
        model.laws["medscan"].parameters = {0.047, 0.435};
        model.laws["rlimsp"].parameters = {0.275, 0.027};
        model.laws["sparser"].parameters = {0.521, 0.563};
        model.laws["trips"].parameters = {0.177, 0.107};
        return model;
    }();
    return calibrated;
}

double default_belief(const Statement& statement) {
    const auto& model = calibrated_belief();
    return model.belief(support_of(type_name(statement), mapped(statement.evidence, mention_of), {},
                                   model.repeats));
}

}  // namespace tutti
