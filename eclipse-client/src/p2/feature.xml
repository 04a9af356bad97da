<?xml version="1.0" encoding="UTF-8"?>
<feature id="org.ringsmith.feature" label="Ringsmith" version="@VERSION@" provider-name="Ringsmith">
  <description>Checks, bit diagrams, diffs and Java generation for .wqe descriptions.</description>
  <license url="https://www.apache.org/licenses/LICENSE-2.0">Apache License, Version 2.0. The plug-in bundles libraries under their own licences, which its file THIRD-PARTY-NOTICES.txt gives.</license>
  <plugin id="org.ringsmith.eclipse" version="@VERSION@" unpack="false"/>
</feature>
