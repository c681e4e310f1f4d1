#include "features/common/belief_inputs.hpp"

#include <fmt/core.h>

#include "base/core/text.hpp"
#include "tutti/error.hpp"

namespace tutti {

BeliefModel load_belief_model(Inputs& inputs, const std::string& choice) {
    namespace fs = std::filesystem;
    if (is_one_of(choice, {"calibrated"})) return calibrated_belief();
    if (is_one_of(choice, {"indra"})) return indra_belief(ErrorLaw::Form::indra);
    if (is_one_of(choice, {"indra-paper"})) return indra_belief(ErrorLaw::Form::indra_paper);
    const fs::path path(choice);
    std::error_code absent;
    if (!fs::exists(path, absent)) {
        throw InputError({"--belief"},
                         fmt::format("{} was not found; give {}", excerpt(choice), belief_choices));
    }
    return read_belief_model(
        inputs.one("belief", fs::is_directory(path) ? path / "belief_model.json" : path));
}

Curations load_curations(Inputs& inputs, const std::vector<std::string>& paths) {
    Curations curations;
    for (const auto& path : paths) {
        for (const auto& file : inputs.all("curations", path)) read_curations(file, curations);
    }
    return curations;
}

}  // namespace tutti
