<?xml version="1.0" encoding="UTF-8"?>
<?eclipse version="3.4"?>
<plugin>
  <extension point="org.eclipse.core.runtime.applications" id="checks">
    <application><run class="org.ringsmith.eclipse.workbench.CheckRunner"/></application>
  </extension>
</plugin>
