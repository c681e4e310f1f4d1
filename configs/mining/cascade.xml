<?xml version="1.0" encoding="UTF-8"?>
<!-- Illustrative: two kinases in a row. -->
<sbml xmlns="http://www.sbml.org/sbml/level2/version4" level="2" version="4">
  <model id="cascade">
    <listOfCompartments><compartment id="cell"/></listOfCompartments>
    <listOfSpecies>
      <species id="mek" name="MEK" compartment="cell"/>
      <species id="mek_p" name="phospho-MEK" compartment="cell"/>
      <species id="erk" name="ERK" compartment="cell"/>
      <species id="erk_p" name="phospho-ERK" compartment="cell"/>
    </listOfSpecies>
    <listOfReactions>
      <reaction id="v1" name="MEK activation" reversible="false">
        <listOfReactants><speciesReference species="mek"/></listOfReactants>
        <listOfProducts><speciesReference species="mek_p"/></listOfProducts>
      </reaction>
      <reaction id="v2" name="MEK inactivation" reversible="false">
        <listOfReactants><speciesReference species="mek_p"/></listOfReactants>
        <listOfProducts><speciesReference species="mek"/></listOfProducts>
        <listOfModifiers><modifierSpeciesReference species="erk_p"/></listOfModifiers>
      </reaction>
      <reaction id="v3" name="ERK activation" reversible="false">
        <listOfReactants><speciesReference species="erk"/></listOfReactants>
        <listOfProducts><speciesReference species="erk_p"/></listOfProducts>
        <listOfModifiers><modifierSpeciesReference species="mek_p"/></listOfModifiers>
      </reaction>
      <reaction id="v4" name="ERK inactivation" reversible="false">
        <listOfReactants><speciesReference species="erk_p"/></listOfReactants>
        <listOfProducts><speciesReference species="erk"/></listOfProducts>
      </reaction>
    </listOfReactions>
  </model>
</sbml>
