<?xml version="1.0" encoding="UTF-8"?>
<?eclipse version="3.4"?>
<plugin>
  <!-- The editor -->
  <extension point="org.eclipse.core.contenttype.contentTypes">
    <content-type id="org.ringsmith.eclipse.wqe" name="Ringsmith Description" base-type="org.eclipse.core.runtime.text"
                  file-extensions="wqe" default-charset="UTF-8"/>
  </extension>
  <extension point="org.eclipse.ui.editors">
    <editorContentTypeBinding contentTypeId="org.ringsmith.eclipse.wqe" editorId="org.eclipse.ui.genericeditor.GenericEditor"/>
  </extension>
  <extension point="org.eclipse.ui.genericeditor.icons">
    <icon contentType="org.ringsmith.eclipse.wqe" icon="icons/layout.png"/>
  </extension>
  <extension point="org.eclipse.ui.genericeditor.reconcilers">
    <reconciler contentType="org.ringsmith.eclipse.wqe" class="org.ringsmith.eclipse.editor.EditorLink"/>
  </extension>
  <extension point="org.eclipse.ui.genericeditor.presentationReconcilers">
    <presentationReconciler contentType="org.ringsmith.eclipse.wqe" class="org.ringsmith.eclipse.editor.Highlighter"/>
  </extension>
  <extension point="org.eclipse.ui.genericeditor.contentAssistProcessors">
    <contentAssistProcessor contentType="org.ringsmith.eclipse.wqe" class="org.ringsmith.eclipse.editor.Completions"/>
  </extension>
  <extension point="org.eclipse.ui.genericeditor.hoverProviders">
    <hoverProvider contentType="org.ringsmith.eclipse.wqe" class="org.ringsmith.eclipse.editor.Hovers"/>
  </extension>
  <extension point="org.eclipse.ui.workbench.texteditor.hyperlinkDetectors">
    <hyperlinkDetector id="org.ringsmith.eclipse.definitions" name="Ringsmith Declarations"
                       targetId="org.eclipse.ui.genericeditor.GenericEditor" class="org.ringsmith.eclipse.editor.Definitions"/>
  </extension>
  <extension point="org.eclipse.ui.workbench.texteditor.codeMiningProviders">
    <codeMiningProvider id="org.ringsmith.eclipse.offsets" label="Ringsmith Offsets" class="org.ringsmith.eclipse.editor.Offsets">
      <enabledWhen>
        <with variable="editor"><instanceof value="org.eclipse.ui.internal.genericeditor.ExtensionBasedTextEditor"/></with>
      </enabledWhen>
    </codeMiningProvider>
  </extension>
  <extension point="org.eclipse.core.runtime.adapters">
    <factory adaptableType="org.eclipse.ui.internal.genericeditor.ExtensionBasedTextEditor"
             class="org.ringsmith.eclipse.editor.OutlineFactory">
      <adapter type="org.eclipse.ui.views.contentoutline.IContentOutlinePage"/>
    </factory>
  </extension>
  <extension point="org.eclipse.core.resources.markers" id="org.ringsmith.eclipse.problem" name="Ringsmith Problem">
    <super type="org.eclipse.core.resources.problemmarker"/>
    <super type="org.eclipse.core.resources.textmarker"/>
    <persistent value="false"/>
  </extension>
  <extension point="org.eclipse.ui.ide.markerResolution">
    <markerResolutionGenerator markerType="org.ringsmith.eclipse.problem" class="org.ringsmith.eclipse.editor.QuickFixes"/>
  </extension>

  <!-- Projects -->
  <extension point="org.eclipse.core.resources.builders" id="org.ringsmith.eclipse.builder" name="Ringsmith Java Generator">
    <builder callOnEmptyDelta="true"><run class="org.ringsmith.eclipse.project.Builder"/></builder>
  </extension>
  <extension point="org.eclipse.core.resources.markers" id="org.ringsmith.eclipse.buildProblem" name="Ringsmith Build Problem">
    <super type="org.eclipse.core.resources.problemmarker"/>
    <persistent value="true"/>
  </extension>
  <extension point="org.eclipse.ui.propertyPages">
    <page id="org.ringsmith.eclipse.project" name="Ringsmith" class="org.ringsmith.eclipse.project.ProjectPage">
      <enabledWhen>
        <adapt type="org.eclipse.core.resources.IProject"><test property="org.eclipse.core.resources.open" value="true"/></adapt>
      </enabledWhen>
    </page>
  </extension>
  <extension point="org.eclipse.ui.newWizards">
    <category id="org.ringsmith.eclipse.wizards" name="Ringsmith"/>
    <wizard id="org.ringsmith.eclipse.newDescription" name="Ringsmith Description" category="org.ringsmith.eclipse.wizards"
            icon="icons/layout.png" class="org.ringsmith.eclipse.project.NewDescriptionWizard">
      <description>Creates a .wqe file that describes a device.</description>
    </wizard>
  </extension>

  <!-- Views and preferences -->
  <extension point="org.eclipse.ui.views">
    <category id="org.ringsmith.eclipse.views" name="Ringsmith"/>
    <view id="org.ringsmith.eclipse.bitLayout" name="Bit Layout" category="org.ringsmith.eclipse.views"
          icon="icons/layout.png" class="org.ringsmith.eclipse.views.BitLayoutView"/>
    <view id="org.ringsmith.eclipse.javaPreview" name="Generated Java" category="org.ringsmith.eclipse.views"
          icon="icons/layout.png" class="org.ringsmith.eclipse.views.JavaPreviewView"/>
    <view id="org.ringsmith.eclipse.decoded" name="Decoded" category="org.ringsmith.eclipse.views"
          icon="icons/layout.png" class="org.ringsmith.eclipse.views.DecodedView"/>
    <view id="org.ringsmith.eclipse.comparison" name="Layout Changes" category="org.ringsmith.eclipse.views"
          icon="icons/layout.png" class="org.ringsmith.eclipse.views.ComparisonView"/>
  </extension>
  <extension point="org.eclipse.ui.perspectiveExtensions">
    <perspectiveExtension targetID="*">
      <view id="org.ringsmith.eclipse.bitLayout" relative="org.eclipse.ui.editorss" relationship="right" ratio="0.5" visible="false"/>
      <view id="org.ringsmith.eclipse.javaPreview" relative="org.ringsmith.eclipse.bitLayout" relationship="stack" visible="false"/>
      <newWizardShortcut id="org.ringsmith.eclipse.newDescription"/>
    </perspectiveExtension>
  </extension>
  <extension point="org.eclipse.search.searchResultViewPages">
    <viewPage id="org.ringsmith.eclipse.references" searchResultClass="org.ringsmith.eclipse.views.ReferencesQuery$Result"
              class="org.ringsmith.eclipse.views.ReferencesPage"/>
  </extension>
  <extension point="org.eclipse.ui.preferencePages">
    <page id="org.ringsmith.eclipse.preferences" name="Ringsmith" class="org.ringsmith.eclipse.PreferencesPage"/>
  </extension>

  <!-- Commands. A key context of our own lets their keys win over other plug-ins' in a description, and only there. -->
  <extension point="org.eclipse.ui.contexts">
    <context id="org.ringsmith.eclipse.editorScope" name="Editing Ringsmith Descriptions"
             parentId="org.eclipse.ui.genericeditor.genericEditorContext"/>
  </extension>
  <extension point="org.eclipse.ui.commands">
    <category id="org.ringsmith.eclipse.commands" name="Ringsmith"/>
    <command id="org.ringsmith.eclipse.format" name="Format Description" categoryId="org.ringsmith.eclipse.commands"
             defaultHandler="org.ringsmith.eclipse.commands.FormatHandler"/>
    <command id="org.ringsmith.eclipse.rename" name="Rename in Descriptions" categoryId="org.ringsmith.eclipse.commands"
             defaultHandler="org.ringsmith.eclipse.commands.RenameHandler"/>
    <command id="org.ringsmith.eclipse.references" name="References in Descriptions" categoryId="org.ringsmith.eclipse.commands"
             defaultHandler="org.ringsmith.eclipse.commands.ReferencesHandler"/>
    <command id="org.ringsmith.eclipse.quickOutline" name="Quick Outline of Description" categoryId="org.ringsmith.eclipse.commands"
             defaultHandler="org.ringsmith.eclipse.commands.QuickOutlineHandler"/>
    <command id="org.ringsmith.eclipse.openSymbol" name="Open Symbol in Descriptions" categoryId="org.ringsmith.eclipse.commands"
             defaultHandler="org.ringsmith.eclipse.commands.OpenSymbolHandler"/>
    <command id="org.ringsmith.eclipse.openDescription" name="Open Description" categoryId="org.ringsmith.eclipse.commands"
             defaultHandler="org.ringsmith.eclipse.commands.OpenDescriptionHandler"/>
    <command id="org.ringsmith.eclipse.decode" name="Decode Selection" categoryId="org.ringsmith.eclipse.commands"
             defaultHandler="org.ringsmith.eclipse.commands.DecodeHandler"/>
    <command id="org.ringsmith.eclipse.decodeAsLayout" name="Decode Selection As Layout" categoryId="org.ringsmith.eclipse.commands"
             defaultHandler="org.ringsmith.eclipse.commands.DecodeHandler$AsLayout"/>
    <command id="org.ringsmith.eclipse.generate" name="Generate Java" categoryId="org.ringsmith.eclipse.commands"
             defaultHandler="org.ringsmith.eclipse.commands.GenerateHandler"/>
    <command id="org.ringsmith.eclipse.compareWithHead" name="Compare Layouts with HEAD" categoryId="org.ringsmith.eclipse.commands"
             defaultHandler="org.ringsmith.eclipse.commands.CompareHandler$WithHead"/>
    <command id="org.ringsmith.eclipse.compareWithFile" name="Compare Layouts with File" categoryId="org.ringsmith.eclipse.commands"
             defaultHandler="org.ringsmith.eclipse.commands.CompareHandler$WithFile"/>
    <command id="org.ringsmith.eclipse.restart" name="Restart Ringsmith Server" categoryId="org.ringsmith.eclipse.commands"
             defaultHandler="org.ringsmith.eclipse.commands.RestartHandler"/>
  </extension>
  <extension point="org.eclipse.ui.bindings">
    <key sequence="M1+M2+F" commandId="org.ringsmith.eclipse.format" contextId="org.ringsmith.eclipse.editorScope"
         schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key sequence="M2+M3+R" commandId="org.ringsmith.eclipse.rename" contextId="org.ringsmith.eclipse.editorScope"
         schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key sequence="M1+M3+R" commandId="org.ringsmith.eclipse.rename" contextId="org.ringsmith.eclipse.editorScope"
         schemeId="org.eclipse.ui.defaultAcceleratorConfiguration" platform="cocoa"/>
    <key sequence="M1+O" commandId="org.ringsmith.eclipse.quickOutline" contextId="org.ringsmith.eclipse.editorScope"
         schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key sequence="M1+M2+T" commandId="org.ringsmith.eclipse.openSymbol" contextId="org.ringsmith.eclipse.editorScope"
         schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key sequence="M1+M2+G" commandId="org.ringsmith.eclipse.references" contextId="org.ringsmith.eclipse.editorScope"
         schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
  </extension>
  <extension point="org.eclipse.core.expressions.definitions">
    <definition id="org.ringsmith.eclipse.inEditor">
      <with variable="activeContexts">
        <iterate operator="or" ifEmpty="false"><equals value="org.ringsmith.eclipse.editorScope"/></iterate>
      </with>
    </definition>
    <definition id="org.ringsmith.eclipse.onDescription">
      <or>
        <reference definitionId="org.ringsmith.eclipse.inEditor"/>
        <iterate ifEmpty="false">
          <adapt type="org.eclipse.core.resources.IResource">
            <test property="org.eclipse.core.resources.extension" value="wqe"/>
          </adapt>
        </iterate>
      </or>
    </definition>
  </extension>
  <extension point="org.eclipse.ui.menus">
    <menuContribution locationURI="popup:org.eclipse.ui.popup.any?after=additions">
      <menu id="org.ringsmith.eclipse.menu" label="Ringsmith" icon="icons/layout.png">
        <visibleWhen>
          <or>
            <reference definitionId="org.ringsmith.eclipse.onDescription"/>
            <iterate ifEmpty="false"><adapt type="org.eclipse.core.resources.IProject"/></iterate>
          </or>
        </visibleWhen>
        <command commandId="org.ringsmith.eclipse.format" label="Format">
          <visibleWhen><reference definitionId="org.ringsmith.eclipse.inEditor"/></visibleWhen>
        </command>
        <command commandId="org.ringsmith.eclipse.rename" label="Rename...">
          <visibleWhen><reference definitionId="org.ringsmith.eclipse.inEditor"/></visibleWhen>
        </command>
        <command commandId="org.ringsmith.eclipse.references" label="References">
          <visibleWhen><reference definitionId="org.ringsmith.eclipse.inEditor"/></visibleWhen>
        </command>
        <command commandId="org.eclipse.ui.views.showView" label="Show Bit Layout">
          <parameter name="org.eclipse.ui.views.showView.viewId" value="org.ringsmith.eclipse.bitLayout"/>
          <visibleWhen><reference definitionId="org.ringsmith.eclipse.inEditor"/></visibleWhen>
        </command>
        <command commandId="org.eclipse.ui.views.showView" label="Preview Generated Java">
          <parameter name="org.eclipse.ui.views.showView.viewId" value="org.ringsmith.eclipse.javaPreview"/>
          <visibleWhen><reference definitionId="org.ringsmith.eclipse.inEditor"/></visibleWhen>
        </command>
        <command commandId="org.ringsmith.eclipse.quickOutline" label="Quick Outline">
          <visibleWhen><reference definitionId="org.ringsmith.eclipse.inEditor"/></visibleWhen>
        </command>
        <command commandId="org.ringsmith.eclipse.openSymbol" label="Open Symbol..."/>
        <separator name="project" visible="true"/>
        <command commandId="org.ringsmith.eclipse.generate" label="Generate Java..."/>
        <command commandId="org.ringsmith.eclipse.compareWithHead">
          <visibleWhen><reference definitionId="org.ringsmith.eclipse.onDescription"/></visibleWhen>
        </command>
        <command commandId="org.ringsmith.eclipse.compareWithFile" label="Compare Layouts with File...">
          <visibleWhen><reference definitionId="org.ringsmith.eclipse.onDescription"/></visibleWhen>
        </command>
      </menu>
      <command commandId="org.ringsmith.eclipse.openDescription" icon="icons/layout.png">
        <visibleWhen>
          <and>
            <with variable="activePart"><instanceof value="org.eclipse.ui.IEditorPart"/></with>
            <with variable="activeEditorInput">
              <adapt type="org.eclipse.core.resources.IFile"><test property="org.eclipse.core.resources.extension" value="java"/></adapt>
            </with>
          </and>
        </visibleWhen>
      </command>
      <command commandId="org.ringsmith.eclipse.decode" label="Decode Selection..." icon="icons/layout.png">
        <visibleWhen><with variable="selection"><instanceof value="org.eclipse.jface.text.ITextSelection"/></with></visibleWhen>
      </command>
    </menuContribution>
  </extension>
</plugin>
