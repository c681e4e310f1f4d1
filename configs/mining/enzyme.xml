<?xml version="1.0" encoding="UTF-8"?>
<!-- Illustrative: an enzyme binds its substrate and turns it over. -->
<sbml xmlns="http://www.sbml.org/sbml/level2/version4" level="2" version="4">
  <model id="enzyme">
    <listOfCompartments><compartment id="cell"/></listOfCompartments>
    <listOfSpecies>
      <species id="e" name="enzyme" compartment="cell"/>
      <species id="s" name="substrate" compartment="cell"/>
      <species id="es" name="complex" compartment="cell"/>
      <species id="p" name="product" compartment="cell"/>
    </listOfSpecies>
    <listOfReactions>
      <reaction id="bind" name="binding" reversible="false">
        <listOfReactants><speciesReference species="e"/><speciesReference species="s"/></listOfReactants>
        <listOfProducts><speciesReference species="es"/></listOfProducts>
      </reaction>
      <reaction id="turn" name="turnover" reversible="false">
        <listOfReactants><speciesReference species="es"/></listOfReactants>
        <listOfProducts><speciesReference species="e"/><speciesReference species="p"/></listOfProducts>
      </reaction>
    </listOfReactions>
  </model>
</sbml>
