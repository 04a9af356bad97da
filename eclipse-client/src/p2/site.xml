<?xml version="1.0" encoding="UTF-8"?>
<site>
  <feature url="features/org.ringsmith.feature_@VERSION@.jar" id="org.ringsmith.feature" version="@VERSION@">
    <category name="ringsmith"/>
  </feature>
  <category-def name="ringsmith" label="Ringsmith"/>
</site>
