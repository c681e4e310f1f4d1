#include <array>
#include <map>

#include "base/core/text.hpp"
#include "features/read/io/paper_parts.hpp"

namespace tutti {
namespace {

/// Each character is followed by its names in HTML and in the ISO entity sets.
constexpr std::string_view small_greek =
    "α alpha agr,β beta bgr,γ gamma ggr,δ delta dgr,ε epsilon epsi epsiv epsis egr varepsilon,"
    "ζ zeta zgr,η eta eegr,θ theta thetas thetav thetasym thgr,ι iota igr,κ kappa kappav kgr,"
    "λ lambda lgr,μ mu mgr micro,ν nu ngr,ξ xi xgr,ο omicron ogr,π pi piv pgr,ρ rho rhov rgr,"
    "σ sigma sigmav sigmaf sgr sfgr,τ tau tgr,υ upsilon upsi ugr,φ phi phis phiv phgr varphi,"
    "χ chi khgr,ψ psi psgr,ω omega ohgr";
constexpr std::string_view capital_greek =
    "Α Alpha Agr,Β Beta Bgr,Γ Gamma Ggr,Δ Delta Dgr,Ε Epsilon Egr,Ζ Zeta Zgr,Η Eta EEgr,"
    "Θ Theta THgr,Ι Iota Igr,Κ Kappa Kgr,Λ Lambda Lgr,Μ Mu Mgr,Ν Nu Ngr,Ξ Xi Xgr,Ο Omicron Ogr,"
    "Π Pi Pgr,Ρ Rho Rgr,Σ Sigma Sgr,Τ Tau Tgr,Υ Upsilon Upsi Ugr,Φ Phi PHgr,Χ Chi KHgr,"
    "Ψ Psi PSgr,Ω Omega OHgr ohm";
constexpr std::string_view signs =
    "- ndash mdash minus hyphen dash horbar,+ plus,/ sol frasl,= equals,% percnt,* ast midast,"
    "( lpar,) rpar,[ lsqb lbrack,] rsqb rbrack,: colon,; semi,. period,# num,_ lowbar,| verbar,"
    "< lt,> gt,& amp,\" quot,' apos,‘ lsquo,’ rsquo,“ ldquo,” rdquo,′ prime,″ Prime,± plusmn pm,"
    "× times,÷ divide,° deg,· middot sdot,• bull,… hellip,≤ le les leq,≥ ge ges geq,≠ ne,"
    "∼ sim tilde,≈ ap asymp approx,→ rarr,← larr,↑ uarr,↓ darr,↔ harr,∞ infin,® reg,© copy,"
    "™ trade,† dagger,‡ Dagger,§ sect,¶ para,‰ permil,½ frac12 half,¼ frac14,¾ frac34,¹ sup1,"
    "² sup2,³ sup3,Å angst,ß szlig,æ aelig,ø oslash,Ø Oslash,£ pound,€ euro,$ dollar,\u00AD shy";

constexpr auto accents =
    std::to_array<std::pair<std::string_view, std::string_view>>({{"grave", "\u0300"},
                                                                  {"acute", "\u0301"},
                                                                  {"circ", "\u0302"},
                                                                  {"tilde", "\u0303"},
                                                                  {"uml", "\u0308"},
                                                                  {"ring", "\u030A"},
                                                                  {"caron", "\u030C"},
                                                                  {"cedil", "\u0327"}});

}  // namespace

std::string character_named(std::string_view name) {
    static const auto characters = [] {
        std::map<std::string_view, std::string_view> all{{"comma", ","}};
        for (const auto list : {small_greek, capital_greek, signs}) {
            for (const auto entry : split(list, ",")) {
                const auto character = entry.substr(0, entry.find(' '));
                for (const auto one : split(entry.substr(character.size()), " ")) {
                    all[one] = character;
                }
            }
        }
        for (const auto space : split("nbsp ensp emsp thinsp hairsp numsp puncsp", " ")) {
            all[space] = " ";
        }
        return all;
    }();
    // Bold Greek letters are named like "b.alpha".
    if (name.starts_with("b.")) name.remove_prefix(2);
    if (const auto found = characters.find(name); found != characters.end()) {
        return std::string(found->second);
    }
    for (const auto& [accent, mark] : accents) {
        if (!name.empty() && name.substr(1) == accent) return name[0] + std::string(mark);
    }
    return {};
}

}  // namespace tutti
