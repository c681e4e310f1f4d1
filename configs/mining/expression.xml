<?xml version="1.0" encoding="UTF-8"?>
<!-- Illustrative: a gene that represses itself. -->
<sbml xmlns="http://www.sbml.org/sbml/level2/version4" level="2" version="4">
  <model id="expression">
    <listOfCompartments><compartment id="cell"/></listOfCompartments>
    <listOfSpecies>
      <species id="m" name="mRNA" compartment="cell"/>
      <species id="p" name="protein" compartment="cell"/>
    </listOfSpecies>
    <listOfReactions>
      <reaction id="tx" name="transcription" reversible="false">
        <listOfProducts><speciesReference species="m"/></listOfProducts>
        <listOfModifiers><modifierSpeciesReference species="p"/></listOfModifiers>
      </reaction>
      <reaction id="tl" name="translation" reversible="false">
        <listOfProducts><speciesReference species="p"/></listOfProducts>
        <listOfModifiers><modifierSpeciesReference species="m"/></listOfModifiers>
      </reaction>
      <reaction id="dm" name="mRNA decay" reversible="false">
        <listOfReactants><speciesReference species="m"/></listOfReactants>
      </reaction>
      <reaction id="dp" name="protein decay" reversible="false">
        <listOfReactants><speciesReference species="p"/></listOfReactants>
      </reaction>
    </listOfReactions>
  </model>
</sbml>
