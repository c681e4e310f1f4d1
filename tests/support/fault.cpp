#include "support/fault.hpp"

namespace tutti::testing {

FaultCase::FaultCase(const std::string& name) {
    fs::copy(source_file("tests/data/faults/" + name), folder_, fs::copy_options::recursive);
}

std::string FaultCase::text_of(const std::string& name) const {
    return file_at(folder_ / name).bytes;
}

void FaultCase::write(const std::string& name, const std::string& bytes) const {
    scratch_.write("case/" + name, bytes);
}

Finished FaultCase::run(const std::string& arguments) const {
    return run_command(
        {"sh", "-c", R"(cd "$1" && exec "$0" )" + arguments, program_path(), folder_});
}

}  // namespace tutti::testing
