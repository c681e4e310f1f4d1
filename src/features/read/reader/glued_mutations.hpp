#pragma once

#include "features/read/reader/tokens.hpp"

namespace tutti::reading {

/// Splits "KRASG12D" and "p53Ser15" after the gene, as text that has lost its superscripts needs.
/// "TMEM16A" has the same form, so the lexicon must know the gene and not the whole.
void split_glued_mutations(Words& tokens, const Grammar& grammar, const Lexicon& lexicon);

}  // namespace tutti::reading
