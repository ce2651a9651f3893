<?xml version="1.0" encoding="UTF-8"?>
<!-- Not annotations: Maven 3.8 finds those with a reader of class files that is older than Java 17. -->
<component-set>
  <components>
    <component>
      <role>org.apache.maven.AbstractMavenLifecycleParticipant</role>
      <role-hint>jcuda-compat</role-hint>
      <implementation>io.github.jcudacompat.maven.SwapParticipant</implementation>
      <requirements>
        <requirement>
          <role>org.eclipse.aether.RepositorySystem</role>
          <field-name>repositories</field-name>
        </requirement>
      </requirements>
    </component>
  </components>
</component-set>
