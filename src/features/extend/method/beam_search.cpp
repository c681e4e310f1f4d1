#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <unordered_set>
#include <utility>

#include "base/core/collections.hpp"
#include "base/core/text.hpp"
#include "features/extend/method/edge_groups.hpp"
#include "features/extend/method/evolution.hpp"
#include "features/extend/method/idle_edges.hpp"
#include "features/extend/method/moves.hpp"
#include "features/extend/method/selection.hpp"

namespace tutti {
namespace {

/// With very many events the beam narrows, to stay near this many candidates of each size.
constexpr std::size_t proposals_per_size = 200'000;

/// Clustering more edges than this would take longer than its few starting points are worth.
constexpr std::size_t most_clustered_edges = 20'000;

constexpr int most_swap_passes = 6;

/// Breeding first looks at very many candidates, each for a moment. Telling apart models that
/// differ by an edge's cost then takes more runs.
constexpr Evolution::Shape exploring{.population = 1024, .elite = 64, .runs = 8};
constexpr Evolution::Shape refining{.population = 512, .elite = 32, .runs = 40};
constexpr int generations_apart = 40;
constexpr int generations_together = 30;
/// Trying this many costs less than breeding does.
constexpr std::size_t most_listed = 20'000;

std::uint64_t fingerprint(const Extension& edges) {
    std::uint64_t hash = 0;
    for (const auto& [target, sign, regulator, join] : edges) {
        hash ^= (std::uint64_t{target} << 32U) + (regulator << 2U) +
                2 * static_cast<unsigned>(sign) + static_cast<unsigned>(join) + 1;
        hash *= 0x9E3779B97F4A7C15;
        hash ^= hash >> 29U;
    }
    return hash;
}

class BeamSearch {
public:
    explicit BeamSearch(const Task& task)
        : task_(task),
          options_(task.options.search),
          moves_(task.graph, task.choice, task.properties(), options_) {}

    Selection run() {
        admit({proposal(task_.choice.required, "start")});
        add_clusters();
        sweep(options_.beam);
        swap_edges();
        recombine();
        swap_edges();

        std::vector<Proposal> finalists;
        for (const auto& entry : members_) {
            for (const auto& member :
                 std::span(entry.second).first(std::min<std::size_t>(entry.second.size(), 2))) {
                finalists.push_back(proposal(member.candidate.edges, "final"));
            }
        }
        auto selection =
            choose_among(task_, without_idle_edges(task_, moves_, std::move(finalists)));
        selection.more_edges_would_help = one_more_edge_pays();
        return selection;
    }

private:
    struct Member {
        Candidate candidate;
        GainTests gains;
        /// It has been extended by paths of up to this length.
        std::size_t extended_by = 0;
    };

    Proposal proposal(Extension edges, std::string origin, GainTests gains = {}) const {
        const double cost = moves_.cost(edges);
        return {std::move(edges), cost, std::move(origin), std::move(gains)};
    }

    bool is_new(const Extension& edges) { return seen_.insert(fingerprint(edges)).second; }

    double noticeable() const { return 0.01 / scored_count(task_.properties()); }

    const Candidate& best() const {
        const Candidate* found = nullptr;
        for (const auto& [size, members] : members_) {
            const auto& leader = members.front().candidate;
            if (found == nullptr || leader.objective() < found->objective()) found = &leader;
        }
        return *found;
    }

    void keep(const Candidate& candidate) {
        auto& members = members_[candidate.edges.size()];
        const auto place =
            std::ranges::upper_bound(members, candidate.objective(), {},
                                     [](const Member& one) { return one.candidate.objective(); });
        members.insert(place, {candidate, task_.halving.gain_tests(candidate)});
    }

    /// These are extended however they score.
    void admit(std::vector<Proposal> proposals) {
        for (const auto& candidate : task_.halving.score(std::move(proposals), 512)) {
            task_.halving.note(candidate);
            keep(candidate);
        }
    }

    void add_clusters() {
        if (task_.choice.usable.size() > most_clustered_edges) return;
        const auto edges = without_disputed(task_.graph, task_.choice.usable);
        for (const auto& group : group_edges(
                 cluster_elements(task_.graph.family, edges, task_.options.inflation), edges)) {
            auto useful = moves_.useful_part(group);
            const auto size = useful.size();
            if (size > task_.choice.required.size() + 1) {
                clusters_[size].push_back(proposal(std::move(useful), "cluster"));
            }
        }
    }

    /// Whatever of this size can be made from members that have not yet been extended that way.
    std::vector<Proposal> proposals_of(std::size_t size) {
        auto proposals = std::exchange(clusters_[size], {});
        for (std::size_t length = 1; length <= std::min(size, Moves::longest_path); ++length) {
            const auto parents = members_.find(size - length);
            if (parents == members_.end()) continue;
            const auto before = proposals.size();
            for (auto& parent : parents->second) {
                if (parent.extended_by >= length) continue;
                parent.extended_by = length;
                if (proposals.size() - before >= proposals_per_size / length / length) continue;
                for (auto& edges : moves_.additions(parent.candidate.edges, length)) {
                    if (is_new(edges)) {
                        proposals.push_back(proposal(std::move(edges),
                                                     length == 1 ? "edge" : "path", parent.gains));
                    }
                }
            }
        }
        return proposals;
    }

    void sweep(std::size_t width) {
        for (std::size_t size = 1; size <= options_.max_edges && !task_.is_out_of_effort();
             ++size) {
            auto proposals = proposals_of(size);
            task_.progress().begin(fmt::format("{} of {}, least error so far {:.3f}",
                                               counted(proposals.size(), "candidate"),
                                               counted(size, "edge"), best().scores.average_error));
            for (const auto& winner : task_.halving.select_best(std::move(proposals), width)) {
                keep(winner);
            }
        }
    }

    /// Takes each edge out of the best model, and lets a sweep put edges and paths in its place.
    void swap_edges() {
        for (int pass = 0; pass < most_swap_passes && !task_.is_out_of_effort(); ++pass) {
            const auto current = best();
            std::vector<Proposal> proposals;
            for (const auto& edge : current.edges) {
                if (moves_.is_required(edge)) continue;
                auto rest = moves_.without(current.edges, edge);
                if (moves_.is_allowed(rest) && opened_.insert(fingerprint(rest)).second) {
                    proposals.push_back(proposal(std::move(rest), "removal"));
                }
            }
            admit(std::move(proposals));
            sweep(divide_up(options_.beam, 4));
            if (best().objective() >= current.objective() - noticeable()) return;
        }
    }

    /// Edges that help only together, in different rules, are beyond any one move. So a population
    /// is bred independently of the beam, to escape its local optimum, and then crossed with the
    /// beam. A handful of edges is simply tried in every combination.
    void recombine() {
        // The beam has covered the smallest models well, and no further edge could pay for itself.
        const auto unmet = best().scores.average_error * scored_count(task_.properties());
        if (best().edges.size() <= Moves::longest_path && unmet < options_.edge_cost) return;

        Evolution evolution(task_, moves_);
        auto proposals = evolution.all_within(most_listed);
        if (!proposals) proposals = bred_by(evolution);
        if (task_.is_out_of_effort()) return;
        for (const auto& winner :
             task_.halving.select_best(std::move(*proposals), divide_up(options_.beam, 2))) {
            keep(winner);
        }
    }

    std::vector<Proposal> bred_by(Evolution& evolution) const {
        const auto breed = [&](Evolution::Shape shape, int generations,
                               std::vector<Extension> immigrants) {
            while (generations-- > 0 && !task_.is_out_of_effort() &&
                   evolution.advance(shape, std::exchange(immigrants, {}))) {
            }
        };
        breed(exploring, generations_apart, {});
        std::vector<Extension> beam;
        for (const auto& entry : members_) {
            append(beam,
                   mapped(entry.second, [](const Member& one) { return one.candidate.edges; }));
        }
        breed(refining, generations_together, beam);
        return evolution.proposals();
    }

    bool one_more_edge_pays() {
        const auto& leader = best();
        if (task_.is_out_of_effort()) return false;
        const auto gains = task_.halving.gain_tests(leader);
        std::vector<Proposal> proposals;
        for (std::size_t length = 1; length <= Moves::longest_path; ++length) {
            if (leader.edges.size() + length <= options_.max_edges) continue;
            for (auto& edges : moves_.additions(leader.edges, length)) {
                proposals.push_back(proposal(std::move(edges), "past the limit", gains));
            }
        }
        const auto winners = task_.halving.select_best(std::move(proposals), 1);
        return !winners.empty() &&
               winners.front().objective() < leader.objective() - 5 * noticeable();
    }

    const Task& task_;
    const SearchOptions& options_;
    Moves moves_;
    std::map<std::size_t, std::vector<Member>> members_;  ///< by number of edges, best first
    std::map<std::size_t, std::vector<Proposal>> clusters_;
    std::unordered_set<std::uint64_t> seen_;
    std::unordered_set<std::uint64_t> opened_;
};

}  // namespace

Selection beam_search(const Task& task) {
    return BeamSearch(task).run();
}

}  // namespace tutti
