#include "base/core/collections.hpp"
#include "base/statistics/sequential_test.hpp"
#include "base/table/input_stream.hpp"
#include "base/table/table.hpp"
#include "bltl/io/property_file.hpp"
#include "bltl/io/trace_file.hpp"
#include "engine/simulation.hpp"
#include "fuzz/parsers.hpp"
#include "knowledge/io/event_file.hpp"
#include "model/io/convert.hpp"
#include "tutti/error.hpp"

namespace tutti::testing {
namespace {

std::vector<InputFile> stored_parts(const std::string& archive) {
    const InputFile file{"archive", archive};
    std::vector<InputFile> parts;
    for (InputStream stream(file); stream.next_member();) {
        parts.push_back({stream.member(), stream.rest().bytes});
    }
    return parts;
}

/// A model that is accepted must also run, and be written again.
Parser model_parser(const std::string& name, std::vector<std::string> first_inputs) {
    return {[name](const std::string& bytes) {
                const auto file = open_model({name, bytes});
                Workers workers(Workers::ThisRankOnly{1});
                simulate(workers, {file->model(), {}, 20, 10}, 2);
                file->rewritten(file->model());
                convert_model(*file, "out.bnet", 0);
            },
            std::move(first_inputs)};
}

}  // namespace

Parsers model_parsers() {
    const auto model = model_at(example("egfr/model.csv"));
    const auto sheets = open_model(file_at(example("egfr/model.csv")))->as_sheets();
    const auto workbook = new_workbook(sheets);
    return {
        {"biorecipe",
         model_parser("m.csv", {example_text("egfr/model.csv"),
                                model_header() + "A;{B}[C],(B,!C);2*B+C^;3;r;1;2;positive,1\nB;3~A,"
                                                 "C=1;;2;1,0[5];;;\nC;{A,B}[(A,C)];!A;2;0;;;\n"})},
        {"bnet",
         model_parser("m.bnet", {"targets, factors\nA, !B & (C | 1)\nB, A # note\nC, 0\n"})},
        {"events",
         {[](const std::string& bytes) {
              read_events({"e.csv", bytes});
          },
          {example_text("egfr/events.csv")}}},
        {"properties",
         {[model](const std::string& bytes) {
              read_properties({"p.tsv", bytes}, model);
          },
          {example_text("egfr/properties.tsv"),
           "element,level,perturbations\nERK,high,\"EGF=1, AKT=0\"\n",
           "formula\n!(ERK+2*MYC>=1) U[5] X[2](RAS!=0 -> G[1,9](AKT<BAD))\n"}}},
        {"test",
         {[](const std::string& bytes) { parse_test(bytes); },
          {"SPRT 0.9 1000 0.01", "BEST 0.05 0.9 1 1"}}},
        {"traces",
         {[](const std::string& bytes) {
              read_traces({"t.txt", bytes}, [](const auto& /*names*/, const Trace& /*run*/) {});
          },
          {"Run #0\nA|2| 0 1 1\nB|3| 2 2 0\nFrequency Summary:\n",
           "# time A B step\n0 0 1 0\n1 1 1 1\n", "run\tstep\tA\n0\t0\t1\n0\t1\t0\n"}}},
        // The XML of a sheet is varied inside a sound archive, whose checksums would stop all else.
        {"worksheet",
         {[parts = stored_parts(workbook)](const std::string& bytes) mutable {
              parts.back().bytes = bytes;
              Table({"t.xlsx", zip(parts)}, {{"Variable"}}).edited(std::array{CellEdit{2, 2, "x"}});
          },
          {stored_parts(workbook).back().bytes}}},
    };
}

}  // namespace tutti::testing
