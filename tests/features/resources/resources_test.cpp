#include <fmt/core.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <nlohmann/json.hpp>
#include <thread>

#include "base/core/text.hpp"
#include "knowledge/resources/resources.hpp"
#include "support/expect.hpp"
#include "support/program.hpp"

namespace tutti::testing {
namespace {

using Files = std::map<std::string, std::string>;
using Part = Ontology::Part;

/// A few invented records in each publisher's layout.
Files published_files() {
    return {{"ontology/hgnc.tsv",
             "hgnc_id\tsymbol\tname\talias_symbol\tprev_symbol\tentrez_id\tuniprot_ids\nHGNC:"
             "1\tAAA1\tfirst\t\"A1|Aone\"\tOLD1\t11\tP00001\n"},
            {"ontology/famplex/entities.csv", "AAA\n"},
            {"ontology/famplex/relations.csv", "HGNC,AAA1,isa,FPLX,AAA\n"},
            {"ontology/famplex/equivalences.csv", "PF,PF1,AAA\n"},
            {"ontology/famplex/grounding_map.csv", "triple A,FPLX,AAA,,\n"},
            {"ontology/go.obo",
             "[Term]\nid: GO:1\nname: inner\nnamespace: cellular_component\nalt_id: "
             "GO:9\nrelationship: part_of GO:2 ! outer\n"},
            {"ontology/sec_ac.txt", "Secondary AC  Primary AC\nQ99999        P00001\n"},
            {"grounding/grounding_map.csv", "a-one,HGNC,AAA1\n"},
            {"grounding/misgrounding_map.csv", "one,HGNC,1\n"},
            {"grounding/ignore.csv", "thing\n"},
            {"grounding/agents.json", R"({"pA": {"agent": {"name": "AAA1"}}})"},
            {"sites/human.fasta.gz", ">sp|P00001|A_HUMAN First OS=Homo sapiens OX=9606\nMS\nT\n"},
            {"sites/curated_site_map.csv",
             "UniprotId,Gene,OrigRes,OrigPos,CorrectRes,CorrectPos\nP00001,AAA1,S,1,S,2\n"}};
}

/// Serves files over HTTP on a free port of the loopback address.
class LocalServer {
public:
    explicit LocalServer(Files files) : files_(std::move(files)) {
        sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}, {}};
        auto* general = reinterpret_cast<sockaddr*>(&address);
        socklen_t size = sizeof address;
        if (bind(socket_, general, size) != 0 || listen(socket_, 4) != 0 ||
            getsockname(socket_, general, &size) != 0) {
            throw std::runtime_error("could not listen on the loopback address");
        }
        url_ = fmt::format("http://127.0.0.1:{}", ntohs(address.sin_port));
        thread_ = std::thread([this] { serve(); });
    }
    LocalServer(const LocalServer&) = delete;
    LocalServer& operator=(const LocalServer&) = delete;
    ~LocalServer() {
        shutdown(socket_, SHUT_RDWR);
        thread_.join();
        close(socket_);
    }

    Finished download_to(const fs::path& folder) const {
        return run_command({"env", "no_proxy=127.0.0.1", program_path(), "resources", "--mirror",
                            url_, "--json", "-o", folder});
    }

private:
    void serve() const {
        for (int client = 0; (client = accept(socket_, nullptr, nullptr)) >= 0; close(client)) {
            std::array<char, 4096> request{};
            recv(client, request.data(), request.size() - 1, 0);
            const auto found = files_.find(std::string(split(request.data(), " ").at(1).substr(1)));
            const auto answer = found == files_.end() ? "HTTP/1.0 404 Not Found\r\n\r\n"
                                                      : "HTTP/1.0 200 OK\r\n\r\n" + found->second;
            send(client, answer.data(), answer.size(), MSG_NOSIGNAL);
        }
    }

    Files files_;
    int socket_ = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    std::string url_;
    std::thread thread_;
};

TEST(Resources, ADownloadGoesOnWhereItFailedAndGivesAWholeBundle) {
    const Scratch scratch;
    auto files = published_files();
    const auto last = files.extract("sites/curated_site_map.csv");
    EXPECT_THAT(LocalServer(files).download_to(scratch / "out").err,
                HasSubstr("could not download"));
    EXPECT_THAT(LocalServer(Files{{last.key(), "<html>"}}).download_to(scratch / "out").err,
                HasSubstr("web page"));
    EXPECT_FALSE(fs::exists(scratch / "out/resources.bundle"));
    LocalServer(Files{{last.key(), last.mapped()}}).download_to(scratch / "out").json();

    fs::remove_all(scratch / "out/downloads");
    const auto ontology = open_resources({scratch / "out"});
    EXPECT_EQ(ontology.agent_named("OLD1").name, "AAA1");
    EXPECT_THAT(ontology.symbols_for("aone"), ElementsAre("AAA1"));
    EXPECT_THAT(ontology.families_of("AAA1"), ElementsAre("AAA"));
    EXPECT_THAT(ontology.ancestors("GO:GO:1"), ElementsAre("GO:GO:2"));
    EXPECT_EQ(ontology[Part::sequences].first("P00001"), "MST");
    References references{{"UP", "Q99999"}};
    ontology.standardize(references);
    EXPECT_THAT(references, UnorderedElementsAre(Reference{"UP", "P00001"}, Reference{"HGNC", "1"},
                                                 Reference{"EGID", "11"}));
}

TEST(Resources, ABundleHoldsLexiconsAndRefusesDamageAndLaterVersions) {
    const Scratch scratch;
    fs::create_directories(scratch / "in/lexicons");
    scratch.write("in/lexicons/sites.tsv", "a\tb\n");
    std::string bytes;
    write_bundle(open_resources({scratch / "in"}), [&](std::string_view more) { bytes += more; });
    const auto lexicon_in = [&](const std::string& bundle) {
        return std::string(
            open_resources({scratch.write("a.bundle", bundle)})[Part::lexicons].first("sites.tsv"));
    };
    EXPECT_EQ(lexicon_in(bytes), "a\tb\n");
    EXPECT_THAT(refusal_of([&] { lexicon_in(bytes.substr(0, bytes.size() - 1)); }),
                HasSubstr("damaged"));
    EXPECT_THAT(refusal_of([&] { lexicon_in(bytes.substr(0, bytes.size() - 1) + 'x'); }),
                HasSubstr("damaged"));
    EXPECT_THAT(refusal_of([&] { lexicon_in("tutti resources 2\n\n"); }), HasSubstr("later tutti"));
}

TEST(Resources, ACycleInTheHierarchyIsReported) {
    const Scratch scratch;
    const auto ontology =
        open_resources({scratch.write("relations.csv", "FPLX,A,isa,FPLX,B\nFPLX,B,isa,FPLX,A\n")});
    EXPECT_THAT(refusal_of([&] { ontology.ancestors("FPLX:A"); }), HasSubstr("cycle"));
}

}  // namespace
}  // namespace tutti::testing
