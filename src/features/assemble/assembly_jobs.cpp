#include "features/assemble/assembly_jobs.hpp"

#include <algorithm>

#include "base/core/collections.hpp"
#include "features/assemble/records.hpp"
#include "knowledge/io/interaction_list.hpp"
#include "knowledge/resources/resources.hpp"
#include "knowledge/statement_key.hpp"
#include "tutti/error.hpp"

namespace tutti {
namespace {

AgentsByText whole_agents(const ByStep<bool>& steps, const Ontology& ontology) {
    AgentsByText agents;
    if (!steps[Step::grounding]) return agents;
    ontology[Ontology::Part::whole_agents].for_each(
        [&](std::string_view text, std::string_view json) {
            agents.emplace(text, parse_agent(json));
        });
    return agents;
}

class Sifter {
public:
    Sifter(const SiftJob& job, const Ontology& ontology)
        : job_(job),
          ontology_(ontology),
          sieve_(job.steps, ontology, whole_agents(job.steps, ontology)) {}

    void add(const StatementBlock& block) {
        parse_block(
            block, ontology_,
            {[&](Statement&& statement, std::size_t line) { add(statement, block.file, line); },
             [&](std::size_t line, std::string reason) {
                 result_.rejections.push_back({block.file, line, std::move(reason)});
             },
             notes_});
    }

    SiftJob::Result finish() {
        result_.posted = outbox_.post(job_.folder);
        result_.notes = notes_->all();
        result_.counts = sieve_.counts;
        append(result_.ambiguous_names, sieve_.ambiguous_names);
        return std::move(result_);
    }

private:
    void add(Statement& statement, const std::string& file, std::size_t line) {
        ++result_.statements;
        // An id that an assembly gave says nothing of where a mention came from.
        const bool has_derived_id = is_assembled(statement);
        const auto dropped_by = sieve_.apply(statement);
        const auto key = dropped_by ? Digest() : statement_key(statement);
        if (job_.traces) result_.fates.push_back({file, line, dropped_by, key});
        if (dropped_by) return;

        if (has_derived_id) statement.id.clear();
        note_origins(statement);
        const auto mechanism = mechanism_json(statement);
        const auto texts = mapped(statement.evidence, evidence_json);
        StatementRecord record{key, mechanism};
        for (std::size_t i = 0; i < texts.size(); ++i) {
            const auto& evidence = statement.evidence[i];
            record.mentions.push_back({identity_of(evidence), mention_of(evidence), texts[i]});
        }
        append_record(outbox_.for_key(key.high), record);
    }

    const SiftJob& job_;
    const Ontology& ontology_;
    Sieve sieve_;
    Outbox outbox_;
    std::shared_ptr<InputNotes> notes_ = std::make_shared<InputNotes>();
    SiftJob::Result result_;
};

std::span<const Judgement> verdicts_on(const StatementRecord& record, const MergeRules& rules) {
    if (!rules.steps[Step::curations]) return {};
    return judgements_on(matches_hash(parse_statement(record.mechanism)), rules.judgements);
}

bool is_indirect(const StatementRecord& record) {
    const auto any = [&](bool Mention::*flag) {
        return std::ranges::any_of(record.mentions,
                                   [&](const MentionRecord& one) { return one.mention.*flag; });
    };
    return any(&Mention::is_indirect) && !any(&Mention::is_direct);
}

/// The step that drops a merged statement, if one does.
std::optional<Step> judge(StatementRecord& record, const MergeRules& rules,
                          ByStep<StepCount>& counts) {
    if (const auto verdicts = verdicts_on(record, rules); !verdicts.empty()) {
        if (!is_confirmed(verdicts)) return Step::curations;
        ++counts[Step::curations].changed;
        std::erase_if(record.mentions, [&](const MentionRecord& one) {
            return is_refuted(source_hash(parse_evidence(one.text)), verdicts);
        });
    }
    if (rules.steps[Step::indirect] && is_indirect(record)) return Step::indirect;
    return std::nullopt;
}

/// The records that are left; `result` gets the counts, and the keys of those that are not.
std::vector<StatementRecord> merged(std::string_view bytes, const MergeRules& rules,
                                    MergeJob::Result& result) {
    auto records = records_in(bytes);
    const auto raw = records.size();
    if (rules.steps[Step::duplicates]) merge_duplicates(records);
    result.counts[Step::duplicates] = {
        raw - records.size(),
        static_cast<std::uint64_t>(std::ranges::count_if(
            records, [](const auto& one) { return one.raw_statements > 1; }))};

    std::vector<StatementRecord> kept;
    kept.reserve(records.size());
    for (auto& record : records) {
        if (const auto step = judge(record, rules, result.counts)) {
            ++result.counts[*step].removed;
            result.dropped.emplace_back(record.key, *step);
        } else {
            kept.push_back(std::move(record));
        }
    }
    return kept;
}

std::string rows_for(const StatementRecord& record, double belief) {
    auto statement = parse_statement(record.mechanism);
    if (!statement.subject) return {};
    statement.belief = belief;
    statement.evidence =
        mapped(record.mentions, [](const MentionRecord& one) { return parse_evidence(one.text); });
    return interaction_rows(statement);
}

}  // namespace

SiftJob::Result SiftJob::operator()(const Unit& unit) const {
    try {
        std::call_once(resources->once, [&] {
            if (!resources->ontology) resources->ontology = open_resources(resource_paths);
        });
        Sifter sifter(*this, resources->ontology.value());
        for (const auto& group : unit.groups) {
            cut_into_blocks(
                group, [&](const StatementBlock& block) { sifter.add(block); }, encoding);
        }
        for (const auto& block : unit.blocks) sifter.add(block);
        if (unit.path.empty()) return sifter.finish();

        const auto block = lines_between(unit.path, unit.begin, unit.end);
        sifter.add(block);
        auto result = sifter.finish();
        result.lines = count_lines(block.text);
        return result;
    } catch (const InputError& error) {
        return {.posted = {}, .error = error.what()};
    }
}

MergeJob::Result MergeJob::operator()(const Shard& shard) const {
    Result result;
    const auto bytes = shard.read();
    const auto records = merged(bytes, rules, result);
    result.statements = mapped(
        records, [](const StatementRecord& record) { return parse_statement(record.mechanism); });
    result.facts.reserve(records.size());
    for (std::size_t i = 0; i < records.size(); ++i) {
        const auto hash = matches_hash(result.statements[i]);
        result.facts.push_back(
            {records[i].key, hash,
             mapped(records[i].mentions, [](const MentionRecord& one) { return one.mention; }),
             rules.steps[Step::curations] && is_confirmed(judgements_on(hash, rules.judgements))});
    }
    return result;
}

WriteJob::Result WriteJob::operator()(const Unit& unit) const {
    MergeJob::Result counted_before;
    const auto bytes = unit.shard.read();
    const auto records = merged(bytes, rules, counted_before);
    Result result;
    auto& [lines, rows] = result;
    lines.reserve(bytes.size() * 5 / 4);
    for (std::size_t i = 0; i < records.size(); ++i) {
        const auto& notes = unit.notes.at(i);
        if (!notes) continue;
        const auto evidence =
            mapped(records[i].mentions, [](const MentionRecord& one) { return one.text; });
        append_json_line(lines, records[i].mechanism, evidence, *notes);
        rows += rows_for(records[i], notes->belief);
    }
    return result;
}

}  // namespace tutti
