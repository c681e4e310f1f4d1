#include <algorithm>
#include <set>

#include "base/core/collections.hpp"
#include "features/read/reader/standoff.hpp"

namespace tutti::reading {
namespace {

double percent(std::size_t part, std::size_t whole) {
    return whole == 0 ? 0 : 100.0 * static_cast<double>(part) / static_cast<double>(whole);
}

/// An event reduced to its themes and cause.
struct Core {
    std::string type;  ///< empty for a protein
    Span span;
    std::vector<Core> themes{};
    std::vector<Core> causes{};

    std::string key() const {
        auto text = type + std::to_string(span.begin) + '-' + std::to_string(span.end) + '(';
        for (const auto& theme : themes) text += theme.key();
        text += ';';
        for (const auto& cause : causes) text += cause.key();
        return text + ')';
    }
};

Core core_of(const StandoffEvent& event, const Standoff& own, const Standoff& gold) {
    Core core{event.type, event.trigger};
    for (const auto& [role, span, inner] : event.arguments) {
        if (!role.starts_with("Theme") && role != "Cause") continue;
        (role == "Cause" ? core.causes : core.themes)
            .push_back(inner < 0 ? Core{"", gold.canonical(span)}
                                 : core_of(own.events[inner], own, gold));
    }
    std::ranges::sort(core.themes, {}, &Core::span);
    return core;
}

std::vector<Core> distinct_cores(const Standoff& own, const Standoff& gold) {
    std::vector<Core> cores;
    std::set<std::string> seen;
    for (const auto& event : own.events) {
        auto core = core_of(event, own, gold);
        if (seen.insert(core.key()).second) cores.push_back(std::move(core));
    }
    return cores;
}

class Judge {
public:
    Judge(std::string_view text, const Standoff& gold) : is_boundary_(text.size()) {
        for (std::size_t i = 0; i < text.size(); ++i) {
            is_boundary_[i] =
                std::string_view(" \n.!?,\"'").find(text[i]) != std::string_view::npos;
        }
        const auto cover = [&](Span span) {
            std::fill(is_boundary_.begin() + span.begin, is_boundary_.begin() + span.end, true);
        };
        for (const auto span : gold.proteins) cover(span);
        for (const auto& event : gold.events) cover(event.trigger);
    }

    bool match(const Core& answer, const Core& gold, bool with_causes = true) const {
        if (answer.type != gold.type) return false;
        if (gold.type.empty()) return answer.span == gold.span;
        const auto inner = [&](const Core& a, const Core& b) { return match(a, b, false); };
        return widened(gold.span).contains(answer.span) &&
               std::ranges::equal(answer.themes, gold.themes, inner) &&
               (!with_causes || std::ranges::equal(answer.causes, gold.causes, inner));
    }

private:
    Span widened(Span span) const {
        if (span.begin > 0) --span.begin;
        while (span.begin > 0 && !is_boundary_[span.begin - 1]) --span.begin;
        ++span.end;
        while (span.end < is_boundary_.size() && !is_boundary_[span.end]) ++span.end;
        return span;
    }

    std::vector<bool> is_boundary_;
};

}  // namespace

Agreement& Agreement::operator+=(const Agreement& other) {
    answers += other.answers;
    right_answers += other.right_answers;
    gold += other.gold;
    found_gold += other.found_gold;
    return *this;
}

double Agreement::precision() const {
    return percent(right_answers, answers);
}

double Agreement::recall() const {
    return percent(found_gold, gold);
}

double Agreement::f1() const {
    return right_answers == 0 ? 0 : 2 * precision() * recall() / (precision() + recall());
}

std::map<std::string, Agreement> score_events(std::string_view text, const Standoff& gold,
                                              const Standoff& answer) {
    const Judge judge(text, gold);
    const auto truths = distinct_cores(gold, gold);
    const auto answers = distinct_cores(answer, gold);
    std::map<std::string, Agreement> by_type;
    for (const auto& truth : truths) {
        ++by_type[truth.type].gold;
        by_type[truth.type].found_gold +=
            std::ranges::any_of(answers, [&](const Core& one) { return judge.match(one, truth); });
    }
    for (const auto& one : answers) {
        ++by_type[one.type].answers;
        by_type[one.type].right_answers +=
            std::ranges::any_of(truths, [&](const Core& truth) { return judge.match(one, truth); });
    }
    return by_type;
}

Agreement score_proteins(const Standoff& gold, const Standoff& answer) {
    const std::set<Span> truths(gold.proteins.begin(), gold.proteins.end());
    const std::size_t right =
        std::ranges::count_if(answer.proteins, [&](Span span) { return truths.contains(span); });
    return {answer.proteins.size(), right, truths.size(), right};
}

}  // namespace tutti::reading
